"""The indexes beside a store, fusion's and the search's. Both can be made again from it."""

import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from ontomill.formats.databases import close_database, database_flaw, discard_if_damaged
from ontomill.fusion.index import INDEX_FILE
from ontomill.kb.folder.folder import Folder
from ontomill.kb.folder.manifest import DamageError, read_manifest
from ontomill.kb.search.index import SEARCH_FILE, SearchIndex
from ontomill.kb.search.indexing import Indexer
from ontomill.kb.search.keeping import copy_index, index_in_memory, open_indexer, stored_index
from ontomill.kb.store.changes import Change
from ontomill.kb.store.fusing import Fusing
from ontomill.kb.store.lookups import Lookups

_CONSEQUENCES = {
    INDEX_FILE: "It is made again, without the times at which facts were first stored.",
    SEARCH_FILE: "It is made again.",
}


def needs_mending(folder: Folder) -> bool:
    """Whether a writer has died or a file is damaged, so that a reader should open it for writing first."""
    is_indexed = read_manifest(folder.path).format > 1
    paths = [folder.path / name for name in _CONSEQUENCES if is_indexed]
    return bool(
        folder.unpublished.exists()
        or (folder.unfinished.exists() and folder.latest())
        or folder.checkpoint_flaw(folder.latest())
        or any(not path.exists() or database_flaw(path, folder.is_thorough) for path in paths)
        or (folder.is_thorough and folder.can_be_mended() and folder.working_flaw())
    )


class Indexes:
    def __init__(self, store: Lookups, folder: Folder | None, read_only: bool) -> None:
        self._store = store
        self._folder = folder
        self._read_only = read_only
        self._fusing: Fusing | None = None
        self._indexer: Indexer | None = None  # only a writer with a folder has one
        self._search: SearchIndex | None = None

    @property
    def fusing(self) -> Fusing:
        if self._fusing is None:
            path = self._folder.path if self._folder else None
            if path and self._read_only and (flaw := database_flaw(path / INDEX_FILE)):
                raise DamageError(path, f"{INDEX_FILE} {flaw}", "Open it where it can be written, which mends it.")
            self._fusing = Fusing(self._store, path, self._read_only)
        return self._fusing

    def search(self, checkpoint: int) -> SearchIndex:
        """Where there is none on disk, as in format 1, it is made in memory."""
        if self._indexer:
            return SearchIndex(self._indexer.database)
        if self._search is None:
            stored = stored_index(self._folder.path, checkpoint) if self._folder else None
            self._search = stored or index_in_memory(self._store)
        return self._search

    def recover(self) -> None:
        """Brings them into step with the store that a writer has just opened."""
        if folder := self._folder:
            for name, consequence in _CONSEQUENCES.items():
                discard_if_damaged(folder.path / name, consequence, folder.is_thorough)
            self._indexer = open_indexer(self._store, folder.path)
            is_published = not folder.unpublished.exists()
            self._indexer.catch_up(folder.latest() if is_published else folder.next_number())
        self.fusing.recover()

    @contextmanager
    def following(self, change: Change) -> Iterator[None]:
        """Around the writing of a change."""
        self._search = None
        if self._indexer:
            self._indexer.announce(change)
        yield
        if self._indexer and self._folder:
            self._indexer.catch_up(self._folder.next_number())

    def settle(self) -> None:
        """The latest checkpoint holds all that was written."""
        if self._fusing:
            self._fusing.forget_journal()
        if self._indexer:
            self._indexer.settle()

    def copy_to(self, checkpoint: int, target: Path) -> None:
        if folder := self._folder:
            self.fusing.copy_to(target, lambda: folder.latest() == checkpoint)
            if (target / INDEX_FILE).exists():
                close_database(sqlite3.connect(target / INDEX_FILE), target / INDEX_FILE)
            copy_index(folder.path, checkpoint, target)

    def close(self) -> None:
        search = self._indexer or self._search
        databases = {INDEX_FILE: self._fusing and self._fusing.index.database, SEARCH_FILE: search and search.database}
        self._fusing = self._indexer = self._search = None
        for name, database in databases.items():
            if database and self._folder and not self._read_only:
                close_database(database, self._folder.path / name)
            elif database:
                database.close()
