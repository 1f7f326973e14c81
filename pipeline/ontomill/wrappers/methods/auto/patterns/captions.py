"""Patterns that start at a caption, such as `Price:`, and walk from there to the value."""

from collections.abc import Iterator

from lxml.html import HtmlElement

from ontomill.wrappers.learning.cases import Case
from ontomill.wrappers.methods.auto.patterns.clues import MAX_LABEL_LENGTH, is_wordy, label_risk, name_bonus
from ontomill.wrappers.methods.auto.patterns.pattern import TEXT_STEP, Clue, Pattern, Step
from ontomill.wrappers.methods.auto.patterns.seeds import STEP_RISK, Target, position_risk, routes
from ontomill.wrappers.page.document import TEXT, Value, lineage, match_key
from ontomill.wrappers.page.xpaths import as_value, can_quote, literal, normalize_space, select, tag_test

NEAR_TEXTS = 3  # any of these before a value may be its caption
FAR_TEXTS = 15  # these may, if they have the field's name in them
HEADED_LEVELS = 5  # and so may the first text in each of these ancestors
CAPTION_RISK = 0.3
GAP_RISK = 0.7  # for other data between the caption and the value
TAG_FREE_RISK = 1.8  # the next text may be anything, and the pattern is slow
_IGNORED_IN_CAPTIONS = ": \xa0"
_LIST_TAGS = frozenset({"a", "dd", "li"})


def caption_seeds(target: Target, case: Case, field: str) -> Iterator[Pattern]:
    texts, own = case.index.texts, case.index.texts_before(target.place)
    for number in _caption_numbers(target, case, field):
        label = texts[number]
        between = [text.text for text in texts[number + 1 : min(own, number + FAR_TEXTS)]]
        gaps = sum(is_wordy(text) and match_key(text) not in case.wanted | case.allowed for text in between)
        before_colon = number + 1 < len(texts) and texts[number + 1].text.startswith(":")
        risk = CAPTION_RISK + label_risk(label, field, before_colon) + GAP_RISK * min(gaps, 3)
        for test, test_risk in _tests(label):
            for steps, route_risk, clue in _walks(label, test, target):
                yield _finish(target, steps, risk + test_risk + route_risk, Clue.LABEL | Clue.TAGS | clue)
        if own - number <= NEAR_TEXTS and _ends_in_text(target):
            steps = [Step(f"descendant::text()[{_loose_test(label)}]"), Step(f"following::{TEXT_STEP}[{own - number}]")]
            yield _finish(target, steps, risk + TAG_FREE_RISK + STEP_RISK * gaps, Clue.LABEL)


def _ends_in_text(target: Target) -> bool:
    return [step.text for step in target.ending] == [TEXT_STEP]


def _finish(target: Target, steps: list[Step], risk: float, clues: Clue) -> Pattern:
    if "text()" not in steps[-1].text.partition("[")[0]:
        return target.pattern(steps, risk, clues)
    return Pattern(tuple(steps), target.risk + risk, clues, target.place, target.scope, target.readout)


def _caption_numbers(target: Target, case: Case, field: str) -> list[int]:
    texts, own = case.index.texts, case.index.texts_before(target.place)
    first = case.index.texts_in(target.scope).start
    earlier = [number for number in range(own - 1, max(first, own - FAR_TEXTS) - 1, -1) if is_wordy(texts[number].text)]
    earlier = [number for number in earlier if match_key(texts[number].text) not in case.wanted | case.allowed]
    named = [number for number in earlier if name_bonus(field, texts[number].text)]
    heads = [case.index.texts_in(node).start for node in lineage(target.holder, target.scope)[:HEADED_LEVELS]]
    return [
        number
        for number in dict.fromkeys([*earlier[:NEAR_TEXTS], *named, *heads])
        if number < own
        and len(text := texts[number].text) <= MAX_LABEL_LENGTH
        and is_wordy(text)
        and can_quote(text)
        and match_key(text) not in case.wanted | case.data
    ]


