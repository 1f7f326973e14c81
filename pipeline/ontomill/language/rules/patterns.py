"""The pattern language: `work|serve [subject ?person] [for|at ?employer:Company]`, parsed into trees of tests."""

import re
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from difflib import get_close_matches
from functools import lru_cache
from typing import Literal

from ontomill.language.grammar.nodes import FEATURE_VALUES, RELATIONS
from ontomill.model.errors import did_you_mean

MAX_PATTERN_NODES = 30
MAX_GAP = 12  # the most words that `...` passes over

_PIECES = re.compile(r'\]\??|!?\[|(?:"[^"]*"|[^\s\[\]"])+|"')
_VARIABLE = re.compile(r"\?(\w+)(?::(.+))?")
_IRI = r"<[^>]*>"
_CONJUNCTS = re.compile(rf'(?:"[^"]*"|{_IRI}|[^&])+')
_ALTERNATIVES = re.compile(rf'(?:"[^"]*"|{_IRI}|[^|])+')

Need = Literal["required", "optional", "forbidden"]


@dataclass(frozen=True, slots=True)
class NodeTest:
    """A node passes if it has a feature from every set in `wanted`, and none of `unwanted`."""

    source: str
    wanted: tuple[frozenset[str], ...] = ()
    unwanted: frozenset[str] = frozenset()
    variable: str | None = None

    def accepts(self, features: frozenset[str] | set[str]) -> bool:
        for choices in self.wanted:
            if choices.isdisjoint(features):
                return False
        return self.unwanted.isdisjoint(features)


@dataclass(frozen=True, slots=True)
class Branch:
    source: str
    relations: frozenset[str]  # empty: any
    upward: bool
    need: Need
    tree: "Tree"


@dataclass(frozen=True, slots=True)
class Tree:
    test: NodeTest
    branches: tuple[Branch, ...] = ()

    def tests(self, *needs: Need) -> Iterator[NodeTest]:
        """Its own test, and those that lie only on branches with one of these needs."""
        yield self.test
        for branch in self.branches:
            if branch.need in needs:
                yield from branch.tree.tests(*needs)


@dataclass(frozen=True, slots=True)
class Step:
    test: NodeTest
    need: Need = "required"
    most: int = 1  # how many nodes it may take


@dataclass(frozen=True, slots=True)
class Sequence:
    steps: tuple[Step, ...]

    def tests(self, *needs: Need) -> Iterator[NodeTest]:
        return (step.test for step in self.steps if step.need in needs)


