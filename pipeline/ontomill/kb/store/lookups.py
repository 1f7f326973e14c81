"""Index look-ups in a store, in and out as N-Triples terms."""

from abc import ABC, abstractmethod
from collections.abc import Iterator

import pyoxigraph as ox

from ontomill.kb.reasoner.graphs import Pattern, stored_quads
from ontomill.kb.store.terms import Term, Triple, iri_term, to_term, to_triple


class Lookups(ABC):
    @property
    @abstractmethod
    def oxigraph(self) -> ox.Store: ...

    def match(self, pattern: Pattern, graph: Term | None = None) -> Iterator[Triple]:
        """In a named graph, or else in the default graph."""
        name = ox.NamedNode(graph[1:-1]) if graph else ox.DefaultGraph()
        return (to_triple(quad.triple) for quad in stored_quads(self.oxigraph, pattern, name))

    def objects(self, subject: Term, predicate: Term) -> list[Term]:
        quads = stored_quads(self.oxigraph, (subject, predicate, None), ox.DefaultGraph())
        return [to_term(quad.object) for quad in quads]

    def subjects(self, predicate: Term, value: Term) -> list[Term]:
        return [str(quad.subject) for quad in stored_quads(self.oxigraph, (None, predicate, value), ox.DefaultGraph())]

    def subjects_in_graphs(self, predicate: Term, value: Term) -> list[tuple[Term, Term]]:
        """Each with the named graph that states it."""
        return [(str(quad.subject), str(quad.graph_name)) for quad in self._named_quads((None, predicate, value))]

    def graphs_with(self, pattern: Pattern) -> Iterator[Term]:
        return (str(quad.graph_name) for quad in self._named_quads(pattern))

    def is_stated(self, triple: Triple) -> bool:
        return any(self.graphs_with(triple))

    def holds_term(self, term: Term) -> bool:
        return any(any(self.match(pattern)) for pattern in ((term, None, None), (None, None, term), (None, term, None)))

    def has_resource(self, iri: str) -> bool:
        return _is_valid(iri) and self.holds_term(iri_term(iri))

    def has_graph(self, iri: str) -> bool:
        return _is_valid(iri) and self.oxigraph.contains_named_graph(ox.NamedNode(iri))

    def _named_quads(self, pattern: Pattern) -> Iterator[ox.Quad]:
        return (quad for quad in stored_quads(self.oxigraph, pattern) if isinstance(quad.graph_name, ox.NamedNode))


def _is_valid(iri: str) -> bool:
    try:
        ox.NamedNode(iri)
    except ValueError:
        return False
    return True
