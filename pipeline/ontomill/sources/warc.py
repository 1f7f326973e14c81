"""Pages from a WARC archive, or their texts from a WET file."""

import re
import zlib
from collections.abc import Iterator
from contextlib import suppress
from io import BufferedReader
from pathlib import Path
from typing import Any

from warcio.archiveiterator import WARCIterator
from warcio.bufferedreaders import ChunkedDataReader
from warcio.exceptions import ArchiveLoadFailed

from ontomill.formats.dates import in_utc
from ontomill.formats.html import MAX_PAGE_BYTES
from ontomill.model.errors import PageError
from ontomill.model.records import FieldWarning, Page, SkippedPage
from ontomill.sources.content import decode_page, format_of, read_bounded, too_large
from ontomill.sources.http import decode_body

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
    source, number, is_of_use = _Strict(stream), 0, False
    records = WARCIterator(source)
    try:
        for number, record in enumerate(records, 1):
            if page := _read_record(record, f"{path}, record {number}"):
                yield page
            is_of_use = is_of_use or bool(page or record.rec_headers.get_header(ROLE_HEADER))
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
    if not is_of_use:
        raise PageError("no pages", f"none of its {number:,} records is an HTML or text response")


def _is_cut_short(record: Any) -> bool:
    return not record.rec_headers.get_header("Content-Length") or bool(record.raw_stream.limit)


def _read_record(record: Any, origin: str) -> Page | SkippedPage | None:
    headers, http = record.rec_headers, record.http_headers
    url = headers.get_header("WARC-Target-URI") or ""
    content_type = _header(http, "content-type") if http else record.content_type
    page_format = format_of(content_type)
    is_page = record.rec_type in ("response", "resource", "conversion") and url.lower().startswith("http")
    if not is_page or url.endswith("/robots.txt") or page_format is None or headers.get_header(ROLE_HEADER) == "index":
        return None
    if http and (status := http.get_statuscode()) not in ("200", "203"):
        return SkippedPage(f"HTTP {status}", url=url, origin=origin) if status >= "400" or status == "206" else None
    fetched = None
    with suppress(ValueError):
        fetched = in_utc(headers.get_header("WARC-Date") or "")
    try:
        data, cause = _read_body(record)
        if _is_cut_short(record):
            return None  # The caller reports the damage.
        content = decode_page(data, page_format, content_type or "text/html")
    except PageError as error:
        return SkippedPage(error.reason, error.detail, url=url, origin=origin)
    warnings = (FieldWarning(None, f"truncated: the archive holds only a part of it ({cause})"),) if cause else ()
    return Page(content, page_format, url=url, origin=origin, fetched=fetched, warnings=warnings, truncated=cause)


def _read_body(record: Any) -> tuple[bytes, str | None]:
    """With the reason why it is only a part, if it is."""
    headers, http = record.rec_headers, record.http_headers
    cause = headers.get_header("WARC-Truncated")
    cause = (
        "unspecified" if cause == "" else cause or ("segment" if headers.get_header("WARC-Segment-Number") else None)
    )
    if not http:
        return read_bounded(record.raw_stream), cause
    transfer = _header(http, "transfer-encoding")
    raw = read_bounded(ChunkedDataReader(record.raw_stream) if "chunked" in transfer.lower() else record.raw_stream)
    record.raw_stream.read(1 << 10)  # the end of a chunked body
    length = _header(http, "content-length")
    if not cause and not transfer and re.fullmatch(r"[0-9]{1,15}", length) and len(raw) < int(length):
        cause = "disconnect"
    codings = ",".join(filter(None, (_header(http, "content-encoding"), transfer)))
    if len(data := decode_body(raw, codings, MAX_PAGE_BYTES, is_part=bool(cause))) > MAX_PAGE_BYTES:
        raise too_large()
    return data, cause


def _header(http: Any, name: str) -> str:
    """warcio gives only the first of several."""
    return ", ".join(value for key, value in http.headers if key.lower() == name)
