"""Reads an article's fields from any news page."""

from collections.abc import Sequence

from lxml.html import HtmlElement

from ontomill.model.records import Extraction, Page
from ontomill.wrappers.article import FIELD_NAMES
from ontomill.wrappers.article.authors import find_authors
from ontomill.wrappers.article.body import find_body
from ontomill.wrappers.article.dates import find_published
from ontomill.wrappers.article.declarations import Declarations
from ontomill.wrappers.article.language import detect_language
from ontomill.wrappers.article.streaming import place_streamed_parts
from ontomill.wrappers.article.titles import find_title
from ontomill.wrappers.page.document import Document


def extract_article(page: Page, root: HtmlElement) -> Extraction:
    """The title, authors, publication time, body and language; what is not found is empty. Changes `root`."""
    place_streamed_parts(root)
    declared = Declarations(root)
    claims = [page.lang, root.get("lang"), root.get("xml:lang"), *declared.meta("content-language", "og:locale")]
    title = find_title(page, root, declared)
    language = detect_language(title or "", claims)
    authors = find_authors(root, declared, language)
    published = find_published(page, root, declared, language)
    body = "\n\n".join(
        find_body(root, title, declared.meta("og:description", "description") + declared.linked("description"))
    )
    language = detect_language(body or title or "", claims)
    found: tuple[Sequence[str | None], ...] = ([title], authors, [published], [body], [language])
    return Extraction({name: tuple(filter(None, values)) for name, values in zip(FIELD_NAMES, found, strict=True)})


def declared_organizations(root: HtmlElement) -> frozenset[str]:
    """The authors and publishers that the page says are organizations."""
    return frozenset(Declarations(root).organizations())


def canonical_url(page: Page, root: HtmlElement) -> str | None:
    return Document.of(page, root).declared_url
