"""Quantities and money: "800 litres", "2,000-gallon", "$240 million", "3,5 Milliarden Euro"."""

import math
import re
from collections.abc import Iterator

from ontomill.language.mentions.numbers import MAX_PHRASE_TOKENS, Number, range_end, read_number
from ontomill.language.mentions.worksheet import Worksheet
from ontomill.language.syntax import TokenMention
from ontomill.model.vocabulary import OM

_FIGURE = re.compile(r"\D{0,4}\d")
_SCREEN_HEIGHTS = frozenset({360, 480, 720, 1080, 1440, 2160})  # "720p" is no price


def find_quantities(sheet: Worksheet) -> Iterator[TokenMention]:
    numbers, stop = sheet.words("numbers"), 0
    figures = {key for key in sheet.vocabulary if not key.isalpha() and _FIGURE.match(key)}
    for index in sheet.indexes_of(
        figures.union(numbers, sheet.words("fractions"), ["a"] if sheet.language == "en" else [])
    ):
        is_article = sheet.keys[index] == "a" and not _may_follow_article(sheet.beside(index, 1), sheet)
        if index >= stop and not is_article and (mention := _amount(sheet, index, stop)):
            stop = mention.stop
            yield mention


def _may_follow_article(word: str, sheet: Worksheet) -> bool:
    return word in sheet.words("scales") or word in sheet.words("fractions")


def _amount(sheet: Worksheet, index: int, floor: int) -> TokenMention | None:
    first, currency = _currency_before(sheet, index, floor)
    number = read_number(sheet, index, is_money=bool(currency))
    if number is None:
        return None
    stop, unit, is_money = _unit_after(sheet, number)
    if currency:
        stop, unit, is_money = (stop, unit, True) if is_money else (number.stop, currency, True)
        number = _with_scale_of_range(sheet, first, number)
    elif not unit and (cents := _cents_after(sheet, number)):
        (stop, unit), is_money, number = cents, True, number._replace(value=number.value / 100)
    if not unit or not math.isfinite(value := float(number.value)):
        return None
    kind = "money" if is_money else "quantity"
    return sheet.mention(first, stop, kind, "value", classes=(OM + kind.title(),), value=value, unit=unit)


def _with_scale_of_range(sheet: Worksheet, first: int, low: Number) -> Number:
    """The "€4" of "between €4 and €6 billion" is four billion."""
    if low.scale > 1 or (start := range_end(sheet, first, low.stop)) is None:
        return low
    start += sheet.keys[start] in sheet.words("currencies") and start + 1 in sheet.sentence_of[start]
    high = read_number(sheet, start, is_money=True)
    return low._replace(value=low.value * high.scale) if high and low.value * high.scale < high.value else low


def _cents_after(sheet: Worksheet, number: Number) -> tuple[int, str] | None:
    cents = sheet.words("cents")
    if number.suffix:
        return (
            (number.stop, cents[number.suffix])
            if number.suffix in cents and number.value not in _SCREEN_HEIGHTS
            else None
        )
    found = cents.longest(sheet.keys, number.stop, sheet.sentence_of[number.stop - 1].stop)
    return found if found and len(sheet.keys[number.stop]) > 1 else None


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


def _unit_after(sheet: Worksheet, number: Number) -> tuple[int, str, bool]:
    """Where the unit stops, its name or currency code, and whether it is a currency."""
    units, currencies = sheet.words("units"), sheet.words("currencies")
    if number.suffix:
        return number.stop, units.get(number.suffix) or currencies.get(number.suffix, ""), number.suffix in currencies
    limit = min(sheet.sentence_of[number.stop - 1].stop, number.stop + MAX_PHRASE_TOKENS + 1)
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
