"""Moves a knowledge base's pages onto the shelf, or into pyoxigraph. A kill leaves some here and some there."""

from collections.abc import Iterable
from itertools import islice

from ontomill.kb.pages.packing import pack
from ontomill.kb.store.changes import Change
from ontomill.kb.store.preparing import READING
from ontomill.kb.store.store import Store
from ontomill.kb.store.terms import TYPE, Term

_PAGES_AT_ONCE = 500


def pack_pages(store: Store) -> int:
    """Later pages are packed too. Returns how many were moved."""
    store.shelf.set_packing(True)
    pages = set(store.graphs_with((None, TYPE, READING))).difference(store.shelf.graphs())
    _move(store, sorted(pages), to_shelf=True)
    if pages:
        store.compact()
    return len(pages)


def unpack_pages(store: Store) -> int:
    store.shelf.set_packing(False)
    pages = list(store.shelf.graphs())
    _move(store, pages, to_shelf=False)
    return len(pages)


def _move(store: Store, pages: Iterable[Term], to_shelf: bool) -> None:
    remaining = iter(pages)
    while lot := {graph: set(store.match((None, None, None), graph)) for graph in islice(remaining, _PAGES_AT_ONCE)}:
        if to_shelf:
            packed = {graph: pack(triples) for graph, triples in lot.items()}
            store.rearrange(Change(deleted=lot, dropped=list(lot), packed={**packed}))
        else:
            store.rearrange(Change(inserted={**lot}, packed=dict.fromkeys(lot)))
