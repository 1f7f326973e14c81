"""Applies a wrapper, or the built-in one for articles, to a stream of pages."""

from collections.abc import Iterable, Iterator
from dataclasses import replace

from ontomill.errors import PageError
from ontomill.records import Extraction, FieldWarning, Page, SkippedPage
from ontomill.wrappers.document import Document
from ontomill.wrappers.wrapper import Wrapper


def extract_pages(
    pages: Iterable[Page | SkippedPage], wrapper: Wrapper | None
) -> Iterator[tuple[Page | SkippedPage, Extraction]]:
    """One result for every page, in order. A page that cannot be used has only a warning."""
    for page in pages:
        try:
            extraction = _extract(page, wrapper)
        except PageError as error:
            extraction = Extraction(warnings=(FieldWarning(None, f"skipped: {error}"),))
        if isinstance(page, Page):
            extraction = replace(extraction, warnings=page.warnings + extraction.warnings)
        yield page, extraction


def _extract(page: Page | SkippedPage, wrapper: Wrapper | None) -> Extraction:
    if isinstance(page, SkippedPage):
        raise PageError(page.reason, page.detail)
    if wrapper is not None:
        return wrapper.extract(page)
    from ontomill.wrappers.article.extraction import extract_article  # trafilatura is slow to import

    return extract_article(page, Document.of(page).root)
