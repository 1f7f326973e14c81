"""Feature selection. Every feature holds for all labelled nodes, so accuracy rises only as negatives are ruled out."""

from collections.abc import Callable, Sequence
from functools import reduce
from itertools import accumulate
from operator import and_

from ontomill.wrappers.methods.ttp.traversal import Feature

Negatives = int  # a set of unlabelled nodes, one bit each
Passing = Callable[[Feature], Negatives]
Strategy = Callable[[Sequence[Feature], Passing, Negatives], list[Feature]]


def biased(features: Sequence[Feature], passing: Passing, negatives: Negatives) -> list[Feature]:
    """Accept each feature with information gain, in order, until precision is 100%; prune those that others imply."""
    accepted, left = [], negatives
    for feature in features:
        if not left:
            break
        if left & ~passing(feature):
            accepted.append(feature)
            left &= passing(feature)
    return _without_needless(accepted, passing, negatives)


def forward(features: Sequence[Feature], passing: Passing, negatives: Negatives) -> list[Feature]:
    """Add the best feature until accuracy stops rising."""
    chosen, left = [], negatives
    while left and features:
        best = min(features, key=lambda feature: (left & passing(feature)).bit_count())
        if not left & ~passing(best):
            break
        chosen.append(best)
        left &= passing(best)
    return chosen


def backward(features: Sequence[Feature], passing: Passing, negatives: Negatives) -> list[Feature]:
    """Start from all features and drop each that is not needed, the farthest from the target first."""
    left = accumulate(map(passing, features), and_, initial=negatives)
    # Once the nearer features rule out every negative, all farther ones would be dropped, so they are not evaluated.
    enough = next((count for count, remaining in enumerate(left) if not remaining), len(features))
    return _without_needless(features[:enough][::-1], passing, negatives)


def heuristic(features: Sequence[Feature], passing: Passing, negatives: Negatives) -> list[Feature]:
    """Add features in order until accuracy stops rising. One that every node has is passed over."""
    added, left, last_rise = [], negatives, 0
    for feature in features:
        if not left:
            break
        if negatives & ~passing(feature):
            added.append(feature)
        if left & ~passing(feature):
            left, last_rise = left & passing(feature), len(added)
    return added[:last_rise]


def _without_needless(features: Sequence[Feature], passing: Passing, negatives: Negatives) -> list[Feature]:
    """Tries to drop them in the order given."""
    kept = list(features)
    best = reduce(and_, map(passing, kept), negatives)
    for feature in features:
        others = [other for other in kept if other is not feature]
        if reduce(and_, map(passing, others), negatives) == best:
            kept = others
    return kept
