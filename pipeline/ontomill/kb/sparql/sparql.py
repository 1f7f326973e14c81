"""Runs users' SPARQL queries, which may read the store and nothing else."""

import re
import string
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from functools import partial
from itertools import accumulate
from typing import Any

import pyoxigraph as ox

from ontomill.kb.sparql.datasets import dataset_clauses
from ontomill.kb.sparql.mistakes import explained
from ontomill.kb.sparql.needs import Need, needs_of
from ontomill.kb.sparql.unpacking import unpacked
from ontomill.kb.store.prefixes import known_prefixes
from ontomill.kb.store.store import Store, graph_name
from ontomill.kb.store.terms import Triple, to_lines, to_triple
from ontomill.model.errors import InputError
from ontomill.model.vocabulary import PREFIXES

Results = ox.QuerySolutions | ox.QueryBoolean | ox.QueryTriples

MAX_QUERY_BYTES = 1 << 20
MAX_QUERY_NESTING = 200
MAX_QUERY_OPERATORS = 2000
_WORDS = re.compile(r"""<[^\s<>]*>|"(?:[^"\\\n]|\\.)*"|'(?:[^'\\\n]|\\.)*'|#.*|:[\w-]+""")
_OPERATOR = re.compile(r"[{|&+*/!;-]|\.(?!\d)")  # the join between two triple patterns is one too
_SERVICE_KEYWORD = re.compile(r"""(?<![\w?$:/#"'-])service\s*(silent\s*)?([<?$]|[\w-]*:)""", re.IGNORECASE)
_STATED = "?s ?p ?o FILTER EXISTS { GRAPH ?g { ?s ?p ?o } }"  # not what fusion has ended or moved


def run_query(
    store: Store,
    sparql: str,
    stated: bool = False,
    origin: str = "query",
    default_graphs: Sequence[str] = (),
    named_graphs: Sequence[str] = (),
    base: str | None = None,
) -> Results:
    """Results are lazy, and must be read in the calling thread.

    `stated` leaves out what was only inferred. Either list of graphs replaces the query's own FROM clauses.
    """
    prefixes = known_prefixes(store)
    refuse_network(sparql, origin, prefixes, base)
    own, dataset = dataset_clauses(sparql, prefixes, base), dict[str, Any]()
    is_given = bool(default_graphs or named_graphs)
    merged, named = (list(map(graph_name, some)) for some in ((default_graphs, named_graphs) if is_given else own))
    if is_given or len(merged) > 1:
        dataset = {"default_graph": merged, "named_graphs": named}
    source, needs = store.oxigraph, [Need(str(graph)) for graph in (*merged, *named)]
    if not store.shelf.is_empty and (needs := needs if named else [*needs, *needs_of(sparql, prefixes)]):
        with _errors_explained(sparql, origin, prefixes):
            ox.Store().query(sparql, prefixes=prefixes, base_iri=base)  # A mistake should not take long to show.
        source = unpacked(store, needs)
    if len(merged) > 1:
        triples = (quad.triple for graph in merged for quad in source.quads_for_pattern(None, None, None, graph))
        source, dataset["default_graph"] = _copy(triples, source, named), ox.DefaultGraph()
    elif stated and not is_given:
        has_graphs = re.search("graph|from", sparql, re.IGNORECASE)
        source = _copy(stated_triples(store), source, source.named_graphs() if has_graphs else ())
    with _errors_explained(sparql, origin, prefixes):
        return source.query(sparql, prefixes=prefixes, base_iri=base, **dataset)


