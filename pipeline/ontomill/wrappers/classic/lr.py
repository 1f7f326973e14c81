"""LR wrappers (Kushmerick): a left and a right delimiter in the page's source for each attribute."""

import re
from collections.abc import Iterator, Sequence
from html import unescape
from typing import Literal

from lxml.html import HtmlElement
from pydantic import Field

from ontomill.wrappers.document import Document, Value, fold_space
from ontomill.wrappers.rules import FieldRule, Part, Record, RecordRule

_TAG = re.compile(r"</?[A-Za-z][^<>]*>")


class Delimiters(Part):
    left: str = Field(min_length=1)
    right: str = Field(min_length=1)


class LrField(FieldRule, Delimiters):
    type: Literal["lr"] = "lr"

    def find(self, document: Document, scope: HtmlElement) -> list[Value]:
        return [Value(text) for (text,) in _tuples(document.source, [self]) if text]

    def describe(self) -> str:
        return f"between {self.left!r} and {self.right!r}"


class LrRecords(RecordRule):
    type: Literal["lr"] = "lr"
    columns: dict[str, Delimiters] = Field(min_length=1)

    @property
    def column_names(self) -> tuple[str, ...]:
        return tuple(self.columns)

    def find(self, document: Document) -> list[Record]:
        return [
            {name: [Value(text)] for name, text in zip(self.columns, texts, strict=True) if text}
            for texts in _tuples(document.source, list(self.columns.values()))
            if any(texts)
        ]

    def describe(self) -> str:
        return "\n".join(f"{name}: between {pair.left!r} and {pair.right!r}" for name, pair in self.columns.items())


def _tuples(source: str, attributes: Sequence[Delimiters]) -> Iterator[list[str]]:
    position = 0
    while True:
        texts = []
        for attribute in attributes:
            if (left := source.find(attribute.left, position)) < 0:
                return
            start = left + len(attribute.left)
            if (position := source.find(attribute.right, start)) < 0:
                return
            texts.append(fold_space(unescape(_TAG.sub("", source[start:position]))))
        yield texts
