"""The search index, in SQLite's FTS5, and its look-ups. It holds no text, and follows from the store alone.

A document's row says in which checkpoints it is current, so each reader searches the checkpoint that it has open.
Names are only ever added: what a look-up gives is to be checked against the store.
"""

import json
import sqlite3
import threading
import zlib
from collections.abc import Collection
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
        """How many there are, and some of them: the most relevant first, and then the newest."""
        conditions = {
            "born <= :checkpoint AND (died IS NULL OR died > :checkpoint)": True,
            "document_words MATCH :words": selection.words,
            "iri IN (SELECT value FROM json_each(:among))": selection.among is not None,
            "published >= :since": selection.since,
            "published > '' AND published < :until || '~'": selection.until,
            "site = :site": selection.site,
        }
        tables = "document_words CROSS JOIN document ON id = document_words.rowid" if selection.words else "document"
        found = f"FROM {tables} WHERE {' AND '.join(sql for sql, applies in conditions.items() if applies)}"
        order = f"{_RELEVANCE}, " * bool(selection.words) + "published DESC, iri DESC"
        values = vars(selection) | {"among": json.dumps(list(selection.among or ())), "checkpoint": self._checkpoint}
        values["site"] = site_key(selection.site)
        [total] = self._column(f"SELECT count(*) {found}", values)
        page = f"LIMIT {min(limit, total)} OFFSET {min(offset, total)}"
        return total, self._column(f"SELECT iri {found} ORDER BY {order} {page}", values)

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
        return self._names(f'"{name_token(fold(name))}"')

    def perhaps_named_like(self, words: str) -> set[str]:
        """Terms that have or had a name with words that begin so."""
        starts = [tokens(part) for part in fold(words).split()]
        options = (" AND ".join(f'"{one}" *' for one in part) + f' OR "{"".join(part)}" *' for part in starts if part)
        expression = " AND ".join(f"({option})" for option in options)
        return self.perhaps_named(words) | (self._names(expression) if expression else set())

    def _names(self, expression: str) -> set[str]:
        sql = "SELECT term FROM {0} CROSS JOIN name ON id = {0}.rowid WHERE {0} MATCH ?"
        return {term for table in NAME_TABLES for term in self._column(sql.format(table), (expression,))}

    def _column(self, sql: str, values: Any) -> list[Any]:
        with self._one_at_a_time:
            return [row[0] for row in self.database.execute(sql, values)]


def name_token(folded: str) -> str:
    """One token for a whole name."""
    return f"_{zlib.crc32(folded.encode(errors='replace')):x}"


def site_key(site: str) -> str:
    return fold(site).removeprefix("www.")
