"""Aligns the values of records into named columns."""

import re
from collections import Counter
from collections.abc import Hashable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import islice

from lxml.html import HtmlElement

from ontomill.wrappers.discovery.alignment import MAX_SLOTS, align
from ontomill.wrappers.discovery.cells import Cell, cells_of
from ontomill.wrappers.discovery.outline import main_class
from ontomill.wrappers.page.document import TAIL, Value, text_of

_LONGEST_LABEL = 40
_NAMING_STEPS = 3
_NAMES_OF_PARTS = {"@href": "link", "@src": "image"}
_NAMES_OF_TAGS = {"h1": "title", "h2": "title", "h3": "title", "h4": "title", "dt": "title", "time": "date"}
_LAYOUT_CLASS = re.compile(r"col\b|row\b|cell\b|text-|pull-|float|left|right|inner|wrap|container|.{0,2}$")


@dataclass(frozen=True, slots=True)
class Column:
    name: str
    label: str  # the table's heading above it, or a label that stands before each value
    values: Mapping[int, Value]  # by the record's position


def align_columns(records: Sequence[Sequence[HtmlElement]]) -> list[Column]:
    """A value that ends in a colon is a label: it names the next value, and tells it from others in a like place."""
    keyed = [list(islice(_keyed_cells(nodes), MAX_SLOTS)) for nodes in records]
    slots = align([tuple(key for key, _, _ in cells) for cells in keyed])
    headings = _table_headings(records[0][0])
    found = []
    for slot in slots:
        cells = {row: keyed[row][position][2] for row, position in sorted(slot.items.items())}
        first_row = min(cells)
        label = keyed[first_row][slot.items[first_row]][1] or _heading_of(cells[first_row], headings)
        found.append((name_for(cells[first_row], label), label, {row: cell.value for row, cell in cells.items()}))
    names = unique_names(name for name, _, _ in found)
    return [Column(name, label, values) for name, (_, label, values) in zip(names, found, strict=True)]


def _keyed_cells(nodes: Sequence[HtmlElement]) -> Iterator[tuple[Hashable, str, Cell]]:
    label = ""
    for node in nodes:
        for cell in cells_of(node, with_tail=True):
            if is_label(cell.value.text):
                label = cell.value.text[:-1].strip()
                continue
            path = tuple(step for step in cell.path if step[0] not in ("b", "strong", "em"))
            yield (path, label, _table_place(cell, nodes)), label, cell
            label = ""


def is_label(text: str) -> bool:
    return len(text) <= _LONGEST_LABEL and text.endswith((":", "："))


def _table_place(cell: Cell, nodes: Sequence[HtmlElement]) -> int | None:
    """In a row of a table, an empty cell must not let its neighbours slip."""
    holder = _table_cell(cell)
    return _column_number(holder) if holder is not None and holder.getparent() in nodes else None


def _table_cell(cell: Cell) -> HtmlElement | None:
    element = cell.value.element
    return element if element is None or element.tag in ("td", "th") else next(element.iterancestors("td", "th"), None)


def _column_number(holder: HtmlElement) -> int:
    spans = (other.get("colspan", "") for other in islice(holder.itersiblings(preceding=True), MAX_SLOTS))
    return sum(int(span[:3]) if span.isdecimal() else 1 for span in spans)


def _table_headings(record: HtmlElement) -> dict[int, str]:
    if record.tag != "tr":
        return {}
    rows = record.xpath("(../../thead/tr | preceding-sibling::tr)[th][not(td[normalize-space()])][last()]")
    return {_column_number(heading): text_of(heading) for row in rows for heading in row[:MAX_SLOTS]}


def _heading_of(cell: Cell, headings: Mapping[int, str]) -> str:
    holder = _table_cell(cell) if headings else None
    return "" if holder is None else headings.get(_column_number(holder), "")


def name_for(cell: Cell, label: str) -> str:
    """From the label, or else from what the page's maker called the element or one close above it."""
    value = cell.value
    kind = _NAMES_OF_PARTS.get(value.part)
    start = value.node.getparent() if value.node is not None and value.part == TAIL else value.node
    around = [] if start is None else [start, *islice(start.iterancestors(), min(len(cell.path), _NAMING_STEPS) - 1)]
    if kind:
        return f"{_as_name(label)}_{kind}".lstrip("_")
    return next(filter(None, map(_as_name, [label, *map(_given_name, around)])), "text")


def _given_name(element: HtmlElement) -> str:
    own = main_class(element).rpartition("__")[2]
    return (
        element.get("itemprop") or ("" if _LAYOUT_CLASS.match(own) else own) or _NAMES_OF_TAGS.get(str(element.tag), "")
    )


def _as_name(text: str) -> str:
    words = re.findall(r"[^\W_]+", re.sub(r"(?<=[a-z])(?=[A-Z])", " ", text[:_LONGEST_LABEL]))
    return "_".join(words).lower()


def unique_names(names: Iterable[str]) -> Iterator[str]:
    uses: Counter[str] = Counter()
    for name in names:
        unique = name
        while uses[unique]:
            uses[name] += 1
            unique = f"{name}_{uses[name]}"
        uses[unique] = max(1, uses[unique])
        yield unique
