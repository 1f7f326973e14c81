"""How running text spells a date, where the year or the day may be left out."""

import re

from ontomill.formats.dates.calendar import month_names

_YEAR = r"(?P<year>(?:1\d|20)\d\d)(?![\d%]|[.,]\d)"
_DAY = r"(?P<day>[0-3]?\d)(?:st|nd|rd|th|º)?"


def spellings(language: str) -> list[re.Pattern[str]]:
    """The fullest first. The groups are `year` or `bare_year`, `month`, `day`, and `mark` for the separator."""
    names = "|".join(sorted(map(re.escape, month_names(language)), key=len, reverse=True)) or "(?!)"
    month = rf"(?P<month>{names})(?!\w)"
    patterns = [
        rf"{_YEAR}(?P<mark>[-/])(?P<month>[01]\d)(?P=mark)(?P<day>[0-3]\d)",
        rf"(?:{_YEAR}年)?(?P<month>1?\d)月(?:(?P<day>[0-3]?\d)日)?",
        rf"{_YEAR}年",
        rf"{_DAY}\.?\s(?:of\s|de\s)?{month}(?:\.?,?\s(?:del?\s)?{_YEAR})?",
        rf"{month}\.?\s{_DAY}(?![\w%:]|[.,]\d{{1,3}}(?!\d))(?:\s?,\s?{_YEAR}|\s(?P<bare_year>(?:1\d|20)\d\d)\b)?",
        rf"{month}\.?,?\s(?:of\s|del?\s)?{_YEAR}",
        rf"(?P<day>[0-3]?\d)(?P<mark>[./])\s?(?P<month>[0-3]?\d)(?P=mark)\s?{_YEAR}",
    ]
    return [re.compile(pattern, re.IGNORECASE) for pattern in patterns]
