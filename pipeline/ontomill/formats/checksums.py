"""Tells whether a file is still as it was written."""

import zlib
from pathlib import Path
from typing import NamedTuple

ALWAYS_READ_BYTES = 32 << 20  # more is read only if its time stamp has changed, or when the user asks for a check
_BLOCK_BYTES = 1 << 20


class Checksum(NamedTuple):
    size: int
    modified: int
    crc: int | None  # None: the file was too large to read at each change

    @classmethod
    def of(cls, path: Path, most_bytes: int | None = None) -> "Checksum":
        status = path.stat()
        is_read = most_bytes is None or status.st_size <= most_bytes
        return cls(status.st_size, status.st_mtime_ns, _crc(path) if is_read else None)

    def is_untouched(self, path: Path) -> bool:
        try:
            status = path.stat()
        except OSError:
            return False
        return (status.st_size, status.st_mtime_ns) == (self.size, self.modified)

    def flaw(self, path: Path, is_thorough: bool) -> str | None:
        """What is wrong with the file, to follow its name in a sentence."""
        try:
            if path.stat().st_size != self.size:
                return "has another size than it was written with"
            is_read = self.crc is not None and (is_thorough or not self.is_untouched(path))
            return "is not as it was written" if is_read and _crc(path) != self.crc else None
        except (FileNotFoundError, NotADirectoryError, IsADirectoryError):
            return "is missing"


def _crc(path: Path) -> int:
    crc = 0
    with path.open("rb") as file:
        while block := file.read(_BLOCK_BYTES):
            crc = zlib.crc32(block, crc)
    return crc
