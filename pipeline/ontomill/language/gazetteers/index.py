"""A compiled gazetteer: an SQLite file in the cache, which opens at once and stays on disk."""

import os
import sqlite3
import time
import weakref
from bisect import bisect_left
from collections.abc import Callable, Iterable
from contextlib import closing, suppress
from functools import cached_property
from hashlib import sha256
from itertools import islice
from pathlib import Path
from typing import Any

from ontomill.formats.atomic import replacing
from ontomill.formats.databases import (
    database_flaw,
    discard_if_damaged,
    is_sealed,
    is_small,
    remove_database,
    seal_database,
)
from ontomill.language.gazetteers.entries import MAX_ALIAS_LENGTH, Alias, Entry, Record, Use
from ontomill.language.gazetteers.words import name_key
from ontomill.model.errors import OntomillError
from ontomill.model.garbage import collector_paused
from ontomill.model.resources import cache_folder
from ontomill.model.vocabulary import OM

INDEX_VERSION = 2  # raise it when keys, canonical names or readers change, so that caches are compiled again
MAX_CANDIDATES = 150  # entries looked at for one name, the most populous first
_MAPPED_BYTES = 128 << 20  # shared between workers
_UNUSED_SECONDS = 90 * 24 * 3600
_BATCH = 5000
_TABLES = """
    PRAGMA journal_mode = OFF;
    PRAGMA synchronous = OFF;
    PRAGMA cache_size = -65536;
    CREATE TABLE entries (
        number INTEGER PRIMARY KEY,
        id, label, kind, classes, same_as, located_in, region, population, latitude, longitude
    );
    CREATE TEMPORARY TABLE unsorted (key, number, use, language, text);
    CREATE TABLE aliases (
        key TEXT, number INTEGER, use INTEGER, language TEXT, text TEXT, PRIMARY KEY (key, number, use, language, text)
    ) WITHOUT ROWID;
"""
_ENTRY = "id, label, kind, classes, same_as, located_in, region, population, latitude, longitude"
_CORE = "^"  # stands for the core namespace; no IRI has this character
_USES = list(Use)
_SORT = """
    INSERT OR IGNORE INTO aliases SELECT * FROM unsorted ORDER BY key;
    CREATE INDEX entry_ids ON entries (id);
"""


class Index:
    def __init__(self, path: Path) -> None:
        self._database = sqlite3.connect(f"{path.resolve().as_uri()}?immutable=1", uri=True, check_same_thread=False)
        weakref.finalize(self, self._database.close)
        self._database.execute(f"PRAGMA mmap_size = {_MAPPED_BYTES}")
        self._database.execute("SELECT 1 FROM aliases LIMIT 1")

    def find(self, key: str) -> list[tuple[Entry, Alias]]:
        query = f"""SELECT text, use, language, {_ENTRY} FROM aliases JOIN entries USING (number)
            WHERE key = ? ORDER BY population DESC, number, use LIMIT ?"""
        rows = self._database.execute(query, (key, MAX_CANDIDATES))
        return [(_entry(row[3:]), Alias(row[0], _USES[row[1]], row[2])) for row in rows]

    def find_ids(self, key: str) -> list[str]:
        rows = self._database.execute("SELECT id FROM aliases JOIN entries USING (number) WHERE key = ?", (key,))
        return [identifier for (identifier,) in rows]

    def next_key(self, key: str) -> str:
        """The first key that does not sort before this one; empty if there is none."""
        position = bisect_left(self._keys, key)
        return self._keys[position] if position < len(self._keys) else ""

    @cached_property
    def _keys(self) -> list[str]:
        """In memory, since every word of every text is tried against them."""
        return [key for (key,) in self._database.execute("SELECT DISTINCT key FROM aliases ORDER BY key")]

    def is_from_geonames(self) -> bool:
        """Only GeoNames gives its entries a region code."""
        return any(region for (region,) in self._database.execute("SELECT region FROM entries LIMIT 100"))

    def entry(self, identifier: str) -> Entry | None:
        row = self._database.execute(f"SELECT {_ENTRY} FROM entries WHERE id = ?", (identifier,)).fetchone()
        return _entry(row) if row else None


