"""Reads a field's text as the value that a property's range asks for, in the way that its site writes it."""

import re
from decimal import Decimal
from urllib.parse import urljoin, urlsplit

import pyoxigraph as ox

from ontomill.formats.dates import read_date
from ontomill.mapping.amounts import Conventions, read_amount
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


def read_literal(text: str, datatypes: list[str], conventions: Conventions, is_money: bool = False) -> ox.Literal:
    """Raises `ValueError` with the cause where the text is not, or not clearly, such a value."""
    for datatype in datatypes:
        if datatype in _DATE_LENGTHS or datatype in _TIMES:
            return fit_date(read_date(text, conventions.locale, conventions.language), datatypes)
        if datatype in _INTEGER_BOUNDS or datatype in _FRACTIONS:
            return fit_number(read_amount(text, conventions, is_money, keeps_unit=False).number, datatypes)
        if datatype == XSD + "boolean":
            if text.lower() not in _TRUTH:
                raise ValueError(f"'{text}' is neither yes nor no.")
            return ox.Literal(_TRUTH[text.lower()])
        if datatype == XSD + "anyURI":
            return ox.Literal(text_literal(_absolute(text, conventions.url)).value, datatype=node(datatype))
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


def _absolute(link: str, base: str | None) -> str:
    if " " in link and not re.search("[/.]", link):
        raise ValueError(f"'{link[:80]}' is a link's text, not its address. Label the address in the examples.")
    url = f"http://{link}" if link.startswith("www.") else urljoin(base or "", link)
    if not urlsplit(url).scheme:
        raise ValueError(f"'{link[:80]}' is a relative link, and the page's own URL is not known. Give the page a url.")
    return url
