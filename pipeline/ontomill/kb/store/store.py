"""Named graphs of stated triples, and a default graph that holds the closure of those that fusion lets count."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager
from functools import lru_cache, partial
from typing import TypeVar

import pyoxigraph as ox

from ontomill.fusion.engine import Outcome
from ontomill.kb.reasoner.closure import ClosureChange, update_closure
from ontomill.kb.reasoner.compiler import inference_rules
from ontomill.kb.reasoner.graphs import Graph, MemoryGraph, StoredGraph
from ontomill.kb.reasoner.rules import RuleIndex
from ontomill.kb.store.changes import DEFAULT_GRAPH, Change
from ontomill.kb.store.counting import Delta
from ontomill.kb.store.preparing import Prepared, prepared
from ontomill.kb.store.storage import Storage
from ontomill.kb.store.subjects import Subjects
from ontomill.kb.store.tally import Tally
from ontomill.kb.store.terms import to_triple
from ontomill.model.errors import InputError
from ontomill.model.garbage import collector_paused
from ontomill.model.vocabulary import FUSION_GRAPH

Derived = TypeVar("Derived")
Key = TypeVar("Key")
Lookup = Callable[["Store", Key], Derived]


class Store(Storage):
    """Takes each change of graphs through fusion and the reasoner."""

    _rules: RuleIndex | None = None

    @property
    def rules(self) -> RuleIndex:
        if self._rules is None:
            self._rules = RuleIndex(inference_rules(StoredGraph(self.oxigraph)))
        return self._rules

    def derived(self, build: Callable[["Store"], Derived]) -> Derived:
        """What `build` makes of this store, such as an index, kept until the store changes."""
        if build not in self._derived:
            self._derived[build] = build(self)
        found: Derived = self._derived[build]
        return found

    def replace(self, graphs: Mapping[str, Iterable[ox.Triple]]) -> None:
        """Replaces these named graphs and updates the closure, all or nothing. An empty graph is forgotten."""

        def prepare(iri: str) -> tuple[str, Prepared]:
            return iri, prepared(str(graph_name(iri)), set(map(to_triple, graphs[iri])), self.fusing.fusion.drafter)

        self.replace_prepared(map(prepare, graphs))

    def replace_prepared(self, graphs: Iterable[tuple[str, Prepared]]) -> None:
        """As `replace`, for graphs that have been through `prepared`, perhaps in another process. It uses them up."""
        self._refuse_if_read_only()
        with collector_paused():
            change = Change()
            for iri, graph in graphs:
                if iri != FUSION_GRAPH:  # as in an export that is loaded: it follows from the others
                    change.replace(self, str(graph_name(iri)), graph)
            if change:
                has_axioms = not change.pages.keys() >= change.stated.keys()
                with self._disk_errors_explained(), self._fusion_undone_on_error():
                    self.fusing.recover()
                    self._commit(change, self.fusing.update(change.pages))
                    if has_axioms:
                        self._follow_settings()
            del change  # or the collector would first pass over all of it

    def _follow_settings(self) -> None:
        self.fusing.follow_settings(self._commit_fusion)

    def _commit_fusion(self, outcome: Outcome, is_anew: bool) -> None:
        if is_anew:
            self._tally = None
        self._commit(Change(), outcome)

    def _commit(self, change: Change, outcome: Outcome) -> None:
        delta = self.fusing.counting.delta(change, outcome, self.fusing.fusion)
        rules, tally = self._rules, self._tally
        if change or delta.added or delta.removed:
            graph = self._closure_for(len(delta.added) + len(delta.removed))
            closure = update_closure(graph, self.rules, delta.added, delta.removed, delta.counts)
            change.inserted[DEFAULT_GRAPH], change.deleted[DEFAULT_GRAPH] = closure.listed, closure.lost
            rules, tally = closure.rules, self._tally_after(change, delta, closure)
            del graph  # before the bulk load, which takes as much again
        self.fusing.prepare()
        self._rules = None
        self._derived.clear()
        if change or tally != self._tally:
            self._write(change, tally)
        self._rules = rules
        self.fusing.confirm()

    def _tally_after(self, change: Change, delta: Delta, closure: ClosureChange) -> Tally | None:
        if not (self._tally and self._folder):
            return None
        with self.fusing.as_committed() as before:
            turned = self.fusing.counting.turned(change, delta, closure.gained, before)
        return self._tally.after(self, closure, *turned)

    @contextmanager
    def _fusion_undone_on_error(self) -> Iterator[None]:
        try:
            yield
        except BaseException:
            if self._oxigraph is not None:
                self.fusing.abandon()
                self._subjects = self._subjects and Subjects()
            raise

    def _closure_for(self, changed_triples: int) -> Graph:
        """A closure that is smaller than the change is quicker to read whole than to look things up in."""
        larger = self.oxigraph.query(f"ASK {{ SELECT * {{ ?s ?p ?o }} OFFSET {changed_triples} LIMIT 1 }}")
        stored = StoredGraph(self.oxigraph, self.remembered)
        return stored if larger else MemoryGraph(stored.match((None, None, None)))


def kept_until_change(size: int | None) -> Callable[[Lookup[Key, Derived]], Lookup[Key, Derived]]:
    """Keeps a look-up's latest `size` answers with the store, as `Store.derived` keeps an index."""

    def decorate(lookup: Lookup[Key, Derived]) -> Lookup[Key, Derived]:
        def cache_for(store: Store) -> Callable[..., Derived]:
            return lru_cache(size)(partial(lookup, store))

        return lambda store, key: store.derived(cache_for)(key)

    return decorate


def graph_name(iri: str) -> ox.NamedNode:
    try:
        return ox.NamedNode(iri)
    except ValueError as error:
        raise InputError(f"'{iri}' cannot name a graph ({error}). Give an absolute IRI, like urn:my:data.") from None
