"""The article's own authors, one name each."""

import re
from collections.abc import Iterable, Iterator

from lxml.html import HtmlElement

from ontomill.wrappers.article.blocks import is_small, read_blocks, text_of
from ontomill.wrappers.article.bylines import MAX_BYLINE_LENGTH, names_in
from ontomill.wrappers.article.declarations import Declarations
from ontomill.wrappers.article.surroundings import label_of, near_headline

_LONGEST_SHOWN_BYLINE = 150
_AUTHOR_TAGS = [
    "author",
    "article:author",
    "og:article:author",
    "parsely-author",
    "sailthru.author",
    "dc.creator",
    "dcterms.creator",
    "citation_author",
    "byl",
    "cxenseparse:author",
]
_BYLINE = re.compile(r"(?:By|BY|Von|Par|Por) [A-ZÀ-Þ][^\s.]*\.? [A-ZÀ-Þ]")
_AUTHOR_LABEL = re.compile(r"author|byline|(?<![a-z])(?:autor|auteur|writer)")
_OTHER_LABEL = re.compile(r"bio|image|img|avatar|photo|descr|job|role|title|social|follow|date|time")


def find_authors(root: HtmlElement, declared: Declarations, language: str | None) -> tuple[str, ...]:
    """From the first source that names anyone. The publisher gives way to a full name in a later source."""
    publishers = {name.casefold() for name in (*declared.meta("og:site_name"), *declared.linked("publisher"))}
    organizations = {name.casefold() for name in declared.organizations()}
    fallback: tuple[str, ...] = ()
    for bylines in _sources(root, declared):
        names = _names(bylines, organizations, language)
        others = [name for name in names if name.casefold() not in publishers]
        if others and (not fallback or any(" " in name for name in others)):
            return names
        fallback = fallback or names
    return fallback


def _sources(root: HtmlElement, declared: Declarations) -> Iterator[list[str]]:
    yield declared.linked("author")
    yield from map(declared.meta, _AUTHOR_TAGS)
    yield from _shown_bylines(root)


def _shown_bylines(root: HtmlElement) -> Iterator[list[str]]:
    unmarked = []
    for element in near_headline(root):
        if _marks_author(element) and is_small(element):
            yield _byline_texts(element)
        elif _BYLINE.match(text := (element.text or "").strip()) and len(text) <= _LONGEST_SHOWN_BYLINE:
            unmarked.append(text)
    yield [text for text in unmarked[:1] if not text.endswith(".")]


def _marks_author(element: HtmlElement) -> bool:
    if "author" in element.get("rel", "") or "author" in element.get("itemprop", ""):
        return True
    label = label_of(element)
    return bool(_AUTHOR_LABEL.search(label)) and not _OTHER_LABEL.search(label)


def _byline_texts(byline: HtmlElement) -> list[str]:
    if byline.tag == "meta":
        return [byline.get("content", "")]
    if byline.tag == "a":
        return [text_of(link) for link in (byline, *byline.itersiblings("a")) if _marks_author(link)]
    if len(byline.text_content().strip()) > MAX_BYLINE_LENGTH:
        return []
    if named := byline.findall(".//*[@itemprop='name']"):
        return [element.get("content") or text_of(element) for element in named]
    links = [link for link in byline.iter("a") if _marks_author(link) or _AUTHOR_LABEL.search(link.get("href", ""))]
    if texts := [text for link in links if (text := text_of(link))]:
        return texts
    lines = [block.text for block in read_blocks(byline) if any(names_in(block.text, None))]
    return [line for line in lines[:1] if len(line) <= _LONGEST_SHOWN_BYLINE]


def _names(bylines: Iterable[str], organizations: set[str], language: str | None) -> tuple[str, ...]:
    found: dict[str, str] = {}
    for byline in bylines:
        for name in [byline] if byline.casefold() in organizations else names_in(byline, language):
            found.setdefault(name.casefold(), name)
    return tuple(found.values())
