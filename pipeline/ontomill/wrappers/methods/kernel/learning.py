"""Trains tree-kernel wrappers with scikit-learn's solver. Every unlabelled node of a labelled kind is a negative."""

from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass

from sklearn.svm import SVC

from ontomill.wrappers.methods import labels
from ontomill.wrappers.methods.kernel.marked_trees import MarkedTrees, Node
from ontomill.wrappers.methods.kernel.marking import (
    Decision,
    KernelField,
    KernelRecords,
    Marker,
    SupportVector,
    record_candidates,
    record_elements,
    value_candidates,
)
from ontomill.wrappers.methods.kernel.tree_kernels import Forest, Tree
from ontomill.wrappers.methods.labels import FIELD, named, quoted
from ontomill.wrappers.methods.registry import FieldExample, NoWrapperError, RecordsExample, need_nodes
from ontomill.wrappers.page.document import Document, Value, match_key
from ontomill.wrappers.rules.base import FieldRule, RecordRule
from ontomill.wrappers.rules.records import stands_in

MAX_TRAINING_ROUNDS = 8
_ADDED_PER_ROUND = 12  # of each class
_PENALTY = 1000.0  # labels are taken to be right, so the margin is all but hard
_MARGIN = 0.8  # an example that scores within this of zero joins the next round
_DIGITS = 4
_TOLERATED = 1 / 3  # unlabelled nodes that no kernel can tell from a labelled one, for each labelled one
# Labelled nodes score 1 and their nearest rivals -1. Nodes of other pages differ from all, and so sink towards -1.
_THRESHOLD_FOR_ONE = -0.7  # where every example has just one value, and so the best node is likely right
_THRESHOLD = -0.4


@dataclass(frozen=True, slots=True)
class _Choice:
    """The candidates in one page or record, and which of them are labelled."""

    candidates: list[tuple[Node, Tree]]
    labelled: Collection[Node]


@dataclass(frozen=True)
class KernelMethod:
    elastic: bool

    def learn_field(self, examples: Sequence[FieldExample]) -> FieldRule:
        trees = MarkedTrees(Forest(self.elastic))
        pages = labels.field_pages(examples)
        labelled = [[_node(page.document, value) for value in page.records[0].cells.get(FIELD, ())] for page in pages]
        kinds = _kinds(labelled)
        choices = [
            _without_copies(value_candidates(trees, [page.document.root], kinds), nodes)
            for page, nodes in zip(pages, labelled, strict=True)
        ]
        marker = _marker(trees.forest, choices, FIELD, labels.holds_full_links(pages, FIELD))
        return KernelField(**dict(marker), elastic=self.elastic)

    def learn_records(self, examples: Sequence[RecordsExample], columns: Sequence[str]) -> RecordRule:
        need_nodes(examples)
        trees = MarkedTrees(Forest(self.elastic))
        pages = labels.in_fixed_order(examples)
        starts = [[Node(record.node) for record in example.records] for example in pages]
        lists = [
            _Choice(list(record_candidates(trees, example.document.root, _kinds(starts))), set(nodes))
            for example, nodes in zip(pages, starts, strict=True)
        ]
        each = _marker(trees.forest, lists, "a record", repeated=True)
        records = [(example.document, record) for example in pages for record in example.records]
        siblings = not all(
            stands_in(value, {record.node}) for _, record in records for cell in record.cells.values() for value in cell
        )
        scopes = list(record_elements([record.node for _, record in records], siblings))
        markers = {}
        for name in columns:
            labelled = [[_node(page, value) for value in record.cells.get(name, ())] for page, record in records]
            kinds = _kinds(labelled)
            choices = [
                _without_copies(value_candidates(trees, tops, kinds), nodes)
                for tops, nodes in zip(scopes, labelled, strict=True)
            ]
            markers[name] = _marker(trees.forest, choices, named(name), labels.holds_full_links(pages, name))
        return KernelRecords(elastic=self.elastic, each=each, siblings=siblings, columns=markers)


PLAIN, ELASTIC = KernelMethod(elastic=False), KernelMethod(elastic=True)


