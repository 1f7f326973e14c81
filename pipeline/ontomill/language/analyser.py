"""The linguistic stage: texts in, mentions, facts and events out."""

from collections.abc import Sequence
from functools import cached_property
from typing import TYPE_CHECKING

from ontomill.language.entities.first import find_mentions, named
from ontomill.language.parsing.models import ensure_model, model_for
from ontomill.language.rules.engine import RuleSet
from ontomill.language.syntax import ParsedText, TokenMention
from ontomill.project import Project
from ontomill.records import Annotation, Entity, Text
from ontomill.schema import Schema
from ontomill.vocabulary import OM

if TYPE_CHECKING:
    from ontomill.language.parsing.parser import Parser


def prepare(project: Project, schema: Schema, model: str | None) -> None:
    """Validates the configuration and fills the caches, once, before workers start."""
    RuleSet.load(project, schema)
    for language in project.languages:
        ensure_model(model_for(language, project, model))


class Analyser:
    """Cheap to make: models, rules and gazetteers load on first use."""

    def __init__(self, project: Project, schema: Schema, model: str | None) -> None:
        self._project = project
        self._schema = schema
        self._model = model
        self._parsers: dict[str, Parser] = {}

    @cached_property
    def _rules(self) -> RuleSet:
        return RuleSet.load(self._project, self._schema)

    def annotate(self, texts: Sequence[Text]) -> list[Annotation]:
        return [self._annotate(parsed, text) for parsed, text in zip(self.parse(texts), texts, strict=True)]

    def _annotate(self, parsed: ParsedText, text: Text) -> Annotation:
        mentions, facts, events = self._rules.apply(parsed, self.find_mentions(parsed, text))
        sentences = tuple((parsed.tokens[span[0]].start, parsed.tokens[span[-1]].end) for span in parsed.sentences)
        return Annotation(parsed.text, sentences, tuple(mentions), tuple(facts), tuple(events))

    def parse(self, texts: Sequence[Text]) -> list[ParsedText]:
        from ontomill.language.parsing.conllu import read_conllu

        parsed = {index: read_conllu(text.content, text.language) for index, text in enumerate(texts) if text.is_conllu}
        for language in sorted({text.language for text in texts if not text.is_conllu}):
            batch = {
                index: text.content
                for index, text in enumerate(texts)
                if text.language == language and not text.is_conllu
            }
            parsed.update(zip(batch, self._parser(language).parse(list(batch.values())), strict=True))
        return [parsed[index] for index in range(len(texts))]

    def _parser(self, language: str) -> "Parser":
        from ontomill.language.parsing.parser import Parser

        if language not in self._parsers:
            self._parsers[language] = Parser(ensure_model(model_for(language, self._project, self._model)), language)
        return self._parsers[language]

    def find_mentions(self, parsed: ParsedText, text: Text) -> list[TokenMention]:
        return find_mentions(parsed, self._project.base)

    def link(self, name: str, entity_class: str, document: str, annotation: Annotation | None = None) -> Entity:
        """A wrapper's value as an entity of that class: the same node as that name in a sentence."""
        return named(name, OM + "Person" if entity_class == OM + "Agent" else entity_class, self._project.base)
