"""Finds where a pattern matches a sentence."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice

from ontomill.language.grammar.nodes import Edge, Node, Sentence
from ontomill.language.rules.patterns import Branch, NodeTest, Sequence, Step, Tree

MAX_MATCHES_PER_NODE = 100
MAX_EQUIVALENTS = 30


@dataclass(frozen=True, slots=True)
class Match:
    taken: tuple[tuple[NodeTest, Node], ...] = ()  # the pattern's first node first
    via: tuple[Node, ...] = ()

    def extend(self, test: NodeTest, node: Node, via: tuple[Node, ...] = ()) -> "Match":
        return Match((*self.taken, (test, node)), self.via + via)

    def has(self, node: Node) -> bool:
        return any(node is other for _, other in self.taken)

    @property
    def variables(self) -> dict[str, Node]:
        return {test.variable: node for test, node in self.taken if test.variable}


def find_matches(pattern: Tree | Sequence, sentence: Sentence) -> Iterator[Match]:
    if isinstance(pattern, Tree):
        for node in _accepted(pattern.test, sentence.nodes):
            matches = _grow(pattern.branches, node, Match(((pattern.test, node),)))
            yield from islice(matches, MAX_MATCHES_PER_NODE)
        return
    first = pattern.steps[0]
    for node in _accepted(first.test, sentence.nodes) if first.need == "required" else sentence.nodes:
        if match := _follow(pattern.steps, sentence.nodes, node.position, Match(), set()):
            yield match


def _accepted(test: NodeTest, nodes: list[Node]) -> list[Node]:
    for choices in test.wanted:
        nodes = [node for node in nodes if not choices.isdisjoint(node.features)]
    return [node for node in nodes if test.unwanted.isdisjoint(node.features)] if test.unwanted else nodes


def _grow(branches: tuple[Branch, ...], node: Node, match: Match) -> Iterator[Match]:
    if not branches:
        yield match
        return
    branch, found = branches[0], False
    for extended in branch_matches(branch, node, match):
        if branch.need == "forbidden":
            return
        found = True
        yield from _grow(branches[1:], node, extended)
    if not found and branch.need != "required":
        yield from _grow(branches[1:], node, match)


def branch_matches(branch: Branch, node: Node, match: Match) -> Iterator[Match]:
    test = branch.tree.test
    for edge in neighbours(branch, node):
        if test.accepts(edge.node.features) and not match.has(edge.node):
            yield from _grow(branch.tree.branches, edge.node, match.extend(test, edge.node, edge.via))


def neighbours(branch: Branch, node: Node) -> Iterator[Edge]:
    for edge in node.above if branch.upward else node.below:
        if _fits(branch.relations, edge.relation, node if branch.upward else edge.node):
            yield from [edge] if branch.upward else reachable(edge)


def reachable(edge: Edge) -> list[Edge]:
    """An edge also leads from a description to its name, and along an address."""
    found = [edge]
    if edge.relation in ("and", "within") or not edge.node.below:
        return found
    for reached in found:
        for step in reached.node.edges("within") if edge.relation == "modifier" else reached.node.edges("is", "within"):
            if len(found) <= MAX_EQUIVALENTS and all(step.node is not other.node for other in found):
                found.append(Edge(edge.relation, step.node, reached.via + step.via))
    return found


def _fits(relations: frozenset[str], relation: str, dependent: Node) -> bool:
    if not relations or relation.removeprefix("+") in relations:
        return True
    return f"dep={dependent.token.dep}" in relations or (relation[0] == "+" and "preposition" in relations)


def _follow(
    steps: tuple[Step, ...], nodes: list[Node], at: int, match: Match, tried: set[tuple[int, int]]
) -> Match | None:
    """The first match from `at` on. Gaps are as short as can be; an optional word is taken if it is there."""
    if not steps:
        return match
    if (len(steps), at) in tried:
        return None
    tried.add((len(steps), at))
    step, rest = steps[0], steps[1:]
    if step.need == "forbidden":
        # At the start it looks at the word before the match; anywhere else, at the next word.
        beside = at if match.taken else at - 1
        present = 0 <= beside < len(nodes) and step.test.accepts(nodes[beside].features)
        return None if present else _follow(rest, nodes, at, match, tried)
    if step.most > 1:
        for stop in range(at, min(at + step.most, len(nodes)) + 1):
            if found := _follow(rest, nodes, stop, match, tried):
                return found
            if stop == len(nodes) or not step.test.accepts(nodes[stop].features):
                break
        return None
    fits = at < len(nodes) and step.test.accepts(nodes[at].features)
    if fits and (found := _follow(rest, nodes, at + 1, match.extend(step.test, nodes[at]), tried)):
        return found
    return _follow(rest, nodes, at, match, tried) if step.need == "optional" else None
