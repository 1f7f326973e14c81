"""A query over packed pages answers as it does over the same pages in pyoxigraph."""

import random
from collections import Counter

import pytest

from ontomill.kb.sparql import unpacking
from ontomill.kb.sparql.needs import Need, needs_of
from ontomill.kb.sparql.sparql import run_query
from ontomill.kb.store.store import Store
from ontomill.kb.store.terms import named
from ontomill.model.errors import InputError, OntomillError
from ontomill.model.vocabulary import PREFIXES
from tests.kb.building import EX, NEWS, document, turtle

MOVE, LOOMS = "<https://news.example/move>", "<https://news.example/looms>"
GRAPHS = {
    **NEWS,
    **document("odd", {"A\ttab.": ':a :says "x\\ty"'}, extra=':a :n 01, 2.50 ; :l "Hi"@EN ; :has [ :n 7 ] .'),
    "urn:loaded": turtle(":MariaKeller om:worksFor :Other . :Other rdfs:label 'Other' ."),
}
PATTERNS = [
    "?s ?p ?o",
    "?s om:worksFor ?o",
    "?e rdf:subject :MariaKeller",
    "?e rdf:subject ?s ; oa:exact ?text",
    "?e ev:status 'negated'",
    '?e ev:status "asserted"^^xsd:string',
    "[] rdf:object [ rdfs:label ?text ]",
    "?e rdf:subject/rdfs:label ?text",
    "?s ^rdf:subject ?e",
    "?s om:subRegionOf* :Germany",
    "?s om:subRegionOf+ ?o",
    "?s om:subRegionOf? ?o",
    "?s (om:foundedBy|om:worksFor) ?o",
    "?s !(rdf:type|rdfs:label) :Munich",
    "?s ?p :JoséPérez",
    "?s a om:City",
    "?s :n 1",
    "?s :l 'Hi'@en",
    "?s :has/:n ?o",
    "?s :says 'x\ty'",
    "?s :says 'x\\ty'",
    "?s <http://example.org/\\u006E> ?o",
    "?s <n> ?o",
    "",
]
JOINS = [
    "{0}",
    "{{ {0} }} {{ {1} }}",
    "{0} OPTIONAL {{ {1} }}",
    "OPTIONAL {{ {0} }} {1}",
    "{{ {0} }} UNION {{ {1} }}",
    "{0} MINUS {{ {1} }}",
    "{0} FILTER NOT EXISTS {{ {1} }}",
    "{0} {{ SELECT (COUNT(*) AS ?n) {{ {1} }} }}",
    "{0} GRAPH ?h {{ {1} }}",
    "{0} LATERAL {{ {1} }}",
]


@pytest.fixture(scope="module")
def stores(tmp_path_factory):
    folder = tmp_path_factory.mktemp("packed")
    with Store(folder) as store:
        store.replace(GRAPHS)
        assert len(list(store.shelf.graphs())) == 4 and len(list(store.oxigraph.named_graphs())) == 2
    whole = Store(None)
    whole.replace(GRAPHS)
    return folder, whole


def answer(store, query, **options):
    return Counter(tuple(map(str, row)) for row in run_query(store, f"PREFIX : <{EX}> {query}", base=EX, **options))


def assert_same(stores, query, **options):
    with Store(stores[0], read_only=True) as packed:  # anew, or an earlier query's pages would be there
        found = answer(packed, query, **options)
    assert found == answer(stores[1], query, **options), query
    return found


@pytest.mark.parametrize("pattern", PATTERNS)
def test_each_kind_of_pattern(stores, pattern):
    assert assert_same(stores, f"SELECT * {{ GRAPH ?g {{ {pattern} }} }}")


@pytest.mark.parametrize("seed", range(4))
def test_patterns_in_combination(stores, seed):
    chance = random.Random(seed)
    for join in JOINS:
        inner = join.format(*chance.sample(PATTERNS[1:], 2))
        graph = chance.choice(["?g", "?g", MOVE])
        outer = chance.choice(["{0}", "?s rdfs:label ?name . {0}", "?s a om:Person FILTER EXISTS {{ {0} }}"])
        assert_same(
            stores, f"SELECT * {{ {outer.format(f'graph {graph} {{ {inner} }}')} }}", stated=chance.random() < 0.2
        )


@pytest.mark.parametrize(
    ("clauses", "options"),
    [
        (f"FROM {MOVE}", {}),
        (f"FROM {MOVE} FROM {LOOMS} FROM NAMED {LOOMS}", {}),
        (f"FROM NAMED {LOOMS} FROM NAMED <urn:loaded>", {}),
        (f"FROM {MOVE}", {"default_graphs": [LOOMS[1:-1]]}),
        ("", {"named_graphs": [MOVE[1:-1]]}),
        ("", {"stated": True}),
    ],
)
def test_datasets(stores, clauses, options):
    query = f"SELECT * {clauses} {{ {{ ?s rdfs:label ?o }} UNION {{ GRAPH ?g {{ ?s rdfs:label ?o }} }} }}"
    assert assert_same(stores, query, **options)


def test_a_later_query_gets_what_an_earlier_one_left_packed(stores):
    with Store(stores[0], read_only=True) as packed:
        for pattern in ("?e ev:status 'negated'", "?e oa:exact ?text", "?s :has ?o", "?s ?p ?o"):
            query = f"SELECT * {{ GRAPH ?g {{ {pattern} }} }}"
            assert answer(packed, query) == answer(stores[1], query)
        assert len(list(stores[0].glob("scratch/*/"))) == 1
    assert not list(stores[0].glob("scratch/*"))


def test_a_writer_sees_its_own_changes(tmp_path):
    query = "SELECT ?g { GRAPH ?g { [] a ev:Reading } }"
    with Store(tmp_path) as store:
        store.replace(NEWS)
        assert len(answer(store, query)) == 3
        store.replace({MOVE[1:-1]: ()})
        assert len(answer(store, query)) == 2


def test_only_what_a_query_can_match_is_needed():
    assert needs_of("SELECT * { ?photograph rdfs:label 'graph' LATERAL { } }", PREFIXES) == []
    assert needs_of("ASK{?s?p?o.GRAPH?g{?s?p?o}}", PREFIXES) == [Need()]
    status, exact = named("ev:status"), named("oa:exact")
    query = (
        "ASK { ?s ?p ?o GRAPH ?g { ?e ev:status 'negated' OPTIONAL { ?e oa:exact 'x' } } GRAPH <urn:g> { ?s ?p ?o } }"
    )
    assert set(needs_of(query, PREFIXES)) == {
        Need(None, ('"negated"', status), frozenset({status, exact})),
        Need("<urn:g>"),
    }


def test_a_mistake_or_a_full_disk_is_named(stores, monkeypatch):
    monkeypatch.setattr(unpacking, "MIN_FREE_BYTES", 1 << 60)
    monkeypatch.setattr(unpacking, "_PAGES_AT_ONCE", 1)
    with Store(stores[0], read_only=True) as packed:
        with pytest.raises(InputError, match="line 1"):
            answer(packed, "SELECT * { GRAPH ?g { ?s ?p } }")
        with pytest.raises(OntomillError, match="no room"):
            answer(packed, "SELECT * { GRAPH ?g { ?s ?p ?o } }")