def _tests(label: Value) -> Iterator[tuple[str, float]]:
    """Predicates with a gap for their subject: the whole caption, and its stem, which allows for a plural."""
    assert label.node is not None
    written = normalize_space((label.node.text if label.part == TEXT else label.node.tail) or "")
    if not can_quote(written):
        return
    yield "normalize-space({})=" + _escaped(written), 0
    stem = written.rstrip(" \xa0:：").removesuffix("(s)").removesuffix("s")
    if len(stem) > 2:
        yield "starts-with(normalize-space({})," + _escaped(stem) + ")", 0.4


def _loose_test(label: Value) -> str:
    """The caption in any letter case, with or without its colon."""
    plain = "".join(label.text.split()).replace(":", "")
    letters = sorted({letter for letter in plain.lower() if len(letter.upper()) == 1 and letter.upper() != letter})
    capitals, small = "".join(letters).upper(), "".join(letters)
    folded = plain.translate(str.maketrans(capitals, small))
    return f"translate(normalize-space(),{literal(capitals + _IGNORED_IN_CAPTIONS)},{literal(small)})={literal(folded)}"


def _escaped(text: str) -> str:
    return literal(text).replace("{", "{{").replace("}", "}}")


def _walks(label: Value, test: str, target: Target) -> Iterator[tuple[list[Step], float, Clue]]:
    """Up from the caption to where its branch meets the value's, across the siblings, and down."""
    holder = label.element
    assert holder is not None
    ours, theirs = lineage(holder, target.scope), lineage(target.holder, target.scope)
    if any(line and line[-1].getparent() is not target.scope for line in (ours, theirs)):
        return
    while ours and theirs and ours[-1] is theirs[-1]:
        ours, theirs = ours[:-1], theirs[:-1]
    start = Step(f"descendant::{tag_test(holder)}", holder) if holder is not target.scope else Step(".")
    if not ours:
        up, origin = [start, Step(f"text()[{test.format('')}]")], None
    else:
        subject = test.format("text()") if label.part == TEXT else f"text()[{test.format('')}]"
        up, origin = [start.where(subject), *[Step("..")] * (len(ours) - 1)], ours[-1]
    up_risk = STEP_RISK / 2 * max(len(ours) - 1, 0)
    if not theirs and not _ends_in_text(target):
        return
    for across, across_risk in _crossings(label, origin, theirs[-1] if theirs else None, target):
        for down, down_risk, clue in routes(theirs[:-1][::-1]):
            yield [*up, across, *down], up_risk + across_risk + down_risk, clue


def _crossings(
    label: Value, origin: HtmlElement | None, branch: HtmlElement | None, target: Target
) -> Iterator[tuple[Step, float]]:
    """Steps from the caption's branch to the value's, which is a text node if `branch` is None."""
    test = TEXT_STEP if branch is None else tag_test(branch)
    step = Step(f"following-sibling::{test}", branch)
    is_list = test in _LIST_TAGS
    position = _place_after(label, origin, test, target.place if branch is None else Value("", branch))
    if position:
        risk = 0.2 * is_list if position == 1 else position_risk(position)
        yield Step(f"{step.text}[{position}]", branch, counted=True), risk
    yield step, 0.15 if is_list else 0.3
    if origin is not None and tag_test(origin) not in (test, "*"):
        caption = normalize_space(origin.xpath("string()"))
        if len(caption) <= MAX_LABEL_LENGTH and can_quote(caption):
            nearest = f"preceding-sibling::{tag_test(origin)}[1][normalize-space()={literal(caption)}]"
            yield step.where(nearest), 0.1 if is_list else 0.35


def _place_after(label: Value, origin: HtmlElement | None, test: str, goal: Value) -> int:
    assert label.node is not None
    if origin is not None:
        siblings = select(f"following-sibling::{test}", origin)
    elif label.part == TEXT:
        siblings = select(f"text()[1]/following-sibling::{test}", label.node)
    else:
        siblings = select(f"following-sibling::text()[1]/following-sibling::{test}", label.node)
    for position, sibling in enumerate(siblings, 1):
        if sibling is goal.node or (isinstance(sibling, str) and as_value(sibling).text == goal.context):
            return position
    return 0
