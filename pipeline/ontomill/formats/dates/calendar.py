"""A language's names for months and weekdays, from CLDR, and days made of numbers."""

from contextlib import suppress
from datetime import date
from functools import cache
from typing import Any

_CONTEXTS = ("format", "stand-alone")
_FIRST_YEAR, _LAST_YEAR = 1850, 2100
_ZEROS = {(1970, 1, 1), (1969, 12, 31), (1900, 1, 1), (1899, 12, 31), (1899, 12, 30)}  # Unix's and spreadsheets'


@cache
def month_names(language: str) -> dict[str, int]:
    """Whole and abbreviated, without a final full stop. January is 1."""
    locale = _locale(language)
    names = {
        name.rstrip("."): number
        for context in (_CONTEXTS if locale else ())
        for width in ("wide", "abbreviated")
        for number, name in locale.months[context][width].items()
    }
    return {"Sept": 9} | names if language == "en" else names


@cache
def weekday_names(language: str) -> dict[str, int]:
    """Monday is 0."""
    locale = _locale(language)
    days = (locale.days[context]["wide"] for context in (_CONTEXTS if locale else ()))
    return {name: number for names in days for number, name in names.items()}


def iso_date(year: int, month: int, day: int) -> str | None:
    """As precise as its parts, of which 0 means unknown. None for a day that does not exist."""
    with suppress(ValueError, OverflowError):
        return date(year, month or 1, day or 1).isoformat()[: 10 if day else 7 if month else 4]
    return None


def is_placeholder(day: date) -> bool:
    """What a program writes for a page that has no date, in any zone."""
    return not _FIRST_YEAR <= day.year <= _LAST_YEAR or (day.year, day.month, day.day) in _ZEROS


def _locale(language: str) -> Any:
    from babel import Locale, UnknownLocaleError

    try:
        return Locale.parse(language)
    except (UnknownLocaleError, ValueError):
        return None
