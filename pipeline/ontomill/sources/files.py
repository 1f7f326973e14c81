"""Reads one file, by its ending."""

import gzip
import zlib
from collections.abc import Iterator
from contextlib import AbstractContextManager
from dataclasses import replace
from io import BufferedReader
from pathlib import Path
from typing import cast

from ontomill.formats.workbooks import WORKBOOK_ENDINGS
from ontomill.model.errors import InputError, PageError
from ontomill.model.records import Page, PageFormat, SkippedPage
from ontomill.sources.conllu import read_conllu_documents
from ontomill.sources.content import checked, decode_page, read_bounded, read_whole
from ontomill.sources.jsonl import read_jsonl
from ontomill.sources.records import USUAL_COLUMNS, Columns
from ontomill.sources.tables import read_parquet, read_table_pages

MAX_DOCUMENT_BYTES = 256 << 20
_DOCUMENTS = (".pdf", ".docx", ".md", ".markdown")
_TABLES = (".csv", ".tsv", ".parquet", *WORKBOOK_ENDINGS)
_SAVED_AS = {".doc": ".docx", ".odt": ".docx", ".rtf": ".docx", ".xls": ".xlsx", ".ods": ".xlsx"}
_SINGLE_PAGES: dict[str, PageFormat] = {".html": "html", ".htm": "html", ".xhtml": "html", ".txt": "text"}


def read_file(path: Path, columns: Columns = USUAL_COLUMNS) -> Iterator[Page | SkippedPage]:
    """Never raises: what cannot be read comes as a `SkippedPage`, after the pages that could."""
    try:
        yield from _read(path, columns)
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


def _read(path: Path, columns: Columns) -> Iterator[Page | SkippedPage]:
    ending = Path(path.name.lower().removesuffix(".gz")).suffix
    if ending in _SINGLE_PAGES:
        yield _read_page(path, _SINGLE_PAGES[ending])
    elif ending in (".jsonl", ".ndjson"):
        with _open(path) as stream:
            yield from read_jsonl(stream, path, columns)
    elif ending in _DOCUMENTS:
        yield _read_document(path, ending)
    elif ending in _TABLES:
        with _open(path) as stream:
            yield from (read_parquet if ending == ".parquet" else read_table_pages)(stream, path, columns)
    elif ending == ".conllu":
        with _open(path) as stream:
            yield from read_conllu_documents(stream, path)
    elif ending in (".warc", ".wet"):
        from ontomill.sources.warc import read_warc

        with _open(path) as stream:
            yield from read_warc(stream, path)
    elif ending in _SAVED_AS:
        raise PageError("unsupported file type", f"save it as {_SAVED_AS[ending]}")
    else:
        expected = ".html, .txt, .md, .pdf, .docx, .csv, .xlsx, .parquet, .jsonl, .conllu or .warc"
        raise PageError("unsupported file type", f"expected {expected}, optionally .gz")


def _read_document(path: Path, ending: str) -> Page:
    uri = path.resolve().as_uri()
    with _open(path) as stream:
        if ending == ".pdf":
            from ontomill.sources.documents.pdf import read_pdf

            page = read_pdf(read_whole(stream, MAX_DOCUMENT_BYTES))
        elif ending == ".docx":
            from ontomill.sources.documents.word import read_word

            page = read_word(read_whole(stream, MAX_DOCUMENT_BYTES))
        else:
            from ontomill.sources.documents.markdown import read_markdown

            page = read_markdown(decode_page(read_bounded(stream), "text"), uri)
    return replace(page, content=checked(page.content), id=str(path), origin=str(path), file_uri=uri)


def _read_page(path: Path, page_format: PageFormat) -> Page:
    with _open(path) as stream:
        content = decode_page(read_bounded(stream), page_format)
    return Page(content, page_format, id=str(path), origin=str(path), file_uri=path.resolve().as_uri())


def _open(path: Path) -> AbstractContextManager[BufferedReader]:
    return cast(BufferedReader, gzip.open(path)) if path.suffix.lower() == ".gz" else path.open("rb")
