"""Reads a gazetteer from a CSV or TSV table."""

import re
from collections.abc import Iterator
from functools import cache
from pathlib import Path

from pyoxigraph import NamedNode

from ontomill.errors import InputError
from ontomill.language.gazetteers.entries import Alias, Entry, Record, Use, with_short_forms
from ontomill.language.gazetteers.naming import canonical_name, entity_path, kind_of, tidy
from ontomill.schema import Schema
from ontomill.tables import read_table

_SYNONYMS = {"label": "name", "alias": "aliases", "type": "class", "iri": "id", "uri": "id", "parent": "located_in"}
_ALIAS_COLUMNS = {"name": Use.NAME, "aliases": Use.NAME, "demonyms": Use.ADJECTIVE, "abbreviations": Use.ABBREVIATION}
_LIST_SEPARATOR = re.compile(r"[|;\n]")


def read_gazetteer_table(path: Path, default_class: str | None, schema: Schema) -> Iterator[Record]:
    @cache
    def classes_and_kind(cell: str) -> tuple[tuple[str, ...], str]:
        classes = tuple(map(schema.resolve_class, _items(cell))) or ((default_class,) if default_class else ())
        if not classes:
            raise ValueError("the row has no class. Fill a `class` column, or give the gazetteer a `class`.")
        return classes, kind_of(classes, schema)

    for row in read_table(path, ["name", "label"]):
        cells = {_column(column): cell for column, cell in row.cells.items() if cell}
        try:
            if "name" not in cells:
                raise ValueError("the row has no name. Add one, or remove the row.")
            classes, kind = classes_and_kind(cells.get("class", ""))
            entry = _entry(cells, kind, classes, schema)
        except ValueError as error:
            raise InputError(str(error), path, row.line) from None
        yield entry, with_short_forms(aliases_in(cells), kind)


def _entry(cells: dict[str, str], kind: str, classes: tuple[str, ...], schema: Schema) -> Entry:
    label = tidy(cells["name"])
    identifier = cells.get("id") or canonical_name(label, kind)
    iri = _absolute(identifier, schema) if "id" in cells and _is_iri(identifier, schema) else None
    same_as = tuple(_absolute(item, schema) for item in re.split(r"[|\s]+|;\s", cells.get("same_as", "")) if item)
    above = cells.get("located_in", "")
    above = _absolute(above, schema) if _is_iri(above, schema) else above
    return Entry(iri or entity_path(kind, identifier), label, kind, classes, same_as, above)


def aliases_in(cells: dict[str, str]) -> Iterator[Alias]:
    """From the columns `name`, `aliases`, `demonyms` and `abbreviations`; `aliases@de` holds for German alone."""
    for column, cell in cells.items():
        role, _, language = column.partition("@")
        if role in _ALIAS_COLUMNS:
            for text in [cell] if role == "name" else _items(cell):
                yield Alias(tidy(text), _ALIAS_COLUMNS[role], language)


@cache
def _column(header: str) -> str:
    name, at, language = re.sub(r"[\s-]+", "_", header).replace("sameas", "same_as").partition("@")
    return _SYNONYMS.get(name, name) + at + language


def _items(cell: str) -> list[str]:
    return [item.strip() for item in _LIST_SEPARATOR.split(cell) if item.strip()]


def _is_iri(text: str, schema: Schema) -> bool:
    prefix, colon, _ = text.lstrip("<").partition(":")
    return bool(colon) and (prefix.lower() in ("http", "https", "urn") or prefix in schema.prefixes)


def _absolute(text: str, schema: Schema) -> str:
    prefix, colon, rest = text.strip("<>").partition(":")
    try:
        return NamedNode(schema.prefixes.get(prefix, prefix + colon) + rest).value
    except ValueError as error:
        raise ValueError(f"'{text}' is not an absolute IRI ({error}). Correct it, or empty the cell.") from None
