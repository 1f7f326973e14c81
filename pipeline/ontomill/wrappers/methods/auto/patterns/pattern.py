"""A hypothesis: an XPath under construction, with its risk.

Risk is a guess at how surprising it would be if a rule that fits the examples failed on another page of the site,
on a log scale, so the risks of a rule's parts add up. One unit is about that of trusting one plain position.
"""

from dataclasses import dataclass, replace
from enum import Flag, auto
from functools import cached_property

from lxml.html import HtmlElement

from ontomill.wrappers.page.document import Document, Value
from ontomill.wrappers.page.xpaths import select_joined, select_values
from ontomill.wrappers.rules.base import FieldRule
from ontomill.wrappers.rules.cuts import Cut
from ontomill.wrappers.rules.fields import PlrRule, XPathRule

TEXT_STEP = "text()[normalize-space()]"


class Clue(Flag):
    """What a pattern relies on. Patterns that share no clue fail for different reasons."""

    NONE = 0
    LABEL = auto()  # the template's own words
    STYLE = auto()  # class, id and the attributes of presentation
    TAGS = auto()
    POSITION = auto()


@dataclass(frozen=True, slots=True)
class Step:
    text: str
    node: HtmlElement | None = None  # where the step lands in the example; None if it takes no more tests
    counted: bool = False  # it has a position

    def where(self, test: str) -> "Step":
        return replace(self, text=f"{self.text}[{test}]")


@dataclass(frozen=True, slots=True)
class Readout:
    """How the selected nodes become values."""

    cut: Cut | None = None
    join: bool = False
    absolute: bool = False


@dataclass(frozen=True)
class Pattern:
    steps: tuple[Step, ...]
    risk: float
    clues: Clue
    target: Value  # the place that it was made for
    scope: HtmlElement
    readout: Readout
    pick: str = ""  # a position among all the selected nodes
    scoped: bool = False  # it has been confined to a part of the page
    siblings: bool = False  # for records: each runs on over its siblings

    @cached_property
    def xpath(self) -> str:
        path = "/".join(step.text for step in self.steps) or "."
        return f"({path})[{self.pick}]" if self.pick else path

    @property
    def key(self) -> tuple[str, Readout, bool]:
        return self.xpath, self.readout, self.siblings

    def with_step(self, index: int, step: Step, risk: float, clue: Clue = Clue.NONE) -> "Pattern":
        steps = (*self.steps[:index], step, *self.steps[index + 1 :])
        return replace(self, steps=steps, risk=self.risk + risk, clues=self.clues | clue)

    def find(self, document: Document, scope: HtmlElement) -> list[Value]:
        """As `rule().find`, without the cost of building a rule for each of many hypotheses."""
        if self.readout.absolute:
            return self.rule().find(document, scope)
        values = (select_joined if self.readout.join else select_values)(self.xpath, scope)
        return values if self.readout.cut is None else self.readout.cut.apply(values)

    def rule(self) -> FieldRule:
        # Blank texts give no value anyway, so the test is needed only for counting.
        xpath = self.xpath.removesuffix(TEXT_STEP) + "text()" if self.xpath.endswith(TEXT_STEP) else self.xpath
        if self.readout.cut is not None:
            return PlrRule(xpath=xpath, **self.readout.cut._asdict())
        return XPathRule(xpath=xpath, join=self.readout.join, absolute=self.readout.absolute)
