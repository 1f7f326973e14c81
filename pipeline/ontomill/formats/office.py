"""What Word and Excel files have in common: a zip archive, or if it is encrypted, a compound file."""

import io
import zipfile
from collections.abc import Iterator
from contextlib import contextmanager

from ontomill.model.errors import OntomillError, PageError

MAX_UNPACKED_BYTES = 1 << 30
_COMPOUND_FILE = b"\xd0\xcf\x11\xe0"


@contextmanager
def office_file(data: bytes, kind: str, max_part_bytes: int) -> Iterator[io.BytesIO]:
    """Checks the sizes that the archive declares, which `zipfile` then enforces. Any fault is a `PageError`."""
    if data.startswith(_COMPOUND_FILE):
        if "EncryptionInfo".encode("utf-16-le") in data:
            raise PageError("encrypted", "save it without its password")
        raise PageError("unsupported file type", f"it is in {kind}'s format of before 2007; save it in the current one")
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            parts = archive.infolist()
        markup = max((part.file_size for part in parts if part.filename.endswith((".xml", ".rels"))), default=0)
        if markup > max_part_bytes or sum(part.file_size for part in parts) > MAX_UNPACKED_BYTES:
            limits = f"{MAX_UNPACKED_BYTES >> 20:,} MB in all, and {max_part_bytes >> 20} MB for its text"
            raise PageError("too large", f"unpacked, the limits are {limits}; split it")
        yield io.BytesIO(data)
    except OntomillError:
        raise
    except Exception as error:  # Their readers raise whatever a broken part leads to.
        cause = str(error).partition("\n")[0][:100] or type(error).__name__
        raise PageError("damaged", f"it is not a whole {kind} file ({cause}); get or save it again") from None
