"""Remembers what became of each page, so that a rerun need not parse it to know. It can be deleted at any time."""

from dataclasses import dataclass
from pathlib import Path

from ontomill.formats.databases import close_database, open_database, remove_database


@dataclass(frozen=True)
class Entry:
    configuration: str
    declared_url: str | None = None
    analysed: bool = False
    document: str | None = None  # None: the page was skipped
    reason: str = ""  # why it was skipped or not analysed
    detail: str = ""
    names: bytes = b""  # see `Concerns`


class Ledger:
    def __init__(self, folder: Path) -> None:
        self._path = folder / "ledger-2.sqlite"
        remove_database(folder / "ledger-1.sqlite")  # Another release has its pages processed again anyway.
        self._database = open_database(self._path, "It is made again, so each page is processed once more.")
        self._database.execute(
            "CREATE TABLE IF NOT EXISTS page"
            " (fingerprint PRIMARY KEY, configuration, declared_url, analysed, document, reason, detail, names)"
        )

    def find(self, fingerprint: str) -> Entry | None:
        row = self._database.execute("SELECT * FROM page WHERE fingerprint = ?", (fingerprint,)).fetchone()
        return Entry(row[1], row[2], bool(row[3]), *row[4:]) if row else None

    def remember(self, entries: dict[str, Entry]) -> None:
        rows = [(fingerprint, *vars(entry).values()) for fingerprint, entry in entries.items()]
        with self._database:
            self._database.executemany("INSERT OR REPLACE INTO page VALUES (?, ?, ?, ?, ?, ?, ?, ?)", rows)

    def close(self) -> None:
        close_database(self._database, self._path)
