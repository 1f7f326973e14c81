"""Events and statements, each with all its reports."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import islice

from ontomill.fusion.events.clusters import Placement
from ontomill.fusion.events.reports import Report, Role
from ontomill.fusion.index import Row, packed
from ontomill.fusion.settings import GENERAL_ROLES
from ontomill.fusion.terms import number_for
from ontomill.kb.briefing.catalogue import Catalogue, Citation
from ontomill.kb.briefing.newest import REPORTS, Newest, listed, taking_part
from ontomill.kb.briefing.reports import some_reports
from ontomill.kb.briefing.selection import Criteria, Selection
from ontomill.kb.briefing.table import Table
from ontomill.kb.query.effort import Effort, distinct
from ontomill.kb.store.store import Store
from ontomill.kb.store.terms import Term, iri_term, is_iri, text_of

_ROLES = ("actor", "affected", "party", "matter", "sum", "count", "place")
_SOURCE = ("status", "published", "sentence", "url")
EVENT_COLUMNS = ("date", "class", *_ROLES, "other", "sources", *_SOURCE)
STATEMENT_COLUMNS = ("date", "speaker", "content", "class", "sources", *_SOURCE)
_SAMPLED, _LAST_READ = 4, 20  # shares of the effort: a row that lies apart from the last takes longer to read


@dataclass(frozen=True)
class Value:
    text: str
    iri: str | None = None  # of a named entity


Roles = dict[str, list[Value]]  # by general role, or by the role's own name if it has none


@dataclass(frozen=True)
class EventSource:
    citation: Citation
    status: str
    trigger: str
    roles: Roles  # as this source gives them
    reason: str  # why it was taken for a report of this event; empty for the one that the others were joined to
    stored: int  # when it was first read, in microseconds


@dataclass(frozen=True)
class FusedEvent:
    iri: str
    class_iri: str
    class_label: str
    is_statement: bool
    status: str  # "asserted" if any source says that it took place
    date: str  # if a source gives one
    roles: Roles  # where sources disagree, the latest's
    sources: tuple[EventSource, ...]  # the oldest first
    documents: int  # that report it, whether or not they were read
    is_whole: bool  # all its reports were read

    @property
    def summary(self) -> str:
        """Such as "Arrest: affected Victor Salk; place Glasgow"."""
        if self.is_statement:
            return ": ".join(filter(None, (_joined(self.roles, name) for name in ("speaker", "content"))))
        names = sorted(self.roles.keys() - {"date"}, key=lambda name: ((*_ROLES, name).index(name), name))
        roles = "; ".join(f"{name} {_joined(self.roles, name)}" for name in names)
        return ": ".join(filter(None, (self.class_label.capitalize(), roles)))


def events(store: Store, selection: Selection) -> Table:
    """A row for each source, the newest event first. A role that the source leaves open is filled from the others."""
    return _table(store, selection, False)


def statements(store: Store, selection: Selection) -> Table:
    return _table(store, selection, True)


def find_events(
    store: Store, selection: Selection, statements: bool = False, effort: Effort | None = None
) -> list[FusedEvent]:
    """The newest first, by the event's own date or else that of a report.

    Where the effort is cut, the older ones are from the first entity's reports that were read last.
    """
    stop = None if selection.limit is None else selection.offset + selection.limit
    return list(islice(_events(Criteria(store, selection), selection, statements, effort), selection.offset, stop))


def read_event(store: Store, iri: str, most_reports: int | None = None) -> FusedEvent | None:
    """An IRI that was merged away gives the event that it went into."""
    catalogue = store.derived(Catalogue)
    return event_numbered(catalogue, number_for(catalogue.entity_at(iri) or iri_term(iri)), most_reports)


def event_days(store: Store, selection: Selection, statements: bool, effort: Effort) -> list[int]:
    """The day of each asserted event, as an ordinal or 0, without reading the events: for counts over time.

    Where the effort is cut, these are a sample; or, if entities are asked for, the events that were read last.
    """
    criteria = Criteria(store, selection)
    reports = _reports(criteria, False, statements)
    rows = iter(reports) if effort.most is None else _part_of(reports, effort, effort.most)
    return list({event: day for event, day, site in rows if criteria.is_from_site(site)}.values())


def _part_of(reports: Newest, effort: Effort, most: int) -> Iterator[Row]:
    in_period = "day BETWEEN :first AND :last"
    most //= _LAST_READ if reports.filters else 1
    limits = [f"SELECT 1 FROM report WHERE {in_period}", *(one.rows for one in reports.filters)]
    if any(reports.has_fewer(rows, most) for rows in limits):
        return iter(reports)
    effort.is_cut = True
    if reports.filters:
        part = taking_part("named0", most).rows
    else:  # An event's number is a hash.
        part = f"SELECT id FROM report ORDER BY event LIMIT {most // _SAMPLED}"
    tests = (one.tested for one in reports.filters[1:])
    where = " AND ".join([f"id IN ({part})", f"+{in_period}", reports.condition, *tests])
    return reports.each(f"SELECT {reports.columns} FROM report WHERE {where} ORDER BY +day DESC")


def event_numbered(catalogue: Catalogue, number: int, most_reports: int | None = None) -> FusedEvent | None:
    read, documents, is_whole = some_reports(catalogue.index, number, most_reports)
    if not read:
        return None
    first, placement = next((one for one in read if one.placement.is_first), read[0])[:2]
    shown = [role for one in read for role in one.report.roles if _is_shown(role, *one[:2], first.status)]
    sources = (
        EventSource(
            catalogue.citation(page, sentence), one.status, one.trigger, _roles(catalogue, one.roles), own.reason, since
        )
        for one, own, page, sentence, since in read
    )
    return FusedEvent(
        text_of(placement.event),
        text_of(first.event_class),
        catalogue.label(first.event_class),
        first.event_class in _statement_classes(catalogue),
        "rejected" if placement.is_rejected else first.status,
        placement.date,
        _roles(catalogue, shown),
        tuple(sources),
        documents,
        is_whole,
    )


def _is_shown(role: Role, report: Report, placement: Placement, status: str) -> bool:
    pair = [role.predicate, role.value]
    return pair not in placement.hidden if report.status == status else pair in placement.carried


def _roles(catalogue: Catalogue, roles: Iterable[Role]) -> Roles:
    found: Roles = {}
    for role in roles:
        is_named = bool(role.kind) and is_iri(role.value)
        value = (
            Value(catalogue.label(role.value), text_of(role.value)) if is_named else Value(" ".join(role.text.split()))
        )
        if value.text and value not in found.get(role.name, ()):
            found.setdefault(role.name, []).append(value)
    return found


def _statement_classes(catalogue: Catalogue) -> set[Term]:
    return catalogue.store.derived(_read_statement_classes)


def _read_statement_classes(store: Store) -> set[Term]:
    return {term for term, names in store.fusing.fusion.settings.event_classes.items() if "Statement" in names}


def _reports(criteria: Criteria, everything: bool, statements: bool) -> Newest:
    """The event and day of each report that fits, with its site if one is asked for."""
    catalogue = criteria.catalogue
    known = catalogue.store.fusing.fusion.settings.event_classes.keys()
    classes = _statement_classes(catalogue) if statements else known - _statement_classes(catalogue)
    if criteria.classes & known and not criteria.classes >= known:
        classes = classes & criteria.classes
    entities = {f"named{place}": packed(sorted(map(number_for, one))) for place, one in enumerate(criteria.entities)}
    condition = f"+class IN {listed('classes')}" + " AND +status = 'asserted' AND NOT is_rejected" * (not everything)
    columns = "event, day, " + ("(SELECT site FROM page WHERE page.id = report.page)" if criteria.site else "''")
    period = (criteria.first, min(criteria.last, criteria.as_of or criteria.last))
    values, filters = {"classes": packed(sorted(classes)), **entities}, list(map(taking_part, entities))
    return Newest(catalogue.index, REPORTS, columns, "id DESC", values, condition, filters, *period)


def _events(
    criteria: Criteria, selection: Selection, statements: bool, effort: Effort | None = None
) -> Iterator[FusedEvent]:
    """A class that is not one of events narrows by the participants."""
    by_participants = criteria.classes and criteria.classes.isdisjoint(
        criteria.catalogue.store.fusing.fusion.settings.event_classes
    )
    reports = _reports(criteria, selection.everything, statements)
    if effort and criteria.entities:
        reports = replace(reports, effort=effort, resort=taking_part("named0", effort.most))
    for number in distinct(number for number, _, site in reports if criteria.is_from_site(site)):
        if event := event_numbered(criteria.catalogue, number, selection.most_reports):
            named = (iri_term(value.iri) for values in event.roles.values() for value in values if value.iri)
            if not by_participants or any(map(criteria.is_member, named)):
                yield event


def _table(store: Store, selection: Selection, statements: bool) -> Table:
    criteria, columns = Criteria(store, selection), STATEMENT_COLUMNS if statements else EVENT_COLUMNS
    stop = None if selection.limit is None else selection.offset + selection.limit + 1
    found = list(islice(_events(criteria, selection, statements), selection.offset, stop))
    rows = [
        _row(event, source, ("speaker", "content") if statements else _ROLES)
        for event in found[: selection.limit]
        for source in reversed(event.sources)
        if criteria.is_from_site(source.citation.site)
    ]
    return Table(columns, rows, criteria.notes, len(found) > (selection.limit or len(found)))


def _row(event: FusedEvent, source: EventSource, names: Sequence[str]) -> dict[str, str]:
    roles, citation = event.roles | source.roles, source.citation
    others = sorted(roles.keys() - {*GENERAL_ROLES})
    return {
        "date": event.date,
        "class": event.class_label,
        **{name: _joined(roles, name) for name in names},
        "other": "; ".join(f"{name}: {_joined(roles, name)}" for name in others),
        "sources": str(event.documents),
        "status": "rejected" if event.status == "rejected" else source.status,
        "published": citation.published,
        "sentence": citation.sentence,
        "url": citation.url,
        "site": citation.site,
        "document": citation.document,
        "event": event.iri,
        "participants": " ".join(sorted({value.iri for values in roles.values() for value in values if value.iri})),
    }


def _joined(roles: Roles, name: str) -> str:
    return "; ".join(value.text for value in roles[name]) if name in roles else ""
