"""What a field's values looked like in the examples."""

import re
import unicodedata
from collections.abc import Sequence
from difflib import SequenceMatcher
from typing import Literal

from ontomill.wrappers.page.document import shorten
from ontomill.wrappers.rules.base import Part

Kind = Literal["text", "words", "measure", "number", "address"]

MAX_SAMPLES = 5
NUMBER_SHARE = 0.5  # of a number's letters and digits, that are digits
MEASURE_LENGTH = 40  # a longer text has its digits by chance
# A few examples say little about a field's range, so a value must be far outside it to be suspect.
LENGTH_FACTOR, LENGTH_SLACK = 4, {"number": 15, "measure": 40}
TEXT_SLACK = 120
COUNT_FACTOR, COUNT_SLACK = 4, 8

_DIGIT = re.compile(r"\d")
_LETTER = re.compile(r"[^\W\d_]")
_COUNT = re.compile(r"\d[\d.,]* ?[^\W\d_]{3,}.*")  # such as 2 Seasons
_CURRENCY_CODE = re.compile(r"\b(?:USD|EUR|GBP|CHF|CAD|AUD|JPY|SEK|NOK|DKK|PLN|CZK|INR)\b")
_ADDRESS = re.compile(r"(?:https?://|www\.|/)\S*|\S+@\S+\.\w+")
_SHAPES = ((re.compile(r"[^\W\d_]+"), "a"), (re.compile(r"\d+"), "9"), (re.compile(r"a(?: a)+"), "a a"))


class Profile(Part):
    kind: Kind = "text"  # "words" have letters and no digits; a "measure" has both; an "address" is a URL or e-mail
    longest: int
    most: int = 1  # values on one page, or in one record
    filled: float = 1.0  # the share of pages or records with a value
    samples: tuple[str, ...] = ()

    @classmethod
    def of(cls, seen: Sequence[Sequence[str]]) -> "Profile":
        """`seen` has the values of each page or record."""
        texts = list(dict.fromkeys(text for values in seen for text in values))
        kinds = set(map(_kind_of, texts))
        mixed: Kind = "measure" if kinds == {"number", "measure"} else "text"
        return cls(
            kind=kinds.pop() if len(kinds) == 1 else mixed,
            longest=max(map(len, texts)),
            most=max(map(len, seen)),
            filled=round(sum(map(bool, seen)) / len(seen), 2),
            samples=tuple(map(shorten, texts[:MAX_SAMPLES])),
        )

    def objection(self, texts: Sequence[str]) -> str | None:
        """Why these values do not look like the field's, if they do not."""
        if len(texts) > COUNT_FACTOR * self.most + COUNT_SLACK and len(set(texts)) > COUNT_FACTOR * self.most:
            return f"{len(texts)} values were found, but the examples have at most {self.most}"
        for text in texts:
            if fault := self._fault(text):
                like = f", such as {self.samples[0]!r}" if self.samples else ""
                return f"{shorten(text)!r} {fault}, unlike the examples{like}"
        return None

    def _fault(self, text: str) -> str | None:
        if len(text) > LENGTH_FACTOR * self.longest + LENGTH_SLACK.get(self.kind, TEXT_SLACK):
            return "is very long"
        if self.kind in ("number", "measure") and not _DIGIT.search(text):
            return "has no number"
        if self.kind == "number" and len(_LETTER.findall(text)) > 2 * self.longest:
            return "is mostly words"
        if (
            self.kind in ("number", "measure")
            and _is_count(text)
            and self.samples
            and all(map(_has_currency, self.samples))
        ):
            return "is no price"
        if self.kind == "words" and not _LETTER.search(text):
            return "has no letters"
        if self.kind == "address" and not any(mark in text for mark in "./"):
            return "is not an address"
        if text.endswith(":") and not any(sample.endswith(":") for sample in self.samples):
            return "looks like a caption"
        return None

    def likeness(self, text: str) -> float:
        """From 0 to 1: how near the text's run of letters, digits and signs comes to a sample's."""
        if self._fault(text):
            return 0
        shape, length = _shape(text), len(shorten(text))
        return max(
            (
                SequenceMatcher(None, shape, _shape(sample)).ratio()
                * (min(length, len(sample)) / max(length, len(sample))) ** 0.25
                for sample in self.samples
            ),
            default=1,
        )


def _kind_of(text: str) -> Kind:
    digits, letters = len(_DIGIT.findall(text)), len(_LETTER.findall(text))
    if _ADDRESS.fullmatch(text):
        return "address"
    if not digits:
        return "words" if letters else "text"
    if digits >= NUMBER_SHARE * (digits + letters):
        return "number"
    return "measure" if len(text) <= MEASURE_LENGTH and _DIGIT.match(text.lstrip(": ")) else "text"


def _has_currency(text: str) -> bool:
    return any(unicodedata.category(sign) == "Sc" for sign in text) or bool(_CURRENCY_CODE.search(text))


def _is_count(text: str) -> bool:
    return bool(_COUNT.fullmatch(text)) and not _has_currency(text)


def _shape(text: str) -> str:
    text = shorten(text)
    for pattern, symbol in _SHAPES:
        text = pattern.sub(symbol, text)
    return text
