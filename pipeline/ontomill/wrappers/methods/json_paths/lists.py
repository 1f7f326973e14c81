"""Learns the rule for records that stand in a page's JSON: first the path to each, then each column's within it."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from ontomill.wrappers.learning.alignment import ListCase
from ontomill.wrappers.methods.json_paths.fields import leaf_risk, readings
from ontomill.wrappers.methods.json_paths.search import Sample, paths_to, places_for
from ontomill.wrappers.methods.json_paths.steps import Steps
from ontomill.wrappers.page.document import Document, match_key
from ontomill.wrappers.page.json_index import Leaf
from ontomill.wrappers.rules.json_rules import JsonPlace, JsonReading, JsonRecords, follow, page_facts

MAX_SEEDS = 3
MAX_SEARCHED_RECORDS = 12
MAX_LEVELS_ABOVE = 2  # above the smallest object that holds a record
LEAST_FOUND = 0.8  # of the labelled values, that must stand in the JSON


@dataclass(frozen=True, eq=False)
class _Labelled:
    document: Document
    texts: Mapping[str, Sequence[str]]
    leaves: Mapping[str, Sequence[Leaf]]  # of each column's first value
    ways: Sequence[set[int]]  # for each column, the ids of the objects and lists above those leaves

    def coverage(self, holder: Any) -> int:
        return sum(id(holder) in way for way in self.ways)


def json_record_rules(pages: Sequence[ListCase], names: Sequence[str]) -> Iterator[JsonRecords]:
    """The safest first. They are still to be judged by what they extract."""
    records = [record for page in pages for record in _labelled(page)]
    ways = [way for record in records for way in record.ways]
    if sum(map(bool, ways)) < LEAST_FOUND * len(ways):
        return
    repeated = [name for name in names if any(len(record.texts.get(name, ())) > 1 for record in records)]
    for _, place, each in sorted(_lists(records), key=lambda option: option[0])[: 3 * MAX_SEEDS]:
        rows = _rows(records, place, each)
        if columns := {name: column for name in names if (column := _column(name, rows, name in repeated))}:
            kept = tuple(name for name in repeated if name in columns)
            yield JsonRecords(**dict(place), each=each, columns=columns, repeated=kept)


def _labelled(page: ListCase) -> Iterator[_Labelled]:
    for record in page.records:
        texts = {name: [places[0].text for places in values] for name, values in record.items()}
        leaves = {name: page.index.json.holding(values[0]) for name, values in texts.items()}
        yield _Labelled(page.index.document, texts, leaves, Sample.of(page.index.document, (), leaves.values()).ways)


def _lists(records: Sequence[_Labelled]) -> Iterator[tuple[float, JsonPlace, str]]:
    seed = max(records, key=lambda record: sum(map(bool, record.ways)))
    data = {match_key(text) for record in records for texts in record.texts.values() for text in texts}
    for leaf in min(filter(None, seed.leaves.values()), key=len)[:MAX_SEEDS]:
        steps = Steps(leaf.source.data, page_facts(seed.document), data, "")
        covered = list(map(seed.coverage, leaf.holders()))
        deepest = max(depth for depth, count in enumerate(covered) if count == covered[0])
        for depth in range(max(deepest - MAX_LEVELS_ABOVE, 0), deepest + 1):
            for risk, place in places_for(leaf.source)[:2]:
                samples = [
                    Sample(record.document, _roots(place, record.document), [set().union(*record.ways)])
                    for record in records[:MAX_SEARCHED_RECORDS]
                ]
                for more, each in paths_to(leaf.source.data, leaf.pointer[:depth], steps, samples, to_leaf=False)[:2]:
                    lost = len(records) - len(rows := _rows(records, place, each))
                    is_one = len(_entries(place, each, seed.document)) < 2
                    held = sum(record.coverage(entry) for record, entry in rows) / len(records)
                    yield 10 * (lost + is_one - held) + risk + more + (deepest - depth) / 10, place, each


def _roots(place: JsonPlace, document: Document) -> list[Any]:
    return [source.data for source in place.sources(document)]


def _entries(place: JsonPlace, each: str, document: Document) -> list[Any]:
    return [entry for root in _roots(place, document) for _, entry in follow(each, root, document)]


def _rows(records: Sequence[_Labelled], place: JsonPlace, each: str) -> list[tuple[_Labelled, Any]]:
    """Each record with the entry that has most of its values. No two get the same."""
    free = {document: _entries(place, each, document) for document in {record.document for record in records}}
    rows = []
    for record in records:
        counts = list(map(record.coverage, free[record.document]))
        if max(counts, default=0):
            rows.append((record, free[record.document].pop(counts.index(max(counts)))))
    return rows


def _column(name: str, rows: Sequence[tuple[_Labelled, Any]], is_repeated: bool) -> JsonReading | None:
    filled = [(record, entry) for record, entry in rows if record.leaves.get(name)][:MAX_SEARCHED_RECORDS]
    samples = [Sample.of(record.document, [entry], [record.leaves[name]]) for record, entry in filled]
    options = []
    for record, entry in filled[:2]:
        data = {match_key(text) for texts in record.texts.values() for text in texts}
        steps = Steps(entry, {}, data, name)
        for leaf in record.leaves[name]:
            for depth in (depth for depth, holder in enumerate(leaf.holders()) if holder is entry):
                for risk, path in paths_to(entry, leaf.pointer[depth:], steps, samples):
                    for more, settings in readings(leaf, record.texts[name], record.document):
                        options.append((risk + more + leaf_risk(leaf, name), JsonReading(path=path, **settings), leaf))

    def errors(reading: JsonReading, leaf: Leaf) -> int:
        found = (
            reading.read(record.document, leaf.source, entry)[: None if is_repeated else 1] for record, entry in rows
        )
        return sum(
            {match_key(value.text) for value in values} != set(map(match_key, record.texts.get(name, ())))
            for values, (record, _) in zip(found, rows, strict=True)
        )

    judged = [(errors(reading, leaf), risk, reading) for risk, reading, leaf in options]
    best = min(judged, key=lambda option: option[:2], default=None)
    return best[2] if best and best[0] < sum(name in record.texts for record, _ in rows) else None
