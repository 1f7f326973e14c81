"""Runs users' SPARQL queries, which may read the store and nothing else."""

import re
import string
from collections.abc import Mapping
from functools import partial

import pyoxigraph as ox

from ontomill.errors import InputError
from ontomill.kb.prefixes import known_prefixes
from ontomill.kb.store import Store
from ontomill.vocabulary import BOOKKEEPING, PREFIXES

Results = ox.QuerySolutions | ox.QueryBoolean | ox.QueryTriples

MAX_QUERY_BYTES = 1 << 20
_SERVICE_KEYWORD = re.compile(r"""(?<![\w?$:/#"'-])service\s*(silent\s*)?([<?$]|[\w-]*:)""", re.IGNORECASE)
_UPDATE = re.compile(r"^\s*(insert|delete|load|clear|drop|create|copy|move|add|with)\b", re.IGNORECASE | re.MULTILINE)
_PARSER_ERROR = re.compile(r"error at (\d+):(\d+): (.*)", re.DOTALL)
_USED_PREFIX = re.compile(r"(?<![\w?$:/#<-])([A-Za-z][\w-]*):(?!/)")
_STATED = f'GRAPH ?g {{ ?s ?p ?o }} FILTER(isBlank(?s) || !STRSTARTS(STR(?s), "{BOOKKEEPING}"))'


def run_query(store: Store, sparql: str, stated: bool = False, origin: str = "query") -> Results:
    """`stated` leaves out what was only inferred. Results are lazy, and must be read in the calling thread."""
    prefixes = known_prefixes(store)
    refuse_network(sparql, origin, prefixes)
    source = stated_copy(store, with_graphs=bool(re.search("graph|from", sparql, re.IGNORECASE))) if stated else None
    try:
        return (store.oxigraph if source is None else source).query(sparql, prefixes=prefixes)
    except SyntaxError as error:
        raise _explained(error, sparql, origin, prefixes) from None
    except RuntimeError as error:
        raise InputError(f"cannot be answered: {error}", origin) from None


def refuse_network(sparql: str, origin: str = "query", prefixes: Mapping[str, str] = PREFIXES) -> None:
    """Raises `InputError` unless the query is sure to have no SERVICE clause, which pyoxigraph cannot switch off.

    Only its own parser knows where it sees a keyword. So the word is misspelt wherever it occurs: in a string, name or
    comment that is harmless, but a keyword no longer parses. The misspelt query runs on an empty store.
    """
    if len(sparql) > MAX_QUERY_BYTES:
        raise InputError(f"is longer than the limit of {MAX_QUERY_BYTES >> 20} MB. Load its data as a graph.", origin)
    if "service" not in sparql.lower():
        return
    words = " ".join((sparql, *prefixes)).lower()
    letter = next((letter for letter in string.ascii_lowercase if f"ser{letter}ice" not in words), None)
    try:
        if letter is None:
            raise SyntaxError("it cannot be told apart from a SERVICE query")
        misspell = partial(re.compile("(?<=ser)v(?=ice)", re.IGNORECASE).sub, letter)
        ox.Store().query(misspell(sparql), prefixes={misspell(prefix): iri for prefix, iri in prefixes.items()})
    except SyntaxError as error:
        if _SERVICE_KEYWORD.search(sparql):
            raise InputError("SERVICE would contact another host, and is refused. Load that data.", origin) from None
        raise _explained(error, sparql, origin, prefixes) from None
    except RuntimeError as error:
        raise InputError(f"cannot be answered: {error}", origin) from None


def stated_triples(store: Store) -> ox.QueryTriples:
    """A triple may come more than once."""
    triples = store.oxigraph.query(f"CONSTRUCT {{ ?s ?p ?o }} {{ {_STATED} }}")
    assert isinstance(triples, ox.QueryTriples)
    return triples


def stated_copy(store: Store, with_graphs: bool) -> ox.Store:
    """A store in memory whose default graph holds each stated triple once. A union of graphs would repeat them."""
    copy = ox.Store()
    copy.bulk_extend(ox.Quad(triple.subject, triple.predicate, triple.object) for triple in stated_triples(store))
    for graph in store.oxigraph.named_graphs() if with_graphs else ():
        copy.extend(store.oxigraph.quads_for_pattern(None, None, None, graph))
    return copy


def select(store: Store, sparql: str) -> ox.QuerySolutions:
    """For the product's own SELECT queries."""
    solutions = store.oxigraph.query(sparql, prefixes=PREFIXES)
    assert isinstance(solutions, ox.QuerySolutions)
    return solutions


def _explained(error: SyntaxError, sparql: str, origin: str, prefixes: Mapping[str, str]) -> InputError:
    if _UPDATE.search(sparql):
        return InputError("updates are not accepted. Change facts with `ontomill load` and `forget`.", origin)
    found = _PARSER_ERROR.match(error.msg)
    if not found:
        return InputError(f"is not valid SPARQL: {error.msg}", origin)
    number, column, cause = int(found[1]), int(found[2]), " ".join(found[3].split())
    line = sparql.split("\n")[number - 1]
    declared = {*prefixes, *re.findall(r"prefix\s*([\w-]*):", sparql, re.IGNORECASE)}
    unknown = [prefix for prefix in _USED_PREFIX.findall(line[:column]) if prefix not in declared]
    if unknown:
        cause = f"the prefix '{unknown[-1]}:' is not declared. Add a PREFIX line for it"
    elif cause.startswith("expected one of"):
        cause = "unexpected text, or a missing '}', ')' or '.'"
    return InputError(f"not valid SPARQL at column {column}: {cause}\n  {line}\n  {'^':>{column}}", origin, number)
