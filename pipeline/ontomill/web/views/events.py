"""/events and /statements: who did and said what. /event: one of them, with its sources side by side."""

from collections import Counter
from contextlib import suppress
from dataclasses import dataclass, replace
from datetime import date
from http import HTTPStatus
from typing import Annotated

from fastapi import APIRouter, Query, Response

from ontomill.fusion.events.matching import CORRECTED
from ontomill.kb.analysis.coverage import Period
from ontomill.kb.briefing import events as briefing
from ontomill.kb.briefing.events import EventSource, FusedEvent, event_days, find_events, read_event
from ontomill.kb.briefing.selection import Criteria, Selection
from ontomill.kb.query.effort import Effort
from ontomill.kb.query.names import Item, item
from ontomill.kb.store.prefixes import known_prefixes
from ontomill.kb.store.store import Store, kept_until_change
from ontomill.kb.store.terms import EVENT, SUBCLASS_OF, TYPE, is_iri, named
from ontomill.model.errors import InputError
from ontomill.model.vocabulary import abbreviate
from ontomill.web.charts import Timeline, timeline_of
from ontomill.web.downloads import TableFormat, table_download, table_of
from ontomill.web.editing.corrections import Report
from ontomill.web.forms import REPORTS_IN_A_LIST, Paging, TableForm
from ontomill.web.refusals import Refusal
from ontomill.web.rendering import page, role_order
from ontomill.web.workbench import Bench, Workbench

router = APIRouter()

_PAGE_SIZE = 25
_SIMILAR_SHOWN = 5
_REPORTS_COUNTED = 20_000
_SOURCES_SHOWN = 50
_STATEMENT = named("om:Statement")


class EventForm(TableForm):
    path = "/events"


class StatementForm(TableForm):
    path = "/statements"


@dataclass(frozen=True)
class Comparison:
    """What each source gives for one role."""

    role: str
    differs: bool


@router.get("/events")
def events(bench: Bench, form: Annotated[EventForm, Query()]) -> Response:
    return _listed(bench, form, statements=False)


@router.get("/statements")
def statements(bench: Bench, form: Annotated[StatementForm, Query()]) -> Response:
    return _listed(bench, form, statements=True)


def _listed(bench: Workbench, form: TableForm, statements: bool) -> Response:
    selection = form.selection()
    with bench.store() as store:
        if form.download:
            table = (briefing.statements if statements else briefing.events)(store, selection)
            return table_download(form.path[1:], table, form.download)
        shown = {"form": form, "statements": statements, "classes": store.derived(_class_groups)}
        try:
            notes = Criteria(store, selection).notes
            chart, is_part = _counts(store, (selection, statements, form.effort(_REPORTS_COUNTED).most))
        except InputError as error:
            return page(bench, "events", store, HTTPStatus.BAD_REQUEST, problem=str(error), **shown)
        # The chart counts what took place, and cannot narrow by a participant's class.
        is_counted = not (form.all or is_part) and _is_event_class(store, selection)
        paging = Paging.within(form.page, _PAGE_SIZE, chart.total) if is_counted else Paging(form.page, _PAGE_SIZE)
        wanted = replace(selection, limit=_PAGE_SIZE + 1, offset=paging.offset, most_reports=REPORTS_IN_A_LIST)
        found = find_events(store, wanted, statements)
        shown |= {"events": found[:_PAGE_SIZE], "paging": replace(paging, has_more=len(found) > _PAGE_SIZE)}
        shown |= {"chart": chart if _is_event_class(store, selection) else None, "is_part": is_part, "notes": notes}
        return page(bench, "events", store, HTTPStatus.OK, problem=None, **shown)


def _is_event_class(store: Store, selection: Selection) -> bool:
    classes = Criteria(store, Selection(kind=selection.kind)).classes
    return not classes or not classes.isdisjoint(store.subjects(SUBCLASS_OF, EVENT))


@kept_until_change(16)
def _counts(store: Store, asked: tuple[Selection, bool, int | None]) -> tuple[Timeline, bool]:
    """With whether only a part was counted."""
    selection, statements, most = asked
    days = Counter(event_days(store, selection, statements, effort := Effort(most)))
    periods = [Period(date.fromordinal(day).isoformat() if day else "", n, n) for day, n in days.items()]
    return timeline_of(periods), effort.is_cut


def _class_groups(store: Store) -> list[tuple[Item, list[Item]]]:
    """The classes of events that have members: each highest one, with those below it."""
    below = {term for term in store.subjects(SUBCLASS_OF, EVENT) if is_iri(term)} - {EVENT, _STATEMENT}
    below -= set(store.subjects(SUBCLASS_OF, _STATEMENT))
    used = {term for term in below if any(store.match((None, TYPE, term)))}
    above = {term: used.intersection(store.objects(term, SUBCLASS_OF)) - {term} for term in used}

    def by_label(terms: set[str]) -> list[Item]:
        return sorted((item(store, term) for term in terms), key=lambda one: one.label.casefold())

    highest = by_label({term for term in used if not above[term]})
    return [(top, by_label({term for term in used if top.term in above[term]})) for top in highest]


@router.get("/event")
def event(bench: Bench, iri: str, download: TableFormat | None = None) -> Response:
    with bench.store() as store:
        if (found := read_event(store, iri, None if download else _SOURCES_SHOWN)) is None:
            raise Refusal(HTTPStatus.NOT_FOUND, f"There is no event {iri}. Its documents may have been forgotten.")
        roles = role_order({role for source in found.sources for role in source.roles})
        if download:
            rows = (_source_row(source, roles) for source in found.sources)
            return table_download(
                "sources", table_of([*roles, "status", "published", "sentence", "url"], rows), download
            )
        prefixes = known_prefixes(store)

        def entry(event: FusedEvent, source: EventSource) -> dict[str, str]:
            return Report(
                abbreviate(event.class_iri, prefixes), source.citation.document, source.citation.sentence
            ).entry

        return page(
            bench,
            "event",
            store,
            event=found,
            comparisons=[Comparison(role, _differs(found, role)) for role in roles],
            similar=_similar(store, found) if bench.settings.can_write else [],
            entry=entry,
            corrected=CORRECTED,
        )


def _source_row(source: EventSource, roles: list[str]) -> list[str]:
    values = ["; ".join(value.text for value in source.roles.get(role, ())) for role in roles]
    return [*values, source.status, source.citation.published, source.citation.sentence, source.citation.url]


def _differs(event: FusedEvent, role: str) -> bool:
    """A source that says less does not disagree: it may leave out a party, or give only the month."""
    given = [{value.text.casefold() for value in one.roles[role]} for one in event.sources if role in one.roles]
    fullest = max(given, key=lambda texts: (len(texts), max(map(len, texts))))
    if role == "date":
        return not all(max(fullest).startswith(text) for texts in given for text in texts)
    return not all(texts <= fullest for texts in given)


def _similar(store: Store, event: FusedEvent) -> list[FusedEvent]:
    """Others of its class that share a participant or a place, and so may be the same."""
    found: dict[str, FusedEvent] = {}
    named_first = (value.iri for role in role_order(event.roles) for value in event.roles[role] if value.iri)
    for entity in list(named_first)[:_SIMILAR_SHOWN] if not event.is_statement and event.status != "rejected" else ():
        with suppress(InputError):  # Only a plan may name it.
            selection = Selection((entity,), event.class_iri, limit=_SIMILAR_SHOWN + 1, most_reports=REPORTS_IN_A_LIST)
            found |= {other.iri: other for other in find_events(store, selection) if other.iri != event.iri}
    return list(found.values())[:_SIMILAR_SHOWN]
