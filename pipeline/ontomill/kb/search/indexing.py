"""Keeps the search index in step with the store.

`announce` comes before the store's transaction and `catch_up` after it. What was announced stays pending until a
checkpoint holds it, so after a crash `catch_up` mends the index, whichever of the two got further.
"""

import sqlite3
from collections import defaultdict
from collections.abc import Iterable, Mapping
from itertools import islice

from ontomill.kb.search.index import EVENT_NAMES, PLAIN_NAMES, SCHEMA, SENTENCES, STAMP, name_token, site_key
from ontomill.kb.search.mention_counts import MentionCounter
from ontomill.kb.search.wording import ABOUT, Wording
from ontomill.kb.search.words import fold, joined_words, stems, tokens
from ontomill.kb.store.changes import DEFAULT_GRAPH, Change
from ontomill.kb.store.lookups import Lookups
from ontomill.kb.store.signatures import TEXT
from ontomill.kb.store.terms import (
    DOCUMENT,
    ENTITY,
    EVENT,
    LABEL,
    MENTIONS,
    TYPE,
    Term,
    Triple,
    iri_term,
    is_iri,
    is_literal,
    named,
    text_of,
)

NAMES = (LABEL, named("skos:prefLabel"), named("skos:altLabel"), named("om:title"))
_TABLES = {EVENT: EVENT_NAMES, named("om:Statement"): SENTENCES, DOCUMENT: SENTENCES}  # by class; a later one wins
_WATCHED, _WATCHED_CLASSES = frozenset((*NAMES, *ABOUT, MENTIONS)), frozenset((*_TABLES, ENTITY))
_UNSTATED_LANGUAGE = "en"
_REMEMBERED_WORDS = 300_000
_NAMES_AT_ONCE = 10_000
_TOLERATED_ROWS = 10_000  # outdated ones, however small the index


