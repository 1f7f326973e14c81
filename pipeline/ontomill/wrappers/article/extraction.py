"""Reads an article's fields from any news page."""

from lxml.html import HtmlElement

from ontomill.model.records import Extraction, Page
from ontomill.wrappers.article import FIELD_NAMES
from ontomill.wrappers.article.authors import find_authors
from ontomill.wrappers.article.body import find_body
from ontomill.wrappers.article.dates import find_published
from ontomill.wrappers.article.declarations import Declarations
from ontomill.wrappers.article.language import detect_language
from ontomill.wrappers.article.titles import find_title
from ontomill.wrappers.page.document import Document


def extract_article(page: Page, root: HtmlElement) -> Extraction:
    """The title, authors, publication time, body and language; what is not found is empty. Changes `root`."""
    declared = Declarations(root)
    claims = [page.lang, root.get("lang"), root.get("xml:lang"), *declared.meta("content-language", "og:locale")]
    title = find_title(page, root, declared)
    authors = find_authors(root, declared)
    published = find_published(page, root, declared, detect_language(title or "", claims))
    body = "\n\n".join(
        find_body(root, title, declared.meta("og:description", "description") + declared.linked("description"))
    )
    found = ([title], authors, [published], [body], [detect_language(body or title or "", claims)])
    return Extraction({name: tuple(filter(None, values)) for name, values in zip(FIELD_NAMES, found, strict=True)})


def canonical_url(page: Page, root: HtmlElement) -> str | None:
    return Document.of(page, root).declared_url
