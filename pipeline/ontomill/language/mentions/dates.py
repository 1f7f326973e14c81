"""Dates, as ISO 8601 values. Relative and partial ones are read against the day of publication."""

import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from datetime import date, timedelta
from functools import cache

from ontomill.formats.dates.calendar import iso_date, month_names, weekday_names
from ontomill.formats.dates.prose import spellings
from ontomill.language.gazetteers.words import word_key
from ontomill.language.mentions.numbers import range_end, read_number
from ontomill.language.mentions.worksheet import Worksheet
from ontomill.language.syntax import Token, TokenMention

_ORDINAL_DAY = re.compile(r"([0-3]?\d)(?:st|nd|rd|th|\.)")
_LAST_DAY = re.compile(r"[0-3]?\d(?:st|nd|rd|th)?,?\s(?P<year>(?:1\d|20)\d\d)\b")
_LONE_YEAR = re.compile(r"(?:1\d|20)\d\d(?=$|[–—/-])")
_YEAR_RANGE = re.compile(r"(\d{4})[–—-](\d{4})")
_DAYS_AHEAD = 60  # a day with no year, and no word of the future beside it, lies at most this far ahead
_MAX_CUE_DISTANCE = 15  # tokens
Found = tuple[int, str | None]  # the stop, and the value where it can be known


class _Calendar:
    """A language's names for months and weekdays, by their keys, and its spellings of a date."""

    def __init__(self, language: str) -> None:
        self.months = {
            word_key(name): number for name, number in month_names(language).items() if not name[0].isdigit()
        }
        self.weekdays = {word_key(name): number for name, number in weekday_names(language).items()}
        self.patterns = spellings(language)


_calendar = cache(_Calendar)


