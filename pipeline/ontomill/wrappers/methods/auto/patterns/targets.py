"""The ways to read a value from the place where it stands: whole, cut out of a text, or joined from siblings."""

from collections import Counter
from collections.abc import Iterator, Sequence

from lxml.html import HtmlElement

from ontomill.wrappers.learning.cases import Case
from ontomill.wrappers.learning.placing.spots import is_piece, place_risk
from ontomill.wrappers.methods.auto.patterns.captions import caption_seeds
from ontomill.wrappers.methods.auto.patterns.clues import attribute_marks
from ontomill.wrappers.methods.auto.patterns.pattern import TEXT_STEP, Pattern, Readout, Step
from ontomill.wrappers.methods.auto.patterns.seeds import Target, anchored_seeds, own_text_seeds
from ontomill.wrappers.page.document import BLOCK_TAGS, ELEMENT, TAIL, Value, match_key, text_of
from ontomill.wrappers.page.xpaths import attribute_step, select_joined, tag_test
from ontomill.wrappers.rules.cuts import Cut, cuts_for

MAX_SEED_CASES = 4
MAX_SEED_VALUES = 4  # of one case
MAX_SEED_PLACES = 8  # of one value
MAX_CUTS = 3  # of one place
MAX_CUT_CASES = 30
MAX_JOINED_CHILDREN = 40
PROSE_LENGTH = 80  # a longer text may well have inline markup on other pages
CUT_RISK = 1.2
MENTION_RISK = 1.0  # for a value inside a text, when it also stands alone somewhere


def seeds_for(cases: Sequence[Case], field: str) -> Iterator[Pattern]:
    filled = [case for case in cases if case.places]
    support = Counter(cut for case in filled[:MAX_CUT_CASES] for cut in _cuts_in(case))
    for case in _varied(filled):
        for places in _ends(case.places):
            stands_alone = not all(map(is_piece, places))
            for place in likeliest(places):
                extra = MENTION_RISK * (stands_alone and is_piece(place))
                for target in _targets(place, case, support, place_risk(place) + extra):
                    yield from anchored_seeds(target, field)
                    yield from own_text_seeds(target, field)
                    yield from caption_seeds(target, case, field)


def _varied(cases: list[Case]) -> list[Case]:
    """A few cases, of as many different shapes as there are."""
    by_shape: dict[object, Case] = {}
    for case in cases:
        place = likeliest(case.places[0])[0]
        assert place.node is not None
        by_shape.setdefault((place.part, *(node.tag for node in place.node.iterancestors())), case)
    return list(dict.fromkeys([*by_shape.values(), *cases[:2]]))[:MAX_SEED_CASES]


def _ends(values: Sequence[Sequence[Value]]) -> Sequence[Sequence[Value]]:
    return values if len(values) <= MAX_SEED_VALUES else [*values[: MAX_SEED_VALUES - 1], values[-1]]


def likeliest(places: Sequence[Value]) -> list[Value]:
    return sorted(places, key=lambda place: place_risk(place) + CUT_RISK * is_piece(place))[:MAX_SEED_PLACES]


def _cuts_in(case: Case) -> set[Cut]:
    places = (place for places in _ends(case.places) for place in likeliest(places) if is_piece(place))
    return {cut for place in places for cut in _cuts_at(place, place.context, case)}


def _cuts_at(place: Value, context: str, case: Case) -> list[Cut]:
    together = [text for places in case.places if (text := places[0].text) in context]
    return (len(together) > 1 and cuts_for(context, together)) or cuts_for(context, [place.text])


def _targets(place: Value, case: Case, support: Counter[Cut], risk: float) -> Iterator[Target]:
    holder = place.element
    assert holder is not None

    def target(ending: Sequence[str], readout: Readout, extra: float, node: HtmlElement = holder) -> Target:
        return Target(place, node, case.scope, tuple(map(Step, ending)), readout, risk + extra)

    ending = _ending(place, case)
    # The cells of a list are often sprinkled with highlighted words, which a rule for text nodes would split.
    expects_markup = case.scope.getparent() is not None or len(place.text) > PROSE_LENGTH
    if is_piece(place):
        for cut in sorted(_cuts_at(place, place.context, case), key=lambda cut: -support[cut])[:MAX_CUTS]:
            yield target(ending, Readout(cut), CUT_RISK + cut.risk)
    else:
        is_link = place.text != place.context
        yield target(ending, Readout(absolute=is_link), 0.3 * (expects_markup and bool(ending)))
    if place.part.startswith("@") or holder is case.scope.getparent():
        return
    whole = text_of(holder)
    if whole == place.text:
        if ending:
            yield target([], Readout(), 0.3 * (not expects_markup))
        return
    if expects_markup or place.part == ELEMENT:
        for step, extra in _joins(place, holder):
            yield target([step], Readout(join=True), extra)
    if place.part != ELEMENT and expects_markup:
        for cut in _cuts_at(place, whole, case)[:MAX_CUTS]:
            yield target([], Readout(cut), CUT_RISK + cut.risk - 0.1)


def _ending(place: Value, case: Case) -> list[str]:
    if place.part.startswith("@"):
        return [attribute_step(place.part[1:])]
    if place.part == TAIL and place.element is case.scope.getparent():
        return [f"following-sibling::{TEXT_STEP}"]
    return [] if place.part == ELEMENT else [TEXT_STEP]


def _joins(place: Value, holder: HtmlElement) -> Iterator[tuple[str, float]]:
    """Steps to those of the holder's children and texts that together read as the value."""
    children = [
        child for child in holder[:MAX_JOINED_CHILDREN] if text_of(child) not in place.text or child.tag == "br"
    ]
    tests = {f"self::{tag_test(child)}" for child in children if child.tag != "br"}
    classed = {f"self::{tag_test(child)}[{mark.test}]" for child in children for mark in attribute_marks(child, "")[:1]}
    steps = {f"node()[not({' or '.join(sorted(group))})]": 0.2 for group in (tests, classed) if group}
    for tag in sorted({tag_test(child) for child in children}):
        risk = 0.15 if tag in BLOCK_TAGS else 0.25
        for side in ("preceding", "following"):
            steps[f"node()[not(self::{tag} or {side}-sibling::{tag})]"] = risk
            for count in (1, 2):
                steps[f"node()[not(self::{tag})][count({side}-sibling::{tag})={count}]"] = risk + 0.3 * count
    for step, risk in steps.items():
        if [match_key(value.text) for value in select_joined(step, holder)] == [match_key(place.text)]:
            yield step, risk
