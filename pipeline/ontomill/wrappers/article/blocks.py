"""A page's text as a reader sees it: blocks are apart, and inline tags add nothing."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from lxml import etree
from lxml.html import HtmlElement

BLOCK_TAGS = frozenset(
    """address article aside blockquote body br caption center dd details div dl dt fieldset figcaption figure footer
    form h1 h2 h3 h4 h5 h6 header hr html legend li main nav ol p pre section summary table tbody tfoot thead tr
    ul""".split()
)
HEADINGS = frozenset({"h1", "h2", "h3", "h4", "h5", "h6"})
UNSEEN_TAGS = ("head", "script", "style", "template", "noscript", "svg", "iframe", "select", "textarea", "button")

_SPACED_TAGS = frozenset({"td", "th"})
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


def read_blocks(top: HtmlElement) -> Iterator[Block]:
    owners = [top]
    pieces: list[str] = []
    linked = open_links = 0
    walk = etree.iterwalk(top, events=("start", "end"))
    for event, element in walk:
        tag, starts = element.tag, event == "start"
        if tag in BLOCK_TAGS or element is top:
            if pieces and (text := " ".join("".join(pieces).split())):
                yield Block(text, owners[-1], min(1.0, linked / len(text)))
            pieces, linked = [], 0
            owners.append(element) if starts else owners.pop()
        elif tag == "a" and element.get("href") is not None:
            open_links += 1 if starts else -1
        elif tag in _SPACED_TAGS:
            pieces.append(" ")
        elif starts and tag in UNSEEN_TAGS:
            walk.skip_subtree()
            continue
        if piece := element.text if starts else element.tail:
            pieces.append(piece)
            if open_links:
                linked += len(" ".join(piece.split()))


def text_of(element: HtmlElement) -> str:
    return " ".join(block.text for block in read_blocks(element))
