"""All that happens to one page, for the batch, the commands and the workbench alike."""

import time
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from functools import cached_property, partial
from itertools import chain, islice
from pathlib import Path

from ontomill.language.analyser import Analyser, prepare
from ontomill.model.project import Project
from ontomill.model.records import Annotation, Page, SkippedPage
from ontomill.model.schema import Schema, load_schema
from ontomill.stages.annotation import annotate_readings, guarded
from ontomill.stages.api.extractors import OwnExtractor
from ontomill.stages.configuration import Configuration
from ontomill.stages.extractor_files import load_extractors
from ontomill.stages.graphs import PageMapper
from ontomill.stages.kept_work import KeptWork
from ontomill.stages.outcomes import ChunkResult, Task
from ontomill.stages.reading import PageReader, Reading

PAGES_PER_BATCH = 32

Annotated = tuple[Page | SkippedPage, Annotation | SkippedPage]


class PageStages:
    """Cheap to make: wrappers, models, rules and gazetteers load on first use."""

    def __init__(self, project: Project, model: str | None = None, schema: Schema | None = None) -> None:
        self.project = project
        self.schema = schema or load_schema(project)
        self.analyser = Analyser(project, self.schema, model)
        self._model = model
        self.functions = load_extractors(project)
        self.analyser.own_extractors = [OwnExtractor(each, self.analyser.link, stops=False) for each in self.functions]

    @cached_property
    def configuration(self) -> Configuration:
        return Configuration(self.project, self.schema, self._model)

    @cached_property
    def _reader(self) -> PageReader:
        return PageReader(self.project, self.schema, self.analyser.parsers)

    def keep_work_in(self, folder: Path) -> None:
        kept = KeptWork(folder)
        self._reader.extract_article = kept.article
        self.analyser.parses_of = partial(kept.parses, self.analyser.parse)

    def prepare(self, without_model: str | None = None) -> None:
        """Raises `InputError` for a fault in the project, and fills the caches, before any page is read."""
        _ = self._reader
        languages = tuple(language for language in self.project.languages if language != without_model)
        prepare(self.project.model_copy(update={"languages": languages}), self.schema, self._model)

    def read(self, page: Page | SkippedPage) -> Reading | SkippedPage:
        return page if isinstance(page, SkippedPage) else guarded(page, self._reader.read, page)

    def annotate(self, pages: Iterable[Page | SkippedPage]) -> Iterator[Annotated]:
        return chain.from_iterable(self.annotate_in_batches(pages))

    def annotate_in_batches(self, pages: Iterable[Page | SkippedPage]) -> Iterator[list[Annotated]]:
        """Each page comes back with all that its reading warned about."""
        stream = iter(pages)
        while batch := list(islice(stream, PAGES_PER_BATCH)):
            readings = list(map(self.read, batch))
            annotations = annotate_readings(self.analyser, readings)
            yield list(map(_annotated, batch, readings, annotations))

    def process(self, tasks: Sequence[Task]) -> ChunkResult:
        """Pages to their graphs."""
        mapper = PageMapper(self.project, self.schema, self.analyser, self.configuration)
        started = time.perf_counter()
        readings = [self.read(task.page) for task in tasks]
        wrapped = time.perf_counter()
        annotations = annotate_readings(self.analyser, readings)
        analysed = time.perf_counter()
        outcomes = [
            annotation
            if isinstance(annotation, SkippedPage)
            else guarded(task.page, mapper.map, task, reading, annotation)
            for task, reading, annotation in zip(tasks, readings, annotations, strict=True)
        ]
        seconds = {
            "wrappers": wrapped - started,
            "language": analysed - wrapped,
            "mapping": time.perf_counter() - analysed,
        }
        return ChunkResult(outcomes, seconds)


def _annotated(
    page: Page | SkippedPage, reading: Reading | SkippedPage, annotation: Annotation | SkippedPage | None
) -> Annotated:
    why = None
    if isinstance(reading, Reading):
        page, why = replace(reading.page, warnings=reading.warnings), reading.not_analysed
    return page, annotation or SkippedPage(why or "no text", id=page.id, url=page.url, origin=page.origin)
