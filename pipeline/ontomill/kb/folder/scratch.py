"""Temporary folders inside a knowledge base, from where its files can be linked and need not be copied."""

import shutil
import tempfile
from contextlib import suppress
from pathlib import Path
from uuid import uuid4

from filelock import FileLock

_FOLDER = "scratch"


class Scratch:
    """Its lock tells it from one that a killed process left."""

    def __init__(self, kb: Path) -> None:
        remove_abandoned(kb)
        try:
            self._begin(kb / _FOLDER / uuid4().hex)
        except OSError:  # The knowledge base cannot be written.
            self._begin(Path(tempfile.gettempdir(), f"ontomill-{uuid4().hex}"))

    def _begin(self, path: Path) -> None:
        self.path, self._lock = path, FileLock(path.with_suffix(".lock"), thread_local=False)
        self._lock.acquire()
        path.mkdir(mode=0o700)

    def remove(self) -> None:
        shutil.rmtree(self.path, ignore_errors=True)
        self._lock.release()
        self.path.with_suffix(".lock").unlink(missing_ok=True)


def remove_abandoned(kb: Path) -> None:
    for path in (kb / _FOLDER).glob("*/"):
        with suppress(OSError):  # as when it is in use
            with FileLock(path.with_suffix(".lock"), timeout=0):
                shutil.rmtree(path)
            path.with_suffix(".lock").unlink()
