"""Named graphs of stated triples, and a default graph that holds the closure of those that fusion lets count."""

import sqlite3
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager, suppress
from functools import lru_cache, partial
from pathlib import Path
from typing import Any, Self, TypeVar

import pyoxigraph as ox

from ontomill.fusion.engine import Outcome
from ontomill.kb.reasoner.closure import update_closure
from ontomill.kb.reasoner.compiler import inference_rules
from ontomill.kb.reasoner.graphs import Graph, MemoryGraph, StoredGraph
from ontomill.kb.reasoner.rules import RuleIndex
from ontomill.kb.search.index import SearchIndex
from ontomill.kb.store.backups import copy_checkpoint
from ontomill.kb.store.folder import Folder
from ontomill.kb.store.fusing import Delta, Fusing, is_page
from ontomill.kb.store.indexes import Indexes, needs_mending
from ontomill.kb.store.lookups import Lookups
from ontomill.kb.store.manifest import damage_explained
from ontomill.kb.store.signatures import prepared
from ontomill.kb.store.terms import Triple, to_triple
from ontomill.kb.store.writing import DEFAULT_GRAPH, Change, write_atomically, write_in_bulk
from ontomill.model.errors import InputError, OntomillError
from ontomill.model.garbage import collector_paused
from ontomill.model.vocabulary import FUSION_GRAPH

BULK_QUADS = 10_000  # a larger change is written outside a transaction, between two checkpoints

Derived = TypeVar("Derived")
Key = TypeVar("Key")
Lookup = Callable[["Store", Key], Derived]


