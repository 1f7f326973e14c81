"""The sets of triples that rules run over: one in memory, and one that lays pending changes over the store."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from itertools import chain, filterfalse, islice
from typing import Any, Protocol

import pyoxigraph as ox

from ontomill.kb.store.terms import SAME_AS, Term, Triple, in_memory_order, is_iri, is_resource, to_node, to_triple

Pattern = tuple[Term | None, Term | None, Term | None]
_SUBJECT, _OBJECT = 0, 2
_FEW_TRIPLES = 16
_PASSES_BEFORE_INDEXING = 4


class Graph(Protocol):
    def match(self, pattern: Pattern) -> Iterable[Triple]: ...

    def around(self, terms: set[Term]) -> Iterable[Triple]:
        """Those with one of the terms as subject or object."""

    def add(self, triples: set[Triple]) -> list[Triple]:
        """Returns those that were not there before."""

    def remove(self, triples: set[Triple]) -> None: ...


def by_predicate(triples: Iterable[Triple]) -> dict[Term, list[Triple]]:
    return grouped(triples, 1)


def grouped(triples: Iterable[Triple], position: int) -> dict[Term, list[Triple]]:
    groups = defaultdict(list)
    for triple in triples:
        groups[triple[position]].append(triple)
    return groups


class MemoryGraph:
    """A predicate is indexed by subject or by object only once a rule looks it up that way."""

    def __init__(self, triples: Iterable[Triple] = ()) -> None:
        self._triples: set[Triple] = set()
        self._by_predicate: dict[Term, list[Triple]] = {}
        self._indexes: dict[tuple[Term, int], dict[Term, list[Triple]]] = {}
        self._passes = 0
        self.add(set(triples))

    def match(self, pattern: Pattern) -> Iterable[Triple]:
        subject, predicate, value = pattern
        if predicate is None:
            return [triple for known in self._by_predicate for triple in self.match((subject, known, value))]
        if subject is None:
            if value is None:
                return self._by_predicate.get(predicate, ())
            return self._index(predicate, _OBJECT).get(value, ())
        if value is None:
            return self._index(predicate, _SUBJECT).get(subject, ())
        return ((subject, predicate, value),) if pattern in self._triples else ()

    def around(self, terms: set[Term]) -> Iterable[Triple]:
        """One pass costs less than indexing every predicate twice, unless it is asked again and again."""
        self._passes += 1
        if self._passes > _PASSES_BEFORE_INDEXING:
            return _matches_around(self, terms)
        return [one for group in self._by_predicate.values() for one in group if one[0] in terms or one[2] in terms]

    def _index(self, predicate: Term, position: int) -> dict[Term, list[Triple]]:
        index = self._indexes.get((predicate, position))
        if index is None:
            index = self._indexes[predicate, position] = grouped(self._by_predicate.get(predicate, ()), position)
        return index

    def add(self, triples: set[Triple]) -> list[Triple]:
        new = in_memory_order(triples - self._triples)
        self._triples |= triples
        for predicate, group in by_predicate(new).items():
            self._by_predicate.setdefault(predicate, []).extend(group)
            for position in (_SUBJECT, _OBJECT):
                if (index := self._indexes.get((predicate, position))) is not None:
                    for triple in group:
                        index[triple[position]].append(triple)
        return new

    def remove(self, triples: set[Triple]) -> None:
        self._triples -= triples
        for predicate in by_predicate(triples).keys() & self._by_predicate.keys():
            self._by_predicate[predicate] = [kept for kept in self._by_predicate[predicate] if kept not in triples]
            for position in (_SUBJECT, _OBJECT):
                self._indexes.pop((predicate, position), None)


class StoredGraph:
    """The store's default graph. Changes stay in memory: the store itself is never written.

    `remembered` may know all the stored triples of a subject.
    """

    def __init__(self, store: ox.Store, remembered: Callable[[Term], set[Triple] | None] = lambda _: None) -> None:
        self._store = store
        self._remembered = remembered
        self._added = MemoryGraph()
        self._removed: set[Triple] = set()
        self._equalities: dict[Pattern, list[Triple]] = {}  # a name's links are asked for once for each of them
        self._losers: set[Term] = set()  # the subjects of removed triples
        self._left: dict[tuple[Term | None, int], list[Triple] | None] = {}

    def match(self, pattern: Pattern) -> Iterable[Triple]:
        if pattern[1] == SAME_AS and pattern.count(None) == 1:
            if pattern not in self._equalities:
                self._equalities[pattern] = list(self._stored(pattern))
            return chain(self._added.match(pattern), self._equalities[pattern])
        for position in (_SUBJECT, _OBJECT):
            if (term := pattern[position]) in self._losers and (left := self._left_at(term, position)) is not None:
                kept = (triple for triple in left if all(map(_fits, pattern, triple)))
                return chain(self._added.match(pattern), kept)
        return chain(self._added.match(pattern), self._stored(pattern))

    def around(self, terms: set[Term]) -> Iterable[Triple]:
        return _matches_around(self, terms)

    def _left_at(self, term: Term | None, position: int) -> list[Triple] | None:
        """Rule after rule asks what is left of a term that lost triples. If that is little, it is read once."""
        if (term, position) not in self._left:
            pattern = (term, None, None) if position == _SUBJECT else (None, None, term)
            left = list(islice(self._stored(pattern), _FEW_TRIPLES))
            self._left[term, position] = left if len(left) < _FEW_TRIPLES else None
        return self._left[term, position]

    def _stored(self, pattern: Pattern) -> Iterator[Triple]:
        subject, predicate, value = pattern
        if subject and (own := self._remembered(subject)) is not None:
            found = (triple for triple in own if predicate in (None, triple[1]) and value in (None, triple[2]))
        else:
            found = (to_triple(quad.triple) for quad in stored_quads(self._store, pattern, ox.DefaultGraph()))
        return filterfalse(self._removed.__contains__, found)

    def add(self, triples: set[Triple]) -> list[Triple]:
        return self._added.add({triple for triple in triples if not self._is_stored(triple)})

    def _is_stored(self, triple: Triple) -> bool:
        """Only for legal RDF. Three times as quick as a match."""
        if (own := self._remembered(triple[0])) is not None:
            return triple in own and triple not in self._removed
        nodes: Iterator[Any] = map(to_node, triple)
        return triple not in self._removed and ox.Quad(*nodes) in self._store

    def remove(self, triples: set[Triple]) -> None:
        self._added.remove(triples)
        self._removed |= triples
        self._losers.update(triple[0] for triple in triples)
        self._equalities.clear()
        self._left.clear()


def _matches_around(graph: Graph, terms: set[Term]) -> Iterator[Triple]:
    patterns = (pattern for term in terms for pattern in ((term, None, None), (None, None, term)))
    return chain.from_iterable(map(graph.match, patterns))


def _fits(wanted: Term | None, term: Term) -> bool:
    return wanted is None or wanted == term


def stored_quads(
    store: ox.Store, pattern: Pattern, graph: ox.NamedNode | ox.DefaultGraph | None = None
) -> Iterator[ox.Quad]:
    """What matches in one graph, or in all. A pattern that is not legal RDF matches nothing."""
    subject, predicate, _ = pattern
    if (subject and not is_resource(subject)) or (predicate and not is_iri(predicate)):
        return iter(())
    nodes: list[Any] = [term and to_node(term) for term in pattern]
    return store.quads_for_pattern(nodes[0], nodes[1], nodes[2], graph)
