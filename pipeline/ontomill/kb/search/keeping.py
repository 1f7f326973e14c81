"""The search index's place in a knowledge base's folder."""

import sqlite3
from contextlib import closing
from pathlib import Path

from ontomill.formats.databases import close_database, database_flaw, open_database, read_database, remove_database
from ontomill.kb.search.index import SEARCH_FILE, SearchIndex
from ontomill.kb.search.indexing import Indexer, is_mostly_outdated, is_usable
from ontomill.kb.store.lookups import Lookups


def open_indexer(store: Lookups, folder: Path) -> Indexer:
    """For the writer. The index is made if there is none that it can go on with."""
    database = open_database(folder / SEARCH_FILE)
    if is_usable(database) and not is_mostly_outdated(database):
        return Indexer(store, database)
    database.close()
    remove_database(folder / SEARCH_FILE)
    indexer = Indexer(store, open_database(folder / SEARCH_FILE))
    indexer.build()
    return indexer


def stored_index(folder: Path, checkpoint: int) -> SearchIndex | None:
    path = folder / SEARCH_FILE
    if not path.exists() or database_flaw(path):
        return None
    database = read_database(path)
    if is_usable(database):
        return SearchIndex(database, checkpoint)
    database.close()
    return None


def index_in_memory(store: Lookups) -> SearchIndex:
    database = sqlite3.connect(":memory:", check_same_thread=False)
    Indexer(store, database).build()
    return SearchIndex(database)


def copy_index(folder: Path, checkpoint: int, target: Path) -> None:
    """As it was at that checkpoint."""
    if index := stored_index(folder, checkpoint):
        copy = open_database(target / SEARCH_FILE)
        with closing(index.database), closing(copy):
            index.database.backup(copy)
            with copy:
                copy.execute("DELETE FROM document WHERE born > ?", [checkpoint])
                copy.execute("UPDATE document SET died = NULL WHERE died > ?", [checkpoint])
            close_database(copy, target / SEARCH_FILE)
