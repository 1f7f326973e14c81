"""The search index, in SQLite's FTS5, and its look-ups. It holds no text, and follows from the store alone.

A document's row says in which checkpoints it is current, so each reader searches the checkpoint that it has open.
Names are only ever added: what a look-up gives is to be checked against the store.
"""

import json
import sqlite3
import threading
import zlib
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass
from typing import Any

import Stemmer

from ontomill.kb.search.words import ASCII_SYMBOLS, fold, stems, tokens

SEARCH_FILE = "search-1.sqlite"
LATEST = 1 << 62  # the checkpoint that a writer sees
# Events' labels, and the sentences that label statements and documents, far outnumber names. So they are kept apart.
# The first table may hold anything, and the second also what belongs in the third.
NAME_TABLES = PLAIN_NAMES, EVENT_NAMES, SENTENCES = "name_words", "event_words", "sentence_words"

_TOKENIZER = f"""content = '', tokenize = "ascii tokenchars '_{ASCII_SYMBOLS}'" """
SCHEMA = f"""
CREATE TABLE document (id INTEGER PRIMARY KEY AUTOINCREMENT, iri, digest, published, site, born, died);
CREATE INDEX document_iri ON document (iri);
CREATE INDEX document_published ON document (published, iri, born, died);
CREATE INDEX document_site ON document (site, published);
CREATE VIRTUAL TABLE document_words USING fts5(title, text, joined, {_TOKENIZER});
CREATE TABLE language (code PRIMARY KEY) WITHOUT ROWID;
CREATE TABLE form (stem, language, word, PRIMARY KEY (stem, language, word)) WITHOUT ROWID;
CREATE TABLE name (id INTEGER PRIMARY KEY, term);
CREATE TABLE mentioned (term PRIMARY KEY, documents) WITHOUT ROWID;  -- what has no row has one document at most
CREATE INDEX mentioned_most ON mentioned (documents DESC, term);
CREATE TABLE counted (checkpoint);  -- the one for which `mentioned` is right
INSERT INTO counted VALUES (NULL);
CREATE TABLE pending (iri PRIMARY KEY) WITHOUT ROWID;  -- documents that changed since the latest checkpoint
CREATE TABLE outdated (documents, names);
INSERT INTO outdated VALUES (0, 0);
""" + "".join(
    f"CREATE VIRTUAL TABLE {table} USING fts5(words, detail = none, columnsize = 0, {_TOKENIZER});"
    for table in NAME_TABLES
)
STAMP = zlib.crc32((Stemmer.version() + SCHEMA).encode()) >> 1  # other stemmers or tables need another index
_RELEVANCE = "bm25(document_words, 3, 1, 0.5)"  # a word counts thrice in the title
_NEWEST = "published DESC, iri DESC"
_IS_CURRENT = "born <= :checkpoint AND (died IS NULL OR died > :checkpoint)"
_ROWS_AT_ONCE = 100


@dataclass(frozen=True)
class Selection:
    """Every part that is given must hold."""

    words: str = ""  # in FTS5's syntax
    among: Collection[str] | None = None  # documents' IRIs
    since: str = ""
    until: str = ""
    site: str = ""


