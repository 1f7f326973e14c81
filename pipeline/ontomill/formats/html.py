"""Parses HTML, once per page, within the limits."""

import re

import lxml.html
from lxml import etree

from ontomill.model.errors import PageError

MAX_PAGE_BYTES = 20 << 20
MAX_DEPTH = 2048  # libxml2's own
MAX_TAGS = 1_000_000

_HEAD_ELEMENTS = {"base", "link", "meta", "noframes", "noscript", "script", "style", "template", "title"}
_MOST_TEXT_IN_SHELL = 200
_LEAST_TEXT_IN_PAGE = 30
_LEAST_TEXT_IN_SENTENCE = 60
_MOUNT_POINT = re.compile(r"(?i)app|root|main|content|mount|next|nuxt|react|svelte")
_OUTSIDE_CONTENT = (*_HEAD_ELEMENTS, "head", "nav", "header", "footer")
# lxml.html's own look-up gives the same classes, but calls Python for each element that is visited.
_ELEMENT_CLASSES = etree.ElementNamespaceClassLookup(etree.ElementDefaultClassLookup(element=lxml.html.HtmlElement))
_ELEMENT_CLASSES.get_namespace(None).update(
    {
        "form": lxml.html.FormElement,
        "input": lxml.html.InputElement,
        "label": lxml.html.LabelElement,
        "select": lxml.html.SelectElement,
        "textarea": lxml.html.TextareaElement,
    }
)


def is_script_shell(html: str) -> bool:
    """Whether the page has next to nothing to read until its scripts have run."""
    try:
        root = parse_html(html)
    except PageError:
        return False
    if not root.xpath("//script[not(contains(@type, 'json'))]"):
        return False
    asks_for_scripts = root.find("body//noscript") is not None
    etree.strip_elements(root, *_OUTSIDE_CONTENT, with_tail=False)
    texts = [text.strip() for text in root.itertext()]
    if (length := sum(map(len, texts))) > _MOST_TEXT_IN_SHELL or len(root.findall(".//a[@href]")) > 1:
        return False
    if any(len(text) >= _LEAST_TEXT_IN_SENTENCE and "javascript" not in text.lower() for text in texts):
        return False
    empty = root.xpath("body//*[not(*)][not(normalize-space())]")
    has_mount = any(_MOUNT_POINT.search(f"{box.tag} {box.get('id', '')}") for box in empty)
    return length < _LEAST_TEXT_IN_PAGE or has_mount or asks_for_scripts


def script_shell() -> PageError:
    return PageError(
        "drawn by script", "it is empty until its scripts run. Use --render, or `render: true` for its site."
    )


def parse_html(html: str) -> lxml.html.HtmlElement:
    """The root element, without comments. Raises `PageError` for an empty page or one past the limits."""
    if len(html) > MAX_TAGS and html.count("<") > MAX_TAGS:
        raise PageError("too large", f"the limit is {MAX_TAGS:,} tags")
    parser = lxml.html.HTMLParser(encoding="utf-8", remove_comments=True, remove_pis=True, huge_tree=True)
    parser.set_element_class_lookup(_ELEMENT_CLASSES)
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
