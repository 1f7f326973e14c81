"""The project's prefixes. They are kept beside its ontologies, so that queries and tables can use them."""

from collections.abc import Iterator, Mapping
from urllib.parse import quote

import pyoxigraph as ox

from ontomill.kb.store.store import Store
from ontomill.kb.store.terms import iri_term, text_of
from ontomill.model.vocabulary import BOOKKEEPING, EV, ONTOLOGY_GRAPH, PREFIXES

_RECORD = BOOKKEEPING + "prefix:"
_NAMESPACE = EV + "namespace"


def prefix_triples(prefixes: Mapping[str, str]) -> Iterator[ox.Triple]:
    """To be stored in `ONTOLOGY_GRAPH`."""
    for prefix, namespace in prefixes.items():
        if prefix not in PREFIXES and quote(prefix) == prefix and _is_usable(prefix, namespace):
            yield ox.Triple(ox.NamedNode(_RECORD + prefix), ox.NamedNode(_NAMESPACE), ox.Literal(namespace))


def known_prefixes(store: Store) -> dict[str, str]:
    return store.derived(_read_prefixes)


def _read_prefixes(store: Store) -> dict[str, str]:
    records = sorted(store.match((None, iri_term(_NAMESPACE), None), iri_term(ONTOLOGY_GRAPH)))
    return PREFIXES | {text_of(record).removeprefix(_RECORD): text_of(namespace) for record, _, namespace in records}


def _is_usable(prefix: str, namespace: str) -> bool:
    try:
        list(ox.parse(f"@prefix {prefix}: {ox.NamedNode(namespace)} .", ox.RdfFormat.TURTLE))
    except (SyntaxError, ValueError):
        return False
    return True
