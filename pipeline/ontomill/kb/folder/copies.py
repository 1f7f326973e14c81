"""One copy of the store's files, a checkpoint or the working store, and the checksums that vouch for it.

RocksDB checks a block only as it reads it, and takes a manifest that was cut short for an earlier state. pyoxigraph
may then collect the errors of one query without end. So the files are verified before they are opened.
"""

import json
import os
import shutil
import stat
from contextlib import suppress
from pathlib import Path

import pyoxigraph as ox

from ontomill.formats.atomic import write_whole
from ontomill.formats.checksums import ALWAYS_READ_BYTES, Checksum

_SEAL = "checksums.json"
_TABLE = ".sst"  # RocksDB never changes a table file, so two copies can share it


class Copy:
    def __init__(self, path: Path) -> None:
        self.path = path

    def seal(self, number: int, earlier: "Copy") -> None:
        """Files that `earlier` shares are not read again."""
        known = earlier._read_seal()[1]
        files = {
            file.name: known[file.name]
            if file.suffix == _TABLE and file.name in known and known[file.name].is_untouched(file)
            else Checksum.of(file)
            for file in sorted(self.path.iterdir())
        }
        write_whole(self.path / _SEAL, json.dumps({"checkpoint": number, "files": files}))

    def unseal(self) -> None:
        (self.path / _SEAL).unlink(missing_ok=True)

    @property
    def number(self) -> int | None:
        """Of the checkpoint that it is. None if it has no checksums: it is in use, or from format 1."""
        return self._read_seal()[0]

    def was_copied(self) -> bool:
        """If so its time stamps are new, and every opening reads it whole."""
        tables = ((name, one) for name, one in self._read_seal()[1].items() if name.endswith(_TABLE))
        return not all(checksum.is_untouched(self.path / name) for name, checksum in tables)

    def flaw(self, is_thorough: bool = False) -> str | None:
        number, files = self._read_seal()
        if number is None and (self.path / _SEAL).exists():
            return f"{self.path / _SEAL} cannot be read"
        if number is None:
            return self._flaw_on_reading(is_thorough)
        return self._flaw_among(files, is_thorough or sum(one.size for one in files.values()) <= ALWAYS_READ_BYTES)

    def flaw_beside(self, checkpoint: "Copy") -> str | None:
        """For a working store without checksums, which has gone on from `checkpoint`."""
        files = {name: one for name, one in checkpoint._read_seal()[1].items() if (self.path / name).exists()}
        for name, checksum in files.items():
            if name.startswith("MANIFEST") and (self.path / name).stat().st_size < checksum.size:
                return f"{self.path / name} was cut short"
        return self._flaw_among({name: one for name, one in files.items() if name.endswith(_TABLE)}, False)

    def share_with(self, target: Path) -> None:
        """The copy can be written, even if this one cannot."""
        target.mkdir()
        for file in filter(Path.is_file, self.path.iterdir()):
            _share_or_copy(file, target / file.name)

    def copy_to(self, target: Path) -> "Copy":
        target.mkdir(parents=True)
        for file in filter(Path.is_file, self.path.iterdir()):
            shutil.copy2(file, target)
        return Copy(target)

    def _flaw_among(self, files: dict[str, Checksum], is_thorough: bool) -> str | None:
        flaws = ((self.path / name, checksum.flaw(self.path / name, is_thorough)) for name, checksum in files.items())
        return next((f"{file} {flaw}" for file, flaw in flaws if flaw), None)

    def _flaw_on_reading(self, is_thorough: bool) -> str | None:
        if not (self.path / "CURRENT").is_file():
            return f"{self.path / 'CURRENT' if self.path.is_dir() else self.path} is missing"
        try:
            store = ox.Store.read_only(str(self.path))
            if is_thorough or sum(file.stat().st_size for file in self.path.iterdir()) <= ALWAYS_READ_BYTES // 8:
                _read_through(store)
        except (OSError, RuntimeError) as error:
            return f"{self.path} cannot be read ({error})"
        return None

    def _read_seal(self) -> tuple[int | None, dict[str, Checksum]]:
        try:
            seal = json.loads((self.path / _SEAL).read_bytes())
            return int(seal["checkpoint"]), {name: Checksum(*map(int, one)) for name, one in seal["files"].items()}
        except (OSError, ValueError, KeyError, TypeError, AttributeError):
            return None, {}


def _read_through(store: ox.Store) -> None:
    """Every quad, and again by its property, which is the index that counts use."""
    for predicate in {quad.predicate for quad in store}:
        for _ in store.quads_for_pattern(None, predicate, None):
            pass


def _share_or_copy(source: Path, target: Path) -> None:
    if source.suffix == _TABLE:
        with suppress(OSError):
            os.link(source, target)
            return
    shutil.copy2(source, target)
    target.chmod(target.stat().st_mode | stat.S_IWUSR)
