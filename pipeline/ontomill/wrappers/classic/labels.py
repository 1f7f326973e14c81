"""Examples as the classic learners see them: pages of tuples, which a learned rule must reproduce exactly."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import zip_longest
from textwrap import shorten

from ontomill.wrappers.document import Document, Value, match_key
from ontomill.wrappers.methods import FieldExample, NoWrapperError, RecordsExample
from ontomill.wrappers.rules import FieldRule, Record, RecordRule
from ontomill.wrappers.tree_rules import absolute_link

FIELD = "the value"  # a field is learned as a list with this one column
_QUOTED_LENGTH = 60


@dataclass(frozen=True, slots=True)
class LabelledPage:
    document: Document
    records: tuple[Record, ...]


def in_fixed_order(examples: Sequence[FieldExample]) -> list[FieldExample]:
    """Learners break ties by taking the first, so the order in which the user gave the pages must not reach them."""
    return sorted(examples, key=lambda example: (example.document.source, [value.text for value in example.values]))


def lists_in_fixed_order(examples: Sequence[RecordsExample]) -> list[RecordsExample]:
    return sorted(examples, key=lambda example: example.document.source)


def field_pages(examples: Sequence[FieldExample]) -> list[LabelledPage]:
    return [
        LabelledPage(example.document, tuple({FIELD: (value,)} for value in example.values))
        for example in in_fixed_order(examples)
    ]


def list_pages(examples: Sequence[RecordsExample]) -> list[LabelledPage]:
    return [
        LabelledPage(example.document, tuple(record.cells for record in example.records))
        for example in lists_in_fixed_order(examples)
    ]


def column_values(pages: Sequence[LabelledPage], column: str) -> Iterator[tuple[Document, Value]]:
    return ((page.document, value) for page in pages for record in page.records for value in record.get(column, ()))


def holds_full_links(pages: Sequence[LabelledPage], column: str) -> bool:
    """Whether the user gave full URLs where the page has relative ones."""
    return any(
        value.text != value.context and value.text == absolute_link(document, value.context)
        for document, value in column_values(pages, column)
        if value.part.startswith("@")
    )


def is_repeated(pages: Sequence[LabelledPage], column: str) -> bool:
    return any(len(record.get(column, ())) > 1 for page in pages for record in page.records)


def attribute_of(pages: Sequence[LabelledPage], column: str) -> str:
    """The HTML attribute that holds the column's values, or "" if they are text."""
    parts = {value.part[1:] if value.part.startswith("@") else "" for _, value in column_values(pages, column)}
    if len(parts) > 1:
        places = " and in ".join(f"@{part}" if part else "the text" for part in sorted(parts))
        raise NoWrapperError(f"{named(column)} stands both in {places}. Take all its examples from one of them.")
    return parts.pop()


def as_links(document: Document, values: Sequence[Value], absolute: bool) -> list[Value]:
    return [replace(value, text=absolute_link(document, value.text)) if absolute else value for value in values]


def named(column: str) -> str:
    return column if column == FIELD else f"'{column}'"


def quoted(text: str) -> str:
    return repr(text if len(text) <= _QUOTED_LENGTH else shorten(text, _QUOTED_LENGTH, placeholder="…"))


def check_field(rule: FieldRule, examples: Sequence[FieldExample]) -> FieldRule:
    for example in in_fixed_order(examples):
        document = example.document
        if difference := _difference(rule.find(document, document.root), example.values):
            raise NoWrapperError(f"the best rule found {difference} on {document.name}. Try the method auto.")
    return rule


def check_records(rule: RecordRule, pages: Sequence[LabelledPage]) -> RecordRule:
    nothing: Mapping[str, Sequence[Value]] = {}
    for page in pages:
        pairs = zip_longest(rule.find(page.document), page.records, fillvalue=nothing)
        for number, (found, wanted) in enumerate(pairs, 1):
            for column in rule.column_names:
                if difference := _difference(found.get(column, ()), wanted.get(column, ())):
                    place = f"'{column}' in record {number} of {page.document.name}"
                    raise NoWrapperError(
                        f"the best rule found {difference} for {place}. Label every record, or try the method auto."
                    )
    return rule


def _difference(found: Sequence[Value], wanted: Sequence[Value]) -> str:
    found_keys, wanted_keys = ({match_key(value.text) for value in values} for values in (found, wanted))
    extra = (f"also takes {quoted(value.text)}" for value in found if match_key(value.text) not in wanted_keys)
    missed = (f"misses {quoted(value.text)}" for value in wanted if match_key(value.text) not in found_keys)
    return next(missed, "") or next(extra, "")
