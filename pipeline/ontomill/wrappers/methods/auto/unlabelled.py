"""Lets unlabelled pages choose among the rules that fit the examples: whose values there look most like theirs."""

from collections.abc import Callable, Sequence
from statistics import mean

from ontomill.wrappers.methods.auto.covering import Hypothesis
from ontomill.wrappers.page.document import Document, Value, match_key
from ontomill.wrappers.page.xpaths import select_elements
from ontomill.wrappers.rules.base import FieldRule
from ontomill.wrappers.rules.records import EachRule
from ontomill.wrappers.verification.profiles import Profile

MAX_RECORDS_PER_PAGE = 20
UNLABELLED_MARGIN = 2.5  # of risk, that their evidence can outweigh
MISFIT_RISK = 6.0  # for a rule that fails on every unlabelled page
CONSTANT_RISK = 2.0  # for one that finds the same text on them all, as a piece of the template would be


def best_for_field(rivals: Sequence[Hypothesis], profile: Profile, pages: Sequence[Document]) -> Hypothesis:
    return _best(rivals, profile, lambda rule: [rule.find(page, page.root) for page in pages])


def unlabelled_risk(rule: FieldRule, profile: Profile, pages: Sequence[Document]) -> float:
    return _risk([rule.find(page, page.root) for page in pages], profile) if pages else 0


def best_for_column(
    rivals: Sequence[Hypothesis], profile: Profile, pages: Sequence[Document], records: EachRule, name: str
) -> Hypothesis:
    nodes = {page: select_elements(records.each, page.root) for page in pages}

    def cells(rule: FieldRule) -> list[Sequence[Value]]:
        column = records.model_copy(update={"columns": {name: rule}})
        return [
            column.record_at(page, node, starts).get(name, ())
            for page, starts in nodes.items()
            for node in starts[:MAX_RECORDS_PER_PAGE]
        ]

    return _best(rivals, profile, cells)


def _best(
    rivals: Sequence[Hypothesis], profile: Profile, apply: Callable[[FieldRule], Sequence[Sequence[Value]]]
) -> Hypothesis:
    exact = (rival for rival in rivals if rival.verdict.exact)
    return min(exact, key=lambda rival: rival.risk + _risk(apply(rival.rule), profile), default=rivals[0])


def _risk(results: Sequence[Sequence[Value]], profile: Profile) -> float:
    found = [[value.text for value in values] for values in results]

    def misfit(texts: list[str]) -> float:
        if not texts:
            return profile.filled / 2  # less than a wrong value's
        if profile.objection(texts):
            return 1
        return (1 - min(map(profile.likeness, texts))) / 2 + 0.2 * (len(set(texts)) > profile.most)

    is_constant = len(found) > 1 and len({tuple(map(match_key, texts)) for texts in found}) == 1
    return MISFIT_RISK * mean(map(misfit, found or [[]])) + CONSTANT_RISK * is_constant
