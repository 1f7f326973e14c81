"""The links that lead to a list's other pages."""

import re
from collections.abc import Iterator
from urllib.parse import parse_qsl, urlsplit

from lxml.html import HtmlElement
from w3lib.url import canonicalize_url

_PAGE = r"page|paged|pagenum(?:ber)?|pageno|pg|seite|pagina|strana"
_PAGE_IN_URL = re.compile(
    rf"(?i)[?&](?:{_PAGE}|p|offset|start|from|skip)=\d+(?=&|$)|/(?:{_PAGE})[-_/]?\d+(?:/|\.\w+)?$"
)
_FIRST_PAGE = re.compile(rf"(?i)(?<=[?&])(?:(?:{_PAGE})=1|(?:offset|start|from|skip)=0)(?:&|$)|(?:{_PAGE})/1/?$")
_NEXT = (
    r"next|older|weiter|nächste|suivante?|siguiente|successiv[ao]|próxim[ao]|volgende|nästa|další|następna|次へ|下一页"
)
_NEXT_TEXT = re.compile(
    rf"(?i)\W*(?:page )?(?:{_NEXT})(?: (?:\d+ )?(?:page|posts|entries|articles|stories|results|seite|\d+))?\W*|[›»→>]+"
)
_MORE_TEXT = re.compile(r"(?i)\W*(?:(?:load|show|see) more|more|mehr)\b.{0,20}")
_NEXT_LABEL = re.compile(r"(?i)(?<![a-z])next(?![a-z])")
_PAGER_LABEL = re.compile(r"(?i)pagina|pager|paging|page-?(?:num|nav|link)|(?<![a-z])pages(?![a-z])")


def page_key(url: str) -> str:
    """The same for the spellings of one page: a list's first is also linked as `?page=1`."""
    return _FIRST_PAGE.sub("", canonicalize_url(url)).rstrip("?&/")


def further_pages(links: list[tuple[HtmlElement, str]], url: str) -> Iterator[str]:
    for element, target in links:
        text = " ".join(element.text_content().split())
        is_same_list = _list_of(target) == _list_of(url)
        is_next = "next" in element.get("rel", "").lower().split() or _NEXT_TEXT.fullmatch(text)
        if is_next or (not any(map(str.isalnum, text)) and _NEXT_LABEL.search(_labels(element, 1))):
            yield target
        elif text.isdecimal():
            is_numbered = is_same_list and (_PAGE_IN_URL.search(target) or len(text) < len("2000"))
            if is_numbered or _PAGER_LABEL.search(_labels(element, 3)):
                yield target
        elif is_same_list and _PAGE_IN_URL.search(target) and _MORE_TEXT.fullmatch(text):
            yield target


def _list_of(url: str) -> tuple[str, list[tuple[str, str]]]:
    """The address without its page's number."""
    parts = urlsplit(_PAGE_IN_URL.sub(lambda found: found[0][0], url))
    return parts.path.rstrip("/"), sorted(parse_qsl(parts.query))


def _labels(element: HtmlElement, levels: int) -> str:
    around = [element, *element.iterancestors()][: levels + 1]
    return " ".join(part.get(name, "") for part in around for name in ("class", "id", "aria-label", "title"))
