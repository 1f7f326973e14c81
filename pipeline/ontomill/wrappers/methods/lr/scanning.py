"""Executes the LR family (Kushmerick): one scan through the page's source from delimiter to delimiter."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from html import unescape

from ontomill.wrappers.page.document import BLOCK_TAGS, UNSEEN_TAGS, fold_space

_LONGEST_TAG = 4000
_TAG_INSIDE = r"""(?:[^<>=]|=\s*+"[^"]{0,4000}+"|=\s*+'[^']{0,4000}+'|=)*+"""
TAG = re.compile(rf"</?([A-Za-z][^\s<>/]*+){_TAG_INSIDE}>")
UNSEEN = re.compile(rf"<!--.*?(?:-->|\Z)|<({'|'.join(sorted(UNSEEN_TAGS))})\b.*?(?:</\1\s*>|\Z)", re.S | re.I)


@dataclass(frozen=True, slots=True)
class Frame:
    """The delimiters around the list and around each tuple. An empty one is not looked for."""

    head: str = ""
    tail: str = ""
    open: str = ""
    close: str = ""


@dataclass(frozen=True, slots=True)
class Attribute:
    left: str
    right: str
    optional: bool = False
    repeated: bool = False


@dataclass(frozen=True, slots=True)
class Choices:
    """The attributes, by index, that may come next."""

    in_tuple: tuple[int, ...]
    in_next_tuple: tuple[int, ...]  # empty while the tuple lacks a required attribute

    @property
    def all(self) -> tuple[int, ...]:
        return self.in_tuple + self.in_next_tuple


def choices_after(attributes: Sequence[Attribute], previous: int | None) -> Choices:
    """With no optional or repeated attribute there is one choice, which is plain LR."""

    def up_to_required(first: int) -> tuple[int, ...]:
        required = (index for index in range(first, len(attributes)) if not attributes[index].optional)
        return tuple(range(first, next(required, len(attributes) - 1) + 1))

    if previous is None:
        return Choices((), up_to_required(0))
    repeats = (index for index in range(previous + 1) if attributes[index].repeated and (index or not previous))
    in_tuple = (*repeats, *up_to_required(previous + 1))
    if not all(attribute.optional for attribute in attributes[previous + 1 :]):
        return Choices(in_tuple, ())
    return Choices(in_tuple, tuple(index for index in up_to_required(0) if index not in in_tuple))


class _Finder:
    """Remembers each delimiter's next match, so that a far or absent one is not searched for at every step."""

    def __init__(self, source: str) -> None:
        self._source = source
        self._next: dict[str, int] = {}
        self.nowhere = len(source)

    def __call__(self, delimiter: str, position: int) -> int:
        if self._next.get(delimiter, -1) < position:
            found = self._source.find(delimiter, position)
            self._next[delimiter] = self.nowhere if found < 0 else found
        return self._next[delimiter]


def scan(source: str, attributes: Sequence[Attribute], frame: Frame) -> Iterator[list[tuple[int, str]]]:
    """Each tuple, as pairs of an attribute's index and its text."""
    find = _Finder(source)
    position = find(frame.head, 0)
    choices = {index: choices_after(attributes, index) for index in (None, *range(len(attributes)))}
    allowed = choices[None]
    cells: list[tuple[int, str]] = []
    while True:
        limit = find.nowhere
        if allowed.in_next_tuple:
            position = find(frame.close, position) if cells else position
            limit = find(frame.tail, position) if frame.tail else limit
            if frame.tail and limit == find.nowhere:
                return  # without its tail the page is not of this template, and no match on it can be trusted
            position = find(frame.open, position)
        index = min(allowed.all, key=lambda k: (find(attributes[k].left, position), -len(attributes[k].left)))
        left = find(attributes[index].left, position)
        start = left + len(attributes[index].left)
        end = find(attributes[index].right, start)
        if end == find.nowhere or (position if frame.open else left) >= limit:
            break
        if cells and index in allowed.in_next_tuple:
            yield cells
            cells = []
        cells.append((index, text_between(source, start, end)))
        position, allowed = end, choices[index]
    if cells and allowed.in_next_tuple:
        yield cells


def tag_around(source: str, position: int) -> re.Match[str] | None:
    opening = source.rfind("<", max(0, position - _LONGEST_TAG), position)
    tag = TAG.match(source, opening) if opening >= 0 else None
    return tag if tag and tag.end() > position else None


def text_between(source: str, start: int, end: int) -> str:
    """What a reader sees of this stretch, or the stretch itself if it lies within one tag."""
    if (tag := tag_around(source, start)) and tag.end() <= end:
        start = tag.end()
    visible = TAG.sub(lambda tag: " " if tag[1].lower() in BLOCK_TAGS else "", UNSEEN.sub("", source[start:end]))
    return fold_space(unescape(visible))
