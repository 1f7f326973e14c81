"""Pages from a WARC archive."""

import zlib
from collections.abc import Iterator
from contextlib import suppress
from io import BufferedReader
from pathlib import Path
from typing import Any

from warcio.archiveiterator import WARCIterator
from warcio.exceptions import ArchiveLoadFailed

from ontomill.formats.dates import in_utc
from ontomill.model.errors import PageError
from ontomill.model.records import Page, SkippedPage
from ontomill.sources.content import decode_page, format_of, read_bounded

ROLE_HEADER = "Ontomill-Role"  # "target" or "index" in the crawler's own archives


class _Strict:
    """warcio takes an `EOFError` for the archive's proper end, and so would hide a truncated file."""

    def __init__(self, stream: BufferedReader) -> None:
        self.stream = stream
        self.position = 0
        self.is_damaged = False

    def read(self, size: int = -1) -> bytes:
        try:
            data = self.stream.read1(size)  # `read` would drop what precedes the damage
        except (EOFError, zlib.error):
            self.is_damaged, data = True, b""
        self.position += len(data)
        return data

    def tell(self) -> int:
        return self.position


def read_warc(stream: BufferedReader, path: Path) -> Iterator[Page | SkippedPage]:
    """Its pages. Requests, redirects, images and the crawler's index pages are no pages, and are passed over."""
    source, number = _Strict(stream), 0
    records = WARCIterator(source)
    try:
        for number, record in enumerate(records, 1):
            if page := _read_record(record, f"{path}, record {number}"):
                yield page
            while record.raw_stream.read(1 << 20):
                pass
            if _is_cut_short(record):
                raise PageError("damaged archive", f"it ends inside record {number}")
    except (ArchiveLoadFailed, AttributeError):  # warcio raises the latter for a header that is cut short
        raise PageError("damaged archive", f"record {number + 1} is not WARC") from None
    if source.is_damaged or records.offset < source.position:
        raise PageError("damaged archive", f"it ends inside record {number + 1}")
    if not number:
        raise PageError("empty")


def _is_cut_short(record: Any) -> bool:
    return not record.rec_headers.get_header("Content-Length") or bool(record.raw_stream.limit)


def _read_record(record: Any, origin: str) -> Page | SkippedPage | None:
    headers, http = record.rec_headers, record.http_headers
    url = headers.get_header("WARC-Target-URI") or ""
    content_type = http.get_header("Content-Type") if http else record.content_type
    page_format = format_of(content_type)
    is_page = record.rec_type in ("response", "resource") and url.startswith("http") and not url.endswith("/robots.txt")
    if not is_page or page_format is None or headers.get_header(ROLE_HEADER) == "index":
        return None
    if http and (status := http.get_statuscode()) != "200":
        return SkippedPage(f"HTTP {status}", url=url, origin=origin) if status >= "400" else None
    fetched = None
    with suppress(ValueError):
        fetched = in_utc(headers.get_header("WARC-Date") or "")
    try:
        data = read_bounded(record.content_stream())
        if headers.get_header("WARC-Truncated"):
            raise PageError("truncated", "the archive holds only a part of it")
        record.raw_stream.read(1 << 10)  # the end of a chunked body
        if _is_cut_short(record):
            return None  # The caller reports the damage.
        return Page(decode_page(data, page_format, content_type), page_format, url=url, origin=origin, fetched=fetched)
    except PageError as error:
        return SkippedPage(error.reason, error.detail, url=url, origin=origin)
