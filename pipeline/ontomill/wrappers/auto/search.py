"""Best-first search: try patterns in order of risk, and narrow those that select too much."""

import heapq
import math
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from itertools import count

from ontomill.wrappers.auto.cases import MISS_RISK, Verdict
from ontomill.wrappers.auto.patterns import Clue, Pattern

MAX_TRIALS = 500  # patterns tried in one search
MAX_RISK = 14.0  # of any pattern worth trying
RIVAL_MARGIN = 0.6  # the search goes on this far past the best, to collect rivals


@dataclass(frozen=True, slots=True)
class Trial:
    pattern: Pattern
    verdict: Verdict

    @property
    def risk(self) -> float:
        return self.pattern.risk + self.verdict.risk


def search(
    seeds: Iterable[Pattern],
    verdict_on: Callable[[Pattern], Verdict],
    narrow: Callable[[Trial], Iterable[Pattern]],
    banned: Clue = Clue.NONE,
    max_trials: int = MAX_TRIALS,
    margin: float = RIVAL_MARGIN,
) -> list[Trial]:
    """Every pattern tried that finds something right, the best first."""
    order = count()
    queue: list[tuple[float, int, Pattern, float]] = []

    def offer(pattern: Pattern, handicap: float, surplus: float) -> None:
        if not pattern.clues & banned and pattern.risk < MAX_RISK:
            heapq.heappush(queue, (pattern.risk + handicap, next(order), pattern, surplus))

    for seed in seeds:
        offer(seed, 0, math.inf)
    tried: set[object] = set()
    trials, best = [], math.inf
    while queue and len(tried) < max_trials and queue[0][0] <= best + margin:
        _, _, pattern, surplus_before = heapq.heappop(queue)
        if pattern.key in tried:
            continue
        tried.add(pattern.key)
        trial = Trial(pattern, verdict := verdict_on(pattern))
        if verdict.hits:
            trials.append(trial)
            best = min(best, trial.risk)
        if verdict.reach and 0 < verdict.surplus < surplus_before:
            # What it cannot reach, no narrower pattern can; and one that selects a lot needs more than one test.
            out_of_reach = verdict.hits + verdict.missed - verdict.reach
            handicap = MISS_RISK * out_of_reach / 2 + 0.25 * math.log(verdict.surplus)
            for narrower in narrow(trial):
                offer(narrower, handicap, verdict.surplus)
    return sorted(trials, key=lambda trial: trial.risk)
