"""Where a store's quads are kept, and how a change gets there whole: pyoxigraph, the shelf and the checkpoints."""

import sqlite3
from abc import abstractmethod
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any, Self

import pyoxigraph as ox

from ontomill.formats.databases import close_database
from ontomill.kb.folder.backups import copy_checkpoint
from ontomill.kb.folder.folder import Folder
from ontomill.kb.folder.manifest import damage_explained
from ontomill.kb.pages.keeping import PAGES_FILE, copy_shelf, empty_shelf, shelf_for_reading, shelf_for_writing
from ontomill.kb.pages.shelf import Shelf
from ontomill.kb.search.index import SearchIndex
from ontomill.kb.store.changes import DEFAULT_GRAPH, Change
from ontomill.kb.store.fusing import Fusing
from ontomill.kb.store.indexes import Indexes, needs_mending
from ontomill.kb.store.lookups import Lookups
from ontomill.kb.store.subjects import Subjects
from ontomill.kb.store.tally import TALLY_FILE, Tally, recount
from ontomill.kb.store.terms import Term, Triple
from ontomill.kb.store.writing import write_atomically, write_in_bulk
from ontomill.model.errors import OntomillError

BULK_QUADS = 10_000  # a larger change is written outside a transaction, between two checkpoints

_CLOSED = "The knowledge base is closed. Open it again."


