"""Reads a file that a user wrote."""

from pathlib import Path

import webencodings

from ontomill.model.errors import InputError


def read_text(path: Path, max_bytes: int) -> str:
    """UTF-8, or UTF-16 with a byte order mark. Every kind of line end becomes a line feed."""
    return decode_text(read_bytes(path, max_bytes), path)


def read_bytes(path: Path, max_bytes: int) -> bytes:
    try:
        with path.open("rb") as file:
            data = file.read(max_bytes + 1)
    except OSError as error:
        raise InputError(f"cannot be read ({error.strerror}). Check the path.", path) from None
    if len(data) > max_bytes:
        raise InputError(f"is larger than the limit of {max_bytes >> 20} MB. Split it.", path)
    return data


def decode_text(data: bytes, origin: Path | str) -> str:
    try:
        text: str = webencodings.decode(data, webencodings.UTF8, errors="strict")[0]
    except UnicodeDecodeError as error:
        line = data.count(b"\n", 0, error.start) + 1
        raise InputError("is not UTF-8 text. Save it as UTF-8 (in a spreadsheet: 'CSV UTF-8').", origin, line) from None
    return text.replace("\r\n", "\n").replace("\r", "\n")
