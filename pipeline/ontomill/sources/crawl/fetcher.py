"""HTTP for the crawler: one request at a time per host, within robots.txt, with retries and limits."""

import asyncio
import time
from collections import defaultdict
from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass, field, replace
from datetime import UTC, datetime
from email.utils import parsedate_to_datetime
from importlib.metadata import version
from urllib.parse import urldefrag, urljoin, urlsplit

import httpx
from protego import Protego

from ontomill.formats.html import MAX_PAGE_BYTES
from ontomill.formats.urls import host_of, tidy_url, without_session
from ontomill.model.errors import PageError
from ontomill.sources.crawl.robots import MAX_ROBOTS_BYTES, PRODUCT_TOKEN, leads_inward, read_robots
from ontomill.sources.http import decode_body, media_type

DEFAULT_DELAY = 1.0
MAX_REQUEST_SECONDS = 60.0
MAX_REDIRECTS = 5
MAX_ATTEMPTS = 3
MAX_WAIT_SECONDS = 300  # for Retry-After and Crawl-delay; a host that asks for more is left for the next run
MAX_FAILURES_IN_A_ROW = 5
MAX_SITEMAP_BYTES = 50 << 20  # unpacked, as sitemaps.org has it
MAX_ROBOTS_AGE = 24 * 3600  # seconds, as RFC 9309 has it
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
    script_headers: tuple[tuple[str, str], ...] | None = None  # set if a page's script asks: any answer will do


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
        self._robots: dict[str, tuple[float, asyncio.Task[Protego]]] = {}

    async def fetch(
        self,
        request: Request,
        scope: Scope,
        validators: Mapping[str, str] | None = None,
        may_follow: Callable[[str], bool] | None = None,
    ) -> Response:
        """A 200 or a 304; anything else is a `PageError`. Every hop of a redirect is checked like the first."""
        for _ in range(MAX_REDIRECTS + 1):
            robots = await self.robots(request.url, scope)
            if not robots.can_fetch(request.url, PRODUCT_TOKEN):
                raise PageError("disallowed by robots.txt")
            delay = max(scope.delay, robots.crawl_delay(PRODUCT_TOKEN) or 0)
            response = await self._attempt(request, delay, validators or {})
            if delay > max(scope.delay, MAX_WAIT_SECONDS):
                self._hosts[host_of(request.url)].given_up = f"its Crawl-delay is {delay:.0f} s"
            if response.status not in _REDIRECTS:
                is_unchanged = validators and response.status == httpx.codes.NOT_MODIFIED
                if response.status == httpx.codes.OK or is_unchanged or request.script_headers is not None:
                    return replace(response, url=without_session(response.url))
                raise PageError(f"HTTP {response.status}")
            request = _redirected(request, response, scope)
            if may_follow and not may_follow(request.url):
                raise PageError("fetched before")
        raise PageError("too many redirects", f"the limit is {MAX_REDIRECTS}")

    async def robots(self, url: str, scope: Scope) -> Protego:
        address, now = urljoin(url, "/robots.txt"), time.monotonic()
        if address not in self._robots or now - self._robots[address][0] > MAX_ROBOTS_AGE:
            self._robots[address] = now, asyncio.create_task(self._read_robots(address, scope))
        return await asyncio.shield(self._robots[address][1])  # Others wait for it too.

    async def _read_robots(self, address: str, scope: Scope) -> Protego:
        """RFC 9309, 2.3.1: no file allows everything, and one that cannot be reached allows nothing."""
        url = address
        try:
            for _ in range(MAX_REDIRECTS + 1):
                response = await self._attempt(Request(url), scope.delay, {}, cut_at=MAX_ROBOTS_BYTES)
                if httpx.codes.is_success(response.status):
                    return read_robots(response.body)
                if response.status not in _REDIRECTS or not (target := _location(response)):
                    break
                if host_of(url := target) not in scope.hosts and await asyncio.to_thread(leads_inward, address, url):
                    raise PageError("redirected to a private address")
        except PageError as error:
            raise FetchError("robots.txt is unreachable", str(error)) from None
        return read_robots(b"")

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
            headers = {"content-type": "application/x-www-form-urlencoded"}
        headers = {**headers, **dict(request.script_headers or ())}
        method, body = "GET" if request.form is None else "POST", b""
        sent = httpx.Headers({name: value.encode("latin-1", "replace") for name, value in headers.items()})  # type: ignore[arg-type]
        async with self._client.stream(method, request.url, content=request.form, headers=sent) as response:
            if response.is_success:
                content_type = (media_type(response.headers.get("content-type")) or "text/html").partition(";")[0]
                if not cut_at and request.script_headers is None and not any(w in content_type for w in _READ_TYPES):
                    raise PageError("not a page", content_type)
                is_page = request.script_headers is not None or (
                    "html" in content_type and "sitemap" not in request.url
                )
                limit = cut_at or (MAX_PAGE_BYTES if is_page else MAX_SITEMAP_BYTES)
                if len(body := await _read_body(response, limit)) > limit and not cut_at:
                    raise PageError("too large", f"the limit is {limit >> 20} MB")
        now = datetime.now(UTC).isoformat(timespec="microseconds")
        return Response(request.url, response.status_code, dict(response.headers), body, now)


async def _read_body(response: httpx.Response, limit: int) -> bytes:
    """Stops once it is past the limit."""
    raw = bytearray()
    async for chunk in response.aiter_raw():
        raw += chunk
        if len(raw) > limit:
            break
    body = decode_body(bytes(raw), response.headers.get("content-encoding", ""), limit, is_part=len(raw) > limit)
    return body.ljust(limit + 1) if len(raw) > limit else body


def open_client() -> httpx.AsyncClient:
    headers = {"User-Agent": f"{PRODUCT_TOKEN}/{version('ontomill')}", "Accept-Encoding": "gzip"}
    return httpx.AsyncClient(headers=headers, timeout=MAX_REQUEST_SECONDS, limits=httpx.Limits(max_connections=None))


def absolute_url(base: str, reference: str) -> str | None:
    """As the crawler requests it: tidied, with no fragment and no session token."""
    url = _resolved(base, reference)
    return url and without_session(url)


def _resolved(base: str, reference: str) -> str | None:
    try:
        url = tidy_url(urljoin(base, reference.strip()))
    except ValueError:
        return None
    return url and urldefrag(url).url


def _location(response: Response) -> str | None:
    """With its session token: a server may redirect until it gets one."""
    return _resolved(response.url, response.headers.get("location", ""))


def _redirected(request: Request, response: Response, scope: Scope) -> Request:
    url = _location(response)
    if url is None or host_of(url) not in scope.hosts:
        remedy = f"to follow it, start there or add {urlsplit(url).netloc} to the site's hosts" if url else ""
        raise PageError("redirected off the site", remedy)
    keeps_method = response.status in (httpx.codes.TEMPORARY_REDIRECT, httpx.codes.PERMANENT_REDIRECT)
    headers = request.script_headers and (request.script_headers if host_of(url) == host_of(request.url) else ())
    return Request(url, request.form if keeps_method else None, headers)


def _retry_after(response: Response) -> float:
    value = response.headers.get("retry-after", "").strip()
    try:
        return float(value) if value.isdecimal() else parsedate_to_datetime(value).timestamp() - time.time()
    except ValueError:
        return 0
