"""Crawls sites side by side in a background thread, and hands over their pages as one stream."""

import asyncio
import threading
from collections.abc import Generator, Sequence
from concurrent.futures import Future
from contextlib import closing, suppress
from pathlib import Path

from ontomill.model.records import Page, SkippedPage
from ontomill.sources.crawl.archive import Archive
from ontomill.sources.crawl.fetcher import Fetcher, open_client
from ontomill.sources.crawl.navigator import Navigator, SiteCrawl
from ontomill.sources.rendering.renderer import Renderer

MAX_SITES_AT_ONCE = 50
_PAGES_AHEAD = 32

Found = Page | SkippedPage


def crawl(sites: Sequence[SiteCrawl], archive_folder: Path) -> Generator[Found, None, None]:
    """Closing the generator stops the crawl."""
    pages: asyncio.Queue[Found | Exception | None] = asyncio.Queue(_PAGES_AHEAD)
    started: Future[asyncio.Task[None]] = Future()

    async def main() -> None:
        started.set_result(task := asyncio.create_task(_crawl_all(sites, archive_folder, pages)))
        with suppress(asyncio.CancelledError):
            await task

    thread = threading.Thread(target=lambda: asyncio.run(main()), daemon=True)
    thread.start()
    loop = started.result().get_loop()
    try:
        while (found := asyncio.run_coroutine_threadsafe(pages.get(), loop).result()) is not None:
            if isinstance(found, Exception):
                raise found
            yield found
    finally:
        loop.call_soon_threadsafe(started.result().cancel)
        thread.join()


async def _crawl_all(sites: Sequence[SiteCrawl], folder: Path, pages: asyncio.Queue[Found | Exception | None]) -> None:
    slots = asyncio.Semaphore(MAX_SITES_AT_ONCE)

    async def walk(navigator: Navigator) -> None:
        async with slots:
            async for page in navigator.pages():
                await pages.put(page)

    try:
        with closing(Archive(folder)) as archive:
            async with (
                open_client() as client,
                Renderer(fetcher := Fetcher(client)) as renderer,
                asyncio.TaskGroup() as group,
            ):
                for site in sites:
                    group.create_task(walk(Navigator(site, fetcher, renderer, archive)))
        await pages.put(None)
    except Exception as error:
        await pages.put(error.exceptions[0] if isinstance(error, ExceptionGroup) else error)
    await asyncio.Event().wait()  # The loop must live until the reader has emptied the queue.
