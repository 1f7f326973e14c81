"""Tree-kernel wrappers (Kashima and Koyanagi): a support vector machine says which nodes to mark.

A rule holds the support vectors as bracketed trees with their weights, so applying it needs no solver.
"""

from collections.abc import Collection, Iterable, Iterator, Sequence
from functools import lru_cache
from itertools import islice
from typing import Annotated, Literal

from lxml.html import HtmlElement
from pydantic import AfterValidator, Field, FiniteFloat

from ontomill.wrappers.methods.kernel.marked_trees import MarkedTrees, Node, nodes_of_kinds
from ontomill.wrappers.methods.kernel.tree_kernels import Forest, Tree
from ontomill.wrappers.page.document import ELEMENT, Document, Value, as_links
from ontomill.wrappers.rules.base import FieldRule, Part, Record, RecordRule
from ontomill.wrappers.rules.records import sibling_run


def _checked_tree(text: str) -> str:
    Forest().read(text)
    return text


class SupportVector(Part):
    weight: FiniteFloat
    tree: Annotated[str, AfterValidator(_checked_tree)]


class Decision:
    """The machine's decision function, over the trees of one forest."""

    def __init__(self, forest: Forest, bias: float, support: Iterable[tuple[float, Tree]]) -> None:
        self._forest, self._bias = forest, bias
        self._support = sorted(support, reverse=True)

    def score(self, tree: Tree, floor: float) -> float:
        """Exact if above `floor`. After the positive terms the sum only falls, so most trees stop early."""
        total = self._bias
        for weight, vector in self._support:
            if weight < 0 and total <= floor:
                break
            total += weight * self._forest.similarity(tree, vector)
        return total


class Marker(Part):
    nodes: tuple[str, ...] = Field(min_length=1)  # the kinds of node that are classified: td, td/text(), a/@href
    repeated: bool = False  # every node with a score above the threshold is marked, and not just the best
    absolute: bool = False
    threshold: FiniteFloat = 0.0
    bias: FiniteFloat
    support: tuple[SupportVector, ...] = Field(min_length=1)

    def decision(self, forest: Forest) -> Decision:
        return Decision(forest, self.bias, [(vector.weight, forest.read(vector.tree)) for vector in self.support])

    def marked(self, decision: Decision, candidates: Iterable[tuple[Node, Tree]]) -> list[Node]:
        found: list[Node] = []
        floor = self.threshold
        for node, tree in candidates:
            if (score := decision.score(tree, floor)) > floor:
                found, floor = ([*found, node], floor) if self.repeated else ([node], score)
        return found

    def values(self, document: Document, decision: Decision, candidates: Iterable[tuple[Node, Tree]]) -> list[Value]:
        return as_links(document, [node.value() for node in self.marked(decision, candidates)], self.absolute)

    def summary(self) -> str:
        which = "each" if self.repeated else "the best"
        return f"{which} {' or '.join(self.nodes)} by {len(self.support)} support vectors"


def value_candidates(
    trees: MarkedTrees, tops: Sequence[HtmlElement], kinds: Collection[str]
) -> Iterator[tuple[Node, Tree]]:
    for top in tops:
        yield from ((node, trees.around(node, top)) for node in nodes_of_kinds(top, kinds) if node.value().text)


def record_candidates(trees: MarkedTrees, root: HtmlElement, kinds: Collection[str]) -> Iterator[tuple[Node, Tree]]:
    nodes = (node for node in nodes_of_kinds(root, kinds) if node.part == ELEMENT)
    return ((node, trees.around(node, with_position=False)) for node in nodes)


def record_elements(nodes: Sequence[HtmlElement], siblings: bool) -> Iterator[list[HtmlElement]]:
    starts = set(nodes)
    for node in nodes:
        run = sibling_run(node, starts) if siblings else {node}
        yield [node, *islice(node.itersiblings(), len(run) - 1)]


class KernelField(FieldRule, Marker):
    type: Literal["kernel"] = "kernel"
    elastic: bool = False

    def find(self, document: Document, scope: HtmlElement) -> list[Value]:
        trees = _trees_of(document, self.elastic)
        return self.values(document, self.decision(trees.forest), value_candidates(trees, [scope], self.nodes))

    def describe(self) -> str:
        return f"{self.summary()}, {_variant(self.elastic)}"


class KernelRecords(RecordRule):
    type: Literal["kernel"] = "kernel"
    elastic: bool = False
    each: Marker
    siblings: bool = False  # a record runs on over its node's siblings, up to the next record
    columns: dict[str, Marker] = Field(min_length=1)

    def find(self, document: Document) -> list[Record]:
        trees = _trees_of(document, self.elastic)
        starts = self.each.marked(
            self.each.decision(trees.forest), record_candidates(trees, document.root, self.each.nodes)
        )
        decisions = {name: column.decision(trees.forest) for name, column in self.columns.items()}
        records = (
            {
                name: values
                for name, column in self.columns.items()
                if (values := column.values(document, decisions[name], value_candidates(trees, tops, column.nodes)))
            }
            for tops in record_elements([node.element for node in starts], self.siblings)
        )
        return [record for record in records if record]

    def describe(self) -> str:
        lines = [f"{name}: {column.summary()}" for name, column in self.columns.items()]
        return "\n".join([f"{self.each.summary()}, {_variant(self.elastic)}", *lines])


@lru_cache(maxsize=1)
def _trees_of(document: Document, elastic: bool) -> MarkedTrees:
    """The rules for one page share what is worked out about it."""
    return MarkedTrees(Forest(elastic))


def _variant(elastic: bool) -> str:
    return f"{'elastic' if elastic else 'plain'} tree kernel"
