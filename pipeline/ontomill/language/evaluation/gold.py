"""Reads what a person has labelled: texts with their entities, facts and events, or seed facts alone."""

import gzip
import json
import re
import zlib
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from ontomill.formats.tables import read_table
from ontomill.formats.text import decode_text, read_text
from ontomill.language.evaluation.class_labels import ClassLabels
from ontomill.language.evaluation.events import read_span
from ontomill.language.evaluation.exports import exported_records
from ontomill.language.learning.events.labelled import LabelledEvent
from ontomill.model.errors import InputError
from ontomill.model.records import Text
from ontomill.model.schema import Schema

MAX_GOLD_BYTES = 256 << 20

Span = tuple[int, int]
_JSON_SUFFIXES = (".jsonl", ".json", ".ndjson", ".gz")
_STATED = ("asserted", "former")


@dataclass(frozen=True, slots=True)
class GoldFact:
    """Each argument is the places where its words stand; any one of them will do."""

    subject: tuple[Span, ...]
    label: str  # as the file writes it
    object: tuple[Span, ...]


@dataclass(slots=True)
class GoldText:
    name: str
    text: Text
    facts: list[GoldFact] = field(default_factory=list)
    entities: list[tuple[Span, str]] | None = None  # with their classes; None: not labelled
    events: list[LabelledEvent] | None = None  # None: not labelled
    annotated: frozenset[str] | None = None  # the only labels that this text was read for; None: all


@dataclass(frozen=True, slots=True)
class Meaning:
    """A property that a label stands for."""

    property: str
    is_reversed: bool = False


@dataclass(frozen=True, slots=True)
class Gold:
    texts: list[GoldText]
    meanings: Mapping[str, tuple[Meaning, ...]]  # by label; facts with any other label are not scored


@dataclass(frozen=True, slots=True)
class Seed:
    subject: str
    property: str
    object: str


def read_meanings(settings: list[str], schema: Schema) -> dict[str, tuple[Meaning, ...]]:
    """From settings such as `CEO=^om:chiefExecutiveOf` or `Live_In=om:livesIn,om:bornIn`."""
    meanings = {}
    for setting in settings:
        label, equals, names = setting.partition("=")
        try:
            if not equals:
                raise ValueError("write it as LABEL=PROPERTY.")
            properties = [name.strip() for name in names.split(",")]
            meanings[label.strip()] = tuple(
                Meaning(schema.resolve_property(name.removeprefix("^")), name.startswith("^")) for name in properties
            )
        except ValueError as error:
            raise InputError(f"--map {setting}: {error}") from None
    return meanings


def read_gold(
    path: Path,
    schema: Schema,
    language: str,
    mapped: Mapping[str, tuple[Meaning, ...]],
    classes: Mapping[str, str | None] | None = None,
    needs_classes: bool = False,
) -> Gold:
    """With `mapped` labels, only those are read; with none, every label must be a property's name.

    `classes` translates the labels of entities and events. An entity of an unknown class is passed over, unless that
    has a prefix, or `needs_classes` and the file has no facts for it to be part of.
    """
    texts: dict[object, GoldText] = {}
    meanings, labels = dict(mapped), ClassLabels(schema, classes or {})
    for file, line, record in exported_records(path) or ((path, *each) for each in _records(path)):
        try:
            found = _gold_text(record, f"{file.name}:{line}", language)
            record, content = _lower_keys(record), found.text.content
            entities = [_lower_keys(entity) for entity in _listed(record, "entities", "mentions")]
            if entities or "entities" in record:
                found.entities = labels.entities(entities, content, file, line)
            if "events" in record:
                events = [_with_spans(_lower_keys(event), entities) for event in _listed(record, "events")]
                found.events = labels.events(events, content, file, line)
            for label in sorted({fact.label for fact in found.facts} | (found.annotated or set())):
                if not mapped and label not in meanings:
                    meanings[label] = (Meaning(_property(label, schema)),)
        except ValueError as error:
            raise InputError(str(error), file, line) from None
        # A table repeats a text for each of its facts.
        has_spans = found.entities is not None or found.events is not None
        same = texts.setdefault((file, line) if has_spans else found.text.content, found)
        same.facts += [fact for fact in found.facts if fact not in same.facts]
    if not texts:
        raise InputError("has no texts. Add a line or a row for each.", path)
    if needs_classes and labels.unknown and not any(text.facts for text in texts.values()):
        raise labels.unknown
    return Gold(list(texts.values()), meanings)


def read_seeds(path: Path, schema: Schema, only_property: str | None) -> list[Seed]:
    seeds = []
    for row in read_table(path, ["subject"]):
        try:
            name = row.cells.get("property") or only_property
            if not (name and row.cells["subject"] and row.cells.get("object")):
                raise ValueError("a seed needs a subject, an object, and a property in its row or in --property.")
            seeds.append(Seed(row.cells["subject"], schema.resolve_property(name), row.cells["object"]))
        except ValueError as error:
            raise InputError(str(error), path, row.line) from None
    return seeds


def _property(label: str, schema: Schema) -> str:
    try:
        return schema.resolve_property(label)
    except ValueError as error:
        raise ValueError(f"{error} To translate a label, give --map {label}=PROPERTY.") from None


