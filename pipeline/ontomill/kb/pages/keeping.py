"""The shelf's place in a knowledge base's folder. Unlike the indexes beside it, it cannot be made again."""

import sqlite3
from contextlib import closing
from pathlib import Path

from ontomill.formats.atomic import replacing
from ontomill.formats.databases import close_database, connect_database, database_flaw, read_database, remove_database
from ontomill.kb.folder.manifest import DamageError
from ontomill.kb.pages.shelf import SCHEMA, Shelf

PAGES_FILE = "pages.sqlite"


def create_shelf(folder: Path, is_packing: bool, checkpoint: int) -> None:
    remove_database(folder / PAGES_FILE)
    with replacing(folder / PAGES_FILE) as draft, closing(sqlite3.connect(draft)) as database:
        _lay_out(database, is_packing, checkpoint)


def empty_shelf(checkpoint: int = 0) -> Shelf:
    """For a store that keeps its pages in pyoxigraph: one in memory, or of a format before 3."""
    database = sqlite3.connect(":memory:", check_same_thread=False)
    _lay_out(database, False, checkpoint)
    return Shelf(database)


def _lay_out(database: sqlite3.Connection, is_packing: bool, checkpoint: int) -> None:
    state = f"INSERT INTO state VALUES ({is_packing:d}, {checkpoint:d});"
    database.executescript(f"PRAGMA auto_vacuum = FULL; BEGIN; {SCHEMA} {state} COMMIT")


def verify_shelf(folder: Path, checkpoint: int, is_thorough: bool) -> None:
    """Changes nothing. Raises unless it holds that checkpoint's pages."""
    path = folder / PAGES_FILE
    if flaw := database_flaw(path, is_thorough) if path.exists() else "is missing":
        raise DamageError(folder, f"{path} {flaw}")
    with closing(read_database(path)) as database:
        shelf = Shelf(database)
        if shelf.ready_for < checkpoint:
            raise DamageError(folder, f"{path} is of an earlier checkpoint")
        if is_thorough:
            shelf.read_through()


def shelf_for_reading(folder: Path, checkpoint: int) -> Shelf:
    return Shelf(read_database(folder / PAGES_FILE), checkpoint)


def shelf_for_writing(folder: Path, checkpoint: int) -> Shelf:
    database = connect_database(folder / PAGES_FILE)
    database.execute("PRAGMA synchronous = FULL")  # A checkpoint must not outlast its pages when the power fails.
    shelf = Shelf(database)
    shelf.go_back_to(checkpoint)
    return shelf


def copy_shelf(shelf: Shelf, checkpoint: int, target: Path) -> None:
    """As it was at that checkpoint."""
    with closing(connect_database(target / PAGES_FILE)) as database:
        shelf.database.backup(database)
        copy = Shelf(database)
        copy.go_back_to(checkpoint)
        copy.drop_before(checkpoint)
        copy.read_through()
        close_database(database, target / PAGES_FILE)
