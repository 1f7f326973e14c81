"""A page's text as a reader sees it: blocks are apart, and inline tags add nothing."""

import re
from collections import Counter
from collections.abc import Container, Iterable, Iterator
from dataclasses import dataclass
from itertools import chain, islice, takewhile

from lxml import etree
from lxml.html import HtmlElement

from ontomill.wrappers.page import document

# A table's row reads as one line.
BLOCK_TAGS = (document.BLOCK_TAGS - {"td", "th", "option", "title"}) | {"html"}
HEADINGS = frozenset({"h1", "h2", "h3", "h4", "h5", "h6"})
UNSEEN_TAGS = ("head", "script", "style", "template", "noscript", "svg", "iframe", "select", "textarea", "button")

_UNSEEN = frozenset(UNSEEN_TAGS)
_MOST_ELEMENTS_IN_LINE = 100
_LEAST_PROSE_WEIGHT = 70
_MOST_LINKS_IN_PROSE = 0.5
_SPACED_TAGS = frozenset({"td", "th"})
_SENTENCE_END = re.compile(r"[.!?。！？।؟][\"'”’»」)]?$")
_WIDE = re.compile(r"[\u3040-\u30ff\u3400-\u9fff\uac00-\ud7af]")


@dataclass(frozen=True, slots=True)
class Block:
    text: str
    owner: HtmlElement  # the nearest block element around the text
    link_share: float

    @property
    def weight(self) -> int:
        """The length, where a Chinese, Japanese or Korean character counts as the letters that it stands for."""
        return len(self.text) if self.text.isascii() else len(self.text) + 2 * len(_WIDE.findall(self.text))

    @property
    def ends_sentence(self) -> bool:
        return _SENTENCE_END.search(self.text[-2:]) is not None

    @property
    def is_prose(self) -> bool:
        is_text = self.link_share < _MOST_LINKS_IN_PROSE and self.owner.tag not in HEADINGS
        return is_text and self.weight >= _LEAST_PROSE_WEIGHT


def read_blocks(top: HtmlElement, without: Container[HtmlElement] = ()) -> Iterator[Block]:
    owners: list[HtmlElement] = []
    pieces: list[str] = []
    linked = open_links = 0
    walk = etree.iterwalk(top, events=("start", "end"))
    for event, element in walk:
        tag, starts = element.tag, event == "start"
        if tag in BLOCK_TAGS or element is top:
            if pieces and (text := " ".join("".join(pieces).split())):
                yield Block(text, owners[-1], min(1.0, linked / len(text)))
            pieces, linked = [], 0
            if starts:
                owners.append(element)
            else:
                owners.pop()
        elif tag == "a" and element.get("href") is not None:
            open_links += 1 if starts else -1
        elif tag in _SPACED_TAGS:
            pieces.append(" ")
        if starts and (tag in _UNSEEN or element in without):
            walk.skip_subtree()
            continue
        if piece := element.text if starts else element is not top and element.tail:
            pieces.append(piece)
            if open_links:
                linked += len(" ".join(piece.split()))


def text_of(element: HtmlElement) -> str:
    return " ".join(block.text for block in read_blocks(element))


def weight_of(blocks: Iterable[Block]) -> int:
    return sum(block.weight for block in blocks)


def weights_by_element(blocks: Iterable[Block]) -> Counter[HtmlElement]:
    """How much of these blocks each element holds."""
    weights: Counter[HtmlElement] = Counter()
    parents: dict[HtmlElement, HtmlElement | None] = {}  # each element comes after its parent
    for block in blocks:
        weights[block.owner] += block.weight
        new = list(takewhile(lambda element: element not in parents, chain([block.owner], block.owner.iterancestors())))
        parents.update((element, element.getparent()) for element in reversed(new))
    for element, parent in reversed(parents.items()):
        if parent is not None:
            weights[parent] += weights[element]
    return weights


def is_small(element: HtmlElement) -> bool:
    """Whether it could be a headline, a byline or a dateline. Reading larger ones again and again would be slow."""
    return next(islice(element.iter(), _MOST_ELEMENTS_IN_LINE, None), None) is None
