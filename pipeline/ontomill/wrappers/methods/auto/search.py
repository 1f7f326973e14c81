"""Best-first search: try patterns in order of risk, and narrow those that select too much."""

import heapq
import math
from collections import Counter
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from itertools import count

from ontomill.wrappers.learning.cases import MISS_RISK, Tally
from ontomill.wrappers.methods.auto.patterns.pattern import Clue, Pattern

MAX_TRIALS = 400  # patterns tried in one search
MAX_ALIKE = 4  # patterns with one outcome that are narrowed; more only repeat the work
SURPLUS_HANDICAP = 0.25
MAX_RISK = 14.0  # of any pattern worth trying


@dataclass(frozen=True, slots=True)
class Effort:
    banned: Clue = Clue.NONE
    trials: int = MAX_TRIALS
    margin: float = 0.0  # of risk, that the search goes on past the best, to collect rivals


@dataclass(frozen=True, slots=True)
class Trial:
    pattern: Pattern
    verdict: Tally

    @property
    def risk(self) -> float:
        return self.pattern.risk + self.verdict.risk


def search(
    seeds: Iterable[Pattern],
    verdict_on: Callable[[Pattern], Tally],
    narrow: Callable[[Trial], Iterable[Pattern]],
    effort: Effort,
) -> list[Trial]:
    """Every pattern tried that finds something right, the best first."""
    frontier = _Frontier(effort.banned)
    frontier.add(seeds, 0, math.inf)
    tried: set[object] = set()
    narrowed: Counter[object] = Counter()
    trials, best = [], math.inf
    while len(tried) < effort.trials and (entry := frontier.pop(best + effort.margin)):
        pattern, surplus_before = entry
        if pattern.key in tried:
            continue
        tried.add(pattern.key)
        trial = Trial(pattern, verdict := verdict_on(pattern))
        if verdict.hits:
            trials.append(trial)
            best = min(best, trial.risk)
        outcome = (pattern.target, verdict.hits, verdict.surplus)
        if verdict.reach and 0 < verdict.surplus < surplus_before and narrowed[outcome] < MAX_ALIKE:
            narrowed[outcome] += 1
            # What it cannot reach, no narrower pattern can; and one that selects a lot needs more than one test.
            out_of_reach = verdict.hits + verdict.missed - verdict.reach
            handicap = MISS_RISK * out_of_reach / 2 + SURPLUS_HANDICAP * math.log(verdict.surplus)
            frontier.defer(narrow(trial), pattern.risk, handicap, verdict.surplus)
    return sorted(trials, key=lambda trial: trial.risk)


class _Frontier:
    """Patterns to try, each with its parent's surplus. A parent's narrowings are made only when their turn comes."""

    def __init__(self, banned: Clue) -> None:
        self._banned, self._order = banned, count()
        self._heap: list[tuple[float, int, Pattern | Iterable[Pattern], float, float]] = []

    def add(self, patterns: Iterable[Pattern], handicap: float, surplus: float) -> None:
        for pattern in patterns:
            if not pattern.clues & self._banned and pattern.risk < MAX_RISK:
                heapq.heappush(self._heap, (pattern.risk + handicap, next(self._order), pattern, handicap, surplus))

    def defer(self, patterns: Iterable[Pattern], least_risk: float, handicap: float, surplus: float) -> None:
        heapq.heappush(self._heap, (least_risk + handicap, next(self._order), patterns, handicap, surplus))

    def pop(self, limit: float) -> tuple[Pattern, float] | None:
        while self._heap and self._heap[0][0] <= limit:
            _, _, item, handicap, surplus = heapq.heappop(self._heap)
            if isinstance(item, Pattern):
                return item, surplus
            self.add(item, handicap, surplus)
        return None
