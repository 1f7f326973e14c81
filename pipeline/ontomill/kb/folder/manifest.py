"""`knowledge-base.json`: the versions of the format and of the IRI scheme, and the number of the latest checkpoint."""

import json
import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple

from ontomill.formats.atomic import write_whole
from ontomill.model.errors import InputError, OntomillError
from ontomill.model.vocabulary import IRI_SCHEME_VERSION

FORMAT_VERSION = 3  # From 2 the default graph is fused; from 3 pages may be packed.
FIRST_FORMAT_WITH_SHELF = 3
MANIFEST = "knowledge-base.json"


class DamageError(OntomillError):
    def __init__(self, folder: object, cause: object, remedy: str = "Restore it from a backup.") -> None:
        super().__init__(f"The knowledge base {folder} is damaged: {cause}. {remedy}")

    def __reduce__(self) -> tuple[type[OntomillError], tuple[str]]:
        return OntomillError, (str(self),)


@contextmanager
def damage_explained(folder: object) -> Iterator[None]:
    """For what RocksDB or SQLite finds as it reads, in a knowledge base too large to verify at each opening."""
    try:
        yield
    except (OSError, RuntimeError, sqlite3.DatabaseError) as error:
        if "Corruption" not in str(error) and type(error) is not sqlite3.DatabaseError:
            raise
        raise DamageError(folder, error, "`ontomill check` mends it if it can; else restore a backup.") from None


class Manifest(NamedTuple):
    format: int = FORMAT_VERSION
    iri_scheme: int = IRI_SCHEME_VERSION
    checkpoint: int = 0  # so that one that has gone is missed; format 1 does not say

    def write(self, folder: Path) -> None:
        write_whole(folder / MANIFEST, json.dumps(self._asdict()) + "\n")


def read_manifest(folder: Path) -> Manifest:
    """Raises unless this release can open the knowledge base."""
    remedy = f"Restore {MANIFEST} from a backup."
    try:
        stored = json.loads((folder / MANIFEST).read_bytes())
        manifest = Manifest(int(stored["format"]), int(stored["iri_scheme"]), int(stored.get("checkpoint", 0)))
    except (FileNotFoundError, NotADirectoryError):
        if any(folder.glob("checkpoints/*/CURRENT")) or (folder / "working/CURRENT").exists():
            raise DamageError(folder, f"{MANIFEST} is missing", remedy) from None
        raise InputError("is not a knowledge base. Make one with `ontomill run` or `load`.", folder) from None
    except (ValueError, KeyError, TypeError):
        raise DamageError(folder, f"{MANIFEST} cannot be read", remedy) from None
    if manifest.format > FORMAT_VERSION or manifest.iri_scheme > IRI_SCHEME_VERSION:
        raise OntomillError(f"{folder} was written by a newer ontomill. Upgrade ontomill to open it.")
    if manifest.iri_scheme < IRI_SCHEME_VERSION:  # New pages would name the same things by other IRIs.
        raise OntomillError(
            f"{folder} has IRI scheme {manifest.iri_scheme}, and this ontomill cannot migrate it to scheme "
            f"{IRI_SCHEME_VERSION}. Nothing was changed. Use the ontomill that wrote it, or run into a new folder."
        )
    return manifest
