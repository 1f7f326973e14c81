"""Reads a GATE gazetteer: a `lists.def` whose lines are `file:majorType:minorType:language`, and its lists."""

import re
from collections.abc import Callable, Iterator
from contextlib import suppress
from pathlib import Path

from ontomill.formats.tables import MAX_TABLE_BYTES
from ontomill.formats.text import read_text
from ontomill.language.gazetteers.entries import Alias, Entry, Record, with_short_forms
from ontomill.language.gazetteers.naming import LOCATION, canonical_name, entity_path, kind_of, tidy
from ontomill.model.errors import InputError
from ontomill.model.schema import Schema
from ontomill.model.vocabulary import OM

_GATE_TYPES = {
    "person_full": "om:Person",
    "organisation": "om:Organization",
    "government": "om:GovernmentBody",
    "newspaper": "om:NewsOrganization",
    "team": "om:SportsOrganization",
    "water": "om:BodyOfWater",
}
_NOT_ENTITIES = frozenset(
    {
        "date",
        "title",
        "number",
        "time",
        "quantity",
        "money",
        "pre",
        "post",
        "key",
        "stop",
        "say",
        "person_first",
        "jobtitle",
    }
)
_NOT_NAMES = frozenset({"blacklist", "stoplist", "spur", "lower", "lowercase", "ambig", "ambiguous"})
_FEATURES = re.compile(r"\t.*|[:;&|]\w+=.*")


def list_files(definition: Path) -> list[Path]:
    return [path for path, _ in _lists(definition)]


def read_gate_lists(
    definition: Path, default_class: str | None, schema: Schema, is_known_place: Callable[[str], bool]
) -> Iterator[Record]:
    """Lists whose types name no class, such as GATE's own lists of cue words, are passed over.

    So is a place that is known already: a bare name would take its GeoNames IRI and the places above it away.
    """
    lists = [(path, types) for path, types in _lists(definition) if _holds_names(path, types)]
    typed = [(path, _class_of(types, schema) or default_class) for path, types in lists]
    if not any(entity_class for _, entity_class in typed):
        remedy = "Use a class such as Company as a list's major or minor type, or give the gazetteer a `class`."
        raise InputError(f"no list has a type that names a class. {remedy}", definition)
    for path, entity_class in typed:
        for entry, aliases in read_name_list(path, entity_class, schema) if entity_class else ():
            is_place = entry.kind == LOCATION and entry.classes[0].startswith(OM)
            if not (is_place and (entry.label.islower() or is_known_place(entry.label))):
                yield entry, aliases


def _holds_names(path: Path, types: list[str]) -> bool:
    """ANNIE's grammars use some lists to rule names out, or only where the context agrees."""
    words = {word for part in (*types, path.stem) for word in re.split("[_-]", part.lower())}
    is_variant = "_" in path.stem and path.stem.lower().rpartition("_")[2] in ("cap", "surname")
    return words.isdisjoint(_NOT_NAMES) and not is_variant and _NOT_ENTITIES.isdisjoint(map(str.lower, types))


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
    classes = []
    for name in types:
        with suppress(ValueError):
            classes.append(schema.resolve_class(_GATE_TYPES.get(name.lower(), name)))
    return next((found for found in reversed(classes) if schema.is_a([found], classes[0])), None)