class Dates:
    def __init__(self, sheet: Worksheet) -> None:
        self._sheet = sheet
        self._calendar = _calendar(sheet.language)
        self._words = sheet.words("date-words")
        self._today: date | None = None
        self._other_year_at = -_MAX_CUE_DISTANCE * 4  # the latest token that named a year other than the present one
        with suppress(ValueError):
            self._today = date.fromisoformat((sheet.published or "")[:10])

    def find(self, taken: set[int]) -> Iterator[TokenMention]:
        sheet, calendar, stop = self._sheet, self._calendar, 0
        relative, numbers = sheet.words("relative-dates"), sheet.words("numbers")
        words = {*calendar.months, *calendar.weekdays, *numbers, *relative.beginnings}
        for index in sheet.indexes_of(words.union(key for key in sheet.vocabulary if key[0].isdigit())):
            if index < stop or index in taken:
                continue
            key = sheet.keys[index]
            if key[0].isdigit() or key in calendar.months:
                found = (
                    self._written(index)
                    or self._day_of_month(index)
                    or self._year(index)
                    or self._month(index)
                    or self._ago(index)
                )
            elif key in calendar.weekdays:
                found = self._weekday(index)
            elif key in numbers:
                found = self._ago(index)
            else:
                found = self._relative(index)
            if found and taken.isdisjoint(range(index, found[0])):
                stop, value = found
                if value and self._today and abs(int(value[:4]) - self._today.year) > 1:
                    self._other_year_at = index
                yield from _years_apart(sheet.mention(index, stop, "date", "value", value=value), sheet)

    def _match(self, index: int) -> re.Match[str] | None:
        text, start = self._sheet.parsed.text, self._sheet.tokens[index].start
        return next(filter(None, (pattern.match(text, start) for pattern in self._calendar.patterns)), None)

    def _month_number(self, name: str) -> int:
        return int(name) if name.isdigit() else self._calendar.months.get(word_key(name), 0)

    def _written(self, index: int) -> Found | None:
        sheet = self._sheet
        if not (match := self._match(index)):
            return None
        parts = match.groupdict()
        month_name = parts.get("month") or ""
        if sheet.language == "en" and month_name.islower():
            return None
        stop = sheet.stop_at(index, match.end())
        year, day = int(parts.get("year") or parts.get("bare_year") or 0), int(parts.get("day") or 0)
        month = self._month_number(month_name)
        if parts.get("mark") == "/" and match.start("day") < match.start("month") and sheet.language == "en":
            if day != month and max(day, month) <= 12:
                return stop, None  # 3/4/2024 is March in one country and April in another
            day, month = max(day, month), min(day, month)
        return (stop, iso_date(year, month, day)) if year else self._in_its_year(index, stop, month, day)

    def _in_its_year(self, index: int, stop: int, month: int, day: int) -> Found:
        """By the words that follow ("9 June last year", "3 May to 4 June 2016"), or else the likeliest."""
        if shift := self._shift_after(stop, "year"):
            return shift[0], iso_date(self._today.year + shift[1], month, day) if self._today else None
        year = self._year_of_range(index, stop, month, day) or self._likely_year(index, month, day)
        return stop, iso_date(year, month, day)

    def _shift_after(self, stop: int, unit: str) -> tuple[int, int] | None:
        """The stop of a following "last year" or "of this month", and how far it leads from the present."""
        sheet = self._sheet
        first = stop + (sheet.beside(stop - 1, 1) in ("of", "des"))
        found = sheet.words("relative-dates").longest(sheet.keys, first, sheet.sentence_of[stop - 1].stop)
        return (found[0], int(found[1].split()[0])) if found and found[1].endswith(unit) else None

    def _year_of_range(self, index: int, stop: int, month: int, day: int) -> int:
        """From the end of a range that begins here, or 0."""
        sheet = self._sheet
        if (start := range_end(sheet, index, stop)) is None:
            return 0
        if last_day := _LAST_DAY.match(sheet.parsed.text, sheet.tokens[start].start):  # "May 3-5, 2016"
            return int(last_day["year"])
        parts = match.groupdict() if (match := self._match(start)) else {}
        year = int(parts.get("year") or parts.get("bare_year") or 0)
        end = self._month_number(parts.get("month") or ""), int(parts.get("day") or 31)
        return year - (end < (month, day)) if year and end[0] else 0

    def _day_of_month(self, index: int) -> Found | None:
        """As in "the 2nd of last month"."""
        day = _ORDINAL_DAY.fullmatch(self._sheet.tokens[index].text)
        if not day or not (shift := self._shift_after(index + 1, "month")):
            return None
        month = _shifted(self._today, shift[1], "month")
        return shift[0], month and iso_date(int(month[:4]), int(month[5:]), int(day[1]))

    def _likely_year(self, index: int, month: int, day: int) -> int:
        """0 where the text does not tell, as in an account of other years."""
        if not self._today or index - self._other_year_at < _MAX_CUE_DISTANCE * 3:
            return 0
        ahead = (month - self._today.month) * 30 + (day - self._today.day if day else 0)
        direction = self._direction(index)
        if direction > 0:
            return self._today.year + (ahead < 0)
        limit = 0 if direction < 0 else _DAYS_AHEAD
        return self._today.year - (ahead > limit) + (ahead + 360 <= limit)

    def _direction(self, index: int) -> int:
        """1 where the words around a date look ahead, -1 where they look back."""
        sheet = self._sheet
        if self._words.get(word_key(sheet.beside(index, -1))) == "past":
            return -1
        first = max(sheet.sentence_of[index].start, index - _MAX_CUE_DISTANCE)
        for token in reversed(sheet.tokens[first:index]):
            if self._words.get(token.text.lower()) == "future":
                return 1
            if _is_past(token):
                return -1
        verb = sheet.tokens[index]
        for _ in range(_MAX_CUE_DISTANCE):  # up the tree, to the nearest finite verb
            verb = sheet.tokens[verb.head]
            if "VerbForm=Fin" in verb.morph:
                break
        return -1 if _is_past(verb) else 0

    def _year(self, index: int) -> Found | None:
        sheet, token = self._sheet, self._sheet.tokens[index]
        if not (match := _LONE_YEAR.match(token.text)):
            return None
        is_count = token.dep == "nummod" and "Number=Plur" in sheet.tokens[token.head].morph
        is_cued = self._is_cued(index) or sheet.beside(index, -1) in ("(", "–", "-")
        is_year = sheet.labels.get(index) == "DATE" or ((is_cued or sheet.language != "en") and not is_count)
        return (index + 1, match[0]) if is_year else None

    def _is_cued(self, index: int) -> bool:
        return word_key(self._sheet.beside(index, -1)) in self._words

    def _month(self, index: int) -> Found | None:
        sheet, token = self._sheet, self._sheet.tokens[index]
        month = self._calendar.months.get(sheet.keys[index])
        is_short = len(sheet.keys[index]) <= 3 and token.text not in ("May", "Mai")
        if not month or is_short or (sheet.language == "en" and token.text.islower()) or token.pos in ("AUX", "VERB"):
            return None
        label = sheet.labels.get(index)
        if label != "DATE" and (label in ("PERSON", "PER") or not self._is_cued(index)):
            return None
        return self._in_its_year(index, index + 1, month, 0)

    def _weekday(self, index: int) -> Found | None:
        sheet = self._sheet
        following = index + 1 + (sheet.beside(index, 1) == ",")
        if following in sheet.sentence_of[index] and (written := self._written(following)):
            return written
        before = sheet.beside(index, -1).lower()
        if before in ("black", "good", "cyber"):
            return None
        if not self._today or before in ("every", "each", "a", "that", "one", "following", "previous"):
            return index + 1, None
        back = (self._today.weekday() - self._calendar.weekdays[sheet.keys[index]]) % 7
        days = (
            (-back % 7 or 7 * (before == "next")) if self._direction(index) > 0 else -(back or 7 * (before == "last"))
        )
        return index + 1, _shifted(self._today, days, "day")

    def _relative(self, index: int) -> Found | None:
        sheet = self._sheet
        match = sheet.words("relative-dates").longest(sheet.keys, index, sheet.sentence_of[index].stop)
        if not match or (sheet.language == "en" and sheet.beside(index, -1) == "the"):
            return None
        count, unit = match[1].split()
        return match[0], _shifted(self._today, int(count), unit)

    def _ago(self, index: int) -> Found | None:
        sheet = self._sheet
        if "ago" not in sheet.keys[index + 2 : index + 5] or not (number := read_number(sheet, index)):
            return None
        unit = self._words.get(word_key(sheet.beside(number.stop - 1, 1)))
        if unit not in ("day", "week", "month", "year") or sheet.beside(number.stop - 1, 2) != "ago":
            return None
        return number.stop + 2, _shifted(self._today, -int(number.value), unit)


def _is_past(token: Token) -> bool:
    return "Tense=Past" in token.morph and "VerbForm=Fin" in token.morph


def _years_apart(found: TokenMention, sheet: Worksheet) -> list[TokenMention]:
    """Two mentions for a token such as "1961–2004"."""
    years = _YEAR_RANGE.fullmatch(sheet.text_of(found.first, found.stop))
    if not years:
        return [found]
    start = found.mention.start
    parts = (
        replace(found.mention, start=start + years.start(n), end=start + years.end(n), value=years[n]) for n in (1, 2)
    )
    return [replace(found, mention=part) for part in parts]


def _shifted(today: date | None, count: int, unit: str) -> str | None:
    if today is None:
        return None
    if unit == "year":
        return iso_date(today.year + count, 0, 0)
    if unit == "month":
        year, month = divmod(today.year * 12 + today.month - 1 + count, 12)
        return iso_date(year, month + 1, 0)
    with suppress(OverflowError):
        return (today + timedelta(days=count * (7 if unit == "week" else 1))).isoformat()
    return None
