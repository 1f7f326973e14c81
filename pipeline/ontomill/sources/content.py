"""From the bytes of one page to its text."""

from typing import IO

from w3lib.encoding import html_to_unicode

from ontomill.formats.html import MAX_PAGE_BYTES
from ontomill.formats.text import decode_text
from ontomill.model.errors import InputError, PageError
from ontomill.model.records import PageFormat
from ontomill.sources.http import media_type

_MEDIA_TYPES: dict[str, PageFormat] = {"text/html": "html", "application/xhtml+xml": "html", "text/plain": "text"}
_SNIFFED_CHARACTERS = 1024


def too_large() -> PageError:
    return PageError("too large", f"the limit is {MAX_PAGE_BYTES >> 20} MB a page")


def read_bounded(stream: IO[bytes]) -> bytes:
    data = stream.read(MAX_PAGE_BYTES + 1)
    if len(data) > MAX_PAGE_BYTES:
        raise too_large()
    return data


def read_whole(stream: IO[bytes], max_bytes: int) -> bytes:
    """A file that has to be in memory to be read."""
    if len(data := stream.read(max_bytes + 1)) > max_bytes:
        raise PageError("too large", f"the limit is {max_bytes >> 20} MB for this kind of file; split it")
    if not data:
        raise PageError("empty")
    return data


def format_of(content_type: str | None) -> PageFormat | None:
    """The kind of page that an HTTP Content-Type announces; None for an image or the like."""
    return _MEDIA_TYPES.get((media_type(content_type) or "text/html").partition(";")[0])


def decode_page(data: bytes, page_format: PageFormat, content_type: str | None = None) -> str:
    if page_format == "html" or content_type:
        return checked(html_to_unicode(media_type(content_type), data)[1])
    try:
        return checked(decode_text(data, ""))
    except InputError as error:
        raise PageError("binary" if b"\0" in data else "not UTF-8", str(error)) from None


def checked(content: str) -> str:
    if not content or content.isspace():
        raise PageError("empty")
    if content.count("\0", 0, _SNIFFED_CHARACTERS) > 1:  # One stray NUL does occur in real pages.
        raise PageError("binary", "it is not text")
    if len(content) > MAX_PAGE_BYTES:
        raise too_large()
    return content
