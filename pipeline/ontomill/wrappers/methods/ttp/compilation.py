"""Writes a pattern as XPath 1.0: each feature is a predicate, and each node with its edge a step."""

from collections.abc import Sequence
from itertools import takewhile

from ontomill.wrappers.methods.ttp.traversal import ROW_TO_TABLE, Edges, Feature


def from_the_top(node_test: str, features: Sequence[Feature]) -> str:
    """Starts at the highest ancestor that a feature speaks of, and comes down to the target."""
    highest = max((feature.up for feature in features), key=len, default=())
    highest = tuple(takewhile(ROW_TO_TABLE.__ne__, highest))  # No downward step says "the nearest table's rows".
    tests = [node_test, *(edge.partition("::")[2] for edge in highest)]
    path = "/" if tests[-1] == "html" else "descendant::"  # The root is no descendant of itself.
    for level in range(len(highest), -1, -1):
        own = (feature for feature in features if min(len(feature.up), len(highest)) == level)
        here = [((*feature.up[level:], *feature.across), feature.test) for feature in own]
        path += tests[level] + _predicates(here)
        if level:
            path += "/" if highest[level - 1].startswith("parent::") else "/descendant::"
    return path


def from_the_target(node_test: str, features: Sequence[Feature]) -> str:
    """One step, whose predicates look up and across. It can follow any axis, such as one from a record's node."""
    return node_test + _predicates([((*feature.up, *feature.across), feature.test) for feature in features])


def _predicates(features: Sequence[tuple[Edges, str]]) -> str:
    return "".join(f"[{test}]" for test in _tests(features))


def _tests(features: Sequence[tuple[Edges, str]]) -> list[str]:
    tests = [test for edges, test in features if not edges and test]
    for edge in dict.fromkeys(edges[0] for edges, _ in features if edges):
        beyond = _tests([(edges[1:], test) for edges, test in features if edges[:1] == (edge,)])
        if len(beyond) == 1 and not beyond[0].startswith(("@", "not(", "normalize-space(")):
            tests.append(f"{edge}/{beyond[0]}")
        else:
            tests.append(edge + "".join(f"[{test}]" for test in beyond))
    return tests
