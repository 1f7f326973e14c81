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
        self.articles = _own_first([node for node in nodes if _has_type(node, _ARTICLE_TYPE)], self.meta("og:url"))
        self._pages = [node for node in nodes if _has_type(node, _PAGE_TYPE)]

    def meta(self, *names: str) -> list[str]:
        """The contents of these meta tags, in the order of the names."""
        return [plain(content) for name in names for content in self._meta.get(name, ())]

    def linked(self, key: str) -> list[str]:
        """A JSON-LD property as text, from the first node about this article or page that has it."""
        for node in (*self.articles, *self._pages):
            if texts := self._texts(node.get(key)):
                return texts
        return []

    def _texts(self, value: object) -> list[str]:
        texts = (self._name(item) if isinstance(item, dict) else item for item in _listed(value))
        return [plain(text) for found in texts for text in _listed(found) if isinstance(text, str) and text.strip()]

    def _name(self, node: Node) -> object:
        if isinstance(identifier := node.get("@id"), str):
            node = self._by_id.get(identifier, {}) | node
        parts = [part for key in ("givenName", "familyName") if isinstance(part := node.get(key), str)]
        name = node.get("name") or node.get("@value") or " ".join(parts)
        return name.get("@value") if isinstance(name, dict) else name


def plain(text: str) -> str:
    """Without the entities, tags and lone surrogates that publishing systems leave in metadata."""
    text = _TAG.sub("", html.unescape(text)).encode("utf-8", "ignore").decode()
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


def _own_first(articles: list[Node], addresses: list[str]) -> list[Node]:
    """Of several articles, those that give the page's address as theirs, if any do."""

    def is_own(node: Node) -> bool:
        page = node.get("mainEntityOfPage")
        return node.get("url") in addresses or (page.get("@id") if isinstance(page, dict) else page) in addresses

    return sorted(articles, key=lambda node: not is_own(node))


def _listed(value: object) -> list[Any]:
    return value if isinstance(value, list) else [value]


def _types(node: Node) -> list[str]:
    return [name for name in _listed(node.get("@type")) if isinstance(name, str)]


def _has_type(node: Node, pattern: re.Pattern[str]) -> bool:
    return any(map(pattern.search, _types(node)))
