"""Times of day and their zones, as they follow a date."""

import re
from datetime import date, datetime, time, timedelta, timezone, tzinfo
from zoneinfo import ZoneInfo

# Only names with one meaning: CST and IST each have three.
_HOURS = {"z": 0, "ut": 0, "utc": 0, "gmt": 0, "wet": 0, "west": 1, "bst": 1, "cet": 1, "mez": 1, "cest": 2, "mesz": 2}
_HOURS |= {"eet": 2, "eest": 3, "sast": 2, "msk": 3, "hkt": 8, "sgt": 8, "jst": 9, "kst": 9, "aest": 10, "aedt": 11}
_HOURS |= {"est": -5, "edt": -4, "cdt": -5, "mst": -7, "mdt": -6, "pst": -8, "pdt": -7, "nzst": 12, "nzdt": 13}
_REGIONS = {"et": "America/New_York", "ct": "America/Chicago", "pt": "America/Los_Angeles"}

# An offset after a name, as in "GMT+0100", overrules the name. "- 14:30" after a space is another time.
ZONE = (
    rf"(?:\s?\(?(?P<zone>(?-i:{'|'.join([*_HOURS, *_REGIONS]).upper()}|z))(?![a-z]))?"
    r"(?:(?(zone)\s?|(?:\s(?=\+|-\d{4}|-0\d:))?)(?P<sign>[+−-])(?P<hours>[01]?\d)(?::?(?P<minutes>[0-5]\d))?(?!\d))?"
)
CLOCK = re.compile(
    r"(?<![\d:.])(?P<hour>[012]?\d)"
    r"(?:(?:[:h時时]|\.(?=\d\d ?(?:[ap]\.?m|uhr|(?-i:[A-Z]{3,4})\b)))(?P<minute>[0-5]\d)(?::(?P<second>[0-5]\d))?(?!\d)"
    rf"|(?= ?[ap]\.?m\b))(?: ?(?P<half>[ap])\.?m\b\.?| uhr)?{ZONE}",
    re.IGNORECASE,
)


def at_time(day: date, clock: re.Match[str]) -> datetime:
    """`clock` has the groups of `CLOCK`. Raises `ValueError` for a time that does not exist."""
    hour = int(clock["hour"])
    if (half := clock["half"]) and hour <= 12:
        hour = hour % 12 + 12 * (half.lower() == "p")
    return datetime.combine(day, time(hour, int(clock["minute"] or 0), int(clock["second"] or 0), tzinfo=_zone(clock)))


def _zone(clock: re.Match[str]) -> tzinfo | None:
    if clock["sign"]:
        offset = timedelta(hours=int(clock["hours"]), minutes=int(clock["minutes"] or 0))
        return timezone(offset if clock["sign"] == "+" else -offset)
    name = (clock["zone"] or "").lower()
    if name in _REGIONS:
        return ZoneInfo(_REGIONS[name])
    return timezone(timedelta(hours=_HOURS[name])) if name else None
