"""Learns one field or column: a single pattern if one will do, else a disjunction by sequential covering."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property, reduce
from operator import or_

from ontomill.wrappers.learning.cases import Case, Tally, judge
from ontomill.wrappers.methods.auto.patterns.narrowing import narrower_values
from ontomill.wrappers.methods.auto.patterns.pattern import Clue, Pattern
from ontomill.wrappers.methods.auto.patterns.targets import likeliest, seeds_for
from ontomill.wrappers.methods.auto.search import Effort, Trial, search
from ontomill.wrappers.page.document import Value, match_key
from ontomill.wrappers.rules.base import FieldRule
from ontomill.wrappers.rules.fields import AllRule, FirstRule

MAX_DISJUNCTS = 4
MAX_RIVALS = 12
DISJUNCT_RISK = 1.5
MANY_CASES = 8
ECHO_RISK = 2.5
MIN_ECHO_LENGTH = 4


@dataclass(frozen=True, slots=True)
class Hypothesis:
    rule: FieldRule
    patterns: tuple[Pattern, ...]
    verdict: Tally

    @property
    def clues(self) -> Clue:
        return reduce(or_, (pattern.clues for pattern in self.patterns))

    @property
    def risk(self) -> float:
        own = sum(pattern.risk for pattern in self.patterns) + DISJUNCT_RISK * (len(self.patterns) - 1)
        return own + self.verdict.risk

    def explain(self) -> str:
        """The kind of rule, and what it relies on."""
        kinds = ("tree pattern" if pattern.readout.cut is None else "PLR" for pattern in self.patterns)
        reliances = {Clue.LABEL: "a caption", Clue.STYLE: "a class or id", Clue.POSITION: "a position"}
        relied_on = " and ".join(words for clue, words in reliances.items() if clue in self.clues)
        return f"{' + '.join(kinds)}, by {relied_on or 'its markup'}"


class FieldSearch:
    """Searches over one set of cases, which share their seeds and what each pattern found."""

    def __init__(self, cases: Sequence[Case], field: str) -> None:
        self.cases, self.field = cases, field
        self._found: dict[object, list[Value]] = {}

    @cached_property
    def _seeds(self) -> list[Pattern]:
        return list(seeds_for(self.cases, self.field))

    def hypotheses(self, effort: Effort) -> list[Hypothesis]:
        """The best first; those that fit the examples come before those that do not."""
        trials = self._search(self.cases, self._seeds, effort)
        exact = [trial for trial in trials if trial.verdict.exact][:MAX_RIVALS]
        found = [_single(trial) for trial in exact]
        if trials and not trials[0].verdict.exact:
            found.append(self._cover(_single(trials[0]), effort))
        return sorted(found, key=lambda hypothesis: (not hypothesis.verdict.exact, hypothesis.risk))

    def _search(self, cases: Sequence[Case], seeds: list[Pattern], effort: Effort) -> list[Trial]:
        def verdict_on(pattern: Pattern) -> Tally:
            verdict = judge(cases, [self._find(pattern, case) for case in cases])
            verdict.extra_risk += ECHO_RISK * self._echoes_value(pattern)
            return verdict

        def narrow(trial: Trial) -> Iterator[Pattern]:
            return narrower_values(trial.pattern, trial.verdict.strays, self.field)

        return search(seeds, verdict_on, narrow, effort)

    def _echoes_value(self, pattern: Pattern) -> bool:
        """Whether the pattern names the very value that it finds, as `span[@id='New_York']` would."""
        value = _letters(pattern.target.text)
        return len(value) >= MIN_ECHO_LENGTH and any(value in _letters(text) for text in pattern.xpath.split("'")[1::2])

    def _find(self, pattern: Pattern, case: Case) -> list[Value]:
        key = (pattern.key, case.scope)
        if key not in self._found:
            self._found[key] = pattern.find(case.index.document, case.scope)
        return self._found[key]

    def _cover(self, hypothesis: Hypothesis, effort: Effort) -> Hypothesis:
        while not hypothesis.verdict.exact and len(hypothesis.patterns) < MAX_DISJUNCTS:
            extended = list(self._extensions(hypothesis, replace(effort, trials=effort.trials // 2, margin=0)))
            best = min(extended, key=lambda extension: extension.risk, default=hypothesis)
            # Among many records, a disjunct that does not pay for itself only memorises a slip in the labels.
            is_memory = len(self.cases) >= MANY_CASES and best.risk >= hypothesis.risk
            if is_memory or best.verdict.risk >= hypothesis.verdict.risk:
                break
            hypothesis = best
        return hypothesis

    def _extensions(self, hypothesis: Hypothesis, effort: Effort) -> Iterator[Hypothesis]:
        """One more disjunct: where the rule finds nothing, beside it, or ahead of it where it is wrong."""
        rule, found = hypothesis.rule, self._apply(hypothesis.rule)
        pairs = [(case, case.keep(values)) for case, values in zip(self.cases, found, strict=True)]
        plans: list[tuple[list[Case], Callable[[FieldRule], FieldRule]]] = [
            ([case for case, values in pairs if not values], lambda new: _first(rule, new))
        ]
        if hypothesis.verdict.wrong:
            ahead = [_remainder(case, values, only_if_wrong=True) for case, values in pairs]
            plans.append((ahead, lambda new: _first(new, rule)))
        if any(values and not case.first_only for case, values in pairs):
            plans.append(([_remainder(case, values) for case, values in pairs], lambda new: _all(rule, new)))
        for cases, combine in plans:
            if trials := self._search(cases, list(seeds_for(cases, self.field)), effort):
                combined = combine(trials[0].pattern.rule())
                yield Hypothesis(combined, (*hypothesis.patterns, trials[0].pattern), self.judge(combined))

    def judge(self, rule: FieldRule) -> Tally:
        return judge(self.cases, self._apply(rule))

    def located(self, rule: FieldRule) -> list[tuple[Value, ...]]:
        """For each case, the wanted values in page order, each at the place where the rule finds it if it does."""
        chosen = []
        for case, values in zip(self.cases, self._apply(rule), strict=True):
            found = {match_key(value.text): value for value in reversed(case.keep(values))}
            meant = (_place_of(found.get(match_key(places[0].text)), places, case) for places in case.places)
            chosen.append(tuple(sorted(dict.fromkeys(meant), key=case.index.position)))
        return chosen

    def _apply(self, rule: FieldRule) -> list[list[Value]]:
        return [rule.find(case.index.document, case.scope) for case in self.cases]


def _place_of(found: Value | None, places: Sequence[Value], case: Case) -> Value:
    if found is None:
        return likeliest(places)[0]
    position = case.index.position(found)
    alike = [place for place in places if place.part.startswith("@") == found.part.startswith("@")] or places
    return next((place for place in alike if case.index.position(place) >= position), alike[-1])


def _letters(text: str) -> str:
    return "".join(filter(str.isalnum, text)).lower()


def _single(trial: Trial) -> Hypothesis:
    return Hypothesis(trial.pattern.rule(), (trial.pattern,), trial.verdict)


def _remainder(case: Case, found: list[Value], only_if_wrong: bool = False) -> Case:
    keys = {case.key_of(value) for value in found}
    if only_if_wrong and not keys <= case.wanted:
        return case
    places = [] if only_if_wrong else [places for places in case.places if match_key(places[0].text) not in keys]
    return replace(case, places=places, allowed=case.wanted)


def _first(*rules: FieldRule) -> FirstRule:
    return FirstRule(
        rules=tuple(part for rule in rules for part in (rule.rules if type(rule) is FirstRule else [rule]))
    )


def _all(*rules: FieldRule) -> AllRule:
    return AllRule(rules=tuple(part for rule in rules for part in (rule.rules if type(rule) is AllRule else [rule])))
