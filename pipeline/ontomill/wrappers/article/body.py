"""The article's text."""

from lxml import etree
from lxml.html import HtmlElement

from ontomill.wrappers.article.blocks import UNSEEN_TAGS


def find_body(root: HtmlElement, title: str | None) -> list[str]:
    import trafilatura

    etree.strip_elements(root, *UNSEEN_TAGS, "nav", with_tail=False)
    found = trafilatura.bare_extraction(root, fast=True, include_comments=False)
    if found is None or isinstance(found, dict):
        return []
    return [line for line in (found.text or "").split("\n") if line and line != title]
