"""Turns a node of a page into the small marked tree that a kernel compares: its ancestors and what stands by them."""

import re
from collections import Counter
from collections.abc import Collection, Iterator
from typing import NamedTuple

from lxml.html import HtmlElement

from ontomill.wrappers.methods.kernel.tree_kernels import MARK, Forest, Tree, as_label
from ontomill.wrappers.methods.tokens.classes import qualifiers
from ontomill.wrappers.page.document import ELEMENT, TAIL, TEXT, UNSEEN_TAGS, Value

# Stored support vectors were cut with these sizes, so they are part of the wrapper format.
_LEVELS = 5
_SIBLINGS_BEFORE, _SIBLINGS_AFTER = 2, 1
_OUTLINE_DEPTH, _OUTLINE_WIDTH = 2, 3
_QUALIFIERS = 3
_LAST_POSITION = 20
_LABEL_LENGTH = 30
_SHAPE_LENGTH = 6
_CAPTION_LEAVES = 3
_CAPTION_TAGS = ("th", "dt", "label")

_RUNS = re.compile(r"(\d+)|[^\W\d]+(?: [^\W\d]+)*")


class Node(NamedTuple):
    """An element, a text node or an attribute."""

    element: HtmlElement
    part: str = ELEMENT

    @property
    def holder(self) -> HtmlElement:
        parent = self.element.getparent() if self.part == TAIL else None
        return self.element if parent is None else parent

    @property
    def kind(self) -> str:
        """`td`, `td/text()` or `a/@href`."""
        suffix = "" if self.part == ELEMENT else "/text()" if self.part in (TEXT, TAIL) else f"/{self.part}"
        return str(self.holder.tag) + suffix

    def value(self) -> Value:
        return Value(Value("", self.element, self.part).context, self.element, self.part)


def nodes_of_kinds(top: HtmlElement, kinds: Collection[str]) -> Iterator[Node]:
    """In page order, within an element or loose after it."""
    attributes = sorted({kind.partition("/")[2] for kind in kinds if "/@" in kind})
    pending = [Node(top, TAIL), Node(top)]
    while pending:
        node = pending.pop()
        element, parts = node.element, [TAIL]
        if node.part == ELEMENT:
            parts = [ELEMENT, *attributes, *[TEXT] * (element.tag not in UNSEEN_TAGS)]
            pending += [Node(child, part) for child in reversed(element) for part in (TAIL, ELEMENT)]
        for found in (Node(element, part) for part in parts):
            if found.kind in kinds and (found.part == ELEMENT or found.value().text):
                yield found


class MarkedTrees:
    def __init__(self, forest: Forest) -> None:
        self.forest = forest
        self._contents: dict[HtmlElement, list[Node]] = {}
        self._places: dict[Node, tuple[int, int]] = {}  # among the parent's contents, and among those of its kind
        self._outlines: dict[tuple[Node, int], Tree] = {}

    def around(self, node: Node, top: HtmlElement | None = None, with_position: bool = True) -> Tree:
        """The tree reaches no higher than `top`."""
        tree = self.forest.tree
        below = [tree(MARK), tree(_shape(node.value().text))]
        if node.part in (TEXT, TAIL):
            child = node
        else:
            child = Node(node.element)
            inner = self._outlines_of(self._content(node.element)[:_OUTLINE_WIDTH], 1) if len(node.element) else []
            below = [tree(as_label(str(node.element.tag)), [*self._names(node.element), *below, *inner])]
        for _ in range(_LEVELS - 1):
            parent = child.holder if child.part != ELEMENT else child.element.getparent()
            if parent is None or child == (top, ELEMENT):
                break
            content = self._content(parent)
            index, position = self._places.get(child, (0, 0))
            before = self._outlines_of(content[max(0, index - _SIBLINGS_BEFORE) : index], _OUTLINE_DEPTH)
            before += self._caption(content[index - 1]) if index else []
            after = self._outlines_of(content[index + 1 : index + 1 + _SIBLINGS_AFTER], _OUTLINE_DEPTH - 1)
            place = [tree(f"[{min(position, _LAST_POSITION)}]")] * with_position
            below = [tree(as_label(str(parent.tag)), [*self._names(parent), *before, *place, *below, *after])]
            child = Node(parent)
        return below[0]

    def _content(self, element: HtmlElement) -> list[Node]:
        if element not in self._contents:
            nodes = [Node(element, TEXT), *(Node(child, part) for child in element for part in (ELEMENT, TAIL))]
            self._contents[element] = content = [node for node in nodes if _is_seen(node)]
            counts: Counter[str] = Counter()
            for index, node in enumerate(content):
                counts[node.kind] += 1
                self._places[node] = index, counts[node.kind]
        return self._contents[element]

    def _names(self, element: HtmlElement) -> list[Tree]:
        return [self.forest.tree(as_label(name)) for name in qualifiers(element.items())[:_QUALIFIERS]]

    def _outlines_of(self, nodes: list[Node], depth: int) -> list[Tree]:
        return [self._outline(node, depth) for node in nodes]

    def _outline(self, node: Node, depth: int) -> Tree:
        if (node, depth) not in self._outlines:
            if node.part == ELEMENT:
                content = self._content(node.element)[:_OUTLINE_WIDTH] if depth else []
                children = [*self._names(node.element)[:1], *self._outlines_of(content, depth - 1)]
                outline = self.forest.tree(as_label(str(node.element.tag)), children)
            else:
                outline = self._text(node.value().text)
            self._outlines[node, depth] = outline
        return self._outlines[node, depth]

    def _text(self, text: str) -> Tree:
        """A short text with no digits may be a label, and so is kept. Of any other only the fact of it is."""
        if len(text) > _LABEL_LENGTH or any(map(str.isdigit, text)):
            return self.forest.tree("#text")
        return self.forest.tree("#text", [self.forest.tree(as_label(f"'{text}'"))])

    def _caption(self, node: Node) -> list[Tree]:
        """Deep in an outline a caption would weigh little, so its words also hang from the marked path itself."""
        text = node.value().text if len(node.element) <= _OUTLINE_WIDTH or node.part != ELEMENT else ""
        if len(text) > _LABEL_LENGTH or not (text.endswith(":") or node.kind in _CAPTION_TAGS):
            return []
        return [self.forest.tree(as_label(f"'{text}'"))] * _CAPTION_LEAVES


def _is_seen(node: Node) -> bool:
    return node.element.tag not in UNSEEN_TAGS if node.part == ELEMENT else bool(node.value().text)


def _shape(text: str) -> str:
    """`$9,970` is `~$0,0`, and `Ray Allen` is `~a`."""
    if len(text) > _LABEL_LENGTH:
        return "~long"
    return as_label("~" + _RUNS.sub(lambda run: "0" if run[1] else "a", text)[:_SHAPE_LENGTH])
