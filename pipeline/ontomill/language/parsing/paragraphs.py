"""Finds a text's paragraphs: a line break ends one, unless it only wraps a line."""

import re
from collections.abc import Iterator
from itertools import pairwise

_LINE_BREAKS = "\n\r\v\f\x85\u2028\u2029"
_LINE = re.compile(rf"\S(?:[^{_LINE_BREAKS}]*\S)?")
_SINGLE_BREAK = re.compile(r"[ \t]*(?:\r\n|\n|\r)[ \t]*")
_LIST_MARK = re.compile(r"(?:[-–—*•·▪>|#]|\(?\w{1,2}[.)])\s")
_SENTENCE_END = re.compile(r"[.!?:。！？…][\"'”’“»)\]]*$")
_WRAP_WIDTHS = range(36, 133)
_FULL_SHARE = 0.85  # of the longest line; wrapping by hand or by pixel leaves a ragged edge


def find_paragraphs(text: str) -> Iterator[tuple[int, int]]:
    """The start and end of each paragraph, without the white space around it."""
    lines = list(_LINE.finditer(text))
    if not lines:
        return
    width = max((len(line[0]) for line in lines if " " in line[0]), default=0)
    start = lines[0].start()
    for line, following in pairwise(lines):
        is_adjacent = _SINGLE_BREAK.fullmatch(text, line.end(), following.start())
        if not (is_adjacent and _only_wraps(line[0], following[0], width)):
            yield start, line.end()
            start = following.start()
    yield start, lines[-1].end()


def _only_wraps(line: str, following: str, width: int) -> bool:
    if _LIST_MARK.match(following):
        return False
    next_word = following.split(maxsplit=1)[0]
    if next_word.islower() and next_word[0].islower() and not _SENTENCE_END.search(line[-5:]):
        return True
    is_full = len(line) + 1 + len(next_word) > width * _FULL_SHARE
    return width in _WRAP_WIDTHS and is_full and not line.istitle()
