"""Puts the names of the user's classes among a text's other names, and gives them their entities."""

import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import pairwise
from pathlib import Path

from ontomill.language.gazetteers.naming import KIND_CLASSES, kind_of, tidy
from ontomill.language.gazetteers.words import name_key
from ontomill.language.grammar.nodes import sentences_of
from ontomill.language.linking.linker import Linker
from ontomill.language.mentions.worksheet import Name, Worksheet
from ontomill.language.own_names.matching import Found, by_characters, by_words, token_span
from ontomill.language.own_names.model import NameModel
from ontomill.language.own_names.model_files import load_model
from ontomill.language.own_names.rules import name_rules
from ontomill.language.own_names.vectors import vectors_of
from ontomill.language.rules.engine import RuleSet
from ontomill.language.rules.files import ANY_LANGUAGE
from ontomill.language.syntax import TokenMention
from ontomill.model.project import Project
from ontomill.model.records import Entity
from ontomill.model.schema import Schema

MIN_REPEATED_LETTERS = 3
MAX_REPEATED_NAMES = 500  # in one text


def label_classes(project: Project, schema: Schema) -> dict[str, str | None]:
    classes: dict[str, str | None] = {}
    for label, name in project.labels.items():
        try:
            classes[label] = schema.resolve_class(name) if name else None
        except ValueError as error:
            raise project.error(["labels", label], str(error)) from None
    return classes


class OwnNames:
    """Of overlapping names, a model's label goes first, then a pattern, a context, and what was learned."""

    def __init__(self, project: Project, schema: Schema, rules: RuleSet) -> None:
        self._schema = schema
        self._cues = rules.cues
        self._labels = label_classes(project, schema)
        with rules.words.in_use():
            self._rules = list(name_rules(rules.files, schema))
        self.models: dict[Path, tuple[str, NameModel]] = {
            path.resolve(): (file.language, load_model(path, schema))
            for file in rules.files
            for path in file.model_paths("name_models")
        }

    def __bool__(self) -> bool:
        return bool(self._labels or self._rules or self.models)

    def among(self, names: list[Name], spans: list[Name], values: list[TokenMention], sheet: Worksheet) -> list[Name]:
        """They take the place of the names that they overlap, unless the user's gazetteer has those.

        `spans` also has the names of no core kind, such as products, to which a context may give a class.
        """
        name_at = {index: name for name in names for index in range(name.first, name.stop)}
        own: dict[int, Name] = {}

        def add(found: Found) -> None:
            span = token_span(sheet, found.start, found.end)
            if not span or span[-1] not in sheet.sentence_of[span.start] or not own.keys().isdisjoint(span):
                return
            others = [name_at[index] for index in span if index in name_at]
            name = self._name(found, span, sheet)
            is_listed = any(each.is_users for other in others for each in other.listed)
            is_known = any(other.listed and other.kind != name.kind and other.kind in KIND_CLASSES for other in others)
            if not is_listed and not (found.is_guess and is_known):
                if others and (others[0].first, others[0].stop, others[0].kind) == (span.start, span.stop, name.kind):
                    name = replace(others[0], own_class=found.entity_class)
                own.update(dict.fromkeys(span, name))

        for found in self._found(sheet, [*names, *spans], values):
            add(found)
        for found in _repeats(list(dict.fromkeys(own.values())), sheet):
            span = token_span(sheet, found.start, found.end)
            if all(span.start <= name_at[at].first and name_at[at].stop <= span.stop for at in span if at in name_at):
                add(found)
        kept = [name for name in names if own.keys().isdisjoint(range(name.first, name.stop))]
        return sorted([*kept, *dict.fromkeys(own.values())], key=lambda name: name.first)

    def _found(self, sheet: Worksheet, names: list[Name], values: list[TokenMention]) -> Iterator[Found]:
        parsed, tokens, languages = sheet.parsed, sheet.tokens, (sheet.language, ANY_LANGUAGE)
        for span in parsed.names:
            if entity_class := self._labels.get(span.label):
                yield Found(tokens[span.first].start, tokens[span.stop - 1].end, entity_class)
        rules = [rule for rule in self._rules if rule.language in languages]
        matched = [found for rule in rules for found in by_characters(rule, parsed.text)]
        if worded := [rule for rule in rules if rule.patterns]:
            mentions = [_mention(name, sheet) for name in names] + values
            for sentence in sentences_of(parsed, mentions, self._schema.superclasses):
                cues = self._cues(sheet.language)
                matched += [found for rule in worded for found in by_words(rule, sentence, sheet, cues)]
        yield from sorted(
            matched, key=lambda each: (each.is_guess, each.start - each.end, each.start, each.entity_class)
        )
        learned = [
            (score, Found(tokens[first].start, tokens[stop - 1].end, entity_class))
            for language, model in self.models.values()
            if language in languages
            for (first, stop), entity_class, score in model.find(parsed, vectors_of(model.vectors))
        ]
        yield from (found for _, found in sorted(learned, key=lambda each: -each[0]))

    def _name(self, found: Found, span: range, sheet: Worksheet) -> Name:
        text = tidy(sheet.parsed.text[found.start : found.end])
        name = Name(span.start, span.stop, text, name_key(text), own_class=found.entity_class)
        name.kind = kind_of([found.entity_class], self._schema)
        if (found.start, found.end) != (sheet.tokens[span.start].start, sheet.tokens[span[-1]].end):
            name.offsets = found.start, found.end
        return name

    def link(self, names: list[Name], sheet: Worksheet, linker: Linker) -> None:
        """People, organizations and places have their entities by now, and only gain the class."""
        own = [name for name in names if name.own_class]
        entities: dict[tuple[str, str], Entity] = {}
        for name, following in pairwise(names):
            if name.own_class and name.kind not in KIND_CLASSES and _abbreviates(following, name, sheet):
                entity = entities.setdefault(
                    (name.kind, name.key), linker.named(name.text, name.kind, sheet.language, "")
                )
                entities[name.kind, following.key] = entity
        abbreviations = {key: entity for (_, key), entity in entities.items()}
        for name in sorted(own, key=lambda name: sheet.opens_sentence(name.first)):  # where a capital says nothing
            if name.entity is None:
                entity = entities.get((name.kind, name.key)) or linker.named(name.text, name.kind, sheet.language, "")
                name.entity = entities[name.kind, name.key] = entity
        for name in names:
            if name.key in abbreviations and not any(each.is_users for each in name.listed):
                name.entity, name.kind = abbreviations[name.key], abbreviations[name.key].kind
        classed = {name.entity: self._classed(name.entity, name.own_class) for name in reversed(own) if name.entity}
        for name in names:
            name.entity = classed.get(name.entity, name.entity) if name.entity else None

    def _classed(self, entity: Entity, entity_class: str) -> Entity:
        schema = self._schema
        if schema.is_a(entity.classes, entity_class) or any(
            schema.are_disjoint(c, entity_class) for c in entity.classes
        ):
            return entity
        is_core = entity.kind in KIND_CLASSES
        return replace(entity, classes=(entity_class, *(entity.classes if is_core or entity.trusted else ())))


