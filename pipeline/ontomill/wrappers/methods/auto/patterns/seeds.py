"""The most general patterns that lead to a place: from a marked ancestor, from a caption, or by tags alone."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import islice

from lxml.html import HtmlElement

from ontomill.wrappers.methods.auto.patterns.clues import attribute_marks, text_marks
from ontomill.wrappers.methods.auto.patterns.pattern import TEXT_STEP, Clue, Pattern, Readout, Step
from ontomill.wrappers.page.document import Value, lineage
from ontomill.wrappers.page.xpaths import select_elements, tag_test

MAX_LEVELS = 14  # of ancestors that may anchor a pattern
STEP_RISK = 0.25
JUMP_RISK = 0.45  # for `descendant::` in place of a path, on top of a share of its steps
_TAG_RISK = {"h1": 0.5, "title": 0.9, "address": 1.2, "time": 1.2, "h2": 1.5, "h3": 1.7}
_OTHER_TAG_RISK = 2.3
_RECORD_TAG_RISK = 0.6  # within a record, a tag has few rivals


@dataclass(frozen=True, slots=True)
class Target:
    """A place, and the last steps to it from the element that holds it."""

    place: Value
    holder: HtmlElement
    scope: HtmlElement
    ending: tuple[Step, ...]
    readout: Readout
    risk: float

    def pattern(self, steps: Sequence[Step], risk: float, clues: Clue) -> Pattern:
        return Pattern((*steps, *self.ending), self.risk + risk, clues, self.place, self.scope, self.readout)


def position_risk(position: int) -> float:
    return 0.6 if position == 1 else min(1.0 + 0.08 * position, 2.0)


def routes(downward: Sequence[HtmlElement]) -> Iterator[tuple[list[Step], float, Clue]]:
    """Ways from an element to the last of these, each the child of the one before."""
    plain = [Step(tag_test(node), node) for node in downward]
    yield plain, STEP_RISK * len(plain), Clue.NONE
    if not plain:
        return
    yield [Step(f"descendant::{plain[-1].text}", downward[-1])], JUMP_RISK + 0.8 * STEP_RISK * len(plain), Clue.NONE
    counted, risk = [], STEP_RISK * len(plain)
    for step, node in zip(plain, downward, strict=True):
        parent = node.getparent()
        rivals = [] if parent is None else select_elements(step.text, parent)
        if len(rivals) > 1:
            position = rivals.index(node) + 1
            counted.append(Step(f"{step.text}[{position}]", node, counted=True))
            risk += position_risk(position)
        else:
            counted.append(step)
    if counted != plain:
        yield counted, risk, Clue.POSITION


def anchored_seeds(target: Target, field: str) -> Iterator[Pattern]:
    line = lineage(target.holder, target.scope)
    if line and line[-1].getparent() is not target.scope:
        yield from _sibling_seeds(target, line, field)
        return
    in_record = target.scope.getparent() is not None
    for level, anchor in enumerate(islice(line, MAX_LEVELS)):
        step = Step(f"descendant::{tag_test(anchor)}", anchor)
        tag_risk = _TAG_RISK.get(str(anchor.tag), _OTHER_TAG_RISK)
        starts = [(step, _RECORD_TAG_RISK + tag_risk / 4 if in_record else tag_risk, Clue.NONE)]
        starts += [(step.where(test), risk, clue) for test, risk, clue in attribute_marks(anchor, field)]
        for steps, route_risk, route_clue in routes(line[:level][::-1]):
            for start, risk, clue in starts:
                yield target.pattern([start, *steps], risk + route_risk, Clue.TAGS | clue | route_clue)
    for steps, risk, clue in routes(line[::-1]):
        yield target.pattern(steps, risk + (_RECORD_TAG_RISK if in_record else _OTHER_TAG_RISK), Clue.TAGS | clue)


def _sibling_seeds(target: Target, line: list[HtmlElement], field: str) -> Iterator[Pattern]:
    sibling = line[-1]
    across = Step(f"following-sibling::{tag_test(sibling)}", sibling)
    position = select_elements(across.text, target.scope).index(sibling) + 1
    starts = [(across.where(str(position)), position_risk(position), Clue.POSITION)]
    starts += [(across.where(test).where("1"), risk, clue) for test, risk, clue in attribute_marks(sibling, field)]
    for steps, route_risk, route_clue in routes(line[:-1][::-1]):
        for start, risk, clue in starts:
            step = replace(start, counted=True)
            yield target.pattern([step, *steps], risk + route_risk, Clue.TAGS | clue | route_clue)


def own_text_seeds(target: Target, field: str) -> Iterator[Pattern]:
    """Patterns for a text that has its caption in it, such as `Weight: 90 kg`."""
    if [step.text for step in target.ending] != [TEXT_STEP] or target.holder is target.scope:
        return
    holder = Step(f"descendant::{tag_test(target.holder)}", target.holder)
    for test, risk, clue in text_marks(target.place.context, field):
        if clue is Clue.LABEL:
            yield replace(target, ending=(Step(f"text()[{test}]"),)).pattern([holder], risk, clue | Clue.TAGS)
            yield replace(target, ending=(Step(f"descendant::text()[{test}]"),)).pattern([], risk + 1, clue)
