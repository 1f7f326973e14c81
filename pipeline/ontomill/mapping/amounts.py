"""Reads the one number in a field, with its scale and unit. Words that would change it are never just dropped."""

import re
import unicodedata
from contextlib import suppress
from dataclasses import dataclass
from decimal import Decimal
from functools import cache
from typing import Any

_NUMBER = re.compile(r"(?:(?<![\w.,])[.,])?\d+(?:[ '’]\d{3}(?!\d)|[.,]\d+)*(?:[eE][+-]?\d{1,2}\b)?")
_NEGATIVE = re.compile(r"(?i)(?<!\w)(?:[-−–]\D{0,3}(?<! )|^[-−] \D{0,3}|minus \W{0,2})$")
_MAX_DIGITS = 40
_POWERS = {
    2: "hundred hundreds",
    3: "thousand thousands tsd",
    5: "lakh lakhs lac lacs",
    6: "million millions mio mln mn mill",
    7: "crore crores",
    9: "billion billions mrd mld bln bn",
    12: "trillion trillions trn",
}
# Beside a currency only: elsewhere "5mm" is a length.
_MONEY_POWERS = {"k": 3, "m": 6, "mm": 6, "mil": 6, "cr": 7, "b": 9, "bil": 9, "t": 12, "tn": 12}
_SCALE_WORD = re.compile(r"[ -]?(?:([万萬億亿兆千百만억조천])|([^\W\d_]+)\.?(?![\w/]))")
_UNCLEAR_SCALE = re.compile(r"(?:[mbBK]|MM| [KM]| ?(?i:mil|bil|cr|dr|dozens?))\b(?!/)| [mb] \w")
_BOUND_BEFORE = re.compile(
    r"(?i)(?:[<>≤≥~≈±]=?|\b(?:under|over|below|above|than|up ?to|from|starting at|least|most|about|around|circa"
    r"|approx\w*"
    r"|ca|c(?=\.)|almost|nearly|roughly|est|estimated|max|maximum|min|minimum|top|not|ab|bis(?: zu)?|über|unter|etwa"
    r"|rund|als|desde|hasta|(?:más|menos|cerca) de|aprox\w*|environ|(?:plus|moins|partir) de|half an?)\b\.?)\s*$"
)
_BOUND_AFTER = re.compile(
    r"(?i)\s*(?:[+?~<>±²³]|[-−]$|['’]?s\b|-?(?:ish|odd|plus)\b|(?:\w+ )?\(?(?:or|and|&|oder|und|o|y) "
    r"(?:more|less|fewer|over|under|above|below|up|so|older|mehr|weniger|más|menos)\b"
    r"|(?:\w+ )?\(?(?:max|maximum|minimum|approx\w*|est|estimated|off|\+)(?:\b|$))"
)
_RATE = re.compile(r"(?i)\s*(?:/|per\b|pro\b|por\b|an? \w|p\.?(?:a|w|m|cm)\b|(?:month|week|year|hour|annual)ly|daily)")
_PART_OF_CURRENCY = re.compile(r"(?i)\s*(?:[pc¢]|ct|pence|cents?)(?!\w)")
_SCALED_CURRENCY = re.compile(r"(?<![A-Za-z])(?:[TkKMm](?:EUR|USD|CHF|GBP|SEK|NOK|DKK|€)|Tsd\.|Mio\.|Mrd\.)(?=\W*$)")


@dataclass(frozen=True, slots=True)
class Conventions:
    """How a page writes its values."""

    locale: str | None = None  # from the project; only this settles 01/02/2024
    language: str | None = None
    url: str | None = None


@dataclass(frozen=True, slots=True)
class Amount:
    number: Decimal
    unit: str | None  # a currency code, or the words after the number


def read_amount(text: str, conventions: Conventions, is_money: bool = False, keeps_unit: bool = True) -> Amount:
    """The one number in a text such as `$9,970`, `1.234,5 kg` or `£2m`. Raises `ValueError` with the cause.

    `keeps_unit` says whether the caller stores the unit, which then needs no interpreting.
    """
    text = " ".join(text.split())
    numbers = list(_NUMBER.finditer(text))
    if len(numbers) != 1 or len(numbers[0][0]) > _MAX_DIGITS:
        raise ValueError(f"'{text[:80]}' does not hold exactly one number. Narrow the wrapper's field.")
    written, before, after = numbers[0][0], text[: numbers[0].start()], text[numbers[0].end() :]
    symbol, currency = _currency(text, conventions)
    number, after = _with_fraction(_read_digits(written, conventions, is_money=symbol is not None), after)
    number, after = _scaled(number, after, conventions, symbol is not None or is_money, keeps_unit)
    bare_before, bare_after = (part.replace(symbol, "") if symbol else part for part in (before, after))
    doubt = _doubt(bare_before, written, bare_after, symbol is not None)
    if not doubt and (_SCALED_CURRENCY.search(before) or _SCALED_CURRENCY.match(after.strip())):
        doubt = "may be in thousands or millions"
    if not doubt and (not keeps_unit or symbol) and _UNCLEAR_SCALE.match(after):
        doubt = "has a letter or word that may be a scale or a unit"
    rate = (symbol or is_money) and _RATE.match(bare_after.lstrip(",.-"))
    if not doubt and rate and not keeps_unit:
        doubt = "is a rate, and the property's range cannot hold its period"
    if not doubt and not symbol and _PART_OF_CURRENCY.match(after) and (is_money or after[:1] in "p¢"):
        doubt = "is in hundredths of a currency"
    if not doubt and is_money and not (symbol or rate) and re.search(r"[^\W\d]|%", after):
        doubt = "is not a sum of money"
    if doubt:
        raise ValueError(f"'{text[:80]}' {doubt}.")
    unit = " ".join(filter(None, [currency, bare_after.strip() if rate else ""])) if currency else after.strip()
    return Amount(-number if _NEGATIVE.search(before) else number, unit or None)


