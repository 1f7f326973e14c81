"""SPARQL sees only what is in pyoxigraph. So a query's pages are unpacked into a copy of the store.

The copy shares the store's files by hard links, and serves later queries until the store changes or is closed.
"""

import logging
import shutil
import weakref
from collections.abc import Callable, Iterable, Iterator
from contextlib import AbstractContextManager, nullcontext
from itertools import islice

import pyoxigraph as ox

from ontomill.kb.folder.scratch import Scratch
from ontomill.kb.sparql.needs import Need
from ontomill.kb.store.store import Store
from ontomill.kb.store.terms import Term
from ontomill.kb.store.writing import load_in_bulk
from ontomill.model.errors import OntomillError

SLOW_FROM_PAGES = 2000
MIN_FREE_BYTES = 1 << 30
_PAGES_AT_ONCE = 500
_REMEDY = "`ontomill unpack` does that once and for all."

Predicates = frozenset[Term] | None  # None: all

# A process that limits the time of queries stops its clock in here.
while_unpacking: Callable[[], AbstractContextManager[object]] = nullcontext


def unpacked(store: Store, needs: Iterable[Need]) -> ox.Store:
    """All that is in pyoxigraph, and at least what is needed of the packed pages."""
    wanted: dict[Term, Predicates] = {}
    for need in needs:
        for graph in filter(store.shelf.page, [need.graph]) if need.graph else store.shelf.graphs(need.terms):
            wanted[graph] = _union(wanted.get(graph, frozenset()), need.predicates)
    if not wanted:
        return store.oxigraph
    with while_unpacking():
        return store.derived(_Unpacked).holding(store, wanted)


class _Unpacked:
    def __init__(self, store: Store) -> None:
        assert store.folder  # only a store on disk has packed pages
        scratch = Scratch(store.folder.path)
        self._path, opened = scratch.path / "store", list[ox.Store]()
        self._opened = opened
        weakref.finalize(self, _discard, opened, scratch)
        self._held: dict[Term, Predicates] = {}
        if store.read_only:
            store.folder.checkpoint(store.checkpoint_number).share_with(self._path)
        else:
            store.oxigraph.backup(self._path)
        opened.append(ox.Store(self._path))

    def holding(self, store: Store, wanted: dict[Term, Predicates]) -> ox.Store:
        [copy], held = self._opened, self._held
        lacking = {
            graph: own for graph, own in wanted.items() if graph not in held or held[graph] != _union(held[graph], own)
        }
        if len(lacking) > SLOW_FROM_PAGES:
            logging.getLogger("ontomill").warning("Unpacking %s pages for this query. %s", f"{len(lacking):,}", _REMEDY)
        remaining = iter(lacking.items())
        while lot := dict(islice(remaining, _PAGES_AT_ONCE)):
            if len(lacking) > _PAGES_AT_ONCE and shutil.disk_usage(self._path).free < MIN_FREE_BYTES:
                raise OntomillError("The disk has no room for the pages that this query reads. Name fewer graphs.")
            load_in_bulk(copy, _nquads(store, lot))
            for graph, predicates in lot.items():
                copy.add_graph(ox.NamedNode(graph[1:-1]))  # even if it has none of the properties
                held[graph] = _union(held.get(graph, frozenset()), predicates)
        return copy


def _nquads(store: Store, pages: dict[Term, Predicates]) -> Iterator[bytes]:
    for graph, predicates in pages.items():
        if page := store.shelf.page(graph):
            yield page.nquads(graph, predicates)


def _union(first: Predicates, second: Predicates) -> Predicates:
    if first is None or second is None:
        return None
    return first | second if first else second


def _discard(opened: list[ox.Store], scratch: Scratch) -> None:
    opened.clear()
    scratch.remove()
