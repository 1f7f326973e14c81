"""Single requests under the crawler's rules, for code that is not asynchronous."""

from collections.abc import Callable
from contextlib import ExitStack
from typing import Self

from anyio.from_thread import start_blocking_portal

from ontomill.formats.urls import host_of
from ontomill.model.errors import PageError
from ontomill.model.records import Page, SkippedPage
from ontomill.sources.crawl.fetcher import Fetcher, FetchError, Request, Response, Scope, absolute_url, open_client
from ontomill.sources.crawl.navigator import as_page


class Web(ExitStack):
    """All requests share each host's pace and its `robots.txt`. `hosts` are allowed besides a page's own."""

    def __init__(self, hosts: frozenset[str] = frozenset(), delay: float = 0) -> None:
        super().__init__()
        self._hosts = hosts
        self._delay = delay

    def __enter__(self) -> Self:
        self._portal = self.enter_context(start_blocking_portal())
        self._fetcher = Fetcher(self.enter_context(self._portal.wrap_async_context_manager(open_client())))
        return self

    def scope(self, url: str) -> Scope:
        return Scope({host_of(url), *self._hosts}, self._delay)

    def fetch(self, url: str, scope: Scope, may_follow: Callable[[str], bool] | None = None) -> Response:
        if not (address := absolute_url(url, "")):
            raise PageError("not a web address")
        return self._portal.call(self._fetcher.fetch, Request(address), scope, None, may_follow)

    def page(self, url: str) -> Page | SkippedPage:
        try:
            return as_page(self.fetch(url, self.scope(url)), Request(url))
        except PageError as error:
            return skipped(url, error)


def skipped(url: str, error: PageError) -> SkippedPage:
    return SkippedPage(error.reason, error.detail, url=url, origin=url, failed=isinstance(error, FetchError))
