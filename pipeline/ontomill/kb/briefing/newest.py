"""Rows of fusion's index, the newest first, without sorting all that match.

Where few rows pass a filter, they are listed and sorted. Where many do, the first are soon met by going back day by
day. Which it is shows only on trying, so both are tried, with an allowance that doubles.
"""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import closing
from dataclasses import dataclass, field
from typing import Any

from ontomill.fusion.index import Index, Row
from ontomill.fusion.terms import LAST_DAY, UNDATED, Day
from ontomill.kb.query.effort import Effort

_FIRST_ALLOWANCE = 500  # rows
_ROWS_FOR_A_TERM = 100


@dataclass(frozen=True)
class Filter:
    """One condition, in SQL, in three forms."""

    rows: str  # a query with about as many rows as pass, from an index alone
    listed: str  # by which an index finds those rows
    tested: str  # which looks at one row, and so leads to no index


@dataclass(frozen=True)
class Source:
    dated: str  # the table with the day
    from_days: str  # the tables, in the order in which they are joined
    from_list: str


REPORTS = Source("report", "report", "report")
PAGES = Source("page", "page", "page")
CLAIMS = Source("page", "page CROSS JOIN claim ON page = +page.id", "claim CROSS JOIN page ON page = page.id")


def listed(name: str) -> str:
    """The members of the parameter with this name, a JSON array."""
    return f"(SELECT json_each.value FROM json_each(:{name}))"


def stored_since(table: str) -> Filter:
    return Filter(
        f"SELECT 1 FROM {table} WHERE since >= :start", f"{table}.since >= :start", f"+{table}.since >= :start"
    )


def taking_part(name: str, last_read: int | None = None) -> Filter:
    """Reports of an event in which one of the entities with these numbers takes part."""
    entities = f"entity IN {listed(name)}"
    rows = f"SELECT report FROM participant WHERE {entities}" + f" ORDER BY 1 DESC LIMIT {last_read}" * bool(last_read)
    joined = f"report AS other CROSS JOIN participant ON {entities} AND participant.report = +other.id"
    return Filter(
        rows,
        f"event IN (SELECT event FROM ({rows}) CROSS JOIN report ON id = report)",
        f"EXISTS (SELECT 1 FROM {joined} WHERE other.event = report.event)",
    )


def claiming(name: str, last_read: int | None = None) -> Filter:
    """Claims with one of these terms at either end."""
    terms = listed(name)
    rows = " UNION ALL ".join(f"SELECT claim.rowid FROM claim WHERE {end} IN {terms}" for end in ("subject", "value"))
    rows += f" ORDER BY 1 DESC LIMIT {last_read}" * bool(last_read)
    return Filter(rows, f"claim.rowid IN ({rows})", f"(+subject IN {terms} OR +value IN {terms})")


@dataclass(frozen=True)
class Newest:
    index: Index
    source: Source
    columns: str
    ties: str  # the order within a day
    values: Mapping[str, object]
    condition: str = "TRUE"  # must lead to no index
    filters: Sequence[Filter] = ()
    first: Day = UNDATED
    last: Day = LAST_DAY
    effort: Effort = field(default_factory=Effort)  # for the allowance
    resort: Filter | None = None  # lists a part of what passes, once that is used up
    terms: int = 0  # in the filters. Each day's query reads them all, so many make listing the better way.

    def __iter__(self) -> Iterator[Row]:
        last, allowance = self.last, max(_FIRST_ALLOWANCE, self.terms * _ROWS_FOR_A_TERM)
        while last >= self.first:
            narrow = next((one for one in self.filters if self.has_fewer(one.rows, allowance)), None)
            if not narrow and self.resort and self.effort.most is not None and allowance >= self.effort.most:
                narrow, self.effort.is_cut = self.resort, True
            if narrow:
                conditions = [narrow.listed, *(one.tested for one in self.filters if one is not narrow)]
                where = " AND ".join(["+day BETWEEN :first AND :last", self.condition, *conditions])
                sql = f"SELECT {self.columns} FROM {self.source.from_list} WHERE {where}"
                yield from self.each(f"{sql} ORDER BY +day DESC, {self.ties}", last=last)
                return
            reached = self._day_before(last, allowance)
            while (day := self._day_before(last)) is not None and day >= (reached or self.first):
                where = " AND ".join(["day = :day", self.condition, *(one.tested for one in self.filters)])
                sql = f"SELECT {self.columns} FROM {self.source.from_days} WHERE {where} ORDER BY {self.ties}"
                yield from self.each(sql, day=day)
                last = day - 1
            if day is None:
                return
            allowance *= 2

    def has_fewer(self, rows: str, than: int) -> bool:
        return not any(self.each(f"SELECT 1 FROM ({rows}) LIMIT 1 OFFSET :skipped", skipped=than - 1))

    def each(self, sql: str, **values: object) -> Iterator[Any]:
        period = {"first": self.first, "last": self.last}
        with closing(self.index.database.execute(sql, {**period, **self.values, **values})) as cursor:
            yield from cursor

    def _day_before(self, last: Day, skipped: int = 0) -> Day | None:
        """That of the newest row up to `last`, but for some."""
        sql = f"SELECT day FROM {self.source.dated} WHERE day BETWEEN ? AND ? ORDER BY day DESC LIMIT 1 OFFSET ?"
        return next(iter(self.index.column(sql, self.first, last, skipped)), None)
