"""The one way in which a file is written: what was there stays whole until its successor is."""

import os
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from uuid import uuid4


@contextmanager
def replacing(path: Path) -> Iterator[Path]:
    """Yields a hidden path beside `path` to write to, which takes its place if the block ends without an error."""
    if path.exists() and not path.is_file():  # /dev/stdout or a pipe must not be replaced
        yield path
        return
    target = path.resolve()  # a link stays a link
    draft = target.with_name(f".{uuid4().hex[:12]}.draft")
    try:
        yield draft
        with draft.open("rb+") as written:
            os.fsync(written.fileno())
        if target.exists():
            shutil.copymode(target, draft)
        draft.replace(target)
    except OSError as error:
        if error.filename in (None, str(draft)):
            error.filename = str(path)
        raise
    finally:
        draft.unlink(missing_ok=True)


def write_whole(path: Path, content: str | bytes) -> None:
    with replacing(path) as draft:
        draft.write_bytes(content.encode() if isinstance(content, str) else content)
