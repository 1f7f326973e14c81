"""A page as wrappers see it, and the values found on it."""

import re
import unicodedata
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any
from urllib.parse import urljoin

from lxml import etree
from lxml.html import HtmlElement

from ontomill.formats.html import parse_html
from ontomill.model.errors import PageError
from ontomill.model.records import Page

# The parts of an element that can hold a value. An attribute is "@" and its name.
ELEMENT, TEXT, TAIL = "element", "text", "tail"
SHOWN_LENGTH = 100  # of a value in a message or a profile

_PATH = re.compile(r"(?:\.\.?)?/\S+[/.]\S*")

UNSEEN_TAGS = frozenset({"script", "style", "template"})
_BLOCKS = """address article aside blockquote body br caption center dd details div dl dt fieldset figcaption figure
footer form h1 h2 h3 h4 h5 h6 header hr legend li main nav ol option p pre section summary table tbody td tfoot th
thead title tr ul"""
BLOCK_TAGS = frozenset(_BLOCKS.split())


@dataclass(frozen=True, eq=False)
class Document:
    source: str
    root: HtmlElement
    url: str | None = None
    name: str = "the page"  # for messages

    @classmethod
    def of(cls, page: Page, root: HtmlElement | None = None) -> "Document":
        if page.format != "html":
            raise PageError("not HTML", "a wrapper reads web pages")
        return cls(page.content, parse_html(page.content) if root is None else root, page.url, page_name(page))

    @cached_property
    def declared_url(self) -> str | None:
        """The address that the page declares as its own, made absolute."""
        links = (tag.get("href") for tag in self.root.iter("link") if "canonical" in tag.get("rel", "").lower().split())
        tags = (tag.get("content") for tag in self.root.iter("meta") if tag.get("property") == "og:url")
        address = (next(filter(None, links), None) or next(filter(None, tags), "")).strip()
        absolute = self._resolve(address, self.url) if address else None
        return absolute if absolute and absolute.lower().startswith(("http://", "https://")) else None

    @cached_property
    def parsed_json(self) -> dict[object, Any]:
        """Kept here for the rules that read JSON."""
        return {}

    def absolute(self, link: str) -> str:
        """A saved page has no URL, so the one that it declares stands in."""
        return self._resolve(link, self.url or self.declared_url) or link

    def _resolve(self, link: str, url: str | None) -> str | None:
        base = self.root.find("head/base[@href]")
        try:
            return urljoin(urljoin(url or "", "" if base is None else base.get("href")), link)
        except ValueError:
            return None


def page_name(page: Page) -> str:
    return str(page.id or page.url or page.origin or "the page")


def parsed_pages(pages: Iterable[Page]) -> Iterator[tuple[Page, Document]]:
    """Passes over those that cannot be parsed."""
    for page in pages:
        try:
            document = Document.of(page)
        except PageError:
            continue
        yield page, document


@dataclass(frozen=True, slots=True)
class Value:
    """A text and where it stands. It may be only a piece of that part of the node."""

    text: str
    node: HtmlElement | None = None  # None when a rule reads the source text and not the tree
    part: str = ELEMENT

    @property
    def element(self) -> HtmlElement | None:
        """The element that holds the value. lxml keeps a text node as the tail of the element before it."""
        return self.node.getparent() if self.node is not None and self.part == TAIL else self.node

    @property
    def context(self) -> str:
        """The whole text of the part that the value stands in."""
        if self.node is None:
            return self.text
        if self.part == ELEMENT:
            return text_of(self.node)
        if self.part in (TEXT, TAIL):
            return fold_space((self.node.text if self.part == TEXT else self.node.tail) or "")
        return fold_space(self.node.get(self.part[1:], ""))


@dataclass(frozen=True, slots=True)
class Piece(Value):
    """One occurrence of a text that its node may hold several times."""

    offset: int = 0  # in the `match_key` of the context


def offset_of(value: Value) -> int:
    return value.offset if isinstance(value, Piece) else 0


def as_links(document: Document, values: list[Value], absolute: bool) -> list[Value]:
    return [replace(value, text=document.absolute(value.text)) for value in values] if absolute else values


def full_link(document: Document, value: Value) -> Value:
    """Any other value is left as it is. Outside a link's attribute, only a path from the root is known for one."""
    is_attribute = value.part.endswith(("href", "src")) and value.text == value.context
    is_shown = value.node is not None and value.node.tag not in UNSEEN_TAGS and not value.part.startswith("@")
    is_link = is_attribute or (not is_shown and _PATH.fullmatch(value.text))
    return replace(value, text=document.absolute(value.text)) if is_link else value


def lineage(element: HtmlElement, scope: HtmlElement) -> list[HtmlElement]:
    """The element and its ancestors below the scope, or below the scope's parent if it is in a later sibling."""
    line = []
    for node in (element, *element.iterancestors()):
        if node is scope or node is scope.getparent():
            break
        line.append(node)
    return line


def fold_space(text: str) -> str:
    return " ".join(text.split())


def shorten(text: str) -> str:
    return text if len(text) <= SHOWN_LENGTH else text[: SHOWN_LENGTH - 1] + "…"


def match_key(text: str) -> str:
    """Equal for texts that a user cannot tell apart, such as one with `&nbsp;` and one with a space."""
    return "".join(unicodedata.normalize("NFKD", text).split())


def text_of(element: HtmlElement) -> str:
    """The text as it reads: blocks are separated, inline tags add nothing, and scripts are left out."""
    return fold_space("".join(_pieces(element)) if len(element) else element.text or "")


def raw_text_of(element: HtmlElement) -> str:
    """With the white space at its edges, for joining to its neighbours."""
    return "".join(_pieces(element))


def _pieces(element: HtmlElement) -> Iterator[str]:
    for event, node in etree.iterwalk(element, events=("start", "end")):
        if node.tag in BLOCK_TAGS:
            yield " "
        if event == "start":
            if node.text and node.tag not in UNSEEN_TAGS:
                yield node.text
        elif node.tail and node is not element:
            yield node.tail
