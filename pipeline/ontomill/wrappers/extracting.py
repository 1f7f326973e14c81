"""Reads a stream of pages with a wrapper, or the built-in one for articles. One bad page never stops it."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING, TypeVar

from ontomill.formats.html import is_script_shell, script_shell
from ontomill.model.errors import PageError
from ontomill.model.records import Extraction, FieldWarning, Page, SkippedPage
from ontomill.wrappers.embedded.items import read_embedded
from ontomill.wrappers.page.document import Document

if TYPE_CHECKING:
    from ontomill.wrappers.wrapper import Wrapper

Result = TypeVar("Result")


def extract_pages(
    pages: Iterable[Page | SkippedPage], wrapper: "Wrapper | None", embedded: bool = False, full_links: bool = False
) -> Iterator[tuple[Page | SkippedPage, Extraction]]:
    """One result for every page, in order."""
    read = partial(_read, wrapper=wrapper, embedded=embedded, full_links=full_links)
    nothing = Extraction(items=() if embedded else None)
    for page in pages:
        extraction, warnings = read_or_skip(page, read, nothing)
        if isinstance(page, Page) and extraction.is_scant and page.format == "html" and is_script_shell(page.content):
            warnings += (FieldWarning(None, str(script_shell())),)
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


def _read(page: Page, wrapper: "Wrapper | None", embedded: bool, full_links: bool) -> Extraction:
    document = Document.of(page)
    found = read_embedded(document) if embedded else None
    extraction = wrapper.extract(page, document.root, full_links) if wrapper else _as_article(page, document)
    return (
        replace(extraction, items=found.items, warnings=extraction.warnings + found.warnings) if found else extraction
    )


def _as_article(page: Page, document: Document) -> Extraction:
    from ontomill.wrappers.article.extraction import extract_article

    return extract_article(page, document.root)
