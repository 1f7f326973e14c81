"""Reads a field's text as the value that a property's range asks for, in the way that its site writes it."""

import re
from contextlib import suppress
from dataclasses import dataclass
from decimal import Decimal
from urllib.parse import urljoin

import pyoxigraph as ox

from ontomill.formats.dates import read_date
from ontomill.mapping.terms import date_literal, node, text_literal
from ontomill.model.vocabulary import OWL, XSD

_DATE_LENGTHS = {XSD + "gYear": 4, XSD + "gYearMonth": 7, XSD + "date": 10}
_TIMES = {XSD + "dateTime", XSD + "dateTimeStamp"}
_INTEGER_BOUNDS: dict[str, tuple[float, float]] = {
    XSD + "integer": (float("-inf"), float("inf")),
    XSD + "nonNegativeInteger": (0, float("inf")),
    XSD + "positiveInteger": (1, float("inf")),
    XSD + "nonPositiveInteger": (float("-inf"), 0),
    XSD + "negativeInteger": (float("-inf"), -1),
    **{
        XSD + name: bounds
        for kind, bits in {"long": 64, "int": 32, "short": 16, "byte": 8}.items()
        for name, bounds in {
            kind: (-(2 ** (bits - 1)), 2 ** (bits - 1) - 1),
            f"unsigned{kind.title()}": (0, 2**bits - 1),
        }.items()
    },
}
_FRACTIONS = {XSD + "decimal", XSD + "double", XSD + "float", OWL + "real", OWL + "rational"}
_TRUTH = {"true": True, "yes": True, "1": True, "✓": True, "false": False, "no": False, "0": False}

_NUMBER = re.compile(r"(?:(?<![\w.,])[.,])?\d+(?:[ '’]\d{3}(?!\d)|[.,]\d+)*")
_NEGATIVE = re.compile(r"(?<!\w)[-−]\D{0,3}(?<! )$")
_SCALE = re.compile(r"(?i) ?(thousand|million|billion|trillion|mio|mrd|mn|bn)\b\.?")
_MONEY_SCALE = re.compile(r"(?i)(k|m|b)\b")  # beside a currency only: elsewhere "5m" is a length
_POWERS = {3: "thousand k", 6: "million mio mn m", 9: "billion mrd bn b", 12: "trillion"}
_POWER_OF = {word: power for power, words in _POWERS.items() for word in words.split()}
_MAX_DIGITS = 40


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


def read_literal(text: str, datatypes: list[str], conventions: Conventions) -> ox.Literal:
    """Raises `ValueError` with the cause where the text is not, or not clearly, such a value."""
    for datatype in datatypes:
        if datatype in _DATE_LENGTHS or datatype in _TIMES:
            return fit_date(read_date(text, conventions.locale, conventions.language), datatypes)
        if datatype in _INTEGER_BOUNDS or datatype in _FRACTIONS:
            return fit_number(read_amount(text, conventions).number, datatypes)
        if datatype == XSD + "boolean":
            if text.lower() not in _TRUTH:
                raise ValueError(f"'{text}' is neither yes nor no.")
            return ox.Literal(_TRUTH[text.lower()])
        if datatype == XSD + "anyURI":
            return ox.Literal(text_literal(urljoin(conventions.url or "", text)).value, datatype=node(datatype))
    return text_literal(text)


def fit_date(iso_date: str, datatypes: list[str]) -> ox.Literal:
    """A date is cut down to the range's precision, and never filled up to it."""
    if XSD + "string" in datatypes:
        return text_literal(iso_date)
    length = next((_DATE_LENGTHS[datatype] for datatype in datatypes if datatype in _DATE_LENGTHS), None)
    if not _INTEGER_BOUNDS.keys().isdisjoint(datatypes):
        return fit_number(Decimal(iso_date[:4]), datatypes)
    if len(iso_date) < (length or 0) or (_TIMES.intersection(datatypes) and "T" not in iso_date):
        raise ValueError(f"'{iso_date}' is less precise than the property's range. Widen the range.")
    return date_literal(iso_date[:length])


def fit_number(number: Decimal, datatypes: list[str]) -> ox.Literal:
    for datatype in datatypes:
        if datatype in _INTEGER_BOUNDS:
            low, high = _INTEGER_BOUNDS[datatype]
            if number != number.to_integral_value() or not low <= int(number) <= high:
                raise ValueError(f"{number} is not a whole number in the property's range.")
            return ox.Literal(str(int(number)), datatype=node(XSD + "integer"))
    written_as = next(
        (XSD + name for name in ("double", "float", "string") if XSD + name in datatypes), XSD + "decimal"
    )
    return ox.Literal(f"{number.normalize():f}", datatype=node(written_as))


def read_amount(text: str, conventions: Conventions) -> Amount:
    """The one number in a text such as `$9,970`, `1.234,5 kg` or `£2m`."""
    text = " ".join(text.split())
    numbers = list(_NUMBER.finditer(text))
    if len(numbers) != 1 or len(numbers[0][0]) > _MAX_DIGITS:
        raise ValueError(f"'{text[:80]}' does not hold exactly one number. Narrow the wrapper's field.")
    before, after = text[: numbers[0].start()], text[numbers[0].end() :]
    currency = _currency(text, conventions)
    number = _read_digits(numbers[0][0], conventions, is_money=currency is not None)
    if scale := _SCALE.match(after) or (currency and _MONEY_SCALE.match(after)):
        number, after = number.scaleb(_POWER_OF[scale[1].lower()]), after[scale.end() :]
    return Amount(-number if _NEGATIVE.search(before) else number, currency or after.strip() or None)


def _read_digits(written: str, conventions: Conventions, is_money: bool) -> Decimal:
    digits = re.sub(r"[ '’]", "", written)
    marks = re.findall("[.,]", digits)
    point = marks[-1] if marks and marks.count(marks[-1]) == 1 else None
    if point and re.fullmatch(r"[1-9]\d{0,2}[.,]\d{3}", written):
        symbol = _decimal_symbol(conventions)
        if symbol is None and not is_money:
            raise ValueError(f"in '{written}', '{point}' may mark thousands or decimals. Set the site's locale.")
        point = point if point == symbol else None
    whole, _, fraction = digits.rpartition(point) if point else (digits, "", "")
    if not re.fullmatch(r"\d*|\d{1,3}([.,]\d{2,3})*[.,]\d{3}", whole):
        raise ValueError(f"'{written}' is not a number.")
    return Decimal(f"0{re.sub('[.,]', '', whole)}.{fraction}")


def _decimal_symbol(conventions: Conventions) -> str | None:
    from babel import UnknownLocaleError
    from babel.numbers import get_decimal_symbol

    with suppress(UnknownLocaleError, ValueError):
        if locale := conventions.locale or conventions.language:
            return get_decimal_symbol(locale.replace("-", "_"))
    return None


def _currency(text: str, conventions: Conventions) -> str | None:
    """An ISO 4217 code. A symbol that several countries use is read as the locale reads it, else as English does."""
    from babel import Locale
    from babel.numbers import is_currency
    from price_parser import Price

    symbol = Price.fromstring(text).currency
    if not symbol or not re.search(rf"(?<![A-Za-z]){re.escape(symbol)}(?![A-Za-z])", text):
        return None
    if is_currency(symbol):
        return symbol
    for locale in filter(None, (conventions.locale, "en", "en_001")):
        symbols = Locale.parse(locale.replace("-", "_")).currency_symbols
        if codes := sorted(code for code, own in symbols.items() if own == symbol):
            return str(codes[0])
    return None
