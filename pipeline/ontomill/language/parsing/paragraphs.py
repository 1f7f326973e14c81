"""Finds a text's paragraphs: a line break ends one, unless it only wraps a line."""

import re
from collections.abc import Iterator
from itertools import pairwise

_LINE_BREAKS = "\n\r\v\f\x85\u2028\u2029"
_LINE = re.compile(rf"\S(?:[^{_LINE_BREAKS}]*\S)?")
_SINGLE_BREAK = re.compile(r"[ \t]*(?:\r\n|\n|\r)[ \t]*")
_LIST_MARK = re.compile(r"(?:[-–—*•·▪>|#]|\(?(?:\d{1,2}|[a-z])[.)])\s")
_CLOSERS = "\"'”’“»)]"
_WRAP_WIDTHS = range(36, 133)
_FULL_SHARE = 0.85  # of the longest line; wrapping by hand or by pixel leaves a ragged edge


def find_paragraphs(text: str) -> Iterator[tuple[int, int]]:
    """The start and end of each paragraph, without the white space around it."""
    lines = list(_LINE.finditer(text))
    if not lines:
        return
    width = _wrap_width([line[0] for line in lines])
    start = lines[0].start()
    for line, following in pairwise(lines):
        is_adjacent = _SINGLE_BREAK.fullmatch(text, line.end(), following.start())
        if not (is_adjacent and _only_wraps(line[0], following[0], width)):
            yield start, line.end()
            start = following.start()
    yield start, lines[-1].end()


def _wrap_width(lines: list[str]) -> int | None:
    """A wrapped text has short lines, and a full one among them that stops inside a sentence."""
    width = max((len(line) for line in lines if " " in line), default=0)
    unfinished = (pair for pair in pairwise(lines) if not _ends_sentence(pair[0]))
    return width if width in _WRAP_WIDTHS and any(_is_full(*pair, width) for pair in unfinished) else None


def _only_wraps(line: str, following: str, width: int | None) -> bool:
    if _LIST_MARK.match(following):
        return False
    next_word = following.split(maxsplit=1)[0]
    goes_on = next_word.islower() and next_word[0].islower() and not _ends_sentence(line)
    return goes_on or line.endswith(",") or (width is not None and _is_full(line, following, width))


def _is_full(line: str, following: str, width: int) -> bool:
    """Whether the next word would not have fitted. A headline is not a full line, however long."""
    return len(line) + 1 + len(following.split(maxsplit=1)[0]) > width * _FULL_SHARE and not line.istitle()


def _ends_sentence(line: str) -> bool:
    return line.rstrip(_CLOSERS).endswith(tuple(".!?:。！？…"))
