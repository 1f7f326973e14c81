"""Dates as programs write them: in markup, headers and addresses."""

import re
from datetime import UTC, date, datetime
from email.utils import parsedate_to_datetime
from urllib.parse import urlsplit

_FIRST_YEAR, _LAST_YEAR = 1850, 2100  # outside are placeholders, such as 0001-01-01
_EPOCH = "1970-01-01"
_NUMERIC = re.compile(
    r"(\d{4})([-/.]?)(\d\d)\2(\d\d)"
    r"(?:[T ]+(\d\d?):?(\d\d)(?::?(\d\d)(?:[.,]\d+)?)?\s?(Z|UTC|GMT|[+-]\d\d(?::?\d\d)?)?)?"
    r"(?![\d:]|\s?[ap]m)",
    re.IGNORECASE,
)
_DAY_IN_URL = re.compile(r"/((?:19|20)\d\d)([/-])(\d\d?)\2(\d\d?)(?=[/-]|$)")


def read_timestamp(text: str) -> str | None:
    """A time as programs write it: ISO 8601 and its loose variants, or RFC 2822."""
    try:
        if match := _NUMERIC.match(text.strip()):
            year, _, month, day, hour, minute, second, zone = match.groups()
            if hour is None:
                return _if_plausible(date(int(year), int(month), int(day)))
            offset = "Z" if zone and zone.isalpha() else zone or ""
            moment = datetime.fromisoformat(f"{year}-{month}-{day}T{hour:0>2}:{minute}:{second or '00'}{offset}")
            return _if_plausible(moment)
        return _if_plausible(parsedate_to_datetime(text)) if re.match(r"\w{3}, \d", text) else None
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
    written = moment.isoformat()
    return written if _FIRST_YEAR <= moment.year <= _LAST_YEAR and not written.startswith(_EPOCH) else None
