"""Cuts a text into the passages that a model reads: bounded in length, with single spaces."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from ontomill.language.parsing.paragraphs import find_paragraphs

MAX_PASSAGE_CHARACTERS = 4000

_UNREADABLE = re.compile("[\ud800-\udfff]")  # lone surrogates have no UTF-8 form
_BLANK = re.compile(r"[^\S ]|[\x00-\x1f\u200b\ufeff]")
_SYMBOL_RUN = re.compile(r"[^\w ]{64}")  # the tokenizer peels symbols off one by one, in quadratic time
_CUTS_BY_PREFERENCE = [
    re.compile(r".*(?:[^\W\dA-Z]{4}[.!?][\"”’)]? (?=[\"“]?[A-Z])|[。！？])"),  # four small letters are no "Mr."
    re.compile(r".*[.!?;] "),
    re.compile(r".* "),
]


@dataclass(frozen=True, slots=True)
class Passage:
    text: str
    offsets: NDArray[np.intp]  # of each of its characters in the whole text


def find_passages(text: str) -> Iterator[Passage]:
    """One passage a paragraph, or several for a very long one."""
    for start, end in find_paragraphs(text):
        spaced = _BLANK.sub(" ", _UNREADABLE.sub("\ufffd", text[start:end]))
        characters = np.frombuffer(spaced.encode("utf-32-le"), dtype="<u4")
        is_visible = characters != ord(" ")
        is_kept = is_visible.copy()
        is_kept[1:] |= is_visible[:-1]
        yield from _cut(" ".join(filter(None, spaced.split(" "))), start + np.flatnonzero(is_kept))


def _cut(paragraph: str, offsets: NDArray[np.intp]) -> Iterator[Passage]:
    start = 0
    while start < len(paragraph):
        end = start + MAX_PASSAGE_CHARACTERS
        if symbols := _SYMBOL_RUN.search(paragraph, start, end):
            end = symbols.end()
        elif end < len(paragraph):
            cuts = (cut.match(paragraph, start + MAX_PASSAGE_CHARACTERS // 2, end) for cut in _CUTS_BY_PREFERENCE)
            end = next((cut.end() for cut in cuts if cut), end)
        yield Passage(paragraph[start:end].strip(), offsets[start:end])
        start = end + paragraph.startswith(" ", end)
