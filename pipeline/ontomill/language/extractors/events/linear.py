"""Logistic regression over named features, whose weights can be read."""

import math
from collections import defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import dataclass

NOTHING = ""  # the label for "none of these"
YES = "yes"

Features = list[str]


@dataclass(frozen=True)
class Linear:
    labels: tuple[str, ...]
    weights: Mapping[str, Mapping[str, float]]  # by feature, then by label

    def probabilities(self, features: Iterable[str]) -> dict[str, float]:
        scores = dict.fromkeys(self.labels, 0.0)
        for row in filter(None, map(self.weights.get, features)):
            for label, weight in row.items():
                scores[label] += weight
        top = max(scores.values())
        odds = {label: math.exp(score - top) for label, score in scores.items()}
        total = sum(odds.values())
        return defaultdict(float, {label: value / total for label, value in odds.items()})

    def strongest(self, features: Iterable[str], label: str) -> list[str]:
        """The features that speak for a label, the weightiest first."""
        weighed = [(weight, name) for name in features if (weight := self.weights.get(name, {}).get(label, 0)) > 0]
        return [name for _, name in sorted(weighed, reverse=True)]
