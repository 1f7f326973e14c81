"""Rules for a field that read the page's tree: XPath, PLR, and disjunctions of rules."""

from dataclasses import replace
from typing import Literal
from urllib.parse import urljoin

from lxml.html import HtmlElement
from pydantic import Field

from ontomill.wrappers.document import Document, Value
from ontomill.wrappers.rules import AnyFieldRule, FieldRule
from ontomill.wrappers.xpaths import Expression, select_values


class XPathRule(FieldRule):
    type: Literal["xpath"] = "xpath"
    xpath: Expression
    absolute: bool = False  # the values are links, to be resolved against the page's URL

    def find(self, document: Document, scope: HtmlElement) -> list[Value]:
        values = select_values(self.xpath, scope)
        if self.absolute:
            return [replace(value, text=absolute_link(document, value.text)) for value in values]
        return values

    def describe(self) -> str:
        return self.xpath + (" as a full URL" if self.absolute else "")


def absolute_link(document: Document, link: str) -> str:
    base = document.root.find("head/base[@href]")
    try:
        return urljoin(urljoin(document.url or "", "" if base is None else base.get("href")), link)
    except ValueError:
        return link


class PlrRule(FieldRule):
    """Path, left, right. An empty delimiter is that end of the node's text."""

    type: Literal["plr"] = "plr"
    xpath: Expression
    left: str = ""
    right: str = ""
    from_end: bool = False  # take the last right delimiter, and the last left one before it
    split: str = ""  # separates repeated values between the delimiters

    def find(self, document: Document, scope: HtmlElement) -> list[Value]:
        nodes = select_values(self.xpath, scope)
        return [replace(node, text=piece) for node in nodes for piece in self.cut(node.text)]

    def cut(self, text: str) -> list[str]:
        if self.from_end:
            end = text.rfind(self.right)
            start = text.rfind(self.left, 0, end) if self.left else 0
        else:
            start = text.find(self.left)
            end = text.find(self.right, start + len(self.left)) if self.right else len(text)
        if start < 0 or end < 0:
            return []
        between = text[start + len(self.left) : end]
        return [piece for part in (between.split(self.split) if self.split else [between]) if (piece := part.strip())]

    def describe(self) -> str:
        last = "the last " if self.from_end else ""
        cuts = {f"after {last}": self.left, f"before {last}": self.right, "split at ": self.split}
        return ", ".join([self.xpath, *(f"{words}{delimiter!r}" for words, delimiter in cuts.items() if delimiter)])


class FirstRule(FieldRule):
    """An ordered disjunction: the values of the first rule that finds any."""

    type: Literal["first"] = "first"
    rules: tuple[AnyFieldRule, ...] = Field(min_length=1)

    def find(self, document: Document, scope: HtmlElement) -> list[Value]:
        return next((values for rule in self.rules if (values := rule.find(document, scope))), [])

    def describe(self) -> str:
        return "\nelse ".join(rule.describe() for rule in self.rules)


class AllRule(FieldRule):
    """The values of every rule, one rule after the other."""

    type: Literal["all"] = "all"
    rules: tuple[AnyFieldRule, ...] = Field(min_length=1)

    def find(self, document: Document, scope: HtmlElement) -> list[Value]:
        return [value for rule in self.rules for value in rule.find(document, scope)]

    def describe(self) -> str:
        return "\nand ".join(rule.describe() for rule in self.rules)
