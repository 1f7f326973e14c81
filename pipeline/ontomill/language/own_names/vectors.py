"""A spaCy model's word vectors, read without the model."""

from collections.abc import Mapping
from functools import cache, lru_cache

import numpy as np
from numpy.typing import NDArray

from ontomill.language.parsing.models import ensure_model
from ontomill.language.parsing.vector_rows import VectorRows

Vector = NDArray[np.float32]
_CACHED_WORDS = 20_000
_SAMPLED_WORDS = 20_000


class Vectors:
    """With no model, or one that has no vectors, they have no dimensions."""

    def __init__(self, model: str | None) -> None:
        folder = ensure_model(model) / "vocab" if model else None
        self._table: Vector = np.zeros((0, 0), np.float32)
        self._rows: Mapping[int, int] = {}
        if folder and (folder / "vectors").is_file() and (folder / "key2row").is_file():
            self._rows = VectorRows.read(folder / "key2row")
            self._table = np.load(folder / "vectors", mmap_mode="r") if self._rows else self._table
        self.width: int = self._table.shape[1]
        self.zero: Vector = np.zeros(self.width, np.float32)
        self._centre = self._table[:_SAMPLED_WORDS].mean(axis=0) if self.width else self.zero
        self.of = lru_cache(_CACHED_WORDS)(self._of)

    def _of(self, word: str) -> Vector:
        """Of length 1, and without what all words share; zero for an unknown word."""
        from spacy.strings import hash_string  # type: ignore[attr-defined]

        for spelling in dict.fromkeys([word, word.lower(), word.title()]) if self.width else ():
            if (row := self._rows.get(hash_string(spelling.encode(errors="replace").decode()))) is not None:
                vector = self._table[row] - self._centre
                return np.asarray(vector / (np.linalg.norm(vector) or 1), np.float32)
        return self.zero


vectors_of = cache(Vectors)
