"""Keeps the events up to date: only reports that are linked to a changed one are sorted again."""

import json
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import chain, count
from typing import NamedTuple

from ontomill.fusion.batch import Batch
from ontomill.fusion.events.clusters import Placement, alone, place_reports
from ontomill.fusion.events.filing import PROBE, Filing, Probe, participants_of, probes_of
from ontomill.fusion.events.matching import Candidate
from ontomill.fusion.events.reports import Report
from ontomill.fusion.index import Index, Row, expanded, packed
from ontomill.fusion.recent import Recent
from ontomill.fusion.settings import Settings
from ontomill.fusion.terms import Day, Term, days_of, number_for

_NO_DAY = 1 << 31  # later than any


@dataclass(slots=True)
class Kept:
    """A report as the index has it."""

    page: int
    candidate: Candidate
    placement: Placement


class PlacedReport(NamedTuple):
    report: Report
    placement: Placement
    page: int
    sentence: int
    since: int


def reports_of_event(index: Index, number: int) -> list[PlacedReport]:
    """By the number for the event's IRI. The oldest first."""
    rows = index.rows("SELECT body, placement, page, sentence, since FROM report WHERE event = ?", number)
    return oldest_first(rows)


def placements_in(index: Index, graph: Term) -> dict[Term, Placement]:
    """What became of each of a page's reports, by its IRI in the page's graph."""
    rows = index.rows("SELECT body, placement FROM page CROSS JOIN report ON page = +page.id WHERE graph = ?", graph)
    return {report.iri: placement for report, placement in (_unpacked(*row) for row in rows)}


def oldest_first(rows: Iterable[Row]) -> list[PlacedReport]:
    """From the columns `body`, `placement`, `page`, `sentence` and `since`."""
    read = (PlacedReport(*_unpacked(body, placement), *rest) for body, placement, *rest in rows)
    return sorted(read, key=lambda one: (one.report.day, one.report.graph, one.report.iri))


def read_placement(stored: str | bytes) -> Placement:
    return Placement(*(json.loads(stored) if isinstance(stored, str) else expanded(stored)))  # bytes in format 2


def _unpacked(body: bytes, placement: str | bytes | None) -> tuple[Report, Placement]:
    report = Report.unpack(body)
    return report, read_placement(placement) if placement else alone(report)


