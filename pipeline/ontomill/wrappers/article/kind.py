"""Tells an article from a home, index, section or search page."""

from lxml.html import HtmlElement

from ontomill.records import Page


def is_article(page: Page, root: HtmlElement) -> bool:
    return any(len(parent.findall("p")) >= 3 for parent in root.iter("article", "main", "div", "body"))
