"""Kernels that count the subtrees, holding the mark, that two labelled ordered trees share (Kashima and Koyanagi).

In the plain kernel a subtree's edges are edges of both trees. In the elastic one an edge may stretch over a path.
"""

import re
from collections import defaultdict
from collections.abc import Sequence
from math import sqrt

MARK = "*"
MAX_TREE_DEPTH = 32
MAX_TREE_NODES = 2000
NODE_WEIGHT = 0.5  # what each node beside the marked path multiplies a subtree's weight by
GAP_WEIGHT = 0.3  # and each node that an elastic edge passes over

_SYMBOL = re.compile(r"[()]|[^\s()]+")
_UNWRITABLE = re.compile(r"[\s()*]+")

Tree = int  # a number in a forest
_Level = tuple[str, tuple[Tree, ...], tuple[Tree, ...]]  # a node above the mark: label, children before, children after


def as_label(text: str) -> str:
    return _UNWRITABLE.sub("_", text)


class Forest:
    """Holds each distinct subtree once, so that the counts for a pair of them are worked out once."""

    def __init__(self, elastic: bool = False) -> None:
        self._elastic = elastic
        self._numbers: dict[tuple[str, tuple[Tree, ...]], Tree] = {}
        self._nodes: list[tuple[str, tuple[Tree, ...]]] = []
        self._marked: dict[Tree, tuple[_Level, ...]] = {}  # the path from the mark up to the root
        self._descendants: dict[Tree, dict[str, list[tuple[Tree, float]]]] = {}
        self._branch_counts: dict[tuple[Tree, Tree], float] = {}
        self._row_counts: dict[tuple[tuple[Tree, ...], tuple[Tree, ...]], float] = {}
        self._similarities: dict[tuple[Tree, Tree], float] = {}
        self._norms: dict[Tree, float] = {}

    def tree(self, label: str, children: Sequence[Tree] = ()) -> Tree:
        node = label, tuple(children)
        if node not in self._numbers:
            self._numbers[node] = number = len(self._nodes)
            self._nodes.append(node)
            if label == MARK:
                self._marked[number] = ()
            for index, child in enumerate(children):
                if child in self._marked:
                    self._marked[number] = (*self._marked[child], (label, node[1][:index], node[1][index + 1 :]))
        return self._numbers[node]

    def write(self, tree: Tree) -> str:
        label, children = self._nodes[tree]
        return f"({label} {' '.join(map(self.write, children))})" if children else label

    def read(self, text: str) -> Tree:
        """From brackets, as in `(tr (th Price) (td *))`. Raises `ValueError`."""
        symbols = _SYMBOL.findall(text)
        open_nodes: list[tuple[str, list[Tree]]] = [("", [])]
        for previous, symbol in zip(["", *symbols], symbols[:MAX_TREE_NODES], strict=False):
            if previous == "(" and symbol not in ("(", ")", MARK) and len(open_nodes) <= MAX_TREE_DEPTH:
                open_nodes.append((symbol, []))
            elif previous == "(" or (symbol == ")" and len(open_nodes) == 1):
                break
            elif symbol != "(":
                finished = self.tree(*open_nodes.pop()) if symbol == ")" else self.tree(symbol)
                open_nodes[-1][1].append(finished)
        else:
            trees = open_nodes[0][1]
            is_whole = len(open_nodes) == len(trees) == 1 and symbols[-1] == ")" and len(symbols) <= MAX_TREE_NODES
            if is_whole and symbols.count(MARK) == 1:
                return trees[0]
        raise ValueError(f"a tree is written in balanced brackets with one {MARK}, as in '(tr (th Price) (td *))'.")

    def similarity(self, first: Tree, second: Tree) -> float:
        """The kernel, scaled so that a tree has 1 with itself."""
        if (first, second) not in self._similarities:
            self._similarities[first, second] = self.kernel(first, second) / (self._norm(first) * self._norm(second))
        return self._similarities[first, second]

    def _norm(self, tree: Tree) -> float:
        if tree not in self._norms:
            self._norms[tree] = sqrt(self.kernel(tree, tree))
        return self._norms[tree]

    def kernel(self, first: Tree, second: Tree) -> float:
        """The sum, over pairs of nodes above the two marks, of the weights of the common subtrees rooted there."""
        rooted = [(-1, -1, 1.0)]  # the marks themselves, one level below the first
        for height, (label, before, after) in enumerate(self._marked[first]):
            others = list(enumerate(self._marked[second]))
            for other_height, other in others if self._elastic else others[height : height + 1]:
                if other[0] == label and (below := self._below(rooted, height, other_height)):
                    count = below * self._row_count(before, other[1]) * self._row_count(after, other[2])
                    rooted.append((height, other_height, count))
        return sum(count for _, _, count in rooted[1:])

    def _below(self, rooted: Sequence[tuple[int, int, float]], height: int, other_height: int) -> float:
        if not self._elastic:
            return rooted[-1][2] if rooted[-1][0] == height - 1 else 0.0
        lower = ((height - one - 1, other_height - other - 1, count) for one, other, count in rooted)
        return sum(count * GAP_WEIGHT ** (gap + other) for gap, other, count in lower if gap >= 0 and other >= 0)

    def _row_count(self, row: tuple[Tree, ...], other_row: tuple[Tree, ...]) -> float:
        """The paper's recurrence over two rows of children: every way to pair some of them off, in order."""
        if (row, other_row) not in self._row_counts:
            above = [1.0] * (len(other_row) + 1)
            for child in row:
                line = [1.0]
                for index, other in enumerate(other_row):
                    line.append(line[index] + above[index + 1] + above[index] * (self._branch_count(child, other) - 1))
                above = line
            self._row_counts[row, other_row] = above[-1]
        return self._row_counts[row, other_row]

    def _branch_count(self, first: Tree, second: Tree) -> float:
        """The common subtrees that can hang from one edge: at these two nodes or, if elastic, anywhere under them."""
        if (first, second) not in self._branch_counts:
            others = self._reachable(second)
            self._branch_counts[first, second] = sum(
                weight * other_weight * NODE_WEIGHT * self._row_count(self._nodes[node][1], self._nodes[other][1])
                for label, nodes in self._reachable(first).items()
                for other, other_weight in others.get(label, ())
                for node, weight in nodes
            )
        return self._branch_counts[first, second]

    def _reachable(self, tree: Tree) -> dict[str, list[tuple[Tree, float]]]:
        if tree not in self._descendants:
            label, children = self._nodes[tree]
            self._descendants[tree] = by_label = defaultdict(list, {label: [(tree, 1.0)]})
            for child in children if self._elastic else ():
                for child_label, nodes in self._reachable(child).items():
                    by_label[child_label] += [(node, weight * GAP_WEIGHT) for node, weight in nodes]
        return self._descendants[tree]
