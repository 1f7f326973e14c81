"""Reads numbers, in figures or in words: "1,20,000", "3,5 Milliarden", "a quarter of a million"."""

import math
import re
import unicodedata
from decimal import Decimal
from typing import NamedTuple

from ontomill.language.gazetteers.words import word_key
from ontomill.language.mentions.worksheet import Worksheet

_DECIMAL_POINT_LANGUAGES = frozenset({"en", "ja", "zh", "ko"})
_DIGITS = re.compile(r"\d{1,3}(?:[ \u00a0\u202f]\d{3}(?!\d)){1,5}(?:[.,]\d{1,9})?|\d{1,18}(?:[.,]\d{1,9}){0,6}")
_MYRIADS = re.compile(r"(?:\d[\d,]{0,6}(?:\.\d{1,3})?[千万億兆]{1,2}){1,4}\d{0,4}")
MAX_PHRASE_TOKENS = 4
_SHORT_SCALE = 2  # letters: "m" and "k" scale only money and units, and "5m" alone may be metres
_HUNDRED = 100


class Number(NamedTuple):
    value: Decimal
    stop: int
    suffix: str = ""  # letters in the number's own token: "5bn", "10km"
    scale: int = 1  # of the words such as "million", which `value` includes


def read_number(sheet: Worksheet, index: int, is_money: bool = False) -> Number | None:
    number = (
        _in_myriads(sheet, index) or _digits(sheet, index, is_money) or _fraction(sheet, index) or _words(sheet, index)
    )
    if number is None:
        return None
    scales, limit = sheet.words("scales"), sheet.sentence_of[index].stop
    value, stop, suffix, scale = number
    if suffix:
        if not _is_scale(sheet, suffix, stop, is_money):
            return number
        return Number(value * int(scales[suffix]), stop, scale=int(scales[suffix]))
    if sheet.keys[stop : min(stop + 3, limit)] == ["and", "a", "half"]:
        value, stop = value + Decimal("0.5"), stop + 3
    for _ in range(MAX_PHRASE_TOKENS):
        following = stop + (stop < limit and sheet.tokens[stop].text == "-")
        if following >= limit or not _is_scale(sheet, sheet.keys[following], following + 1, is_money):
            break
        scale, stop = scale * int(scales[sheet.keys[following]]), following + 1
    return Number(value * scale, stop, scale=scale)


def _is_scale(sheet: Worksheet, key: str, following: int, is_money: bool) -> bool:
    """One that may be a unit or a label ("5m", "15mm", "4k") counts only for money, or before a unit."""
    if key not in sheet.words("scales"):
        return False
    if is_money or not (key in sheet.words("units") or key == "mm" or (key.isascii() and len(key) < _SHORT_SCALE)):
        return True
    if following not in sheet.sentence_of[following - 1]:
        return False
    is_plural_unit = sheet.keys[following].endswith("s") and sheet.lemma_key(following) in sheet.words("units")
    return is_plural_unit or sheet.keys[following] in sheet.words("currencies")


def _in_myriads(sheet: Worksheet, index: int) -> Number | None:
    """A Japanese number such as 1億5000万."""
    if sheet.language != "ja" or not (match := _MYRIADS.match(sheet.parsed.text, sheet.tokens[index].start)):
        return None
    scales, parts = sheet.words("scales"), re.findall(r"([\d.]+)(\D*)", match[0].replace(",", ""))
    value = sum(Decimal(digits) * math.prod(int(scales[sign]) for sign in signs) for digits, signs in parts)
    return Number(Decimal(value), sheet.stop_at(index, match.end()))


