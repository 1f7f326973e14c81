"""Matches the records that a user listed with the nodes that a hypothesis takes for records."""

from bisect import bisect_right
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property

from lxml.html import HtmlElement

from ontomill.wrappers.page.document import Value
from ontomill.wrappers.page.locating import PageIndex
from ontomill.wrappers.rules.records import sibling_run

Cells = Mapping[str, Sequence[Sequence[Value]]]  # by column: for each value, where it may be meant
Span = tuple[int, int]


@dataclass(frozen=True, eq=False)
class ListCase:
    index: PageIndex
    records: Sequence[Cells]
    pinned: bool = False  # the user said which nodes are meant

    @cached_property
    def positions(self) -> list[list[tuple[int, ...]]]:
        """For each record and each of its values, the positions of its places."""
        known: dict[int, tuple[int, ...]] = {}
        for places in (places for record in self.records for values in record.values() for places in values):
            if id(places) not in known:
                known[id(places)] = tuple(sorted(map(self.index.position, places)))
        return [[known[id(places)] for values in record.values() for places in values] for record in self.records]

    def coverage(self, record: int, span: Span) -> int:
        """How many of the record's values stand within the span."""
        start, end = span
        return sum(bisect_right(at, end - 1) > bisect_right(at, start - 1) for at in self.positions[record])

    def spans(self, nodes: Sequence[HtmlElement], siblings: bool) -> list[Span]:
        spans = self.index.spans
        if not siblings:
            return [spans[node] for node in nodes]
        starts = set(nodes)
        # One past the end takes in the loose text after the last sibling.
        return [(spans[node][0], max(self._end(last) for last in sibling_run(node, starts))) for node in nodes]

    def _end(self, node: HtmlElement) -> int:
        return self.index.spans[node][1] + bool(node.tail and not node.tail.isspace())

    def assign(self, spans: Sequence[Span]) -> dict[int, tuple[int, int]]:
        """For each span that holds a record: that record's number, and how many of its values the span has."""
        finder = _SpanFinder(spans)
        offers = []
        for record, values in enumerate(self.positions):
            counts = Counter(span for positions in values for span in finder.holding(positions))
            most = max(counts.values(), default=0)
            offers += [(-count, len(values) - count, span, record) for span, count in counts.items() if count == most]
        assigned: dict[int, tuple[int, int]] = {}
        placed = set()
        for count, _, span, record in sorted(offers):
            if span not in assigned and record not in placed:
                assigned[span] = (record, -count)
                placed.add(record)
        return assigned


class _SpanFinder:
    """Spans are in page order, and may nest."""

    def __init__(self, spans: Sequence[Span]) -> None:
        self.spans, self.starts = spans, [start for start, _ in spans]
        self.outer: list[int] = []
        for number, (start, _) in enumerate(spans):
            outer = number - 1
            while outer >= 0 and spans[outer][1] <= start:
                outer = self.outer[outer]
            self.outer.append(outer)
        self._known: dict[int, set[int]] = {}

    def holding(self, positions: tuple[int, ...]) -> set[int]:
        if id(positions) not in self._known:
            found = self._known[id(positions)] = set()
            for position in positions:
                span = bisect_right(self.starts, position) - 1
                while span >= 0 and span not in found:
                    if position < self.spans[span][1]:
                        found.add(span)
                    span = self.outer[span]
        return self._known[id(positions)]
