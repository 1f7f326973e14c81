"""Counts what a knowledge base holds."""

from dataclasses import dataclass

from ontomill.kb.sparql import STATED_PATTERN, select
from ontomill.kb.store import Store
from ontomill.vocabulary import OWL, RDF, RDFS


@dataclass(frozen=True)
class Statistics:
    documents: int
    entities: int
    stated: int  # distinct triples, the ontology's included
    inferred: int
    classes: dict[str, int]  # members by class IRI, the largest first
    properties: dict[str, int]  # triples by property IRI, the commonest first


def statistics(store: Store) -> Statistics:
    properties = _counts(store, "?s ?key ?o")
    stated = _count(store, f"SELECT DISTINCT ?s ?p ?o {{ {STATED_PATTERN} }}")
    return Statistics(
        documents=_count(store, "?s a om:Document"),
        entities=_count(store, "?s a om:Entity"),
        stated=stated,
        inferred=sum(properties.values()) - stated,
        classes=_without_built_ins(_counts(store, "?s a ?key FILTER(isIRI(?key))")),
        properties=_without_built_ins(properties),
    )


def _count(store: Store, pattern: str) -> int:
    return int(next(select(store, f"SELECT (COUNT(*) AS ?n) {{ {pattern} }}"))["n"].value)


def _counts(store: Store, pattern: str) -> dict[str, int]:
    rows = select(store, f"SELECT ?key (COUNT(*) AS ?n) {{ {pattern} }} GROUP BY ?key ORDER BY DESC(?n) ?key")
    return {row["key"].value: int(row["n"].value) for row in rows}


def _without_built_ins(counts: dict[str, int]) -> dict[str, int]:
    return {iri: count for iri, count in counts.items() if not iri.startswith((RDF, RDFS, OWL))}
