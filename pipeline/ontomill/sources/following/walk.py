"""Walks lists page by page, and gives the pages that hold the rows of a table. Nothing is fetched twice."""

import heapq
import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from hashlib import sha256

from ontomill.formats.html import is_script_shell, parse_html
from ontomill.formats.urls import host_of
from ontomill.model.errors import PageError
from ontomill.model.records import Page, SkippedPage
from ontomill.sources.crawl.fetcher import Request, Scope, absolute_url
from ontomill.sources.crawl.links import Via, anchors, listed_links
from ontomill.sources.crawl.navigator import as_page
from ontomill.sources.crawl.web import Web, skipped
from ontomill.sources.following.details import Items, Links, Place, link_groups
from ontomill.sources.following.pagination import further_pages, page_key

MAX_TRIED_GROUPS = 5
_TRIES_IN_GROUP = 2

Found = Page | SkippedPage


@dataclass(frozen=True)
class Wanted:
    """What a wrapper says of a page. With no wrapper, the layout of the list alone decides."""

    has_records: Callable[[Page], bool] = lambda _: False
    is_item: Callable[[Page], bool] | None = None


class Walk:
    def __init__(self, web: Web, wanted: Wanted, max_pages: int) -> None:
        self.left = 0  # addresses that were not fetched for want of budget
        self._web = web
        self._wanted = wanted
        self._budget = max_pages
        self._seen: set[str] = set()
        self._contents: set[bytes] = set()
        self._tried: dict[str, Found] = {}  # fetched to see what their kind of link leads to

    def pages(self, start: str) -> Iterator[Found]:
        """The list's own pages if they have the records, or else its items' pages, in the list's order."""
        scope, items, has_records, is_first = self._web.scope(start), None, False, True
        waiting: list[tuple[list[int], str]] = [([], start)]
        while waiting:
            address = heapq.heappop(waiting)[1]
            found = self._tried.pop(address, None) or self._fetch(address, scope)
            if isinstance(found, list):
                yield from self._items([url for url, via in found if via is not Via.SITEMAP], scope)
                further = {url for url, via in found if via is Via.SITEMAP}
            elif isinstance(found, Page) and (links := _links(found, scope)) is not None:
                further = set(further_pages(links, found.url or ""))
                has_records = self._wanted.has_records(found) if is_first else has_records
                groups = {} if has_records else link_groups([link for link in links if link[1] not in further])
                items = items or self._choose_items(groups, scope)
                alike = items.among(groups) if items else set()
                if not items:
                    yield found
                yield from self._items([url for _, url in links if url in alike], scope)
            else:
                yield from [found] if found else []
                further = set()
            is_first = False
            for url in further:
                heapq.heappush(waiting, ([int(digits[:9]) for digits in re.findall(r"\d+", url)], url))

    def _choose_items(self, groups: dict[Place, list[str]], scope: Scope) -> Items | None:
        """The likeliest group that leads to what the wrapper reads. If none does, its warnings on the first tell."""
        if is_item := self._wanted.is_item:
            for place, urls in list(groups.items())[:MAX_TRIED_GROUPS]:
                for url in urls[:_TRIES_IN_GROUP]:
                    if isinstance(found := self._fetch(url, scope), Page | SkippedPage):
                        self._tried[url] = found
                    if isinstance(page := self._tried.get(url), Page) and is_item(page):
                        return Items.of(place, urls)
        return next((Items.of(place, urls) for place, urls in groups.items() if len(urls) > 1), None)

    def _items(self, urls: list[str], scope: Scope) -> Iterator[Found]:
        for url in urls:
            found = self._tried.pop(url, None) or (host_of(url) in scope.hosts and self._fetch(url, scope))
            if isinstance(found, Page | SkippedPage):
                yield found

    def _fetch(self, url: str, scope: Scope) -> Found | list[tuple[str, Via]] | None:
        """A page, or the entries of a feed or sitemap. None for what came before, also under another address."""
        if not self._is_new(url):
            return None
        if not self._budget:
            self.left += 1
            return None
        self._budget -= 1
        try:
            response = self._web.fetch(url, scope, lambda target: _key(target) == _key(url) or self._is_new(target))
            if (listed := listed_links(response)) is not None:
                return [(link.url, link.via) for link in listed if host_of(link.url) in scope.hosts]
            page = self._web.drawn(as_page(response, Request(url)), scope)
        except PageError as error:
            return None if error.reason == "fetched before" else skipped(url, error)
        if isinstance(page, Page) and not is_script_shell(page.content):
            if (digest := sha256(page.content.encode("utf-8", "replace")).digest()) in self._contents:
                return None
            self._contents.add(digest)
        return page

    def _is_new(self, url: str) -> bool:
        is_new = _key(url) not in self._seen
        self._seen.add(_key(url))
        return is_new


def _key(url: str) -> str:
    return page_key(absolute_url(url, "") or url)


def _links(page: Page, scope: Scope) -> Links | None:
    """To other pages on the allowed hosts. None if the page cannot be read, which its extraction reports."""
    try:
        found = anchors(parse_html(page.content), page.url or "")
        return [(element, url) for element, url in found if host_of(url) in scope.hosts and url != page.url]
    except PageError:
        return None
