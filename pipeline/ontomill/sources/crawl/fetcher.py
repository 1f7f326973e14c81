"""HTTP for the crawler: one request at a time per host, within robots.txt, with retries and limits."""

import asyncio
import time
from collections import defaultdict
from collections.abc import Collection, Mapping
from dataclasses import dataclass, field
from datetime import UTC, datetime
from email.utils import parsedate_to_datetime
from importlib.metadata import version
from urllib.parse import urldefrag, urljoin, urlsplit

import httpx
from protego import Protego

from ontomill.formats.html import MAX_PAGE_BYTES
from ontomill.formats.urls import host_of, tidy_url
from ontomill.model.errors import PageError
from ontomill.sources.content import too_large

PRODUCT_TOKEN = "ontomill"
DEFAULT_DELAY = 1.0
MAX_REQUEST_SECONDS = 60.0
MAX_REDIRECTS = 5
MAX_ATTEMPTS = 3
MAX_WAIT_SECONDS = 300  # for Retry-After and Crawl-delay; a host that asks for more is left for the next run
MAX_FAILURES_IN_A_ROW = 5
MAX_ROBOTS_BYTES = 512 << 10  # RFC 9309 asks for at least 500 KiB
FIRST_BACK_OFF = 1.0

_TRANSIENT = {408, 429, 500, 502, 503, 504}
_REDIRECTS = {301, 302, 303, 307, 308}
_READ_TYPES = ("html", "xml", "text/plain", "gzip", "octet-stream")  # pages, feeds and sitemaps


class FetchError(PageError):
    """The server, not the page, is at fault, so another run may succeed."""


@dataclass(frozen=True)
class Request:
    url: str
    form: str | None = None  # the body of a POST


@dataclass(frozen=True)
class Response:
    url: str  # after redirects
    status: int
    headers: Mapping[str, str]  # with lower-case names
    body: bytes
    fetched: str


@dataclass
class _Host:
    turn: asyncio.Lock = field(default_factory=asyncio.Lock)
    free_at: float = 0
    failures: int = 0
    given_up: str | None = None


@dataclass(frozen=True)
class Scope:
    hosts: Collection[str]
    delay: float


