"""Reads an article's fields from any news page."""

from urllib.parse import urljoin

from lxml.html import HtmlElement

from ontomill.records import Extraction, Page


def extract_article(page: Page, root: HtmlElement) -> Extraction:
    """The title, authors, publication time, body and language. Changes `root`."""
    import trafilatura

    found = trafilatura.bare_extraction(root, url=page.url, with_metadata=True, include_comments=False, fast=True)
    if found is None or isinstance(found, dict):
        return Extraction()
    fields = {
        "title": [found.title],
        "authors": (found.author or "").split("; "),
        "published": [page.published or found.date],
        "body": ["\n\n".join((found.text or "").split("\n"))],
        "language": [(page.lang or root.get("lang") or "")[:2].lower()],
    }
    return Extraction({name: tuple(filter(None, values)) for name, values in fields.items()})


def canonical_url(page: Page, root: HtmlElement) -> str | None:
    """The address that the page declares as its own, made absolute."""
    link = root.find(".//link[@rel='canonical'][@href]")
    return None if link is None else urljoin(page.url or "", link.attrib["href"])
