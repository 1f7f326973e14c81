"""Parses HTML, once per page, within the limits."""

import lxml.html
from lxml import etree

from ontomill.errors import PageError

MAX_PAGE_BYTES = 20 << 20
MAX_DEPTH = 2048  # libxml2's own
MAX_TAGS = 1_000_000


def parse_html(html: str) -> lxml.html.HtmlElement:
    """The root element, without comments. Raises `PageError` for an empty page or one past the limits."""
    if html.count("<") > MAX_TAGS:
        raise PageError("too large", f"the limit is {MAX_TAGS:,} tags")
    parser = lxml.html.HTMLParser(encoding="utf-8", remove_comments=True, remove_pis=True, huge_tree=True)
    try:
        root = lxml.html.document_fromstring(html.encode("utf-8", "replace"), parser=parser)
    except (etree.ParserError, etree.XMLSyntaxError):
        raise PageError("empty") from None
    if any(problem.type_name == "ERR_RESOURCE_LIMIT" for problem in parser.error_log):
        raise PageError("nested too deeply", f"the limit is {MAX_DEPTH} levels")
    return root
