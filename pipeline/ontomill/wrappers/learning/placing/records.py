"""Where a record's values are meant: near each other, and at places like those of their column in other records."""

import math
from bisect import bisect_left
from collections import Counter
from collections.abc import Mapping, Sequence
from itertools import combinations

from lxml.html import HtmlElement

from ontomill.wrappers.learning.alignment import ListCase
from ontomill.wrappers.learning.placing.record_nodes import Placed, labelled_records
from ontomill.wrappers.learning.placing.spots import Spot, Spotter
from ontomill.wrappers.methods.registry import RecordsExample

MAX_ANCHORS = 30  # spots of a record's rarest value
NEIGHBOURS = 8  # spots of another value, on each side of the anchor
ROUNDS = 2
UNLIKE_COST = 3.0  # for a spot that is like no other of its column
TAKEN_COST = 3.0
LINE_COST = 2.0  # for a spot on another line of the anchor's text
ORDER_COST = 2.0  # for a column on the unusual side of the anchor's, or a record before the one labelled before it
LEVEL_COST = 0.4  # for each element up from the anchor to one that holds both
GAP_COST = 0.25  # times the logarithm of the characters between them

Options = Sequence[tuple[str, Sequence[Spot]]]  # a record's values, each with its column


def place_records(pages: Sequence[ListCase]) -> tuple[list[RecordsExample], list[str]]:
    """Also the columns, in the order in which they mostly stand in a record."""
    options = [_options(page) for page in pages]
    habits = _Habits([record for page in options for record in page])
    for _ in range(ROUNDS):
        placed = [_place_page(page, habits) for page in options]
        habits = _Habits([[(name, [spot]) for name, spot in record.cells] for page in placed for record in page])
    examples = [
        RecordsExample(page.index.document, labelled_records(records))
        for page, records in zip(pages, placed, strict=True)
    ]
    names = list(dict.fromkeys(name for page in examples for record in page.records for name in record.cells))
    # Ranks would not do, since any column may be absent.
    return examples, sorted(names, key=lambda name: sum(habits.share_before(other, name) > 0.5 for other in names))


def _options(page: ListCase) -> list[Options]:
    spotter = Spotter(page.index)
    known: dict[int, list[Spot]] = {}
    for places in (places for record in page.records for values in record.values() for places in values):
        if id(places) not in known:
            known[id(places)] = spotter.spots(places)
    records = (
        [(name, spots) for name, values in record.items() for places in values if (spots := known[id(places)])]
        for record in page.records
    )
    return [record for record in records if record]


class _Habits:
    """What the spots of each column have in common, and which column comes before which."""

    def __init__(self, records: Sequence[Options]) -> None:
        self._values = Counter(name for record in records for name, _ in record)
        self._traits: Counter[object] = Counter()
        self._before: Counter[tuple[str, str]] = Counter()
        for record in records:
            for name, spots in record:
                self._traits.update({(name, trait) for spot in spots[: 10 * MAX_ANCHORS] for trait in spot.traits})
            sure = sorted((spots[0].start, spots[0].end, name) for name, spots in record if len(spots) == 1)
            self._before.update(combinations(dict.fromkeys(name for *_, name in sure), 2))

    def cost(self, name: str, spot: Spot) -> float:
        shared = sum(self._traits[name, trait] for trait in spot.traits) / len(spot.traits) / (self._values[name] or 1)
        return spot.risk + UNLIKE_COST * (1 - shared)

    def share_before(self, first: str, second: str) -> float:
        """A half if nothing is known."""
        return (self._before[first, second] + 0.5) / (self._before[first, second] + self._before[second, first] + 1)


def _place_page(records: Sequence[Options], habits: _Habits) -> list[Placed]:
    placed: list[Placed] = []
    taken: set[Spot] = set()
    for record in records:
        reached = placed[-1].anchor.start if placed else 0
        rarest = min(range(len(record)), key=lambda at: (len(record[at][1]), -len(record[at][1][0].value.text)))
        spots = sorted(record[rarest][1], key=lambda spot: (spot in taken, spot.start < reached))[:MAX_ANCHORS]
        tried = [_around(anchor, rarest, record, habits, taken) for anchor in spots]
        placed.append(min(tried, key=lambda found: found[0] + ORDER_COST * (found[1].anchor.start < reached))[1])
        taken.update(spot for _, spot in placed[-1].cells)
    return sorted(placed, key=lambda record: record.anchor.start)


def _around(anchor: Spot, at: int, record: Options, habits: _Habits, taken: set[Spot]) -> tuple[float, Placed]:
    assert anchor.value.element is not None
    levels = {node: level for level, node in enumerate([anchor.value.element, *anchor.value.element.iterancestors()])}
    own = record[at][0]
    cells = [(own, anchor)]
    total = habits.cost(own, anchor) + TAKEN_COST * (anchor in taken)

    def cost(name: str, spot: Spot) -> float:
        is_used = spot in taken or any(spot.overlaps(other) for _, other in cells)
        against = habits.share_before(own, name) if spot.start < anchor.start else habits.share_before(name, own)
        return habits.cost(name, spot) + TAKEN_COST * is_used + ORDER_COST * against + _distance(anchor, spot, levels)

    for name, spots in (*record[:at], *record[at + 1 :]):
        middle = bisect_left(spots, anchor.start, key=lambda spot: spot.start)
        costs = {spot: cost(name, spot) for spot in spots[max(0, middle - NEIGHBOURS) : middle + NEIGHBOURS]}
        best = min(costs, key=costs.__getitem__)
        cells.append((name, best))
        total += costs[best]
    return total, Placed(anchor, sorted(cells, key=lambda cell: (cell[1].start, cell[1].end)))


def _distance(anchor: Spot, spot: Spot, levels: Mapping[HtmlElement, int]) -> float:
    assert spot.value.element is not None
    level = next(levels[node] for node in (spot.value.element, *spot.value.element.iterancestors()) if node in levels)
    gap = max(spot.start - anchor.end, anchor.start - spot.end, 0)
    is_same_text = (spot.value.node, spot.value.part) == (anchor.value.node, anchor.value.part)
    return LEVEL_COST * level + GAP_COST * math.log1p(gap) + LINE_COST * (is_same_text and spot.line != anchor.line)
