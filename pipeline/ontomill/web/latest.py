"""Follows a knowledge base while a run writes to it."""

from pathlib import Path

from ontomill.kb.store import Store


class LatestStore:
    """Not safe for threads: `get` closes the store that it returned before, once that is outdated."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._store = Store(folder, read_only=True)

    def get(self) -> Store:
        if self._store.is_outdated():
            outdated, self._store = self._store, Store(self._folder, read_only=True)
            outdated.close()
        return self._store

    def close(self) -> None:
        self._store.close()
