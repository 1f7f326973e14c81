"""A knowledge base on disk: one writer's working store, and the checkpoints that it publishes to readers.

knowledge-base.json   the versions of the format and of the IRI scheme
working/              the writer's store; it can always be made again from the latest checkpoint
checkpoints/N/        never changed once it has this name; shares its data files with `working` by hard links
fusion-1.sqlite       fusion's index (`fusing.py`)
readers/N-*.lock      held while a reader has checkpoint N open, so that it is not deleted
unpublished           `working` holds transactions that no checkpoint does
unfinished            `working` is being changed outside a transaction, and must be discarded after a crash
"""

import json
import os
import shutil
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

import pyoxigraph as ox
from filelock import BaseFileLock, FileLock, Timeout

from ontomill.formats.atomic import write_whole
from ontomill.model.errors import InputError, OntomillError
from ontomill.model.vocabulary import IRI_SCHEME_VERSION

FORMAT_VERSION = 2  # 2: the default graph is fused, which a release that knows only 1 would undo
MANIFEST = "knowledge-base.json"
_WRITER_LOCK = "writer.lock"
_PATIENCE_SECONDS = 1  # a reader may hold the writer's lock for a moment, after a crash
_KEPT_CHECKPOINTS = 2  # the one before the latest may be about to get a reader


class Folder:
    def __init__(self, path: Path) -> None:
        self.path = path
        self.working = path / "working"
        self.unpublished = path / "unpublished"
        self.unfinished = path / "unfinished"
        self._checkpoints = path / "checkpoints"
        self._readers = path / "readers"
        self._lock: BaseFileLock | None = None

    def open_for_writing(self) -> ox.Store:
        if (self.path / MANIFEST).exists():
            self._check_versions()
        elif self.path.exists() and not self._is_vacant():
            raise InputError("is not a knowledge base, and not an empty folder. Name a new folder.", self.path)
        self.path.mkdir(parents=True, exist_ok=True)
        try:
            self._lock = _acquired(self.path / _WRITER_LOCK, _PATIENCE_SECONDS)
        except Timeout:
            raise OntomillError(
                f"{self.path} is being written by another process. Wait for it to finish; "
                "query, search, explain and export work meanwhile."
            ) from None
        if not (self.path / MANIFEST).exists() or self._check_versions() < FORMAT_VERSION:
            versions = {"format": FORMAT_VERSION, "iri_scheme": IRI_SCHEME_VERSION}
            write_whole(self.path / MANIFEST, json.dumps(versions) + "\n")
        return self._open_working_store()

    def _is_vacant(self) -> bool:
        return self.path.is_dir() and all(
            entry.name == _WRITER_LOCK or entry.name.startswith(".") for entry in self.path.iterdir()
        )

    def _check_versions(self) -> int:
        """Returns the format's version."""
        try:
            manifest = json.loads((self.path / MANIFEST).read_bytes())
            newer = manifest["format"] > FORMAT_VERSION or manifest["iri_scheme"] > IRI_SCHEME_VERSION
        except (FileNotFoundError, NotADirectoryError):
            raise InputError("is not a knowledge base. Make one with `ontomill run` or `load`.", self.path) from None
        except (ValueError, KeyError, TypeError):
            raise OntomillError(f"{self.path / MANIFEST} is damaged. Restore it from a backup.") from None
        if newer:
            raise OntomillError(f"{self.path} was written by a newer ontomill. Upgrade ontomill to open it.")
        if manifest["iri_scheme"] < IRI_SCHEME_VERSION:  # New pages would name the same things by other IRIs.
            raise OntomillError(
                f"{self.path} has IRI scheme {manifest['iri_scheme']}, and this ontomill cannot migrate it to scheme "
                f"{IRI_SCHEME_VERSION}. Nothing was changed. Use the ontomill that wrote it, or run into a new folder."
            )
        return int(manifest["format"])

    def _open_working_store(self) -> ox.Store:
        """Only for the holder of the writer's lock."""
        if self.unfinished.exists() or not self.working.exists():
            self.unfinished.touch()
            shutil.rmtree(self.working, ignore_errors=True)
            if latest := self.latest():
                shutil.copytree(self._checkpoints / str(latest), self.working, copy_function=_share_or_copy)
            store = ox.Store(self.working)
            self.unfinished.unlink()
            return store
        for diary in self.working.glob("LOG.old.*"):  # RocksDB sets one aside at each opening
            diary.unlink()
        return ox.Store(self.working)

    def open_for_reading(self) -> tuple[ox.Store, int]:
        """The latest checkpoint and its number. Before the first, an empty store and 0."""
        self._check_versions()
        if self.unpublished.exists():
            self._publish_for_dead_writer()
        while number := self.latest():
            with suppress(OSError):  # nobody deletes from a folder that cannot be written
                self._lock = _acquired(self._readers / f"{number}-{os.urandom(8).hex()}.lock")
            if number == self.latest():
                return ox.Store.read_only(str(self._checkpoints / str(number))), number
            self.release()
        return ox.Store(), 0

    def _publish_for_dead_writer(self) -> None:
        """Does nothing if the writer lives, or if the folder cannot be written."""
        with suppress(OSError, RuntimeError):
            self._lock = _acquired(self.path / _WRITER_LOCK)
            self.publish(self._open_working_store())
        self.release()

    def latest(self) -> int:
        return max(self._numbers(), default=0)

    def _numbers(self) -> list[int]:
        return sorted(int(entry.name) for entry in self._checkpoints.glob("[0-9]*"))

    def publish(self, store: ox.Store) -> None:
        draft = self._checkpoints / "draft"
        for leftover in self._checkpoints.glob("draft*"):
            shutil.rmtree(leftover)
        self._checkpoints.mkdir(exist_ok=True)
        store.flush()
        store.backup(draft)
        draft.rename(self._checkpoints / str(self.latest() + 1))
        self.unfinished.unlink(missing_ok=True)
        self.unpublished.unlink(missing_ok=True)
        for number in self._numbers()[:-_KEPT_CHECKPOINTS]:
            if not self._is_read(number):
                shutil.rmtree(self._checkpoints / str(number), ignore_errors=True)

    def _is_read(self, number: int) -> bool:
        for lease in self._readers.glob(f"{number}-*.lock"):
            try:
                _acquired(lease).release()
            except OSError:  # Timeout is one
                return True
            lease.unlink(missing_ok=True)
        return False

    def copy_checkpoint(self, number: int, target: Path, add_indexes: Callable[[], None]) -> None:
        """A knowledge base of its own, which shares no file with this one. Its manifest comes last."""
        if target.exists() and (not target.is_dir() or any(target.iterdir())):
            raise InputError("already exists. Name a new folder for the copy.", target)
        target.mkdir(parents=True, exist_ok=True)
        if number:
            shutil.copytree(self._checkpoints / str(number), target / self._checkpoints.name / str(number))
        add_indexes()
        shutil.copy(self.path / MANIFEST, target)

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


def _share_or_copy(source: str, target: str) -> None:
    """RocksDB never changes a table file, so two stores can share it."""
    if source.endswith(".sst"):
        with suppress(OSError):
            os.link(source, target)
            return
    shutil.copyfile(source, target)