def refuse_network(
    sparql: str, origin: str = "query", prefixes: Mapping[str, str] = PREFIXES, base: str | None = None
) -> None:
    """Raises `InputError` unless the query is sure to have no SERVICE clause, which pyoxigraph cannot switch off.

    Only its own parser knows where it sees a keyword. So the word is misspelt wherever it occurs: in a string, name or
    comment that is harmless, but a keyword no longer parses. The misspelt query runs on an empty store.
    """
    _refuse_oversized(sparql, origin)
    if "service" not in sparql.lower():
        return
    words = " ".join((sparql, *prefixes)).lower()
    letter = next((letter for letter in string.ascii_lowercase if f"ser{letter}ice" not in words), None)
    if letter is None:
        raise InputError("cannot be told apart from a query with SERVICE. Shorten it.", origin)
    misspell = partial(re.compile("(?<=ser)v(?=ice)", re.IGNORECASE).sub, letter)
    with _errors_explained(sparql, origin, prefixes):
        try:
            ox.Store().query(
                misspell(sparql), prefixes={misspell(name): prefixes[name] for name in prefixes}, base_iri=base
            )
        except SyntaxError:
            if _SERVICE_KEYWORD.search(sparql):
                raise InputError(
                    "SERVICE would contact another host, and is refused. Load that data.", origin
                ) from None
            raise


def _refuse_oversized(sparql: str, origin: str) -> None:
    """pyoxigraph recurses once per bracket or operator, and the process dies if its stack runs out."""
    if len(sparql) > MAX_QUERY_BYTES:
        raise InputError(f"is longer than the limit of {MAX_QUERY_BYTES >> 20} MB. Load its data as a graph.", origin)
    signs = _WORDS.sub("", sparql)
    depth = max(accumulate((sign in "{([") - (sign in "})]") for sign in signs), default=0)
    if depth > MAX_QUERY_NESTING or len(_OPERATOR.findall(signs)) > MAX_QUERY_OPERATORS:
        raise InputError(
            f"is nested more than {MAX_QUERY_NESTING} deep, or has more than {MAX_QUERY_OPERATORS:,} operators, "
            "patterns and groups. List alternatives with VALUES.",
            origin,
        )


@contextmanager
def _errors_explained(sparql: str, origin: str, prefixes: Mapping[str, str]) -> Iterator[None]:
    try:
        yield
    except SyntaxError as error:
        raise explained(error, sparql, origin, prefixes) from None
    except (RuntimeError, UnicodeError) as error:
        raise InputError(f"cannot be answered: {error}", origin) from None


def stated_triples(store: Store) -> Iterator[ox.Triple]:
    """Each once."""
    triples = store.oxigraph.query(f"CONSTRUCT {{ ?s ?p ?o }} {{ {_STATED} }}")
    assert isinstance(triples, ox.QueryTriples)
    seen: set[Triple] = set()
    for triple in triples:
        yield triple
        if not store.shelf.is_empty:
            seen.add(to_triple(triple))
    for page in filter(None, map(store.shelf.page, store.shelf.graphs())):
        seen |= (new := set(filter(store.holds, page.facts() - seen)))
        yield from (quad.triple for quad in ox.parse(to_lines(new), ox.RdfFormat.N_TRIPLES, lenient=True))


def stated_copy(store: Store) -> ox.Store:
    return _copy(stated_triples(store), store.oxigraph, ())


def _copy(default: Iterable[ox.Triple], source: ox.Store, graphs: Iterable[ox.NamedNode | ox.BlankNode]) -> ox.Store:
    """A store in memory that holds each of these triples once. pyoxigraph's own union of graphs repeats them."""
    copy = ox.Store()
    copy.bulk_extend(ox.Quad(triple.subject, triple.predicate, triple.object) for triple in default)
    for graph in filter(source.contains_named_graph, graphs):
        copy.add_graph(graph)
        copy.extend(source.quads_for_pattern(None, None, None, graph))
    return copy


def select(store: Store, sparql: str) -> ox.QuerySolutions:
    """For the product's own SELECT queries. They do not see packed pages."""
    solutions = store.oxigraph.query(sparql, prefixes=PREFIXES)
    assert isinstance(solutions, ox.QuerySolutions)
    return solutions
