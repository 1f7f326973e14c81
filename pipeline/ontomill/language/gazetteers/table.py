"""Reads a gazetteer from a CSV or TSV table."""

import logging
import re
from collections.abc import Iterator
from functools import cache, cached_property, lru_cache
from pathlib import Path

from pyoxigraph import NamedNode

from ontomill.formats.cells import is_placeholder, plain_id
from ontomill.formats.languages import language_code
from ontomill.formats.tables import read_table
from ontomill.language.gazetteers.entries import Alias, Entry, Record, Use, with_short_forms
from ontomill.language.gazetteers.naming import (
    GENERATIONS,
    KIND_CLASSES,
    LOCATION,
    PERSON,
    canonical_name,
    entity_path,
    kind_of,
    tidy,
)
from ontomill.language.gazetteers.words import name_key, word_list
from ontomill.model.errors import InputError
from ontomill.model.schema import Schema

_NAME_COLUMNS = ("name", "label")
_SYNONYMS = {"label": "name", "iri": "id", "uri": "id"}
_SYNONYMS |= dict.fromkeys(("alias", "synonyms", "aka", "other_names", "alternative_names"), "aliases")
_TYPED_NAME = {"name", "class", "type"}  # A band may be called Nil, but then its row says more.
_ALIAS_COLUMNS = {"name": Use.NAME, "aliases": Use.NAME, "demonyms": Use.ADJECTIVE, "abbreviations": Use.ABBREVIATION}
_LIST_SEPARATOR = re.compile(r"[|;\n]")


class GazetteerTable:
    def __init__(self, path: Path, default_class: str | None, schema: Schema) -> None:
        self._path = path
        self._default_classes = (default_class,) if default_class else ()
        self._schema = schema
        self._warned: set[str] = set()
        self._classes_and_kind = cache(self._read_classes)

    def records(self) -> Iterator[Record]:
        for line, cells in self._rows():
            if is_placeholder(name := cells.get("name", "x")) and not (name.isalpha() and cells.keys() - _TYPED_NAME):
                self._warn_once("name", line, f"'{name}' is no name, so the row is left out.")
                continue
            try:
                entry = self._entry(cells)
            except ValueError as error:
                raise InputError(str(error), self._path, line) from None
            lists = {column: self._listed(column, cell, entry, line) for column, cell in cells.items()}
            yield entry, with_short_forms(aliases_in(lists), entry.kind)

    def _listed(self, column: str, cell: str, entry: Entry, line: int) -> str:
        """Commas separate where nothing else does, unless they may be part of one name."""
        if column == "name" or column.partition("@")[0] not in _ALIAS_COLUMNS or _LIST_SEPARATOR.search(cell):
            return cell
        parts = _split_at_commas(cell)
        if len(parts) < 2 or _words(cell) <= _words(entry.label):  # "Keller, Maria"
            return cell
        is_unclear = re.search(r" (and|&|und|y|et) ", parts[-1]) or (entry.kind == LOCATION and column == "aliases")
        if is_unclear or (entry.kind == PERSON and len(parts) == 2 and _words(parts[0]) < _words(entry.label)):
            self._warn_once("comma", line, f"'{cell}' is read as one name. If it is several, put | between them.")
            return cell
        return "|".join([cell, *parts])

    def _warn_once(self, kind: str, line: int, message: str) -> None:
        if kind not in self._warned:
            self._warned.add(kind)
            logging.getLogger("ontomill").warning("warning: %s, line %d: %s", self._path, line, message)

    def _rows(self) -> Iterator[tuple[int, dict[str, str]]]:
        for row in read_table(self._path, _NAME_COLUMNS):
            if "name" in row.cells:
                row.cells.pop("label", None)
            cells = {_column(column): cell for column, cell in row.cells.items() if cell}
            yield row.line, {column: cell for column, cell in cells.items() if _says(column, cell, cells)}

    def _entry(self, cells: dict[str, str]) -> Entry:
        if not (label := tidy(cells.get("name", ""))):
            raise ValueError("the row has no name. Add one, or remove the row.")
        classes, kind = self._classes_and_kind(
            cells.get("class") or ("" if self._default_classes else cells.get("type", ""))
        )
        identifier = self._id(cells["id"], kind) if "id" in cells else entity_path(kind, canonical_name(label, kind))
        iris = (item for item in re.split(r"[|\s]+|;(?=\s|https?:)", cells.get("same_as", "")) if item)
        same_as = tuple(_absolute(iri, self._schema) for iri in iris)
        above = cells.get("located_in") or (cells.get("parent", "") if kind == LOCATION else "")
        if above and above not in self._ids and plain_id(above) in self._ids:
            above = plain_id(above)
        is_id = above and (_is_iri(above, self._schema) or above in self._ids)
        return Entry(identifier, label, kind, classes, same_as, self._id(above, LOCATION) if is_id else above)

    def _read_classes(self, cell: str) -> tuple[tuple[str, ...], str]:
        if not (classes := tuple(map(self._schema.resolve_class, _items(cell))) or self._default_classes):
            raise ValueError("the row has no class. Fill a `class` column, or give the gazetteer a `class`.")
        kind = kind_of(classes, self._schema)
        if kind in KIND_CLASSES and not self._schema.is_a(classes, KIND_CLASSES[kind]):  # such as schema:Person
            classes += (KIND_CLASSES[kind],)
        return classes, kind

    def _id(self, cell: str, kind: str) -> str:
        """A bare id is the table's own: another table may use it for something else."""
        if _is_iri(cell, self._schema):
            return _absolute(cell, self._schema)
        return entity_path(kind, f"{self._path.name.partition('.')[0]}-{cell}")

    @cached_property
    def _ids(self) -> set[str]:
        return {cells["id"] for _, cells in self._rows() if "id" in cells}


