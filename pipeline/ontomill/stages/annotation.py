"""The linguistic stage over pages, in which one page's failure is its own."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import TypeVar

from ontomill.language.analyser import Analyser
from ontomill.model.errors import ExtractorError, OntomillError, PageError
from ontomill.model.records import Annotation, Page, SkippedPage
from ontomill.stages.reading import Reading

Result = TypeVar("Result")


def guarded(page: Page, step: Callable[..., Result], *arguments: object) -> Result | SkippedPage:
    """A fault in the configuration stops the job; any other drops only this page."""
    try:
        return step(*arguments)
    except PageError as error:
        return SkippedPage(error.reason, error.detail, page.id, page.url, page.origin)
    except ExtractorError as error:
        return SkippedPage("extractor failed", str(error), page.id, page.url, page.origin, failed=True)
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
            if page.page_starts and isinstance(annotation := found[index], Annotation):
                found[index] = replace(annotation, page_starts=page.page_starts)
    return [reading if isinstance(reading, SkippedPage) else found.get(index) for index, reading in enumerate(readings)]
