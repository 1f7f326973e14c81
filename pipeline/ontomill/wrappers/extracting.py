"""Reads a stream of pages with a wrapper, or the built-in one for articles. One bad page never stops it."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING, TypeVar

from ontomill.formats.html import is_script_shell, script_shell
from ontomill.model.errors import PageError
from ontomill.model.records import Extraction, FieldWarning, Page, SkippedPage
from ontomill.wrappers.page.document import Document

if TYPE_CHECKING:
    from ontomill.wrappers.wrapper import Wrapper

Result = TypeVar("Result")


def extract_pages(
    pages: Iterable[Page | SkippedPage], wrapper: "Wrapper | None", embedded: bool = False
) -> Iterator[tuple[Page | SkippedPage, Extraction]]:
    """One result for every page, in order."""
    read, nothing = partial(_read, wrapper=wrapper, embedded=embedded), Extraction(items=() if embedded else None)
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


def _read(page: Page, wrapper: "Wrapper | None", embedded: bool) -> Extraction:
    document = Document.of(page)
    if not embedded:
        return _wrapped(page, document, wrapper)
    from ontomill.wrappers.embedded.items import read_embedded

    found, extraction = read_embedded(document), _wrapped(page, document, wrapper)
    return replace(extraction, items=found.items, warnings=extraction.warnings + found.warnings)


def _wrapped(page: Page, document: Document, wrapper: "Wrapper | None") -> Extraction:
    if wrapper:
        return wrapper.extract(page, document.root)
    from ontomill.wrappers.article.extraction import extract_article

    return extract_article(page, document.root)
