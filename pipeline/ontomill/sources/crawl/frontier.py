"""The order in which a site's URLs are fetched."""

import heapq
from collections.abc import Iterator
from dataclasses import dataclass, field
from enum import IntEnum

from w3lib.url import canonicalize_url

from ontomill.sources.crawl.fetcher import Request
from ontomill.sources.crawl.links import Via

MAX_KNOWN_URLS = 200_000


class Promise(IntEnum):
    """The page budget goes to what is new first."""

    TARGET = 0  # fits the site's patterns
    UNKNOWN = 1
    ASIDE = 2  # linked only from a target, or a sitemap that must wait for the pages of newer ones
    FETCHED_BEFORE = 3


@dataclass(frozen=True, order=True, slots=True)
class Visit:
    promise: Promise
    depth: int
    via: Via
    rank: float
    number: int
    request: Request = field(compare=False)


class Frontier:
    def __init__(self) -> None:
        self._heap: list[Visit] = []
        self._seen: set[tuple[str, str | None]] = set()

    @property
    def is_full(self) -> bool:
        return len(self._seen) >= MAX_KNOWN_URLS

    def is_new(self, request: Request) -> bool:
        """True once for each request, whatever the order of its query's parameters."""
        key = canonicalize_url(request.url), request.form
        if key in self._seen or self.is_full:
            return False
        self._seen.add(key)
        return True

    def add(self, request: Request, promise: Promise, depth: int, via: Via, rank: float) -> None:
        heapq.heappush(self._heap, Visit(promise, depth, via, rank, len(self._seen), request))

    def __iter__(self) -> Iterator[Visit]:
        while self._heap:
            yield heapq.heappop(self._heap)
