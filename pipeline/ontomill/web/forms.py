"""What the lists have in common: filters that are kept in the address, pages, and downloads."""

from dataclasses import dataclass
from math import ceil
from typing import ClassVar

from pydantic import BaseModel, ConfigDict, Field

from ontomill.kb.briefing.selection import Selection, period_of
from ontomill.kb.query.effort import Effort
from ontomill.model.errors import InputError
from ontomill.web.downloads import TableFormat
from ontomill.web.rendering import link

MAX_FILTER_CHARACTERS = 2000
REPORTS_IN_A_LIST = 10  # read for each event
_MAX_PAGE = 1_000_000


@dataclass(frozen=True)
class Paging:
    page: int
    size: int
    total: int | None = None  # None: it is only known whether more follow
    has_more: bool = False

    @classmethod
    def within(cls, page: int, size: int, total: int) -> "Paging":
        """The last page stands in for one past it."""
        page = max(min(page, ceil(total / size)), 1)
        return cls(page, size, total, page * size < total)

    @property
    def offset(self) -> int:
        return (self.page - 1) * self.size

    @property
    def pages(self) -> int | None:
        return None if self.total is None else max(ceil(self.total / self.size), 1)


class ListForm(BaseModel):
    model_config = ConfigDict(str_strip_whitespace=True, str_max_length=MAX_FILTER_CHARACTERS)
    path: ClassVar[str]

    entity: str = ""
    entity_class: str = Field(default="", alias="class")
    since: str = ""
    until: str = ""
    site: str = ""
    page: int = Field(default=1, ge=1, le=_MAX_PAGE)
    exact: bool = False  # count and rank all, however long that takes
    download: TableFormat | None = None

    @property
    def filters(self) -> dict[str, object]:
        return self.model_dump(exclude_defaults=True, exclude={"page", "download", "exact"})

    def link_to(self, **changes: object) -> str:
        """To the first page, unless another is asked for."""
        kept = {"exact": "true"} if self.exact and "page" in changes else {}
        return link(self.path, **self.filters | kept | changes)

    def effort(self, most: int) -> Effort:
        return Effort(None if self.exact else most)

    def check_period(self) -> None:
        if self.since and self.until and period_of(self.since)[0] > period_of(self.until)[1]:
            raise InputError(f"The period from {self.since} until {self.until} is empty. Swap the dates.")


class TableForm(ListForm):
    place: str = ""
    as_of: str = ""
    all: bool = False

    def selection(self) -> Selection:
        entities = tuple(filter(None, (self.entity, self.place)))
        kind, site = self.entity_class or None, self.site or None
        return Selection(entities, kind, site, self.since, self.until, self.as_of, self.all)
