"""What surrounds and interrupts an article: menus, captions, teasers, comments, adverts."""

import re
from collections import Counter
from functools import lru_cache
from typing import Literal

from lxml import etree
from lxml.html import HtmlElement

from ontomill.wrappers.article.blocks import BLOCK_TAGS, HEADINGS, read_blocks, weights_by_element
from ontomill.wrappers.article.surroundings import words_of

Certainty = Literal["likely", "certain"]

_MOST_PROSE_IN_FURNITURE = 0.4
_LEAST_WEIGHT_OF_PART = 600  # more than a teaser or a caption
_CERTAIN_TAGS = frozenset({"aside", "footer", "nav"})
_TAGS = frozenset({"audio", "canvas", "dialog", "figcaption", "form", "label", "menu", "object", "rp", "rt", "video"})
_ROLES = frozenset({"navigation", "complementary", "contentinfo", "banner", "dialog", "alert", "menu", "tooltip"})
_LABELLING_ATTRIBUTES = frozenset({"class", "id", "itemprop", "data-testid", "data-component"})
_FURNITURE_WORDS = re.compile(
    r"""\b(?:ads?|advert\w*|anzeige|author\w*|banner|bio|breadcrumbs?|byline|caption|consent|cookies?|copyright|credits?
    |cta|dateline|disclaimer|donat\w+|footer|gallery|menu|meta|modal|nav|navbar|navigation|newsletter|outbrain|popular
    |popup|print|promo\w*|recirc\w*|recommend\w*|related\w*|share|sharing|sidebar|signup|slideshow|social|sponsor\w*
    |subscribe|subscription|taboola|tags|teasers?|timestamp|toolbar|tooltip|trending|read\ (?:more|also)|more\ stories
    |sr\ only|visually\ hidden|screen\ reader)\b""",
    re.VERBOSE,
)
_COMMENT_WORDS = re.compile(r"\b(?:comments?|commentlist|disqus)\b")
_FILLER = re.compile(
    r"\b(?:the|our|most|about|leave|a|this|articles?|stor(?:y|ies)|posts?|content|links?|news|now|\d+)\b"
)
# Class names that say something about the content or its state, not what the element is.
_ASIDE_REMARK = re.compile(r"(?:tag|category|topic)-|.*(?:\b(?:has|with|no|is)[-_]|[:\[]|embed)")
_WORD = re.compile(r"[A-Z]?[a-z]+|[A-Z]+(?![a-z])")
_SPOKEN_ONLY = re.compile(r"(?i)sr-only|visually-?hidden|screen-?reader")
_HIDING_STYLE = re.compile(r"display: ?none")


def find_furniture(root: HtmlElement, heading: HtmlElement | None) -> set[HtmlElement]:
    """Whatever holds the headline is not furniture. Nor, on a name alone, is what holds much of the page's prose."""
    kept = {root, *root.findall("body"), *(() if heading is None else heading.iterancestors())}
    verdicts = {part: verdict for part in root.iter(etree.Element) if (verdict := _verdict(part)) and part not in kept}
    certain = {element for element, verdict in verdicts.items() if verdict == "certain"}
    weights = weights_by_element(block for block in read_blocks(root, certain) if block.is_prose)
    by_class: Counter[str | None] = Counter()  # an article may be cut into several boxes of one class
    for element in verdicts:
        if weights[element] >= _LEAST_WEIGHT_OF_PART and element.get("class"):
            by_class[element.get("class")] += weights[element]
    most = _MOST_PROSE_IN_FURNITURE * weights[root]
    return {
        element
        for element in verdicts
        if max(weights[element], by_class[element.get("class")]) <= most and not _is_in_sentence(element)
    }


def _is_in_sentence(element: HtmlElement) -> bool:
    """A word of a sentence, such as a link to a related story."""
    if element.tag in BLOCK_TAGS or element.tag in _TAGS:
        return False
    if _SPOKEN_ONLY.search(element.get("class", "")):
        letters = element.text_content().strip()
        return len(letters) == 1 and letters.isupper()  # It stands for a drop cap that is drawn as a picture.
    if not (element.tail or "").strip():
        return False
    return next(element.iterancestors("p"), None) is not None and len(element) <= 1 and not _is_hidden(element)


def _verdict(element: HtmlElement) -> Certainty | None:
    if (tag := element.tag) in _CERTAIN_TAGS:
        return "certain"
    if tag in _TAGS or (tag == "figure" and not element.xpath(".//table | .//blockquote | .//p[2]")):
        return "likely"
    for name, value in element.items():
        if name in _LABELLING_ATTRIBUTES:
            if (verdict := _verdict_on_label(value)) and not (name == "id" and _is_anchor(element, value)):
                return verdict
        elif name in ("hidden", "style", "role") and (value in _ROLES if name == "role" else _hides(name, value)):
            return "likely"
    return None


def _is_anchor(element: HtmlElement, identifier: str) -> bool:
    """An id made from a subheading, such as "social-care", tells what the section is about and not what it is."""
    heading = next(element.iter(*HEADINGS), None)
    words = [] if heading is None else words_of(heading.text_content())
    if not words or not "".join(words_of(identifier)).replace("_", "").rstrip("0123456789").endswith("".join(words)):
        return False
    return bool(_FILLER.sub("", _COMMENT_WORDS.sub("", _FURNITURE_WORDS.sub("", " ".join(words)))).strip())


def _is_hidden(element: HtmlElement) -> bool:
    return any(_hides(name, value) for name, value in element.items())


def _hides(attribute: str, value: str) -> bool:
    return attribute == "hidden" or (attribute == "style" and _HIDING_STYLE.search(value) is not None)


@lru_cache(maxsize=8192)
def _verdict_on_label(label: str) -> Certainty | None:
    names = (name for name in label.split() if not _ASIDE_REMARK.match(name))
    words = " ".join(_WORD.findall(" ".join(names))).lower()
    return "certain" if _COMMENT_WORDS.search(words) else "likely" if _FURNITURE_WORDS.search(words) else None
