"""Reads one file, by its ending."""

import gzip
import zlib
from collections.abc import Iterator
from contextlib import AbstractContextManager
from io import BufferedReader
from pathlib import Path
from typing import cast

from ontomill.model.errors import InputError, PageError
from ontomill.model.records import Page, PageFormat, SkippedPage
from ontomill.sources.conllu import read_conllu_documents
from ontomill.sources.content import decode_page, read_bounded
from ontomill.sources.jsonl import read_jsonl

_SINGLE_PAGES: dict[str, PageFormat] = {".html": "html", ".htm": "html", ".xhtml": "html", ".txt": "text"}


def read_file(path: Path) -> Iterator[Page | SkippedPage]:
    """Never raises: what cannot be read comes as a `SkippedPage`, after the pages that could."""
    try:
        yield from _read(path)
    except PageError as error:
        yield SkippedPage(error.reason, error.detail, id=str(path), origin=str(path))
    except (EOFError, zlib.error, gzip.BadGzipFile) as error:
        yield SkippedPage("damaged archive", str(error), id=str(path), origin=str(path))
    except OSError as error:
        yield SkippedPage("unreadable", str(error.strerror), id=str(path), origin=str(path))


def read_html_file(path: Path) -> Page:
    """One page that the job cannot do without, whatever its file's ending."""
    try:
        return _read_page(path, "html")
    except (PageError, OSError, EOFError, zlib.error) as error:
        cause = getattr(error, "strerror", None) or error
        raise InputError(f"cannot be read as a page ({cause}). Check the path, or save it again.", path) from None


def _read(path: Path) -> Iterator[Page | SkippedPage]:
    ending = Path(path.name.lower().removesuffix(".gz")).suffix
    if ending in _SINGLE_PAGES:
        yield _read_page(path, _SINGLE_PAGES[ending])
    elif ending in (".jsonl", ".ndjson"):
        with _open(path) as stream:
            yield from read_jsonl(stream, path)
    elif ending == ".conllu":
        with _open(path) as stream:
            yield from read_conllu_documents(stream, path)
    elif ending in (".warc", ".wet"):
        from ontomill.sources.warc import read_warc

        with _open(path) as stream:
            yield from read_warc(stream, path)
    else:
        raise PageError("unsupported file type", "expected .html, .txt, .conllu, .warc or .jsonl, optionally .gz")


def _read_page(path: Path, page_format: PageFormat) -> Page:
    with _open(path) as stream:
        content = decode_page(read_bounded(stream), page_format)
    return Page(content, page_format, id=str(path), origin=str(path), file_uri=path.resolve().as_uri())


def _open(path: Path) -> AbstractContextManager[BufferedReader]:
    return cast(BufferedReader, gzip.open(path)) if path.suffix.lower() == ".gz" else path.open("rb")