class Fetcher:
    def __init__(self, client: httpx.AsyncClient) -> None:
        self._client = client
        self._hosts: dict[str, _Host] = defaultdict(_Host)
        self._robots: dict[str, asyncio.Task[Protego]] = {}

    async def fetch(self, request: Request, scope: Scope, validators: Mapping[str, str] | None = None) -> Response:
        """A 200 or a 304; anything else is a `PageError`. Every hop of a redirect is checked like the first."""
        for _ in range(MAX_REDIRECTS + 1):
            robots = await self.robots(request.url, scope)
            if not robots.can_fetch(request.url, PRODUCT_TOKEN):
                raise PageError("disallowed by robots.txt")
            delay = max(scope.delay, min(robots.crawl_delay(PRODUCT_TOKEN) or 0, MAX_WAIT_SECONDS))
            response = await self._attempt(request, delay, validators or {})
            if response.status == httpx.codes.OK or (validators and response.status == httpx.codes.NOT_MODIFIED):
                return response
            if response.status not in _REDIRECTS:
                raise PageError(f"HTTP {response.status}")
            keeps_method = response.status in (httpx.codes.TEMPORARY_REDIRECT, httpx.codes.PERMANENT_REDIRECT)
            request = Request(_redirect_target(response, scope), request.form if keeps_method else None)
        raise PageError("too many redirects", f"the limit is {MAX_REDIRECTS}")

    async def robots(self, url: str, scope: Scope) -> Protego:
        address = urljoin(url, "/robots.txt")
        if address not in self._robots:
            self._robots[address] = asyncio.create_task(self._read_robots(address, scope))
        return await self._robots[address]

    async def _read_robots(self, url: str, scope: Scope) -> Protego:
        """RFC 9309, 2.3.1: no file allows everything, and one that cannot be reached allows nothing."""
        try:
            for _ in range(MAX_REDIRECTS + 1):
                response = await self._attempt(Request(url), scope.delay, {}, cut_at=MAX_ROBOTS_BYTES)
                if httpx.codes.is_success(response.status):
                    return Protego.parse(response.body.decode("utf-8-sig", "replace"))
                if response.status not in _REDIRECTS:
                    break
                url = _redirect_target(response, scope)
        except PageError as error:
            raise FetchError("robots.txt is unreachable", str(error)) from None
        return Protego.parse("")

    async def _attempt(
        self, request: Request, delay: float, headers: Mapping[str, str], cut_at: int | None = None
    ) -> Response:
        host = self._hosts[host_of(request.url)]
        async with host.turn:
            if host.given_up:
                raise FetchError("host given up", host.given_up)
            for attempt in range(MAX_ATTEMPTS):
                await asyncio.sleep(host.free_at - time.monotonic())
                pause = FIRST_BACK_OFF * 2**attempt
                try:
                    async with asyncio.timeout(MAX_REQUEST_SECONDS):
                        response = await self._send(request, headers, cut_at)
                    if response.status not in _TRANSIENT and not httpx.codes.is_server_error(response.status):
                        host.failures = 0
                        return response
                    failure, pause = FetchError(f"HTTP {response.status}"), max(pause, _retry_after(response))
                except (TimeoutError, httpx.TimeoutException):
                    failure = FetchError("timed out", f"the limit is {MAX_REQUEST_SECONDS:g} s a request")
                except (httpx.HTTPError, httpx.InvalidURL) as error:
                    failure = FetchError("connection failed", str(error) or type(error).__name__)
                finally:
                    host.free_at = time.monotonic() + delay
                if pause > MAX_WAIT_SECONDS:
                    host.given_up = f"it asked for a pause of {pause:.0f} s"
                    break
                host.free_at = time.monotonic() + max(delay, pause)
            host.failures += 1
            if host.failures >= MAX_FAILURES_IN_A_ROW:
                host.given_up = f"{host.failures} pages in a row failed"
            raise failure

    async def _send(self, request: Request, headers: Mapping[str, str], cut_at: int | None) -> Response:
        if request.form is not None:
            headers = {"Content-Type": "application/x-www-form-urlencoded"}
        method, body = "GET" if request.form is None else "POST", bytearray()
        sent = {name: value.encode("latin-1", "replace") for name, value in headers.items()}
        async with self._client.stream(method, request.url, content=request.form, headers=sent) as response:  # type: ignore[arg-type]
            if response.is_success:
                content_type = response.headers.get("content-type", "text/html").lower()
                if not cut_at and not any(word in content_type for word in _READ_TYPES):
                    raise PageError("not a page", content_type)
                async for chunk in response.aiter_bytes():
                    body += chunk
                    if cut_at and len(body) > cut_at:
                        break
                    if len(body) > MAX_PAGE_BYTES:
                        raise too_large()
        now = datetime.now(UTC).isoformat(timespec="microseconds")
        return Response(request.url, response.status_code, dict(response.headers), bytes(body[:cut_at]), now)


def open_client() -> httpx.AsyncClient:
    headers = {"User-Agent": f"{PRODUCT_TOKEN}/{version('ontomill')}", "Accept-Encoding": "gzip"}
    return httpx.AsyncClient(headers=headers, timeout=MAX_REQUEST_SECONDS, limits=httpx.Limits(max_connections=None))


def absolute_url(base: str, reference: str) -> str | None:
    """As the crawler requests it: tidied, with no fragment."""
    try:
        url = tidy_url(urljoin(base, reference.strip()))
    except ValueError:
        return None
    return url and urldefrag(url).url


def _redirect_target(response: Response, scope: Scope) -> str:
    url = absolute_url(response.url, response.headers.get("location", ""))
    if url is None or host_of(url) not in scope.hosts:
        remedy = f"to follow it, start there or add {urlsplit(url).netloc} to the site's hosts" if url else ""
        raise PageError("redirected off the site", remedy)
    return url


def _retry_after(response: Response) -> float:
    value = response.headers.get("retry-after", "").strip()
    try:
        return float(value) if value.isdecimal() else parsedate_to_datetime(value).timestamp() - time.time()
    except ValueError:
        return 0
