"""Finds a day in a dateline, such as "Published 5 March 2024 at noon"."""

import re
from functools import cache

from ontomill.formats.dates.calendar import iso_date, month_names

_LONGEST_DATELINE = 200
_MOST_TEXT_BESIDE_DATE = 30
_CENTURY = 2000
_YEAR = r"(?P<year>(?:19|20)\d\d)"
_MONTH_NAME = r"(?P<month>[^\W\d_]{3,})\.?"
_DAY = r"(?P<day>\d\d?)"
_ANOTHER_DAY = re.compile(r"\W*(?:last )?(?:updated|modified|expires|valid until|aktualisiert|mis à jour|actualizado)")
_SPELLINGS = [
    re.compile(rf"(?<![\d.]){spelling}(?!\d)")
    for spelling in (
        rf"{_YEAR} ?[-/.年년] ?(?P<month>\d\d?) ?[-/.月월] ?{_DAY}",
        rf"{_DAY}\. ?(?P<month>\d\d?)\. ?{_YEAR}",
        r"(?P<day>\d\d)\.(?P<month>\d\d)\.(?P<year>\d\d)(?!\.\d)",
        rf"{_DAY}(?:st|nd|rd|th|er|º|\.)?[ -](?:de |of )?{_MONTH_NAME},?[ -](?:del? )?{_YEAR}",
        rf"{_MONTH_NAME} {_DAY}(?:st|nd|rd|th)?,? (?:[\d:]{{8}} \w+ )?{_YEAR}",
        rf"(?P<either>{_DAY}[/-](?P<month>\d\d?))[/-]{_YEAR}",
    )
]


def find_written_date(text: str, language: str | None, alone: bool = False) -> str | None:
    """The first day in the text, as ISO 8601. With `alone`, not one that is part of a sentence."""
    text = " ".join(text.lower().split())
    if len(text) > _LONGEST_DATELINE or _ANOTHER_DAY.match(text):
        return None
    matches = (match for spelling in _SPELLINGS for match in spelling.finditer(text))
    for match in sorted(matches, key=re.Match.start):
        if alone and len(text) - len(match[0]) > _MOST_TEXT_BESIDE_DATE:
            return None
        if day := _read(match, language or "en"):
            return day
    return None


def _read(match: re.Match[str], language: str) -> str | None:
    year, day, name = int(match["year"]), int(match["day"]), match["month"]
    year += _CENTURY if len(match["year"]) == len("YY") else 0
    month = int(name) if name.isdecimal() else _months("en").get(name) or _months(language).get(name, 0)
    readings = {_day(year, month, day)}
    if "either" in match.groupdict() and language == "en":  # Americans put the month first
        readings.add(_day(year, day, month))
    readings.discard(None)
    return readings.pop() if len(readings) == 1 else None


def _day(year: int, month: int, day: int) -> str | None:
    return iso_date(year, month, day) if month and day else None


@cache
def _months(language: str) -> dict[str, int]:
    names = {name.lower(): number for name, number in month_names(language).items()}
    return {name[:3]: number for name, number in names.items()} | names
