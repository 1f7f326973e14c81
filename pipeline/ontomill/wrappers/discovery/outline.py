"""The parts of a page that show something, and their tag strings."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import lru_cache

from lxml import etree
from lxml.html import HtmlElement
from rapidfuzz.distance import Levenshtein

from ontomill.model.errors import PageError

MAX_NODES = 100_000
MAX_COMPARED_TOKENS = 300  # of one record's tag string

UNSEEN_TAGS = frozenset({"head", "script", "style", "template", "noscript", "svg", "select", "iframe", "textarea"})
EMPHASIS_TAGS = frozenset({"b", "strong", "em", "i", "u", "mark", "font", "sub", "sup", "wbr"})
WORDS, NUMBER = "w", "n"  # the tokens for text

_FIRST_TAG_TOKEN = 0x80
_LONGEST_TEXT = 1000
_LONGEST_NUMBER = 20
_NUMBER = re.compile(r"\W*[A-Z]{0,3}\W*\d[\d\W]*\w{0,3}\W*")
_DIGITS = re.compile(r"\d+")
_PLACE_IN_LIST = re.compile(r"(?:odd|even|first|last|alt|active|selected|current|clearfix)$", re.IGNORECASE)


@dataclass(eq=False, slots=True)
class Node:
    element: HtmlElement
    parent: "Node | None"
    depth: int
    start: int  # the node's stretch of the page's token string; the loose text after it runs up to `reach`
    end: int = 0
    reach: int = 0
    place: int = 0  # among its parent's children
    children: list["Node"] = field(default_factory=list)

    def ancestors(self) -> Iterator["Node"]:
        node = self.parent
        while node is not None:
            yield node
            node = node.parent


Run = tuple[Node, ...]  # the nodes of one record: adjacent siblings, or cells that stand above each other


class Outline:
    """Leaves out empty elements, the headings of tables, and emphasis, which differs from record to record."""

    def __init__(self, root: HtmlElement) -> None:
        self.nodes: list[Node] = []  # in page order
        self.texts: list[str] = []  # for each token
        self._tokens: list[str] = []
        self._alphabet: dict[tuple[str, str], str] = {}
        self._read(root)
        self.tokens = "".join(self._tokens)

    def tag_string(self, run: Sequence[Node]) -> str:
        return "".join(self.tokens[node.start : min(node.reach, node.start + MAX_COMPARED_TOKENS)] for node in run)

    def distance(self, first: Sequence[Node], second: Sequence[Node]) -> float:
        return Levenshtein.normalized_distance(self.tag_string(first), self.tag_string(second))

    def texts_in(self, run: Run) -> list[str]:
        return [text for node in run for text in self.texts[node.start : node.reach] if text]

    def _read(self, root: HtmlElement) -> None:
        current: Node | None = None
        walk = etree.iterwalk(root, events=("start", "end"))
        for event, element in walk:
            if event == "end":
                if current is not None and current.element is element:
                    current = self._close(current)
                self._add_text(element.tail, current)
            elif element.tag in UNSEEN_TAGS or is_heading_row(element):
                walk.skip_subtree()
            else:
                if current is None or not _is_emphasis(element):
                    current = self._open(element, current)
                self._add_text(element.text, current)

    def _open(self, element: HtmlElement, parent: Node | None) -> Node:
        if len(self.nodes) == MAX_NODES:
            raise PageError("too large", f"records are found in up to {MAX_NODES:,} visible elements")
        node = Node(element, parent, 0 if parent is None else parent.depth + 1, len(self._tokens))
        self.nodes.append(node)
        kind = (str(element.tag), main_class(element))
        self._tokens.append(self._alphabet.setdefault(kind, chr(_FIRST_TAG_TOKEN + len(self._alphabet))))
        self.texts.append("")
        return node

    def _close(self, node: Node) -> Node | None:
        node.end = node.reach = len(self._tokens)
        if node.end == node.start + 1 and node.element.tag != "img":
            del self._tokens[-1], self.texts[-1], self.nodes[-1]
        elif node.parent is not None:
            node.place = len(node.parent.children)
            node.parent.children.append(node)
        return node.parent

    def _add_text(self, text: str | None, owner: Node | None) -> None:
        if owner is None or not text or not (text := " ".join(text.split())):
            return
        before = owner.children[-1] if owner.children else None
        if self.texts[-1] and (before is None or before.reach > before.end):
            self.texts[-1] = (self.texts[-1] + " " + text)[:_LONGEST_TEXT]
            self._tokens[-1] = WORDS
            return
        self._tokens.append(NUMBER if len(text) <= _LONGEST_NUMBER and _NUMBER.fullmatch(text) else WORDS)
        self.texts.append(text[:_LONGEST_TEXT])
        if before is not None:
            before.reach = len(self._tokens)


def main_class(element: HtmlElement) -> str:
    """The first class name, leaving out what only numbers an element or marks its place in a list."""
    return _main_class(element.get("class", ""))


@lru_cache(maxsize=4096)
def _main_class(names: str) -> str:
    return next((_DIGITS.sub("", name) for name in names.split() if not _PLACE_IN_LIST.search(name)), "")


def is_heading_row(element: HtmlElement) -> bool:
    return element.tag == "tr" and element.find("th") is not None and not element.xpath("td[normalize-space() or *]")


def _is_emphasis(element: HtmlElement) -> bool:
    if element.tag not in EMPHASIS_TAGS or len(element):
        return False
    previous = element.getprevious()
    return previous is None or previous.tag not in ("br", "hr")  # at the start of a line it may open a record