def _node(document: Document, value: Value) -> Node:
    assert value.node is not None
    if match_key(value.text) != match_key(value.context) and not labels.is_full_link(document, value):
        raise NoWrapperError(
            f"{quoted(value.text)} is only part of the text {quoted(value.context)} on {document.name}, and a tree "
            "kernel marks whole nodes. Try the method plr."
        )
    return Node(value.node, value.part)


def _kinds(labelled: Iterable[Iterable[Node]]) -> tuple[str, ...]:
    return tuple(sorted({node.kind for nodes in labelled for node in nodes}))


def _without_copies(candidates: Iterable[tuple[Node, Tree]], labelled: Sequence[Node]) -> _Choice:
    """Another node with a labelled text is neither right nor wrong."""
    nodes, texts = set(labelled), {node.value().text for node in labelled}
    return _Choice([pair for pair in candidates if pair[0] in nodes or pair[0].value().text not in texts], nodes)


def _marker(
    forest: Forest, choices: Sequence[_Choice], what: str, absolute: bool = False, repeated: bool = False
) -> Marker:
    examples = dict.fromkeys((tree, node in choice.labelled) for choice in choices for node, tree in choice.candidates)
    positives = [tree for tree, is_labelled in examples if is_labelled]
    negatives = [tree for tree, is_labelled in examples if not is_labelled and (tree, True) not in examples]
    if not positives:
        raise NoWrapperError(f"{what} stands outside its record, or is not shown as text. Try the method auto.")
    repeated = repeated or any(len(choice.labelled) > 1 for choice in choices)
    twins = sum(
        (tree, True) in examples
        for choice in choices
        for node, tree in choice.candidates
        if node not in choice.labelled
    )
    if repeated and twins > _TOLERATED * sum(len(choice.labelled) for choice in choices):
        raise NoWrapperError(
            f"{twins} unlabelled nodes have the same surroundings as {what}. Label them too, or try the method auto."
        )
    bias, support = _train(forest, positives, negatives)
    return Marker(
        nodes=_kinds(choice.labelled for choice in choices),
        repeated=repeated,
        absolute=absolute,
        threshold=_THRESHOLD_FOR_ONE if not repeated and all(choice.labelled for choice in choices) else _THRESHOLD,
        bias=bias,
        support=tuple(SupportVector(weight=weight, tree=forest.write(tree)) for weight, tree in support),
    )


def _train(forest: Forest, positives: list[Tree], negatives: list[Tree]) -> tuple[float, list[tuple[float, Tree]]]:
    """Only examples near the margin shape the answer, so the solver gets those, a few more each round."""
    working = dict.fromkeys(positives[:: len(positives) // _ADDED_PER_ROUND + 1], 1)
    for _ in range(MAX_TRAINING_ROUNDS):
        bias, support = _solve(forest, working)
        decision = Decision(forest, bias, support)
        missed = [(decision.score(tree, -1), tree) for tree in positives if tree not in working]
        taken = [(-decision.score(tree, -_MARGIN), tree) for tree in negatives if tree not in working]
        added = {
            tree: label
            for label, margins in ((1, missed), (-1, taken))
            for margin, tree in sorted(margins)[:_ADDED_PER_ROUND]
            if margin < _MARGIN
        }
        if not added:
            return bias, support
        working |= added
    return _solve(forest, working)


def _solve(forest: Forest, working: dict[Tree, int]) -> tuple[float, list[tuple[float, Tree]]]:
    trees = list(working)
    gram = [[forest.similarity(*sorted((first, second))) for second in trees] for first in trees]
    # The last example is the origin, a node with nothing in common with any other. What is unlike all must be refused.
    padded = [*([*row, 0.0] for row in gram), [0.0] * (len(trees) + 1)]
    machine = SVC(kernel="precomputed", C=_PENALTY).fit(padded, [*working.values(), -1])
    weights = zip(machine.support_, machine.dual_coef_[0], strict=True)
    support = [(round(float(weight), _DIGITS), trees[index]) for index, weight in weights if index < len(trees)]
    return round(float(machine.intercept_[0]), _DIGITS), sorted(support, reverse=True)
