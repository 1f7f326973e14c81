"""Reads a GATE gazetteer: a `lists.def` whose lines are `file:majorType:minorType:language`, and its lists."""

import re
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from ontomill.formats.tables import MAX_TABLE_BYTES
from ontomill.formats.text import read_text
from ontomill.language.gazetteers.entries import Alias, Entry, Record, with_short_forms
from ontomill.language.gazetteers.naming import canonical_name, entity_path, kind_of, tidy
from ontomill.model.errors import InputError
from ontomill.model.schema import Schema

_GATE_TYPES = {
    "person_full": "om:Person",
    "organisation": "om:Organization",
    "government": "om:GovernmentBody",
    "newspaper": "om:NewsOrganization",
    "team": "om:SportsOrganization",
    "water": "om:BodyOfWater",
}
_NOT_ENTITIES = frozenset({"date", "title", "number", "time", "quantity", "money", "pre", "post", "key"})
_FEATURES = re.compile(r"\t.*|[:;&|]\w+=.*")


def list_files(definition: Path) -> list[Path]:
    return [path for path, _ in _lists(definition)]


def read_gate_lists(definition: Path, default_class: str | None, schema: Schema) -> Iterator[Record]:
    """Lists whose types name no class, such as GATE's own lists of cue words, are passed over."""
    typed = [(path, _class_of(types, schema) or default_class) for path, types in _lists(definition)]
    if not any(entity_class for _, entity_class in typed):
        remedy = "Use a class such as Company as a list's major or minor type, or give the gazetteer a `class`."
        raise InputError(f"no list has a type that names a class. {remedy}", definition)
    for path, entity_class in typed:
        if entity_class:
            yield from read_name_list(path, entity_class, schema)


def read_name_list(path: Path, entity_class: str, schema: Schema) -> Iterator[Record]:
    """One name on each line. GATE's features, which follow the name, are left out."""
    kind = kind_of([entity_class], schema)
    for line in read_text(path, MAX_TABLE_BYTES).split("\n"):
        if name := tidy(_FEATURES.sub("", line.strip())):
            entry = Entry(entity_path(kind, canonical_name(name, kind)), name, kind, (entity_class,))
            yield entry, with_short_forms([Alias(name)], kind)


def _lists(definition: Path) -> Iterator[tuple[Path, list[str]]]:
    for number, line in enumerate(read_text(definition, MAX_TABLE_BYTES).split("\n"), 1):
        if line.strip() and not line.lstrip().startswith("#"):
            name, *types = (part.strip() for part in line.split(":"))
            path = definition.parent / name.replace("\\", "/")
            if not path.is_file():
                remedy = "Each line is file:majorType:minorType, and paths start from this file's folder."
                raise InputError(f"the list '{name}' does not exist. {remedy}", definition, number)
            yield path, types[:2]


def _class_of(types: list[str], schema: Schema) -> str | None:
    """The minor type if it names a class below the major type's, else the major type."""
    if _NOT_ENTITIES.intersection(map(str.lower, types)):
        return None
    classes = []
    for name in types:
        with suppress(ValueError):
            classes.append(schema.resolve_class(_GATE_TYPES.get(name.lower(), name)))
    return next((found for found in reversed(classes) if schema.is_a([found], classes[0])), None)
