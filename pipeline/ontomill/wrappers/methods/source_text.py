"""Leads from a value in the tree to its place in the page's source, for the methods that read strings."""

import re
from bisect import bisect_right
from collections.abc import Iterator
from functools import lru_cache
from html import unescape
from itertools import accumulate, islice

from ontomill.wrappers.page.document import Document, Value, fold_space, match_key, offset_of
from ontomill.wrappers.page.locating import PageIndex

_MARKUP = re.compile(
    r"""<!--.*?(?:-->|\Z)|<(script|style)\b.*?(?:</\1\s*>|\Z)|<[!?/]?[A-Za-z](?:=\s*"[^"<]*"|=\s*'[^'<]*'|[^>])*+>?""",
    re.DOTALL | re.IGNORECASE,
)
_CHARACTER = re.compile(r"&#?\w+;?|.", re.DOTALL)


def source_span(document: Document, value: Value) -> tuple[int, int] | None:
    """The start and end in `document.source`. Entities and any tags inside the value are within the span."""
    source = _source_of(document)
    return source.attribute_span(value) if value.part.startswith("@") else source.text_span(value)


class _Source:
    """The text between the tags. A value's n-th occurrence in the tree's text is its n-th occurrence here."""

    def __init__(self, document: Document) -> None:
        self.document = document
        self.index = PageIndex(document)
        tree_keys = [match_key(node.text) for node in self.index.texts]
        self.tree_text, self.tree_offsets = "".join(tree_keys), [0, *accumulate(map(len, tree_keys))]
        edges = [0, *(edge for tag in _MARKUP.finditer(document.source) for edge in tag.span()), len(document.source)]
        self.runs = list(zip(edges[::2], edges[1::2], strict=True))
        keys = [match_key(unescape(document.source[start:end])) for start, end in self.runs]
        self.text, self.offsets = "".join(keys), [0, *accumulate(map(len, keys))]

    def text_span(self, value: Value) -> tuple[int, int] | None:
        key = match_key(value.text)
        in_tree = self.tree_text.find(key, self.tree_offsets[self.index.texts_before(value)] + offset_of(value))
        if not key or in_tree < 0:
            return None
        earlier = sum(1 for _ in _occurrences(self.tree_text[: in_tree + len(key) - 1], key))
        start = next(islice(_occurrences(self.text, key), earlier, None), None)
        return None if start is None else (self._character(start)[0], self._character(start + len(key) - 1)[1])

    def _character(self, offset: int) -> tuple[int, int]:
        run = bisect_right(self.offsets, offset) - 1
        remaining = offset - self.offsets[run]
        for character in _CHARACTER.finditer(self.document.source, *self.runs[run]):
            remaining -= len(match_key(unescape(character[0])))
            if remaining < 0:
                return character.span()
        return self.runs[run]

    def attribute_span(self, value: Value) -> tuple[int, int] | None:
        name, context = value.part[1:], value.context
        same = [node for node in self.index.spans if fold_space(node.get(name, "")) == context]
        pattern = rf"""\s{re.escape(name)}\s*=\s*(?:"([^"]*)"|'([^']*)'|([^\s>]+))"""
        written = (match.span(match.lastindex or 0) for match in re.finditer(pattern, self.document.source, re.I))
        spans = [span for span in written if fold_space(unescape(self.document.source[slice(*span)])) == context]
        if value.node not in same or not spans:
            return None
        start, end = spans[min(same.index(value.node), len(spans) - 1)]
        piece = self.document.source.find(value.text, start, end)
        return (start, end) if piece < 0 else (piece, piece + len(value.text))


def _occurrences(text: str, key: str) -> Iterator[int]:
    at = text.find(key)
    while at >= 0:
        yield at
        at = text.find(key, at + 1)


_source_of = lru_cache(maxsize=16)(_Source)
