"""Look-ups in a store, in and out as N-Triples terms. A named graph may be in pyoxigraph, or a page on the shelf."""

from abc import ABC, abstractmethod
from collections.abc import Iterator
from itertools import chain, islice
from typing import Any

import pyoxigraph as ox

from ontomill.kb.pages.shelf import Shelf
from ontomill.kb.reasoner.graphs import Pattern, stored_quads
from ontomill.kb.store.terms import (
    Term,
    Triple,
    iri_term,
    is_bookkeeping,
    is_iri,
    is_resource,
    to_node,
    to_term,
    to_triple,
)

_FEW_GRAPHS = 100


class Lookups(ABC):
    @property
    @abstractmethod
    def oxigraph(self) -> ox.Store: ...

    @property
    @abstractmethod
    def shelf(self) -> Shelf: ...

    @abstractmethod
    def remembered(self, subject: Term) -> set[Triple] | None:
        """All its triples in the default graph, if they are at hand."""

    def match(self, pattern: Pattern, graph: Term | None = None) -> Iterator[Triple]:
        """In a named graph, or else in the default graph."""
        if graph and (page := self.shelf.page(graph)):
            return page.match(pattern)
        name = ox.NamedNode(graph[1:-1]) if graph else ox.DefaultGraph()
        return (to_triple(quad.triple) for quad in stored_quads(self.oxigraph, pattern, name))

    def holds(self, triple: Triple, graph: Term | None = None) -> bool:
        """Quicker than a match, but not for a page's graph."""
        if not graph and (own := self.remembered(triple[0])) is not None:
            return triple in own
        nodes: Iterator[Any] = map(to_node, (*triple, graph) if graph else triple)
        return is_resource(triple[0]) and is_iri(triple[1]) and ox.Quad(*nodes) in self.oxigraph

    def graphs(self) -> Iterator[Term]:
        return chain(map(str, self.oxigraph.named_graphs()), self.shelf.graphs())

    def objects(self, subject: Term, predicate: Term) -> list[Term]:
        if (own := self.remembered(subject)) is not None:
            return [triple[2] for triple in own if triple[1] == predicate]
        quads = stored_quads(self.oxigraph, (subject, predicate, None), ox.DefaultGraph())
        return [to_term(quad.object) for quad in quads]

    def subjects(self, predicate: Term, value: Term) -> list[Term]:
        return [str(quad.subject) for quad in stored_quads(self.oxigraph, (None, predicate, value), ox.DefaultGraph())]

    def subjects_in_graphs(self, predicate: Term, value: Term) -> list[tuple[Term, Term]]:
        """Each with the named graph that states it."""
        pattern = None, predicate, value
        unpacked = [(str(quad.subject), str(quad.graph_name)) for quad in self._named_quads(pattern)]
        return unpacked + [(triple[0], graph) for triple, graph in self.shelf.match(pattern)]

    def graphs_with(self, pattern: Pattern) -> Iterator[Term]:
        """A graph may come once for each match."""
        yield from (str(quad.graph_name) for quad in self._named_quads(pattern))
        subject, predicate, value = pattern
        if subject and predicate and value and not is_bookkeeping(fact := (subject, predicate, value)):
            yield from self.shelf.stating(fact)
        else:
            yield from (graph for _, graph in self.shelf.match(pattern))

    def is_stated(self, triple: Triple) -> bool:
        return any(self.graphs_with(triple))

    def holds_term(self, term: Term) -> bool:
        return any(any(self.match(pattern)) for pattern in ((term, None, None), (None, None, term), (None, term, None)))

    def has_resource(self, iri: str) -> bool:
        return _is_valid(iri) and self.holds_term(iri_term(iri))

    def has_graph(self, iri: str) -> bool:
        if not _is_valid(iri):
            return False
        return self.oxigraph.contains_named_graph(ox.NamedNode(iri)) or bool(self.shelf.page(iri_term(iri)))

    def _named_quads(self, pattern: Pattern) -> Iterator[ox.Quad]:
        if self.shelf.is_packing and not pattern[0]:  # The default graph may match millions of times.
            names = list(islice(self.oxigraph.named_graphs(), _FEW_GRAPHS + 1))
            if len(names) <= _FEW_GRAPHS:
                named = (name for name in names if isinstance(name, ox.NamedNode))
                return (quad for name in named for quad in stored_quads(self.oxigraph, pattern, name))
        return (quad for quad in stored_quads(self.oxigraph, pattern) if isinstance(quad.graph_name, ox.NamedNode))


def _is_valid(iri: str) -> bool:
    try:
        ox.NamedNode(iri)
    except ValueError:
        return False
    return True
