"""How dates are spelled: as a value, as a program's timestamp, in a dateline and in running text."""

from ontomill.formats.dates.datelines import announces_update, find_written_date, without_dates
from ontomill.formats.dates.timestamps import day_in_url, in_utc, read_timestamp
from ontomill.formats.dates.values import read_date

__all__ = [
    "announces_update",
    "day_in_url",
    "find_written_date",
    "in_utc",
    "read_date",
    "read_timestamp",
    "without_dates",
]
