"""The patterns that could express a pair of words in a sentence: the paths between them, and the words between them."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from ontomill.language.grammar.nodes import RELATIONS, Node, Sentence
from ontomill.language.rules.matching import reachable

MAX_PATH_EDGES = 4
MAX_PATHS = 20  # for one pair
MAX_WORDS_BETWEEN = 5

_PLAIN_WORD = re.compile(r"[^\W\d_][\w.-]*")
_NARROWING = ("object", "particle", "predicate", "modifier")


@dataclass(frozen=True, slots=True)
class Shape:
    """A pattern with its words taken out, so that patterns which differ in one word can be joined."""

    kind: str  # "tree" or "sequence"
    template: str  # with {} for each word
    words: tuple[frozenset[str], ...]

    @property
    def source(self) -> str:
        return self.template.format(*("|".join(sorted(choices)) for choices in self.words))


@dataclass(frozen=True, slots=True)
class _Hop:
    relation: str
    upward: bool
    node: Node


def shapes(sentence: Sentence, ends: dict[Node, str]) -> Iterator[Shape]:
    """`ends` gives the two arguments, each with the text of its variable."""
    first, last = ends
    for path in _paths(first, last):
        yield from _trees(first, path, ends)
    left, right = sorted(ends, key=lambda node: node.position)
    between = sentence.nodes[left.position + 1 : right.position]
    if 0 < len(between) <= MAX_WORDS_BETWEEN and (words := [_word(node) for node in between]) and all(words):
        template = " ".join([ends[left], *["{}"] * len(words), ends[right]])
        yield Shape("sequence", template, tuple(frozenset([word]) for word in words))


def _paths(start: Node, goal: Node) -> list[list[_Hop]]:
    """The shortest paths, and those one edge longer. A path rises to its top and then descends."""
    found: list[list[_Hop]] = []
    frontier: list[list[_Hop]] = [[]]
    for length in range(1, MAX_PATH_EDGES + 1):
        longer = [[*path, hop] for path in frontier for hop in _hops(start, path)]
        found += [path for path in longer if path[-1].node is goal]
        if found and length > len(found[0]):
            break
        frontier = [path for path in longer if path[-1].node is not goal][: MAX_PATHS * MAX_PATHS]
    return found[:MAX_PATHS]


def _hops(start: Node, path: list[_Hop]) -> Iterator[_Hop]:
    node = path[-1].node if path else start
    hops = [_Hop(edge.relation, False, edge.node) for below in node.below for edge in reachable(below)]
    if not path or path[-1].upward:
        for holder in (node, *(edge.node for edge in node.above if edge.relation in ("is", "within"))):
            hops += [_Hop(edge.relation, True, edge.node) for edge in holder.above]
    visited = {start, *(hop.node for hop in path)}
    for hop in hops:
        if hop.node not in visited and hop.relation not in ("and", "auxiliary") and _is_writable(hop.relation):
            yield hop


def _is_writable(relation: str) -> bool:
    return relation in RELATIONS or bool(_PLAIN_WORD.fullmatch(relation.removeprefix("+")))


def _trees(start: Node, path: list[_Hop], ends: dict[Node, str]) -> Iterator[Shape]:
    """The path as a tree from its top, and the same with one more word below the top ("set up", "has its seat")."""
    nodes = [start, *(hop.node for hop in path)]
    top = sum(hop.upward for hop in path)
    if not all(node in ends or _word(node) for node in nodes):
        return
    left = [(path[index].relation, nodes[index]) for index in reversed(range(top))]
    right = [(path[index].relation, nodes[index + 1]) for index in range(top, len(path))]
    extras = [
        [(edge.relation, edge.node)]
        for edge in nodes[top].below
        if edge.relation in _NARROWING and edge.node not in nodes and edge.node.mention is None and _word(edge.node)
    ]
    for extra in ([], *extras):
        words: list[str] = []
        template = _slot(nodes[top], ends, words)
        for chain in filter(None, (left, right, extra)):
            for relation, node in chain:
                words.append(relation.removeprefix("+"))
                template += " [{} " + _slot(node, ends, words)
            template += "]" * len(chain)
        yield Shape("tree", template, tuple(frozenset([word]) for word in words))


def _slot(node: Node, ends: dict[Node, str], words: list[str]) -> str:
    if node in ends:
        return ends[node]
    words.append(_word(node))
    return "{}"


def _word(node: Node) -> str:
    """How a pattern names the node: a name or a value by its kind, any other word by its lemma."""
    kind = next((feature for feature in sorted(node.features) if feature.startswith("kind=")), None)
    if kind and kind != "kind=position":
        return kind
    if _PLAIN_WORD.fullmatch(node.lemma):
        return node.lemma
    return "" if '"' in node.lemma else f'"{node.lemma}"'
