"""The article's text.

Most pages set their paragraphs alike and together under the headline, which is quick to see. The others are left to
trafilatura.
"""

import re
import warnings
from collections import defaultdict
from collections.abc import Iterator
from itertools import groupby, islice
from typing import cast

from lxml import etree
from lxml.html import HtmlElement

from ontomill.wrappers.article.blocks import (
    HEADINGS,
    UNSEEN_TAGS,
    Block,
    is_small,
    read_blocks,
    weight_of,
    weights_by_element,
)
from ontomill.wrappers.article.furniture import find_furniture
from ontomill.wrappers.article.intruders import drop_intruders
from ontomill.wrappers.article.surroundings import label_of, main_heading

MAX_ELEMENTS_FOR_TRAFILATURA = 20_000  # its time grows faster than the page

_LEAST_CLEAR_WEIGHT = 600
_LEAST_CLEAR_SHARE = 0.7  # of the page's prose
_MOST_WEIGHT_ABOVE = 600  # between the headline and the body: room for a standfirst
_SHARE_IN_CONTAINER = 0.9  # of the paragraphs that are set alike
_MOST_LINKS = 0.75
_SHARE_IN_PARAGRAPH_TAGS = 0.6
_LEAST_LOOSE_WEIGHT = 150
_LEAST_SECOND_OPINION = 0.5  # any less, and trafilatura has found only a teaser or a caption
_SHORTEST_PASSAGE = 50
_STYLE_DEPTH = 12
_SUMMARY_START = 60
_TEXT_TAGS = frozenset({"p", "li", "ul", "ol", "blockquote"})
_LAYOUT_TAGS = frozenset({"div", "section", "article", "header"})
_STANDFIRST_LABEL = re.compile(r"lead|intro|standfirst|summary|perex|chapo|excerpt")
_INVITATION = re.compile(
    r"(?i)^\W*(?:read|related|recommended|see also|also|more|watch|listen|click|follow|sign up|subscribe|download|join"
    r"|get|find out|lesen sie|mehr|auch|lire|à lire|lee|lea|leia|leggi)\b|\b(?:here|hier|ici|aquí|newsletter)\b"
)
_HTML_TAGS = {"head": "h2", "item": "li", "list": "ul", "lb": "br", "quote": "blockquote", "row": "tr", "cell": "td"}


def find_body(root: HtmlElement, title: str | None, summaries: list[str]) -> list[str]:
    """The paragraphs, each once. `summaries` are the page's descriptions of itself. Changes `root`."""
    heading = main_heading(root)
    drop_intruders(root, heading)
    etree.strip_elements(root, *UNSEEN_TAGS, with_tail=False)
    furniture = find_furniture(root, heading)
    blocks = list(read_blocks(root, furniture))
    paragraphs, is_clear = _main_paragraphs(heading, blocks, summaries)
    if not is_clear and root.xpath("count(//*)") <= MAX_ELEMENTS_FOR_TRAFILATURA:
        second_opinion = _by_trafilatura(root)
        if sum(map(len, second_opinion)) >= _LEAST_SECOND_OPINION * sum(map(len, paragraphs)):
            paragraphs = second_opinion
    return _without_repeats([paragraph for paragraph in paragraphs if paragraph != title])


def _main_paragraphs(heading: HtmlElement | None, blocks: list[Block], summaries: list[str]) -> tuple[list[str], bool]:
    """The text of the container right under the headline, if any, and whether that is most of the page's prose."""
    prose = [block for block in blocks if block.is_prose]
    if not prose:
        return [], False
    container = _container(prose)
    parts = set(container.iter())
    places = [place for place, block in enumerate(blocks) if block.owner in parts]
    headline_place = next((place for place, block in enumerate(blocks) if block.owner is heading), 0)
    start = _start(blocks, min(headline_place, places[0]), places[0], container, heading)
    above = [block for block in blocks[headline_place:start] if block.is_prose]
    if weight_of(above) > _MOST_WEIGHT_ABOVE or headline_place > places[-1]:
        return [], False
    inside = blocks[max(start, headline_place) : places[-1] + 1]
    standfirst = [block.text for block in above if _is_standfirst(block, summaries)]
    least = max(_LEAST_CLEAR_WEIGHT, _LEAST_CLEAR_SHARE * weight_of(prose))
    return standfirst[:1] + _paragraphs(inside, container), weight_of(b for b in inside if b.is_prose) >= least


def _start(blocks: list[Block], top: int, first: int, container: HtmlElement, heading: HtmlElement | None) -> int:
    """A paywall's box may hold most of a story, whose opening then stands just before it."""
    parent = container.getparent()
    if parent is None or heading is None or blocks[top].owner is not heading:
        return first
    opening = [
        place
        for place in range(top, first)
        if (block := blocks[place]).is_prose
        and block.ends_sentence
        and block.owner.tag == "p"
        and parent in islice(block.owner.iterancestors(), 2)
    ]
    return opening[0] if len(opening) > (parent in heading.iterancestors()) else first  # one may be the standfirst