class EventKeeper:
    """For one batch, into which it brings every page with a report whose placement has changed."""

    def __init__(self, index: Index, settings: Settings, batch: Batch, recent: Recent[int, Kept]) -> None:
        self._index, self._settings, self._batch, self._recent = index, settings, batch, recent
        self._numbers = count((index.one("SELECT max(id) FROM report") or 0) + 1)
        self._fresh: dict[int, tuple[Filing, int]] = {}  # each with its age; they get their rows once they are placed
        self._left: set[Probe] = set()  # the keys of reports that are gone

    def placed(self, page: int) -> list[tuple[Report, Placement]]:
        """After `sort`."""
        kept = map(self._kept, self._index.column("SELECT id FROM report WHERE page = ?", page))
        return [(one.candidate.report, one.placement) for one in kept]

    def file(self, page: int, filings: Iterable[Filing]) -> None:
        """Makes these the page's reports. `sort` must follow."""
        index = self._index
        times: dict[int, int] = dict(index.rows("SELECT id, since FROM report WHERE page = ?", page))
        old = {self._kept(number).candidate.report: number for number in times}
        ages = {_age_key(report): times[number] for report, number in old.items()}
        keys, participants = [], []
        for filing in filings:
            report = filing.candidate.report
            if old and report in old and not self._batch.is_forced:
                index.rows("UPDATE report SET sentence = ? WHERE id = ?", filing.sentence, old.pop(report))
                continue
            number = next(self._numbers)
            self._fresh[number] = filing, ages.get(_age_key(report), self._batch.now)
            self._recent[number] = Kept(page, filing.candidate, alone(report))
            keys += [(key, last, first, number) for key, first, last in PROBE.iter_unpack(filing.probes)]
            participants += [(entity, number) for entity in filing.participants]
        for report, number in old.items():
            self._remove(number, report)
        index.insert("report_key", keys)
        index.insert("participant", participants)

    def _remove(self, number: int, report: Report) -> None:
        index = self._index
        for key, first, last in PROBE.iter_unpack(index.one("SELECT keys FROM report WHERE id = ?", number)):
            index.rows("DELETE FROM report_key WHERE key = ? AND last = ? AND report = ?", key, last, number)
            self._left.add((key, first, last))
        for entity in participants_of(report):
            index.rows("DELETE FROM participant WHERE entity = ? AND report = ?", entity, number)
        index.rows("DELETE FROM report WHERE id = ?", number)
        del self._recent[number]

    def sort(self) -> None:
        for linked in self._components():
            if len(linked) == 1 and linked.keys() <= self._fresh.keys():
                continue
            placements = place_reports([kept.candidate for kept in linked.values()])
            for number, kept in linked.items():
                self._place(number, kept, placements[kept.candidate.report])
        self._index.insert("report", map(self._row, self._fresh))

    def _components(self) -> Iterator[dict[int, Kept]]:
        """The groups of linked reports that hold a fresh one, or that one has left."""
        done, links = set[int](), _Links(self._index)
        for seed in chain(self._fresh, *map(_Links(self._index).take, self._left)):
            linked: dict[int, Kept] = {}
            waiting = [seed]
            while waiting:
                if (number := waiting.pop()) not in done:
                    done.add(number)
                    linked[number] = self._kept(number)
                    for probe in probes_of(linked[number].candidate):
                        waiting += links.take(probe)
            if linked:
                yield linked

    def _kept(self, number: int) -> Kept:
        if not (kept := self._recent.use(number)):
            [(page, *stored)] = self._index.rows("SELECT page, body, placement FROM report WHERE id = ?", number)
            report, placement = _unpacked(*stored)
            kept = self._recent[number] = Kept(page, Candidate.of(report, self._settings), placement)
        return kept

    def _place(self, number: int, kept: Kept, placement: Placement) -> None:
        if placement != kept.placement and number not in self._fresh:
            sql = "UPDATE report SET day = ?, event = ?, is_rejected = ?, placement = ? WHERE id = ?"
            self._index.rows(sql, *_placement_columns(kept.candidate.report, placement), number)
            self._batch.include([kept.page])
        kept.placement = placement

    def _row(self, number: int) -> Row:
        kept, (filing, age) = self._recent[number], self._fresh[number]
        report = kept.candidate.report
        day, *placed = _placement_columns(report, kept.placement)
        about = report.event_class, report.status, day, filing.sentence, age
        return number, kept.page, *about, filing.body, filing.probes, *placed


class _Links:
    """Reads each row of `report_key` once, and hands it out once. Else a chain of n reports would take n² steps."""

    def __init__(self, index: Index) -> None:
        self._index = index
        self._read: dict[int, tuple[Day, list[Row]]] = {}  # by key: the day from which rows were read, and those left

    def take(self, probe: Probe) -> list[int]:
        """The reports with this key in this time, but for those that were taken before."""
        key, first, last = probe
        read_from, rows = self._read.get(key) or (_NO_DAY, [])
        if first < read_from:
            sql = "SELECT report, first, last FROM report_key WHERE key = ? AND last >= ? AND last < ?"
            read_from, rows = first, rows + self._index.rows(sql, key, first, read_from)
        elif not rows:
            return []
        self._read[key] = read_from, [row for row in rows if row[1] > last or row[2] < first]
        return [row[0] for row in rows if row[1] <= last and row[2] >= first]


def _placement_columns(report: Report, placement: Placement) -> Row:
    stored = None if placement == alone(report) else packed(placement)
    return days_of(placement.date)[0] or report.day, number_for(placement.event), placement.is_rejected, stored


def _age_key(report: Report) -> tuple[object, ...]:
    """A report stays as old as it was when its page is read again, even if a name in it is corrected."""
    return report.event_class, report.status, report.wording
