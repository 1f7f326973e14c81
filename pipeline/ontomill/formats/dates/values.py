"""Reads a date that stands alone, as in a field or a column, without guessing."""

import re
from datetime import date, datetime
from functools import lru_cache

MAX_DATE_LENGTH = 100

_YEAR_OR_MONTH = re.compile(r"(?!0000)\d{4}(-(0[1-9]|1[0-2]))?")
# dateparser would pass over these, and give a day or a month that the text does not name.
_PERIOD = re.compile(
    r"(?i)^(?:\d{4}[ /-]?)?(?:[qhts]|k?w)-? ?\d\d?(?:[ /'’-]+\d{2,4})?$|\bq[1-4]\b|\b[1-4][qh] ?\d{2,4}$|^\d\w\w \d{4}$"
    r"|[<>≤≥~≈?]|\+$|^(?:by|about|around|approx|ca?|before|after|since|until|till|from|ab|bis|seit|um|desde|hasta)\b"
    r"|(?<![\d/.:-])\d\d?(?:\.|st|nd|rd|th)? ?(?:[-–/&]|and|to|or) ?\d\d?(?:\.|st|nd|rd|th)?,? (?:[^\W\d]{3}|\d{4}$)"
)


@lru_cache(maxsize=4096)
def read_date(text: str, locale: str | None = None, language: str | None = None) -> str:
    """ISO 8601, as precise as the text: a year, a month, a day or a time. Raises `ValueError` with the cause.

    `locale` settles the order of day and month. `language` only says how the months may be spelled.
    """
    text = " ".join(text.split())
    if _PERIOD.search(text[:MAX_DATE_LENGTH]):
        raise ValueError(f"'{text[:MAX_DATE_LENGTH]}' is a period, a bound or an estimate, not a date.")
    if _YEAR_OR_MONTH.fullmatch(text):
        return text
    for kind in (date, datetime):
        try:
            return kind.fromisoformat(text).isoformat()
        except ValueError:
            continue
    orders = ["YMD"] if re.match(r"\d{4}\D", text) else [_date_order(locale)] if locale else ["DMY", "MDY"]
    languages = tuple(dict.fromkeys(code[:2].lower() for code in (locale, language, "en") if code))
    readings = {reading for order in orders if (reading := _parse(text, order, languages))}
    if len(readings) > 1:
        either = " or ".join(sorted(readings))
        raise ValueError(f"'{text}' could be {either}. Write it as YYYY-MM-DD, or set the site's locale.")
    if not readings:
        raise ValueError(f"'{text[:MAX_DATE_LENGTH]}' is not a date with a year.")
    return readings.pop()


def _date_order(locale: str) -> str:
    from babel.dates import get_date_format

    pattern = get_date_format("short", locale.replace("-", "_")).pattern.upper()
    return "".join(sorted("DMY", key=pattern.index))


def _parse(text: str, order: str, languages: tuple[str, ...]) -> str | None:
    from dateparser.data import language_order
    from dateparser.date import DateDataParser

    if len(text) > MAX_DATE_LENGTH:
        return None
    settings = {
        "DATE_ORDER": order,
        "PARSERS": ["absolute-time"],
        "REQUIRE_PARTS": ["month", "year"],
        "RETURN_TIME_AS_PERIOD": True,
        "RELATIVE_BASE": datetime(2000, 1, 1),  # so that no reading depends on today
    }
    spelled = (each for code in languages for each in (("nb", "nn") if code == "no" else (code,)))
    known = [code for code in spelled if code in language_order]
    found = DateDataParser(languages=known, settings=settings).get_date_data(text)
    if found.date_obj is None:
        return None
    written: str = found.date_obj.isoformat()
    return written[: {"month": len("YYYY-MM"), "day": len("YYYY-MM-DD")}.get(found.period)]