def _row(entry: Entry) -> tuple[object, ...]:
    identifier, label, kind, classes, same_as, located_in, region, population, position = entry
    lists = " ".join(classes).replace(OM, _CORE), " ".join(same_as)
    return identifier, label, kind, *lists, located_in, region, population, *(position or (None, None))


def _entry(row: tuple[Any, ...]) -> Entry:
    identifier, label, kind, classes, same_as, located_in, region, population, latitude, longitude = row
    position = None if latitude is None else (latitude, longitude)
    lists = tuple(classes.replace(_CORE, OM).split()), tuple(same_as.split())
    return Entry(identifier, label, kind, *lists, located_in, region, population, position)


def alias_key(alias: Alias) -> str:
    return f"={alias.text}" if alias.use == Use.CODE else name_key(alias.text)


def open_index(name: str, fingerprint: str, read: Callable[[], Iterable[Record]]) -> Index:
    """The cached index of this name and content. The first caller compiles it from `read()`; others wait."""
    slot, version = (sha256(text.encode()).hexdigest()[:16] for text in (name, f"{INDEX_VERSION} {fingerprint}"))
    path = cache_folder("gazetteers") / f"{slot}-{version}.sqlite"
    with suppress(OSError):
        os.utime(path)  # marks it as in use
    if index := _if_whole(path):
        return index
    from filelock import FileLock

    with FileLock(path.with_name(f"{slot}.lock")):
        if index := _if_whole(path):
            return index
        discard_if_damaged(path, "It is compiled again.")
        _compile(read(), path)
        seal_database(path)
        _remove_outdated(path, slot)
        return Index(path)


def _if_whole(path: Path) -> Index | None:
    with suppress(sqlite3.Error):
        if path.exists() and not database_flaw(path, is_small(path)):
            if not is_sealed(path):  # An earlier release compiled it. A checksum is quicker to verify than its tables.
                with suppress(OSError):
                    seal_database(path)
            return Index(path)
    return None


def _remove_outdated(current: Path, slot: str) -> None:
    """Earlier versions of this index, and indexes that nothing has opened for a long time."""
    for path in set(current.parent.glob("*.sqlite")) - {current}:
        with suppress(OSError):
            if path.name.startswith(slot) or time.time() - path.stat().st_mtime > _UNUSED_SECONDS:
                remove_database(path)


def _compile(records: Iterable[Record], path: Path) -> None:
    try:
        with replacing(path) as draft, closing(sqlite3.connect(draft)) as database, collector_paused():
            database.executescript(_TABLES)
            _insert(records, database)
            database.executescript(_SORT)
    except sqlite3.Error as error:
        remedy = "Free some disk space, or set ONTOMILL_CACHE to another folder."
        raise OntomillError(f"cannot write a gazetteer index in {path.parent} ({error}). {remedy}") from None


def _insert(records: Iterable[Record], database: sqlite3.Connection) -> None:
    """A repeated id adds its aliases to the first entry of that id."""
    numbers: dict[str, int] = {}
    stream = iter(records)
    while batch := list(islice(stream, _BATCH)):
        entry_rows, alias_rows = [], []
        for entry, aliases in batch:
            if entry.id not in numbers:
                numbers[entry.id] = len(numbers)
                entry_rows.append((numbers[entry.id], *_row(entry)))
            alias_rows += [
                (key, numbers[entry.id], int(alias.use), alias.language, alias.text)
                for alias in aliases
                if len(alias.text) <= MAX_ALIAS_LENGTH and (key := alias_key(alias))
            ]
        database.executemany("INSERT INTO entries VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)", entry_rows)
        database.executemany("INSERT INTO unsorted VALUES (?, ?, ?, ?, ?)", alias_rows)
