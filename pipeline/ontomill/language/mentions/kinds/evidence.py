"""Evidence for a name's kind: a logit for each, from the learned weights of its features and from fixed rules."""

from collections.abc import Iterable
from functools import cache

from ontomill.language.gazetteers.naming import LOCATION, ORGANIZATION, PERSON
from ontomill.model.resources import CORE_GAZETTEERS

NOTHING = ""  # a product, a work, an event, or no name at all
KINDS = (PERSON, ORGANIZATION, LOCATION, NOTHING)
WEIGHTS_FILE = CORE_GAZETTEERS / "name-weights.tsv"
HINT, STRONG, DECISIVE, CERTAIN = 1.0, 3.0, 6.0, 100.0
Evidence = dict[str, float]


@cache
def _weights() -> dict[str, tuple[float, ...]]:
    rows = (line.split("\t") for line in WEIGHTS_FILE.read_text("utf-8").splitlines()[1:])
    return {feature: tuple(map(float, weights)) for feature, *weights in rows}


def weighed(features: Iterable[str], scale: float = 1) -> Evidence:
    rows = filter(None, map(_weights().get, features))
    return {kind: scale * sum(column) for kind, column in zip(KINDS, zip(*rows, strict=True), strict=False)}


def total(parts: list[Evidence]) -> Evidence:
    summed: Evidence = {}
    for part in parts:
        for kind, weight in part.items():
            summed[kind] = summed.get(kind, 0) + weight
    return summed


def best_kind(evidence: Evidence) -> str:
    return max(evidence, key=evidence.__getitem__, default=NOTHING)
