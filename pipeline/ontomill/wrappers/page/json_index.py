"""Finds the places in a page's JSON where a text stands."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from ontomill.wrappers.page.document import Document, match_key
from ontomill.wrappers.page.json_sources import JsonSource, JsonValue, Pointer, all_sources
from ontomill.wrappers.page.json_text import MAX_JSON_DEPTH, plain_number, plain_text

_NUMBER = re.compile(r"-?\d{1,30}\.\d{1,30}")


@dataclass(frozen=True, eq=False)
class Leaf:
    source: JsonSource
    pointer: Pointer
    text: str

    def value(self, text: str = "") -> JsonValue:
        return JsonValue(text or self.text, self.source.node, self.source.part, self.pointer, self.text)

    def holders(self) -> list[Any]:
        """The objects and lists on the way down to it."""
        line = [self.source.data]
        for step in self.pointer[:-1]:
            line.append(line[-1][step])
        return line


def scalar_text(data: Any) -> str:
    """Empty for what is no value. `undefined` comes from a literal in a script."""
    if isinstance(data, bool):
        return str(data).lower()
    return plain_text(data) if isinstance(data, str) and data not in ("undefined", "$undefined") else ""


def leaves_of(data: Any, pointer: Pointer = ()) -> Iterator[tuple[Pointer, str]]:
    if not isinstance(data, dict | list):
        yield from [(pointer, text)] if (text := scalar_text(data)) else ()
    elif len(pointer) < MAX_JSON_DEPTH:
        for step, inner in data.items() if isinstance(data, dict) else enumerate(data):
            yield from leaves_of(inner, (*pointer, step))


class JsonIndex:
    def __init__(self, document: Document) -> None:
        self._document = document

    @cached_property
    def leaves(self) -> list[Leaf]:
        return [Leaf(source, *leaf) for source in all_sources(self._document) for leaf in leaves_of(source.data)]

    @cached_property
    def _by_key(self) -> dict[str, list[Leaf]]:
        by_key: dict[str, list[Leaf]] = {}
        for leaf in self.leaves:
            by_key.setdefault(match_key(leaf.text), []).append(leaf)
        return by_key

    def whole(self, text: str) -> list[Leaf]:
        """A number is found however many zeros end it."""
        found = self._by_key.get(match_key(text)) or self._by_key.get(match_key(plain_text(text)))
        return found or (self._by_key.get(plain_number(text), []) if _NUMBER.fullmatch(text) else [])

    def links(self, url: str) -> list[Leaf]:
        relative = (leaf for leaf in self.leaves if leaf.text.startswith("/") and url.endswith(leaf.text))
        return [leaf for leaf in relative if leaf.text != url and self._document.absolute(leaf.text) == url]

    def pieces(self, text: str) -> list[Leaf]:
        """The strings of which the text is a part, but not part of a word or number."""
        alone = re.compile(rf"(?<![^\W_])(?<!\d[.,]){re.escape(text)}(?![^\W_]|[.,]\d)")
        return [leaf for leaf in self.leaves if text in leaf.text and alone.search(leaf.text)]

    def holding(self, text: str) -> list[Leaf]:
        return self.whole(text) or self.links(text) or self.pieces(text)
