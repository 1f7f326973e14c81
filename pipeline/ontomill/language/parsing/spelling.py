"""Gives the stage each text in one spelling, and leads the offsets of its findings back to the text as it came.

macOS and PDFs write "é" as two code points, and typesetters leave soft hyphens inside words. No model has seen those.
"""

import unicodedata
from bisect import bisect_left, bisect_right
from dataclasses import replace

import regex

from ontomill.model.records import Annotation, Event

_ODDITIES = regex.compile(
    r"(?P<unseen>[\u00ad\u2060]+|(?<=\p{L})[\u200b\ufeff]+(?=\p{L})|(?<=\w[-\u2010\u2011]) (?=(?:based|born|owned)\b))"
    r"|(?P<hyphen>[\u2010\u2011])|(?P<ligature>[\ufb00-\ufb06])"
    r"|\P{M}[\p{M}\u1160-\u11ff]{1,30}|\p{NFC_QC=No}"
)
_SIGNS = regex.compile(r"[\u00ad\u2060\u200b\ufeff\u2010\u2011\ufb00-\ufb06]|- [bo]")


class PlainSpelling:
    def __init__(self, original: str, is_parsed: bool = False) -> None:
        """A text that comes with its parse stays as it is."""
        self._original = original
        self._starts: list[int] = []  # of each change, in the plain text
        self._changes: list[tuple[int, int, int]] = []  # its end there, and its start and end in the original
        parts, copied, length = [], 0, 0
        is_plain = is_parsed or (unicodedata.is_normalized("NFC", original) and not _SIGNS.search(original))
        for match in () if is_plain else _ODDITIES.finditer(original):
            if (plain := _plain(match)) != match[0]:
                parts += [original[copied : match.start()], plain]
                self._starts.append(length + match.start() - copied)
                length, copied = self._starts[-1] + len(plain), match.end()
                self._changes.append((length, *match.span()))
        self.text = "".join([*parts, original[copied:]])

    def restore(self, annotation: Annotation) -> Annotation:
        """An annotation of the plain text as one of the original."""
        if not self._changes:
            return annotation
        span = self.span
        spans = (span(mention.start, mention.end) for mention in annotation.mentions)
        return replace(
            annotation,
            text=self._original,
            sentences=tuple(span(*sentence) for sentence in annotation.sentences),
            mentions=tuple(replace(m, start=s, end=e) for m, (s, e) in zip(annotation.mentions, spans, strict=True)),
            facts=tuple(replace(fact, sentence=span(*fact.sentence)) for fact in annotation.facts),
            events=tuple(map(self._restored, annotation.events)),
        )

    def _restored(self, event: Event) -> Event:
        others = tuple(self.span(*trigger) for trigger in event.other_triggers)
        return replace(
            event, sentence=self.span(*event.sentence), trigger=self.span(*event.trigger), other_triggers=others
        )

    def span(self, start: int, end: int) -> tuple[int, int]:
        """A span that begins or ends inside a changed character takes in the whole of it."""
        if before := bisect_right(self._starts, start):
            plain_end, own_start, own_end = self._changes[before - 1]
            start = own_start if start < plain_end else own_end + start - plain_end
        if before := bisect_left(self._starts, end):
            plain_end, _, own_end = self._changes[before - 1]
            end = own_end + max(0, end - plain_end)
        return start, max(start, end)


def _plain(match: regex.Match[str]) -> str:
    if match["unseen"] or match["hyphen"]:
        return "-" if match["hyphen"] else ""
    return unicodedata.normalize("NFKC" if match["ligature"] else "NFC", match[0])