class Storage(Lookups):
    """With no folder, it is in memory. A read-only one shows the latest checkpoint, and works beside a writer.

    What is damaged and has a whole source is mended on opening. `is_thorough` reads every file to find it.
    """

    def __init__(self, folder: Path | None, read_only: bool = False, is_thorough: bool = False) -> None:
        self.read_only = read_only
        self.checkpoint_number = 0  # the checkpoint that a read-only store shows
        self._folder = Folder(Path(folder), is_thorough) if folder is not None else None
        self._derived: dict[object, Any] = {}
        self._oxigraph: ox.Store | None = None
        self._shelf: Shelf | None = None
        self._subjects = Subjects() if folder and not read_only else None
        self._tally: Tally | None = None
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
                    type(self)(folder.path, is_thorough=folder.is_thorough).close()
            self._oxigraph, self.checkpoint_number = folder.open_for_reading()
            number = self.checkpoint_number
            self._shelf = shelf_for_reading(folder.path, number) if folder.has_shelf() else empty_shelf(number)
            self._tally = Tally.read(folder.checkpoint(number).path)
            return
        self._oxigraph = folder.open_for_writing() if folder else ox.Store()
        self._shelf = shelf_for_writing(folder.path, folder.next_number() - 1) if folder else empty_shelf()
        if folder and not folder.unpublished.exists():
            self._tally = Tally.read(folder.checkpoint(folder.latest()).path) if folder.latest() else Tally()
        if not self.read_only:
            self._indexes.recover()
            self._follow_settings()
            self.checkpoint()

    @abstractmethod
    def _follow_settings(self) -> None:
        """Brings what is stored into step with the ontologies and with this release."""

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    @property
    def oxigraph(self) -> ox.Store:
        """All but the packed pages, for reading only. Keep neither it nor its iterators past `close`."""
        if self._oxigraph is None:
            raise OntomillError(_CLOSED)
        return self._oxigraph

    @property
    def shelf(self) -> Shelf:
        if self._shelf is None:
            raise OntomillError(_CLOSED)
        return self._shelf

    def remembered(self, subject: Term) -> set[Triple] | None:
        return self._subjects.triples_of(self.oxigraph, subject) if self._subjects else None

    @property
    def folder(self) -> Folder | None:
        return self._folder

    @property
    def tally(self) -> Tally:
        if self._tally is None:
            self._tally = recount(self, self.fusing.counted_in)
        return self._tally

    @property
    def fusing(self) -> Fusing:
        return self._indexes.fusing

    @property
    def search_index(self) -> SearchIndex:
        return self._indexes.search(self.checkpoint_number)

    def is_outdated(self) -> bool:
        """Whether a writer has published since this read-only store was opened. Cheap."""
        return bool(self.read_only and self._folder and self._folder.latest() != self.checkpoint_number)

    def is_published(self) -> bool:
        """Whether readers see all that was written."""
        return not (self._folder and self._folder.unpublished.exists())

    def rearrange(self, change: Change) -> None:
        """Writes a change that only moves pages between pyoxigraph and the shelf."""
        self._refuse_if_read_only()
        with self._disk_errors_explained():
            self._derived.clear()
            self._write(change, self._tally)

    def compact(self) -> None:
        """Gives back the disk that deleted quads still take."""
        if self._folder:
            with self._disk_errors_explained():
                self._folder.unpublished.touch()
                self.oxigraph.optimize()
                self._derived.clear()
                self._oxigraph = None  # RocksDB keeps its log of the deletions until it is opened again.
                self._oxigraph = ox.Store(self._folder.working.path)

    def _refuse_if_read_only(self) -> None:
        if self.read_only:
            raise OntomillError("The knowledge base was opened read-only. Open it without read_only to change it.")

    def _write(self, change: Change, tally: Tally | None) -> None:
        folder = self._folder
        if folder and (change.packed or change.quads() > BULK_QUADS):
            self._write_between_checkpoints(folder, change, tally)
            return
        if folder:
            folder.unpublished.touch()
        self._tally = None  # until the outcome is known
        with self._indexes.following(change):
            write_atomically(self.oxigraph, change)
            self._remember(change)
        self._tally = tally

    def _write_between_checkpoints(self, folder: Folder, change: Change, tally: Tally | None) -> None:
        """No transaction spans pyoxigraph and the shelf, or a bulk load."""
        if folder.unpublished.exists():
            self._publish(folder, self._tally)  # not counted now, since fusion is already ahead
        folder.unfinished.touch()
        try:
            with self._indexes.following(change):
                self.shelf.write(change.packed, folder.next_number())
                # With the checkpoint paid for, a bulk load is the quicker far sooner.
                (write_in_bulk if change.quads() > BULK_QUADS // 10 else write_atomically)(self.oxigraph, change)
                self._remember(change)
            self._tally = tally
            self._publish(folder, self.tally)
        except BaseException:
            self._let_go()  # the next writer starts from the checkpoint
            raise

    def _remember(self, change: Change) -> None:
        if self._subjects:
            self._subjects.follow(change.inserted.get(DEFAULT_GRAPH, ()), change.deleted.get(DEFAULT_GRAPH, ()))

    def _publish(self, folder: Folder, tally: Tally | None) -> None:
        self.shelf.make_ready_for(folder.next_number())
        folder.publish(self.oxigraph, {TALLY_FILE: tally.to_json()} if tally else {})
        self.shelf.drop_before(folder.earliest())

    def checkpoint(self) -> None:
        """Shows readers everything written so far."""
        if not self.read_only:
            with self._disk_errors_explained():
                if self._folder and self._folder.unpublished.exists():
                    self._publish(self._folder, self.tally)
                self._indexes.settle()

    def backup(self, target: Path) -> None:
        if not self._folder:
            raise OntomillError("A knowledge base in memory has no files to copy. Export it instead.")
        self.checkpoint()
        number = self.checkpoint_number if self.read_only else self._folder.latest()

        def add_databases(draft: Path) -> None:
            copy_shelf(self.shelf, number, draft)
            self._indexes.copy_to(number, draft)

        with damage_explained(self._folder.path):
            copy_checkpoint(self._folder, number, target, add_databases)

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
        self._derived.clear()
        self._indexes.close()
        if shelf := self._shelf:
            self._shelf = None
            if self._folder and not self.read_only:
                close_database(shelf.database, self._folder.path / PAGES_FILE)
            shelf.database.close()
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
