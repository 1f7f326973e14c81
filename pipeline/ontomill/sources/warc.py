"""Pages from a WARC archive."""

import zlib
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import IO, Any

from warcio.archiveiterator import WARCIterator
from warcio.exceptions import ArchiveLoadFailed

from ontomill.dates import in_utc
from ontomill.errors import PageError
from ontomill.records import Page, SkippedPage
from ontomill.sources.content import decode_page, format_of, read_bounded

ROLE_HEADER = "Ontomill-Role"  # "target" or "index" in the crawler's own archives


class _Strict:
    """warcio takes an `EOFError` for the archive's proper end, and so would hide a truncated file."""

    def __init__(self, stream: IO[bytes]) -> None:
        self.stream = stream
        self.damage: Exception | None = None

    def read(self, size: int = -1) -> bytes:
        try:
            data: bytes = getattr(self.stream, "read1")(size)  # noqa: B009  (`read` would drop what precedes the damage)
        except (EOFError, zlib.error) as error:
            self.damage, data = error, b""
        return data


def read_warc(stream: IO[bytes], path: Path) -> Iterator[Page | SkippedPage]:
    """Its pages. Requests, redirects, images and the crawler's index pages are no pages, and are passed over."""
    source, number = _Strict(stream), 0
    try:
        for number, record in enumerate(WARCIterator(source), 1):
            if page := _read_record(record, f"{path}, record {number}"):
                yield page
            while record.raw_stream.read(1 << 20):
                pass
            if record.length is None or record.raw_stream.limit:
                raise PageError("damaged archive", f"it ends inside record {number}")
    except (ArchiveLoadFailed, AttributeError):  # warcio raises the latter for a header that is cut short
        raise PageError("damaged archive", f"record {number + 1} is not WARC") from None
    if source.damage or not number:
        raise PageError("damaged archive", f"it ends after record {number}") if source.damage else PageError("empty")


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
        if record.length is None or record.raw_stream.limit:
            return None  # The caller reports the damage.
        return Page(decode_page(data, page_format, content_type), page_format, url=url, origin=origin, fetched=fetched)
    except PageError as error:
        return SkippedPage(error.reason, error.detail, url=url, origin=origin)
