"""Which packed pages a query can read, and which of their properties. In doubt it says all: that only costs time."""

import re
from collections.abc import Iterator, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from typing import Any, NamedTuple

import pyoxigraph as ox

from ontomill.kb.sparql.datasets import may_have_keyword
from ontomill.kb.store.terms import Term, iri_term

_LONGEST_ANALYSED = 20_000  # characters; rdflib's parser is slow
_SURE_IRI = re.compile(r"(?!.*(\\|/\.))[A-Za-z][\w+.-]*:.*")  # one that no parser would resolve or unescape


class Need(NamedTuple):
    graph: Term | None = None  # just this page
    terms: tuple[Term, ...] = ()  # only pages that have each of these
    predicates: frozenset[Term] | None = None  # None: all


def needs_of(sparql: str, prefixes: Mapping[str, str]) -> list[Need]:
    """Those of its GRAPH patterns."""
    if not may_have_keyword(sparql, "graph"):
        return []
    if "\\u" in sparql.lower() or len(sparql) > _LONGEST_ANALYSED:  # The two parsers unescape in different places.
        return [Need()]
    from rdflib.plugins.sparql.parser import parseQuery

    # It leaves cycles that hold its callers' frames, and so their results, which only this thread may drop.
    with ThreadPoolExecutor(1) as elsewhere:
        parsing = elsewhere.submit(parseQuery, sparql)
    if parsing.exception():  # pyoxigraph knows more of SPARQL
        return [Need()]
    prologue, query = parsing.result()
    own = {one.prefix or "": str(one.iri) for one in prologue if one.name == "PrefixDecl"}
    reader = _Reader({**prefixes, **own}, trusts_literals="\t" not in sparql)  # rdflib turns tabs into spaces
    return [reader.need(block) for block in _nodes(query) if _kind(block) == "GraphGraphPattern"]


class _Reader:
    """Of rdflib's parse tree."""

    def __init__(self, prefixes: Mapping[str, str], trusts_literals: bool) -> None:
        self._prefixes = prefixes
        self._trusts_literals = trusts_literals

    def need(self, block: Any) -> Need:
        """A page without a match for the block's first triples gives no solution, and so need not be there."""
        nodes = list(_nodes(block.graph))
        first = next(iter(block.graph.part or ()), None)
        is_plain = _kind(first) == "TriplesBlock" and not any(_kind(node) == "SubSelect" for node in nodes)
        required = [triple for triple in _triples(first) if _single_step(triple[1])] if is_plain else []
        terms = {self._term(_single_step(node) or node) for triple in required for node in triple}
        paths = [triple[1] for node in nodes if _kind(node) == "TriplesBlock" for triple in _triples(node)]
        steps = [node for path in paths for node in _nodes(path) if _kind(node) in ("PathElt", "Variable")]
        # A path that may have no steps matches every term of the graph.
        is_open = any(_kind(step) == "Variable" or step.mod in ("*", "?") for step in steps)
        named = [] if is_open else [self._term(step.part) for step in steps if _kind(step.part) != "PathAlternative"]
        predicates = None if is_open or None in named else frozenset(filter(None, named))
        return Need(self._term(block.term), tuple(sorted(filter(None, terms))), predicates)

    def _term(self, node: Any) -> Term | None:
        """None unless it is surely that constant."""
        if _kind(node) == "literal" and self._trusts_literals and not (node.lang or node.datatype):
            return str(ox.Literal(str(node.string)))
        if _kind(node) == "pname":
            iri = self._prefixes.get(node.prefix or "", "\\") + (node.localname or "")
        else:
            iri = str(node) if _kind(node) == "URIRef" else ""
        return iri_term(iri) if _SURE_IRI.fullmatch(iri) else None


def _kind(node: Any) -> str:
    return str(node.name) if isinstance(node, dict) and hasattr(node, "name") else type(node).__name__


def _nodes(node: Any) -> Iterator[Any]:
    waiting = [node]
    while waiting:
        yield (node := waiting.pop())
        if isinstance(node, dict):
            waiting += dict.values(node)
        elif isinstance(node, list) or _kind(node) == "ParseResults":
            waiting.extend(iter(node))


def _triples(block: Any) -> Iterator[Sequence[Any]]:
    for terms in map(list, block.triples):
        yield from (terms[start : start + 3] for start in range(0, len(terms), 3))


def _single_step(path: Any) -> Any:
    """The property or variable, if that is all of the path."""
    if _kind(path) == "Variable":
        return path
    while _kind(path) in ("PathAlternative", "PathSequence") and len(path.part) == 1:
        path = path.part[0]
    is_step = _kind(path) == "PathElt" and not path.mod and _kind(path.part) in ("pname", "URIRef")
    return path.part if is_step else None
