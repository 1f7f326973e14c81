"""The project's watch-list, a table that `ontomill changes --watch` reads too."""

import shutil
import threading
from collections.abc import Iterable
from itertools import count
from pathlib import Path

from ontomill.formats.atomic import write_whole
from ontomill.formats.escaping import spreadsheet_text
from ontomill.kb.briefing.table import csv_text
from ontomill.kb.briefing.watchlist import WatchList, read_names, watch_list
from ontomill.kb.store.store import Store, kept_until_change
from ontomill.web.editing.project_files import ProjectFiles

WATCH_FILE = "watch.csv"
_WORKBOOK = "watch.xlsx"


class WatchFile:
    def __init__(self, files: ProjectFiles) -> None:
        self._files = files
        self._lock = threading.Lock()

    def names(self, store: Store) -> tuple[str, ...]:
        """Raises `InputError` for a file that cannot be read."""
        path = next((path for name in (WATCH_FILE, _WORKBOOK) if (path := self._files.inside(name)).is_file()), None)
        return _names(store, (path, path.read_bytes())) if path else ()

    def change(self, store: Store, added: Iterable[str], removed: Iterable[str]) -> None:
        """A table with more in it than names is kept beside the new one."""
        with self._lock:
            before, path, dropped = self.names(store), self._files.inside(WATCH_FILE), set(map(_key, removed))
            if path.exists() and path.read_bytes() != _table(before):
                copies = (path.with_stem(f"{path.stem}-before-{number}") for number in count(1))
                shutil.copy(path, next(copy for copy in copies if not copy.exists()))
            kept = (name for name in before if _key(name) not in dropped)
            names = {_key(name): " ".join(name.split()) for name in (*kept, *added) if name.strip()}
            write_whole(path, _table(names.values()))


@kept_until_change(2)
def watched(store: Store, names: tuple[str, ...]) -> WatchList:
    return watch_list(store, names)


@kept_until_change(1)
def _names(store: Store, file: tuple[Path, bytes]) -> tuple[str, ...]:
    path, content = file
    return () if content == _table(()) or not content.strip() else tuple(dict.fromkeys(read_names(store, path)))


def _table(names: Iterable[str]) -> bytes:
    return csv_text(["name"], ([spreadsheet_text(name)] for name in names)).encode("utf-8-sig", "replace")


def _key(name: str) -> str:
    return " ".join(name.casefold().split())
