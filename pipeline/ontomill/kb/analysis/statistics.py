"""Counts what a knowledge base holds."""

from collections import Counter
from dataclasses import dataclass

from ontomill.kb.query.sparql import select
from ontomill.kb.reasoner.graphs import Pattern
from ontomill.kb.store.store import Store
from ontomill.kb.store.terms import TYPE, iri_term, is_bookkeeping, named, text_of
from ontomill.model.vocabulary import BOOKKEEPING, EV, OM, ONTOLOGY_GRAPH, OWL, RDF, RDFS, SCHEMA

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
    properties = _counts(store, "?s ?key ?o")
    classes = _counts(store, "?s a ?key FILTER(isIRI(?key))")
    left_out = Counter(text_of(triple[1]) for triple in store.fusing.left_out())
    stated = {iri: _count_stated(store, iri) - left_out[iri] for iri in properties}
    ontology = iri_term(ONTOLOGY_GRAPH)
    axioms = (triple for triple in store.match((None, None, None), ontology) if not is_bookkeeping(triple))
    with_standing = store.match((None, named("ev:standing"), None))  # of any class, a user's too
    return Statistics(
        documents=classes.get(OM + "Document", 0),
        entities=len({*store.subjects(TYPE, named("om:Entity")), *(triple[0] for triple in with_standing)}),
        stated=sum(stated.values()) - sum(set(store.graphs_with(axiom)) == {ontology} for axiom in axioms),
        inferred=sum(count - stated[iri] for iri, count in properties.items() if iri not in _INFERRED_AXIOMS),
        classes={iri: n for iri, n in classes.items() if _is_listed(store, iri, (None, TYPE, iri_term(iri)))},
        properties={iri: n for iri, n in properties.items() if _is_listed(store, iri, (None, iri_term(iri), None))},
    )


def _count_stated(store: Store, predicate: str) -> int:
    """One property at a time, so that the evidence, which is most of the store, is not read."""
    distinct = f"SELECT DISTINCT ?s ?o {{ GRAPH ?g {{ ?s <{predicate}> ?o }} }}"
    facts = f'{{ {distinct} }} FILTER(isBlank(?s) || !STRSTARTS(STR(?s), "{BOOKKEEPING}"))'
    return int(next(select(store, f"SELECT (COUNT(*) AS ?n) {{ {facts} }}"))["n"].value)


def _counts(store: Store, pattern: str) -> dict[str, int]:
    rows = select(store, f"SELECT ?key (COUNT(*) AS ?n) {{ {pattern} }} GROUP BY ?key ORDER BY DESC(?n) ?key")
    return {row["key"].value: int(row["n"].value) for row in rows}


def _is_listed(store: Store, iri: str, use: Pattern) -> bool:
    """A schema.org term that no source uses only repeats the core term below it."""
    if iri.startswith(SCHEMA):
        return any(store.graphs_with(use))
    return not iri.startswith((RDF, RDFS, OWL, EV)) and iri not in _ANNOTATIONS
