"""Examples as the classic learners see them: pages of records in a fixed order. A field is a list of one column."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from lxml.html import HtmlElement

from ontomill.wrappers.methods.registry import FieldExample, LabelledRecord, NoWrapperError, RecordsExample
from ontomill.wrappers.page.document import ELEMENT, TAIL, TEXT, Document, Value, shorten, text_of

FIELD = "the value"

Pages = Sequence[RecordsExample]
_Path = tuple[tuple[str, int], ...]  # tags, each with its number among its like


def in_fixed_order(examples: Pages) -> list[RecordsExample]:
    """Learners break ties by taking the first, so the order in which the user gave the pages must not reach them."""
    return sorted(examples, key=lambda example: example.document.source)


def field_pages(examples: Sequence[FieldExample]) -> list[RecordsExample]:
    """Each page is one record, which is empty if the field is absent."""
    records = (
        (example.document, LabelledRecord(example.document.root, {FIELD: example.values} if example.values else {}))
        for example in examples
    )
    return in_fixed_order([RecordsExample(document, (record,)) for document, record in records])


def with_blanks(pages: Pages, columns: Sequence[str]) -> list[RecordsExample]:
    """Gives an absent column the value "" where its element is there but empty, so that rules need not avoid it."""
    places = {name: _places_of(pages, name) for name in columns}

    def filled(record: LabelledRecord) -> LabelledRecord:
        blanks = {name: _blank(record.node, places[name]) for name in columns if name not in record.cells}
        taken = [value.element for values in record.cells.values() for value in values]
        cells = dict(record.cells)
        for name, element in blanks.items():
            if element is not None and element not in taken:
                cells[name] = (Value("", element),)
                taken.append(element)
        return replace(record, cells=cells)

    return [replace(page, records=tuple(map(filled, page.records))) for page in pages]


def _places_of(pages: Pages, column: str) -> list[tuple[_Path, str | None]]:
    """The paths from a record to the elements whose whole text is a value of the column, each with its class."""
    if all(column in record.cells for page in pages for record in page.records):
        return []
    places = (
        (path, value.node.get("class"))
        for page in pages
        for record in page.records
        for value in record.cells.get(column, ())
        if value.node is not None and value.part in (ELEMENT, TEXT) and value.text == text_of(value.node)
        if (path := _path(record.node, value.node))
    )
    return list(dict.fromkeys(places))


def _path(top: HtmlElement, element: HtmlElement) -> _Path | None:
    steps: list[tuple[str, int]] = []
    for node in (element, *element.iterancestors()):
        if node is top:
            return tuple(reversed(steps))
        steps.append((str(node.tag), sum(sibling.tag == node.tag for sibling in node.itersiblings(preceding=True))))
    return None


def _blank(top: HtmlElement, places: Sequence[tuple[_Path, str | None]]) -> HtmlElement | None:
    for path, classes in places:
        found = [top]
        for tag, number in path:
            found = [child for node in found for child in node if child.tag == tag][number : number + 1]
        if found and found[0].get("class") == classes and not text_of(found[0]):
            return found[0]
    return None


def _values(pages: Pages, column: str) -> Iterator[tuple[Document, Value]]:
    for page in pages:
        yield from ((page.document, value) for record in page.records for value in record.cells.get(column, ()))


def holds_full_links(pages: Pages, column: str) -> bool:
    """Whether the user gave full URLs where the page has relative ones."""
    return any(is_full_link(document, value) for document, value in _values(pages, column))


def is_full_link(document: Document, value: Value) -> bool:
    return value.part.startswith("@") and value.context != value.text == document.absolute(value.context)


def is_repeated(pages: Pages, column: str) -> bool:
    return any(len(record.cells.get(column, ())) > 1 for page in pages for record in page.records)


def is_loose_text(pages: Pages, column: str) -> bool:
    """Whether every value is a whole text node among elements. Whatever tag comes next then ends it."""
    return all(
        value.text == value.context and (value.part == TAIL or (value.part == TEXT and len(value.node) > 0))
        for _, value in _values(pages, column)
        if value.node is not None
    )


def attribute_of(pages: Pages, column: str) -> str:
    """The HTML attribute whose whole values are the column's, or "" if they are text."""
    for document, value in _values(pages, column):
        if value.part.startswith("@") and value.text != value.context and not is_full_link(document, value):
            raise NoWrapperError(f"{quoted(value.text)} is only part of an attribute's value. Try the method plr.")
    parts = {value.part[1:] if value.part.startswith("@") else "" for _, value in _values(pages, column)}
    if len(parts) > 1:
        places = " and in ".join(f"@{part}" if part else "the text" for part in sorted(parts))
        raise NoWrapperError(f"{named(column)} stands both in {places}. Take all its examples from one of them.")
    return parts.pop()


def named(column: str) -> str:
    return column if column == FIELD else f"'{column}'"


def quoted(text: str) -> str:
    return repr(shorten(text))
