"""The packed pages of a knowledge base, in SQLite, with FTS5 as the index from keys to pages.

A row says in which checkpoints it is current. So each reader sees the pages of the checkpoint that it has open, and
what was written for a checkpoint that never came can be taken back.
"""

import sqlite3
import threading
from collections.abc import Iterable, Iterator, Mapping
from functools import lru_cache
from typing import Any

from ontomill.formats.compression import CompressionError, decompress
from ontomill.kb.pages.packing import Packed, PageGraph, key_for, keys_for_terms, keys_of
from ontomill.kb.reasoner.graphs import Pattern
from ontomill.kb.store.terms import Term, Triple

NEVER = 1 << 62  # a checkpoint later than any

SCHEMA = f"""
CREATE TABLE state (is_packing, checkpoint);  -- the latest checkpoint that it was made ready for
CREATE TABLE page (id INTEGER PRIMARY KEY AUTOINCREMENT, graph, born, died DEFAULT {NEVER});
CREATE INDEX page_graph ON page (graph);
CREATE INDEX page_born ON page (born);
CREATE INDEX page_died ON page (died) WHERE died < {NEVER};
CREATE TABLE content (id INTEGER PRIMARY KEY, packed);
CREATE VIRTUAL TABLE lookup USING fts5(keys, content = '', detail = none, columnsize = 0, tokenize = ascii);
INSERT INTO lookup (lookup, rank) VALUES ('hashsize', {32 << 20});  -- a batch is one segment, not dozens to merge
"""
_CURRENT = "born <= :checkpoint AND died > :checkpoint"
_OPEN_PAGES, _KNOWN_PROPERTIES = 128, 1024
_ROWS_AT_ONCE = 1, 32, 1024  # most who ask need only the first


class Shelf:
    def __init__(self, database: sqlite3.Connection, checkpoint: int = NEVER - 1) -> None:
        self.database = database
        self._checkpoint = checkpoint
        self._one_at_a_time = threading.Lock()  # a server's threads share it
        self.page = lru_cache(_OPEN_PAGES)(self._read)
        self._is_used = lru_cache(_KNOWN_PROPERTIES)(lambda term: any(self.graphs([term])))
        [(self.is_packing, self.ready_for)] = self._rows("SELECT * FROM state")
        self._look_again()

    def _look_again(self) -> None:
        self.page.cache_clear()
        self._is_used.cache_clear()
        self.is_empty = not any(self.graphs())

    def _read(self, graph: Term) -> PageGraph | None:
        sql = f"SELECT packed FROM page JOIN content USING (id) WHERE graph = :graph AND {_CURRENT}"
        rows = [] if self.is_empty else self._rows(sql, graph=graph)
        return _opened(rows[0][0]) if rows else None

    def graphs(self, naming: Iterable[Term | None] = ()) -> Iterator[Term]:
        """All, or at least those that have each of these terms."""
        return self._with_keys(keys_for_terms(naming))

    def stating(self, fact: Triple) -> Iterator[Term]:
        is_possible = not self.is_empty and self._is_used(fact[1])  # What is inferred mostly has other properties.
        return self._with_keys([key_for(" ".join(fact))]) if is_possible else iter(())

    def match(self, pattern: Pattern) -> Iterator[tuple[Triple, Term]]:
        if self.is_empty or (pattern[1] and not self._is_used(pattern[1])):
            return
        for graph in self._with_keys(
            keys_for_terms(pattern[::2]) or keys_for_terms(pattern)
        ):  # The fewer, the quicker.
            if page := self.page(graph):
                yield from ((triple, graph) for triple in page.match(pattern))

    def _with_keys(self, keys: list[str]) -> Iterator[Term]:
        tables, order = ("lookup CROSS JOIN page ON id = lookup.rowid", "lookup.rowid") if keys else ("page", "id")
        conditions = f"{order} > :last AND +{_CURRENT}" + " AND lookup MATCH :keys" * bool(keys)
        sql = f"SELECT id, graph FROM {tables} WHERE {conditions} ORDER BY {order} LIMIT :count"
        counts, last = iter(_ROWS_AT_ONCE), 0
        while True:
            count = next(counts, _ROWS_AT_ONCE[-1])
            rows = self._rows(sql, last=last, keys=" ".join(keys), count=count)
            yield from (graph for _, graph in rows)
            if len(rows) < count:
                return
            last = rows[-1][0]

    def _rows(self, sql: str, **values: object) -> list[Any]:
        with self._one_at_a_time:
            return self.database.execute(sql, values | {"checkpoint": self._checkpoint}).fetchall()

    def write(self, pages: Mapping[Term, Packed | None], checkpoint: int) -> None:
        """`checkpoint` is the first that will hold them. None takes a page away."""
        with self.database:
            execute = self.database.execute
            for graph, packed in pages.items():
                execute(f"UPDATE page SET died = ? WHERE graph = ? AND died = {NEVER}", (checkpoint, graph))
                if packed:
                    number = execute("INSERT INTO page (graph, born) VALUES (?, ?)", (graph, checkpoint)).lastrowid
                    execute("INSERT INTO content VALUES (?, ?)", (number, packed.content))
                    execute("INSERT INTO lookup (rowid, keys) VALUES (?, ?)", (number, packed.keys))
        self._look_again()

    def set_packing(self, is_packing: bool) -> None:
        with self.database:
            self.database.execute("UPDATE state SET is_packing = ?", [is_packing])
        self.is_packing = is_packing

    def make_ready_for(self, checkpoint: int) -> None:
        with self.database:
            self.database.execute("UPDATE state SET checkpoint = ?", [checkpoint])
        self.ready_for = checkpoint

    def go_back_to(self, checkpoint: int) -> None:
        with self.database:
            self._delete("born > ?", checkpoint)
            self.database.execute(f"UPDATE page SET died = {NEVER} WHERE died > ? AND died < {NEVER}", [checkpoint])
        self._look_again()

    def drop_before(self, checkpoint: int) -> None:
        """What neither this checkpoint nor a later one holds."""
        with self.database:
            self._delete(f"died <= ? AND died < {NEVER}", checkpoint)

    def _delete(self, condition: str, checkpoint: int) -> None:
        execute = self.database.execute
        for [number] in sorted(execute(f"SELECT id FROM page WHERE {condition}", [checkpoint])):
            [packed] = execute("SELECT packed FROM content WHERE id = ?", [number]).fetchone()
            keys = keys_of(_opened(packed).triples())  # FTS5 forgets a row only when given its words again
            execute("INSERT INTO lookup (lookup, rowid, keys) VALUES ('delete', ?, ?)", (number, keys))
            execute("DELETE FROM content WHERE id = ?", [number])
            execute("DELETE FROM page WHERE id = ?", [number])

    def read_through(self) -> None:
        """Raises `sqlite3.DatabaseError` unless every page agrees with its checksum."""
        for graph in self.graphs():
            self._read(graph)


def _opened(packed: bytes) -> PageGraph:
    try:
        return PageGraph(decompress(packed))
    except CompressionError:
        raise sqlite3.DatabaseError("a page is not as it was written") from None