@dataclass(frozen=True)
class PatternReader:
    """Reads the patterns of one rule. Every method raises `ValueError` with the cause and the remedy."""

    word_sets: Mapping[str, frozenset[str]]
    resolve_class: Callable[[str], str]
    default_class: Callable[[str], str | None]  # of a variable that has no test

    def tree(self, source: str) -> Tree:
        pieces = _pieces(source)
        tree = self._tree(pieces)
        if pieces:
            raise ValueError(f"'{pieces[-1]}' is out of place. Write a branch as [relation node].")
        return tree

    def sequence(self, source: str) -> Sequence:
        pieces = _pieces(source)
        steps = []
        while pieces:
            piece = pieces.pop()
            if piece == "...":
                steps.append(Step(NodeTest(piece), "optional", MAX_GAP))
            elif piece in ("[", "!["):
                test = self.test(_take(pieces, "a word"))
                steps.append(Step(test, _need(piece, pieces)))
            elif piece.endswith("*") and len(piece) > 1:
                steps.append(Step(self.test(piece[:-1]), "optional", MAX_GAP))
            else:
                steps.append(Step(self.test(piece)))
        if any(step.need == "required" for step in steps):
            return Sequence(tuple(steps))
        raise ValueError("a sequence needs at least one required word.")

    def _tree(self, pieces: list[str]) -> Tree:
        test = self.test(_take(pieces, "a word, a class or a ?variable"))
        branches = []
        while pieces and pieces[-1] in ("[", "!["):
            opening = pieces.pop()
            relation = _take(pieces, "a relation")
            tree = self._tree(pieces)
            relations = self._relations(relation.removeprefix("^"))
            branches.append(Branch(relation, relations, relation.startswith("^"), _need(opening, pieces), tree))
        # What must hold is tried first, so that an optional branch never takes a node that a required one needs.
        order = ("required", "forbidden", "optional")
        return Tree(test, tuple(sorted(branches, key=lambda branch: order.index(branch.need))))

    def _relations(self, source: str) -> frozenset[str]:
        found: set[str] = set()
        for name in source.split("|") if source != "_" else ():
            if name.startswith("?") or not name:
                raise ValueError(f"'{source}' is not a relation. Write a branch as [relation node].")
            if near := _misspelt_relation(name.lower()):
                raise ValueError(f"'{name}' is not a relation. Did you mean '{near}'?")
            found |= self._word_set(name) if name.startswith("$") else {name.lower()}
        return frozenset(found)

    def test(self, source: str) -> NodeTest:
        variable, body = None, source
        if source.startswith("?"):
            if not (parts := _VARIABLE.fullmatch(source)):
                raise ValueError(f"'{source}' is not a variable. Write ?name or ?name:test.")
            variable, body = parts.groups()
            if body is None:
                default = self.default_class(variable)
                return NodeTest(source, (frozenset([default]),) if default else (), variable=variable)
        wanted, unwanted = [], set[str]()
        for conjunct in _CONJUNCTS.findall(body) if body != "_" else ():
            atoms = list(map(self.atom, _ALTERNATIVES.findall(conjunct.removeprefix("!"))))
            choices = atoms[0] if len(atoms) == 1 else frozenset().union(*atoms)  # a word set is shared, not copied
            if conjunct.startswith("!"):
                unwanted |= choices
            else:
                wanted.append(choices)
        return NodeTest(source, tuple(wanted), frozenset(unwanted), variable)

    def atom(self, source: str) -> frozenset[str]:
        """The features that one word, word set, class or `key=value` stands for."""
        if source.startswith('"'):
            return frozenset([source.strip('"').lower()])
        if source.startswith("$"):
            return self._word_set(source)
        if "=" in source and not source.startswith("<"):
            return frozenset([_feature(*source.split("=", 1))])
        if source[0].isupper() or source[0] == "<" or ":" in source:
            return frozenset([self.resolve_class(source)])
        return frozenset([source.lower()])

    def _word_set(self, source: str) -> frozenset[str]:
        if source[1:] not in self.word_sets:
            hint = did_you_mean(source, (f"${name}" for name in self.word_sets)) or " Define it under 'words'."
            raise ValueError(f"'{source}' is not a word set.{hint}")
        return self.word_sets[source[1:]]


@lru_cache(1024)
def _misspelt_relation(name: str) -> str | None:
    return None if name in RELATIONS else next(iter(get_close_matches(name, RELATIONS, 1, cutoff=0.82)), None)


def _pieces(source: str) -> list[str]:
    """In reverse, so that the next one can be popped."""
    pieces = _PIECES.findall(source)
    if '"' in pieces:
        raise ValueError('a " is not closed. Close it.')
    if sum(piece[-1] != "[" and piece[0] != "]" for piece in pieces) > 2 * MAX_PATTERN_NODES:
        raise ValueError(f"the pattern has more than {MAX_PATTERN_NODES} nodes. Split the rule.")
    return pieces[::-1]


def _take(pieces: list[str], what: str) -> str:
    if not pieces or pieces[-1] in ("[", "![", "]", "]?"):
        raise ValueError(f"expected {what} " + (f"before '{pieces[-1]}'." if pieces else "at the end."))
    return pieces.pop()


def _need(opening: str, pieces: list[str]) -> Need:
    if not pieces or pieces[-1] not in ("]", "]?"):
        raise ValueError("expected ']' " + (f"before '{pieces[-1]}'." if pieces else "at the end."))
    optional = pieces.pop() == "]?"
    return "forbidden" if opening == "![" else "optional" if optional else "required"


def _feature(key: str, value: str) -> str:
    if key[:1].isupper():
        return f"{key}={value}"  # morphology, such as Case=Gen
    if key not in FEATURE_VALUES:
        raise ValueError(f"'{key}' is not a feature. Use {', '.join(FEATURE_VALUES)}, or morphology such as Case=Gen.")
    value = value.strip('"')
    value = value.upper() if key == "pos" else value if key == "tag" else value.lower()
    if (valid := FEATURE_VALUES[key]) and value not in valid:
        raise ValueError(
            f"'{value}' is not a value of {key}." + (did_you_mean(value, valid) or f" Use {', '.join(valid)}.")
        )
    return f"{key}={value}"
