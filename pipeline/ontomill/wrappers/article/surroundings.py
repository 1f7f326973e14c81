"""The part of a page around its headline, where the byline and the dateline stand."""

import re
from collections.abc import Iterator
from itertools import islice

from lxml import etree
from lxml.html import HtmlElement

from ontomill.wrappers.article.blocks import UNSEEN_TAGS, is_small

_ELEMENTS_AFTER, _ELEMENTS_BEFORE = 250, 25
_ELEMENTS_WITHOUT_HEADLINE = 2000
_MOST_HEADINGS = 10
_OTHER_TAGS = frozenset({*UNSEEN_TAGS, "aside", "nav", "figure"})
_OTHER_LABEL = re.compile(
    r"teaser|related|recommend|comment(?!ary)|sidebar|widget|promo|popular|trending|more-|read-?(?:more|next)|"
    r"caption|credit|(?<![a-z])card(?![a-z])"
)


def label_of(element: HtmlElement) -> str:
    """What the page's maker called the element."""
    return f"{element.get('class', '')} {element.get('id', '')}".lower()


def headings_of(root: HtmlElement) -> list[HtmlElement]:
    return list(filter(is_small, islice(root.iter("h1"), _MOST_HEADINGS)))


def main_heading(root: HtmlElement) -> HtmlElement | None:
    """The one most like the page's title, or else the longest. Others are logos, dialogues or further stories."""
    headings = headings_of(root)
    if len(headings) < 2:
        return next(iter(headings), None)
    titles = root.xpath("head/title/text() | head/meta[@property='og:title']/@content")
    titled = set(words_of(" ".join(titles)))

    def rank(heading: HtmlElement) -> tuple[int, int]:
        words = words_of(heading.text_content())
        shared = sum(len(word) for word in words if word in titled)
        return shared if 2 * shared > sum(map(len, words)) and len(words) > 1 else 0, len(" ".join(words))

    return max(headings, key=rank)


def words_of(text: str) -> list[str]:
    return re.findall(r"\w+", text.casefold())


def near_headline(root: HtmlElement) -> Iterator[HtmlElement]:
    """The elements after the headline, then a few before it. Leaves out teasers, comments and the like."""
    heading = main_heading(root)
    own_parts = set() if heading is None else set(heading.iterancestors())
    elements = _own_elements(root, own_parts)
    before: list[HtmlElement] = []
    for element in elements:
        if element is heading:
            break
        before.append(element)
    if heading is None:
        yield from before[:_ELEMENTS_WITHOUT_HEADLINE]
    else:
        yield from islice(elements, _ELEMENTS_AFTER)
        yield from reversed([element for element in before if element not in own_parts][-_ELEMENTS_BEFORE:])


def _own_elements(root: HtmlElement, own_parts: set[HtmlElement]) -> Iterator[HtmlElement]:
    in_article = any(part.tag == "article" for part in own_parts)
    walk = etree.iterwalk(root, events=("start",))
    for _, element in walk:
        if element in own_parts or element.tag in ("html", "body", "h1"):
            yield element
        elif (element.tag == "article" and in_article) or _is_aside(element) or _is_teaser(element):
            walk.skip_subtree()
        else:
            yield element


def _is_aside(element: HtmlElement) -> bool:
    return element.tag in _OTHER_TAGS or _OTHER_LABEL.search(label_of(element)) is not None


def _is_teaser(element: HtmlElement) -> bool:
    heading = next(element.iter("h2", "h3", "h4"), None) if element.tag in ("article", "li") else None
    return heading is not None and bool(heading.xpath("ancestor::a | .//a"))
