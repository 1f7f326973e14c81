"""Reads a query's FROM clauses, which pyoxigraph does not tell."""

import re
from collections.abc import Mapping

import pyoxigraph as ox

_TOKEN = re.compile(
    r'''"""(?:[^\\]|\\.)*?"""|\'\'\'(?:[^\\]|\\.)*?\'\'\'|"(?:[^"\\\n]|\\.)*"|'(?:[^'\\\n]|\\.)*'|<[^\s<>"{}]*>'''
    r"|\#[^\r\n]*|[?$@][\w-]+|[\w.-]*:(?:[\w.:%-]|\\.)*|[\w.-]+",
    re.DOTALL,
)
_FORMS = ("select", "ask", "construct", "describe")


def may_have_keyword(sparql: str, keyword: str) -> bool:
    """Outside strings, IRIs, comments and variables. pyoxigraph needs no space around it."""
    tokens = _TOKEN.findall(sparql.lower()) if keyword in sparql.lower() else ()
    return any(keyword in token for token in tokens if token[0] not in "\"'<#?$")


def dataset_clauses(sparql: str, prefixes: Mapping[str, str], base: str | None) -> tuple[list[str], list[str]]:
    """The IRIs after FROM, and after FROM NAMED. None of either for a query that is not valid."""
    if "from" not in sparql.lower():
        return [], []
    tokens = [token for token in _TOKEN.finditer(sparql) if not token[0].startswith("#")]
    words = [token[0].lower() for token in tokens]
    form = next((token for token in tokens if token[0].lower() in _FORMS), None)
    if form is None:
        return [], []

    def graphs_after(*keywords: str) -> list[str]:
        places = range(len(keywords), len(words))
        names = (tokens[at][0] for at in places if tuple(words[at - len(keywords) : at]) == keywords)
        listed = " ".join(name for name in names if name.lower() != "named")
        query = f"{sparql[: form.start()]} SELECT ?graph {{ VALUES ?graph {{ {listed} }} }}"
        solutions = ox.Store().query(query, prefixes=dict(prefixes), base_iri=base)
        assert isinstance(solutions, ox.QuerySolutions)
        return [row["graph"].value for row in solutions]

    try:
        return graphs_after("from"), graphs_after("from", "named")
    except SyntaxError:
        return [], []
