"""A knowledge base on disk: one writer's working store, and the checkpoints that it publishes to readers.

knowledge-base.json   versions, and the latest checkpoint's number (`manifest.py`)
working/              the writer's store; between writers, a spare copy of the latest checkpoint
checkpoints/N/        never changed once it has this name; shares its data files with `working` by hard links
pages.sqlite          the packed pages of all checkpoints (`kb/pages`)
*-1.sqlite            the indexes of fusion and of search (`kb/store/indexes.py`)
readers/N-*.lock      held while a reader has checkpoint N open, so that it is not deleted
scratch/              copies of the store into which queries have unpacked pages (`scratch.py`)
unpublished           `working` holds transactions that no checkpoint does
unfinished            `working` is being changed outside a transaction, and must be discarded after a crash
"""

import logging
import os
import re
import shutil
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path

import pyoxigraph as ox
from filelock import BaseFileLock, FileLock, Timeout

from ontomill.formats.atomic import write_whole
from ontomill.kb.folder.copies import Copy
from ontomill.kb.folder.manifest import (
    FIRST_FORMAT_WITH_SHELF,
    FORMAT_VERSION,
    MANIFEST,
    DamageError,
    Manifest,
    read_manifest,
)
from ontomill.kb.folder.scratch import remove_abandoned
from ontomill.kb.pages.keeping import PAGES_FILE, create_shelf, verify_shelf
from ontomill.model.errors import InputError, OntomillError

_WRITER_LOCK = "writer.lock"
_PATIENCE_SECONDS = 1  # a reader may hold the writer's lock for a moment, after a crash
_NUMBER = re.compile("[1-9][0-9]*")

_log = logging.getLogger("ontomill")


