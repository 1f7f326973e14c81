"""Quantities and money: "800 litres", "2,000-gallon", "$240 million", "3,5 Milliarden Euro"."""

import math
import re
import unicodedata
from collections.abc import Iterator
from decimal import Decimal
from typing import NamedTuple

from ontomill.language.mentions.worksheet import Worksheet
from ontomill.language.syntax import TokenMention
from ontomill.model.vocabulary import OM

_DECIMAL_POINT_LANGUAGES = frozenset({"en", "ja", "zh", "ko"})
_DIGITS = re.compile(r"\d{1,3}(?:[ \u00a0\u202f]\d{3}(?!\d)){1,5}(?:[.,]\d{1,9})?|\d{1,18}(?:[.,]\d{1,9}){0,6}")
_MYRIADS = re.compile(r"(?:\d[\d,]{0,6}(?:\.\d{1,3})?[千万億兆]{1,2}){1,4}\d{0,4}")
_MAX_PHRASE_TOKENS = 4
_SHORT_SCALE = 2  # letters: "m" and "k" scale only money, and "5m" alone may be metres
_HUNDRED = 100


class Number(NamedTuple):
    value: Decimal
    stop: int
    suffix: str = ""  # letters in the number's own token: "5bn", "10km"


def find_quantities(sheet: Worksheet) -> Iterator[TokenMention]:
    numbers, stop = sheet.words("numbers"), 0
    figures = {key for key in sheet.vocabulary if key[0].isdigit() or key[-1].isdigit()}
    for index in sheet.indexes_of(figures.union(numbers, ("a", "half") if sheet.language == "en" else ())):
        is_article = sheet.keys[index] == "a" and sheet.beside(index, 1) not in sheet.words("scales")
        if index >= stop and not is_article and (mention := _amount(sheet, index, stop)):
            stop = mention.stop
            yield mention


def _amount(sheet: Worksheet, index: int, floor: int) -> TokenMention | None:
    first, currency = _currency_before(sheet, index, floor)
    number = read_number(sheet, index, is_money=bool(currency))
    if number is None:
        return None
    stop, unit, is_money = _unit_after(sheet, number)
    if currency:
        stop, unit, is_money = (stop, unit, True) if is_money else (number.stop, currency, True)
    if not unit or not math.isfinite(value := float(number.value)):
        return None
    kind = "money" if is_money else "quantity"
    return sheet.mention(first, stop, kind, "value", classes=(OM + kind.title(),), value=value, unit=unit)


def _currency_before(sheet: Worksheet, index: int, floor: int) -> tuple[int, str]:
    currencies = sheet.words("currencies")
    if glued := currencies.get(re.split(r"\d", sheet.keys[index])[0]):
        return index, glued
    for first in (index - 2, index - 1):
        if first >= max(floor, sheet.sentence_of[index].start) and sheet.keys[first] and sheet.keys[index - 1]:
            is_symbol = not sheet.tokens[first].text.islower() and (first == index - 1 or sheet.touches_next(first))
            if is_symbol and (code := currencies.get("".join(sheet.keys[first:index]))):
                return first, code
    return index, ""


def read_number(sheet: Worksheet, index: int, is_money: bool = False) -> Number | None:
    number = _in_myriads(sheet, index) or _digits(sheet, index, is_money) or _words(sheet, index)
    if number is None:
        return None
    scales, limit = sheet.words("scales"), sheet.sentence_of[index].stop
    value, stop, suffix = number
    if suffix in scales and (is_money or len(suffix) >= _SHORT_SCALE):
        return Number(value * int(scales[suffix]), stop)
    for _ in range(_MAX_PHRASE_TOKENS):
        following = stop + (stop < limit and sheet.tokens[stop].text == "-")
        key = sheet.keys[following] if following < limit else ""
        is_money_next = following + 1 < limit and sheet.keys[following + 1] in sheet.words("currencies")
        if (
            suffix
            or key not in scales
            or (key.isascii() and len(key) < _SHORT_SCALE and not (is_money or is_money_next))
        ):
            break
        value, stop = value * int(scales[key]), following + 1
    return Number(value, stop, suffix)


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
    if sheet.language == "en" and " " in match[0]:  # in English, "on May 4 300 litres" holds two numbers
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


def _words(sheet: Worksheet, index: int) -> Number | None:
    """A number in words: "twenty-five", "two hundred and fifty", "half a million"."""
    numbers, scales = sheet.words("numbers"), sheet.words("scales")
    keys = [*sheet.keys[index : min(index + 8, sheet.sentence_of[index].stop)], "end", "end"]
    if keys[0] in ("a", "half"):
        length = 2 if keys[:2] == ["half", "a"] else 1
        is_scaled = keys[length] in scales and len(keys[length]) > _SHORT_SCALE
        return Number(Decimal(1) / length, index + length) if is_scaled and keys[length - 1] == "a" else None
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


def _unit_after(sheet: Worksheet, number: Number) -> tuple[int, str, bool]:
    """Where the unit stops, its name or currency code, and whether it is a currency."""
    units, currencies = sheet.words("units"), sheet.words("currencies")
    if number.suffix:
        return number.stop, units.get(number.suffix) or currencies.get(number.suffix, ""), number.suffix in currencies
    limit = min(sheet.sentence_of[number.stop - 1].stop, number.stop + _MAX_PHRASE_TOKENS + 1)
    first = number.stop + (sheet.beside(number.stop - 1, 1) in ("-", "de"))
    if first >= limit or not sheet.keys[first]:
        return number.stop, "", False
    if sheet.keys[first] == "m" and sheet.tokens[first].text == "m":
        is_count = first + 1 < limit and "Number=Plur" in sheet.tokens[first + 1].morph  # "5m people"
        return first + 1, "" if is_count else "metre", False
    for words in (units, currencies):
        lemma = (first + 1, words[key]) if (key := sheet.lemma_key(first)) in words else None
        if match := words.longest(sheet.keys, first, limit) or lemma:
            is_weight = key == "pound" and match[0] == first + 1 and _is_weight(sheet, first)
            is_label = len(key) == 1 and sheet.tokens[first].text in ("G", "L") and sheet.touches_next(first - 1)
            return (
                (match[0], "pound", False)
                if is_weight
                else (match[0], "" if is_label else match[1], words is currencies)
            )
    return number.stop, "", False


def _is_weight(sheet: Worksheet, pounds: int) -> bool:
    is_scaled = sheet.keys[pounds - 1] in sheet.words("scales")
    return sheet.beside(pounds, 1) == "of" or (sheet.labels.get(pounds) == "QUANTITY" and not is_scaled)
