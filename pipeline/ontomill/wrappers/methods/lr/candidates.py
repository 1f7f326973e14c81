"""Candidate delimiters from a stretch of source, those most likely to recur on other pages first."""

import re
from collections.abc import Iterable, Iterator
from itertools import accumulate
from typing import NamedTuple

from ontomill.wrappers.methods.lr.scanning import TAG

MAX_DELIMITER_PIECES = 24
MAX_DELIMITER_LENGTH = 600  # characters
_SEARCHED_FOR_GUARD = 1500  # characters

# Delimiters begin and end between these pieces: one cut out of the middle of a word would hold only by chance.
_PIECE = re.compile(r"</[A-Za-z]\w*>|<[A-Za-z]\w*|[\w:-]+=[\"']?|&#?\w+;|\d+|[A-Za-z_][\w-]*|\s+|.", re.S | re.A)
_NAMING_ATTRIBUTE = re.compile(r"""\s(?:class|id|itemprop|property)=(?:"[^"]*"|'[^']*'|[^\s>]+)""", re.I)
_PAGE_ATTRIBUTE = re.compile(r"""\s(?:href|src|alt|title|content|value|on\w+)=["']([^"']*)""", re.I)
_MARKUP_SIGN = re.compile(r"""[<>="':：]""")
_SERIAL = re.compile(r"\d{3}|^\d")
_LABEL = re.compile(r"[^<>]{1,40}(?:<[^<>]*>\s*)?[:：]")

# Costs. A piece of the template is cheap, and one that may belong to this page alone is dear.
_TEMPLATE_PIECE = 0.25
_TEXT_PIECE = 1.5
_PAGE_PIECE = 4.0
_UNNAMED = 3.0  # for a delimiter with no class, id or label in it, which is likely to occur elsewhere
_NO_LETTERS = 2.0
_BARE_WORDS = 2.0  # which running text may hold too
_CUT_SHORT = 1.0  # for a delimiter that begins or ends in an attribute
_PER_PIECE_AWAY = 0.1


class Candidate(NamedTuple):
    cost: float
    text: str


class _Stretch:
    """A stretch of source in pieces, each with a cost and with whether it names its place."""

    def __init__(self, source: str, start: int, end: int) -> None:
        self.text = source[start:end]
        self.pieces: list[str] = _PIECE.findall(self.text)
        self.offsets = [0, *accumulate(map(len, self.pieces))]
        in_tag = _covered(tag.span() for tag in TAG.finditer(self.text))
        naming = _covered((name.start() + 1, name.end()) for name in _NAMING_ATTRIBUTE.finditer(self.text))
        of_page = _covered(attribute.span(1) for attribute in _PAGE_ATTRIBUTE.finditer(self.text))
        costs, names = [], []
        for piece, offset in zip(self.pieces, self.offsets, strict=False):
            is_word = piece[0].isalnum()
            is_label = is_word and offset not in in_tag and bool(_LABEL.match(self.text, offset))
            varies = offset in of_page or bool(_SERIAL.search(piece))
            is_text = is_word and offset not in in_tag and not is_label
            costs.append(_PAGE_PIECE if varies else _TEXT_PIECE if is_text else _TEMPLATE_PIECE)
            names.append(is_label or (is_word and offset in naming and "=" not in piece))
        self._costs, self._names = [0.0, *accumulate(costs)], [0, *accumulate(names)]
        self._cuts = [offset in naming and offset - 1 in naming for offset in self.offsets]

    def candidate(self, first: int, last: int, pieces_away: int) -> Candidate:
        text = self.text[self.offsets[first] : self.offsets[last]]
        cost = self._costs[last] - self._costs[first] + pieces_away * _PER_PIECE_AWAY
        cost += _UNNAMED * (self._names[last] == self._names[first])
        cost += _NO_LETTERS * (not any(map(str.isalpha, text))) + _NO_LETTERS * text.isspace()
        cost += _BARE_WORDS * (not _MARKUP_SIGN.search(text))
        return Candidate(cost + _CUT_SHORT * (self._cuts[first] + self._cuts[last]), text)


def _covered(spans: Iterable[tuple[int, int]]) -> set[int]:
    return {offset for start, end in spans for offset in range(start, end)}


def _ranked(candidates: Iterable[Candidate]) -> list[Candidate]:
    cheapest: dict[str, Candidate] = {}
    for candidate in sorted(candidates):
        cheapest.setdefault(candidate.text, candidate)
    return list(cheapest.values())


def _from_tag(source: str, floor: int, position: int) -> int:
    """A little earlier if need be, so that no tag is seen from its middle."""
    return max(
        floor, source.rfind("<", max(0, position - MAX_DELIMITER_LENGTH), position + 1), position - MAX_DELIMITER_LENGTH
    )


def left_candidates(source: str, floor: int, earliest_end: int, latest_end: int) -> list[Candidate]:
    """Suffixes of the text that runs from `floor` to any place between the two ends."""
    start = _from_tag(source, floor, earliest_end - MAX_DELIMITER_LENGTH)
    stretch = _Stretch(source, start, latest_end)
    count = len(stretch.pieces)
    return _ranked(
        stretch.candidate(first, last, count - last)
        for last in range(1, count + 1)
        if start + stretch.offsets[last] >= earliest_end
        for first in range(max(0, last - MAX_DELIMITER_PIECES), last)
    )


def right_candidates(source: str, earliest_start: int, latest_start: int) -> Iterator[str]:
    """Prefixes of the text after a value, from its end or from a tag that follows it. The nearest come first."""
    tags = [tag.start() for tag in TAG.finditer(source, earliest_start, latest_start)]
    blank = []
    for start in dict.fromkeys([*tags, latest_start, earliest_start]):
        pieces = _PIECE.findall(source, start, start + MAX_DELIMITER_LENGTH)[:MAX_DELIMITER_PIECES]
        for prefix in accumulate(pieces):
            if prefix.isspace():
                blank.append(prefix)
            else:
                yield prefix
    yield from blank


def guard_candidates(source: str, earliest_start: int, latest_start: int, near_end: bool) -> list[Candidate]:
    """Strings that begin between the two starts, for a head, tail, opening or closing delimiter."""
    if near_end:
        earliest_start = _from_tag(source, earliest_start, latest_start - _SEARCHED_FOR_GUARD)
    else:
        latest_start = min(latest_start, earliest_start + _SEARCHED_FOR_GUARD)
    stretch = _Stretch(source, earliest_start, latest_start + MAX_DELIMITER_LENGTH)
    count = len(stretch.pieces)
    starts = [first for first in range(count) if earliest_start + stretch.offsets[first] <= latest_start]
    return _ranked(
        stretch.candidate(first, last, len(starts) - first if near_end else first)
        for first in starts
        if not stretch.pieces[first].isspace() or len(starts) == 1  # as where a line's break is the left delimiter
        for last in range(first + 1, min(count, first + MAX_DELIMITER_PIECES // 2) + 1)
    )
