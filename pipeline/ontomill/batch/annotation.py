"""The linguistic stage over pages, in which one page's failure is its own."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import islice
from typing import TypeVar

from ontomill.batch.reading import PageReader, Reading
from ontomill.errors import OntomillError, PageError
from ontomill.language.analyser import Analyser, prepare
from ontomill.project import Project
from ontomill.records import Annotation, Page, SkippedPage
from ontomill.schema import load_schema

PAGES_PER_BATCH = 32

Result = TypeVar("Result")


def guarded(page: Page, step: Callable[..., Result], *arguments: object) -> Result | SkippedPage:
    """A fault in the configuration stops the job; any other drops only this page."""
    try:
        return step(*arguments)
    except PageError as error:
        return SkippedPage(error.reason, error.detail, page.id, page.url, page.origin)
    except OntomillError:
        raise
    except Exception as error:
        return SkippedPage("internal error", repr(error), page.id, page.url, page.origin, failed=True)


def annotate_readings(
    analyser: Analyser, readings: Sequence[Reading | SkippedPage]
) -> list[Annotation | SkippedPage | None]:
    """In step with `readings`; None for a page with no text to analyse."""
    texts = {index: (r.page, r.text) for index, r in enumerate(readings) if isinstance(r, Reading) and r.text}
    found: dict[int, Annotation | SkippedPage] = {}
    if texts:
        first_page, _ = next(iter(texts.values()))
        together = guarded(first_page, analyser.annotate, [text for _, text in texts.values()])
        for position, (index, (page, text)) in enumerate(texts.items()):
            if isinstance(together, SkippedPage):  # It may have been any of them.
                alone = guarded(page, analyser.annotate, [text])
                found[index] = alone if isinstance(alone, SkippedPage) else alone[0]
            else:
                found[index] = together[position]
    return [reading if isinstance(reading, SkippedPage) else found.get(index) for index, reading in enumerate(readings)]


def annotate_pages(
    pages: Iterable[Page | SkippedPage], project: Project, model: str | None
) -> Iterator[tuple[Page | SkippedPage, Annotation | SkippedPage]]:
    schema = load_schema(project)
    reader, analyser = PageReader(project, schema), Analyser(project, schema, model)
    prepare(project, schema, model)
    stream = iter(pages)
    while batch := list(islice(stream, PAGES_PER_BATCH)):
        readings = [page if isinstance(page, SkippedPage) else guarded(page, reader.read, page) for page in batch]
        for page, reading, annotation in zip(batch, readings, annotate_readings(analyser, readings), strict=True):
            why = reading.not_analysed if isinstance(reading, Reading) else None
            yield page, annotation or SkippedPage(why or "no text", id=page.id, url=page.url, origin=page.origin)