def _records(path: Path) -> Iterator[tuple[int, Any]]:
    content = _read_gzip(path) if path.suffix.lower() == ".gz" else read_text(path, MAX_GOLD_BYTES)
    if path.suffix.lower() not in _JSON_SUFFIXES and not content.lstrip().startswith(("{", "[")):
        for row in read_table(path, ["text", "sentence"]):
            fact = [row.cells.get(column, "") for column in ("subject", "property", "object")]
            text = row.cells.get("text") or row.cells.get("sentence")
            yield row.line, {"text": text, "lang": row.cells.get("lang"), "facts": [fact] if fact[0] or fact[2] else []}
        return
    for line, source in enumerate(content.split("\n"), 1):
        try:
            if source.strip():
                yield line, json.loads(source)
        except (ValueError, RecursionError) as error:
            cause = getattr(error, "msg", "nested too deeply")
            raise InputError(f"is not valid JSON ({cause}). Write one whole object on each line.", path, line) from None


def _read_gzip(path: Path) -> str:
    try:
        with gzip.open(path) as file:
            data = file.read(MAX_GOLD_BYTES + 1)
    except (OSError, EOFError, zlib.error) as error:
        raise InputError(f"cannot be read ({error}). Check the path and the file.", path) from None
    if len(data) > MAX_GOLD_BYTES:
        raise InputError(f"holds more than the limit of {MAX_GOLD_BYTES >> 20} MB. Split it.", path)
    return decode_text(data, path)


def _gold_text(record: Any, place: str, language: str) -> GoldText:
    record = _lower_keys(record)
    content = record.get("text")
    if not isinstance(content, str) or not content.strip():
        raise ValueError("'text' is missing. Add the words that the facts were read from.")
    name = str(record.get("id") or place)
    own_language = re.split("[-_]", str(record.get("lang") or language).lower())[0]
    gold = GoldText(name, Text(content, f"urn:ontomill:gold:{place}", own_language))
    entities = [_lower_keys(entity) for entity in _listed(record, "entities", "mentions")]
    spans = [read_span(entity, content, "an entity") for entity in entities]
    # Entities of one cluster are one thing, so a fact may rest on any of them.
    clusters: dict[object, list[Span]] = {}
    for index, (entity, span) in enumerate(zip(entities, spans, strict=True)):
        clusters.setdefault(str(entity.get("cluster", index)), []).append(span)
    for fact in _listed(record, "relations", "facts"):
        subject, label, target, status = _parts(fact)
        if status in _STATED:
            gold.facts.append(GoldFact(_places(subject, content, clusters), label, _places(target, content, clusters)))
    if "annotated" in record:
        gold.annotated = frozenset(map(str, _listed(record, "annotated")))
    return gold


def _lower_keys(record: Any) -> dict[str, Any]:
    if not isinstance(record, dict):
        raise ValueError('expected an object such as {"text": "...", "facts": [["subject", "property", "object"]]}.')
    return {key.lower(): value for key, value in record.items()}


def _listed(record: dict[str, Any], *keys: str) -> list[Any]:
    key = next((key for key in keys if record.get(key) is not None), None)
    if key and not isinstance(record[key], list):
        raise ValueError(f"'{key}' must be a list. Put it in square brackets.")
    return record[key] if key else []


def _with_spans(event: dict[str, Any], mentions: list[dict[str, Any]]) -> dict[str, Any]:
    """`annotate` gives a role as a mention's number, and its corrected output is an example too."""
    if not isinstance(event.get("arguments"), list):
        return event
    try:
        roles = [{**mentions[each["mention"]], "role": each["role"]} for each in event["arguments"]]
    except (KeyError, IndexError, TypeError):
        raise ValueError("an argument needs a 'role' and the number of a 'mention'. Add what is missing.") from None
    return {**event, "roles": roles}


def _parts(fact: Any) -> tuple[Any, str, Any, str]:
    if isinstance(fact, list):
        fact = dict(zip(("subject", "property", "object"), fact, strict=False))
    fact = _lower_keys(fact)
    names = (("subject", "head"), ("property", "type"), ("object", "tail"))
    subject, label, target = (fact.get(usual, fact.get(other)) for usual, other in names)
    if any(part in (None, "") for part in (subject, label, target)):
        raise ValueError("a fact needs a subject, a property and an object. Add what is missing.")
    return subject, str(label), target, str(fact.get("status", "asserted")).lower()


def _places(argument: Any, content: str, clusters: dict[object, list[Span]]) -> tuple[Span, ...]:
    if isinstance(argument, int) and str(argument) in clusters:
        return tuple(clusters[str(argument)])
    words = r"\s+".join(map(re.escape, str(argument).split()))
    whole = [match.span() for match in re.finditer(rf"(?<!\w){words}(?!\w)", content, re.IGNORECASE)]
    if not words or not (spans := whole or [match.span() for match in re.finditer(words, content)]):
        raise ValueError(f"'{argument}' is neither in the text nor an entity's number. Copy the words from the text.")
    return tuple(spans)
