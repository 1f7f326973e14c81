"""Which row of a model's vectors belongs to which word, as two sorted arrays.

spaCy keeps a dict of some 700,000 entries, which takes longer to read than the rest of the model.
"""

from bisect import bisect_left
from collections.abc import Iterator, Mapping
from contextlib import suppress
from hashlib import sha256
from pathlib import Path
from zipfile import BadZipFile

import numpy as np
from numpy.typing import NDArray

from ontomill.formats.atomic import replacing
from ontomill.model.resources import cache_folder

NO_ROW = -1


class VectorRows(Mapping[int, int]):
    """By the hash of a word. Stands in for spaCy's `key2row`."""

    def __init__(self, keys: NDArray[np.uint64], rows: NDArray[np.int32]) -> None:
        self._keys, self._rows = keys, rows
        self._plain_keys = keys.data  # gives Python's own integers, which compare faster

    @classmethod
    def read(cls, path: Path) -> "VectorRows":
        """From a model's `key2row` file, which is compiled into the cache on first use."""
        content = path.read_bytes()
        compiled = cache_folder("models") / f"rows-{sha256(content).hexdigest()[:16]}.npz"
        with suppress(OSError, ValueError, EOFError, KeyError, BadZipFile), compiled.open("rb") as file:
            arrays = np.load(file)  # a zip file, whose checksums show damage
            return cls(arrays["keys"], arrays["rows"])
        import srsly  # type: ignore[import-untyped]

        by_key = srsly.msgpack_loads(content)
        keys, rows = np.fromiter(by_key, np.uint64), np.fromiter(by_key.values(), np.int32)
        order = np.argsort(keys)
        keys, rows = keys[order], rows[order]
        with suppress(OSError), replacing(compiled) as draft, draft.open("wb") as file:  # costs only time if it fails
            np.savez(file, keys=keys, rows=rows)
        return cls(keys, rows)

    def __getitem__(self, key: int) -> int:
        at = bisect_left(self._plain_keys, key)
        if at == len(self._keys) or self._plain_keys[at] != key:
            raise KeyError(key)
        return int(self._rows[at])

    def __iter__(self) -> Iterator[int]:
        return iter(self._plain_keys)

    def __len__(self) -> int:
        return len(self._keys)

    def of_many(self, keys: NDArray[np.uint64]) -> NDArray[np.int32]:
        """`NO_ROW` for a word that has no vector."""
        if not self:
            return np.full(len(keys), NO_ROW, np.int32)
        at = np.searchsorted(self._keys, keys).clip(max=len(self) - 1)
        return np.where(self._keys[at] == keys, self._rows[at], NO_ROW)
