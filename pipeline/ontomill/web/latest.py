"""Follows a knowledge base while a run writes to it."""

from pathlib import Path

from ontomill.kb.knowledge_base import KnowledgeBase, store_of
from ontomill.kb.store.store import Store


class LatestStore:
    """Not safe for threads: `get` closes the store that it returned before, once that is outdated."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._kb = KnowledgeBase(folder, read_only=True)

    def get(self) -> Store:
        if store_of(self._kb).is_outdated():
            outdated, self._kb = self._kb, KnowledgeBase(self._folder, read_only=True)
            outdated.close()
        return store_of(self._kb)

    def close(self) -> None:
        self._kb.close()
