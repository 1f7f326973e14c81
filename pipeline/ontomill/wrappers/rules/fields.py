"""Rules for a field that read the page's tree: XPath, PLR, and disjunctions of rules."""

import re
from typing import Annotated, Literal

from lxml.html import HtmlElement
from pydantic import AfterValidator, Field

from ontomill.wrappers.page.document import Document, Value, as_links
from ontomill.wrappers.page.xpaths import Expression, select_joined, select_values
from ontomill.wrappers.rules.base import AnyFieldRule, FieldRule
from ontomill.wrappers.rules.cuts import Cut


def _folded(delimiter: str) -> str:
    """As a node's text is, so that a no-break space that was pasted from the page matches."""
    if "\n" in delimiter:
        raise ValueError("a node's text has spaces in place of line breaks. Select each line with the XPath.")
    return re.sub(r"\s+", " ", delimiter)


Delimiter = Annotated[str, AfterValidator(_folded)]


class XPathRule(FieldRule):
    type: Literal["xpath"] = "xpath"
    xpath: Expression
    absolute: bool = False  # the values are links, to be resolved against the page's URL
    join: bool = False  # selected siblings make one value

    def find(self, document: Document, scope: HtmlElement) -> list[Value]:
        values = (select_joined if self.join else select_values)(self.xpath, scope)
        return as_links(document, values, self.absolute)

    def describe(self) -> str:
        return self.xpath + (", joined" if self.join else "") + (", as a full URL" if self.absolute else "")


class PlrRule(FieldRule):
    """Path, left, right. An empty delimiter is that end of the node's text."""

    type: Literal["plr"] = "plr"
    xpath: Expression
    left: Delimiter = ""
    right: Delimiter = ""
    from_end: bool = False  # take the last right delimiter, and the last left one before it
    split: Delimiter = ""  # separates repeated values between the delimiters

    def find(self, document: Document, scope: HtmlElement) -> list[Value]:
        return Cut(self.left, self.right, self.from_end, self.split).apply(select_values(self.xpath, scope))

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
