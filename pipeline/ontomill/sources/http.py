"""An HTTP response's type and codings, read as a browser reads them, whether it comes from a server or an archive."""

import re
import zlib
from email.message import Message

import brotli

from ontomill.formats.compression import zstd
from ontomill.model.errors import PageError

MAX_CODINGS = 4

_VALUE = re.compile(r'(?:"(?:\\.|[^"\\])*"?|[^,"])+')
_TYPE = re.compile(r"\s*([\w!#$%&'*+.^`|~-]+/[\w!#$%&'*+.^`|~-]+)\s*(?:;|$)")
_UNKNOWN_TYPES = ("*/*", "unknown/unknown", "application/unknown")
_CODINGS = {"gzip", "x-gzip", "deflate", "br", "zstd"}
_NEXT_FRAME = re.compile(rb"\x1f\x8b|\x28\xb5\x2f\xfd|[\x50-\x5f]\x2a\x4d\x18")  # gzip's, and the two of zstd
_MOST_FRAMES = 1000
_NO_CODING = ("", "identity", "none", "chunked", "utf-8")  # Servers do put a charset there.
_NOT_TEXT = re.compile(rb"[\x00-\x08\x0e-\x1a\x1c-\x1f]")


def media_type(header: str | None) -> str | None:
    """Of `Content-Type` headers joined by commas, the last valid one, as in the Fetch standard. None if none is."""
    essence = charset = None
    for value in _VALUE.findall(header or ""):
        if (found := _TYPE.match(value)) and found[1].lower() not in _UNKNOWN_TYPES:
            message = Message()
            message["Content-Type"] = value
            charset = message.get_content_charset() or (charset if found[1].lower() == essence else None)
            essence = found[1].lower()
    return f"{essence}; charset={charset}" if charset else essence


def decode_body(body: bytes, header: str, limit: int, is_part: bool = False) -> bytes:
    """Undoes the codings in `header`. Gives at most one byte more than `limit`, however much the body holds."""
    codings = [name for coding in header.lower().split(",") if (name := coding.strip()) not in _NO_CODING]
    if not codings:
        return body
    if len(codings) > MAX_CODINGS or not set(codings) <= _CODINGS:
        raise PageError("unknown coding", f"'{header[:50]}' is not gzip, deflate, br or zstd")
    if _is_plain(body):  # Some archivers store the decoded body under the original headers.
        return body
    for coding in reversed(codings):
        try:
            body, is_whole = _decoded(body, coding, limit + 1)
        except (zlib.error, brotli.error, zstd.ZstdError):
            raise PageError("damaged", f"its body is not valid {coding}") from None
        if len(body) > limit:
            return body[: limit + 1]
        if not is_whole and not is_part:
            raise PageError("damaged", f"its {coding} body is cut short")
    return body


def _decoded(body: bytes, coding: str, most: int) -> tuple[bytes, bool]:
    """With whether the data came to its proper end, which HTTP clients do not tell."""
    if coding == "br":
        decompressor = brotli.Decompressor()
        return decompressor.process(body, output_buffer_limit=most), decompressor.is_finished()
    is_bare = coding == "deflate" and int.from_bytes(body[:2]) % 31 != 0  # It lacks zlib's header, as often.
    decoded = bytearray()
    for _ in range(_MOST_FRAMES):
        frame = zstd.ZstdDecompressor() if coding == "zstd" else zlib.decompressobj(-15 if is_bare else 32 + 15)
        decoded += frame.decompress(body, most - len(decoded))
        if not frame.eof or len(decoded) >= most or not _NEXT_FRAME.match(body := frame.unused_data):
            return bytes(decoded), frame.eof
    return bytes(decoded), False


def _is_plain(body: bytes) -> bool:
    start = body[:1024].removeprefix(b"\xef\xbb\xbf")
    return not _NOT_TEXT.search(start) and (start.lstrip().startswith(b"<") or start.isascii())
