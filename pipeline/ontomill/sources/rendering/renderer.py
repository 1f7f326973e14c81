"""Runs a page's scripts until the page has settled."""

import asyncio
import time
from contextlib import AsyncExitStack, suppress
from dataclasses import replace
from typing import TYPE_CHECKING

from ontomill.model.records import FieldWarning, Page
from ontomill.sources.content import checked
from ontomill.sources.crawl.fetcher import Fetcher, FetchError, Scope
from ontomill.sources.rendering.browser import NoBrowser, start_browser

if TYPE_CHECKING:
    from playwright.async_api import Browser
    from playwright.async_api import Page as Tab

    from ontomill.sources.rendering.traffic import ScriptCache, Traffic

MAX_BUSY_SECONDS = 30.0  # for which a script may hold the browser
MAX_RENDER_SECONDS = 300.0  # with the pauses between requests
MAX_PAGES_AT_ONCE = 4

_QUIET_SECONDS = 0.5
_PATIENT_SECONDS = 3.0  # while a timer runs or the page is blank
_LOOK_SECONDS = 0.1
_BLANK_LENGTH = 40
_FILE_URL = "http://saved-page.invalid/"
_PRELUDE = """(() => {
  for (const name of ["RTCPeerConnection", "webkitRTCPeerConnection", "WebTransport"]) delete window[name];
  const set = window.setTimeout;
  window.__ontomillDue = 0;
  window.setTimeout = (action, delay, ...rest) => {
    if (delay <= 3000) window.__ontomillDue = Math.max(window.__ontomillDue, performance.now() + Number(delay));
    return set(action, delay, ...rest);
  };
})()"""
_STATE = """() => [
  document.getElementsByTagName("*").length + " " + document.documentElement.textContent.length,
  document.body ? document.body.innerText.length : 0,
  document.readyState !== "complete" || performance.now() < window.__ontomillDue,
]"""


class Renderer(AsyncExitStack):
    """The browser starts with the first page. Each page has a fresh profile."""

    def __init__(self, fetcher: Fetcher) -> None:
        super().__init__()
        self._fetcher = fetcher
        self._browser: Browser | NoBrowser | None = None
        self._scripts: ScriptCache | None = None
        self._starting = asyncio.Lock()
        self._slots = asyncio.Semaphore(MAX_PAGES_AT_ONCE)

    async def browser(self) -> "Browser":
        """Raises `NoBrowser`."""
        async with self._starting:
            if isinstance(self._browser, NoBrowser):
                raise NoBrowser(self._browser.detail)
            if self._browser is None or not self._browser.is_connected():
                try:
                    self._browser = await start_browser(self)
                except NoBrowser as error:
                    self._browser = error
                    raise
            return self._browser

    async def render(self, page: Page, scope: Scope) -> Page:
        """With a warning for each need of its scripts that was refused. Raises `PageError`."""
        browser = await self.browser()
        from playwright.async_api import Error

        from ontomill.sources.rendering.traffic import ScriptCache, Traffic

        if self._scripts is None:
            self._scripts = ScriptCache()
        url = page.url if page.url and page.url.startswith(("http://", "https://")) else _FILE_URL
        traffic = Traffic(url, page.content, self._fetcher, scope, self._scripts)
        try:
            async with self._slots:
                html, has_settled = await _draw(browser, traffic)
        except TimeoutError:
            raise FetchError("timed out", f"a script held the browser for {MAX_BUSY_SECONDS:g} s") from None
        except Error as error:
            raise FetchError("rendering failed", error.message.splitlines()[0]) from None
        notes = traffic.warnings() + ([] if has_settled else [f"it was still loading after {MAX_RENDER_SECONDS:g} s"])
        warnings = (*page.warnings, *(FieldWarning(None, note) for note in notes))
        moved = page.url if traffic.url == url else traffic.url
        return replace(page, content=checked(html), url=moved, warnings=warnings)


async def _draw(browser: "Browser", traffic: "Traffic") -> tuple[str, bool]:
    async with await browser.new_context(service_workers="block", accept_downloads=False) as context:
        await context.route("**/*", lambda route: route.abort())  # the requests of pop-ups
        await context.add_init_script(_PRELUDE)
        tab = await context.new_page()
        await tab.route("**/*", traffic.answer)
        try:
            await tab.goto(traffic.url, wait_until="commit", timeout=MAX_BUSY_SECONDS * 1000)
            has_settled = await _settle(tab, traffic)
            return await asyncio.wait_for(tab.content(), MAX_BUSY_SECONDS), has_settled
        finally:
            for task in list(traffic.pending):
                task.cancel()


async def _settle(tab: "Tab", traffic: "Traffic") -> bool:
    """Waits until nothing is asked and nothing changes. A ticker, which never rests, is given only a little time."""
    from playwright.async_api import Error

    started = changed = time.monotonic()
    shape, length, is_waiting = None, 0, True
    while (now := time.monotonic()) - started < MAX_RENDER_SECONDS and not tab.is_closed():
        before, shape = shape, None
        with suppress(Error):  # A script is leaving for another page.
            shape, length, is_waiting = await asyncio.wait_for(tab.evaluate(_STATE), MAX_BUSY_SECONDS)
        if shape is None or shape != before:
            changed = time.monotonic()
        if before is None:
            traffic.last_answer = max(traffic.last_answer, changed) if shape else traffic.last_answer
        patience = _PATIENT_SECONDS if is_waiting or length < _BLANK_LENGTH else _QUIET_SECONDS
        last_sign = max(traffic.last_answer, min(changed, traffic.last_answer + _PATIENT_SECONDS))
        if not traffic.pending and now - last_sign > patience:
            return True
        await asyncio.sleep(_LOOK_SECONDS)
    return False
