"""What a rule must give on one page or in one record, and how near a hypothesis comes."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, field
from functools import cached_property

from lxml.html import HtmlElement

from ontomill.wrappers.page.document import Value, match_key
from ontomill.wrappers.page.locating import PageIndex
from ontomill.wrappers.rules.records import stands_in

USEFUL_SHARE = 0.5  # of the labelled values; a rule that gives fewer is refused
MISS_RISK = 3.0  # less than a wrong value's, since another disjunct may still find it
WRONG_RISK = 4.5
REPEAT_RISK = 0.5  # for matching in a second place, which may be the only one elsewhere


@dataclass(frozen=True, eq=False)
class Case:
    index: PageIndex
    scope: HtmlElement
    places: Sequence[Sequence[Value]]  # for each wanted value, where it may be meant
    first_only: bool = False
    run: Collection[HtmlElement] | None = None  # the siblings of a record that has several
    allowed: frozenset[str] = frozenset()  # right, but found by an earlier disjunct
    pinned: bool = False  # a value counts only in one of its places
    data: frozenset[str] = frozenset()  # the keys of all the page's labelled values, none of which is a caption

    @cached_property
    def wanted(self) -> frozenset[str]:
        return frozenset(match_key(places[0].text) for places in self.places)

    @cached_property
    def _holders(self) -> set[HtmlElement | None]:
        return {place.element for places in self.places for place in places}

    def keep(self, values: list[Value]) -> list[Value]:
        """What the finished wrapper would keep of these."""
        if self.run is not None:
            values = [value for value in values if stands_in(value, self.run)]
        return values[:1] if self.first_only else values

    def key_of(self, value: Value) -> str:
        """The right text in the wrong place gets a key that is never wanted."""
        key, element = match_key(value.text), value.element
        if self.pinned and key in self.wanted and element is not None:
            return key if any(node in self._holders for node in element.iter()) else f" {key}"
        return key


@dataclass(slots=True)
class Tally:
    hits: float = 0
    missed: float = 0
    wrong: float = 0
    surplus: int = 0  # nodes that a narrower pattern might lose to its gain
    reach: float = 0  # the hits that a narrower pattern could have
    extra_risk: float = 0
    strays: list[Value] = field(default_factory=list)

    @property
    def exact(self) -> bool:
        return not self.missed and not self.wrong

    @property
    def risk(self) -> float:
        return MISS_RISK * self.missed + WRONG_RISK * self.wrong + self.extra_risk


def judge(cases: Sequence[Case], found: Sequence[list[Value]]) -> Tally:
    verdict = Tally()
    for case, values in zip(cases, found, strict=True):
        kept = case.keep(values)
        keys = [case.key_of(value) for value in kept]
        hits = len(case.wanted.intersection(keys))
        right = case.wanted | case.allowed
        strays = [value for value, key in zip(kept, keys, strict=True) if key not in right]
        repeats = len(keys) - len(set(keys))
        verdict.hits += hits
        verdict.missed += len(case.wanted) - hits
        verdict.wrong += len(strays)
        verdict.strays += strays
        verdict.surplus += len(strays) + repeats + len(values) - len(kept)
        verdict.reach += hits if len(kept) == len(values) else len(case.wanted.intersection(map(case.key_of, values)))
        if repeats or (len(values) > len(kept) and case.run is None):
            verdict.extra_risk = REPEAT_RISK
    return verdict
