"""Tells which patterns have a chance in a sentence, so that most are never tried and most sentences need no graph."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from functools import lru_cache, reduce
from operator import or_

from ontomill.language.grammar.nodes import CACHED_WORDS
from ontomill.language.rules.files import Rule
from ontomill.language.rules.patterns import NodeTest


class TriggerIndex:
    """Each test that some pattern requires is one bit. A pattern has a chance where nodes set all of its bits."""

    def __init__(self, rules: Iterable[Rule]) -> None:
        bits: dict[tuple[object, ...], int] = {}
        self._tests: dict[str, list[tuple[int, NodeTest]]] = defaultdict(list)  # by a feature that can satisfy them
        self._patterns: list[tuple[int, tuple[Rule, str]]] = []
        for rule in rules:
            for source, pattern in rule.patterns.items():
                needed = 0
                for test in (test for test in pattern.tests("required") if test.wanted):
                    if (key := (test.wanted, test.unwanted)) not in bits:
                        bits[key] = 1 << len(bits)
                        for feature in min(test.wanted, key=len):
                            self._tests[feature].append((bits[key], test))
                    needed |= bits[key]
                self._patterns.append((needed, (rule, source)))
        self._keyed: dict[int, list[int]] = defaultdict(list)  # patterns, by the bit that the fewest others need
        shared = Counter(bit for needed, _ in self._patterns for bit in _bits_in(needed))
        for number, (needed, _) in enumerate(self._patterns):
            self._keyed[min(_bits_in(needed), key=shared.__getitem__, default=0)].append(number)
        self._keys = reduce(or_, self._keyed, 0)
        self._bits_of = lru_cache(CACHED_WORDS)(self._passed_tests)

    def _passed_tests(self, features: frozenset[str]) -> int:
        passed = 0
        for feature in self._tests.keys() & features:
            for bit, test in self._tests[feature]:
                if test.accepts(features):
                    passed |= bit
        return passed

    def candidates(self, nodes: Iterable[frozenset[str]]) -> list[tuple[Rule, str]]:
        """For a sentence whose nodes have these features."""
        present = reduce(or_, map(self._bits_of, nodes), 0)
        patterns = self._patterns
        keyed = [self._keyed.get(key, ()) for key in (0, *_bits_in(present & self._keys))]
        numbers = [number for group in keyed for number in group if (bits := patterns[number][0]) & present == bits]
        return [patterns[number][1] for number in sorted(numbers)]


def _bits_in(mask: int) -> Iterator[int]:
    while mask:
        yield (lowest := mask & -mask)
        mask ^= lowest
