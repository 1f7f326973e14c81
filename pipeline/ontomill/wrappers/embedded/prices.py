"""Makes each price a plain decimal, and puts it where schema.org expects it: in an item's offer."""

import re
from contextlib import suppress
from dataclasses import dataclass
from decimal import Decimal
from typing import Any

from ontomill.wrappers.embedded.things import Thing, add, all_within, is_a, one_or_list, texts_at, things_at
from ontomill.wrappers.page.json_text import listed, plain_number

PRICES = ("price", "lowPrice", "highPrice", "minPrice", "maxPrice")

_MAX_LENGTH = 100
_PLAIN = re.compile(r"\d+(?:\.\d+)?")
_UNCLEAR = re.compile(r"(?<![\d.,])[1-9]\d{0,2}([.,])\d{3}(?![.,]?\d)")  # thousands, or three decimals
_THREE_DECIMALS = re.compile(r"\d[.,]\d{3}(?![.,]?\d)")
_RANGE = re.compile(r"(\D*\d[^-–]*)[-–](\D*\d.*)")
_AMOUNT_KEYS = ("price", "value", "amount", "sales", "current")  # in the objects that shops give for a number
_FORMER = re.compile(r"(?i)list|strike|msrp|srp|invoice|regular")
_INTERNATIONAL = ("EUR", "USD")  # other codes begin with their country's


@dataclass(frozen=True, slots=True)
class Locales:
    site: str | None = None  # set by the user, so it settles the matter
    page: str | None = None


def tidy_prices(item: Thing, locales: Locales) -> list[str]:
    """Changes the item. Returns the texts that were given as prices and are none, which are left out."""
    unreadable = []
    for thing in reversed(list(all_within(item))):
        unreadable += _read_prices(thing, locales)
        _complete(thing)
    return unreadable


def _read_prices(thing: Thing, locales: Locales) -> list[str]:
    unreadable = []
    for name in (name for name in PRICES if name in thing):
        written = _amount_in(thing.pop(name))
        if name == "price" and isinstance(written, str) and (ends := _RANGE.fullmatch(written[:_MAX_LENGTH])):
            parts = {"lowPrice": ends[1].strip(), "highPrice": ends[2].strip()}
        else:
            parts = {name: written}
        for key, part in parts.items():
            currency = next(iter(texts_at(thing, "priceCurrency")), "").upper()
            if (price := read_price(part, currency, locales)) is not None:
                thing.setdefault(key, price)
                add(thing, "priceCurrency", None if currency else _currency_in(str(part)))
            elif part is not None:
                unreadable.append(str(part))
    return unreadable


def _amount_in(value: Any) -> Any:
    value = next(iter(listed(value)), None)
    if isinstance(value, dict):
        return _amount_in(next((value[key] for key in _AMOUNT_KEYS if key in value), None))
    return value


def read_price(written: Any, currency: str, locales: Locales) -> str | None:
    if isinstance(written, bool) or not isinstance(written, str | int | float):
        return None
    text = written if isinstance(written, str) else plain_number(repr(written))
    if len(text) > _MAX_LENGTH or text.startswith("-") or re.search("[٫٬]", text):
        return None
    if _PLAIN.fullmatch(text) and text.isascii() and not (isinstance(written, str) and _UNCLEAR.search(text)):
        return plain_number(text)
    from price_parser import Price

    point = None
    if unclear := _UNCLEAR.search(text):
        point = _decimal_mark(unclear[1], currency or _currency_in(text) or "", locales)
    elif _THREE_DECIMALS.search(text) and len(set(marks := re.findall(r"\d([.,])(?=\d)", text.split()[0]))) > 1:
        point = marks[-1]
    price = Price.fromstring(text, decimal_separator=point if point in (".", ",") else None)
    is_a_count = price.currency is None and re.search(r"[^\W\d_]", text) and not re.search(r"\d[.,]\d\d\b", text)
    return None if price.amount is None or (is_a_count and price.amount) else plain_number(f"{price.amount:f}")


def _decimal_mark(mark: str, currency: str, locales: Locales) -> str | None:
    """For a number such as 1.299. With nothing to go by, money has fewer than three decimals."""
    from babel import Locale, UnknownLocaleError
    from babel.numbers import get_currency_precision, get_decimal_symbol

    precision = get_currency_precision(currency)
    if precision == 0 or (precision == 3 and mark == "."):
        return mark if precision else None
    names = [locales.site]
    if len(currency) == 3 and currency not in _INTERNATIONAL:
        names += [f"{re.split('[-_]', locales.page or 'und')[0]}_{currency[:2]}", f"und_{currency[:2]}"]
    for name in filter(None, [*names, locales.page]):
        with suppress(UnknownLocaleError, ValueError):
            return get_decimal_symbol(Locale.parse(name.replace("-", "_"), resolve_likely_subtags="und" in name))
    return None


def _currency_in(text: str) -> str | None:
    """Only what leaves no doubt, which `$` does."""
    if _PLAIN.fullmatch(text):
        return None
    from babel.numbers import is_currency

    codes = [
        *re.findall(r"(?<![A-Za-z])[A-Z]{3}(?![A-Za-z])", text),
        *["EUR"] * ("€" in text),
        *["GBP"] * ("£" in text),
    ]
    return next(filter(is_currency, codes), None)


def _complete(thing: Thing) -> None:
    """The things within it are complete already."""
    if is_a(thing, "Offer") and not thing.keys() & {"price", "lowPrice"}:
        current = (each for each in things_at(thing, "priceSpecification") if not _is_former(each))
        if specification := next((each for each in current if "price" in each), None):
            thing |= {name: specification[name] for name in ("price", "priceCurrency") if name in specification}
        elif prices := [offer["price"] for offer in things_at(thing, "offers") if "price" in offer]:
            thing |= {"lowPrice": min(prices, key=Decimal), "highPrice": max(prices, key=Decimal)}
    elif is_a(thing, "Product", "ProductGroup") and "offers" not in thing:
        if offer := {name: thing.pop(name) for name in (*PRICES, "priceCurrency") if name in thing}:
            thing["offers"] = {"@type": "Offer", **offer}
        elif offers := [offer for variant in things_at(thing, "hasVariant") for offer in things_at(variant, "offers")]:
            thing["offers"] = one_or_list(offers)


def _is_former(specification: Thing) -> bool:
    return is_a(specification, "DeliveryChargeSpecification") or any(
        map(_FORMER.search, texts_at(specification, "priceType"))
    )
