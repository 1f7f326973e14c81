"""The pages at hand: HTML files under the project's folder, and what the crawler archived."""

import os
import threading
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache
from http import HTTPStatus
from itertools import islice
from pathlib import Path

from ontomill.batch.gathering import ARCHIVE_FOLDER
from ontomill.formats.urls import matches_pattern, tidy_url
from ontomill.model.records import Page
from ontomill.sources.files import read_file
from ontomill.web.refusals import Refusal

MAX_FILES_VISITED = 100_000  # under the project's folder
_PAGES_KEPT = 100  # in memory, once read
_ARCHIVES_KEPT = 1000  # as lists of URLs
_ENDINGS = tuple(ending + packed for ending in (".html", ".htm", ".xhtml") for packed in ("", ".gz"))


@dataclass(frozen=True)
class SavedPage:
    name: str  # its path within the project, or its URL
    address: str  # what a site's patterns are compared with
    file: Path
    changed: int  # the file's time, so that a page that was saved again is read again

    @property
    def is_archived(self) -> bool:
        return self.name == self.address


class SavedPages:
    def __init__(self, project_folder: Path, kb: Path) -> None:
        self.folder = project_folder
        self._kb = kb
        self._lock = threading.Lock()
        self._listed: dict[str, SavedPage] = {}
        self._read: dict[SavedPage, Page] = {}

    def scan(self) -> list[SavedPage]:
        """Of a URL that was fetched several times, the latest version."""
        self._listed = {page.name: page for page in (*self._files(), *self._archived())}
        return list(self._listed.values())

    def matching(self, pattern: str) -> list[SavedPage]:
        """As of the last scan. Raises `Refusal` if there are none."""
        found = [page for page in list(self._listed.values()) or self.scan() if matches_pattern(page.address, pattern)]
        if not found:
            raise Refusal(HTTPStatus.NOT_FOUND, f"No saved page matches '{pattern}'. Choose some under Label.")
        return found

    def named(self, name: str) -> SavedPage:
        if name not in self._listed:
            self.scan()
        if (found := self._listed.get(name)) is None:
            raise Refusal(HTTPStatus.NOT_FOUND, f"There is no saved page '{name}'. It may have been moved.")
        return found

    def read(self, wanted: Sequence[SavedPage]) -> dict[str, Page]:
        """By name, in the order given. One that cannot be read is left out."""
        with self._lock:
            pages = {saved: self._read.pop(saved) for saved in wanted if saved in self._read}
            missing = [saved for saved in wanted if saved not in pages]
            for file in {saved.file for saved in missing}:
                within = {saved.address: saved for saved in missing if saved.file == file}
                pages |= {within[address]: page for address, page in _pages_in(file) if address in within}
            self._read = dict(list((self._read | pages).items())[-_PAGES_KEPT:])
        return {saved.name: pages[saved] for saved in wanted if saved in pages}

    def page(self, name: str) -> Page:
        if not (found := self.read([self.named(name)])):
            raise Refusal(HTTPStatus.NOT_FOUND, f"'{name}' cannot be read as a page. It may be empty or too large.")
        return found[name]

    def _files(self) -> Iterator[SavedPage]:
        for path in islice(self._walk(), MAX_FILES_VISITED):
            is_page = path.name.lower().endswith(_ENDINGS) and not path.name.startswith(".") and path.is_file()
            if is_page and (real := path.resolve()).is_relative_to(self.folder):
                name = os.fsencode(path.relative_to(self.folder).as_posix()).decode(errors="replace")
                yield SavedPage(name, real.as_uri(), path, path.stat().st_mtime_ns)

    def _walk(self) -> Iterator[Path]:
        """Not into hidden folders, nor those in which a browser saves a page's parts."""
        for folder, below, names in os.walk(self.folder):
            below[:] = sorted(name for name in below if not name.startswith(".") and not name.endswith("_files"))
            yield from (Path(folder, name) for name in sorted(names))

    def _archived(self) -> Iterator[SavedPage]:
        for file in sorted((self._kb / ARCHIVE_FOLDER).glob("*.warc*")):
            if file.resolve().is_relative_to(self._kb):
                changed = file.stat().st_mtime_ns
                yield from (SavedPage(url, url, file, changed) for url in _urls_in(file, changed))


def _pages_in(file: Path) -> Iterator[tuple[str, Page]]:
    for page in read_file(file):
        if isinstance(page, Page) and page.format == "html" and (address := page.file_uri or tidy_url(page.url or "")):
            yield address, page


@lru_cache(_ARCHIVES_KEPT)
def _urls_in(archive: Path, _changed: int) -> list[str]:
    return [url for url, _ in _pages_in(archive)]


def by_folder(pages: Sequence[SavedPage], project_folder: Path) -> dict[str, list[SavedPage]]:
    """Under the pattern for each folder. A site's pages go by the first step of their paths."""
    groups: dict[str, list[SavedPage]] = {}
    for page in pages:
        steps = page.name.partition("?")[0].split("/")[:-1]
        steps = steps[: len(("https:", "", "host", "first"))] if page.is_archived else steps
        groups.setdefault("/".join([*(steps or [project_folder.name]), "*"]), []).append(page)
    return dict(sorted(groups.items()))
