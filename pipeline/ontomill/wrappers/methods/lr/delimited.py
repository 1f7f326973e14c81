"""What the rules of the LR family share. Each class of the family adds its own delimiters to these."""

from collections.abc import Iterator, Mapping
from dataclasses import asdict, fields
from typing import Self

from lxml.html import HtmlElement
from pydantic import Field

from ontomill.wrappers.methods.lr.scanning import Attribute, Frame, scan
from ontomill.wrappers.page.document import Document, Value, as_links
from ontomill.wrappers.rules.base import FieldRule, Part, Record, RecordRule


class Delimiters(Part):
    left: str = Field(min_length=1)
    right: str = Field(min_length=1)
    absolute: bool = False  # the values are links, to be resolved against the page's URL

    @classmethod
    def of(cls, attribute: Attribute, absolute: bool) -> Self:
        return cls(left=attribute.left, right=attribute.right, absolute=absolute)

    def attribute(self) -> Attribute:
        return Attribute(self.left, self.right)

    def summary(self) -> str:
        return f"between {self.left!r} and {self.right!r}" + (" as a full URL" if self.absolute else "")


class DelimitedField(FieldRule, Delimiters):
    def find(self, document: Document, scope: HtmlElement) -> list[Value]:
        tuples = scan(document.source, [self.attribute()], _frame(self))
        return as_links(document, [Value(text) for cells in tuples for _, text in cells if text], self.absolute)

    def describe(self) -> str:
        return ", ".join([self.summary(), *_frame_words(self)])


class DelimitedRecords(RecordRule):
    columns: Mapping[str, Delimiters] = Field(min_length=1)

    def find(self, document: Document) -> list[Record]:
        records = (self._record(document, cells) for cells in self.tuples(document))
        return [record for record in records if record]

    def tuples(self, document: Document) -> Iterator[list[tuple[int, str]]]:
        return scan(document.source, [column.attribute() for column in self.columns.values()], _frame(self))

    def _record(self, document: Document, cells: list[tuple[int, str]]) -> Record:
        return {
            name: as_links(document, values, column.absolute)
            for index, (name, column) in enumerate(self.columns.items())
            if (values := [Value(text) for attribute, text in cells if attribute == index and text])
        }

    def describe(self) -> str:
        return "\n".join([*_frame_words(self), *(f"{name}: {pair.summary()}" for name, pair in self.columns.items())])


def _frame(rule: Part) -> Frame:
    return Frame(**rule.model_dump(include={field.name for field in fields(Frame)}))


def _frame_words(rule: Part) -> list[str]:
    return [f"{name} {delimiter!r}" for name, delimiter in asdict(_frame(rule)).items() if delimiter]
