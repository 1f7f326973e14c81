"""Fits the weights of a `Linear` model."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from scipy.sparse import csr_matrix
from sklearn.linear_model import LogisticRegression

from ontomill.language.extractors.events.linear import NOTHING, Features, Linear

STYLE = "style "  # begins a feature that is known only while learning
MAX_ITERATIONS = 150


class Case(NamedTuple):
    features: Features
    label: str
    weight: float = 1.0


class Fit(NamedTuple):
    freedom: float  # scikit-learn's C
    least_count: int  # of a feature's cases
    least_weight: float


def fit(cases: Sequence[Case], settings: Fit) -> Linear:
    """Fits twice: without the small weights of the first fit, the file is small and the rest make up for them."""
    labels = [case.label for case in cases]
    if len(set(labels)) < 2:
        return Linear((labels[0] if labels else NOTHING,), {})
    counts = Counter(name for case in cases for name in set(case.features))
    names = sorted(name for name, count in counts.items() if count >= settings.least_count)
    matrix, weights = _matrix(cases, names), [case.weight for case in cases]
    model = LogisticRegression(C=settings.freedom, max_iter=MAX_ITERATIONS, tol=3e-4, fit_intercept=False)
    kept = np.flatnonzero(np.abs(model.fit(matrix, labels, weights).coef_).max(axis=0) >= settings.least_weight)
    if not len(kept):
        return Linear((Counter(labels).most_common(1)[0][0],), {})
    rows = model.fit(matrix[:, kept], labels, weights).coef_.T.round(2).tolist()
    classes = [str(label) for label in model.classes_]
    weighed = classes[-len(rows[0]) :]  # of two labels, only the second has weights
    table = {
        names[column]: {label: w for label, w in zip(weighed, row, strict=True) if abs(w) >= settings.least_weight / 3}
        for column, row in zip(kept, rows, strict=True)
        if not names[column].startswith(STYLE)
    }
    return Linear(tuple(classes), {name: row for name, row in table.items() if row})


def _matrix(cases: Sequence[Case], names: list[str]) -> csr_matrix:
    column = {name: index for index, name in enumerate(names)}
    columns, ends = [], [0]
    for case in cases:
        columns += [column[name] for name in case.features if name in column]
        ends.append(len(columns))
    values = np.ones(len(columns), np.float32)
    return csr_matrix((values, np.array(columns, np.int32), np.array(ends, np.int32)), (len(cases), len(names)))
