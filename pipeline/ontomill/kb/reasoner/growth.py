"""Foresees a closure that is quadratic in the facts, which would take minutes to reach the limit on its size."""

from collections import Counter
from collections.abc import Iterable, Mapping

from ontomill.kb.reasoner.rules import Inference, refuse_explosion
from ontomill.kb.store.terms import Term, Triple, is_resource

_TRANSITIVE = ("prp-trp", "scm-sco", "scm-spo")
_SHARED_PLACE = {"prp-fp": 0, "prp-ifp": 2}  # triples that agree here make their other ends the same


def refuse_foreseeable_explosion(rules: Iterable[Inference], stated: Mapping[Term, list[Triple]]) -> None:
    """`stated` are the new triples, by predicate. The counts are lower bounds, so nothing that fits is refused."""
    for rule in rules:
        if rule.name in _TRANSITIVE:
            refuse_explosion(_ancestors({subject: value for subject, _, value in stated.get(rule.body[0][1], ())}))
        elif rule.name in _SHARED_PLACE:
            place = _SHARED_PLACE[rule.name]
            triples = stated.get(rule.body[0][1], ())
            sharing = Counter(triple[place] for triple in triples if is_resource(triple[2 - place]))
            largest = max(sharing.values(), default=0)
            refuse_explosion(largest * (largest - 1))


def _ancestors(parents: Mapping[Term, Term]) -> int:
    """The sum of every term's depth. A cycle is cut where it is met again."""
    depths: dict[Term, int] = {}
    for term in parents:
        path = []
        while term in parents and term not in depths:
            depths[term] = -1
            path.append(term)
            term = parents[term]
        for depth, below in enumerate(reversed(path), depths.get(term, 0) + 1):
            depths[below] = depth
    return sum(depths.values())
