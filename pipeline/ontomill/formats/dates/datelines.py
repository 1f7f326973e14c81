"""Finds the time of publication in a dateline, such as "Published 5 March 2024 at 1:18 p.m."."""

import re
from contextlib import suppress
from datetime import date
from functools import cache

from ontomill.formats.dates.calendar import is_placeholder, iso_date, month_names, weekday_names
from ontomill.formats.dates.clocks import CLOCK, at_time

_LONGEST_DATELINE = 200
_MOST_TEXT_BESIDE_DATE = 30
_CENTURY = 2000
_YEAR = r"(?P<year>(?:19|20)\d\d)"
_MONTH_NAME = r"(?P<month>[^\W\d_]{3,})\.?"
_DAY = r"(?P<day>\d\d?)"
_ANOTHER_DAY = (
    r"update[ds]?|modified|edited|revised|expires|valid until|aktualis\w+|geändert|mise? à jour|modifié|actualiza\w+"
    r"|atualiza\w+|aggiorna\w+|bijgewerkt|uppdaterad|op?pdater\w+|güncelle\w+|обновлено|更新|수정"
)
_FIRST_DAY = r"publi[sceék]\w+|posted|created|veröffentlicht|erstellt|pubblicat\w+|gepubliceerd|公開|发布|입력"
_LABEL = re.compile(rf"(?<![a-z])(?:(?P<other>{_ANOTHER_DAY})|{_FIRST_DAY})(?![a-z])", re.IGNORECASE)
_MOST_TEXT_AFTER_LABEL = 30  # room for a time and a weekday
_BEFORE_CLOCK = re.compile(r"(?i)[日일]?[\W_]*(?:(?:at|um|à|a las|às|alle|om|kl|godz|v|в)\b\W*)?")
_AFTER_CLOCK = re.compile(r"\W*(?:[^\W\d]+\W*){0,2}")  # as in "1:18 PM EST, Tue March 5"
_SPELLINGS = [
    re.compile(rf"(?<![\d.]){spelling}(?!\d)", re.IGNORECASE)
    for spelling in (
        rf"{_YEAR} ?[-/.年년] ?(?P<month>\d\d?) ?[-/.月월] ?{_DAY}",
        rf"{_DAY}\. ?(?P<month>\d\d?)\. ?{_YEAR}",
        r"(?P<day>\d\d)\.(?P<month>\d\d)\.(?P<year>\d\d)(?!\.\d)",
        rf"{_DAY}(?:st|nd|rd|th|er|º|\.)?[ -](?:de |of )?{_MONTH_NAME},?[ -](?:del? )?{_YEAR}",
        rf"{_MONTH_NAME} {_DAY}(?:st|nd|rd|th)?,? (?:[\d:]{{8}} (?:\S+ )?)?{_YEAR}",
        rf"(?P<either>{_DAY}[/-](?P<month>\d\d?))[/-]{_YEAR}",
    )
]


def find_written_date(text: str, language: str | None, alone: bool = False) -> str | None:
    """The first day that is not an update's, with its time, as ISO 8601. With `alone`, not one in a sentence."""
    text, read_up_to = " ".join(text.split()), 0
    if len(text) > _LONGEST_DATELINE:
        return None
    matches = (match for spelling in _SPELLINGS for match in spelling.finditer(text))
    for match in sorted(matches, key=re.Match.start):
        if match.start() < read_up_to or not (day := _read(match, language or "en")):
            continue
        if alone and len(CLOCK.sub("", text)) - len(match[0]) > _MOST_TEXT_BESIDE_DATE:
            return None
        if not announces_update(text[read_up_to : match.start()]) and not is_placeholder(date.fromisoformat(day)):
            return _with_time(date.fromisoformat(day), match, read_up_to)
        read_up_to = match.end()
    return None


def announces_update(text: str) -> bool:
    """Whether a date that follows these words is that of a later change."""
    labels = list(_LABEL.finditer(text))
    return bool(labels and labels[-1]["other"]) and len(text[labels[-1].end() :].strip()) <= _MOST_TEXT_AFTER_LABEL


def without_dates(text: str, language: str | None, mark: str) -> str:
    """With `mark` in the place of each date and time, and of the words that lead up to it."""
    return _any_date(language or "en").sub(mark, CLOCK.sub("00:00", text))


@cache
def _any_date(language: str) -> re.Pattern[str]:
    month = "|".join(map(re.escape, {*_months("en"), *_months(language)}))
    weekdays = {*weekday_names("en"), *weekday_names(language)}
    weekday = "|".join(map(re.escape, weekdays | {name[:3] for name in weekday_names("en")}))
    day, year = r"\d\d?(?:st|nd|rd|th|er|\.)?", r"(?:,? (?:del? )?\d{4})?"
    spelled = (
        rf"{day} (?:de |of )?(?:{month})\b\.?{year}|(?:{month})\.? (?:{day}(?!\d| (?:{month})\b){year}|\d{{4}})"
        r"|\d{1,4}[-/.] ?\d\d?[-/.] ?\d{1,4}|00:00(?: (?-i:[A-Z]{2,4})\b)?|(?:\d+|an?) ?(?:sec|min|h|day|week)\w* ago"
    )
    lead = rf"(?:(?:last |first )?(?:{_ANOTHER_DAY}|{_FIRST_DAY}):? )?(?:(?:on|at|am|um|le|el|à) )?"
    return re.compile(rf"(?<!\w){lead}(?:(?:{weekday})[.,]? )?(?:{spelled})", re.IGNORECASE)


def _with_time(day: date, match: re.Match[str], start: int) -> str:
    text = match.string
    for clock in CLOCK.finditer(text, start):
        if clock.start() >= match.end():
            belongs = bool(_BEFORE_CLOCK.fullmatch(text, match.end(), clock.start()))
        else:
            between = text[clock.end() : match.start()]
            belongs = not start and bool(_AFTER_CLOCK.fullmatch(between)) and not _LABEL.search(between)
        if belongs:
            with suppress(ValueError):
                return at_time(day, clock).isoformat()
    return day.isoformat()


def _read(match: re.Match[str], language: str) -> str | None:
    year, day, name = int(match["year"]), int(match["day"]), match["month"].lower()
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