def _without_repeats(paragraphs: list[str]) -> list[str]:
    """A passage comes twice as a pull quote or in a second layout. Short lines, as in a table, may rightly recur."""
    first_places = {paragraph: place for place, paragraph in reversed(list(enumerate(paragraphs)))}
    return [
        text for place, text in enumerate(paragraphs) if len(text) < _SHORTEST_PASSAGE or first_places[text] == place
    ]


def _container(prose: list[Block]) -> HtmlElement:
    """The smallest element around the weightiest set of paragraphs that are set alike."""
    by_style: dict[tuple[object, ...], list[Block]] = defaultdict(list)
    for block in prose:
        by_style[_style(block.owner)].append(block)
    main = max(by_style.values(), key=weight_of)
    weights, least = weights_by_element(main), _SHARE_IN_CONTAINER * weight_of(main)
    middle = main[len(main) // 2].owner
    around = (middle, *middle.iterancestors())
    return next(element for element in around if weights[element] >= least and element.tag not in _TEXT_TAGS)


def _style(element: HtmlElement) -> tuple[object, ...]:
    above = list(islice(element.iterancestors(), _STYLE_DEPTH))
    parent_class = re.sub(r"\d+", "", above[0].get("class", "")) if above else ""
    return element.tag, parent_class, *(ancestor.tag for ancestor in above)


def _paragraphs(blocks: list[Block], container: HtmlElement) -> list[str]:
    prose = [block for block in blocks if block.is_prose]
    tagged = weight_of(block for block in prose if block.owner.tag == "p")
    uses_paragraph_tags = tagged > _SHARE_IN_PARAGRAPH_TAGS * weight_of(prose)

    def is_label(block: Block) -> bool:
        is_boxed = block.owner.tag in _LAYOUT_TAGS and block.owner is not container
        return uses_paragraph_tags and is_boxed and block.weight < _LEAST_LOOSE_WEIGHT

    homes = {block.owner.getparent() for block in prose if block.owner.tag == "p"}
    links = {block for block in blocks if _is_link(block) and not _is_linked_sentence(block, homes)}
    left_out = links.union(_captions_of(links, blocks))
    kept = [block for block in blocks if block.owner.tag != "h1" and block not in left_out and not is_label(block)]
    while kept and kept[-1].owner.tag in HEADINGS:
        kept.pop()
    return [block.text for block in kept]


def _is_link(block: Block) -> bool:
    """A pointer to another page. An address that is spelled out is part of what the author says."""
    return block.link_share > _MOST_LINKS and not block.text.startswith(("http://", "https://"))


def _is_linked_sentence(block: Block, homes: set[HtmlElement | None]) -> bool:
    """A teaser is a headline, which has no full stop, or an invitation."""
    is_paragraph = block.owner.tag == "p" and block.owner.getparent() in homes
    is_sentence = block.ends_sentence and block.text[-1] not in "?!" and block.weight >= _SHORTEST_PASSAGE
    return is_paragraph and is_sentence and not _INVITATION.search(block.text)


def _captions_of(links: set[Block], blocks: list[Block]) -> Iterator[Block]:
    """The heading and short labels of each list of teasers."""
    for run in (list(group) for is_prose, group in groupby(blocks, lambda block: block.is_prose) if not is_prose):
        if not (teasers := [block for block in run if block in links]):
            continue
        box = next((box for box in teasers[0].owner.iterancestors() if box.tag in _LAYOUT_TAGS), None)
        if len(teasers) > 1 and box is not None and is_small(box) and not any(b.is_prose for b in read_blocks(box)):
            parts = set(box.iter())
            yield from (block for block in run if block.owner in parts and teasers[-1].owner in parts)
        for title in run[: run.index(teasers[0])][-1:]:
            is_heading, invites = title.owner.tag in HEADINGS, _INVITATION.search(title.text)
            if (invites or teasers[0].owner.tag == "li") if is_heading else (invites and title.text.endswith(":")):
                yield title


def _is_standfirst(block: Block, summaries: list[str]) -> bool:
    if any(summary[:_SUMMARY_START] in block.text for summary in summaries if len(summary) >= _SUMMARY_START):
        return True
    parent = block.owner.getparent()
    return bool(_STANDFIRST_LABEL.search(label_of(block.owner) + ("" if parent is None else label_of(parent))))


def _by_trafilatura(root: HtmlElement) -> list[str]:
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")  # its downloader, which is not used, warns about a missing proxy library
        import trafilatura

    etree.strip_elements(root, "nav", "figcaption", with_tail=False)
    found = trafilatura.bare_extraction(root, fast=True, include_comments=False)
    if found is None or isinstance(found, dict):
        return []
    for element in found.body.iter():
        element.tag = _HTML_TAGS.get(str(element.tag), element.tag)
    return [block.text for block in read_blocks(cast(HtmlElement, found.body))]