def _doubt(before: str, written: str, after: str, has_currency: bool) -> str | None:
    """`before` and `after` are without the currency."""
    if _BOUND_BEFORE.search(before.rstrip("-− ")) or _BOUND_AFTER.match(after):
        return "is a bound or an estimate, not an exact number"
    if before.rstrip().endswith("(") and after.lstrip().startswith(")") and not re.search(r"\w", before):
        return "may be negative, as accounts write it"
    has_zero = re.fullmatch(r"0\d{2,}", written)
    is_postal = len(written) in (4, 5) and written.isdigit() and re.search(r"\b[A-Z]{2,3} $", before)
    if not has_currency and (has_zero or is_postal or re.search(r"[A-Za-z]-?$", before)):
        return "is a code, not a number. Give its property the range xsd:string"
    return None


def _with_fraction(number: Decimal, after: str) -> tuple[Decimal, str]:
    if fraction := re.match(" ?([¼-¾⅐-⅞])", after):
        return number + round(Decimal(unicodedata.numeric(fraction[1])), 6), after[fraction.end() :]
    return number, after


def _scaled(
    number: Decimal, after: str, conventions: Conventions, is_money: bool, keeps_unit: bool
) -> tuple[Decimal, str]:
    """Scales multiply, as in "two hundred thousand" and "mil millones"."""
    powers = {**(_MONEY_POWERS if is_money else {}), **_scale_words(conventions.locale or conventions.language or "en")}
    while found := _SCALE_WORD.match(after):
        word, is_attached = found[1] or found[2], not after.startswith(" ")
        is_count = word == "k" or (not keeps_unit and is_attached and word in ("K", "M") and number < 1000)
        if word.lower() not in powers and not is_count:  # "2700K" is a lamp's colour
            break
        number, after = number.scaleb(powers.get(word.lower()) or _MONEY_POWERS[word.lower()]), after[found.end() :]
    return number, after


@cache
def _scale_words(locale: str) -> dict[str, int]:
    """English, and over it the language's own from CLDR: a German "Billion" is a million million."""
    words = {word: power for power, listed in _POWERS.items() for word in listed.split()}
    for name in ("ja", "zh", "zh_Hant", "ko", locale):
        formats = parsed.compact_decimal_formats if (parsed := _parsed(name)) else {}
        for patterns in (patterns for length in formats.values() for patterns in length.values()):
            for magnitude, pattern in patterns.items():
                found = re.fullmatch(r"0\s?([^\W\d_]+)(?:'?\.'?)?", pattern.pattern)
                if found and (len(found[1]) > 1 or found[1] > "\u3000"):
                    words[found[1].lower()] = len(magnitude) - 1
    return words


def _parsed(locale: str) -> Any:
    from babel import Locale, UnknownLocaleError

    with suppress(UnknownLocaleError, ValueError):
        return Locale.parse(locale.replace("-", "_"))
    return None


def _read_digits(written: str, conventions: Conventions, is_money: bool) -> Decimal:
    written, _, exponent = written.lower().partition("e")
    digits = re.sub(r"[ '’]", "", written)
    marks = re.findall("[.,]", digits)
    point = marks[-1] if marks and marks.count(marks[-1]) == 1 else None
    if point and not exponent and re.fullmatch(r"[1-9]\d{0,2}[.,]\d{3}", written):
        locale = _parsed(conventions.locale or conventions.language or "")
        if locale is None and not is_money:
            raise ValueError(f"in '{written}', '{point}' may mark thousands or decimals. Set the site's locale.")
        point = point if locale and point == locale.number_symbols["latn"]["decimal"] else None
    whole, _, fraction = digits.rpartition(point) if point else (digits, "", "")
    if not re.fullmatch(r"\d*|\d{1,3}([.,]\d{2,3})*[.,]\d{3}", whole):
        raise ValueError(f"'{written}' is not a number.")
    return Decimal(f"0{re.sub('[.,]', '', whole)}.{fraction}").scaleb(int(exponent or 0))


def _currency(text: str, conventions: Conventions) -> tuple[str | None, str | None]:
    """As written, and its ISO 4217 code. A symbol of several countries is read as the locale does, else as English."""
    from babel.numbers import is_currency
    from price_parser import Price

    if name := re.search(r"(?i)\b(euro|dollar|yen|yuan|rupee|peso|franc)s?\b", text):
        return name[0], {"euro": "EUR", "yen": "JPY", "yuan": "CNY"}.get(name[1].lower())
    symbol = Price.fromstring(text).currency
    if not symbol or (symbol[0].isalpha() and not re.search(rf"(?<![A-Za-z]){re.escape(symbol)}(?![A-Za-z])", text)):
        return None, None
    if is_currency(symbol):
        return symbol, symbol
    for locale in filter(None, (conventions.locale, "en", "en_001")):
        if codes := sorted(code for code, own in _parsed(locale).currency_symbols.items() if own == symbol):
            return symbol, str(codes[0])
    return symbol, None
