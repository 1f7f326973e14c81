"""Parses HTML, once per page, within the limits."""

import lxml.html
from lxml import etree

from ontomill.errors import PageError

MAX_PAGE_BYTES = 20 << 20
MAX_DEPTH = 1000
MAX_ELEMENTS = 500_000

_COUNT_ELEMENTS = etree.XPath("count(//*)")


def parse_html(html: str) -> lxml.html.HtmlElement:
    """The root element, without comments. Raises `PageError` for an empty page or one past the limits."""
    parser = lxml.html.HTMLParser(encoding="utf-8", remove_comments=True, remove_pis=True, huge_tree=True)
    try:
        root = lxml.html.document_fromstring(html.encode("utf-8", "replace"), parser=parser)
    except (etree.ParserError, etree.XMLSyntaxError):
        raise PageError("empty") from None
    if root.xpath("boolean(" + "/*" * (MAX_DEPTH + 1) + ")"):
        raise PageError("nested too deeply", f"the limit is {MAX_DEPTH} levels")
    if _COUNT_ELEMENTS(root) > MAX_ELEMENTS:
        raise PageError("too large", f"the limit is {MAX_ELEMENTS:,} elements")
    return root
