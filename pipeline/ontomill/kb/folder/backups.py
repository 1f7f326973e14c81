"""Copies a checkpoint into a knowledge base of its own, which shares no file with the first."""

import shutil
import sqlite3
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from ontomill.kb.folder.folder import Folder
from ontomill.kb.folder.manifest import MANIFEST, DamageError, read_manifest
from ontomill.model.errors import InputError, OntomillError

_DRAFT = ".backup-draft"  # inside the target, which may be a disk of its own


def copy_checkpoint(folder: Folder, number: int, target: Path, add_databases: Callable[[Path], None]) -> None:
    """The copy is read back and verified. One that fails leaves nothing behind."""
    draft, is_new = target / _DRAFT, not target.exists()
    if not is_new and (not target.is_dir() or any(entry != draft for entry in target.iterdir())):
        raise InputError("already exists. Name a new folder for the copy.", target)
    try:
        shutil.rmtree(draft, ignore_errors=True)
        draft.mkdir(parents=True)
        if number:
            _copy_verified(folder, number, Folder(draft))
        add_databases(draft)
        manifest = read_manifest(folder.path)
        manifest._replace(checkpoint=folder.checkpoint(number).number or 0).write(draft)
        for entry in sorted(draft.iterdir(), key=lambda entry: entry.name == MANIFEST):
            entry.rename(target / entry.name)
    except (OSError, sqlite3.OperationalError) as error:
        cause = getattr(error, "strerror", None) or error
        raise OntomillError(f"{target} could not be written ({cause}). Free some disk space and try again.") from None
    finally:
        shutil.rmtree(draft, ignore_errors=True)
        if is_new:
            with suppress(OSError):  # It holds the copy.
                target.rmdir()


def _copy_verified(folder: Folder, number: int, draft: Folder) -> None:
    original = folder.checkpoint(number)
    if flaw := original.copy_to(draft.checkpoint(number).path).flaw(is_thorough=True):
        if own := original.flaw(is_thorough=True):
            raise DamageError(folder.path, own, "`ontomill check` restores it if it can; else use an earlier backup.")
        raise OntomillError(f"The copy is not as it was written: {flaw}. Check that disk.")
