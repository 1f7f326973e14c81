"""Turns SOURCE arguments into one stream of pages."""

import re
from collections.abc import Callable, Iterable, Iterator
from contextlib import ExitStack
from pathlib import Path

from ontomill.model.errors import InputError, did_you_mean
from ontomill.model.records import Page, SkippedPage
from ontomill.sources.files import read_file
from ontomill.sources.records import USUAL_COLUMNS, Columns

ReadFile = Callable[[Path, Columns], Iterator[Page | SkippedPage]]
_ReadPath = Callable[[Path], Iterator[Page | SkippedPage]]


def is_url(source: str) -> bool:
    return re.match(r"(?i)https?://", source) is not None


def read_sources(
    sources: Iterable[str], columns: Columns = USUAL_COLUMNS, read: ReadFile = read_file
) -> Iterator[Page | SkippedPage]:
    """Pages in the order given, folders in name order. A URL is one page. A missing path is an error at once."""
    sources = list(sources)
    for source in sources:
        if not is_url(source) and not (path := Path(source)).exists():
            siblings = map(str, path.parent.glob("*"))
            raise InputError(f"no such file or folder.{did_you_mean(source, siblings) or ' Check the path.'}", source)
    return _read_all(sources, lambda path: read(path, columns))


def _read_all(sources: list[str], read: _ReadPath) -> Iterator[Page | SkippedPage]:
    with ExitStack() as stack:
        web = None
        for source in sources:
            if is_url(source):
                from ontomill.sources.crawl.web import Web

                web = web or stack.enter_context(Web())
                yield web.page(source)
            else:
                yield from _read_path(Path(source), (), read)


def _read_path(path: Path, folders_above: tuple[Path, ...], read: _ReadPath) -> Iterator[Page | SkippedPage]:
    if not path.is_dir():
        yield from read(path)
    elif path.resolve() not in folders_above:  # A link may lead back up.
        try:
            children = sorted(child for child in path.iterdir() if not _is_by_product(child))
        except OSError as error:
            yield SkippedPage("unreadable", str(error.strerror), id=str(path), origin=str(path))
            return
        for child in children:
            yield from _read_path(child, (*folders_above, path.resolve()), read)


def _is_by_product(path: Path) -> bool:
    """Hidden files, Office's lock files, and the folder of parts that a browser saves beside a page."""
    page = path.name.removesuffix("_files")
    return path.name.startswith((".", "~$")) or (
        page != path.name and any(path.with_name(page + suffix).exists() for suffix in (".html", ".htm"))
    )
