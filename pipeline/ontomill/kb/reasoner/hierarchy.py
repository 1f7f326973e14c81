"""Finds the axioms that need no rule of their own, because two other rules in a row do their work."""

from collections import defaultdict

from ontomill.kb.reasoner.datatypes import is_datatype
from ontomill.kb.reasoner.graphs import Graph
from ontomill.kb.store.terms import SUBCLASS_OF, THING, Term, Triple, is_iri, named

_SUBPROPERTY_OF = named("rdfs:subPropertyOf")
_NONE: frozenset[Term] = frozenset()


def implied_axioms(graph: Graph) -> set[Triple]:
    """With `A ⊑ B ⊑ C`, that is `A ⊑ C`; with `p domain A` too, it is `p domain B`; likewise for properties."""
    classes, properties = _strictly_above(graph, SUBCLASS_OF), _strictly_above(graph, _SUBPROPERTY_OF)
    implied = set()
    for predicate, above in ((SUBCLASS_OF, classes), (_SUBPROPERTY_OF, properties)):
        implied |= {(term, predicate, higher) for term in above for higher in _above_any(above[term], above)}
    for predicate in (named("rdfs:domain"), named("rdfs:range")):
        ends = _values(graph, predicate)
        for term, kinds in ends.items():
            inherited = _above_any(properties.get(term, set()), ends)
            implied |= {(term, predicate, kind) for kind in _above_any(kinds, classes) | inherited}
    return implied


def _values(graph: Graph, predicate: Term) -> dict[Term, set[Term]]:
    values = defaultdict(set)
    for subject, _, value in graph.match((None, predicate, None)):
        values[subject].add(value)
    return values


def _strictly_above(graph: Graph, predicate: Term) -> dict[Term, set[Term]]:
    """Only through terms that stored triples can pass: no `owl:Thing`, datatype or blank property."""
    above = _values(graph, predicate)
    return {
        term: {other for other in others if term not in above.get(other, _NONE) and _is_passable(other, predicate)}
        for term, others in above.items()
        if _is_passable(term, predicate)
    }


def _is_passable(term: Term, predicate: Term) -> bool:
    return is_iri(term) if predicate == _SUBPROPERTY_OF else term != THING and not is_datatype(term)


def _above_any(terms: set[Term], above: dict[Term, set[Term]]) -> set[Term]:
    return set().union(*(above.get(term, _NONE) for term in terms))
