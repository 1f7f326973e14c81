"""Where a page, a feed or a sitemap leads."""

import gzip
import io
import re
import zlib
from collections.abc import Iterator
from dataclasses import dataclass
from enum import IntEnum
from itertools import islice
from urllib.parse import urlsplit

import feedparser
import webencodings
from lxml.html import HtmlElement

from ontomill.formats.html import MAX_PAGE_BYTES
from ontomill.model.errors import PageError
from ontomill.sources.crawl.fetcher import MAX_SITEMAP_BYTES, Response, absolute_url
from ontomill.sources.crawl.sitemaps import Entry, newest_pages, newest_sitemaps, read_entries

MAX_LINKS = 50_000  # of one page, feed or sitemap, as sitemaps.org has it

_FEED_TYPES = ("application/rss+xml", "application/atom+xml", "application/rdf+xml")
_NOT_PAGES = re.compile(
    r"(?i)\.(jpe?g|png|gif|webp|avif|svg|ico|pdf|docx?|xlsx?|pptx?|zip|mp[34]|m4a|mov|webm|ogg|css|js|json|woff2?|ics)$"
)
_NEXT_WORDS = re.compile(r"(?i)\W*(next|older|more)( (page|posts|articles|stories|results))?\W*|[›»→]")
_ROOT_ELEMENT = re.compile(r"<(?:[\w.-]+:)?([A-Za-z][\w.-]*)")
_SNIFFED_BYTES = 16 << 10
_GZIP_MAGIC = b"\x1f\x8b"


class Via(IntEnum):
    """How a URL was found. At one depth, the earlier kinds are fetched first."""

    START = 0
    FEED = 1
    FEED_ENTRY = 2
    SITEMAP = 3
    LINK = 4
    NEXT_PAGE = 5
    SITEMAP_ENTRY = 6


@dataclass(frozen=True, slots=True)
class Link:
    url: str
    via: Via
    rank: float = 0  # among links of its kind, the lowest first


def page_links(root: HtmlElement, url: str) -> Iterator[Link]:
    for element, target in anchors(root, url):
        relations = element.get("rel", "").lower().split()
        if "alternate" in relations and element.get("type", "").lower() in _FEED_TYPES:
            via = Via.FEED
        elif "next" in relations or _is_next_page(element):
            via = Via.NEXT_PAGE
        elif element.tag != "link":
            via = Via.LINK
        else:
            continue
        yield Link(target, via)


def anchors(root: HtmlElement, url: str) -> Iterator[tuple[HtmlElement, str]]:
    """Each link that may lead to a page, with its address."""
    base = base_url(root, url)
    for element in islice(root.iter("a", "area", "link"), MAX_LINKS):
        target = absolute_url(base, element.get("href", ""))
        if target and not _NOT_PAGES.search(urlsplit(target).path):
            yield element, target


def base_url(root: HtmlElement, url: str) -> str:
    base = root.find(".//base[@href]")
    return (None if base is None else absolute_url(url, base.get("href", ""))) or url


def _is_next_page(element: HtmlElement) -> bool:
    return re.search(r"\d", element.get("href", "")) is not None and bool(
        _NEXT_WORDS.fullmatch(element.text_content()[:40])
    )


def listed_links(response: Response) -> list[Link] | None:
    """The entries of a feed or sitemap, newest first; None for anything else. Their content types are unreliable."""
    body = _unpacked(response.body)
    start = webencodings.decode(body[:_SNIFFED_BYTES], webencodings.UTF8)[0]
    root = _ROOT_ELEMENT.search(re.sub(r"(?s)<!--.*?-->", "", start.replace("\0", "")))
    kind, via = root[1].lower() if root else "", Via.SITEMAP_ENTRY
    if kind in ("rss", "feed", "rdf"):
        entries, via = _feed_entries(body), Via.FEED_ENTRY
    elif kind == "sitemapindex":
        entries, via = newest_sitemaps(read_entries(body)), Via.SITEMAP
    elif kind == "urlset":
        entries = newest_pages(read_entries(body), response.url)
    elif re.match(r"(?i)\s*https?://\S+\s", start + "\n") and root is None:
        entries = newest_pages([(url, "") for url in webencodings.decode(body, webencodings.UTF8)[0].split()], "")
    else:
        return None
    urls = ((absolute_url(response.url, url), rank) for url, rank in entries[:MAX_LINKS] if url)
    return [Link(url, via, rank) for url, rank in urls if url]


def _feed_entries(body: bytes) -> list[Entry]:
    if body.count(b"<item") + body.count(b"<entry") > MAX_LINKS or len(body) > MAX_PAGE_BYTES:
        raise PageError("too large", f"the limit is {MAX_LINKS:,} entries and {MAX_PAGE_BYTES >> 20} MB a feed")
    # As a stream, because feedparser would take bytes for a file's name.
    feed = feedparser.parse(io.BytesIO(body), sanitize_html=False, resolve_relative_uris=False)
    return [Entry(entry.get("link", ""), 0) for entry in feed.entries]


def _unpacked(body: bytes) -> bytes:
    if not body.startswith(_GZIP_MAGIC):
        return body
    try:
        body = gzip.GzipFile(fileobj=io.BytesIO(body)).read(MAX_SITEMAP_BYTES + 1)
    except (OSError, EOFError, zlib.error) as error:
        raise PageError("damaged archive", str(error)) from None
    if len(body) > MAX_SITEMAP_BYTES:
        raise PageError("too large", f"the limit is {MAX_SITEMAP_BYTES >> 20} MB a sitemap")
    return body
