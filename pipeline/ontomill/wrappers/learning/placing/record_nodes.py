"""The node at which each placed record begins."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from statistics import mode

from lxml.html import HtmlElement

from ontomill.wrappers.learning.placing.spots import Spot
from ontomill.wrappers.methods.registry import LabelledRecord
from ontomill.wrappers.page.document import TAIL, Value


@dataclass(frozen=True, slots=True)
class Placed:
    anchor: Spot  # of the value that says most surely where the record is
    cells: Sequence[tuple[str, Spot]]  # in page order


def labelled_records(records: Sequence[Placed]) -> tuple[LabelledRecord, ...]:
    """A value that stands outside the list, as a slip in the labels does, is left out."""
    if not records:
        return ()
    lines = [_line(record.anchor.value) for record in records]
    shared = Counter(node for line in lines for node in line)
    # How many elements above a record also hold another; the next one down is the record's own.
    depths = [max(1, sum(shared[node] > 1 for node in line)) for line in lines]
    usual = mode(depths)
    found = [_record(record, line, depth, usual) for record, line, depth in zip(records, lines, depths, strict=True)]
    if len(records) == 1:
        found = [_alone(records[0])]
    is_inline = any(node is None for node, _, _ in found) or len({node for node, _, _ in found}) < len(found)
    return tuple(
        LabelledRecord(holder if node is None or is_inline else node, _cells(cells), is_inline)
        for node, holder, cells in found
    )


_Found = tuple[HtmlElement | None, HtmlElement, Sequence[tuple[str, Spot]]]  # its node if any, that of the list, cells


def _line(value: Value) -> list[HtmlElement]:
    """From the root down to the element that holds the value."""
    assert value.element is not None
    return [value.element, *value.element.iterancestors()][::-1]


def _shared_depth(cells: Sequence[tuple[str, Spot]]) -> int:
    levels = zip(*(_line(spot.value) for _, spot in cells), strict=False)
    return sum(len(set(nodes)) == 1 for nodes in levels)


def _record(record: Placed, line: list[HtmlElement], depth: int, usual: int) -> _Found:
    cells = [cell for cell in record.cells if _line(cell[1].value)[depth - 1 : depth] == line[depth - 1 : depth]]
    if depth < usual < _shared_depth(cells):  # alone in the last row of a grid
        depth = usual
    first = cells[0][1].value
    below = _line(first)[depth:]
    return below[0] if below else first.node if first.part == TAIL else None, line[depth - 1], cells


def _alone(record: Placed) -> _Found:
    holder = _line(record.anchor.value)[_shared_depth(record.cells) - 1]
    return holder, holder, record.cells


def _cells(cells: Sequence[tuple[str, Spot]]) -> dict[str, tuple[Value, ...]]:
    return {name: tuple(spot.value for own, spot in cells if own == name) for name, _ in cells}
