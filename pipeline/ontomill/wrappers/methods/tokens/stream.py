"""Pages as a string of tokens: tags, words, numbers and punctuation marks. A position is the gap before a token."""

import re
from collections import defaultdict
from collections.abc import Sequence
from functools import lru_cache

import numpy as np
from lxml import etree
from lxml.html import HtmlElement
from numpy.typing import NDArray

from ontomill.wrappers.methods.tokens.classes import ANY, NEWLINE, TEXT_TOKEN, tag_classes, text_classes
from ontomill.wrappers.page.document import BLOCK_TAGS, ELEMENT, TAIL, TEXT, UNSEEN_TAGS, Document, Value, fold_space

Positions = NDArray[np.intp]

_SPACED_TOKEN = re.compile(rf"\s*+(?:{TEXT_TOKEN.pattern})|\s+")
_SPACED_TOKEN_OR_NEWLINE = re.compile(rf"[^\S\n]*+(?:\n|{TEXT_TOKEN.pattern})|\s+")


class Tokens:
    """Tokens come from the parsed tree, so omitted end tags and the way that a tag is written make no difference."""

    def __init__(self, documents: Sequence[Document]) -> None:
        self.classes: list[tuple[str, ...]] = []
        self.texts: list[str] = []  # "" for a tag
        self.places: list[tuple[HtmlElement, str]] = []
        self.tags: dict[HtmlElement, tuple[int, int]] = {}  # where each element's start and end tag stand
        self._spaced: list[str] = []  # each token as it reads, with the space around it
        for document in documents:
            self._add_tree(document.root)
        kinds: dict[tuple[str, ...], int] = {}
        self._kinds = np.array([kinds.setdefault(classes, len(kinds)) for classes in self.classes], dtype=np.intp)
        self._kinds_in: dict[str, list[int]] = defaultdict(list)
        for classes, kind in kinds.items():
            for token_class in (*classes, ANY):
                self._kinds_in[token_class].append(kind)
        self._matches: dict[tuple[str, ...], Positions] = {}

    def __len__(self) -> int:
        return len(self.classes)

    def _add_tree(self, root: HtmlElement) -> None:
        opened = []
        preformatted = 0  # only there does a reader see line ends
        for event, node in etree.iterwalk(root, events=("start", "end")):
            tag, starts = str(node.tag), event == "start"
            if starts:
                start_classes, end_classes = tag_classes(tag, tuple(node.items()))
                opened.append((len(self.classes), end_classes))
            else:
                start, end_classes = opened.pop()
                self.tags[node] = start, len(self.classes)
            self.classes.append(start_classes if starts else end_classes)
            self.texts.append("")
            self.places.append((node, ELEMENT))
            self._spaced.append(" " if tag in BLOCK_TAGS else "")
            if tag == "pre":
                preformatted += 1 if starts else -1
            if (text := node.text if starts else node.tail) and not (starts and tag in UNSEEN_TAGS):
                self._add_text(text, (node, TEXT if starts else TAIL), preformatted > 0)

    def _add_text(self, text: str, place: tuple[HtmlElement, str], with_newlines: bool) -> None:
        for spaced in (_SPACED_TOKEN_OR_NEWLINE if with_newlines else _SPACED_TOKEN).findall(text):
            word = spaced.strip()
            if word or (with_newlines and "\n" in spaced):
                self.classes.append(text_classes(word) if word else (NEWLINE,))
                self.texts.append(word)
                self.places.append(place)
                self._spaced.append(spaced)
            else:
                self._spaced[-1] += spaced

    def are_in(self, positions: Positions, token_class: str) -> NDArray[np.bool_]:
        """For each position, whether the token there is of the class."""
        is_member = np.zeros(len(self.classes), dtype=np.bool_)
        is_member[self._kinds_in.get(token_class, [])] = True
        found: NDArray[np.bool_] = is_member[self._kinds.take(positions, mode="clip")]
        return found & (positions >= 0) & (positions < len(self.classes))

    def matches(self, pattern: tuple[str, ...]) -> Positions:
        """Where these classes begin to follow one another, in order, and last a position past the end."""
        if pattern not in self._matches:
            starts = self.matches(pattern[:-1])[:-1] if len(pattern) > 1 else np.arange(len(self))
            found = starts[self.are_in(starts + len(pattern) - 1, pattern[-1])]
            self._matches[pattern] = np.append(found, len(self) + 1)
        return self._matches[pattern]

    def read(self, start: int, end: int, attribute: str = "") -> Value | None:
        """The text between two positions or, with `attribute`, that attribute of the tag before the first."""
        if attribute:
            node, _ = self.places[start - 1]
            text = fold_space(node.get(attribute, "")) if self.tags[node][0] == start - 1 else ""
            return Value(text, node, f"@{attribute}") if text else None
        if not (text := fold_space("".join(self._spaced[start:end]))):
            return None
        places = {self.places[position] for position in range(start, end) if self.texts[position]}
        if len(places) == 1:
            return Value(text, *places.pop())
        first = next(self.places[position][0] for position in range(start, end) if self.texts[position])
        last = max(self.tags[node][part == TAIL] for node, part in places)
        opening = min(self.tags[node][part == TAIL] for node, part in places)
        holders = (node for node in (first, *first.iterancestors()) if self.tags[node][0] <= opening)
        return Value(text, next(node for node in holders if self.tags[node][1] > last))


@lru_cache(maxsize=2)
def tokens_of(*documents: Document) -> Tokens:
    """Shared by the rules for one page, and by the fields learned from one set of pages."""
    return Tokens(documents)