class Folder:
    """With `is_thorough`, every file is read to verify it, however large the knowledge base."""

    def __init__(self, path: Path, is_thorough: bool = False) -> None:
        self.path = path
        self.is_thorough = is_thorough
        self.working = Copy(path / "working")
        self.unpublished = path / "unpublished"
        self.unfinished = path / "unfinished"
        self._checkpoints = path / "checkpoints"
        self._readers = path / "readers"
        self._lock: BaseFileLock | None = None

    def checkpoint(self, number: int) -> Copy:
        return Copy(self._checkpoints / str(number))

    def latest(self) -> int:
        return max(self._numbers(), default=0)

    def _numbers(self) -> list[int]:
        return [int(entry.name) for entry in self._checkpoints.glob("*/") if _NUMBER.fullmatch(entry.name)]

    def open_for_writing(self) -> ox.Store:
        if self.path.exists() and not self._is_vacant():
            try:
                read_manifest(self.path)
            except InputError:
                cause = "is not a knowledge base, and not an empty folder."
                raise InputError(f"{cause} Name a new folder.", self.path) from None
        self.path.mkdir(parents=True, exist_ok=True)
        try:
            self._lock = _acquired(self.path / _WRITER_LOCK, _PATIENCE_SECONDS)
        except Timeout:
            raise OntomillError(
                f"{self.path} is being written by another process. Wait for it to finish; "
                "query, search, explain and export work meanwhile."
            ) from None
        if not (self.path / MANIFEST).exists():
            Manifest().write(self.path)
        if self.has_shelf():
            verify_shelf(self.path, read_manifest(self.path).checkpoint, self.is_thorough)
        self._choose_working_store()
        manifest = read_manifest(self.path)
        if not self.has_shelf():  # What an earlier release wrote stays unpacked, and so answers as quickly as it did.
            create_shelf(self.path, manifest.format >= FIRST_FORMAT_WITH_SHELF, self.next_number() - 1)
        if manifest.format < FORMAT_VERSION:
            manifest._replace(format=FORMAT_VERSION).write(self.path)
        remove_abandoned(self.path)
        self.working.unseal()
        is_new = not self.working.path.exists()
        store = ox.Store(self.working.path)
        if is_new:
            self.unfinished.unlink()
        return store

    def has_shelf(self) -> bool:
        """Or should have."""
        is_begun = self.next_number() > 1 or (self.path / PAGES_FILE).exists()
        return is_begun and read_manifest(self.path).format >= FIRST_FORMAT_WITH_SHELF

    def earliest(self) -> int:
        return min(self._numbers(), default=0)

    def _is_vacant(self) -> bool:
        return self.path.is_dir() and all(
            entry.name == _WRITER_LOCK or entry.name.startswith(".") for entry in self.path.iterdir()
        )

    def _choose_working_store(self) -> None:
        """Goes on from the newest copy that is whole. Nothing is deleted unless there is one."""
        latest = self.checkpoint(self.latest())
        published, own = self.checkpoint_flaw(self.latest()), self.working_flaw()
        is_there = self.working.path.exists() and not self.unfinished.exists()
        if published and (own or not is_there):
            raise DamageError(self.path, f"{published}, and it has no second copy that is whole")
        if published:
            _log.warning("warning: %s is damaged: %s. It is restored from the working store.", self.path, published)
        elif own:
            loss = " Changes since then are lost: run or load them again." * self.unpublished.exists()
            _log.warning("warning: %s is damaged: %s. It goes on from its checkpoint.%s", self.path, own, loss)
        if not published and (own or not is_there or not self.unpublished.exists()):
            self._reset_working_store()
        if published or (self.latest() and (latest.number is None or latest.was_copied())):
            self.unpublished.touch()  # The next checkpoint has checksums of its own.

    def checkpoint_flaw(self, number: int) -> str | None:
        expected, checkpoint = read_manifest(self.path).checkpoint, self.checkpoint(number)
        if number < expected:
            return f"{self.checkpoint(expected).path} is missing"
        if not number:
            is_new = self.unpublished.exists() or self.unfinished.exists() or not self.working.path.exists()
            return None if is_new or read_manifest(self.path).format > 1 else self._flaw_of_format_1()
        if checkpoint.number not in (None, number):
            return f"{checkpoint.path} is another checkpoint than its name says"
        if checkpoint.number is None and expected:
            return f"{checkpoint.path} has no checksums"
        return checkpoint.flaw(self.is_thorough)

    def _flaw_of_format_1(self) -> str | None:
        """Its manifest does not say whether there was a checkpoint, so the working store must."""
        is_empty = not self.working.flaw() and not any(True for _ in ox.Store.read_only(str(self.working.path)))
        return None if is_empty else f"{self._checkpoints} has no checkpoint"

    def working_flaw(self) -> str | None:
        """Only while no writer has it open."""
        if self.unfinished.exists() or not self.working.path.exists():
            return None
        if self.working.number is None:
            return self.working.flaw_beside(self.checkpoint(self.latest())) or self.working.flaw(self.is_thorough)
        if self.working.number < read_manifest(self.path).checkpoint:
            return f"{self.working.path} is of an earlier checkpoint"
        return self.working.flaw(self.is_thorough)

    def keep_spare_copy(self) -> None:
        """Once the writer has let go of its store, so that the two copies do not take twice the disk."""
        with suppress(OSError, RuntimeError):
            ox.Store(self.working.path)  # fails while a forgotten iterator keeps it open, and so may still change it
            self._reset_working_store()

    def _reset_working_store(self) -> None:
        """To the latest checkpoint, with which it then shares every large file. It must not be open."""
        self.unfinished.touch()
        self.unpublished.unlink(missing_ok=True)
        shutil.rmtree(self.working.path, ignore_errors=True)
        if latest := self.latest():
            self.checkpoint(latest).share_with(self.working.path)
            self.unfinished.unlink()

    def open_for_reading(self) -> tuple[ox.Store, int]:
        """The latest checkpoint and its number. Before the first, an empty store and 0."""
        while True:
            self.release()
            if number := self.latest():
                with suppress(OSError):  # nobody deletes from a folder that cannot be written
                    self._lock = _acquired(self._readers / f"{number}-{os.urandom(8).hex()}.lock")
            flaw = self.checkpoint_flaw(number)
            if number != self.latest():
                continue
            if flaw:
                raise DamageError(self.path, flaw)
            if self.has_shelf():
                verify_shelf(self.path, number, self.is_thorough)
            return ox.Store.read_only(str(self.checkpoint(number).path)) if number else ox.Store(), number

    def can_be_mended(self) -> bool:
        """Whether it may be written, and has no writer."""
        try:
            _acquired(self.path / _WRITER_LOCK).release()
        except OSError:  # Timeout is one
            return False
        return True

    def publish(self, store: ox.Store, notes: Mapping[str, str]) -> None:
        """`notes` are small files that go with the checkpoint, by name."""
        draft, number = Copy(self._checkpoints / "draft"), self.next_number()
        for leftover in self._checkpoints.glob("draft*"):
            shutil.rmtree(leftover)
        self._checkpoints.mkdir(exist_ok=True)
        store.flush()
        store.backup(draft.path)
        for name, text in notes.items():
            write_whole(draft.path / name, text)
        draft.seal(number, self.checkpoint(self.latest()))
        draft.path.rename(self.checkpoint(number).path)
        Manifest(checkpoint=number).write(self.path)
        self.unfinished.unlink(missing_ok=True)
        self.unpublished.unlink(missing_ok=True)
        for earlier in set(self._numbers()) - {number}:
            if not self._is_read(earlier):
                shutil.rmtree(self.checkpoint(earlier).path, ignore_errors=True)

    def next_number(self) -> int:
        return max(self.latest(), read_manifest(self.path).checkpoint) + 1

    def _is_read(self, number: int) -> bool:
        for lease in self._readers.glob(f"{number}-*.lock"):
            try:
                _acquired(lease).release()
            except OSError:
                return True
            lease.unlink(missing_ok=True)
        return False

    def release(self) -> None:
        if self._lock:
            self._lock.release()
            if Path(self._lock.lock_file).parent.name == self._readers.name:
                Path(self._lock.lock_file).unlink(missing_ok=True)
            self._lock = None


def _acquired(path: Path, timeout: float = 0) -> BaseFileLock:
    lock = FileLock(path, timeout=timeout, thread_local=False)
    lock.acquire()
    return lock
