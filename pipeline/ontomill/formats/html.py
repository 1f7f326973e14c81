"""Parses HTML, once per page, within the limits."""

import lxml.html
from lxml import etree

from ontomill.model.errors import PageError

MAX_PAGE_BYTES = 20 << 20
MAX_DEPTH = 2048  # libxml2's own
MAX_TAGS = 1_000_000

_HEAD_ELEMENTS = {"base", "link", "meta", "noframes", "noscript", "script", "style", "template", "title"}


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
    _gather_body(root)
    return root


def _gather_body(root: lxml.html.HtmlElement) -> None:
    """libxml2 leaves HTML5's elements in an unclosed head, and what follows a stray end tag outside the body."""
    before = [child for child in root.iterfind("head/*") if child.tag not in _HEAD_ELEMENTS]
    after = [*root.xpath("body[1]/following-sibling::*"), *root.itersiblings()]
    if not before and not after:
        return
    body = root.find("body")
    if body is None:
        body = etree.SubElement(root, "body")
    if before:
        before[-1].tail, body.text = (before[-1].tail or "") + (body.text or ""), None
    body[:0] = before
    body.extend(after)
    etree.strip_tags(body, "html", "body")
