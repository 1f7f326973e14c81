"""Walks one site from its start pages, through index pages, feeds and sitemaps, to its targets."""

import asyncio
from collections import Counter
from collections.abc import AsyncIterator, Callable, Iterable
from dataclasses import dataclass, field, replace
from urllib.parse import urljoin

from lxml.html import HtmlElement

from ontomill.formats.html import is_script_shell, parse_html, script_shell
from ontomill.formats.urls import host_of, matches_pattern
from ontomill.model.errors import PageError
from ontomill.model.project import Site
from ontomill.model.records import FieldWarning, Page, SkippedPage
from ontomill.sources.content import decode_page, format_of
from ontomill.sources.crawl.archive import RENDERED_HEADER, Archive
from ontomill.sources.crawl.fetcher import Fetcher, FetchError, Request, Response, Scope, absolute_url
from ontomill.sources.crawl.forms import search_requests
from ontomill.sources.crawl.frontier import Frontier, Promise, Visit
from ontomill.sources.crawl.links import Link, Via, listed_links, page_links
from ontomill.sources.rendering.browser import NoBrowser
from ontomill.sources.rendering.renderer import Renderer

MAX_SITEMAPS = 50  # per site and run, newest first
_SHARE_FOR_SITEMAPS = 0.2  # of the page budget, before any page that they list
_LEAST_SITEMAPS = 4

IsTarget = Callable[[Page, HtmlElement], bool]


@dataclass
class SiteCrawl:
    site: Site
    delay: float
    is_target: IsTarget
    counts: Counter[str] = field(default_factory=Counter)  # "fetched", and "left" for want of budget


