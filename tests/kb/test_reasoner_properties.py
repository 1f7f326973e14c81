"""Random ontologies against owlrl, and random histories against a fresh closure."""

import owlrl
import pyoxigraph as ox
import rdflib
from hypothesis import given, settings
from hypothesis import strategies as st

from ontomill.kb.checks.consistency import violations
from ontomill.kb.proofs.explanation import Prover
from ontomill.kb.reasoner.rules import is_worth_inferring
from ontomill.kb.store.store import Store
from tests.kb.building import EX, closure, store_of, turtle

AXIOMS = [
    "{c} rdfs:subClassOf {d}",
    "{c} owl:equivalentClass {d}",
    "{p} rdfs:subPropertyOf {q}",
    "{p} owl:equivalentProperty {q}",
    "{p} owl:inverseOf {q}",
    "{p} rdfs:subPropertyOf [ owl:inverseOf {q} ]",
    "{p} rdfs:domain {c}",
    "{p} rdfs:range {c}",
    "{p} a owl:TransitiveProperty",
    "{p} a owl:SymmetricProperty",
    "{p} a owl:FunctionalProperty",
    "{p} a owl:InverseFunctionalProperty",
    "{p} owl:propertyChainAxiom ( {q} {r} )",
    "{p} owl:propertyChainAxiom ( {q} [ owl:inverseOf {r} ] )",
    "{c} owl:hasKey ( {p} )",
    "{c} rdfs:subClassOf [ owl:onProperty {p} ; owl:allValuesFrom {d} ]",
    "[ owl:onProperty {p} ; owl:someValuesFrom {d} ] rdfs:subClassOf {c}",
    "[ owl:onProperty {p} ; owl:someValuesFrom owl:Thing ] rdfs:subClassOf {c}",
    "{c} owl:equivalentClass [ owl:onProperty {p} ; owl:hasValue {x} ]",
    "{c} rdfs:subClassOf [ owl:onProperty {p} ; owl:maxCardinality 1 ]",
    "{c} rdfs:subClassOf [ owl:onProperty {p} ; owl:maxQualifiedCardinality 1 ; owl:onClass {d} ]",
    "{c} owl:equivalentClass [ owl:intersectionOf ( {d} {e} ) ]",
    "[ owl:unionOf ( {d} {e} ) ] rdfs:subClassOf {c}",
    "[ owl:oneOf ( {x} {y} ) ] rdfs:subClassOf {c}",
    "{c} owl:disjointWith {d}",
]
FACTS = ["{x} a {c}"] * 3 + ["{x} {p} {y}"] * 6 + ["{x} owl:sameAs {y}"]
ABOUT_THE_VOCABULARY = [
    "{c} owl:sameAs {d}",
    "{p} owl:sameAs {q}",
    "{p} rdfs:subPropertyOf rdfs:subClassOf",
    "{c} {p} {d}",
]


def statements(templates, most):
    classes, properties, things = (st.sampled_from([f":{kind}{n}" for n in range(4)]) for kind in "Cpi")
    names = dict.fromkeys("cde", classes) | dict.fromkeys("pqr", properties) | dict.fromkeys("xy", things)
    one = st.builds(str.format, st.sampled_from(templates), **names)
    return st.lists(one, min_size=most // 2, max_size=most).map(lambda lines: "".join(f"{line} .\n" for line in lines))


def named_only(triples):
    return {triple for triple in triples if triple[0].startswith(f"<{EX}") and triple[2].startswith(f"<{EX}")}


@settings(max_examples=25)
@given(statements(AXIOMS, 7), statements(FACTS, 10))
def test_agrees_with_owlrl(axioms, facts):
    graph = rdflib.Graph().parse(data=ox.serialize(turtle(axioms + facts), format=ox.RdfFormat.N_TRIPLES), format="nt")
    oracle = owlrl.OWLRL_Semantics(graph, False, False)
    oracle.closure()
    store = store_of(axioms + facts)
    expected = named_only(tuple(term.n3() for term in triple) for triple in graph)
    assert set(filter(is_worth_inferring, named_only(closure(store)))) == set(filter(is_worth_inferring, expected))
    assert bool(violations(store)) == bool(oracle.error_messages)


@settings(max_examples=25)
@given(
    st.lists(statements(AXIOMS + ABOUT_THE_VOCABULARY, 4), min_size=3, max_size=3),
    st.lists(statements(FACTS, 6), min_size=3, max_size=3),
    st.lists(st.dictionaries(st.integers(0, 5), st.integers(0, 8), min_size=1, max_size=2), min_size=3, max_size=6),
)
def test_any_history_ends_in_the_fresh_closure(axioms, facts, steps):
    contents = [*map(turtle, axioms + facts), [], [], []]
    store, present = Store(None), {}
    for step in [{number: number for number in range(6)}, *steps]:
        change = {f"urn:graph:{graph}": contents[content] for graph, content in step.items()}
        store.replace(change)
        present |= change
        fresh = Store(None)
        fresh.replace(present)
        assert closure(store) == closure(fresh)


@settings(max_examples=15)
@given(statements(AXIOMS, 6), statements(FACTS, 8))
def test_every_triple_has_a_proof_that_ends_in_stated_triples(axioms, facts):
    def assert_grounded(proof):
        assert proof.sources or proof.derivations
        for derivation in proof.derivations:
            for part in (*derivation.premises, *derivation.axioms):
                assert_grounded(part)

    store = store_of(axioms + facts)
    prover = Prover(store)
    for triple in named_only(closure(store)):
        assert_grounded(prover.proof(triple))
