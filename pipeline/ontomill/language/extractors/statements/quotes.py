"""Finds what stands in quotation marks, in any language's style."""

import re
from bisect import bisect_right
from collections.abc import Iterator
from dataclasses import dataclass

from ontomill.language.parsing.paragraphs import find_paragraphs

Span = tuple[int, int]

_MARK = re.compile(r"''|``|[\"“”„«»]|(?<![^\s(\[:—–])['‘‚](?=\w)")
_CLOSERS = {"«": "»", "»": "«", "„": '“”"', "''": ("''",), "``": ("''",)}
_PLAIN_CLOSERS = '"”“'
# A single mark is also an apostrophe: it closes after punctuation or, failing that, at a word's end.
_SINGLE_CLOSERS = [re.compile(r"(?<=[,.?!…])['’‘](?!\w)"), re.compile(r"(?<=\S)['’‘](?!\w)")]
_NEXT_SINGLE = re.compile(r"\s['‘‚]\w")
_MAX_SINGLE_CHARACTERS = 1000
_MAX_GAP = 9  # characters of white space
_OPENS_AFTER = " \t\n\r\xa0([:—–-"


@dataclass(frozen=True, slots=True)
class Quote:
    start: int  # with its marks
    end: int
    words: Span  # without them, or a closing comma
    is_open: bool = False  # It goes on in the next paragraph.


class Quotes:
    def __init__(self, text: str) -> None:
        self._text = text
        self._paragraphs = list(find_paragraphs(text))
        self._paragraph_starts = [start for start, _ in self._paragraphs]
        self.all = [quote for start, end in self._paragraphs for quote in self._in_paragraph(start, end)]
        self._starts = [quote.start for quote in self.all]

    def paragraph_of(self, offset: int) -> int:
        return bisect_right(self._paragraph_starts, offset)

    def around(self, offset: int) -> Quote | None:
        quote = self.before(offset + 1)
        return quote if quote and offset < quote.end else None

    def before(self, offset: int) -> Quote | None:
        """The last one that starts before the offset."""
        count = bisect_right(self._starts, offset - 1)
        return self.all[count - 1] if count else None

    def after(self, offset: int) -> Quote | None:
        """The first one that starts at the offset or later."""
        count = bisect_right(self._starts, offset - 1)
        return self.all[count] if count < len(self.all) else None

    def follows_colon(self, quote: Quote) -> bool:
        return self._text[max(0, quote.start - _MAX_GAP) : quote.start].rstrip().endswith(":")

    def follows_comma(self, offset: int) -> bool:
        """Whether a comma beside a closing mark ends here."""
        return "," in self._text[max(0, offset - 3) : offset]

    def _in_paragraph(self, start: int, end: int) -> Iterator[Quote]:
        text, opener, at = self._text, None, start
        while mark := _MARK.search(text, at, end):
            at = mark.end()
            if mark[0] in "'‘‚":
                if opener is None and (closer := self._single_closer(at, end)):
                    yield from self._quote(mark, *closer.span())
                    at = closer.end()
            elif opener and mark[0] in _CLOSERS.get(opener[0], _PLAIN_CLOSERS) and not self._opens(mark, start, opener):
                yield from self._quote(opener, *mark.span())
                opener = None
            elif self._opens(mark, start, None) and (opener is None or opener[0] == mark[0]):
                opener = mark  # An earlier one was never closed.
        if opener and text[end - 1] in ".?!…" and (opener.start() == start or text[opener.end()].isupper()):
            yield from self._quote(opener, end, end)

    def _opens(self, mark: re.Match[str], paragraph: int, opener: re.Match[str] | None) -> bool:
        if mark[0] in "«»„”":  # French sets spaces inside its marks.
            return mark[0] == "„" or (mark[0] != "”" and opener is None)
        is_after_gap = mark.start() == paragraph or self._text[mark.start() - 1] in _OPENS_AFTER
        return is_after_gap and bool(self._text[mark.end() : mark.end() + 1].strip(" \t\r\n\xa0,"))

    def _single_closer(self, start: int, end: int) -> re.Match[str] | None:
        end = min(end, start + _MAX_SINGLE_CHARACTERS)
        if following := _NEXT_SINGLE.search(self._text, start, end):
            end = following.start()
        return next(filter(None, (closer.search(self._text, start, end) for closer in _SINGLE_CLOSERS)), None)

    def _quote(self, opener: re.Match[str], inner_end: int, end: int) -> Iterator[Quote]:
        inside = self._text[opener.end() : inner_end]
        first = opener.end() + len(inside) - len(inside.lstrip())
        if words := inside.strip().rstrip(","):
            yield Quote(opener.start(), end, (first, first + len(words)), inner_end == end)
