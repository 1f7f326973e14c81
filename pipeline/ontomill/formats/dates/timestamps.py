"""Dates as programs write them: in markup, headers and addresses."""

import re
from datetime import UTC, date, datetime
from urllib.parse import urlsplit

from ontomill.formats.dates.calendar import is_placeholder
from ontomill.formats.dates.clocks import ZONE, at_time
from ontomill.formats.dates.datelines import find_written_date

_NUMERIC = re.compile(
    r"(?P<year>\d{4})(?P<mark>[-/.]?)(?P<month>\d\d)(?P=mark)(?P<day>\d\d)"
    r"(?:[T ]+(?P<hour>\d\d?):?(?P<minute>\d\d)(?::?(?P<second>\d\d)(?:[.,]\d+)?)?"
    rf"(?:\s?(?P<half>[ap])m)?{ZONE})?(?![\d:])",
    re.IGNORECASE,
)
_WITH_WEEKDAY = re.compile(r"[A-Za-z]{3},? \w+ \w+ \d")
_DAY_IN_URL = re.compile(r"/((?:19|20)\d\d)([/-])(\d\d?)\2(\d\d?)(?=[/-]|$)")


def read_timestamp(text: str) -> str | None:
    """A time as programs write it: ISO 8601 and its loose variants, RFC 2822, or as JavaScript prints it."""
    if not (match := _NUMERIC.match(text := text.strip())):
        return find_written_date(text, "en") if _WITH_WEEKDAY.match(text) else None
    try:
        day = date(int(match["year"]), int(match["month"]), int(match["day"]))
        return _if_plausible(at_time(day, match) if match["hour"] else day)
    except (ValueError, OverflowError):
        return None


def day_in_url(url: str) -> str | None:
    """Only a day with separators: an unbroken run of digits may be the article's number."""
    try:
        match = _DAY_IN_URL.search(urlsplit(url).path)
        return _if_plausible(date(int(match[1]), int(match[3]), int(match[4]))) if match else None
    except ValueError:
        return None


def in_utc(time: str) -> str:
    """A time of ISO 8601 in a spelling that sorts. Raises `ValueError`."""
    moment = datetime.fromisoformat(time)
    return moment.replace(tzinfo=moment.tzinfo or UTC).astimezone(UTC).isoformat(timespec="microseconds")


def _if_plausible(moment: date) -> str | None:
    return None if is_placeholder(moment) else moment.isoformat()
