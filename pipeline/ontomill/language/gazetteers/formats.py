"""Tells the gazetteer formats apart, and unpacks compressed files."""

import gzip
import zipfile
import zlib
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import IO

from ontomill.formats.rdf.owl_syntaxes import OWL_SUFFIXES
from ontomill.formats.tables import MAX_TABLE_BYTES
from ontomill.formats.workbooks import WORKBOOK_ENDINGS
from ontomill.language.gazetteers.entries import Record
from ontomill.language.gazetteers.gate import list_files, read_gate_lists, read_name_list
from ontomill.language.gazetteers.geonames import is_geonames_dump, read_geonames
from ontomill.language.gazetteers.table import GazetteerTable
from ontomill.model.errors import InputError
from ontomill.model.schema import Schema

_RDF_SUFFIXES = frozenset({".ttl", ".nt", ".nq", ".trig", ".n3", ".rdf", ".owl", ".xml", ".jsonld", *OWL_SUFFIXES})
_TEXT_SUFFIXES = frozenset({".csv", ".tsv", ".tab", ".txt", ".lst"})


def files_of(path: Path) -> list[Path]:
    """The file, and the lists that it names."""
    if path.is_dir():
        raise InputError("is a folder. Name each gazetteer file, or a GATE gazetteer's lists.def.", path)
    return [path, *list_files(path)] if path.suffix.lower() == ".def" else [path]


def read_gazetteer(
    path: Path, default_class: str | None, schema: Schema, is_known_place: Callable[[str], bool] = lambda name: False
) -> Iterator[Record]:
    if path.suffix.lower() == ".def":
        yield from read_gate_lists(path, default_class, schema, is_known_place)
        return
    with _unpacked(path) as plain:
        try:
            yield from _read(plain, default_class, schema)
        except InputError as error:
            raise InputError(str(error).replace(str(plain), str(path))) from None


def _read(path: Path, default_class: str | None, schema: Schema) -> Iterator[Record]:
    suffix = path.suffix.lower()
    if suffix in _RDF_SUFFIXES:
        from ontomill.language.gazetteers.rdf import read_instances

        return read_instances(path, default_class, schema)
    if suffix in WORKBOOK_ENDINGS:
        return GazetteerTable(path, default_class, schema).records()
    if suffix not in _TEXT_SUFFIXES:
        kinds = ".csv, .tsv, .xlsx, .def, .lst, GeoNames .txt or RDF"
        raise InputError(f"is not a kind of gazetteer. Give a {kinds} file.", path)
    if is_geonames_dump(path):
        return read_geonames(path)
    if suffix != ".lst":
        return GazetteerTable(path, default_class, schema).records()
    if not default_class:
        raise InputError("is a list of bare names. Give the gazetteer a `class` in the project file.", path)
    return read_name_list(path, default_class, schema)


@contextmanager
def _unpacked(path: Path) -> Iterator[Path]:
    if path.suffix.lower() not in (".gz", ".zip"):
        yield path
        return
    with TemporaryDirectory() as folder:
        try:
            name, packed = _open_packed(path)
            with packed:
                content = packed.read(MAX_TABLE_BYTES + 1)  # the reader refuses what is over the limit
        except (OSError, EOFError, RuntimeError, zlib.error, zipfile.BadZipFile) as error:
            raise InputError(f"cannot be unpacked ({error}). Get the file again, or unpack it.", path) from None
        plain = Path(folder, name)
        plain.write_bytes(content)
        del content
        yield plain


def _open_packed(path: Path) -> tuple[str, IO[bytes] | gzip.GzipFile]:
    if path.suffix.lower() == ".gz":
        return path.stem, gzip.open(path)
    with zipfile.ZipFile(path) as archive:
        names = [name for name in archive.namelist() if not name.lower().endswith(("readme.txt", "/"))]
        names = [name for name in names if not name.startswith("__MACOSX/")]
        if len(names) != 1:
            raise InputError(f"holds {len(names)} files. Unpack it, and name the gazetteer among them.", path)
        return Path(names[0]).name, archive.open(names[0])