def aliases_in(cells: dict[str, str]) -> Iterator[Alias]:
    """From the columns `name`, `aliases`, `demonyms` and `abbreviations`; `aliases@de` holds for German alone."""
    for column, cell in cells.items():
        role, _, language = column.partition("@")
        if role in _ALIAS_COLUMNS:
            for text in [cell] if role == "name" else _items(cell):
                yield Alias(tidy(text), _ALIAS_COLUMNS[role], language)


def _says(column: str, cell: str, cells: dict[str, str]) -> bool:
    """`N/A` as the id or the alias of two rows would make them one."""
    if column in ("name", "abbreviations") or not is_placeholder(cell):
        return True
    return column == "aliases" and cell.isalpha() and cell in cells.get("name", "").split()  # "TBC" for TBC Bank


def _split_at_commas(cell: str) -> list[str]:
    """Not inside a number, nor before a legal form or a generation: "Acme, Inc.", "Ed Moss, Jr."."""
    parts: list[str] = []
    for part in filter(None, map(str.strip, re.split(r",(?!\d)", cell))):
        if parts and (name_key(part) in word_list("legal-forms") or name_key(part) in GENERATIONS):
            parts[-1] += f", {part}"
        else:
            parts.append(part)
    return parts


def _words(name: str) -> set[str]:
    return set(re.findall(r"\w+", name.casefold()))


@lru_cache(maxsize=1 << 10)
def _column(header: str) -> str:
    name, at, language = re.sub(r"[\s-]+", "_", header).replace("sameas", "same_as").partition("@")
    return _SYNONYMS.get(name, name) + at + language_code(language)


def _items(cell: str) -> list[str]:
    return [
        item.strip() for item in _LIST_SEPARATOR.split(cell) if item.strip(" -") and "n/a" not in item.lower().split()
    ]


def _is_iri(text: str, schema: Schema) -> bool:
    prefix, colon, _ = text.lstrip("<").partition(":")
    return bool(colon) and (prefix.lower() in ("http", "https", "urn") or prefix in schema.prefixes)


def _absolute(text: str, schema: Schema) -> str:
    prefix, colon, rest = text.strip("<>").partition(":")
    try:
        return NamedNode(schema.prefixes.get(prefix, prefix + colon) + rest).value
    except ValueError as error:
        raise ValueError(f"'{text}' is not an absolute IRI ({error}). Correct it, or empty the cell.") from None
