"""Fits a model of names."""

import warnings
from bisect import bisect_left, bisect_right
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from scipy.sparse import csr_matrix, hstack
from sklearn.feature_extraction import DictVectorizer
from sklearn.linear_model import LogisticRegression
from threadpoolctl import threadpool_limits

from ontomill.language.own_names.model import OTHER, Layer, NameModel
from ontomill.language.own_names.observing import Observer, Span
from ontomill.language.own_names.vectors import Vector, Vectors
from ontomill.language.syntax import ParsedText

NAME_TOKENS = range(3, 11)  # how long the longest name that is tried may be
SPAN_FREEDOM, KIND_FREEDOM = 1.0, 3.0  # scikit-learn's C
OTHER_SPAN, OTHER_KIND = 0.15, 1.5  # the weights of names that the language model found and the user left alone
LEAST_WEIGHT, MAX_ITERATIONS = 0.01, 120
_WHOLE = "whole"
_VALUES = frozenset({"DATE", "TIME", "PERCENT", "MONEY", "QUANTITY", "ORDINAL", "CARDINAL"})


class Case(NamedTuple):
    features: list[str]
    vector: Vector
    label: str
    weight: float = 1.0


@dataclass(frozen=True)
class Example:
    """A sentence's cases, which every fold of a cross-validation shares."""

    observer: Observer
    sentence: range
    names: dict[Span, str]
    spans: list[Case]
    kinds: list[Case]


def token_spans(parsed: ParsedText, names: Iterable[tuple[tuple[int, int], str]]) -> dict[Span, str]:
    """A label that ends inside a token gets all of it."""
    starts, ends = [token.start for token in parsed.tokens], [token.end for token in parsed.tokens]
    spans = {(bisect_right(ends, start), bisect_left(starts, end)): iri for (start, end), iri in names}
    return {span: iri for span, iri in spans.items() if span[0] < span[1]}


def longest_name(spans: Iterable[Span]) -> int:
    return min(max((stop - first + 1 for first, stop in spans), default=0) + NAME_TOKENS.start - 2, NAME_TOKENS[-1])


def examples_of(parsed: ParsedText, names: dict[Span, str], vectors: Vectors, longest: int) -> Iterator[Example]:
    observer = Observer(parsed, vectors)
    labelled = {index for span in names for index in range(*span)}
    others = {
        (
            name.first + (parsed.tokens[name.first].text == "the"),
            name.stop - (parsed.tokens[name.stop - 1].tag == "POS"),
        )
        for name in parsed.names
        if name.label not in _VALUES and labelled.isdisjoint(range(name.first, name.stop))
    }
    for sentence in parsed.sentences:
        own = {span: iri for span, iri in names.items() if span[0] in sentence}
        spans, kinds = [], []
        for span in observer.candidates(sentence, longest):
            iri = own.get(span, OTHER if span in others else None)
            span_weight, kind_weight = (OTHER_SPAN, OTHER_KIND) if iri == OTHER else (1, 1)
            label = "" if iri is None else _WHOLE
            spans.append(Case(observer.edges(span, sentence), observer.ending(span), label, span_weight))
            if iri is not None:
                kinds.append(Case(observer.clues(span, sentence), observer.meaning(span, sentence), iri, kind_weight))
        yield Example(observer, sentence, own, spans, kinds)


def learn_names(examples: Sequence[Example], vectors: str | None, longest: int) -> NameModel:
    classes, kinds = _fit([case for example in examples for case in example.kinds], KIND_FREEDOM, 1)
    _, both = _fit([case for example in examples for case in example.spans], SPAN_FREEDOM, 2)
    spans = Layer({name: row[-1:] for name, row in both.named.items()}, both.dense[:, -1:])
    return NameModel(classes, vectors, longest, spans, kinds)


def _fit(cases: list[Case], freedom: float, least_count: int) -> tuple[tuple[str, ...], Layer]:
    labels = [case.label for case in cases]
    if len(set(labels)) < 2:
        width = len(cases[0].vector) if cases else 0
        return (labels[0] if labels else OTHER,), Layer({}, np.zeros((width, 1), np.float32))
    counts = Counter(name for case in cases for name in case.features)
    encoder = DictVectorizer(dtype=np.float32)
    named = encoder.fit_transform({name: 1 for name in case.features if counts[name] >= least_count} for case in cases)
    matrix = hstack([named, csr_matrix(np.array([case.vector for case in cases]))], format="csr")
    model = LogisticRegression(C=freedom, max_iter=MAX_ITERATIONS, fit_intercept=False)
    with warnings.catch_warnings(action="ignore"), threadpool_limits(1):  # It need not converge to the last digit.
        weights = model.fit(matrix, labels, [case.weight for case in cases]).coef_.T.astype(float).round(3)
    if weights.shape[1] == 1:  # Of two labels, only the second has weights.
        weights = np.hstack([np.zeros_like(weights), weights])
    rows = zip(encoder.feature_names_, weights.tolist(), strict=False)
    table = {name: row for name, row in rows if max(map(abs, row)) >= LEAST_WEIGHT}
    return tuple(map(str, model.classes_)), Layer(table, weights[named.shape[1] :].astype(np.float32))
