"""Rules for the records of a list page that read the page's tree."""

from collections.abc import Collection, Mapping
from itertools import takewhile
from typing import Literal, Self

from lxml.html import HtmlElement
from pydantic import Field, model_validator

from ontomill.wrappers.page.document import TAIL, Document, Value
from ontomill.wrappers.page.xpaths import Expression, select_elements
from ontomill.wrappers.rules.base import AnyFieldRule, FieldRule, Record, RecordRule


class EachRule(RecordRule):
    """One record for each node that `each` selects. A column's XPath starts at that node."""

    type: Literal["xpath"] = "xpath"
    each: Expression
    siblings: bool = False  # a record runs on over its node's siblings, up to the next record
    columns: dict[str, AnyFieldRule] = Field(min_length=1)
    repeated: tuple[str, ...] = ()  # the columns that keep all their values; others keep their first
    required: tuple[str, ...] = ()  # a node that lacks one of these columns is no record

    @model_validator(mode="after")
    def _names_are_columns(self) -> Self:
        return self.check_are_columns(*self.repeated, *self.required)

    def find(self, document: Document) -> list[Record]:
        nodes = select_elements(self.each, document.root)
        starts = set(nodes)
        records = (self.record_at(document, node, starts) for node in nodes)
        return [record for record in records if record and all(name in record for name in self.required)]

    def record_at(self, document: Document, node: HtmlElement, starts: Collection[HtmlElement]) -> Record:
        run = sibling_run(node, starts) if self.siblings else None
        record = {}
        for name, rule in self.columns.items():
            values = [value for value in rule.find(document, node) if run is None or stands_in(value, run)]
            if values:
                record[name] = values if name in self.repeated else values[:1]
        return record

    def describe(self) -> str:
        head = f"each {self.each}" + (" and its siblings up to the next" if self.siblings else "")
        return "\n".join([head, *_describe_columns(self.columns)])


def sibling_run(start: HtmlElement, starts: Collection[HtmlElement]) -> set[HtmlElement]:
    return {start, *takewhile(lambda sibling: sibling not in starts, start.itersiblings())}


def stands_in(value: Value, run: Collection[HtmlElement]) -> bool:
    """Whether the value is in one of these siblings, or is the loose text after one."""
    if value.node is None or value.node in run:
        return True
    holder = value.node.getparent() if value.part == TAIL else value.node
    return holder is not None and (holder in run or any(ancestor in run for ancestor in holder.iterancestors()))


class ZipRule(RecordRule):
    """The n-th record is the n-th value of each column, as when a row of names stands above a row of prices."""

    type: Literal["zip"] = "zip"
    columns: dict[str, AnyFieldRule] = Field(min_length=1)

    def find(self, document: Document) -> list[Record]:
        found = {name: rule.find(document, document.root) for name, rule in self.columns.items()}
        count = max(map(len, found.values()))
        # A shorter column has a gap somewhere, so none of its values can be placed.
        complete = {name: values for name, values in found.items() if len(values) == count}
        return [{name: [values[row]] for name, values in complete.items()} for row in range(count)]

    def describe(self) -> str:
        return "\n".join(["columns side by side", *_describe_columns(self.columns)])


def _describe_columns(columns: Mapping[str, FieldRule]) -> list[str]:
    return [f"{name}: " + rule.describe().replace("\n", "\n  ") for name, rule in columns.items()]
