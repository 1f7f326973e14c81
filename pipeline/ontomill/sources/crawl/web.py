"""Single pages under the crawler's rules, for code that is not asynchronous."""

import atexit
from collections.abc import Callable, Iterable
from contextlib import ExitStack
from dataclasses import replace
from typing import Self
from urllib.parse import urldefrag

from anyio.from_thread import start_blocking_portal

from ontomill.formats.urls import host_of
from ontomill.model.errors import OntomillError, PageError
from ontomill.model.records import Page, SkippedPage
from ontomill.sources.crawl.fetcher import Fetcher, FetchError, Request, Response, Scope, absolute_url, open_client
from ontomill.sources.crawl.navigator import as_page
from ontomill.sources.rendering.browser import NoBrowser
from ontomill.sources.rendering.renderer import Renderer


class Web(ExitStack):
    """All requests share each host's pace and its `robots.txt`. `hosts` are allowed besides a page's own."""

    def __init__(self, hosts: Iterable[str] = (), delay: float = 0, render: bool = False) -> None:
        super().__init__()
        self._hosts = set(map(host_of, hosts))
        self._delay = delay
        self._renders = render

    def __enter__(self) -> Self:
        self._portal = portal = self.enter_context(start_blocking_portal())
        self._fetcher = Fetcher(self.enter_context(portal.wrap_async_context_manager(open_client())))
        self._renderer = self.enter_context(portal.wrap_async_context_manager(Renderer(self._fetcher)))
        atexit.register(self.close)  # Closed any later, by a reader left half way, it would wait for a frozen thread.
        self.callback(atexit.unregister, self.close)
        return self

    def scope(self, url: str | None) -> Scope:
        return Scope({host_of(url or ""), *self._hosts}, self._delay)

    def fetch(self, url: str, scope: Scope, may_follow: Callable[[str], bool] | None = None) -> Response:
        if not (address := absolute_url(url, "")):
            raise PageError("not a web address")
        return self._portal.call(self._fetcher.fetch, Request(address), scope, None, may_follow)

    def page(self, url: str) -> Page | SkippedPage:
        try:
            page = as_page(self.fetch(url, self.scope(url)), Request(url))
        except PageError as error:
            return skipped(url, error)
        route = self._renders and urldefrag(url).fragment  # by which a script may choose what to draw
        return self.drawn(replace(page, url=f"{page.url}#{route}") if route else page)

    def drawn(self, page: Page | SkippedPage, scope: Scope | None = None) -> Page | SkippedPage:
        """After its scripts have run, if that was asked for."""
        if not self._renders or isinstance(page, SkippedPage) or page.format != "html":
            return page
        try:
            return self._portal.call(self._renderer.render, page, scope or self.scope(page.url))
        except NoBrowser as error:
            raise OntomillError(str(error)) from None
        except PageError as error:
            return replace(skipped(page.url, error), id=page.id, origin=page.origin)


def skipped(url: str | None, error: PageError) -> SkippedPage:
    return SkippedPage(error.reason, error.detail, url=url, origin=url or "", failed=isinstance(error, FetchError))
