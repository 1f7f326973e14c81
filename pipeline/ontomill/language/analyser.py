"""The linguistic stage: texts in, mentions, facts and events out."""

import logging
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import cached_property
from typing import TYPE_CHECKING

from ontomill.language.caches import fill_caches
from ontomill.language.corrections import check_corrections, with_rejections
from ontomill.language.extractors.analysed import AnalysedText, Extractor
from ontomill.language.extractors.events.loading import EventModels
from ontomill.language.extractors.scorer import extract
from ontomill.language.extractors.statements.extractor import RULE as STATEMENTS
from ontomill.language.extractors.statements.extractor import Statements
from ontomill.language.gazetteers.gazetteer import Gazetteer
from ontomill.language.gazetteers.naming import unlinked_namesakes
from ontomill.language.linking.fields import FieldLinker
from ontomill.language.linking.identity import Identity
from ontomill.language.linking.linker import Linker
from ontomill.language.mentions.finder import find_mentions
from ontomill.language.own_names.finder import OwnNames
from ontomill.language.parsing.models import ensure_model
from ontomill.language.parsing.parsers import Parsers
from ontomill.language.parsing.spelling import PlainSpelling
from ontomill.language.rules.engine import RuleSet
from ontomill.language.rules.files import rule_paths
from ontomill.language.syntax import ParsedText, TokenMention
from ontomill.model.project import Project
from ontomill.model.records import Annotation, Entity, Text
from ontomill.model.schema import Schema

if TYPE_CHECKING:
    from ontomill.language.parsing.parser import Parser

_log = logging.getLogger("ontomill")


def prepare(project: Project, schema: Schema, model: str | None) -> None:
    """Validates the configuration and fills the caches, once, before workers start."""
    rules, own_files = RuleSet.load(project, schema), rule_paths(project.rules)
    EventModels([file for file in rules.files if file.source.path in own_files], schema, rules.threshold).validate()
    for _, learned in OwnNames(project, schema, rules).models.values():
        if learned.vectors:
            ensure_model(learned.vectors)
    check_corrections(project, schema)
    for own, core in unlinked_namesakes(schema) if project.rules or project.gazetteers else ():
        own, core = schema.abbreviate(own), schema.abbreviate(core)
        _log.warning("warning: names in text become %s, not %s. Add '%s owl:equivalentClass %s'.", core, own, own, core)
    fill_caches(project, schema, model)


class Analyser:
    """Cheap to make: models, rules and gazetteers load on first use."""

    def __init__(self, project: Project, schema: Schema, model: str | None) -> None:
        self._project = project
        self._schema = schema
        self.parsers = Parsers(project, model)
        self.own_extractors: list[Extractor] = []  # a user's functions
        self.parses_of: Callable[[Sequence[Text]], list[ParsedText]] = self.parse  # or else those kept from before

    def use_parser(self, language: str, parser: "Parser") -> None:
        self.parsers.given[language] = parser

    @cached_property
    def rules(self) -> RuleSet:
        return RuleSet.load(self._project, self._schema)

    @cached_property
    def _extractors(self) -> list[Extractor]:
        extractors: list[Extractor] = [self.rules, EventModels(self.rules.files, self._schema, self.rules.threshold)]
        if "rules" in self._project.builtin:
            extractors.append(Statements({rule.language for rule in self.rules.rules if rule.name == STATEMENTS}))
        return extractors

    @cached_property
    def own_names(self) -> OwnNames:
        return OwnNames(self._project, self._schema, self.rules)

    @cached_property
    def _linker(self) -> Linker:
        return Linker(Gazetteer(self._project, self._schema), self._project.base)

    @cached_property
    def _identity(self) -> Identity:
        return Identity(self._project, self._schema, self._linker)

    def annotate(self, texts: Sequence[Text]) -> list[Annotation]:
        spellings = [PlainSpelling(text.content, text.is_conllu) for text in texts]
        texts = [replace(text, content=plain.text) for text, plain in zip(texts, spellings, strict=True)]
        with self.rules.words.in_use():
            found = map(self._annotate, self.parses_of(texts), texts)
            return [plain.restore(annotation) for plain, annotation in zip(spellings, found, strict=True)]

    def _annotate(self, parsed: ParsedText, text: Text) -> Annotation:
        analysed = AnalysedText(
            parsed, self.find_mentions(parsed, text), self._schema, self.rules.cues(parsed.language), text.document
        )
        annotation = extract(analysed, [*self._extractors, *self.own_extractors], self.rules.threshold)
        for sentence in analysed.sentences:
            sentence.discard_graph()
        return with_rejections(annotation, self._project, self._schema, text.document)

    def parse(self, texts: Sequence[Text]) -> list[ParsedText]:
        from ontomill.language.parsing.conllu import read_conllu

        parsed = {index: read_conllu(text.content, text.language) for index, text in enumerate(texts) if text.is_conllu}
        for language in sorted({text.language for text in texts if not text.is_conllu}):
            batch = {
                index: text.content
                for index, text in enumerate(texts)
                if text.language == language and not text.is_conllu
            }
            parsed.update(zip(batch, self.parsers.of(language).parse(list(batch.values())), strict=True))
        return [parsed[index] for index in range(len(texts))]

    def find_mentions(self, parsed: ParsedText, text: Text) -> list[TokenMention]:
        return find_mentions(parsed, text, self._linker, self._identity, self.own_names)

    def link(self, name: str, entity_class: str, document: str, annotation: Annotation | None = None) -> Entity:
        """A wrapper's value as an entity of that class: the same node as that name in a sentence."""
        fields = FieldLinker(self._linker, self._identity, self._schema, self._project.languages[0])
        return fields.link(name, entity_class, document, annotation)
