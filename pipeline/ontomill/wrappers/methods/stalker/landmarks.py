"""STALKER's learner: sequential covering, with each disjunct grown by landmark and topology refinements."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import takewhile
from math import log

import numpy as np

from ontomill.wrappers.methods.stalker.skipping import SKIP_TO, SKIP_UNTIL, Disjunction
from ontomill.wrappers.methods.tokens.labels import NAME_COST, cost_of
from ontomill.wrappers.methods.tokens.stream import Tokens

MAX_DISJUNCTS = 8
MAX_REFINEMENTS = 4  # of one disjunct
MAX_COUNTED_LANDMARKS = 40  # as in "to <td>" once for each column of a table
_BEAM = 3  # for each of the two kinds of promising candidate
_STOPS_TRIED = 10
_TOKENS_NEARBY = 30
_LITERAL_LANDMARK = 12
_TOLERATED = 1 / 3  # errors for each labelled value, in a rule that cannot be perfect

_UNNAMED_COST = 3.0  # of a rule with no class, id or label in it
_BARE_WORD_COST = 1.5  # of a landmark that is one word, which running text may hold too
_OWN_WORD_COST = 4.0  # of one that is taken from the value itself
_UNTIL_COST = 0.1
_PER_STOP_AWAY = 0.4
_PER_LANDMARK_AWAY = 0.3  # times the logarithm of the tokens between a rule's first landmark and its stop
_DISJUNCT_COST = 5.0


@dataclass(frozen=True, slots=True)
class Goal:
    """A rule is right if it stops anywhere from `earliest` to `latest`."""

    earliest: int
    best: int
    latest: int


@dataclass(frozen=True, slots=True)
class Case:
    start: int
    limit: int
    goal: Goal | None  # None: the rule must fail


@dataclass(frozen=True, slots=True)
class _Landmark:
    at: int  # where it stands in the seed example
    classes: tuple[str, ...]
    until: bool = False

    @property
    def end(self) -> int:
        return self.at + len(self.classes)

    def step(self) -> str:
        return " ".join([SKIP_UNTIL if self.until else SKIP_TO, *self.classes])


_Rule = tuple[_Landmark, ...]


@dataclass(frozen=True, slots=True)
class _Trial:
    rule: _Rule
    cost: float
    right: tuple[bool, ...]
    wrong: int
    early: int  # wrong matches that a refinement may put right
    matches_short: float  # how many more matches of the last landmark lie before the goals, as a mean logarithm

    def steps(self) -> tuple[str, ...]:
        return tuple(landmark.step() for landmark in self.rule)


def learn_rule(tokens: Tokens, cases: Sequence[Case], is_end: bool = False) -> tuple[Disjunction, float] | None:
    """An ordered disjunction and its cost. Failing one that is right in every case, one disjunct that is in most."""
    disjuncts: list[tuple[str, ...]] = []
    cost = 0.0
    imperfect: _Trial | None = None
    positives = sum(bool(case.goal) for case in cases)
    while any(case.goal for case in cases):
        search = _Search(tokens, cases, is_end)
        best = search.best_disjunct() if len(disjuncts) < MAX_DISJUNCTS else None
        imperfect = imperfect or search.most_accurate
        if best is None:
            if not imperfect or (errors := imperfect.wrong + positives - sum(imperfect.right)) > positives * _TOLERATED:
                return None
            return (imperfect.steps(),), imperfect.cost + _DISJUNCT_COST * (MAX_DISJUNCTS + errors)
        disjuncts.append(best.steps())
        cost += best.cost + _DISJUNCT_COST
        cases = [case for case, is_right in zip(cases, best.right, strict=True) if not is_right]
    return tuple(disjuncts), cost


class _Search:
    def __init__(self, tokens: Tokens, cases: Sequence[Case], is_end: bool) -> None:
        self._tokens, self._is_end = tokens, is_end
        goals = [(case.goal.best - case.start, index, case.goal) for index, case in enumerate(cases) if case.goal]
        _, self._seed, self._goal = min(goals)
        self._floor = cases[self._seed].start
        self._positives = len(goals)
        self.most_accurate: _Trial | None = None
        self._starts = np.array([case.start for case in cases])
        self._limits = np.array([case.limit for case in cases])
        self._earliest = np.array([case.goal.earliest if case.goal else -1 for case in cases])
        self._latest = np.array([case.goal.latest if case.goal else -1 for case in cases])

    def best_disjunct(self) -> _Trial | None:
        """The perfect rule, one that is never wrong, that covers the most cases at the least cost."""
        best: _Trial | None = None
        rules = list(self._initial())
        seen: set[_Rule] = set()
        for _ in range(MAX_REFINEMENTS + 1):
            refiners = []
            for rule in rules:
                if rule in seen or (best and sum(best.right) == self._positives and self._cost(rule) >= best.cost):
                    continue
                seen.add(rule)
                if trial := self._try(rule):
                    if not trial.wrong and (not best or _as_solution(trial) < _as_solution(best)):
                        best = trial
                    refiners.append(trial)
            self.most_accurate = min(filter(None, [self.most_accurate, *refiners]), key=_by_accuracy, default=None)
            if best and sum(best.right) == self._positives and best.cost < 2 * NAME_COST:
                break
            beam = [*sorted(refiners, key=_by_potential)[:_BEAM], *sorted(refiners, key=_by_accuracy)[:_BEAM]]
            rules = [refined for trial in beam for refined in self._refinements(trial.rule)]
        return best

    def _try(self, rule: _Rule) -> _Trial | None:
        """None unless the rule is right or early in the seed example."""
        stops = self._starts
        for landmark in rule:
            matches = self._tokens.matches(landmark.classes)
            reached = matches.searchsorted(stops)
            consumed = 0 if landmark.until else len(landmark.classes)
            stops = matches.take(reached, mode="clip") + consumed
        if stops[self._seed] > self._goal.latest:
            return None
        matched, early = stops <= self._limits, stops < self._earliest
        right = ~early & (stops <= self._latest)
        at_goal = matches.searchsorted(self._earliest - consumed)
        early &= matches.take(at_goal, mode="clip") + consumed <= self._latest
        short = float(np.log1p((at_goal - reached)[early]).sum()) / self._positives
        wrong = int(np.count_nonzero(matched & ~right))
        return _Trial(rule, self._cost(rule), tuple(right.tolist()), wrong, int(np.count_nonzero(early)), short)

    def _cost(self, rule: _Rule) -> float:
        costs = [
            cost_of(self._tokens, landmark.at + offset, token_class)
            for landmark in rule
            for offset, token_class in enumerate(landmark.classes)
        ]
        last = rule[-1]
        stop = last.at if last.until else last.end
        cost = sum(costs) + _PER_STOP_AWAY * abs(stop - self._goal.best) + _UNTIL_COST * (last.until != self._is_end)
        words = [landmark for landmark in rule if landmark.classes[0].isalnum()]
        cost += _OWN_WORD_COST * sum(word.until != self._is_end for word in words)
        if self._is_end:
            return cost
        cost += _BARE_WORD_COST * sum(len(word.classes) == 1 for word in words)
        named = [landmark for landmark in rule if self._is_named(landmark)]
        return cost + (_PER_LANDMARK_AWAY * log(max(1, stop - named[-1].end + 1)) if named else _UNNAMED_COST)

    def _is_named(self, landmark: _Landmark) -> bool:
        classes = enumerate(landmark.classes, landmark.at)
        return any(cost_of(self._tokens, position, token_class) == NAME_COST for position, token_class in classes)

    def _single(self, position: int, until: bool = False) -> list[_Landmark]:
        """A token of the seed, as itself and as each of its wildcards."""
        if not self._floor <= position < len(self._tokens):
            return []
        return [_Landmark(position, (token_class,), until) for token_class in self._tokens.classes[position]]

    def _initial(self) -> Iterator[_Rule]:
        goal = self._goal
        for stop in sorted(range(goal.earliest, goal.latest + 1), key=lambda at: abs(at - goal.best))[:_STOPS_TRIED]:
            yield from ((landmark,) for landmark in self._single(stop, until=True) + self._single(stop - 1))
        # Two shortcuts to what would take many refinements: one landmark counted off, and one long literal landmark.
        for landmark in self._single(goal.best, until=True) + self._single(goal.best - 1):
            matches = self._tokens.matches(landmark.classes)
            earlier = matches[matches.searchsorted(self._floor) : matches.searchsorted(landmark.at)]
            if len(earlier) < MAX_COUNTED_LANDMARKS:
                yield (*(_Landmark(int(at), landmark.classes) for at in earlier), landmark)
        for first in range(max(self._floor, goal.best - _LITERAL_LANDMARK), goal.best - 1):
            yield (_Landmark(first, tuple(classes[0] for classes in self._tokens.classes[first : goal.best])),)

    def _refinements(self, rule: _Rule) -> Iterator[_Rule]:
        for index, landmark in enumerate(rule):
            for longer in self._lengthened(landmark, is_last=index == len(rule) - 1):
                yield (*rule[:index], longer, *rule[index + 1 :])
        for position in self._places_for_landmarks(rule[-1].at):
            if not any(landmark.at <= position < landmark.end for landmark in rule):
                for added in self._single(position):
                    yield tuple(sorted((*rule, added), key=lambda landmark: landmark.at))

    def _lengthened(self, landmark: _Landmark, is_last: bool) -> Iterator[_Landmark]:
        """The last landmark grows only away from the stop, which must stay where it is."""
        if not landmark.until:
            for before in self._single(landmark.at - 1):
                yield _Landmark(before.at, before.classes + landmark.classes)
        if landmark.until or not is_last:
            for after in self._single(landmark.end):
                yield replace(landmark, classes=landmark.classes + after.classes)

    def _places_for_landmarks(self, stop: int) -> list[int]:
        """The tokens shortly before the stop, and the start tags of the elements that it lies in."""
        node, _ = self._tokens.places[stop]
        openings = (self._tokens.tags[ancestor][0] for ancestor in (node, *node.iterancestors()))
        outer = [at for at in takewhile(lambda at: at >= self._floor, openings) if at < stop - _TOKENS_NEARBY]
        return [*range(stop - 1, stop - 1 - _TOKENS_NEARBY, -1), *outer[:_TOKENS_NEARBY]]


def _as_solution(trial: _Trial) -> tuple[int, float]:
    return -sum(trial.right), trial.cost


def _by_potential(trial: _Trial) -> tuple[int, float]:
    return -sum(trial.right) - trial.early, trial.cost + trial.matches_short + log(1 + trial.wrong)


def _by_accuracy(trial: _Trial) -> tuple[int, float]:
    return trial.wrong - sum(trial.right), trial.cost + trial.matches_short
