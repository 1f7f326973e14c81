"""A sitemap's entries, the newest first as far as can be told."""

import re
from contextlib import suppress
from datetime import datetime
from typing import NamedTuple

from lxml import etree

from ontomill.formats.dates import in_utc

_DATE_IN_URL = re.compile(r"(?<!\d)((?:19|20)\d\d)(?:(?:[-/_]|&m\w*=)?(0[1-9]|1[0-2])(?:[-/_]?[0-3]\d)?)?(?![\da-z])")
_WORDPRESS = re.compile(r"wp-sitemap|[?&]sitemap=")  # Its lists run from the oldest to the newest.
_NO_ARTICLES = re.compile(r"(?i)taxonom|categor|(?<![a-z])(?:tags?|users?|authors?|pages?(?![=/]))(?![a-z])")


class Entry(NamedTuple):
    url: str
    rank: float  # Over all of a site's sitemaps, the lowest is fetched first.


def read_entries(body: bytes) -> list[tuple[str, str]]:
    """The address and date of each entry of a sitemap or an index."""
    parser = etree.XMLParser(recover=True, resolve_entities=False, no_network=True)
    root = etree.fromstring(body.removeprefix(b"\xef\xbb\xbf").lstrip(), parser)
    return [
        (entry.findtext("{*}loc") or "", entry.findtext(".//{*}publication_date") or entry.findtext("{*}lastmod") or "")
        for entry in (() if root is None else root.iterchildren("{*}url", "{*}sitemap"))
    ]


def newest_pages(entries: list[tuple[str, str]], sitemap_url: str) -> list[Entry]:
    """Pages with no date follow. Where their order is unknown, they are taken from both ends of each list in turn."""
    is_wordpress, last = bool(_WORDPRESS.search(sitemap_url)), len(entries) - 1
    ranked = (
        Entry(url, -_time(date) or -_time_in(url) or (0 if is_wordpress else min(place, last - place)))
        for place, (url, date) in enumerate(entries[::-1] if is_wordpress else entries)
    )
    return sorted(ranked, key=lambda entry: entry.rank)


def newest_sitemaps(entries: list[tuple[str, str]]) -> list[Entry]:
    """Lists of tags and authors come last. Of a numbered series with equal dates, the ends come first."""
    series: dict[str, list[str]] = {}
    for url, _ in entries:
        series.setdefault(re.sub(r"\d+", "", url), []).append(url)
    turns = {}
    for urls in series.values():
        for place, url in enumerate(sorted(urls, key=_numbers, reverse=True)):
            turns[url] = place if _WORDPRESS.search(url) else min(2 * place, 2 * (len(urls) - place) - 1)

    def order(entry: tuple[str, str]) -> tuple[bool, float, float, int]:
        url, date = entry
        name = url.partition("//")[2].partition("/")[2]
        return bool(_NO_ARTICLES.search(name)), -_time(date), -_time_in(url), turns[url]

    return [Entry(url, 0) for url, _ in sorted(entries, key=order)]


def _numbers(url: str) -> list[tuple[int, str]]:
    return [(len(digits), digits) for digits in re.findall(r"\d+", url)]


def _time(date: str) -> float:
    """Of a W3C date, which may be a year or a month. 0 if it is none."""
    date = date.strip()
    with suppress(ValueError, OverflowError):
        return max(0, datetime.fromisoformat(in_utc(date + "-01-01"[len(date) - 4 :])).timestamp()) if date else 0
    return 0


def _time_in(url: str) -> float:
    """A bare year counts only as a folder or a parameter: "sitemap-2019.xml" may be the 2019th."""
    found = _DATE_IN_URL.search(path := url.partition("//")[2].partition("/")[2])
    if not found or not (found[2] or path[found.end() : found.end() + 1] in ("/", "&")):
        return 0
    return _time(f"{found[1]}-{found[2] or '01'}")
