"""Ways to narrow a pattern that selects too much, each by one test."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import islice

from lxml.html import HtmlElement

from ontomill.wrappers.methods.auto.patterns.clues import MAX_LABEL_LENGTH, Mark, attribute_marks, text_marks
from ontomill.wrappers.methods.auto.patterns.pattern import TEXT_STEP, Clue, Pattern, Step
from ontomill.wrappers.methods.auto.patterns.seeds import MAX_LEVELS, position_risk
from ontomill.wrappers.page.document import Value, lineage
from ontomill.wrappers.page.xpaths import as_value, can_quote, literal, select, tag_test

TEST_SHARE = 0.6  # of a mark's risk, when it only narrows a path and does not anchor it
MAX_CHILD_TESTS = 4
MAX_SCOPES = 8
PICK_RISKS = {"1": 0.7, "last()": 1.6, "2": 2.2}
_EMPHASIS_TAGS = frozenset({"b", "em", "i", "mark", "strong"})  # as around a search's words, which come and go


def narrower_values(pattern: Pattern, strays: Sequence[Value], field: str) -> Iterator[Pattern]:
    if pattern.pick:
        return
    yield from narrower_nodes(pattern, strays, field, len(pattern.steps))
    if pattern.readout.join or not pattern.steps:
        return
    last = len(pattern.steps) - 1
    for test, risk, clue in (*text_marks(pattern.target.context, field), *_exclusions(strays)):
        if test not in pattern.steps[last].text and pattern.steps[last].text != ".":
            yield pattern.with_step(last, pattern.steps[last].where(test), risk, clue)
    if pattern.steps[last].text == TEXT_STEP and (holder := pattern.target.element) is not None:
        texts = [as_value(text).text for text in select(TEXT_STEP, holder)]
        if pattern.target.context in texts:
            for test, risk in _positions(texts.index(pattern.target.context) + 1, len(texts)):
                yield pattern.with_step(last, pattern.steps[last].where(test), risk * TEST_SHARE, Clue.POSITION)
    for pick, risk in PICK_RISKS.items():
        yield replace(pattern, pick=pick, risk=pattern.risk + risk, clues=pattern.clues | Clue.POSITION)


def narrower_nodes(pattern: Pattern, strays: Sequence[Value], field: str, countable: int) -> Iterator[Pattern]:
    """Only the first `countable` steps may get a position."""
    holders = [index for index, step in enumerate(pattern.steps) if step.node is not None]
    for index in holders:
        step = pattern.steps[index]
        assert step.node is not None
        marks = [*_node_marks(step.node, field), *(_stray_marks(strays, step.node) if index == holders[-1] else ())]
        for test, risk, clue in marks:
            if test not in step.text:
                yield pattern.with_step(index, step.where(test), risk, clue)
        if index < countable and not step.counted and "::" not in step.text.partition("[")[0]:
            parent = step.node.getparent()
            rivals = [] if parent is None else select(step.text, parent)
            for test, risk in _positions(rivals.index(step.node) + 1, len(rivals)) if step.node in rivals else ():
                yield pattern.with_step(index, replace(step.where(test), counted=True), risk, Clue.POSITION)
    yield from _confined(pattern, field)


def _positions(position: int, count: int) -> Iterator[tuple[str, float]]:
    yield str(position), position_risk(position)
    if position == count > 1:
        yield "last()", 1.1
    if position > 1:
        yield "position()>1", 1.3
    if position < count:
        yield "position()<last()", 1.6


def _node_marks(node: HtmlElement, field: str) -> Iterator[Mark]:
    for test, risk, clue in attribute_marks(node, field):
        yield Mark(test, max(risk * TEST_SHARE, 0.1), clue)
    if node.get("class") is None:
        yield Mark("not(@class)", 0.9, Clue.STYLE)
    for child in islice(node, MAX_CHILD_TESTS):
        if child.tag in _EMPHASIS_TAGS:
            continue
        yield Mark(tag_test(child), 1.3, Clue.NONE)
        for test, risk, clue in attribute_marks(child, field)[:2]:
            yield Mark(f"{tag_test(child)}[{test}]", 0.5 + risk, clue)
    if not len(node):
        yield Mark("not(*)", 1.5, Clue.NONE)
    for axis, sibling in (("preceding", node.getprevious()), ("following", node.getnext())):
        if sibling is not None:
            beside = f"{axis}-sibling::*[1][self::{tag_test(sibling)}]"
            yield Mark(beside, 1.4, Clue.POSITION)
            for test, risk, clue in attribute_marks(sibling, field)[:2]:
                yield Mark(f"{beside}[{test}]", 0.6 + risk, clue)
    after = (node.tail or "").strip() or next((other.text or "" for other in node.itersiblings()), "").strip()
    if after and len(after) <= MAX_LABEL_LENGTH and can_quote(after) and not any(map(str.isdigit, after)):
        next_text = "following-sibling::node()[normalize-space()][1]"
        yield Mark(f"contains({next_text},{literal(after.split()[0])})", 1.8, Clue.LABEL)


def _stray_marks(strays: Sequence[Value], node: HtmlElement) -> Iterator[Mark]:
    """Tests against a class that the wrong nodes have and the right one lacks."""
    own = node.get("class", "")
    classes = Counter(word for stray in strays if stray.element is not None for word in stray.element.classes)
    for word, _ in classes.most_common(MAX_CHILD_TESTS):
        if word not in own and can_quote(word):
            yield Mark(f"not(contains(@class,{literal(word)}))", 1.0, Clue.STYLE)


def _exclusions(strays: Sequence[Value]) -> Iterator[Mark]:
    """Tests against a wrong text that belongs to the template, such as a `more` link or a comma."""
    for text, count in Counter(stray.text for stray in strays).most_common(2):
        if len(text) <= MAX_LABEL_LENGTH and can_quote(text):
            is_data = count == 1 and any(map(str.isalnum, text))
            yield Mark(f"normalize-space()!={literal(text)}", 3.5 if is_data else 1.0, Clue.LABEL)


def _confined(pattern: Pattern, field: str) -> Iterator[Pattern]:
    """The pattern, looked for only inside a marked ancestor."""
    first = pattern.steps[0] if pattern.steps else None
    if pattern.scoped or first is None or first.node is None or not first.text.startswith("descendant::"):
        return
    ancestors = lineage(first.node, pattern.scope)[1:MAX_LEVELS]
    marked = [(node, mark) for node in ancestors for mark in sorted(attribute_marks(node, field), key=_risk_of)[:2]]
    for rank, (node, (test, risk, clue)) in enumerate(marked[: 2 * MAX_SCOPES]):
        steps = (Step(f"descendant::{tag_test(node)}[{test}]"), *pattern.steps)
        risk = max(risk * TEST_SHARE, 0.1) + 0.02 * rank
        yield replace(pattern, steps=steps, risk=pattern.risk + risk, clues=pattern.clues | clue, scoped=True)


def _risk_of(mark: Mark) -> float:
    return mark.risk
