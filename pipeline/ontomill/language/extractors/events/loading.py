"""The event models that a project's rule files name."""

from collections.abc import Iterable, Iterator
from functools import cache

from ontomill.language.extractors.analysed import AnalysedText
from ontomill.language.extractors.events.extractor import LearnedEvents
from ontomill.language.extractors.events.model import load_model
from ontomill.language.rules.files import ANY_LANGUAGE, RuleFile
from ontomill.model.records import Event
from ontomill.model.schema import Schema


class EventModels:
    """An extractor. A language's models are loaded when its first text comes."""

    def __init__(self, files: Iterable[RuleFile], schema: Schema, threshold: float) -> None:
        self._paths = [(file.language, path) for file in files for path in file.model_paths()]
        self._load = cache(lambda path: LearnedEvents(path.stem, load_model(path, schema), schema, threshold))

    def __call__(self, analysed: AnalysedText) -> Iterator[Event]:
        for language, path in self._paths:
            if language in (analysed.parsed.language, ANY_LANGUAGE):
                yield from self._load(path)(analysed)

    def validate(self) -> None:
        for _, path in self._paths:
            self._load(path)
