from collections import Counter
from itertools import combinations, product

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from ontomill.wrappers.methods.kernel.tree_kernels import GAP_WEIGHT, MARK, NODE_WEIGHT, Forest
from ontomill.wrappers.methods.registry import NoWrapperError
from tests.wrappers.methods.pages import KERNELS, learn_field, read_field

LABELS = st.sampled_from("ab")
plain_trees = st.recursive(
    st.tuples(LABELS, st.just(())),
    lambda trees: st.tuples(LABELS, st.lists(trees, max_size=2).map(tuple)),
    max_leaves=2,
)


@st.composite
def marked_trees(draw):
    tree = MARK, ()
    for _ in range(draw(st.integers(1, 3))):
        before, after = (draw(st.lists(plain_trees, max_size=1)) for _ in range(2))
        tree = draw(LABELS), (*before, tree, *after)
    return tree


def planted(forest, tree):
    return forest.tree(tree[0], [planted(forest, child) for child in tree[1]])


def below(tree, weight=1.0):
    yield tree, weight
    for child in tree[1]:
        yield from below(child, weight * GAP_WEIGHT)


def subtrees_at(tree, elastic):
    """Lists every subtree with this root, and the weight of the ways in which it lies in the tree."""
    branches = [
        [
            (subtree, gaps * weight)
            for node, gaps in (below(child) if elastic else [(child, 1.0)])
            for subtree, weight in subtrees_at(node, elastic).items()
        ]
        for child in tree[1]
    ]
    found = Counter()
    for size in range(len(branches) + 1):
        for chosen in (choice for some in combinations(branches, size) for choice in product(*some)):
            found[tree[0], tuple(subtree for subtree, _ in chosen)] += np.prod([weight for _, weight in chosen])
    return found


def has_mark(tree):
    return any(node[0] == MARK for node, _ in below(tree))


def features(tree, elastic):
    found = Counter()
    for node, _ in below(tree):
        found.update({subtree: weight for subtree, weight in subtrees_at(node, elastic).items() if subtree[1]})
    return {subtree: weight for subtree, weight in found.items() if has_mark(subtree)}


@pytest.mark.parametrize("elastic", [False, True])
@given(marked_trees(), marked_trees())
def test_the_kernel_equals_a_count_of_listed_subtrees(elastic, first, second):
    ours, theirs = features(first, elastic), features(second, elastic)
    listed = sum(
        ours[subtree] * theirs[subtree] * NODE_WEIGHT ** sum(not has_mark(node) for node, _ in below(subtree))
        for subtree in ours.keys() & theirs.keys()
    )
    forest = Forest(elastic)
    assert forest.kernel(planted(forest, first), planted(forest, second)) == pytest.approx(listed)


@given(marked_trees())
def test_a_tree_is_read_back_from_its_brackets(tree):
    forest = Forest()
    number = planted(forest, tree)
    assert forest.read(forest.write(number)) == number


@pytest.mark.parametrize(
    "text", ["", "*", "(a)", "(a * *)", "(a *))", "((a *))", "(a *) (b c)", "(a " * 99 + "*" + ")" * 99]
)
def test_malformed_brackets_are_refused(text):
    with pytest.raises(ValueError, match="balanced brackets"):
        Forest().read(text)


def test_only_the_elastic_kernel_sees_past_an_inserted_element():
    def similarity(elastic, first, second):
        forest = Forest(elastic)
        return forest.similarity(forest.read(first), forest.read(second))

    price, wrapped, stock = "(tr (th Price) (td *))", "(tr (th (b Price)) (td *))", "(tr (th (b Stock)) (td *))"
    assert similarity(False, price, wrapped) == pytest.approx(similarity(False, price, stock))
    assert similarity(True, price, wrapped) > similarity(True, price, stock)


@pytest.mark.parametrize("method", KERNELS)
def test_a_row_is_found_by_its_label_wherever_it_stands(method):
    def table(**rows):
        return f"<table>{''.join(f'<tr><th>{name}:</th><td>{text}</td></tr>' for name, text in rows.items())}</table>"

    labelled = [(table(Size="4", Price="5", Stock="6"), "5"), (table(Price="7", Stock="8", Size="9"), "7")]
    assert read_field(learn_field(method, *labelled), table(Stock="1", Weight="2", Size="3", Price="10")) == ["10"]


def test_a_piece_of_a_node_is_refused():
    with pytest.raises(NoWrapperError, match=r"marks whole nodes.*plr"):
        learn_field("kernel", ("<p>Only 5 left</p>", "5"))


def test_nodes_that_look_alike_but_are_labelled_differently_are_refused():
    body = "".join(f"<p>{number}</p>" for number in range(100, 160))
    with pytest.raises(NoWrapperError, match="unlabelled nodes have the same surroundings"):
        learn_field("kernel", (body, [str(number) for number in range(130, 150)]))
