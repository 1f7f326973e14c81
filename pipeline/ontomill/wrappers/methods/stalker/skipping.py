"""STALKER wrappers (Muslea, Minton and Knoblock): each item is found within its parent by skipping to landmarks.

The hierarchy is page, list, tuple, item; an item may be a list itself. No item depends on its siblings.
"""

from collections.abc import Iterator, Sequence
from typing import Annotated, Literal, Self

from lxml.html import HtmlElement
from pydantic import AfterValidator, Field, model_validator

from ontomill.wrappers.methods.tokens.classes import checked_pattern
from ontomill.wrappers.methods.tokens.stream import Tokens, tokens_of
from ontomill.wrappers.page.document import Document, Value, as_links
from ontomill.wrappers.rules.base import FieldRule, Part, Record, RecordRule

SKIP_TO, SKIP_UNTIL = "to", "until"  # the first stops after its landmark, the second before it


def _checked_step(step: str) -> str:
    verb, _, landmark = step.partition(" ")
    if verb not in (SKIP_TO, SKIP_UNTIL) or not checked_pattern(landmark).strip():
        raise ValueError(
            f"'{step}' is not a step. Write '{SKIP_TO}' or '{SKIP_UNTIL}' and then tokens: 'to <b> Price'."
        )
    return step


Steps = Annotated[tuple[Annotated[str, AfterValidator(_checked_step)], ...], Field(min_length=1)]
Disjunction = tuple[Steps, ...]  # the first that matches within the parent counts


def skip(rule: Disjunction, tokens: Tokens, start: int, limit: int) -> int | None:
    for steps in rule:
        position = start
        for step in steps:
            verb, *landmark = step.split()
            matches = tokens.matches(tuple(landmark))
            position = int(matches.take(matches.searchsorted(position), mode="clip"))
            position += len(landmark) if verb == SKIP_TO else 0
        if position <= limit:
            return position
    return None


class Bounds(Part):
    """Where a list stands in its parent."""

    start: Disjunction = Field(min_length=1)
    end: Disjunction = Field(min_length=1)

    def summary(self) -> str:
        return f"within {_written(self.start)} … {_written(self.end)}"


def narrowed(bounds: Bounds | None, tokens: Tokens, start: int, limit: int) -> tuple[int, int] | None:
    if bounds is None:
        return start, limit
    first = skip(bounds.start, tokens, start, limit)
    last = None if first is None else skip(bounds.end, tokens, first, limit)
    return None if first is None or last is None else (first, last)


def tuple_ranges(each: Disjunction, tokens: Tokens, start: int, limit: int) -> Iterator[tuple[int, int]]:
    """A tuple runs up to the next one, and the last to the end of the list."""
    position = skip(each, tokens, start, limit)
    while position is not None:
        following = skip(each, tokens, position + 1, limit)
        yield position, limit if following is None else following
        position = following


class Item(Part):
    within: Bounds | None = None
    start: Disjunction = Field(min_length=1)
    end: Disjunction = ()  # applied from the item's start
    attribute: str = ""  # the value is this attribute of the tag just before the start, and needs no end
    repeated: bool = False  # the start rule is applied again from the end of each value
    absolute: bool = False

    @model_validator(mode="after")
    def _has_an_end(self) -> Self:
        if bool(self.end) == bool(self.attribute):
            raise ValueError('give either "end", for text, or "attribute".')
        return self

    def values(self, document: Document, tokens: Tokens, parent: tuple[int, int]) -> list[Value]:
        if (scope := narrowed(self.within, tokens, *parent)) is None:
            return []
        position, limit = scope
        values = []
        while (start := skip(self.start, tokens, position, limit)) is not None:
            if (end := start if self.attribute else skip(self.end, tokens, start, limit)) is None:
                break
            if value := tokens.read(start, end, self.attribute):
                values.append(value)
            if not self.repeated or end == position:
                break
            position = end
        return as_links(document, values, self.absolute)

    def summary(self) -> str:
        within = f"{self.within.summary()}, " if self.within else ""
        end = f"take @{self.attribute}" if self.attribute else f"end {_written(self.end)}"
        return f"{within}{'each ' if self.repeated else ''}start {_written(self.start)}, {end}"


class StalkerField(FieldRule, Item):
    type: Literal["stalker"] = "stalker"

    def find(self, document: Document, scope: HtmlElement) -> list[Value]:
        tokens = tokens_of(document)
        return self.values(document, tokens, tokens.tags[scope])

    def describe(self) -> str:
        return self.summary()


class StalkerRecords(RecordRule):
    type: Literal["stalker"] = "stalker"
    within: Bounds | None = None
    each: Disjunction = Field(min_length=1)  # leads to the start of the next tuple
    columns: dict[str, Item] = Field(min_length=1)

    def find(self, document: Document) -> list[Record]:
        tokens = tokens_of(document)
        if (scope := narrowed(self.within, tokens, *tokens.tags[document.root])) is None:
            return []
        records = (
            {name: values for name, item in self.columns.items() if (values := item.values(document, tokens, parent))}
            for parent in tuple_ranges(self.each, tokens, *scope)
        )
        return [record for record in records if record]

    def describe(self) -> str:
        head = (f"{self.within.summary()}, " if self.within else "") + f"each record {_written(self.each)}"
        return "\n".join([head, *(f"{name}: {item.summary()}" for name, item in self.columns.items())])


def _written(rule: Sequence[Sequence[str]]) -> str:
    """In the notation of the paper."""
    words = [[step.partition(" ") for step in steps] for steps in rule]
    return " or ".join(" ".join(f"Skip{verb.title()}({landmark})" for verb, _, landmark in steps) for steps in words)
