"""One page's report of one event."""

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping
from typing import NamedTuple

from ontomill.fusion.corrections import Corrections, names_event
from ontomill.fusion.index import expanded
from ontomill.fusion.pages import Claim, Page
from ontomill.fusion.settings import Settings
from ontomill.fusion.terms import TYPE, Day, Term, date_in, named, number_for, text_of
from ontomill.model.vocabulary import local_name

_STATUSES = ("asserted", "planned")  # of the reports that may be joined, the stronger first
_CONTINENT = named("om:Continent")  # too wide to tell events apart, or to tie them together
_NOT_WORDS = re.compile(r"\W+")
_WIDE_PLACES = {named("om:Country"), named("om:Province")}


class Role(NamedTuple):
    name: str  # the general role, or else the role's own name
    predicate: Term
    value: Term
    label: str  # empty for a literal
    kind: str  # of a named entity: "person", "organization", "location" or "thing"; otherwise empty

    @property
    def text(self) -> str:
        return self.label or (text_of(self.value) if self.value[0] == '"' else "")


class Report(NamedTuple):
    graph: Term
    iri: Term  # in the page's graph
    event_class: Term
    status: str
    day: Day  # of the page
    date: str  # of the event, if the text gives one
    trigger: str
    wording: int  # stands for the sentence
    roles: tuple[Role, ...]
    places: tuple[tuple[Term, ...], ...]  # each place with those around it
    towns: tuple[Term, ...]  # those of all these that are smaller than a province
    corrections: tuple[tuple[str, int], ...]

    @classmethod
    def unpack(cls, body: bytes) -> "Report":
        *head, roles, places, towns, corrections = expanded(body)
        nested = (
            tuple(map(Role._make, roles)),
            tuple(map(tuple, places)),
            tuple(towns),
            tuple(map(tuple, corrections)),
        )
        return cls._make((*head, *nested))

    @property
    def can_join(self) -> bool:
        return self.status in _STATUSES

    def named_in(self, role: str) -> frozenset[Term]:
        return frozenset(one.value for one in self.roles if one.name == role and one.kind)

    def texts(self, role: str) -> list[str]:
        return [one.text for one in self.roles if one.name == role]

    def groups(self, verb: str) -> list[int]:
        return [group for own, group in self.corrections if own == verb]


def read_reports(
    page: Page, entities: Mapping[Term, Term], settings: Settings, corrections: Corrections
) -> Iterator[tuple[Report, int]]:
    """Each with the number of its sentence."""
    said: dict[Term, list[Claim]] = defaultdict(list)
    for claim in page.claims:
        said[claim.subject].append(claim)
    corrected = corrections.of_events_in(page.graph)
    for iri, claims in said.items():
        heads = [claim for claim in claims if claim.predicate == TYPE and claim.value in settings.event_classes]
        if not heads:
            continue
        head = min(heads, key=lambda claim: ((*_STATUSES, claim.status).index(claim.status), claim))
        given = {(one.predicate, one.value) for one in claims if one.predicate != TYPE and one.status == head.status}
        roles = sorted({_role(page, entities, settings, *pair) for pair in given})
        located = (value for predicate, value in given if settings.roles.get(predicate) == "place")
        nested = (page.places_around(value) for value in located if page.is_named(value))
        places = sorted(filter(None, ([p for p in one if _CONTINENT not in page.classes(p)] for one in nested)))
        towns = {one for around in places for one in around if _WIDE_PLACES.isdisjoint(page.classes(one))}
        class_names = (local_name(text_of(head.value)), *settings.event_classes[head.value])
        fitting = (one for one in corrected if any(names_event(one, class_names, own.sentence) for own in heads))
        dates = sorted((date_in(role.text) for role in roles if role.name == "date"), key=lambda one: (-len(one), one))
        report = Report(
            page.graph,
            iri,
            head.value,
            head.status,
            page.day,
            dates[0] if dates else "",
            head.trigger.casefold(),
            number_for(_NOT_WORDS.sub("", head.sentence.casefold())),
            tuple(roles),
            tuple(tuple(entities.get(one, one) for one in around) for around in places),
            tuple(sorted(entities.get(one, one) for one in towns)),
            tuple(sorted({(one.verb, one.group) for one in fitting})),
        )
        yield report, page.sentence_numbers[head.sentence]


def _role(page: Page, entities: Mapping[Term, Term], settings: Settings, predicate: Term, value: Term) -> Role:
    name = settings.roles.get(predicate) or local_name(text_of(predicate))
    if value[0] == '"':
        return Role(name, predicate, value, "", "")
    kind = (page.kind(value) or "thing") if page.is_named(value) else ""
    return Role(name, predicate, entities.get(value, value), page.label(value), kind)
