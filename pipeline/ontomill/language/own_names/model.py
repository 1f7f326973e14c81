"""A learned model of names: one part finds whole names and terms, the other gives each a class or none."""

import math
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass

import numpy as np

from ontomill.language.own_names.observing import Observer, Span
from ontomill.language.own_names.vectors import Vector, Vectors
from ontomill.language.syntax import ParsedText

OTHER = ""  # the class of a name that is of none of the user's classes
LEAST_SPAN, LEAST_NAME = 0.08, 0.2  # A name has many rival spans and classes, so its own score is seldom high.
LENGTH_BONUS = 0.3  # of two overlapping spans, the longer is more often right than its score says
LIST_SHARE = 0.65  # how far a name's class is that of the others in its list


@dataclass(frozen=True)
class Layer:
    """Logistic regression over named features and a vector, with a weight for each label."""

    named: Mapping[str, Sequence[float]]
    dense: Vector  # a row for each dimension

    def scores(self, features: list[str], vector: Vector) -> Vector:
        rows = [row for row in map(self.named.get, features) if row is not None]
        return np.asarray(vector @ self.dense + np.sum(rows, axis=0), np.float32)


@dataclass(frozen=True)
class NameModel:
    classes: tuple[str, ...]  # IRIs, and `OTHER`
    vectors: str | None  # the spaCy model whose word vectors it reads
    longest: int  # tokens
    spans: Layer
    kinds: Layer

    def find(self, parsed: ParsedText, vectors: Vectors) -> Iterator[tuple[Span, str, float]]:
        """Each name with its class and its score. They do not overlap."""
        observer = Observer(parsed, vectors)
        for sentence in parsed.sentences:
            yield from self.find_in(observer, sentence)

    def find_in(self, observer: Observer, sentence: range) -> Iterator[tuple[Span, str, float]]:
        spans = self._spans(observer, sentence) if set(self.classes) - {OTHER} else {}
        scores = [self.kinds.scores(observer.clues(s, sentence), observer.meaning(s, sentence)) for s in spans]
        for (span, wholeness), own in zip(spans.items(), _shared(list(spans), scores, observer), strict=True):
            odds = np.exp(own - own.max())
            _, best = max((odds[at], at) for at, iri in enumerate(self.classes) if iri != OTHER)
            if (score := float(wholeness * odds[best] / odds.sum())) >= LEAST_NAME:
                yield span, self.classes[best], score

    def _spans(self, observer: Observer, sentence: range) -> dict[Span, float]:
        """The likeliest that do not overlap, in the text's order."""
        scored = []
        for span in observer.candidates(sentence, self.longest):
            score = float(self.spans.scores(observer.edges(span, sentence), observer.ending(span))[0])
            if (probability := (1 + math.tanh(score / 2)) / 2) >= LEAST_SPAN:
                scored.append((probability, span))
        chosen, taken = {}, set[int]()
        for probability, span in sorted(scored, key=lambda each: -each[0] * (each[1][1] - each[1][0]) ** LENGTH_BONUS):
            if taken.isdisjoint(range(*span)):
                taken.update(range(*span))
                chosen[span] = probability
        return dict(sorted(chosen.items()))


def _shared(spans: list[Span], scores: list[Vector], observer: Observer) -> list[Vector]:
    lists: list[list[Vector]] = []
    for at, own in enumerate(scores):
        if not at or not observer.listed_together(spans[at - 1], spans[at]):
            lists.append([])
        lists[-1].append(own)
    return [
        (1 - LIST_SHARE) * own + LIST_SHARE * mean for each in lists for mean in [np.mean(each, axis=0)] for own in each
    ]
