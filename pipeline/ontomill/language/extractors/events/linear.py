"""Logistic regression over named features, whose weights can be read."""

import math
from collections import defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import cached_property

NOTHING = ""  # the label for "none of these"
YES = "yes"

Features = list[str]


@dataclass(frozen=True)
class Linear:
    labels: tuple[str, ...]
    weights: Mapping[str, Mapping[str, float]]  # by feature, then by label

    def probabilities(self, features: Iterable[str]) -> dict[str, float]:
        rows = filter(None, map(self._rows.get, features))
        scores: list[float] = list(map(sum, zip(*rows, strict=True))) or [0.0] * len(self.labels)
        top = max(scores)
        odds = [math.exp(score - top) for score in scores]
        total = sum(odds)
        return defaultdict(float, {label: odd / total for label, odd in zip(self.labels, odds, strict=True)})

    def probability_of_yes(self, features: Iterable[str]) -> float:
        if self._for_yes is None:
            return self.probabilities(features)[YES]
        score = sum(filter(None, map(self._for_yes.get, features)))
        odds = math.exp(-abs(score))
        return (1 if score > 0 else odds) / (1 + odds)

    @cached_property
    def _rows(self) -> dict[str, tuple[float, ...]]:
        """With a weight for every label, so that they can be summed by column."""
        zeros = [0.0] * len(self.labels)
        return {name: tuple(map(row.get, self.labels, zeros)) for name, row in self.weights.items()}

    @cached_property
    def _for_yes(self) -> dict[str, float] | None:
        """The one weight of each feature, in a model of yes against nothing."""
        is_binary = set(self.labels) == {NOTHING, YES} and not any(NOTHING in row for row in self.weights.values())
        return {name: row.get(YES, 0) for name, row in self.weights.items()} if is_binary else None

    def strongest(self, features: Iterable[str], label: str) -> list[str]:
        """The features that speak for a label, the weightiest first."""
        weights = self.weights
        weighed = [(weights[name].get(label, 0), name) for name in filter(weights.__contains__, features)]
        return [name for weight, name in sorted(weighed, reverse=True) if weight > 0]
