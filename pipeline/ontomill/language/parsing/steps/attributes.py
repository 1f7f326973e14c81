"""spaCy's attribute ruler as table look-ups: a model's patterns are mostly a map from tags to features."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache, partial, reduce
from operator import and_
from typing import Any

import numpy as np
from numpy.typing import NDArray
from spacy.pipeline import AttributeRuler
from spacy.strings import StringStore
from spacy.tokens import Doc
from spacy.tokens._retokenize import set_token_attrs

_READ = ("LOWER", "TAG", "POS", "DEP", "IS_SPACE")
_WRITTEN = {"LEMMA", "TAG", "POS", "MORPH", "DEP"}

TokenPattern = Mapping[str, Any]


def is_table(ruler: AttributeRuler) -> bool:
    """Whether every pattern is a fixed row of tokens, each with tests that `_passes` knows."""
    rules: list[Any] = ruler.patterns
    tests = [test for rule in rules for pattern in rule["patterns"] for token in pattern for test in token.items()]
    return all(set(rule["attrs"]) <= _WRITTEN for rule in rules) and all(
        name in _READ and (not isinstance(test, dict) or _is_known_predicate(name, test)) for name, test in tests
    )


def _is_known_predicate(name: str, test: Mapping[str, Any]) -> bool:
    return name != "IS_SPACE" and set(test) <= {"IN", "NOT_IN", "REGEX"} and isinstance(test.get("REGEX", ""), str)


def _passes(value: str | bool, test: Any) -> bool:
    if not isinstance(test, dict):
        return bool(value == test)
    return (
        value in test.get("IN", [value])
        and value not in test.get("NOT_IN", [])
        and ("REGEX" not in test or re.search(test["REGEX"], str(value)) is not None)
    )


def _values_named_in(test: Any) -> list[Any]:
    return [*test.get("IN", ()), *test.get("NOT_IN", ())] if isinstance(test, dict) else [test]


class _Column(dict[int, int]):
    """From a value of one attribute to the token patterns that allow it, as a bit each."""

    def __init__(self, name: str, patterns: list[TokenPattern], strings: StringStore) -> None:
        self._read = bool if name == "IS_SPACE" else strings.as_string
        self._indifferent = sum(1 << bit for bit, pattern in enumerate(patterns) if name not in pattern)
        self._tests = [(1 << bit, pattern[name]) for bit, pattern in enumerate(patterns) if name in pattern]
        self._expressions = [(bit, test) for bit, test in self._tests if isinstance(test, dict) and "REGEX" in test]
        self._named = {value for _, test in self._tests for value in _values_named_in(test)}
        self._for_unnamed = sum(bit for bit, test in self._tests if isinstance(test, dict) and set(test) <= {"NOT_IN"})

    def __missing__(self, key: int) -> int:
        value = self._read(key)
        known, tests = (0, self._tests) if value in self._named else (self._for_unnamed, self._expressions)
        self[key] = self._indifferent | known | sum(bit for bit, test in tests if _passes(value, test))
        return self[key]


@dataclass(frozen=True, slots=True)
class _Assignment:
    bits: list[int]  # of its token patterns
    target: int  # which of its tokens gets the attributes
    attributes: dict[int, int]


class AttributeTable:
    def __init__(self, ruler: AttributeRuler) -> None:
        patterns: list[TokenPattern] = []
        self._rules: list[_Assignment] = []
        for rule, attributes in zip(ruler.patterns, ruler.attrs, strict=True):
            source: Any = rule
            for tokens in source["patterns"]:
                bits = [1 << (len(patterns) + place) for place in range(len(tokens))]
                self._rules.append(_Assignment(bits, source["index"] % len(tokens), attributes))
                patterns += tokens
        self._columns = [_Column(name, patterns, ruler.vocab.strings) for name in _READ]
        self._rules_opened_by = cache(self._find_rules_opened_by)

    def __call__(self, docs: list[Doc]) -> None:
        rows = [doc.to_array(list(_READ)) for doc in docs]
        allowed = self._allowed(np.concatenate(rows))
        stop = 0
        for doc in docs:
            first, stop = stop, stop + len(doc)
            for number, start in sorted(self._match(allowed[first:stop])):  # a later rule overrides an earlier one
                rule = self._rules[number]
                set_token_attrs(doc[start + rule.target], rule.attributes)

    def _allowed(self, rows: NDArray[Any]) -> list[int]:
        """The token patterns that each token passes."""
        columns = [map(column.__getitem__, keys) for column, keys in zip(self._columns, rows.T.tolist(), strict=True)]
        return list(reduce(partial(map, and_), columns))

    def _match(self, allowed: list[int]) -> list[tuple[int, int]]:
        """Each match as its rule's number and its first token."""
        return [
            (number, start)
            for start, patterns in enumerate(allowed)
            for number, further in self._rules_opened_by(patterns)
            if not further or _continues(further, allowed[start + 1 : start + 1 + len(further)])
        ]

    def _find_rules_opened_by(self, patterns: int) -> list[tuple[int, list[int]]]:
        return [(number, rule.bits[1:]) for number, rule in enumerate(self._rules) if rule.bits[0] & patterns]


def _continues(bits: list[int], allowed: list[int]) -> bool:
    return len(allowed) == len(bits) and all(bit & patterns for bit, patterns in zip(bits, allowed, strict=True))
