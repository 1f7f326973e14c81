"""Fusion's index: what each page says, arranged so that a change is followed up without reading other pages.

All but the times at which things were first stored can be made again from the page graphs.
"""

import json
import sqlite3
import zlib
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import closing
from pathlib import Path
from typing import Any

from ontomill.fusion import moves
from ontomill.fusion.terms import number_for
from ontomill.model.vocabulary import DEFAULT_BASE, OM, XSD

INDEX_FILE = "fusion-1.sqlite"
_CACHE_KB = 98_304
_PATIENCE_SECONDS = 60

Row = tuple[Any, ...]

# `since` and `at` are times in microseconds; days are ordinals; `sentence` counts within the page's `sentences`.
# Columns have no type, so a join uses their indexes only against `+id`, not `id`.
_SCHEMA = """
CREATE TABLE note (key PRIMARY KEY, value);
CREATE TABLE run (started INTEGER PRIMARY KEY);
CREATE TABLE journal (graph PRIMARY KEY) WITHOUT ROWID;  -- changed since the store's latest checkpoint
CREATE TABLE page (id INTEGER PRIMARY KEY, graph UNIQUE, day, url, title, site, version, since);
CREATE INDEX page_day ON page (day);
CREATE INDEX page_since ON page (since);
CREATE TABLE sentences (page INTEGER PRIMARY KEY, packed);

CREATE TABLE name (id INTEGER PRIMARY KEY, iri, label, kind, trusted, ties);
CREATE INDEX name_iri ON name (iri);
CREATE TABLE tie (key, role, name, PRIMARY KEY (key, role, name)) WITHOUT ROWID;
CREATE TABLE joined (iri PRIMARY KEY, entity, label, reason) WITHOUT ROWID;
CREATE INDEX joined_entity ON joined (entity);
CREATE TABLE profile (id INTEGER PRIMARY KEY, person, label, year, anchors, trades, countries, born);
CREATE INDEX profile_person ON profile (person);
CREATE TABLE namesake (person, anchor, entity, reason, PRIMARY KEY (person, anchor)) WITHOUT ROWID;
CREATE INDEX namesake_entity ON namesake (entity);

CREATE TABLE claim (page, subject, predicate, value, label, status, title, sentence, age, since);
CREATE INDEX claim_page ON claim (page);
CREATE INDEX claim_subject ON claim (subject, value);
CREATE INDEX claim_value ON claim (value);
CREATE INDEX claim_since ON claim (since);

CREATE TABLE report (id INTEGER PRIMARY KEY, page, class, status, day, sentence, since, body, keys BLOB,
    event, is_rejected, placement);
CREATE INDEX report_since ON report (since);
CREATE INDEX report_page ON report (page);
CREATE INDEX report_event ON report (event);
CREATE INDEX report_day ON report (day);
CREATE TABLE report_key (key, last, first, report, PRIMARY KEY (key, last, report)) WITHOUT ROWID;
CREATE TABLE participant (entity, report, PRIMARY KEY (entity, report)) WITHOUT ROWID;

CREATE TABLE sighting (id INTEGER PRIMARY KEY, holder, place, predicate, title, kind, date, day);
CREATE INDEX sighting_holder ON sighting (holder);
CREATE TABLE stint (holder, place, seat, first, last, is_appointed, sighting,
    PRIMARY KEY (holder, place, seat, first)) WITHOUT ROWID;
CREATE INDEX stint_first ON stint (place, seat, first);
CREATE INDEX stint_last ON stint (place, seat, last);
CREATE TABLE spell (holder, place, family, seat, post, titles, predicates, start, until, first_seen, last_seen,
    opened, closed, reason, sighting);
CREATE INDEX spell_holder ON spell (holder, place);
CREATE INDEX spell_seat ON spell (place, seat, closed);
CREATE TABLE ended (subject, predicate, value, holder, day, reason, sighting, at,
    PRIMARY KEY (subject, predicate, value, holder)) WITHOUT ROWID;
CREATE INDEX ended_holder ON ended (holder);
CREATE INDEX ended_at ON ended (at);
""" + "".join(
    f"CREATE TABLE page_{table} (page, {table}, PRIMARY KEY (page, {table})) WITHOUT ROWID;"
    f"CREATE INDEX {table}_page ON page_{table} ({table});"
    for table in ("name", "profile", "sighting")
)
# What reports have in common. With it, compression takes them to less than half.
_PHRASES = "".join(
    [
        *(f'"^^<{XSD}{name}>","",""],' for name in ("integer", "date")),
        *(
            f'["{role}","<{OM}{role}>","'
            for role in ("date", "place", "matter", "actor", "affected", "content", "speaker")
        ),
        *(f'"<{DEFAULT_BASE}{kind}/","{kind}"]' for kind in ("thing", "location", "organization", "person", "event")),
        f'geonames-["<https://www.>","<{OM}Statement>","asserted",],[],[],[]]>","","",true,true,false,[],[]]',
    ]
).encode()
_WINDOW_BITS = -11  # a small one is quick to set up; negative, for no header
# The index holds the times at which things were first stored, so a new layout takes a conversion of the old one.
_LAYOUT, _LAYOUT_OF_FORMAT_2 = 3, 69644059


