"""Keeps the events up to date: only reports that are linked to a changed one are sorted again."""

from collections.abc import Iterable, Iterator
from itertools import count
from struct import Struct
from typing import NamedTuple

from ontomill.fusion.events.clusters import Placement, alone, place_reports
from ontomill.fusion.events.matching import Candidate
from ontomill.fusion.events.reports import Report
from ontomill.fusion.index import Index, Row, expanded, squeezed
from ontomill.fusion.pages import Batch
from ontomill.fusion.settings import Settings
from ontomill.fusion.terms import Day, Term, days_of, number_for

Probe = tuple[int, Day, Day]  # a key, and a first and last day
_PROBE = Struct("<qii")


class PlacedReport(NamedTuple):
    report: Report
    placement: Placement
    page: int
    sentence: int
    since: int


def reports_of_event(index: Index, number: int) -> list[PlacedReport]:
    """By the number for the event's IRI. The oldest first."""
    rows = index.rows("SELECT body, placement, page, sentence, since FROM report WHERE event = ?", number)
    read = (PlacedReport(*_unpacked(body, placement), *rest) for body, placement, *rest in rows)
    return sorted(read, key=lambda one: (one.report.day, one.report.graph, one.report.iri))


def placements_in(index: Index, graph: Term) -> dict[Term, Placement]:
    """What became of each of a page's reports, by its IRI in the page's graph."""
    rows = index.rows("SELECT body, placement FROM page CROSS JOIN report ON page = +page.id WHERE graph = ?", graph)
    return {report.iri: placement for report, placement in (_unpacked(*row) for row in rows)}


def _unpacked(body: bytes, placement: bytes | None) -> tuple[Report, Placement]:
    report = Report.unpack(body)
    return report, Placement(*expanded(placement)) if placement else alone(report)


class EventKeeper:
    """For one batch, into which it brings every page with a report whose placement has changed."""

    def __init__(self, index: Index, settings: Settings, batch: Batch) -> None:
        self._index, self._settings, self._batch = index, settings, batch
        self._numbers = count((index.one("SELECT max(id) FROM report") or 0) + 1)
        self._placed: dict[int, dict[int, tuple[Report, Placement]]] = {}  # by page, and by the report's number
        self._fresh: dict[int, Candidate] = {}
        self._left: set[Probe] = set()  # the keys of reports that are gone

    def placed(self, page: int) -> dict[int, tuple[Report, Placement]]:
        if page not in self._placed:
            rows = self._index.rows("SELECT id, body, placement FROM report WHERE page = ?", page)
            self._placed[page] = {number: _unpacked(*stored) for number, *stored in rows}
        return self._placed[page]

    def file(self, page: int, reports: Iterable[tuple[Report, int]]) -> None:
        """Makes these the page's reports. Each comes with its sentence's number, and is at first an event alone."""
        index, placed = self._index, self.placed(page)
        old = {report: number for number, (report, _) in placed.items()}
        times: dict[int, int] = dict(index.rows("SELECT id, since FROM report WHERE page = ?", page)) if old else {}
        ages = {_age_key(report): times[number] for report, number in old.items()}
        rows, keys, participants = [], [], []
        for report, sentence in reports:
            if report in old and not self._batch.is_forced:
                index.rows("UPDATE report SET sentence = ? WHERE id = ?", sentence, old.pop(report))
                continue
            number, placement = next(self._numbers), alone(report)
            self._fresh[number], placed[number] = Candidate(report, self._settings), (report, placement)
            probes = _probes(self._fresh[number])
            day, event, is_rejected, _ = _placement_columns(report, placement)
            about = (report.event_class, report.status, day, sentence, ages.get(_age_key(report), self._batch.now))
            rows.append((number, page, *about, squeezed(report), _packed(probes), event, is_rejected, None))
            keys += [(key, last, first, number) for key, first, last in probes]
            participants += [(entity, number) for entity in _participants(report)]
        for report, number in old.items():
            self._remove(number, report)
            del placed[number]
        for table, added in (("report", rows), ("report_key", keys), ("participant", participants)):
            index.insert(table, added)

    def _remove(self, number: int, report: Report) -> None:
        index = self._index
        for key, first, last in _PROBE.iter_unpack(index.one("SELECT keys FROM report WHERE id = ?", number)):
            index.rows("DELETE FROM report_key WHERE key = ? AND last = ? AND report = ?", key, last, number)
            self._left.add((key, first, last))
        for entity in _participants(report):
            index.rows("DELETE FROM participant WHERE entity = ? AND report = ?", entity, number)
        index.rows("DELETE FROM report WHERE id = ?", number)

    def sort(self) -> None:
        for linked in self._components():
            if len(linked) == 1 and linked.keys() <= self._fresh.keys():
                continue
            placements = place_reports(list(linked.values()))
            for number, candidate in linked.items():
                self._keep(number, candidate.report, placements[candidate.report])

    def _components(self) -> Iterator[dict[int, Candidate]]:
        """The groups of linked reports that hold a fresh one, or that one has left."""
        index, done = self._index, set[int]()
        sql = "SELECT report FROM report_key WHERE key = ? AND last >= ? AND first <= ?"
        for seed in (*self._fresh, *(number for probe in self._left for number in index.column(sql, *probe))):
            linked: dict[int, Candidate] = {}
            waiting, probed = [seed], set[Probe]()
            while waiting:
                if (number := waiting.pop()) not in done:
                    done.add(number)
                    linked[number] = self._fresh.get(number) or self._stored_candidate(number)
                    for probe in set(_probes(linked[number])) - probed:
                        probed.add(probe)
                        waiting += index.column(sql, *probe)
            if linked:
                yield linked

    def _stored_candidate(self, number: int) -> Candidate:
        return Candidate(Report.unpack(self._index.one("SELECT body FROM report WHERE id = ?", number)), self._settings)

    def _keep(self, number: int, report: Report, placement: Placement) -> None:
        sql = "UPDATE report SET day = ?, event = ?, is_rejected = ?, placement = ?4 WHERE id = ?"
        columns = _placement_columns(report, placement)
        if self._index.database.execute(f"{sql} AND placement IS NOT ?4", (*columns, number)).rowcount:
            page = self._index.one("SELECT page FROM report WHERE id = ?", number)
            self.placed(page)[number] = report, placement
            self._batch.include([page])


def _placement_columns(report: Report, placement: Placement) -> Row:
    stored = None if placement == alone(report) else squeezed(placement)
    return days_of(placement.date)[0] or report.day, number_for(placement.event), placement.is_rejected, stored


def _probes(candidate: Candidate) -> list[Probe]:
    return [(key, *time) for key, (_, time) in candidate.keys.items()]


def _packed(probes: list[Probe]) -> bytes:
    return b"".join(_PROBE.pack(*probe) for probe in probes)


def _age_key(report: Report) -> tuple[object, ...]:
    """A report stays as old as it was when its page is read again, even if a name in it is corrected."""
    return report.event_class, report.status, report.wording


def _participants(report: Report) -> set[int]:
    entities = {role.value for role in report.roles if role.label}.union(*report.places)
    return set(map(number_for, entities))
