"""The headline, without the site's name."""

import re

from lxml.html import HtmlElement

from ontomill.formats.urls import site_of
from ontomill.model.records import Page
from ontomill.wrappers.article.blocks import text_of
from ontomill.wrappers.article.declarations import Declarations
from ontomill.wrappers.article.surroundings import headings_of

MAX_TITLE_LENGTH = 1000

_SEPARATOR = re.compile(r"\s(?:[-–—·•»/~*]|::)\s|\s?(?:[|｜：]|--)\s?")
_BAR = re.compile(r"\s[|｜]\s|｜")
_SHORTEST_SITE_NAME = 3
_MOST_WORDS_IN_SITE_NAME = 5


def find_title(page: Page, root: HtmlElement, declared: Declarations) -> str | None:
    site_names = _site_names(page, declared)
    headings = [text for heading in headings_of(root) if (text := text_of(heading))]
    headlines = declared.linked("headline")
    known = {*map(_squashed, headings + headlines)}

    def first(candidates: list[str]) -> str:
        usable = (text for text in candidates if len(text) <= MAX_TITLE_LENGTH and _squashed(text) not in site_names)
        return _completed(_without_site(next(filter(None, usable), ""), site_names, known), headlines + headings)

    headline = first(headlines)
    shared = first(declared.meta("og:title", "twitter:title", "dc.title", "citation_title"))
    window = first([text_of(title) for title in root.iter("title") if not title.xpath("ancestor::svg")])
    if headline and shared:
        return shared if _is_better(shared, headline, window, headings) else headline
    confirmed = sorted((heading for heading in headings if heading in window), key=len, reverse=True)
    return headline or shared or first(confirmed + headings) or window or None


def _is_better(shared: str, headline: str, window: str, headings: list[str]) -> bool:
    """The title for sharing wins if the headline only adds a kicker, or was written for search engines."""
    shared, headline = _squashed(shared), _squashed(headline)
    return shared in headline or (headline == _squashed(window) and shared in map(_squashed, headings))


def _site_names(page: Page, declared: Declarations) -> set[str]:
    names = [*declared.meta("og:site_name", "application-name"), *declared.linked("publisher")]
    if host := site_of(page.url or ""):
        names += [host, max(host.split("."), key=len)]
    return {name for name in map(_squashed, names) if name}


def _without_site(title: str, site_names: set[str], headlines: set[str]) -> str:
    if _squashed(title) in headlines and not _is_site_name(_SEPARATOR.split(title)[-1], site_names):
        return title
    for separator in _SEPARATOR.finditer(title):
        before, after = title[: separator.start()], title[separator.end() :]
        if before and (_squashed(before) in headlines or _is_site_name(after, site_names)):
            return before
        if after and _squashed(before) in site_names and separator[0] != "：":
            return after
    return max(_BAR.split(title), key=len)


def _is_site_name(text: str, site_names: set[str]) -> bool:
    if _SEPARATOR.search(text) or len(text.split()) > _MOST_WORDS_IN_SITE_NAME:
        return False
    name = _squashed(text)
    return len(name) >= _SHORTEST_SITE_NAME and any(site.startswith(name) or site in name for site in site_names)


def _completed(title: str, others: list[str]) -> str:
    """The whole of a title that was cut short with an ellipsis."""
    start = title.removesuffix("...").removesuffix("…").strip()
    if start == title:
        return title
    return next((other for other in others if other.startswith(start) and len(other) > len(title)), title)


def _squashed(text: str) -> str:
    return re.sub(r"\W+", "", text).casefold()