def _mention(name: Name, sheet: Worksheet) -> TokenMention:
    classes = (KIND_CLASSES[name.kind],) if name.kind in KIND_CLASSES else ()
    return sheet.mention(name.first, name.stop, name.kind or "thing", name.form, classes=classes)


def _repeats(names: list[Name], sheet: Worksheet) -> Iterator[Found]:
    """A name has its class throughout the text. One in small letters may gain a capital."""
    classes = {name.text: name.own_class for name in reversed(names[:MAX_REPEATED_NAMES])}
    classes = {text: iri for text, iri in classes.items() if len(text) >= MIN_REPEATED_LETTERS}
    classes = {text[0].upper() + text[1:]: iri for text, iri in classes.items()} | classes
    if classes:
        spellings = "|".join(map(re.escape, sorted(classes, key=len, reverse=True)))
        for match in re.finditer(rf"(?<![\w-])(?:{spellings})(?!\w)", sheet.parsed.text):
            yield Found(*match.span(), classes[match[0]])


def _abbreviates(short: Name, name: Name, sheet: Worksheet) -> bool:
    """As in "tumour necrosis factor (TNF)"."""
    letters = iter(name.key)
    is_bracketed = short.first == name.stop + 1 and sheet.beside(short.first, -1) == "("
    is_short = short.key[:1] == name.key[:1] and len(short.key) < len(name.key) and not short.text.islower()
    return is_bracketed and is_short and sheet.beside(short.stop - 1, 1) == ")" and all(c in letters for c in short.key)