class SearchIndex:
    def __init__(self, database: sqlite3.Connection, checkpoint: int = LATEST) -> None:
        self.database = database
        self._checkpoint = checkpoint
        self._one_at_a_time = threading.Lock()  # a server's threads share it

    def documents(self, selection: Selection, limit: int, offset: int = 0) -> tuple[int, list[str]]:
        """How many there are, and some of them."""
        return self.count(selection), self.ranked(selection, limit, offset)

    def count(self, selection: Selection, most: int | None = None) -> int:
        found, values = self._found(selection)
        sql = f"SELECT count(*) FROM (SELECT 1 {found} LIMIT :most)"
        count: int = self._column(sql, values | {"most": -1 if most is None else most})[0]
        return count

    def ranked(self, selection: Selection, limit: int, offset: int = 0) -> list[str]:
        """The most relevant first, and then the newest."""
        found, values = self._found(selection)
        order = f"{_RELEVANCE}, " * bool(selection.words) + "+" * (selection.among is not None) + _NEWEST
        page = {"limit": min(limit, LATEST), "offset": min(offset, LATEST)}
        return self._column(f"SELECT iri {found} ORDER BY {order} LIMIT :limit OFFSET :offset", values | page)

    def roughly_ranked(self, words: str, documents: Collection[str]) -> list[str]:
        """Those with the words in their title first, and then the newest. BM25 would read every use of each word."""
        listed = f"json_each(:among) CROSS JOIN document ON iri = value WHERE {_IS_CURRENT}"
        titled = "SELECT rowid FROM document_words(:words) WHERE rowid >= (SELECT min(number) FROM listed)"
        sql = f"WITH listed AS (SELECT document.id AS number, iri, published FROM {listed}) "
        values = {"words": f"title : ({words})", "among": json.dumps(list(documents)), "checkpoint": self._checkpoint}
        return self._column(f"{sql} SELECT iri FROM listed ORDER BY number NOT IN ({titled}), {_NEWEST}", values)

    def each_document(self, selection: Selection) -> Iterator[str]:
        """In an order that takes no sorting: the newest first, or with words the last read."""
        found, values = self._found(selection)
        order = "document_words.rowid DESC" if selection.words else "+" * (selection.among is not None) + _NEWEST
        return self._each(f"SELECT iri {found} ORDER BY {order}", values)

    def _found(self, selection: Selection) -> tuple[str, dict[str, Any]]:
        """A query from FROM on, and its values."""
        listed = "(SELECT value FROM json_each(:among))"
        among = f"+document_words.rowid IN (SELECT id FROM document WHERE iri IN {listed})"
        unindexed = "+" * (selection.among is not None)
        conditions = {
            _IS_CURRENT: True,
            "document_words MATCH :words": selection.words,
            among if selection.words else f"iri IN {listed}": selection.among is not None,
            f"{unindexed}published >= :since": selection.since,
            f"{unindexed}published > '' AND {unindexed}published < :until || '~'": selection.until,
            f"{unindexed}site = :site": selection.site,
        }
        tables = "document_words CROSS JOIN document ON id = document_words.rowid" if selection.words else "document"
        values = vars(selection) | {"among": json.dumps(list(selection.among or ())), "checkpoint": self._checkpoint}
        values["site"] = site_key(selection.site)
        return f"FROM {tables} WHERE {' AND '.join(sql for sql, applies in conditions.items() if applies)}", values

    def starting_with(self, start: str) -> list[str]:
        """The documents whose IRIs do."""
        sql = f"SELECT iri FROM document WHERE iri >= :start AND iri < :start || char(1114111) AND {_IS_CURRENT}"
        return self._column(sql, {"start": start, "checkpoint": self._checkpoint})

    def size(self) -> int:
        """Roughly how many documents there are."""
        return self._column("SELECT max(id) FROM document", ())[0] or 0

    def published(self, documents: Collection[str]) -> list[str]:
        found, values = self._found(Selection(among=documents))
        return self._column(f"SELECT published {found}", values)

    def mention_count(self, term: str) -> int | None:
        """None if it has no row, or if the rows are not those of this checkpoint."""
        sql = "SELECT documents FROM mentioned, counted WHERE term = ? AND checkpoint <= ?"
        return next(iter(self._column(sql, (term, self._checkpoint))), None)

    def mention_counts(self, terms: Collection[str]) -> dict[str, int]:
        """For ranking: while a writer is at work, they may be ahead of this checkpoint."""
        sql = "SELECT term, documents FROM json_each(?) CROSS JOIN mentioned ON term = value"
        with self._one_at_a_time:
            return dict(self.database.execute(sql, [json.dumps(list(terms))]))

    def most_mentioned(self) -> Iterator[str]:
        """All that more than one document mentions."""
        return self._each("SELECT term FROM mentioned WHERE documents > 1 ORDER BY documents DESC, term", ())

    def forms(self, word: str) -> list[str]:
        """The words with the same stem, in any language of the documents."""
        found = set()
        for language in self._column("SELECT code FROM language", ()):
            [stem] = stems([word], language)
            found.update(self._column("SELECT word FROM form WHERE stem = ? AND language = ?", (stem, language)))
            if stem and stems([stem], language) == [stem]:  # such a word needs no row
                found.add(stem)
        return sorted(found)

    def perhaps_named(self, name: str) -> set[str]:
        """Terms that have or had just this name."""
        return self._names(f'"{name_token(fold(name))}"', NAME_TABLES)

    def perhaps_named_like(self, words: str, tables: Sequence[str] = NAME_TABLES) -> set[str]:
        """Terms that have or had a name with words that begin so."""
        starts = [tokens(part) for part in fold(words).split()]
        options = (" AND ".join(f'"{one}" *' for one in part) + f' OR "{"".join(part)}" *' for part in starts if part)
        expression = " AND ".join(f"({option})" for option in options)
        return self._names(expression, tables) if expression else set()

    def first_named(self, most: int) -> list[str]:
        sql = "SELECT term FROM name ORDER BY id LIMIT ?"
        return self._column(sql, (most,))

    def _names(self, expression: str, tables: Sequence[str]) -> set[str]:
        sql = "SELECT term FROM {0} CROSS JOIN name ON id = {0}.rowid WHERE {0} MATCH ?"
        return {term for table in tables for term in self._column(sql.format(table), (expression,))}

    def _column(self, sql: str, values: Any) -> list[Any]:
        with self._one_at_a_time:
            return [row[0] for row in self.database.execute(sql, values)]

    def _each(self, sql: str, values: Any) -> Iterator[Any]:
        with self._one_at_a_time:
            cursor = self.database.execute(sql, values)
        while True:
            with self._one_at_a_time:
                rows = cursor.fetchmany(_ROWS_AT_ONCE)
            if not rows:
                return
            yield from (row[0] for row in rows)


def name_token(folded: str) -> str:
    """One token for a whole name."""
    return f"_{zlib.crc32(folded.encode(errors='replace')):x}"


def site_key(site: str) -> str:
    return fold(site).removeprefix("www.")
