"""What a page says about itself in JSON-LD and meta tags."""

import html
import json
import re
from collections import defaultdict, deque
from collections.abc import Iterator
from typing import Any

from lxml.html import HtmlElement

Node = dict[str, Any]

_ARTICLE_TYPE = re.compile(r"(Article|Posting|Report|Review|Recipe)$", re.IGNORECASE)
_SIDE_TYPE = re.compile(r"(Review|Recipe)$", re.IGNORECASE)  # often only a part of an article
_ORGANIZATION_TYPE = re.compile(r"(Organi[sz]ation|Corporation|NGO)$", re.IGNORECASE)
_PAGE_TYPE = re.compile(r"(WebPage|ItemPage)$", re.IGNORECASE)
_LINKS_TO_MAIN_NODES = ("@graph", "mainEntity")  # other keys lead to other articles: teasers, citations, comments
_WRAPPING = re.compile(r"^[^\[{]*(?:\[CDATA\[[^\[{]*)?")
_TRAILING_COMMA = re.compile(r",(?=\s*[\]}])")
_TAG = re.compile(r"</?[a-zA-Z][^<>]*>")


class Declarations:
    def __init__(self, root: HtmlElement) -> None:
        self._meta: dict[str, list[str]] = defaultdict(list)
        for tag in root.iter("meta"):
            if content := tag.get("content", "").strip():
                for name in {
                    tag.get(attribute, "").strip().lower() for attribute in ("property", "name", "http-equiv")
                }:
                    self._meta[name].append(content)
        nodes = list(_main_nodes(root))
        self._by_id = {node["@id"]: node for node in nodes if isinstance(node.get("@id"), str) and len(node) > 1}
        self.types = {name for node in nodes for name in _types(node)}
        self.articles = [node for node in nodes if _has_type(node, _ARTICLE_TYPE)]
        canonical = root.xpath("head/link[@rel='canonical']/@href")
        self._own = _own_articles(self.articles, [*self.meta("og:url"), *canonical])
        self._pages = [node for node in nodes if _has_type(node, _PAGE_TYPE)]

    def meta(self, *names: str) -> list[str]:
        """The contents of these meta tags, in the order of the names."""
        return [plain(content) for name in names for content in self._meta.get(name, ())]

    def linked(self, key: str) -> list[str]:
        """A JSON-LD property as text, from the first node about this article or page that has it."""
        for node in (*self._own, *self._pages):
            if texts := self._texts(node.get(key)):
                return texts
        return []

    def organizations(self) -> set[str]:
        """The names of the publisher, and of the authors that are declared to be organizations."""
        authors = (author for node in (*self._own, *self._pages) for author in _listed(node.get("author")))
        typed = [one for one in authors if isinstance(one, dict) and _has_type(self._whole(one), _ORGANIZATION_TYPE)]
        return {*self._texts(typed), *self.linked("publisher"), *self.meta("og:site_name")}

    def _whole(self, node: Node) -> Node:
        identifier = node.get("@id")
        return self._by_id.get(identifier, {}) | node if isinstance(identifier, str) else node

    def _texts(self, value: object) -> list[str]:
        texts = (self._name(item) if isinstance(item, dict) else item for item in _listed(value))
        return [plain(text) for found in texts for text in _listed(found) if isinstance(text, str) and text.strip()]

    def _name(self, node: Node) -> object:
        node = self._whole(node)
        parts = [part for key in ("givenName", "familyName") if isinstance(part := node.get(key), str)]
        name = node.get("name") or node.get("@value") or " ".join(parts)
        return name.get("@value") if isinstance(name, dict) else name


def plain(text: str) -> str:
    """Without the entities, tags and lone surrogates that publishing systems leave in metadata."""
    text = _TAG.sub("", html.unescape(html.unescape(text))).encode("utf-8", "ignore").decode()
    return " ".join(text.split())


def _main_nodes(root: HtmlElement) -> Iterator[Node]:
    scripts = (script for script in root.iter("script") if "ld+json" in script.get("type", "").lower())
    waiting = deque(_read_json(script.text or "") for script in scripts)
    while waiting:
        value = waiting.popleft()
        if isinstance(value, list):
            waiting += value
        elif isinstance(value, dict):
            yield value
            waiting += (value.get(key) for key in _LINKS_TO_MAIN_NODES)


def _read_json(text: str) -> object:
    text = _WRAPPING.sub("", text)
    for attempt in (text, _TRAILING_COMMA.sub("", text)):
        try:
            return json.JSONDecoder(strict=False).raw_decode(attempt)[0]
        except (ValueError, RecursionError):
            continue
    return None


def _own_articles(articles: list[Node], addresses: list[str]) -> list[Node]:
    """Those about the page's own story: not another page's if there is a choice, and no review beside an article."""
    own = {_bare(address) for address in addresses}

    def places(node: Node) -> set[str]:
        page = node.get("mainEntityOfPage")
        named = (node.get("url"), page.get("@id") if isinstance(page, dict) else page)
        return {_bare(address) for address in named if isinstance(address, str)}

    here = [node for node in articles if places(node) & own]
    articles = here + [node for node in articles if not places(node)] if here else articles
    return [node for node in articles if not all(map(_SIDE_TYPE.search, _types(node)))] or articles


def _bare(address: str) -> str:
    return address.partition("#")[0].partition("//")[2].rstrip("/")


def _listed(value: object) -> list[Any]:
    return value if isinstance(value, list) else [value]


def _types(node: Node) -> list[str]:
    return [name for name in _listed(node.get("@type")) if isinstance(name, str)]


def _has_type(node: Node, pattern: re.Pattern[str]) -> bool:
    return any(map(pattern.search, _types(node)))
