"""Answers the requests of one page in the browser, each through the crawler and within its rules."""

import asyncio
import time
from collections import Counter, OrderedDict
from contextlib import suppress

from playwright.async_api import Error, Route
from playwright.async_api import Request as BrowserRequest

from ontomill.formats.urls import host_of, tidy_url
from ontomill.model.errors import PageError
from ontomill.sources.crawl.fetcher import Fetcher, Request, Response, Scope

MAX_REQUESTS = 200
MAX_BYTES = 100 << 20
MAX_REPEATS = 2  # of one request; more is a script that polls
MAX_KEPT_BYTES = 64 << 20

_NEEDED = ("script", "xhr", "fetch", "document")
_OWN_HEADERS = ("user-agent", "cookie", "host", "accept-encoding", "content-length", "connection", "sec-", "if-")
_MOST_NAMED = 5


class ScriptCache(OrderedDict[str, Response]):
    """A site's pages share their scripts, which are therefore fetched once."""

    def keep(self, url: str, response: Response) -> None:
        self[url] = response
        while sum(len(kept.body) for kept in self.values()) > MAX_KEPT_BYTES:
            self.popitem(last=False)


class Traffic:
    def __init__(self, url: str, html: str, fetcher: Fetcher, scope: Scope, scripts: ScriptCache) -> None:
        self.url = url  # of the page that is shown, which a script may change
        self.last_answer = time.monotonic()
        self.pending: set[asyncio.Task[object]] = set()
        self._html: str | None = html
        self._fetcher = fetcher
        self._scope = scope
        self._scripts = scripts
        self._asked: Counter[tuple[str, bytes | None]] = Counter()
        self._bytes = 0
        self._strangers: set[str] = set()
        self._refusals: dict[str, str] = {}

    async def answer(self, route: Route) -> None:
        with suppress(Error):  # The page has gone meanwhile.
            request = route.request
            if self._html is not None and request.is_navigation_request():
                html, self._html = self._html, None
                await route.fulfill(body=html.encode("utf-8", "replace"), content_type="text/html; charset=utf-8")
            elif request.resource_type == "stylesheet":  # Bundlers stop at a style sheet that fails.
                await route.fulfill(body="", content_type="text/css")
            elif self._is_needed(request) and (response := await self._obtain(request)):
                headers = {name: response.headers[name] for name in ("content-type",) if name in response.headers}
                await route.fulfill(status=response.status, headers=headers, body=response.body)
            else:
                await route.abort("aborted")  # With any other cause, a navigation would show an error page.

    def warnings(self) -> list[str]:
        found = [f"its scripts asked for {url}: {cause}" for url, cause in sorted(self._refusals.items())]
        if self._strangers:
            hosts = ", ".join(sorted(self._strangers)[:_MOST_NAMED])
            found.insert(0, f"its scripts could not reach {hosts}. Allow a host with --host, or in the site's hosts.")
        return found[:_MOST_NAMED]

    def _is_needed(self, request: BrowserRequest) -> bool:
        if request.resource_type not in _NEEDED or request.method not in ("GET", "POST"):
            return False
        return not request.is_navigation_request() or request.frame.parent_frame is None

    async def _obtain(self, request: BrowserRequest) -> Response | None:
        if not (url := tidy_url(request.url)):
            return None
        if host_of(url) not in self._scope.hosts:
            self._strangers.add(host_of(url))
            return None
        self._asked[key := (url, request.post_data_buffer)] += 1
        if self._asked[key] > MAX_REPEATS:
            return None
        task = asyncio.current_task()
        assert task
        self.pending.add(task)
        try:
            response = self._scripts.get(url) or await self._fetch(url, request)
        except PageError as error:
            self._refusals["more" if error.reason == "too much" else url] = str(error)
            return None
        finally:
            self.pending.discard(task)
            self.last_answer = time.monotonic()
        if response.status >= 400:
            self._refusals[url] = f"HTTP {response.status}"
        elif request.is_navigation_request():
            self.url = response.url
        elif request.resource_type == "script":
            self._scripts.keep(url, response)
        return response

    async def _fetch(self, url: str, request: BrowserRequest) -> Response:
        if sum(min(count, MAX_REPEATS) for count in self._asked.values()) > MAX_REQUESTS or self._bytes > MAX_BYTES:
            raise PageError("too much", f"the limit is {MAX_REQUESTS} requests and {MAX_BYTES >> 20} MB a page")
        headers = tuple((name, value) for name, value in request.headers.items() if not name.startswith(_OWN_HEADERS))
        sent = (request.post_data_buffer or b"").decode(errors="replace") if request.method == "POST" else None
        response = await self._fetcher.fetch(Request(url, sent, headers), self._scope)
        self._bytes += len(response.body)
        return response
