"""When the article was first published, as precisely as the page says it."""

import re
from collections.abc import Iterator

from lxml.html import HtmlElement

from ontomill.formats.dates import announces_update, day_in_url, find_written_date, read_timestamp
from ontomill.model.records import Page
from ontomill.wrappers.article.blocks import is_small, text_of
from ontomill.wrappers.article.declarations import Declarations
from ontomill.wrappers.article.surroundings import label_of, near_headline

_PUBLISHED_TAGS = [
    "article:published_time",
    "og:article:published_time",
    "og:published_time",
    "article:published",
    "article.published",
    "datepublished",
    "pubdate",
    "publishdate",
    "publish-date",
    "publish_date",
    "publication_date",
    "published_time",
    "published_at",
    "parsely-pub-date",
    "sailthru.date",
    "cxenseparse:publishtime",
    "cxenseparse:recs:publishtime",
    "dc.date.issued",
    "dcterms.issued",
    "citation_publication_date",
    "dcterms.created",
    "dcterms.date",
    "dc.date",
    "date",
]
_DATE_LABEL = re.compile(r"date|datum|fecha|time(?!line|r)|publish|posted|byline|meta|tarih")
_OTHER_DATE_LABEL = re.compile(r"(?<![a-z])update|modif|expir|current|today")


def find_published(page: Page, root: HtmlElement, declared: Declarations, language: str | None) -> str | None:
    """ISO 8601. A day that the page gives without a time stays a day."""
    stamps = [*declared.linked("datePublished"), *declared.meta(*_PUBLISHED_TAGS), *_microdata(root)]
    readings = [reading for stamp in stamps if (reading := read_timestamp(stamp))]
    if readings:
        return _most_precise(readings)
    others = _other_dates(page, root, declared, stamps, language)
    return next(filter(None, others), None)


def _most_precise(readings: list[str]) -> str:
    """The first reading, unless another of the same day adds the time or the offset."""
    day = readings[0][: len("YYYY-MM-DD")]
    return max((reading for reading in readings if reading.startswith(day)), key=len)


def _microdata(root: HtmlElement) -> list[str]:
    """Teasers carry the same property, so only the nearest to the headline counts."""
    if not root.xpath("//@itemprop[contains(., 'datePublished')]"):
        return []
    marked = (element for element in near_headline(root) if "datePublished" in element.get("itemprop", ""))
    element = next(marked, root.find("head/meta[@itemprop='datePublished']"))
    return [] if element is None else [element.get("content") or element.get("datetime") or text_of(element)]


def _other_dates(
    page: Page, root: HtmlElement, declared: Declarations, stamps: list[str], language: str | None
) -> Iterator[str | None]:
    yield from (find_written_date(stamp, language) for stamp in stamps)
    yield from map(read_timestamp, declared.linked("dateCreated"))
    yield page.published
    yield from _shown_dates(root, language)
    yield day_in_url(page.url or "")


def _shown_dates(root: HtmlElement, language: str | None) -> Iterator[str | None]:
    lines: list[str] = []
    updates: set[HtmlElement] = set()
    for element in near_headline(root):
        label = label_of(element)
        if element in updates or _is_other_date(element, label):
            updates.update(element.iter() if is_small(element) and len(element) == 1 else ())
            continue
        if element.tag == "time":
            yield read_timestamp(element.get("datetime", ""))
        elif element.tag == "abbr" and "published" in label:  # the hAtom microformat
            yield read_timestamp(element.get("title", ""))
        if (element.tag == "time" or _DATE_LABEL.search(label)) and is_small(element):
            yield _time_within(element, find_written_date(text_of(element), language))
        lines += filter(None, (element.text, None if announces_update(element.text or "") else element.tail))
    lines += root.findtext("head/title", "").split("|")[1:]
    yield from (find_written_date(line, language, alone=True) for line in lines)


def _is_other_date(element: HtmlElement, label: str) -> bool:
    """By its name, or by the words that lead up to it."""
    if _OTHER_DATE_LABEL.search(f"{label} {element.get('itemprop', '').lower()}") and "publish" not in label:
        return True
    own = element.text or ""
    if element.tag != "time" and not re.search(r"\d{4}", own):
        return False
    previous, parent = element.getprevious(), element.getparent()
    if previous is None:
        before = "" if parent is None else parent.text or ""
    else:
        before = (previous.tail or "").strip() or (text_of(previous) if is_small(previous) else "")
    return announces_update(re.split(r"\d", before)[-1] + " " + re.split(r"\d", own)[0]) and (
        element.tag == "time" or not re.search(r"\d{4}.*\d{4}", own)
    )


def _time_within(element: HtmlElement, written: str | None) -> str | None:
    """A `<time>` of the day that a dateline shows may add the time or the offset."""
    stamps = (read_timestamp(time.get("datetime", "")) for time in element.iter("time"))
    return written and _most_precise([written, *filter(None, stamps)])
