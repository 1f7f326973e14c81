"""The headline, without the site's name."""

import re

from lxml.html import HtmlElement

from ontomill.formats.urls import site_of
from ontomill.model.records import Page
from ontomill.wrappers.article.blocks import text_of
from ontomill.wrappers.article.declarations import Declarations
from ontomill.wrappers.article.surroundings import headings_of, main_heading, words_of

MAX_TITLE_LENGTH = 1000

_SEPARATOR = re.compile(r"\s(?:[-–—·•»/~*]|::)\s|\s?(?:[|｜：]|--)\s?")
_BAR = re.compile(r"\s[|｜]\s|｜")
_SHORTEST_SITE_NAME = 3
_MOST_WORDS_IN_SITE_NAME = 5
_SHORTEST_TELLING_WORD = 4
_LEAST_WORDS_IN_HEADLINE = 3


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
    confirmed = sorted((heading for heading in headings if _squashed(heading) in _squashed(window)), key=len)
    stated = shared if not headline or (shared and _is_better(shared, headline, window, headings)) else headline
    if stated and (heading := main_heading(root)) is not None and (shown := first([text_of(heading)])):
        others = [other for other in (window, shared, headline, *declared.linked("name")) if other != stated]
        if _shown_is_better(shown, stated, window, others, bool(headline)):
            return shown
    return stated or first(confirmed[::-1] + headings) or window or next(iter(confirmed), None)


def _shown_is_better(shown: str, stated: str, window: str, others: list[str], has_headline: bool) -> bool:
    """Whether the visible headline beats the metadata. What only repeats the window's title is for search engines."""
    if _squashed(shown) == _squashed(stated) or len(words_of(shown)) < _LEAST_WORDS_IN_HEADLINE * shown.isascii():
        return False
    if any(_squashed(stated[: mark.start()]) == _squashed(shown) for mark in _SEPARATOR.finditer(stated)):
        return True  # The rest names the section or the site.
    telling = ({word for word in words_of(text) if len(word) >= _SHORTEST_TELLING_WORD} for text in (shown, stated))
    is_related = bool(set.intersection(*telling)) or _squashed(stated) in _squashed(shown)
    is_confirmed = _squashed(shown) in map(_squashed, others)
    is_for_search = _squashed(stated) == _squashed(window) and _squashed(shown) not in _squashed(stated)
    if is_confirmed:
        return is_for_search or not is_related
    return is_for_search and is_related and not has_headline and _squashed(stated) not in _squashed(shown)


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
    last = _squashed(_SEPARATOR.split(title)[-1])
    if _squashed(title) in headlines and not (last and any(site.startswith(last) for site in site_names)):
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
