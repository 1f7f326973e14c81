"""Remembers what became of each page, so that a rerun need not parse it to know. It can be deleted at any time."""

import json
from dataclasses import dataclass, field
from pathlib import Path

from ontomill.formats.databases import close_database, open_database, remove_database
from ontomill.model.records import FieldWarning


@dataclass(frozen=True)
class Entry:
    configuration: str
    declared_url: str | None = None
    analysed: bool = False
    document: str | None = None  # None: the page was skipped
    reason: str = ""  # why it was skipped or not analysed
    detail: str = ""
    names: bytes = b""  # see `Concerns`
    language: str | None = None
    warnings: tuple[FieldWarning, ...] = ()  # with `filled`, what a report says of the page while it is unchanged
    filled: dict[str, tuple[int, int]] = field(default_factory=dict)


class Ledger:
    def __init__(self, folder: Path) -> None:
        self._path = folder / "ledger-3.sqlite"
        remove_database(folder / "ledger-1.sqlite")  # Another release has its pages processed again anyway.
        self._database = open_database(self._path, "It is made again, so each page is processed once more.")
        self._database.execute(
            "CREATE TABLE IF NOT EXISTS page"
            " (fingerprint PRIMARY KEY, configuration, declared_url, analysed, document, reason, detail, names,"
            " language, findings)"
        )

    def find(self, fingerprint: str) -> Entry | None:
        row = self._database.execute("SELECT * FROM page WHERE fingerprint = ?", (fingerprint,)).fetchone()
        if row is None:
            return None
        warnings, filled = json.loads(row[9])
        found = tuple(FieldWarning(*warning) for warning in warnings)
        return Entry(row[1], row[2], bool(row[3]), row[4], row[5], row[6], row[7], row[8], found, filled)

    def remember(self, entries: dict[str, Entry]) -> None:
        rows = [(fingerprint, *_columns(entry)) for fingerprint, entry in entries.items()]
        with self._database:
            self._database.executemany("INSERT OR REPLACE INTO page VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?)", rows)

    def close(self) -> None:
        close_database(self._database, self._path)


def _columns(entry: Entry) -> tuple[object, ...]:
    *plain, warnings, filled = vars(entry).values()
    return *plain, json.dumps([[(warning.field, warning.message) for warning in warnings], filled])
