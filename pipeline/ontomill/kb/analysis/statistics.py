"""Counts what a knowledge base holds."""

from collections import Counter
from dataclasses import dataclass

from ontomill.kb.reasoner.graphs import Pattern
from ontomill.kb.store.store import Store
from ontomill.kb.store.terms import TYPE, Term, iri_term, is_bookkeeping, is_iri, text_of
from ontomill.model.vocabulary import EV, OM, ONTOLOGY_GRAPH, OWL, RDF, RDFS, SCHEMA

_ANNOTATIONS = {OM + name for name in ("singleValued", "canEnd", "oneHolder", "oneHolderTitle")}
_INFERRED_AXIOMS = {RDFS + name for name in ("subClassOf", "subPropertyOf", "domain", "range")} | {
    OWL + "equivalentClass",
    OWL + "equivalentProperty",
}


@dataclass(frozen=True)
class Statistics:
    """Each triple counts once. The project's ontologies, and any axiom that follows from others, do not count."""

    documents: int
    entities: int
    stated: int
    inferred: int
    classes: dict[str, int]  # members by class IRI, the largest first
    properties: dict[str, int]  # triples by property IRI, the commonest first


def statistics(store: Store) -> Statistics:
    tally, ontology = store.tally, iri_term(ONTOLOGY_GRAPH)
    properties, classes = _largest_first(tally.properties), _largest_first(tally.classes)
    axioms = (triple for triple in store.match((None, None, None), ontology) if not is_bookkeeping(triple))
    inferred = tally.properties - tally.stated
    return Statistics(
        documents=classes.get(OM + "Document", 0),
        entities=tally.entities,
        stated=tally.stated.total() - sum(all(one == ontology for one in store.graphs_with(axiom)) for axiom in axioms),
        inferred=sum(count for term, count in inferred.items() if text_of(term) not in _INFERRED_AXIOMS),
        classes={iri: n for iri, n in classes.items() if _is_listed(store, iri, (None, TYPE, iri_term(iri)))},
        properties={iri: n for iri, n in properties.items() if _is_listed(store, iri, (None, iri_term(iri), None))},
    )


def _largest_first(counts: Counter[Term]) -> dict[str, int]:
    by_iri = {text_of(term): count for term, count in counts.items() if is_iri(term)}
    return dict(sorted(by_iri.items(), key=lambda entry: (-entry[1], entry[0])))


def _is_listed(store: Store, iri: str, use: Pattern) -> bool:
    """A schema.org term that no source uses only repeats the core term below it."""
    if iri.startswith(SCHEMA):
        return any(store.graphs_with(use))
    return not iri.startswith((RDF, RDFS, OWL, EV)) and iri not in _ANNOTATIONS