class Indexer:
    def __init__(self, store: Lookups, database: sqlite3.Connection) -> None:
        self._store = store
        self.database = database
        self._worded: dict[Term, Wording] = {}  # of the pages that were announced
        self._stemmed: dict[str, set[str]] = defaultdict(set)
        self._waiting = {iri for [iri] in database.execute("SELECT iri FROM pending")} if is_usable(database) else set()
        self._mentions = MentionCounter(store, database)
        if self._waiting:  # A writer has died.
            with database:
                self._mentions.distrust()

    def build(self) -> None:
        """Fills an empty database. The stamp comes last, so a build that was cut short is not used."""
        self.database.executescript(SCHEMA)
        with self.database:
            tables = {term: table for kind, table in _TABLES.items() for term in self._store.subjects(TYPE, kind)}
            self._add_names((triple for name in NAMES for triple in self._store.match((None, name, None))), tables)
            for document in filter(is_iri, self._store.subjects(TYPE, DOCUMENT)):
                self._index(text_of(document), 0)
            self._mentions.catch_up(0)
        self.database.execute(f"PRAGMA user_version = {STAMP}")

    def announce(self, change: Change) -> None:
        gained, lost = (_watched(part.get(DEFAULT_GRAPH, ())) for part in (change.inserted, change.deleted))
        described = {one[0] for one in (*gained, *lost) if one[1] in ABOUT or (one[2] == DOCUMENT and one[1] == TYPE)}
        typed = [one for one in gained if one[1] == TYPE]
        tables = {one[0]: table for kind, table in _TABLES.items() for one in typed if one[2] == kind}
        documents = {text_of(term) for term in (*described, *change.pages) if is_iri(term)}
        with self.database:
            self.database.executemany("INSERT OR IGNORE INTO pending VALUES (?)", zip(documents))
            self._add_names((triple for triple in gained if triple[1] in NAMES), tables)
            self._add_names(self._names_that_outlast_a_class(lost), {})
            self._mentions.announce(gained, lost)
            self.database.execute("UPDATE outdated SET names = names + ?", [sum(one[1] in NAMES for one in lost)])
        self._waiting |= documents
        self._worded = {graph: page.wording for graph, page in change.pages.items() if page}

    def _names_that_outlast_a_class(self, lost: list[Triple]) -> set[Triple]:
        terms = {subject for subject, predicate, value in lost if predicate == TYPE and value in _TABLES}
        return {one for term in terms for name in NAMES for one in self._store.match((term, name, None))} - set(lost)

    def catch_up(self, checkpoint: int) -> None:
        """`checkpoint` is the first that will hold what the store holds now."""
        try:
            with self.database:
                for iri in sorted(self._waiting):
                    self._index(iri, checkpoint)
                self._mentions.catch_up(checkpoint)
        except BaseException:
            self._stemmed.clear()  # their rows were rolled back
            raise
        self._waiting.clear()
        self._worded.clear()

    def settle(self) -> None:
        """The latest checkpoint holds all that was announced."""
        if not self._waiting:
            with self.database:
                self.database.execute("DELETE FROM pending")

    def _index(self, iri: str, checkpoint: int) -> None:
        execute, term = self.database.execute, iri_term(iri)
        wording = self._wording(term) if self._store.holds((term, TYPE, DOCUMENT)) else None
        known = execute("SELECT id, digest FROM document WHERE iri = ? AND died IS NULL", [iri]).fetchone()
        if known and wording and known[1] == wording.digest:
            return
        if known:
            execute("UPDATE document SET died = ? WHERE id = ?", (checkpoint, known[0]))
            execute("UPDATE outdated SET documents = documents + 1")
        if wording:
            _, published, site, language = wording.about
            row = (iri, wording.digest, published, site_key(site), checkpoint)
            number = execute("INSERT INTO document VALUES (NULL, ?, ?, ?, ?, ?, NULL)", row).lastrowid
            self._add_words(number, wording.columns, language or _UNSTATED_LANGUAGE)

    def _wording(self, document: Term) -> Wording:
        about = tuple(min(map(text_of, self._store.objects(document, key)), default="") for key in ABOUT)
        if (prepared := self._worded.get(document)) and prepared.about == about:  # Other graphs may say more of it.
            return prepared
        texts = (text_of(triple[2]) for triple in self._store.match((None, TEXT, None), document))
        return Wording.of(about, min(texts, default=""))

    def _add_words(self, number: int | None, columns: tuple[str, ...], language: str) -> None:
        sql = "INSERT INTO document_words (rowid, title, text, joined) VALUES (?, ?, ?, ?)"
        self.database.execute(sql, (number, *columns))
        stemmed = self._stemmed[language]
        if len(stemmed) > _REMEMBERED_WORDS:
            stemmed.clear()
        words = list({*columns[0].split(), *columns[1].split()} - stemmed)
        forms = zip(stems(words, language), words, strict=True)
        self.database.execute("INSERT OR IGNORE INTO language VALUES (?)", [language])
        self.database.executemany(
            "INSERT OR IGNORE INTO form VALUES (?, ?, ?)",
            [(stem, language, word) for stem, word in forms if stem != word],
        )
        stemmed.update(words)

    def _add_names(self, triples: Iterable[Triple], tables: Mapping[Term, str]) -> None:
        names = ((subject, fold(text_of(name))) for subject, _, name in triples if is_iri(subject) and is_literal(name))
        while some := list(islice(names, _NAMES_AT_ONCE)):
            [first] = self.database.execute("SELECT coalesce(max(id), 0) + 1 FROM name").fetchone()
            self.database.executemany("INSERT INTO name VALUES (?, ?)", enumerate((term for term, _ in some), first))
            rows = defaultdict(list)
            for number, (term, name) in enumerate(some, first):
                rows[tables.get(term, PLAIN_NAMES)].append((number, f"{name_token(name)} {_tokenised(name)}"))
            for table, words in rows.items():
                self.database.executemany(f"INSERT INTO {table} (rowid, words) VALUES (?, ?)", words)


def is_usable(database: sqlite3.Connection) -> bool:
    return bool(database.execute("PRAGMA user_version").fetchone()[0] == STAMP)


def is_mostly_outdated(database: sqlite3.Connection) -> bool:
    """FTS5 cannot delete a row without its text, so in the end the index is made anew."""
    return any(
        database.execute(
            f"SELECT {table}s > max({_TOLERATED_ROWS}, (SELECT max(id) FROM {table}) / 2) FROM outdated"
        ).fetchone()[0]
        for table in ("document", "name")
    )


def _tokenised(name: str) -> str:
    is_plain = name.isascii() and name.replace(" ", "").isalnum()  # as most are
    return name if is_plain else " ".join([*tokens(name), *joined_words(name)])


def _watched(triples: Iterable[Triple]) -> list[tuple[Term, Term, Term]]:
    return [one for one in triples if one[1] in _WATCHED or (one[2] in _WATCHED_CLASSES and one[1] == TYPE)]
