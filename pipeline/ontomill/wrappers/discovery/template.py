"""Unsupervised PLR (Yamada, Ikeda and Hirokawa): what pages share is their template, and what varies is a field."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import islice
from statistics import fmean

from lxml.html import HtmlElement

from ontomill.model.errors import InputError
from ontomill.wrappers.discovery.cells import Cell, Step, cells_of
from ontomill.wrappers.discovery.columns import is_label, name_for, unique_names
from ontomill.wrappers.discovery.delimiters import cut, shared_delimiters
from ontomill.wrappers.page.document import Value

MAX_TEMPLATE_PAGES = 20
MAX_FIELDS = 60

_SHARE_OF_PAGES = 0.6  # that have a value in a place, for it to be a field
_PATH_STEPS = 5
_LABEL_REACH = 3
_MOST_LINES = 8
_LONGEST_LABEL = 30
_HEADINGS = frozenset({"h1", "h2"})
_MARGINS = frozenset({"nav", "footer", "aside"})

Path = tuple[Step, ...]
Place = tuple[Path, str]  # a path, and the template's text right before it, if any


@dataclass(frozen=True, slots=True)
class Field:
    name: str
    place: Place
    line: int | None  # which of the place's values; None for all
    delimiters: tuple[str, ...]  # the shared text around and between the varying parts
    part: int


@dataclass(frozen=True, slots=True)
class Template:
    texts: frozenset[tuple[Path, str]]
    fields: tuple[Field, ...]

    def read(self, root: HtmlElement) -> dict[str, list[Value]]:
        places = _varying(_cells(root), self.texts)
        return {
            field.name: [
                replace(cell.value, text=parts[field.part])
                for cell in _line(places.get(field.place, []), field.line)
                if (parts := cut(cell.value.text, field.delimiters)) and parts[field.part]
            ]
            for field in self.fields
        }


def find_template(roots: Sequence[HtmlElement]) -> Template:
    """Raises `InputError` unless the pages share a template and differ within it."""
    if len(roots) < 2:
        raise InputError("fields are found by comparing pages. Give two or more HTML pages of one template.")
    pages = [_cells(root) for root in roots[:MAX_TEMPLATE_PAGES]]
    least = max(2, _SHARE_OF_PAGES * len(pages))
    texts = _template_texts(pages)
    by_place: dict[Place, list[list[Cell]]] = defaultdict(list)
    for cells in pages:
        for place, found in _varying(cells, texts).items():
            by_place[place].append(found)
    fields = [field for place, found in by_place.items() if len(found) >= least for field in _fields(place, found)]
    if not fields:
        raise InputError("the pages have no place in common whose text varies. Give different pages of one template.")
    single = sorted(fields, key=lambda field: field.line is None and max(map(len, by_place[field.place])) > 1)
    kept = {id(field) for field in single[:MAX_FIELDS]}
    fields = [field for field in fields if id(field) in kept]
    names = unique_names(field.name for field in fields)
    return Template(texts, tuple(replace(field, name=name) for field, name in zip(fields, names, strict=True)))


def _cells(root: HtmlElement) -> list[Cell]:
    cells = (cell for body in root.findall("body") for cell in cells_of(body) if not cell.value.part.startswith("@"))
    return [
        Cell(cell.path[-_PATH_STEPS:], cell.value) for cell in cells if _MARGINS.isdisjoint(tag for tag, _ in cell.path)
    ]


def _template_texts(pages: list[list[Cell]]) -> frozenset[tuple[Path, str]]:
    """Those on every page, and labels, which a page leaves out with their value."""
    counts = Counter(key for cells in pages for key in {(cell.path, cell.value.text) for cell in cells})
    labels = {(cell.path, cell.value.text) for cells in pages for cell in cells if _is_label(cell)}
    return frozenset(labels | {key for key, count in counts.items() if count == len(pages)})


def _is_label(cell: Cell) -> bool:
    is_heading = cell.path[-1][0] in ("th", "dt") and len(cell.value.text) <= _LONGEST_LABEL
    return is_heading or is_label(cell.value.text)


def _varying(cells: list[Cell], texts: frozenset[tuple[Path, str]]) -> dict[Place, list[Cell]]:
    places: dict[Place, list[Cell]] = defaultdict(list)
    before: Cell | None = None
    place: Place = ((), "")
    for cell in cells:
        if (cell.path, cell.value.text) in texts:
            before, place = cell, ((), "")
            continue
        if cell.path != place[0]:
            place = (cell.path, before.value.text if before and _introduces(before, cell) else "")
        places[place].append(cell)
        before = None
    return places


def _introduces(text: Cell, cell: Cell) -> bool:
    """Whether a text of the template is near enough to the value after it to be its label."""
    if text.value.element is None or cell.value.element is None or any(tag in _HEADINGS for tag, _ in cell.path):
        return False
    around_text, around_cell = (
        {element, *islice(element.iterancestors(), _LABEL_REACH)}
        for element in (text.value.element, cell.value.element)
    )
    return len(text.value.text) <= _LONGEST_LABEL and not around_text.isdisjoint(around_cell)


def _fields(place: Place, found: list[list[Cell]]) -> Iterator[Field]:
    """Several values in a place are a repeated field, or if every page has as many, the lines of a fixed form."""
    if fmean(map(len, found)) > _MOST_LINES:
        return  # a list of other items, which MDR and IEPAD read better
    counts = {len(cells) for cells in found}
    is_form = len(counts) == 1 and max(counts) > 1
    for line in range(max(counts)) if is_form else [None]:
        texts = [tuple(cell.value.text for cell in _line(cells, line)) for cells in found]
        if len(set(texts)) > 1:
            delimiters = shared_delimiters([text for page in texts for text in page])
            for part, left in enumerate(delimiters[:-1]):
                label = left if is_label(left.strip()) else place[1]
                yield Field(name_for(found[0][line or 0], label), place, line, delimiters, part)


def _line(cells: list[Cell], line: int | None) -> list[Cell]:
    return cells if line is None else cells[line : line + 1]
