"""The facts between entities as a networkx graph: paths, central entities and communities."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise
from typing import IO

import networkx as nx

from ontomill.fusion.terms import MERGED_INTO, SPLIT_FROM
from ontomill.kb.query.documents import specific_classes
from ontomill.kb.query.names import Item, Statement, item, label, members_of, resolve_among, statement
from ontomill.kb.sparql.sparql import select
from ontomill.kb.store.store import Store
from ontomill.kb.store.terms import MENTIONS, SAME_AS, TYPE, Term, Triple, is_iri, named, text_of
from ontomill.model.errors import InputError
from ontomill.model.vocabulary import EV, OM, OWL, RDF, RDFS, SKOS

MEASURES = ("degree", "pagerank", "betweenness")
_NOT_LINKS = tuple(
    f"<{prefix}" for prefix in (RDF, RDFS, OWL, EV, SKOS + "exactMatch", OM + "dayOf", OM + "yieldsName")
)
_BETWEENNESS_SAMPLES = 200
_SEED = 0
_NOT_IN_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")


@dataclass(frozen=True)
class Ranked:
    entity: Item
    score: float


@dataclass(frozen=True)
class Community:
    size: int
    members: tuple[Item, ...]  # the best connected first


def links(store: Store, stated: bool = True, with_documents: bool = False) -> list[Triple]:
    """Facts from one IRI to another, without classes and axioms. A statement or a post adds no link."""
    kinds = ["om:Statement", "om:Post", *([] if with_documents else ["om:Document"])]
    left_out = {term for kind in kinds for term in store.subjects(TYPE, named(kind))}
    predicates = (str(row["p"]) for row in select(store, "SELECT DISTINCT ?p { ?s ?p ?o }"))
    wanted = [
        predicate
        for predicate in predicates
        if (predicate == SAME_AS or not predicate.startswith(_NOT_LINKS)) and (with_documents or predicate != MENTIONS)
    ]
    found = (
        triple
        for predicate in set(wanted) - {MERGED_INTO, SPLIT_FROM}
        for triple in _links_by(store, predicate, stated)
    )
    return sorted(triple for triple in found if left_out.isdisjoint(triple))


def _links_by(store: Store, predicate: Term, stated: bool) -> Iterator[Triple]:
    between_iris = (triple for triple in store.match((None, predicate, None)) if all(map(is_iri, triple)))
    return filter(store.is_stated, between_iris) if stated else between_iris


def to_networkx(store: Store, stated: bool = True) -> "nx.MultiDiGraph[str]":
    """Nodes are IRIs with `label` and `class`; edges are keyed by property IRI, with `property` and `label`."""
    graph: nx.MultiDiGraph[str] = nx.MultiDiGraph()
    triples = links(store, stated)
    names = {term: _NOT_IN_XML.sub(" ", label(store, term)) for term in {term for link in triples for term in link}}
    for term in sorted({end for subject, _, value in triples for end in (subject, value)}):
        classes = ", ".join(_NOT_IN_XML.sub(" ", kind.label) for kind in specific_classes(store, term))
        graph.add_node(text_of(term), **{"label": names[term], "class": classes})
    for subject, predicate, value in triples:
        iri = text_of(predicate)
        graph.add_edge(text_of(subject), text_of(value), key=iri, property=iri, label=names[predicate])
    return graph


def write_network(store: Store, output: IO[bytes], suffix: str) -> None:
    """Both formats want an edge's key to be unique in the whole file."""
    keyed = to_networkx(store)
    graph: nx.MultiDiGraph[str] = nx.MultiDiGraph()
    graph.add_nodes_from(keyed.nodes(data=True))
    for number, (start, end, data) in enumerate(keyed.edges(data=True)):
        graph.add_edge(start, end, number, **data)
    (nx.write_gexf if suffix == ".gexf" else nx.write_graphml)(graph, output)


def _undirected(triples: list[Triple]) -> "nx.Graph[Term]":
    graph: nx.Graph[Term] = nx.Graph()
    graph.add_edges_from((triple[0], triple[2], {"fact": triple}) for triple in triples)
    return graph


def _entity_network(store: Store) -> "nx.Graph[Term]":
    return _undirected(links(store))


def _network_without_map(store: Store) -> "nx.Graph[Term]":
    """With the gazetteer's hierarchy of places, continents would lead every ranking and form every community."""
    return _undirected([triple for triple in links(store) if triple[1] != named("om:subRegionOf")])


def _document_network(store: Store) -> "nx.Graph[Term]":
    return _undirected(links(store, with_documents=True))


def shortest_path(store: Store, start: str, end: str, with_documents: bool = False) -> list[Statement] | None:
    """The shortest chain of stated facts, followed in either direction; None if there is none."""
    graph = store.derived(_document_network if with_documents else _entity_network)
    starts, ends = (resolve_among(store, name, "entity") for name in (start, end))
    paths = [
        list(nx.shortest_path(graph, first, last))
        for first in starts
        for last in ends
        if first in graph and last in graph and nx.has_path(graph, first, last)
    ]
    if not paths:
        return None
    shortest = min(paths, key=len)
    return [statement(store, graph.edges[step]["fact"]) for step in pairwise(shortest)]


def most_connected(
    store: Store, measure: str = "degree", entity_class: str | None = None, limit: int = 20
) -> list[Ranked]:
    graph = store.derived(_network_without_map)
    scores = _scores(graph, measure)
    if entity_class:
        members = members_of(store, entity_class)
        scores = {term: score for term, score in scores.items() if term in members}
    best = sorted(scores, key=lambda term: (-scores[term], term))[:limit]
    return [Ranked(item(store, term), scores[term]) for term in best]


def _scores(graph: "nx.Graph[Term]", measure: str) -> dict[Term, float]:
    if measure == "degree":
        return {term: len(graph[term]) for term in graph}
    if measure == "pagerank":
        return dict(nx.pagerank(graph))
    if measure == "betweenness":
        samples = _BETWEENNESS_SAMPLES if len(graph) > _BETWEENNESS_SAMPLES else None
        return dict(nx.betweenness_centrality(graph, samples, seed=_SEED))
    raise InputError(f"'{measure}' is not a measure. Use one of: {', '.join(MEASURES)}.")


def communities(store: Store, limit: int = 10, members: int | None = 10) -> list[Community]:
    """Groups with more facts within than between them (Louvain), the largest first."""
    graph = store.derived(_network_without_map)
    found = []
    for group in store.derived(_partition)[:limit]:
        best = sorted(group, key=lambda term: (-len(graph[term]), term))[:members]
        found.append(Community(len(group), tuple(item(store, term) for term in best)))
    return found


def _partition(store: Store) -> list[list[Term]]:
    """Nodes are numbered first: the order of a set of strings, and so the result, would change from run to run."""
    graph = store.derived(_network_without_map)
    terms = list(graph)
    numbers = {term: number for number, term in enumerate(terms)}
    groups = nx.community.louvain_communities(nx.relabel_nodes(graph, numbers), seed=_SEED) if terms else []
    return sorted(
        (sorted(terms[number] for number in group) for group in groups), key=lambda group: (-len(group), group)
    )
