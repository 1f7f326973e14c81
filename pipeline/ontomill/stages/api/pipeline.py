"""The linguistic stage inside a user's program."""

import logging
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace
from functools import partial
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING, Any

from ontomill.formats.languages import language_code
from ontomill.language.extractors.analysed import AnalysedText
from ontomill.language.parsing.spelling import PlainSpelling
from ontomill.language.syntax import ParsedText
from ontomill.model.errors import InputError
from ontomill.model.project import load_project
from ontomill.model.records import Annotation, SkippedPage
from ontomill.sources.records import read_records
from ontomill.stages.annotation_json import annotation_of, page_json, warnings_of, why_skipped
from ontomill.stages.api.document import Document
from ontomill.stages.api.extractors import Function, OwnExtractor
from ontomill.stages.page_stages import Annotated, PageStages

if TYPE_CHECKING:
    from spacy.language import Language

_log = logging.getLogger("ontomill")

Input = str | Mapping[str, Any]


class Pipeline:
    """Finds mentions, facts and events. It loads a project once, and is not shared between threads.

    `nlp` reads the texts of its language in place of the project's model. `extractors` run after the project's own.
    """

    def __init__(
        self,
        project: str | PathLike[str] | None = None,
        *,
        nlp: "Language | None" = None,
        extractors: Iterable[Function] = (),
    ) -> None:
        settings = load_project(None if project is None else Path(project))
        language = None if nlp is None else _language_of(nlp)
        if language:
            settings = settings.model_copy(update={"languages": tuple(dict.fromkeys([language, *settings.languages]))})
        self._stages = PageStages(settings)
        analyser = self._stages.analyser
        if nlp is not None and language:
            from ontomill.language.parsing.given import GivenParser

            analyser.use_parser(language, GivenParser(nlp, language))
        self._stages.prepare(without_model=language)
        functions = [*self._stages.functions, *([extractors] if callable(extractors) else extractors)]
        analyser.own_extractors = [*(OwnExtractor(each, analyser.link, stops=True) for each in functions), self._keep]
        self._parses: dict[str, tuple[ParsedText, str]] = {}  # of the batch in hand, with their documents

    def annotate(self, text: Input) -> Document:
        """`text` is a string, or a dict with `text` or `html` and optionally `url`, `id`, `lang` and `published`."""
        return next(self.annotate_many([text]))

    def annotate_many(self, texts: Iterable[Input]) -> Iterator[Document]:
        """One document for each, in order. They are read a few dozen at a time, as they are asked for."""
        if isinstance(texts, str | Mapping):
            raise InputError("annotate_many takes several texts. Give one to annotate.")
        batches = self._stages.annotate_in_batches(read_records(texts))
        return (document for batch in batches for document in self._documents(batch))

    def _keep(self, analysed: AnalysedText) -> tuple[()]:
        self._parses[analysed.parsed.text] = analysed.parsed, analysed.document
        return ()

    def _documents(self, batch: list[Annotated]) -> list[Document]:
        parses, self._parses, schema = self._parses, {}, self._stages.schema
        documents = []
        for page, result in batch:
            skipped = why_skipped(result) if isinstance(result, SkippedPage) else None
            for note in [*warnings_of(page), *([f"not analysed: {skipped}"] if skipped else [])]:
                _log.warning("%s: %s", page.origin, note)
            parsed, iri = _parse_of(result.text, parses) if isinstance(result, Annotation) else (None, "")
            link = partial(self._stages.analyser.link, document=iri)
            written = partial(page_json, page, result, schema)
            documents.append(Document(annotation_of(page, result), schema, link, parsed, written, skipped))
        return documents


def _parse_of(text: str, parses: dict[str, tuple[ParsedText, str]]) -> tuple[ParsedText, str]:
    """What was parsed is the text in its plain spelling, whose offsets may differ."""
    plain = PlainSpelling(text)
    parsed, document = parses[plain.text]
    if plain.text == text:
        return parsed, document
    spans = ((token, *plain.span(token.start, token.end)) for token in parsed.tokens)
    tokens = [replace(token, start=start, text=text[start:end]) for token, start, end in spans]
    return replace(parsed, text=text, tokens=tokens), document


def _language_of(nlp: "Language") -> str:
    from spacy.language import Language

    if not isinstance(nlp, Language) or not nlp.lang:
        raise InputError(f"nlp is a {type(nlp).__name__}, not a spaCy pipeline. Give what spacy.load returns.")
    if not any("token.dep" in nlp.get_pipe_meta(name).assigns for name in nlp.pipe_names):
        _log.warning("warning: nlp has no dependency parser, so the rules will find few facts and events.")
    return language_code(nlp.lang)
