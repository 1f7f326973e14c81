"""Finds every place on a page where a text that the user gave stands."""

from bisect import bisect_right
from collections.abc import Callable, Iterator
from functools import cached_property, lru_cache
from html import unescape
from itertools import accumulate, islice

from lxml import etree
from lxml.html import HtmlElement

from ontomill.wrappers.page.document import (
    ELEMENT,
    TAIL,
    TEXT,
    UNSEEN_TAGS,
    Document,
    Value,
    fold_space,
    match_key,
    text_of,
)
from ontomill.wrappers.page.json_index import JsonIndex

MAX_PLACES = 3000  # of one text on one page
LINK_ATTRIBUTES = ("href", "src")
_NOT_DATA = frozenset({"style", "id", "width", "height", "colspan", "rowspan", "border", "size", "tabindex"})
_PLAIN_MARKS = str.maketrans("‘’“”–—", "''\"\"--", "\u00ad\u200b\u200e\u200f\ufeff")
_FIRST_UNSPACED_SCRIPT = "\u0e00"  # from Thai on, a word may end with no space after it


def loose_key(text: str) -> str:
    """Also blind to letter case, which a style sheet may change, and to marks that keyboards lack."""
    return match_key(text).translate(_PLAIN_MARKS).lower()


class PageIndex:
    """A page's text nodes in order. A position counts elements and text nodes from the top of the page."""

    def __init__(self, document: Document) -> None:
        self.document = document
        self.texts: list[Value] = []
        self.scripts: list[Value] = []
        self.spans: dict[HtmlElement, tuple[int, int]] = {}  # its own position, and the first one past its end
        self._text_positions: list[int] = []
        self._numbers: dict[tuple[HtmlElement | None, str], int] = {}
        self._found: dict[str, list[Value]] = {}
        self._streams: dict[Callable[[str], str], tuple[str, list[int]]] = {}
        self.json = JsonIndex(document)
        self._walk()

    def _walk(self) -> None:
        position = 0
        for event, node in etree.iterwalk(self.document.root, events=("start", "end")):
            if event == "start":
                self.spans[node] = (position, position)
                position += 1
                part, text = TEXT, node.text
            else:
                self.spans[node] = (self.spans[node][0], position)
                part, text = TAIL, node.tail
            if not text or text.isspace():
                continue
            if part == TEXT and node.tag in UNSEEN_TAGS:
                self.scripts.append(Value(fold_space(text), node, part))
                continue
            self._numbers[node, part] = len(self.texts)
            self.texts.append(Value(fold_space(text), node, part))
            self._text_positions.append(position)
            position += 1

    def position(self, value: Value) -> int:
        if (number := self._numbers.get((value.node, value.part))) is not None:
            return self._text_positions[number]
        return 0 if value.node is None else self.spans[value.node][0]

    def texts_before(self, value: Value) -> int:
        """How many text nodes end before the value's node begins."""
        return bisect_right(self._text_positions, self.position(value) - 1)

    def texts_in(self, element: HtmlElement) -> range:
        start, end = self.spans[element]
        return range(bisect_right(self._text_positions, start), bisect_right(self._text_positions, end - 1))

    def find(self, text: str) -> list[Value]:
        """Each place has the page's own spelling of the text. Empty if the text is not on the page."""
        if text not in self._found:
            self._found[text] = self._find(text)
        return self._found[text]

    def _find(self, text: str) -> list[Value]:
        for wanted, key_of in ((text, match_key), (unescape(text), match_key), (text, loose_key)):
            key = key_of(wanted)
            if key and (places := [*self._in_text(key, key_of), *self._attributes.get(key, ())][:MAX_PLACES]):
                return places
        text = fold_space(text)
        return [*self._in_json(text)[:MAX_PLACES], *islice(self._in_markup(text), MAX_PLACES)]

    def _in_json(self, text: str) -> list[Value]:
        if whole := self.json.whole(text):
            return [leaf.value() for leaf in whole]
        if parts := text and self.json.holding(text):
            return [leaf.value(text) for leaf in parts]
        key = loose_key(text)
        return [
            leaf.value() for leaf in self.json.leaves if len(leaf.text) < 2 * len(text) and loose_key(leaf.text) == key
        ]

    def _in_text(self, key: str, key_of: Callable[[str], str]) -> Iterator[Value]:
        if key_of not in self._streams:
            keys = [key_of(node.text) for node in self.texts]
            self._streams[key_of] = "".join(keys), [0, *accumulate(map(len, keys))]
        stream, offsets = self._streams[key_of]
        seen: set[tuple[int, int]] = set()
        start = stream.find(key)
        while start >= 0 and len(seen) < MAX_PLACES:
            first, last = bisect_right(offsets, start) - 1, bisect_right(offsets, start + len(key) - 1) - 1
            if (first, last) not in seen:
                seen.add((first, last))
                holder = self.texts[first] if first == last else self._common_holder(first, last)
                if (piece := _piece_of(holder.text, key, key_of, mid_word=first != last)) is not None:
                    yield Value(piece, holder.node, holder.part)
            start = stream.find(key, start + 1)

    def _common_holder(self, first: int, last: int) -> Value:
        holder = self.texts[first].element
        while holder is not None and self.spans[holder][1] <= self._text_positions[last]:
            holder = holder.getparent()
        return Value("") if holder is None else Value(text_of(holder), holder, ELEMENT)

    @cached_property
    def _attributes(self) -> dict[str, list[Value]]:
        by_key: dict[str, list[Value]] = {}
        for value in self._attribute_values:
            by_key.setdefault(match_key(value.text), []).append(value)
        return by_key

    @cached_property
    def _attribute_values(self) -> list[Value]:
        return [
            Value(fold_space(text), element, f"@{name}")
            for element in self.spans
            for name, text in element.items()
            if name not in _NOT_DATA and name != "class" and text
        ]

    def _in_markup(self, text: str) -> Iterator[Value]:
        """The last resort: a link as the browser copies it, or a piece of an attribute or a script."""
        if "://" in text and (links := self._links.get(text)):
            yield from links
        elif text:
            classes = (Value(fold_space(name), node, "@class") for node in self.spans if (name := node.get("class")))
            for holder in (*self._attribute_values, *classes, *self.scripts):
                if text in holder.text and _piece_of(holder.text, match_key(text), match_key) is not None:
                    yield Value(text, holder.node, holder.part)

    @cached_property
    def _links(self) -> dict[str, list[Value]]:
        by_url: dict[str, list[Value]] = {}
        for value in self._attribute_values:
            if value.part[1:] in LINK_ATTRIBUTES:
                url = self.document.absolute(value.text)
                by_url.setdefault(url, []).append(Value(url, value.node, value.part))
        return by_url

    def nearest(self, text: str) -> str | None:
        from rapidfuzz import fuzz, process

        texts = [*(node.text for node in self.texts), *(leaf.text for leaf in self.json.leaves)]
        choices = [own for own in texts if 2 * len(own) >= len(text)]
        best = process.extractOne(text, choices, scorer=fuzz.WRatio)
        return best[0] if best else None


def _piece_of(context: str, key: str, key_of: Callable[[str], str], mid_word: bool = False) -> str | None:
    """The stretch of the context that has this key, and does not cut through a word or a number."""
    if len(context) <= 2 * len(key) and key_of(context) == key:
        return context
    whole, owners = _keyed(context, key_of)
    if whole == key:
        return context
    at = whole.find(key)
    while at >= 0 and len(owners) == len(whole):
        start, end = owners[at], owners[at + len(key) - 1] + 1
        if mid_word or (is_break(context, start) and is_break(context, end)):
            return context[start:end]
        at = whole.find(key, at + 1)
    return None


@lru_cache(maxsize=8)  # A listing in one text is searched for each of its values.
def _keyed(context: str, key_of: Callable[[str], str]) -> tuple[str, list[int]]:
    """The context's key, and for each character of that the one of the context that it comes from."""
    return key_of(context), [index for index, character in enumerate(context) for _ in key_of(character)]


def is_break(text: str, at: int) -> bool:
    pair = text[max(at - 1, 0) : at + 1]
    return len(pair) < 2 or not (pair.isalpha() or pair.isdigit()) or max(pair) >= _FIRST_UNSPACED_SCRIPT
