"""Keeps the events up to date: only reports that are linked to a changed one are sorted again."""

import json
from collections.abc import Iterator, Mapping
from typing import NamedTuple

from ontomill.fusion.corrections import Corrections
from ontomill.fusion.events.clusters import Placement, place_reports
from ontomill.fusion.events.matching import Candidate
from ontomill.fusion.events.reports import Report, read_reports
from ontomill.fusion.index import Index, Row, expanded, packed, squeezed
from ontomill.fusion.pages import Batch
from ontomill.fusion.settings import Settings
from ontomill.fusion.terms import Day, Term, days_of, number_for

Probe = tuple[int, Day, Day]  # a key, and a first and last day


class PlacedReport(NamedTuple):
    report: Report
    placement: Placement
    page: int
    sentence: int
    since: int


def reports_of_event(index: Index, number: int) -> list[PlacedReport]:
    """By the number for the event's IRI. The oldest first."""
    rows = index.rows("SELECT body, placement, page, sentence, since FROM report WHERE event = ?", number)
    read = (PlacedReport(Report.unpack(body), Placement(*expanded(own)), *rest) for body, own, *rest in rows)
    return sorted(read, key=lambda one: (one.report.day, one.report.graph, one.report.iri))


def update_events(
    index: Index,
    settings: Settings,
    corrections: Corrections,
    batch: Batch,
    entities: Mapping[int, Mapping[Term, Term]],
) -> None:
    """Brings into the batch every page with a report whose placement has changed."""
    fresh: dict[int, Candidate] = {}
    probes: set[Probe] = set()
    for number, page in batch.items():
        sentences = page.sentence_numbers()
        old = {row[1]: row for row in _stored(index, number)}
        ages = {_age_key(report): since for _, report, since, _, _ in old.values()}
        for report, sentence in read_reports(page, entities[number], settings, corrections):
            if report in old and not batch.is_forced:
                index.rows("UPDATE report SET sentence = ? WHERE id = ?", sentences[sentence], old.pop(report)[0])
                continue
            candidate = Candidate(report, settings)
            keys = [(key, *time) for key, (_, time) in candidate.keys.items()]
            since = ages.get(_age_key(report), batch.now)
            row = (
                number,
                report.event_class,
                report.status,
                sentences[sentence],
                since,
                squeezed(report),
                packed(keys),
            )
            sql = "INSERT INTO report (page, class, status, sentence, since, body, keys) VALUES (?, ?, ?, ?, ?, ?, ?)"
            identifier = index.database.execute(sql, row).lastrowid
            assert identifier is not None
            index.insert("report_key", ((key, last, first, identifier) for key, first, last in keys))
            index.insert("participant", ((entity, identifier) for entity in _participants(report)))
            fresh[identifier] = candidate
        for identifier, report, _, keys, _ in old.values():
            probes.update(map(tuple, keys))
            _remove(index, identifier, report, keys)
    for linked in _components(index, settings, fresh, probes):
        placements = place_reports(list(linked.values()))
        for identifier, candidate in linked.items():
            batch.include(_keep(index, identifier, candidate.report, placements[candidate.report]))


def placed_reports(index: Index, page: int) -> list[tuple[Report, Placement]]:
    return [(row[1], Placement(*expanded(row[4]))) for row in _stored(index, page)]


def _stored(index: Index, page: int) -> Iterator[Row]:
    sql = "SELECT id, body, since, keys, placement FROM report WHERE page = ?"
    for identifier, body, since, keys, placement in index.rows(sql, page):
        yield identifier, Report.unpack(body), since, json.loads(keys), placement


def _age_key(report: Report) -> tuple[object, ...]:
    """A report stays as old as it was when its page is read again, even if a name in it is corrected."""
    return report.event_class, report.status, report.wording


def _participants(report: Report) -> set[int]:
    entities = {role.value for role in report.roles if role.label}.union(*report.places)
    return set(map(number_for, entities))


def _remove(index: Index, identifier: int, report: Report, keys: list[Probe]) -> None:
    index.rows("DELETE FROM report WHERE id = ?", identifier)
    for key, _, last in keys:
        index.rows("DELETE FROM report_key WHERE key = ? AND last = ? AND report = ?", key, last, identifier)
    for entity in _participants(report):
        index.rows("DELETE FROM participant WHERE entity = ? AND report = ?", entity, identifier)


def _components(
    index: Index, settings: Settings, fresh: Mapping[int, Candidate], left: set[Probe]
) -> Iterator[dict[int, Candidate]]:
    """The groups of linked reports that hold a fresh one, or that one has left."""
    sql = "SELECT report FROM report_key WHERE key = ? AND last >= ? AND first <= ?"
    done: set[int] = set()
    for seed in (*fresh, *(identifier for probe in left for identifier in index.column(sql, *probe))):
        linked: dict[int, Candidate] = {}
        waiting, probed = [seed], set[Probe]()
        while waiting:
            if (identifier := waiting.pop()) in done:
                continue
            done.add(identifier)
            linked[identifier] = candidate = fresh.get(identifier) or Candidate(
                Report.unpack(index.one("SELECT body FROM report WHERE id = ?", identifier)), settings
            )
            for probe in {(key, *time) for key, (_, time) in candidate.keys.items()} - probed:
                probed.add(probe)
                waiting += index.column(sql, *probe)
        if linked:
            yield linked


def _keep(index: Index, identifier: int, report: Report, placement: Placement) -> list[int]:
    """Returns the report's page if the placement is a new one."""
    day = days_of(placement.date)[0] or report.day
    sql = "UPDATE report SET day = ?, event = ?, is_rejected = ?, placement = ?4 WHERE id = ? AND placement IS NOT ?4"
    values = (day, number_for(placement.event), placement.is_rejected, squeezed(placement), identifier)
    changed = index.database.execute(sql, values).rowcount
    return index.column("SELECT page FROM report WHERE id = ?", identifier) if changed else []
