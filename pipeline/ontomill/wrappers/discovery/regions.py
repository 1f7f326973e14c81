"""A page's lists of records, the main one first."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import partial
from itertools import takewhile
from operator import is_not

from lxml.html import HtmlElement

from ontomill.wrappers.discovery.columns import Column, align_columns
from ontomill.wrappers.discovery.lists import iepad, mdr
from ontomill.wrappers.discovery.lists.grouping import whole_lists
from ontomill.wrappers.discovery.lists.ranking import ranked
from ontomill.wrappers.discovery.outline import Outline, Run
from ontomill.wrappers.page.document import Value, fold_space, text_of

METHODS = {"mdr": mdr.find_record_lists, "iepad": iepad.find_record_lists}


@dataclass(frozen=True, slots=True)
class FoundRecord:
    nodes: tuple[HtmlElement, ...]  # one element, adjacent siblings, or cells that stand above each other
    cells: Mapping[str, Value]  # a column that the record lacks has no key

    @property
    def text(self) -> str:
        return fold_space(" ".join(f"{text_of(node)} {node.tail or ''}" for node in self.nodes))


@dataclass(frozen=True, slots=True)
class Region:
    records: tuple[FoundRecord, ...]
    columns: tuple[Column, ...]


def discover_regions(root: HtmlElement, method: str = "mdr") -> list[Region]:
    """Does not change `root`. Raises `PageError` for a page past the limits."""
    outline = Outline(root)
    return [_region(records) for records in ranked(outline, whole_lists(outline, METHODS[method](outline)))]


def _region(runs: list[Run]) -> Region:
    nodes = [_elements(run) for run in runs]
    columns = align_columns(nodes)
    cells: list[dict[str, Value]] = [{} for _ in runs]
    for column in columns:
        for row, value in column.values.items():
            cells[row][column.name] = value
    return Region(tuple(map(FoundRecord, nodes, cells)), tuple(columns))


def _elements(run: Run) -> tuple[HtmlElement, ...]:
    """With the line breaks and marked words that the outline leaves out, if loose text follows a node."""
    elements = []
    for node in run:
        elements.append(node.element)
        if node.reach > node.end and node.parent:
            following = node.parent.children[node.place + 1 : node.place + 2]
            end = following[0].element if following else None
            elements += takewhile(partial(is_not, end), node.element.itersiblings())
    return tuple(elements)
