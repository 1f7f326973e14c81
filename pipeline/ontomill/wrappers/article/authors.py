"""The article's own authors, one name each."""

import re
from collections.abc import Iterable, Iterator

from lxml.html import HtmlElement

from ontomill.wrappers.article.blocks import is_small, read_blocks, text_of
from ontomill.wrappers.article.declarations import Declarations
from ontomill.wrappers.article.surroundings import label_of, near_headline

MAX_BYLINE_LENGTH = 1000

_MOST_WORDS_IN_NAME = 6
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
_WORK = "written|posted|reported|story|words|text|analysis|kommentar"
_BY = rf"(?:(?:{_WORK})\s+)?(?:by|von|par|por|av|af|door|oleh|di|autor(?:in)?|authors?)"
_LEAD_IN = re.compile(rf"^(?:[\w ]{{2,20}}[:：]\s*|{_BY}\s+)", re.IGNORECASE)
_BYLINE = re.compile(r"(?:By|BY|Von|Par|Por) [A-ZÀ-Þ][^\s.]*\.? [A-ZÀ-Þ]")
_NOT_PART_OF_NAME = re.compile(r"https?://\S+|www\.\S+|\S*@\S+|\([^()]*\)|（[^（）]*）")
_BETWEEN_NAMES = re.compile(r"\s*[,;|/•·、，]\s*|\s+(?:and|AND|&|und|et|og|och|dan|ve|и|with|[-–—])\s+")
_BETWEEN_FULL_NAMES = re.compile(r"\s+(?:y|e|a|i|en|ja)\s+")  # these also join the parts of one surname
_NAME_SUFFIX = re.compile(r",\s*(?=(?:Jr|Sr|II|III|Inc|Ltd)\b)")
_PLACE_AFTER_NAME = re.compile(r"(\w \w[^\s,]*), (?!Reuters|Bloomberg)[A-ZÀ-Þ][a-zß-ÿ]+$")
_NO_NAME = re.compile(
    r"(?i)^(?:share|tweet|follow|subscribe|print|e-?mail|comments?|contact|updated|published|posted|read|more|view|"
    r"about|teilen|partager|compartir)\b|^(?:admin\w*|unknown|none|null|undefined|authors?|by|staff|facebook|twitter|"
    r"ph\.?d\.?|m\.?[ds]\.?|r\.?d?n?|mph|mba)$|\d{3}|\s\d\d?$|\d[:.]\d|\d \w+ ago|[{}<>=©]"
)
_JOB_TITLE = re.compile(r"(?i)\b(?:correspondent|editor|reporter|writer|columnist|contributor|korrespondent\w*)$")
_AUTHOR_LABEL = re.compile(r"author|byline|(?<![a-z])(?:autor|auteur|writer)")
_OTHER_LABEL = re.compile(r"bio|image|img|avatar|photo|descr|job|role|title|social|follow|date|time")


def find_authors(root: HtmlElement, declared: Declarations) -> tuple[str, ...]:
    """From the first source that names anyone. The publisher gives way to a full name in a later source."""
    publishers = {name.casefold() for name in (*declared.meta("og:site_name"), *declared.linked("publisher"))}
    fallback: tuple[str, ...] = ()
    for bylines in _sources(root, declared):
        names = _names(bylines, publishers)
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
    lines = [block.text for block in read_blocks(byline) if _names([block.text], set())]
    return [line for line in lines[:1] if len(line) <= _LONGEST_SHOWN_BYLINE]


def _names(bylines: Iterable[str], publishers: set[str]) -> tuple[str, ...]:
    found: dict[str, str] = {}
    for byline in bylines:
        for name in [byline] if byline.casefold() in publishers else _split(byline[:MAX_BYLINE_LENGTH]):
            found.setdefault(name.casefold(), name)
    return tuple(found.values())


def _split(byline: str) -> Iterator[str]:
    byline = _NAME_SUFFIX.sub(" ", _NOT_PART_OF_NAME.sub(" ", byline)).strip()
    byline = _PLACE_AFTER_NAME.sub(r"\1", byline)
    for place, part in enumerate(_BETWEEN_NAMES.split(" ".join(byline.split()))):
        part = _without_lead_in(part.strip(" :-–—"))
        if place and _JOB_TITLE.search(part):
            continue
        halves = _BETWEEN_FULL_NAMES.split(part)
        yield from filter(_is_name, halves if all(" " in half for half in halves) else [part])


def _without_lead_in(part: str) -> str:
    """Keeps the particle of a bare surname, such as "Di Maria"."""
    rest = _LEAD_IN.sub("", part)
    return rest if " " in rest or ":" in part or part.lower().startswith(("by ", "von ")) else part


def _is_name(text: str) -> bool:
    has_letters = sum(map(str.isalpha, text)) > 1
    return has_letters and len(text.split()) <= _MOST_WORDS_IN_NAME and not _NO_NAME.search(text)
