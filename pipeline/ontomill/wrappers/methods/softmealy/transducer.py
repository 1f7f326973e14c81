"""SoftMealy wrappers (Hsu and Dung): a finite-state transducer whose edges fire on separators between tokens.

Each attribute has an extracting state and a skipping state. A `record` separator takes any skipping state through the
end state to the begin state. Of the edges out of a state, the one whose separator comes first fires. If several fire
on one separator, an HTML attribute goes first, as it consumes no token; then the edge whose context has the most
tokens; then the one listed first.
"""

from collections.abc import Iterator, Mapping, Sequence
from typing import Literal, Self

import numpy as np
from lxml.html import HtmlElement
from pydantic import Field, model_validator

from ontomill.wrappers.methods.labels import FIELD
from ontomill.wrappers.methods.tokens.classes import ANY, Pattern
from ontomill.wrappers.methods.tokens.stream import Positions, Tokens, tokens_of
from ontomill.wrappers.page.document import Document, Value, as_links
from ontomill.wrappers.rules.base import FieldRule, Part, Record, RecordRule


class Context(Part):
    """The classes of the tokens just before and just after a separator."""

    left: Pattern = ""
    right: Pattern = ""

    @model_validator(mode="after")
    def _has_a_token(self) -> Self:
        if not (self.left + self.right).strip():
            raise ValueError('a context has no tokens. Give "left", "right" or both.')
        return self

    def separators(self, tokens: Tokens) -> Positions:
        return tokens.matches((*self.left.split(), *self.right.split()))[:-1] + len(self.left.split())

    def specificity(self) -> int:
        return sum(token_class != ANY for token_class in f"{self.left} {self.right}".split())


class Separators:
    """Where any of the contexts holds."""

    def __init__(self, contexts: Sequence[Context], tokens: Tokens) -> None:
        self.specificity = np.zeros(len(tokens) + 1, dtype=np.intp)
        for context in sorted(contexts, key=Context.specificity):
            self.specificity[context.separators(tokens)] = context.specificity() + 1
        self._positions = np.append(np.flatnonzero(self.specificity), len(tokens))

    def first_from(self, position: int) -> int:
        return int(self._positions.take(self._positions.searchsorted(position), mode="clip"))


class Edges(Part):
    """The edges into and out of an attribute's extracting state."""

    enter: tuple[Context, ...] = Field(min_length=1)
    leave: tuple[Context, ...] = ()
    attribute: str = ""  # the value is this attribute of the tag just before `enter`, and there is nothing to leave
    absolute: bool = False

    @model_validator(mode="after")
    def _can_be_left(self) -> Self:
        if bool(self.leave) == bool(self.attribute):
            raise ValueError('give either "leave", for text, or "attribute".')
        return self

    def summary(self) -> str:
        end = f"take @{self.attribute}" if self.attribute else f"leave at {_written(self.leave)}"
        return f"enter at {_written(self.enter)}, {end}"


class Column(Edges):
    next: tuple[str, ...] = ()  # the columns that its skipping state has an edge to


class SoftMealyField(FieldRule, Edges):
    type: Literal["softmealy"] = "softmealy"
    repeated: bool = False

    def find(self, document: Document, scope: HtmlElement) -> list[Value]:
        tokens = tokens_of(document)
        start, end = tokens.tags[scope]
        transducer = _Transducer(tokens, {FIELD: self}, {None: [FIELD], FIELD: [FIELD] * self.repeated})
        return as_links(document, [value for _, value in transducer.run(start, end + 1)], self.absolute)

    def describe(self) -> str:
        return self.summary() + (", repeated" if self.repeated else "")


class SoftMealyRecords(RecordRule):
    type: Literal["softmealy"] = "softmealy"
    record: tuple[Context, ...] = Field(min_length=1)
    first: tuple[str, ...] = Field(min_length=1)  # the columns that the begin state has an edge to
    columns: dict[str, Column] = Field(min_length=1)

    @model_validator(mode="after")
    def _edges_lead_to_columns(self) -> Self:
        return self.check_are_columns(*self.first, *(name for column in self.columns.values() for name in column.next))

    def find(self, document: Document) -> list[Record]:
        tokens = tokens_of(document)
        successors: dict[str | None, Sequence[str]] = {name: column.next for name, column in self.columns.items()}
        successors[None] = self.first
        transducer = _Transducer(tokens, self.columns, successors)
        begins = Separators(self.record, tokens)
        records: list[Record] = []
        start = begins.first_from(0)
        while start < len(tokens):
            end = begins.first_from(start + 1)
            record: dict[str, list[Value]] = {}
            for name, value in transducer.run(start, end):
                record.setdefault(name, []).extend(as_links(document, [value], self.columns[name].absolute))
            if record:
                records.append({name: record[name] for name in self.columns if name in record})
            start = end
        return records

    def describe(self) -> str:
        lines = [f"a record begins at {_written(self.record)}, then {' or '.join(self.first)}"]
        for name, column in self.columns.items():
            lines.append(f"{name}: {column.summary()}" + (f", then {' or '.join(column.next)}" if column.next else ""))
        return "\n".join(lines)


class _Transducer:
    """A skipping state is named by the attribute before it; None is the begin state."""

    def __init__(
        self, tokens: Tokens, columns: Mapping[str, Edges], successors: Mapping[str | None, Sequence[str]]
    ) -> None:
        self._tokens, self._columns, self._successors = tokens, columns, successors
        self._enter = {name: Separators(edges.enter, tokens) for name, edges in columns.items()}
        self._leave = {name: Separators(edges.leave, tokens) for name, edges in columns.items()}

    def run(self, position: int, limit: int) -> Iterator[tuple[str, Value]]:
        state: str | None = None
        entered: dict[str, int] = {}  # no state is entered twice on one separator, so the run always ends
        while self._successors[state]:
            starts = {
                name: self._enter[name].first_from(max(position, entered.get(name, 0) + 1))
                for name in self._successors[state]
            }
            state = min(starts, key=lambda name: self._precedence(name, starts[name]))
            start = entered[state] = starts[state]
            attribute = self._columns[state].attribute
            position = start if attribute else self._leave[state].first_from(start)
            if position > limit or position >= len(self._tokens):
                return
            if value := self._tokens.read(start, position, attribute):
                yield state, value

    def _precedence(self, name: str, start: int) -> tuple[int, bool, int]:
        return start, not self._columns[name].attribute, -int(self._enter[name].specificity[start])


def _written(contexts: Sequence[Context]) -> str:
    return " or ".join(f"{context.left} ▸ {context.right}".strip() for context in contexts)
