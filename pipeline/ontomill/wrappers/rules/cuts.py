"""The left and right of PLR: delimiters that cut a value out of a node's text, and how they are guessed."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import accumulate, product
from typing import NamedTuple

from ontomill.wrappers.page.document import Value, match_key

MAX_DELIMITER_TOKENS = 3
MAX_CONTEXT = 80  # characters looked at on each side of a value

# Scripts written without spaces have no words to keep whole, so each of their characters is a token.
_TOKEN = re.compile(r"\s*(?:[\u2e80-\uffff]|[^\W\d_]+|\d+|\S)\s*")


class Cut(NamedTuple):
    """An empty delimiter is that end of the text."""

    left: str = ""
    right: str = ""
    from_end: bool = False
    split: str = ""

    def pieces(self, text: str) -> list[str]:
        if self.from_end:
            end = text.rfind(self.right)
            start = text.rfind(self.left, 0, end) if self.left else 0
        else:
            start = text.find(self.left)
            end = text.find(self.right, start + len(self.left)) if self.right else len(text)
        if start < 0 or end < 0:
            return []
        between = text[start + len(self.left) : end]
        return [piece for part in (between.split(self.split) if self.split else [between]) if (piece := part.strip())]

    def apply(self, nodes: Iterable[Value]) -> list[Value]:
        return [replace(node, text=piece) for node in nodes for piece in self.pieces(node.text)]

    @property
    def risk(self) -> float:
        """How likely the delimiters are to be data that changes, and not template. Roughly 0 to 5."""
        return _risk(self.left) + _risk(self.right) + 0.15 * self.from_end + 0.3 * bool(self.split)


def _risk(delimiter: str) -> float:
    if not delimiter:
        return 0
    if delimiter.isspace():
        return 1.0  # it holds only until a value has another number of words
    words = len(re.findall(r"[^\W\d_]+", delimiter))
    bare = 0.05 * (delimiter == delimiter.strip())  # "-" and "," also occur inside words and numbers
    return (0.2 if delimiter.rstrip().endswith(":") else 0.35) * words + 2 * any(map(str.isdigit, delimiter)) + bare


def cuts_for(context: str, texts: Sequence[str]) -> list[Cut]:
    """The cuts that take exactly these texts out of the context, the safest first."""
    wanted = sorted(map(match_key, texts))
    cuts = {cut for start, end, split in _stretches(context, texts) for cut in _around(context, start, end, split)}
    exact = (cut for cut in cuts if sorted(map(match_key, cut.pieces(context))) == wanted)
    return sorted(exact, key=lambda cut: (cut.risk, cut))


def _stretches(context: str, texts: Sequence[str]) -> Iterator[tuple[int, int, str]]:
    if len(texts) == 1:
        for match, _ in zip(re.finditer(re.escape(texts[0]), context), range(MAX_DELIMITER_TOKENS), strict=False):
            yield match.start(), match.end(), ""
        return
    spans = sorted((start, start + len(text)) for text in texts if (start := context.find(text)) >= 0)
    if len(spans) > 1 and (gap := context[spans[0][1] : spans[1][0]]):
        yield spans[0][0], spans[-1][1], gap


def _around(context: str, start: int, end: int, split: str) -> Iterator[Cut]:
    before, after = context[max(0, start - MAX_CONTEXT) : start], context[end : end + MAX_CONTEXT]
    lefts = _delimiters(before[::-1]) if before else {""}
    for left, right, from_end in product(lefts, _delimiters(after) if after else {""}, (False, True)):
        yield Cut(left[::-1], right, from_end, split)


def _delimiters(outward: str) -> set[str]:
    """Prefixes of the text beside a value, read away from it, that end between tokens."""
    prefixes = list(accumulate(_TOKEN.findall(outward)[:MAX_DELIMITER_TOKENS]))
    return {*prefixes, *(prefix.rstrip() for prefix in prefixes), *([" "] if outward[0] == " " else [])}