class Navigator:
    def __init__(self, crawl: SiteCrawl, fetcher: Fetcher, renderer: Renderer, archive: Archive) -> None:
        self._crawl = crawl
        self._site = crawl.site
        self._scope = Scope(crawl.site.named_hosts, crawl.delay)
        self._fetcher = fetcher
        self._renderer = renderer
        self._archive = archive
        self._frontier = Frontier()
        self._requests = 0
        self._sitemaps = 0
        self._guessed: set[str] = set()

    async def pages(self) -> AsyncIterator[Page | SkippedPage]:
        search = self._site.search
        for url in (*self._site.start, *([search.url] if search else [])):
            self._follow(Request(absolute_url(url, "") or url), Via.START, 0)
        for visit in self._frontier:
            url = visit.request.url
            try:
                response = await self._obtain(visit)
                if response and (page := await self._read(visit, response)):
                    yield page
            except PageError as error:
                if error.reason == "host given up":
                    self._crawl.counts["left"] += 1
                elif url not in self._guessed or error.reason == "too large":
                    failed = isinstance(error, FetchError) or visit.via is Via.START
                    yield SkippedPage(error.reason, error.detail, url=url, origin=url, failed=failed)
            await asyncio.sleep(0)  # Reading from the archive never waits, and would starve the other sites.

    async def _obtain(self, visit: Visit) -> Response | None:
        archived = None if visit.request.form else self._archive.find(visit.request.url)
        if self._requests >= self._site.max_pages:
            # A target that was fetched before still goes on, in case it was never stored or the rules have changed.
            self._crawl.counts["left"] += visit.promise is not Promise.FETCHED_BEFORE
            return self._archive.read(archived) if archived and archived.is_target else None
        self._requests += 1
        earlier = self._archive.read(archived) if archived else None
        response = await self._fetcher.fetch(
            visit.request, self._scope, archived.validators if archived and earlier else None
        )
        self._crawl.counts["fetched"] += 1
        return earlier if earlier and response.status == 304 else response

    async def _read(self, visit: Visit, response: Response) -> Page | None:
        request = visit.request
        if (
            response.url != request.url
            and not self._frontier.is_new(Request(response.url))
            and visit.via is not Via.START
        ):
            return None  # It has its own turn.
        if (listed := listed_links(response)) is not None:
            self._archive.keep(request.url, response, is_target=False)
            self._follow_all(listed, visit)
            return None
        page = as_page(response, request)
        key = f"{request.url} {request.form}" if request.form else request.url
        if self._site.render and page.format == "html" and RENDERED_HEADER not in response.headers:
            page, response = await self._rendered(page, response, key)
        root = parse_html(page.content)
        is_target = page.format == "html" and self._crawl.is_target(page, root)
        self._archive.keep(key, response, is_target)
        search = self._site.search
        if visit.via is Via.START and search and request.url == absolute_url(search.url, ""):
            for query in search_requests(root, response.url, search):
                self._follow(query, Via.LINK, 0)
            if search.url not in self._site.start:
                return None
        # One article that the user named is no invitation to crawl its site.
        if not (visit.via is Via.START and is_target and not (self._site.pages or self._site.like)):
            self._follow_all(page_links(root, response.url), visit, from_target=is_target)
            if visit.via is Via.START:
                await self._follow_sitemaps(response.url)
        if not is_target and not self._site.render and is_script_shell(page.content):
            raise script_shell()
        return page if is_target else None

    async def _rendered(self, page: Page, response: Response, key: str) -> tuple[Page, Response]:
        """The response has no validators: an unchanged shell may draw something new."""
        try:
            page = await self._renderer.render(page, self._scope)
        except NoBrowser:
            archived = self._archive.find(key)
            if not (earlier := archived and self._archive.read(archived)) or RENDERED_HEADER not in earlier.headers:
                raise
            stale = FieldWarning(
                None, f"there is no browser, so it is read as it was rendered on {earlier.fetched[:10]}"
            )
            return replace(as_page(earlier, Request(key)), warnings=(stale,)), earlier
        headers = {"content-type": "text/html; charset=utf-8", RENDERED_HEADER: "yes"}
        return page, replace(
            response, url=page.url or "", headers=headers, body=page.content.encode("utf-8", "replace")
        )

    async def _follow_sitemaps(self, url: str) -> None:
        references = list((await self._fetcher.robots(url, self._scope)).sitemaps)
        if not references:
            references = [urljoin(url, "/sitemap.xml")]
            self._guessed.update(references)
        for reference in references:
            if sitemap := absolute_url(url, reference):
                self._follow(Request(sitemap), Via.SITEMAP, 0)

    def _follow_all(self, links: Iterable[Link], visit: Visit, from_target: bool = False) -> None:
        for link in () if self._frontier.is_full else links:
            # Further pages of one list, and the files that list a site, lie no deeper than where they were found.
            is_deeper = link.via not in (Via.NEXT_PAGE, Via.FEED, Via.SITEMAP)
            self._follow(Request(link.url), link.via, visit.depth + is_deeper, from_target, link.rank)

    def _follow(self, request: Request, via: Via, depth: int, from_target: bool = False, rank: float = 0) -> None:
        url, site = request.url, self._site
        if depth > site.max_depth or host_of(url) not in self._scope.hosts or _fits(url, site.exclude):
            return
        if (via is Via.SITEMAP and self._sitemaps >= MAX_SITEMAPS) or not self._frontier.is_new(request):
            return
        self._sitemaps += via is Via.SITEMAP
        archived = self._archive.find(url)
        if via is Via.START:
            promise = Promise.TARGET
        elif via is Via.SITEMAP and self._sitemaps > max(_LEAST_SITEMAPS, _SHARE_FOR_SITEMAPS * site.max_pages):
            promise = Promise.ASIDE
        elif archived and archived.is_target and via is not Via.NEXT_PAGE:
            promise = Promise.FETCHED_BEFORE
        elif _fits(url, site.pages):
            promise = Promise.TARGET
        else:
            promise = Promise.ASIDE if from_target else Promise.UNKNOWN
        self._frontier.add(request, promise, depth, via, rank)


def as_page(response: Response, request: Request) -> Page:
    content_type = response.headers.get("content-type")
    page_format = format_of(content_type)
    if page_format is None:
        raise PageError("not a page", content_type or "")
    content = decode_page(response.body, page_format, content_type or "text/html")
    page = Page(content, page_format, url=response.url, origin=response.url, fetched=response.fetched)
    # The answers to one form share its address, so each is known by what was sent.
    return replace(page, url=f"{response.url}#{request.form}") if request.form and request.url == response.url else page


def _fits(url: str, patterns: Iterable[str]) -> bool:
    return any(matches_pattern(url, pattern) for pattern in patterns)
