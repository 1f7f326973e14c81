"""Reads a stream of pages with a wrapper, or the built-in one for articles. One bad page never stops it."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from typing import TYPE_CHECKING, TypeVar

from ontomill.model.errors import PageError
from ontomill.model.records import Extraction, FieldWarning, Page, SkippedPage
from ontomill.wrappers.page.document import Document

if TYPE_CHECKING:
    from ontomill.wrappers.wrapper import Wrapper

Result = TypeVar("Result")


def extract_pages(
    pages: Iterable[Page | SkippedPage], wrapper: "Wrapper | None"
) -> Iterator[tuple[Page | SkippedPage, Extraction]]:
    """One result for every page, in order."""
    for page in pages:
        extraction, warnings = read_or_skip(page, wrapper.extract if wrapper else _as_article, Extraction())
        yield page, replace(extraction, warnings=warnings + extraction.warnings)


def read_or_skip(
    page: Page | SkippedPage, read: Callable[[Page], Result], nothing: Result
) -> tuple[Result, tuple[FieldWarning, ...]]:
    """With the warnings about the page itself. One that cannot be used gives `nothing`, and the reason."""
    if isinstance(page, SkippedPage):
        return nothing, (FieldWarning(None, f"skipped: {PageError(page.reason, page.detail)}"),)
    try:
        return read(page), page.warnings
    except PageError as error:
        return nothing, (*page.warnings, FieldWarning(None, f"skipped: {error}"))


def _as_article(page: Page) -> Extraction:
    from ontomill.wrappers.article.extraction import extract_article

    return extract_article(page, Document.of(page).root)
