"""What a page is about, as against the teasers for other pages that it also shows."""

import re
from functools import cached_property
from itertools import islice
from urllib.parse import unquote, urlsplit

from lxml.html import HtmlElement

from ontomill.formats.urls import site_of
from ontomill.wrappers.page.document import Document, text_of

MAX_TEASER_LENGTH = 400  # characters of text
MAX_TEASER_ELEMENTS = 80

OTHER_ITEMS = re.compile(
    r"(?i)related|similar|recommend|teaser|suggest|up-?sell|cross-?sell|recently|also[-_ ]?(?:like|bought|viewed)"
    r"|you (?:may|might)|ähnlich|empfehlung"
)
_HEADINGS = frozenset({"h2", "h3", "h4", "h5", "h6"})
_ASIDES = frozenset({"aside", "nav", "footer"})


def words_of(text: str) -> set[str]:
    return set(re.findall(r"\w+", text.casefold()))


class Subject:
    def __init__(self, document: Document) -> None:
        self._document = document

    @cached_property
    def _heading(self) -> HtmlElement | None:
        """A site's logo may be an `h1` too, but it is a link."""
        headings = [heading for heading in self._document.root.iter("h1") if text_of(heading)]
        plain = (heading for heading in headings if not heading.xpath("boolean(.//a[@href] | ancestor::a)"))
        return next(plain, headings[0] if headings else None)

    @cached_property
    def heading(self) -> str:
        return "" if self._heading is None else text_of(self._heading)

    @cached_property
    def title(self) -> str:
        return " ".join((self._document.root.findtext(".//title") or "").split())

    @cached_property
    def _names(self) -> list[set[str]]:
        shared = self._document.root.xpath("string(head/meta[@property='og:title']/@content)")
        titles = (part for title in (self.title, shared) for part in (title, *re.split(r" [-–—|·:] ", title)[:1]))
        return [words for name in (self.heading, *titles) if (words := words_of(name))]

    def likeness(self, name: str) -> float:
        """From 0 to 1: how near the name comes to what the page is called."""
        words = words_of(name)
        return max((2 * len(words & own) / (len(words) + len(own)) for own in self._names), default=0)

    @cached_property
    def paths(self) -> set[str]:
        return {_path(url) for url in (self._document.url, self._document.declared_url) if url}

    def is_here(self, link: str) -> bool:
        return _path(self._document.absolute(link)) in self.paths

    @cached_property
    def _above_heading(self) -> set[HtmlElement]:
        return set() if self._heading is None else {self._heading, *self._heading.iterancestors()}

    def heading_is_in(self, element: HtmlElement) -> bool:
        return element in self._above_heading

    def teaser_around(self, element: HtmlElement) -> str | None:
        """If the element is in a teaser, a small box that a link to another page heads: that link's text."""
        for box in (element, *element.iterancestors()):
            if self.heading_is_in(box) or box.tag == "body" or not _is_small(box):
                return None
            link = next((link for link in box.iter("a") if self._leads_away(link)), None)
            if link is not None and self._heads(link, box, element):
                return text_of(link) or link.get("href", "")
        return None

    def _leads_away(self, link: HtmlElement) -> bool:
        address = link.get("href", "").strip()
        if not address or address.lower().startswith(("#", "javascript:", "mailto:", "tel:")) or self.is_here(address):
            return False
        own = self._document.url or self._document.declared_url
        return not own or "//" not in address or site_of(self._document.absolute(address)) == site_of(own)

    def _heads(self, link: HtmlElement, box: HtmlElement, element: HtmlElement) -> bool:
        name = text_of(link)
        if name and self.likeness(name) == 1:
            return False
        if self._is_set_aside(box):
            return True
        if name == text_of(element):  # a value that is a link, such as an author's name
            return False
        folders = {path.rpartition("/")[0] for path in self.paths} - {""}
        if _path(self._document.absolute(link.get("href", ""))).rpartition("/")[0] in folders:
            return True
        is_title = any(node.tag in _HEADINGS for node in (*link.iter(), *islice(link.iterancestors(), 1)))
        holds_it = link in element.iterancestors()
        comes_first = bool(name) and text_of(box).startswith(name)
        is_in_aside = any(node.tag in _ASIDES for node in (box, *box.iterancestors()))
        return (is_title and (comes_first or holds_it)) or ((comes_first or holds_it) and is_in_aside)

    def _is_set_aside(self, box: HtmlElement) -> bool:
        """Whether its name or its heading, or those of a part that holds it, speak of other items."""
        for node in (box, *box.iterancestors()):
            if self.heading_is_in(node) or node.tag == "body":
                break
            headings = (
                text_of(near) for near in (*node[:1], node.getprevious()) if near is not None and near.tag in _HEADINGS
            )
            if any(map(OTHER_ITEMS.search, (node.get("class", ""), node.get("id", ""), *headings))):
                return True
        return False


def _is_small(box: HtmlElement) -> bool:
    has_few = next(islice(box.iter(), MAX_TEASER_ELEMENTS, None), None) is None
    return has_few and len(text_of(box)) <= MAX_TEASER_LENGTH


def _path(url: str) -> str:
    """With the query only where that is what names the page, as in `item.php?id=7`."""
    try:
        parts = urlsplit(url)
    except ValueError:
        return url
    named = re.search(r"(?i)(?:^|&)(\w*id|p|item|product)=[^&]+", parts.query)
    is_script = parts.path.endswith((".php", ".asp", ".aspx", ".jsp", "/")) or not parts.path
    return unquote(parts.path).rstrip("/").lower() + (f"/{named[0].lstrip('&')}" if named and is_script else "")
