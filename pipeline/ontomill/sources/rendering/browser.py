"""Finds and starts a Chrome or Chromium that has no network of its own."""

import os
import shutil
from contextlib import AsyncExitStack
from pathlib import Path
from typing import TYPE_CHECKING

from ontomill.sources.crawl.fetcher import FetchError

if TYPE_CHECKING:
    from playwright.async_api import Browser

SETTING = "ONTOMILL_BROWSER"

_COMMANDS = ("chromium", "chromium-browser", "google-chrome", "google-chrome-stable", "chrome", "microsoft-edge")
_CHANNELS = ("chrome", "msedge")  # Playwright knows where macOS and Windows keep these.
_FLAGS = [
    "--host-resolver-rules=MAP * ~NOTFOUND",  # also for bare IP addresses
    "--no-proxy-server",
    "--force-webrtc-ip-handling-policy=disable_non_proxied_udp",
    "--webrtc-ip-handling-policy=disable_non_proxied_udp",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--disable-quic",
    "--disable-gpu",
    "--no-first-run",
]
_REMEDY = f"Install Chrome or Chromium, run `playwright install chromium`, or set {SETTING} to a browser's path."


class NoBrowser(FetchError):
    def __init__(self, detail: str) -> None:
        super().__init__("no browser", detail)


async def start_browser(stack: AsyncExitStack) -> "Browser":
    """It lives as long as `stack`. Raises `NoBrowser`."""
    try:
        from playwright.async_api import Error, async_playwright
    except ImportError:
        raise NoBrowser('rendering needs Playwright. In ontomill\'s folder, run `pip install ".[render]"`.') from None
    chromium = (await stack.enter_async_context(async_playwright())).chromium
    candidates: list[tuple[str | None, str | None]] = []  # a path or a channel
    if named := os.environ.get(SETTING):
        candidates.append((shutil.which(named) or named, None))
    else:
        candidates += [(path, None) for path in dict.fromkeys(map(shutil.which, _COMMANDS)) if path]
        candidates += [(None, None)] if Path(chromium.executable_path).exists() else []
    is_root = hasattr(os, "geteuid") and os.geteuid() == 0  # Chromium refuses its sandbox to root.
    cause = None
    for path, channel in candidates + [(None, channel) for channel in _CHANNELS if not named]:
        try:
            browser = await chromium.launch(
                executable_path=path, channel=channel, args=_FLAGS, chromium_sandbox=not is_root, handle_sigint=False
            )
        except Error as error:
            cause = cause or (None if channel else error.message.splitlines()[0])
        else:
            return await stack.enter_async_context(browser)
    raise NoBrowser(f"none could be started ({cause}). {_REMEDY}" if cause else f"none was found. {_REMEDY}")