class Store(Lookups):
    """With no folder, it is in memory. A read-only store shows the latest checkpoint, and works beside a writer.

    What is damaged and has a whole source is mended on opening. `is_thorough` reads every file to find it.
    """

    def __init__(self, folder: Path | None, read_only: bool = False, is_thorough: bool = False) -> None:
        self.read_only = read_only
        self.checkpoint_number = 0  # the checkpoint that a read-only store shows
        self._folder = Folder(Path(folder), is_thorough) if folder is not None else None
        self._rules: RuleIndex | None = None
        self._derived: dict[object, Any] = {}
        self._oxigraph: ox.Store | None = None
        self._indexes = Indexes(self, self._folder, read_only)
        try:
            with damage_explained(folder):
                self._open()
        except BaseException as error:
            self._let_go()
            if isinstance(error, OSError | RuntimeError | sqlite3.Error):
                raise OntomillError(f"{folder} cannot be opened ({error}). Check the disk, or use a backup.") from None
            raise

    def _open(self) -> None:
        folder = self._folder
        if folder and self.read_only:
            if needs_mending(folder) and folder.can_be_mended():
                with suppress(OntomillError):  # Reading says what is still wrong.
                    Store(folder.path, is_thorough=folder.is_thorough).close()
            self._oxigraph, self.checkpoint_number = folder.open_for_reading()
            return
        self._oxigraph = folder.open_for_writing() if folder else ox.Store()
        if not self.read_only:
            self._indexes.recover()
            self.fusing.follow_settings(lambda outcome: self._commit(Change(), outcome))
            self.checkpoint()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    @property
    def oxigraph(self) -> ox.Store:
        """For reading only. Keep neither it nor its iterators past `close`."""
        if self._oxigraph is None:
            raise OntomillError("The knowledge base is closed. Open it again.")
        return self._oxigraph

    @property
    def fusing(self) -> Fusing:
        return self._indexes.fusing

    @property
    def search_index(self) -> SearchIndex:
        return self._indexes.search(self.checkpoint_number)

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

    def is_outdated(self) -> bool:
        """Whether a writer has published since this read-only store was opened. Cheap."""
        return bool(self.read_only and self._folder and self._folder.latest() != self.checkpoint_number)

    def is_published(self) -> bool:
        """Whether readers see all that was written."""
        return not (self._folder and self._folder.unpublished.exists())

    def replace(self, graphs: Mapping[str, Iterable[ox.Triple]]) -> None:
        """Replaces these named graphs and updates the closure, all or nothing. An empty graph is forgotten."""
        with collector_paused():
            self.replace_prepared((iri, prepared(triples)) for iri, triples in graphs.items())

    def replace_prepared(self, graphs: Iterable[tuple[str, set[Triple]]]) -> None:
        """As `replace`, for graphs that have been through `prepared`, perhaps in another process. It uses them up."""
        if self.read_only:
            raise OntomillError("The knowledge base was opened read-only. Open it without read_only to change it.")
        with collector_paused():
            change = self._difference(graphs)
            if change:
                has_axioms = not change.pages.keys() >= change.inserted.keys()
                with self._disk_errors_explained(), self._fusion_undone_on_error():
                    self.fusing.recover()
                    self._commit(change, self.fusing.update(change.pages))
                    if has_axioms:
                        self.fusing.follow_settings(lambda outcome: self._commit(Change(), outcome))

    def _commit(self, change: Change, outcome: Outcome) -> None:
        delta = self.fusing.delta(change, outcome)
        rules = self._infer(change, delta) if change or delta[0] or delta[1] else self._rules
        self.fusing.prepare()
        self._rules = None
        self._derived.clear()
        if change:
            self._write(change)
        self._rules = rules
        self.fusing.confirm()

    @contextmanager
    def _fusion_undone_on_error(self) -> Iterator[None]:
        try:
            yield
        except BaseException:
            if self._oxigraph is not None:
                self.fusing.abandon()
            raise

    def _difference(self, graphs: Iterable[tuple[str, set[Triple]]]) -> Change:
        change = Change()
        for iri, new in graphs:
            if iri == FUSION_GRAPH:  # as in an export that is loaded: it follows from the others
                continue
            name = graph_name(iri)
            old = {to_triple(quad.triple) for quad in self.oxigraph.quads_for_pattern(None, None, None, name)}
            if old and not new:
                change.dropped.append(str(name))
            if is_page(new) or is_page(old):
                change.pages[str(name)] = set(new)
            change.deleted[str(name)] = old - new
            new -= old
            change.inserted[str(name)] = new
        return change

    def _infer(self, change: Change, delta: Delta) -> RuleIndex:
        """Adds the default graph's part to the change. Returns the rules that will then hold."""
        added, removed, is_stated = delta
        closure = update_closure(self._closure_for(len(added) + len(removed)), self.rules, added, removed, is_stated)
        change.inserted[DEFAULT_GRAPH], change.deleted[DEFAULT_GRAPH] = closure.gained, closure.lost
        return closure.rules

    def _closure_for(self, changed_triples: int) -> Graph:
        """A closure that is smaller than the change is quicker to read whole than to look things up in."""
        larger = self.oxigraph.query(f"ASK {{ SELECT * {{ ?s ?p ?o }} OFFSET {changed_triples} LIMIT 1 }}")
        stored = StoredGraph(self.oxigraph)
        return stored if larger else MemoryGraph(stored.match((None, None, None)))

    def _write(self, change: Change) -> None:
        folder = self._folder
        if folder and len(change) > BULK_QUADS:
            self._write_between_checkpoints(folder, change)
            return
        if folder:
            folder.unpublished.touch()
        with self._indexes.following(change):
            write_atomically(self.oxigraph, change)

    def _write_between_checkpoints(self, folder: Folder, change: Change) -> None:
        self.checkpoint()
        folder.unfinished.touch()
        try:
            with self._indexes.following(change):
                write_in_bulk(self.oxigraph, change)
            folder.publish(self.oxigraph)
        except BaseException:
            self._let_go()  # the next writer starts from the checkpoint
            raise

    def checkpoint(self) -> None:
        """Shows readers everything written so far."""
        if not self.read_only:
            with self._disk_errors_explained():
                if self._folder and self._folder.unpublished.exists():
                    self._folder.publish(self.oxigraph)
                self._indexes.settle()

    def backup(self, target: Path) -> None:
        if not self._folder:
            raise OntomillError("A knowledge base in memory has no files to copy. Export it instead.")
        self.checkpoint()
        number = self.checkpoint_number if self.read_only else self._folder.latest()
        copy_checkpoint(self._folder, number, target, partial(self._indexes.copy_to, number))

    def close(self) -> None:
        try:
            if self._oxigraph is not None:
                self.checkpoint()
                self._oxigraph = None
                self._derived.clear()
                if self._folder and not self.read_only:
                    self._folder.keep_spare_copy()
        finally:
            self._let_go()

    def _let_go(self) -> None:
        self._oxigraph = None
        self._indexes.close()
        if self._folder:
            self._folder.release()

    @contextmanager
    def _disk_errors_explained(self) -> Iterator[None]:
        try:
            with damage_explained(self._folder and self._folder.path):
                yield
        except (OSError, RuntimeError, sqlite3.OperationalError) as error:
            raise OntomillError(
                f"The knowledge base could not be written ({error}). It holds what it held before this step. "
                "Free some disk space and try again."
            ) from None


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
