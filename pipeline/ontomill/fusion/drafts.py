"""What fusion makes of a page before any other page bears on it. That takes no index, so workers do it."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, replace

from ontomill.fusion.corrections import Corrections
from ontomill.fusion.events.filing import Filing
from ontomill.fusion.events.reports import read_reports
from ontomill.fusion.identity.names import name_rows
from ontomill.fusion.identity.profiles import profiles_of
from ontomill.fusion.index import Row, numbered, squeezed_sentences
from ontomill.fusion.pages import Page, read_page
from ontomill.fusion.settings import Settings
from ontomill.fusion.terms import TYPE, Term, Triple, number_for


@dataclass(frozen=True)
class Draft:
    page: Page
    stamp: int  # of the drafter
    sentences: bytes
    names: dict[int, Row]
    profiles: dict[int, Row]
    claims: list[Row]  # but for those about events
    reports: list[Filing]


class Drafter:
    def __init__(self, settings: Settings, corrections: Corrections) -> None:
        self.settings = settings
        self.corrections = corrections
        self.stamp = number_for(settings.stamp, corrections.listed)

    def read(self, graph: Term, triples: Iterable[Triple]) -> Draft:
        return self.draft(read_page(graph, triples))

    def draft(self, page: Page) -> Draft:
        return Draft(
            replace(page),  # without its caches, which would only lengthen the way from a worker
            self.stamp,
            squeezed_sentences(list(page.sentence_numbers)),
            numbered(name_rows(page)),
            numbered(profiles_of(page, {}, self.settings, self.corrections)),
            list(self._claims(page)),
            [Filing.of(*one, self.settings) for one in read_reports(page, {}, self.settings, self.corrections)],
        )

    def reports(self, draft: Draft, entities: Mapping[Term, Term]) -> list[Filing]:
        """As they are once some of the page's IRIs stand for other entities."""
        if not entities:
            return draft.reports
        drafted = {filing.candidate.report: filing for filing in draft.reports}
        read = read_reports(draft.page, entities, self.settings, self.corrections)
        return [drafted.get(report) or Filing.of(report, sentence, self.settings) for report, sentence in read]

    def _claims(self, page: Page) -> Iterator[Row]:
        classes = self.settings.event_classes
        events = {one.subject for one in page.claims if one.predicate == TYPE and one.value in classes}
        for claim in page.claims:
            if claim.subject not in events and claim.predicate != TYPE:
                label = "" if claim.value[0] == '"' or claim.value in page.entities else page.label(claim.value)
                yield *claim[:3], label, claim.status, claim.title, page.sentence_numbers[claim.sentence], claim.age_key