class Index:
    def __init__(self, path: Path | None, read_only: bool = False) -> None:
        self.is_in_memory = path is None
        self.database = _for_reading(path) if path and read_only else _connected(str(path or ":memory:"))
        if not (path and read_only):
            self.database.executescript(f"PRAGMA journal_mode = WAL; PRAGMA cache_size = -{_CACHE_KB}")
        if self.column("PRAGMA user_version") == [_LAYOUT_OF_FORMAT_2]:
            self._convert(read_only)
        elif not self.has_known_layout() and not (path and read_only):
            tables = self.column("SELECT name FROM sqlite_master WHERE type = 'table' AND name NOT LIKE 'sqlite%'")
            dropping = "".join(f"DROP TABLE {table};" for table in tables)
            schema = _SCHEMA + moves.TABLES.format(kind="TABLE")
            self.database.executescript(f"BEGIN; {dropping} {schema} PRAGMA user_version = {_LAYOUT}; COMMIT")

    def _convert(self, read_only: bool) -> None:
        """A reader does it for itself alone."""
        self.database.executescript("BEGIN;" + moves.TABLES.format(kind="TEMP TABLE" if read_only else "TABLE"))
        moves.convert_listed_moves(self)
        if not read_only:
            self.rows("DROP TABLE moved")
            self.rows(f"PRAGMA user_version = {_LAYOUT}")
        self.database.commit()

    def has_known_layout(self) -> bool:
        return self.column("PRAGMA user_version")[0] in (_LAYOUT, _LAYOUT_OF_FORMAT_2)

    def rows(self, sql: str, *values: object) -> list[Row]:
        return self.database.execute(sql, values).fetchall()

    def column(self, sql: str, *values: object) -> list[Any]:
        return [row[0] for row in self.database.execute(sql, values)]

    def one(self, sql: str, *values: object) -> Any:
        """The first value of the first row, or None."""
        row = self.database.execute(f"{sql} LIMIT 1", values).fetchone()
        return row[0] if row else None

    def insert(self, table: str, rows: Iterable[Sequence[object]]) -> None:
        if listed := list(rows):
            self.database.executemany(f"REPLACE INTO {table} VALUES ({','.join('?' * len(listed[0]))})", listed)

    def replace(self, table: str, column: str, owner: object, rows: Iterable[Row]) -> set[Row]:
        """Makes these the rows that have `owner` in that column. Returns those that came or went."""
        new, old = set(rows), set(self.rows(f"SELECT * FROM {table} WHERE {column} = ?", owner))
        if old - new:
            self.rows(f"DELETE FROM {table} WHERE {column} = ?", owner)
        self.insert(table, new if old - new else new - old)
        return new ^ old

    def share(self, table: str, page: int, new: Mapping[int, Row]) -> tuple[list[Row], list[Row]]:
        """Links a page to `numbered` rows that pages share. Returns those that no page had, and that none has now.

        What is said for the thousandth time thus costs a link, and no decision is made again.
        """
        changed = self.replace(f"page_{table}", "page", page, ((page, number) for number in new))
        unknown = f"SELECT value FROM json_each(?) WHERE value NOT IN (SELECT id FROM {table})"
        appeared = [(number, *new[number]) for number in self.column(unknown, packed(list(new)))] if changed else []
        vanished = []
        for _, number in changed:
            if number not in new and not self.one(f"SELECT 1 FROM page_{table} WHERE {table} = ?", number):
                vanished += self.rows(f"SELECT * FROM {table} WHERE id = ?", number)
                self.rows(f"DELETE FROM {table} WHERE id = ?", number)
        self.insert(table, appeared)
        return appeared, vanished

    def note(self, key: str) -> str:
        return self.one("SELECT value FROM note WHERE key = ?", key) or ""

    def sentences(self, page: int) -> list[str]:
        stored = self.one("SELECT packed FROM sentences WHERE page = ?", page)
        return json.loads(zlib.decompress(stored)) if stored else []

    def each(self, sql: str, *values: object) -> Iterator[Row]:
        with closing(self.database.execute(sql, values)) as cursor:
            yield from cursor


packed = json.JSONEncoder(ensure_ascii=False, separators=(",", ":")).encode


def numbered(rows: Iterable[Row]) -> dict[int, Row]:
    return {number_for(*row): row for row in rows}


def squeezed_sentences(sentences: Sequence[str]) -> bytes:
    return zlib.compress(packed(sentences).encode(), 1)


def squeezed(value: object) -> bytes:
    compressor = zlib.compressobj(wbits=_WINDOW_BITS, memLevel=3, zdict=_PHRASES)
    return compressor.compress(packed(value).encode()) + compressor.flush()


def expanded(data: bytes) -> Any:
    return json.loads(zlib.decompressobj(_WINDOW_BITS, _PHRASES).decompress(data).decode())


def _connected(name: str, is_uri: bool = False) -> sqlite3.Connection:
    return sqlite3.connect(name, _PATIENCE_SECONDS, check_same_thread=False, uri=is_uri, cached_statements=256)


def _for_reading(path: Path) -> sqlite3.Connection:
    database = _connected(f"{path.resolve().as_uri()}?mode=ro", is_uri=True)
    try:
        database.execute("SELECT 1 FROM sqlite_master").fetchall()
    except sqlite3.OperationalError:  # The folder cannot be written, so nothing in it changes.
        database.close()
        return _connected(f"{path.resolve().as_uri()}?immutable=1", is_uri=True)
    return database
