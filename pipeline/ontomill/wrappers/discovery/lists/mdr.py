"""MDR (Liu, Grossman and Zhai): adjacent runs of children with similar tag strings form a data region."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import groupby

from ontomill.wrappers.discovery.lists.grouping import are_alike
from ontomill.wrappers.discovery.outline import Node, Outline, Run

MAX_NODES_IN_RECORD = 10


@dataclass(frozen=True, slots=True)
class _DataRegion:
    start: int
    end: int
    width: int  # the children in one generalised node


def find_record_lists(outline: Outline) -> Iterator[list[Run]]:
    """Also those within another's records: ranking tells a list of rows from the list of the cards in them."""
    for parent in outline.nodes:
        if len(parent.children) > 1:
            for region in _data_regions(outline, parent.children):
                starts = range(region.start, region.end, region.width)
                yield [tuple(parent.children[start : start + region.width]) for start in starts]
            if interleaved := _interleaved(outline, parent.children):
                yield interleaved


def _data_regions(outline: Outline, children: list[Node]) -> list[_DataRegion]:
    """Where two regions overlap, wider generalised nodes must cover clearly more to win."""
    found: list[_DataRegion] = []
    for width in range(1, min(MAX_NODES_IN_RECORD, len(children) // 2) + 1):
        covered = {place for region in found for place in range(region.start, region.end)}
        if len(covered) == len(children):
            break
        taken: set[int] = set()
        for region in sorted(_regions_of_width(outline, children, width), key=lambda r: (r.start - r.end, r.start)):
            places = set(range(region.start, region.end))
            if taken.isdisjoint(places) and len(places - covered) >= (region.end - region.start) // width:
                found.append(region)
                taken |= places
    return found


def _regions_of_width(outline: Outline, children: list[Node], width: int) -> Iterator[_DataRegion]:
    for offset in range(width):

        def is_like_next(start: int) -> bool:
            return are_alike(outline, children[start : start + width], children[start + width : start + 2 * width])

        for is_alike, group in groupby(range(offset, len(children) - 2 * width + 1, width), is_like_next):
            if is_alike:
                starts = list(group)
                yield _DataRegion(starts[0], starts[-1] + 2 * width, width)


def _interleaved(outline: Outline, rows: list[Node]) -> list[Run]:
    """Records that run down a band of rows, each row a list of one kind of value: names above prices."""
    if rows[0].element.tag == "tr" and rows[0].element.xpath("../tr/th | ../../thead"):
        return []  # an ordinary table
    bands: list[list[Node]] = [[]]
    for row in rows:
        band = bands[-1]
        if not _is_list_of_one_kind(outline, row):
            bands.append([])
        elif not band or len(row.children) != len(band[0].children) or _same_kind(outline, row, band[0]):
            bands.append([row])
        elif len(band) == MAX_NODES_IN_RECORD or any(_same_kind(outline, row, other) for other in band):
            return []
        else:
            band.append(row)
    return [run for band in bands if len(band) > 1 for run in zip(*(row.children for row in band), strict=True)]


def _is_list_of_one_kind(outline: Outline, row: Node) -> bool:
    is_row = row.element.tag in ("tr", "div") and len(row.children) > 1
    return is_row and len({outline.tag_string([cell]) for cell in row.children}) == 1


def _same_kind(outline: Outline, first: Node, second: Node) -> bool:
    return outline.tag_string(first.children[:1]) == outline.tag_string(second.children[:1])
