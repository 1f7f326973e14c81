"""A spaCy model's word vectors, read without the model."""

from functools import cache, lru_cache

import numpy as np
from numpy.typing import NDArray

from ontomill.language.parsing.models import ensure_model

Vector = NDArray[np.float32]
_CACHED_WORDS = 20_000
_SAMPLED_WORDS = 20_000


class Vectors:
    """With no model, or one that has no vectors, they have no dimensions."""

    def __init__(self, model: str | None) -> None:
        folder = ensure_model(model) / "vocab" if model else None
        self._table: Vector = np.zeros((0, 0), np.float32)
        self._keys, self._rows = np.zeros(0, np.uint64), np.zeros(0, np.int32)
        if folder and (folder / "vectors").is_file() and (folder / "key2row").is_file():
            import srsly  # type: ignore[import-untyped]

            rows = srsly.read_msgpack(folder / "key2row")
            keys = np.fromiter(rows, np.uint64, len(rows))
            order = np.argsort(keys)
            self._keys, self._rows = keys[order], np.fromiter(rows.values(), np.int32, len(rows))[order]
            self._table = np.load(folder / "vectors", mmap_mode="r") if rows else self._table
        self.width: int = self._table.shape[1]
        self.zero: Vector = np.zeros(self.width, np.float32)
        self._centre = self._table[:_SAMPLED_WORDS].mean(axis=0) if self.width else self.zero
        self.of = lru_cache(_CACHED_WORDS)(self._of)

    def _of(self, word: str) -> Vector:
        """Of length 1, and without what all words share; zero for an unknown word."""
        from spacy.strings import hash_string  # type: ignore[attr-defined]

        for spelling in dict.fromkeys([word, word.lower(), word.title()]) if self.width else ():
            key = np.uint64(hash_string(spelling.encode(errors="replace").decode()))
            at = int(np.searchsorted(self._keys, key))
            if at < len(self._keys) and self._keys[at] == key:
                vector = self._table[self._rows[at]] - self._centre
                return np.asarray(vector / (np.linalg.norm(vector) or 1), np.float32)
        return self.zero


vectors_of = cache(Vectors)
