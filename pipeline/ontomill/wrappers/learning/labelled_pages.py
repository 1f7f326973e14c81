"""Examples made ready for a learner: parsed, checked, in a fixed order, with each value's possible places."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass

from ontomill.model.errors import InputError, PageError
from ontomill.wrappers.learning.alignment import Cells, ListCase
from ontomill.wrappers.learning.cases import Case
from ontomill.wrappers.learning.examples import Example, Labels, as_labels, places_of
from ontomill.wrappers.page.document import Document, match_key
from ontomill.wrappers.page.locating import PageIndex

MAX_EXAMPLES = 100
MAX_FIELDS = 200  # and as many columns
MAX_RECORDS = 2000  # on one example page, and as many values of one field
MAX_EXAMPLE_TAGS = 2_000_000  # on all the pages together, end tags included


@dataclass(frozen=True, slots=True)
class LabelledPages:
    documents: list[Document]
    fields: dict[str, list[Case]]
    lists: list[ListCase]
    column_names: list[str]  # also those that no record has a value for


def prepare(examples: Iterable[Example]) -> LabelledPages:
    """Raises `InputError`. The order of the examples makes no difference."""
    ordered = sorted(examples, key=lambda example: (example.page.content, repr(example.fields)))
    _check_limits(ordered)
    pages = LabelledPages([], {}, [], [])
    for example in ordered:
        if not pages.documents or pages.documents[-1].source != example.page.content:
            pages.documents.append(_document(example))
            index = PageIndex(pages.documents[-1])
        _add_fields(example, index, pages.fields)
        if example.records is not None:
            cells = (_cells(record, index, example.page.origin) for record in example.records)
            labels = (label for record in example.records for cell in record.values() for label in as_labels(cell))
            is_pinned = any(label.xpath for label in labels)
            pages.lists.append(ListCase(index, [record for record in cells if record], is_pinned))
            names = dict.fromkeys(name for record in example.records for name in record)
            pages.column_names.extend(name for name in names if name not in pages.column_names)
    return pages


def _check_limits(examples: Sequence[Example]) -> None:
    if not examples:
        raise InputError("there are no examples. Give at least one page with the values that you want from it.")
    fields = {name for example in examples for name in example.fields}
    columns = {name for example in examples for record in example.records or () for name in record}
    rows = (row for example in examples for row in (example.fields, *(example.records or ())))
    values = max((len(as_labels(labels)) for row in rows for labels in row.values()), default=0)
    counts = {
        "example pages": (len(examples), MAX_EXAMPLES),
        "fields": (max(len(fields), len(columns)), MAX_FIELDS),
        "records on one page": (max(len(example.records or ()) for example in examples), MAX_RECORDS),
        "values of one field": (values, MAX_RECORDS),
        "tags on the example pages": (sum(example.page.content.count("<") for example in examples), MAX_EXAMPLE_TAGS),
    }
    for what, (count, limit) in counts.items():
        if count > limit:
            raise InputError(f"there are {count:,} {what}, and the limit is {limit:,}. Keep a few that differ.")


def _document(example: Example) -> Document:
    try:
        return Document.of(example.page)
    except PageError as error:
        raise InputError(f"the page cannot be used ({error}). Save it again.", example.page.origin) from None


def _add_fields(example: Example, index: PageIndex, fields: dict[str, list[Case]]) -> None:
    places = {name: places_of(labels, name, index, example.page.origin) for name, labels in example.fields.items()}
    data = frozenset(match_key(found[0].text) for values in places.values() for found in values)
    for name, values in places.items():
        is_pinned = any(label.xpath for label in as_labels(example.fields[name]))
        case = Case(index, index.document.root, values, pinned=is_pinned, data=data)
        cases = fields.setdefault(name, [])
        if not cases or cases[-1].index is not index:
            cases.append(case)
        elif cases[-1].wanted != case.wanted:
            cause = f"page {index.document.name} is given twice, with different values for '{name}'"
            raise InputError(f"{cause}, and no wrapper can give both. Keep one.", example.page.origin)


def _cells(record: Mapping[str, Labels], index: PageIndex, origin: str) -> Cells:
    return {name: values for name, labels in record.items() if (values := places_of(labels, name, index, origin))}