def _digits(sheet: Worksheet, index: int, is_money: bool) -> Number | None:
    token, text = sheet.tokens[index], sheet.parsed.text
    start = token.start + (next((at for at, sign in enumerate(token.text) if sign.isdigit()), 0) if is_money else 0)
    if not (match := _DIGITS.match(text, start)):
        return None
    is_labelled = sheet.beside(index, -1)[:1].isupper() and not sheet.opens_sentence(index - 1)
    if sheet.language == "en" and " " in match[0] and " 0" not in match[0] and is_labelled:
        # "On May 4 300 litres" holds two numbers.
        match = _DIGITS.match(text, start, token.end) or match
    stop = sheet.stop_at(index, match.end())
    value = _decimal(unicodedata.normalize("NFKC", match[0]).replace(" ", ""), sheet.language)
    suffix = text[match.end() : sheet.tokens[stop - 1].end].lower().strip("-.")
    return None if value is None else Number(value, stop, suffix)


def _decimal(digits: str, language: str) -> Decimal | None:
    point, group = ".," if language in _DECIMAL_POINT_LANGUAGES else ",."
    whole, *fractions = digits.split(point)
    groups = whole.split(group)
    if len(groups) == 2 and not fractions and len(groups[1]) != 3:  # the other convention: "3,5" in English
        return Decimal(".".join(groups))
    is_grouped = len(groups) == 1 or (len(groups[-1]) == 3 and all(len(part) in (2, 3) for part in groups[1:]))
    return Decimal(".".join(["".join(groups), *fractions])) if is_grouped and len(fractions) <= 1 else None


def _fraction(sheet: Worksheet, index: int) -> Number | None:
    """Only before a scale: "half a million", "three quarters of a billion", "a quarter-million"."""
    keys = [*sheet.keys[index : min(index + 7, sheet.sentence_of[index].stop)], *["end"] * 6]
    count = "1" if keys[0] == "a" else sheet.words("numbers").get(keys[0])
    at = 1 + (not keys[1]) if count else 0
    if not (parts := sheet.words("fractions").get(keys[at])):
        return None
    has_article = False
    for filler in ("", "of", "a"):
        has_article = filler == keys[at + 1] == "a"
        at += keys[at + 1] == filler
    is_ordinal = keys[0] != "half" and not has_article and parts != "4"  # "a third million"
    if keys[at + 1] not in sheet.words("scales") or len(keys[at + 1]) <= _SHORT_SCALE or is_ordinal:
        return None
    return Number(Decimal(count or 1) / int(parts), index + at + 1)


def _words(sheet: Worksheet, index: int) -> Number | None:
    """A number in words: "twenty-five", "two hundred and fifty", "a million"."""
    numbers, scales = sheet.words("numbers"), sheet.words("scales")
    keys = [*sheet.keys[index : min(index + 8, sheet.sentence_of[index].stop)], "end", "end"]
    if keys[0] == "a":
        return Number(Decimal(1), index + 1) if keys[1] in scales and len(keys[1]) > _SHORT_SCALE else None
    total, length = 0, 0
    for offset, key in enumerate(keys):
        if key in numbers and (
            not total or (int(numbers[key]) < (10 if total % _HUNDRED else _HUNDRED) and not total % 10)
        ):
            total, length = total + int(numbers[key]), offset + 1
        elif scales.get(key) == str(_HUNDRED) and 0 < total < _HUNDRED:
            total, length = total * _HUNDRED, offset + 1
        elif not (sheet.beside(index, offset) == "-" or (key == "and" and total >= _HUNDRED)):
            break
    return Number(Decimal(total), index + length) if total else None


def range_end(sheet: Worksheet, first: int, stop: int) -> int | None:
    """The token at which the other end begins, if these tokens begin a range: "between A and B", "A to B", "A-B"."""
    words, limit = sheet.words("range-words"), sheet.sentence_of[first].stop
    if stop + 1 >= limit:
        return None
    if sheet.tokens[stop].text in ("-", "–"):
        return stop + 1
    following, role = words.longest(sheet.keys, stop, limit - 1) or (None, "opener")
    is_opened = any(words.get(word_key(sheet.beside(first, offset))) == "opener" for offset in (-1, -2))
    return following if not role or (role == "after an opener" and is_opened) else None
