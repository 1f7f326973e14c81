"""SQLite files. SQLite has no checksums, so one is kept beside a file that nobody writes."""

import json
import logging
import sqlite3
from contextlib import closing, suppress
from pathlib import Path

from ontomill.formats.atomic import write_whole
from ontomill.formats.checksums import ALWAYS_READ_BYTES, Checksum

_MOST_SUMMED_BYTES = 256 << 20  # a larger file has only its size and, on request, its structure checked
_PATIENCE_SECONDS = 60


def open_database(path: Path, consequence: str = "It is made again.") -> sqlite3.Connection:
    """For writing. A damaged file is reported and gives way to an empty one. Close it with `close_database`."""
    discard_if_damaged(path, consequence)
    return connect_database(path)


def connect_database(path: Path) -> sqlite3.Connection:
    """As `open_database`, for a file that cannot be made again and that the caller has verified."""
    _seal_of(path).unlink(missing_ok=True)
    database = sqlite3.connect(path, _PATIENCE_SECONDS, check_same_thread=False)
    database.executescript("PRAGMA journal_mode = WAL; PRAGMA synchronous = NORMAL")
    return database


def close_database(database: sqlite3.Connection, path: Path) -> None:
    with closing(database), suppress(sqlite3.Error, OSError):  # Without a checksum it is still whole.
        database.rollback()
        database.execute("PRAGMA busy_timeout = 0")
        is_being_read = database.execute("PRAGMA wal_checkpoint(TRUNCATE)").fetchone()[0]
        if not is_being_read:
            seal_database(path)


def seal_database(path: Path) -> None:
    write_whole(_seal_of(path), json.dumps(Checksum.of(path, _MOST_SUMMED_BYTES)))


def is_sealed(path: Path) -> bool:
    return _checksum_of(path) is not None


def read_database(path: Path) -> sqlite3.Connection:
    def connected(setting: str) -> sqlite3.Connection:
        uri = f"{path.resolve().as_uri()}?{setting}"
        return sqlite3.connect(uri, _PATIENCE_SECONDS, check_same_thread=False, uri=True)

    database = connected("mode=ro")
    try:
        database.execute("SELECT 1 FROM sqlite_master").fetchall()
    except sqlite3.OperationalError:  # The folder cannot be written, so nothing in it changes.
        database.close()
        return connected("immutable=1")
    return database


def discard_if_damaged(path: Path, consequence: str, is_thorough: bool = False) -> None:
    """Only for the one who is about to write it."""
    if flaw := database_flaw(path, is_thorough or is_small(path)):
        logging.getLogger("ontomill").warning("warning: %s is damaged: it %s. %s", path, flaw, consequence)
    if flaw or not path.exists():
        remove_database(path)
    _seal_of(path).unlink(missing_ok=True)


def is_small(path: Path) -> bool:
    """Enough to be read whole at the start of a job."""
    return path.exists() and path.stat().st_size <= _MOST_SUMMED_BYTES


def remove_database(path: Path) -> None:
    for part in (_seal_of(path), *(path.with_name(path.name + ending) for ending in ("-wal", "-shm", "-journal", ""))):
        part.unlink(missing_ok=True)


def database_flaw(path: Path, is_thorough: bool = False) -> str | None:
    if checksum := _checksum_of(path):
        flaw = checksum.flaw(path, is_thorough or checksum.size <= ALWAYS_READ_BYTES)
        if flaw and checksum == _checksum_of(path):  # or else a writer has come meanwhile
            return flaw
    if is_thorough and path.exists() and (checksum is None or checksum.crc is None):
        try:
            with closing(read_database(path)) as database:
                if database.execute("PRAGMA quick_check(1)").fetchone()[0] != "ok":
                    return "has broken tables"
        except (sqlite3.DatabaseError, UnicodeError) as error:
            if not getattr(error, "sqlite_errorname", "").startswith(("SQLITE_IOERR", "SQLITE_FULL", "SQLITE_BUSY")):
                return "cannot be read"
    return None


def _checksum_of(path: Path) -> Checksum | None:
    try:
        return Checksum(*json.loads(_seal_of(path).read_bytes()))
    except (OSError, ValueError, TypeError):
        return None


def _seal_of(path: Path) -> Path:
    return path.with_name(f".{path.name.lstrip('.')}.checksum")
