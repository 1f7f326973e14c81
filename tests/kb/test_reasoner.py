import pytest

from ontomill import InputError
from ontomill.kb.checks.consistency import violations
from ontomill.kb.checks.profile import outside_profile
from ontomill.kb.reasoner import rules
from ontomill.kb.reasoner.graphs import StoredGraph
from ontomill.kb.store.store import Store
from tests.kb.building import closure, holds, store_of, turtle


@pytest.mark.parametrize(
    ("premises", "conclusion"),
    [
        (":C a owl:Class .", ":C rdfs:subClassOf owl:Thing . owl:Nothing rdfs:subClassOf :C"),
        (":C owl:hasKey (:id :site) . :a a :C ; :id 1 ; :site :s . :b a :C ; :id 1.0 ; :site :s .", ":a owl:sameAs :b"),
        ("owl:Thing owl:hasKey (:id) . :a :id 'x' . :b :id 'x'^^xsd:token .", ":a owl:sameAs :b"),
        (":R owl:onProperty :n ; owl:hasValue 2 . :a :n '02.0'^^xsd:decimal .", ":a a :R"),
        (":R owl:onProperty :n ; owl:someValuesFrom xsd:byte . :a :n 12 .", ":a a :R"),
        (
            ":R owl:onProperty :p ; owl:maxQualifiedCardinality '1'^^xsd:nonNegativeInteger ; owl:onClass owl:Thing ."
            ":a a :R ; :p :b, :c .",
            ":b owl:sameAs :c",
        ),
        (
            ":R owl:onProperty :p ; owl:hasValue :v . :S owl:onProperty :q ; owl:hasValue :v ."
            ":p rdfs:subPropertyOf :q .",
            ":R rdfs:subClassOf :S",
        ),
        (
            ":R owl:onProperty :p ; owl:allValuesFrom :C . :S owl:onProperty :q ; owl:allValuesFrom :C ."
            ":p rdfs:subPropertyOf :q .",
            ":S rdfs:subClassOf :R",
        ),
        (":kindOf rdfs:subPropertyOf rdfs:subClassOf . :Cat :kindOf :Pet . :tom a :Cat .", ":tom a :Pet"),
        (":R owl:onProperty rdfs:subClassOf ; owl:hasValue :C . :C a owl:Class .", ":C a :R"),
        (
            ":a owl:sameAs 42 . :b owl:sameAs 42.0 . :c owl:sameAs 7 .",
            ":a owl:sameAs :b ; owl:differentFrom :c ; a xsd:byte",
        ),
    ],
)
def test_infers_and_withdraws(premises, conclusion):
    store = store_of(premises)
    assert holds(store, conclusion)
    assert not violations(store)
    store.replace({"urn:test": []})
    assert len(store.oxigraph) == 0


def test_a_value_outside_the_datatype_is_no_witness():
    assert not holds(store_of(":R owl:onProperty :n ; owl:someValuesFrom xsd:byte . :a :n 300, 'x' ."), ":a a :R")


def test_stores_only_legal_rdf_and_no_tautologies():
    stated = ":p a owl:SymmetricProperty, owl:FunctionalProperty ; rdfs:range owl:Thing . :a :p 'x', :b ."
    assert closure(store_of(stated)) - closure(store_of(":b :p :a .")) == {
        tuple(map(str, triple)) for triple in turtle(stated)
    }


def test_a_change_of_ontology_reaches_the_facts_of_a_reopened_store(tmp_path):
    with Store(tmp_path) as store:
        store.replace({"urn:facts": turtle(":a :p :b . :b :p :c ."), "urn:axioms": turtle(":p rdfs:range :C .")})
    with Store(tmp_path) as store:
        store.replace({"urn:axioms": turtle(":q owl:propertyChainAxiom (:p :p) .")})
        assert holds(store, ":a :q :c") and not holds(store, "?x a :C")
        store.replace({"urn:axioms": []})
        assert closure(store) == closure(store_of(":a :p :b . :b :p :c ."))


@pytest.mark.parametrize(
    ("rule", "text"),
    [
        ("eq-diff1", ":a owl:sameAs :b ; owl:differentFrom :b ."),
        ("eq-diff2", "[] a owl:AllDifferent ; owl:members (:a :b :c) . :a owl:sameAs :c ."),
        ("eq-diff2", "[] a owl:AllDifferent ; owl:distinctMembers (:a :a) ."),
        ("prp-irp", ":p a owl:IrreflexiveProperty . :a :p :a ."),
        ("prp-asyp", ":p a owl:AsymmetricProperty . :a :p :b . :b :p :a ."),
        ("prp-pdw", ":p owl:propertyDisjointWith :q . :a :p :b ; :q :b ."),
        ("prp-adp", "[] a owl:AllDisjointProperties ; owl:members (:p :q :r) . :a :p :b ; :r :b ."),
        ("prp-npa1", "[] owl:sourceIndividual :a ; owl:assertionProperty :p ; owl:targetIndividual :b . :a :p :b ."),
        ("prp-npa2", "[] owl:sourceIndividual :a ; owl:assertionProperty :p ; owl:targetValue 1 . :a :p 1.0 ."),
        ("cls-nothing2", ":C rdfs:subClassOf owl:Nothing . :a a :C ."),
        ("cls-com", ":C owl:complementOf :D . :a a :C, :D ."),
        ("cls-maxc1", ":R owl:onProperty :p ; owl:maxCardinality 0 . :a a :R ; :p :b ."),
        ("cls-maxqc1", ":R owl:onProperty :p ; owl:maxQualifiedCardinality 0 ; owl:onClass :R . :a a :R ; :p :a ."),
        ("cax-adc", "[] a owl:AllDisjointClasses ; owl:members (:C :D :E) . :a a :D, :E ."),
        ("dt-diff", ":p a owl:FunctionalProperty . :a :p 1, 2 ."),
        ("dt-not-type", ":p rdfs:range xsd:nonNegativeInteger . :a :p -1 ."),
        ("dt-not-type", ":p rdfs:range xsd:date . :a :p 'May' ."),
        ("ill-formed", ":a :p '2023-02-30'^^xsd:date ."),
    ],
)
def test_finds_contradictions(rule, text):
    assert {violation.rule for violation in violations(store_of(text))} == {rule}


@pytest.mark.parametrize(
    "text",
    [
        ":p a owl:FunctionalProperty . :a :p 1, 1.0 .",
        ":p a owl:FunctionalProperty . :a :p 'a'^^:own, 'b'^^:own .",
        ":p rdfs:range xsd:decimal . :a :p '5'^^xsd:byte .",
        ":p rdfs:range xsd:dateTime . :a :p '-0044-03-15T24:00:00Z'^^xsd:dateTime .",
        ":p rdfs:range xsd:date . :a :p '2024-02-29+01:00'^^xsd:date .",
        ":p owl:propertyChainAxiom _:ring . _:ring rdf:first :p ; rdf:rest _:ring . :a :p :b .",
    ],
)
def test_finds_no_contradiction(text):
    assert not violations(store_of(text))


@pytest.mark.parametrize(
    ("reason", "text"),
    [
        ("owl:someValuesFrom in a superclass", ":C rdfs:subClassOf [ owl:onProperty :p ; owl:someValuesFrom :D ] ."),
        ("owl:unionOf in a superclass", ":p rdfs:domain [ owl:unionOf (:C :D) ] ."),
        ("owl:oneOf in a superclass", ":C owl:oneOf (:a :b) ."),
        (
            "owl:complementOf in a subclass",
            ":C owl:equivalentClass [ owl:intersectionOf (:D [ owl:complementOf :E ]) ] .",
        ),
        ("owl:maxCardinality above 1", ":a a [ owl:onProperty :p ; owl:maxCardinality 2 ] ."),
        ("owl:minCardinality", ":C rdfs:subClassOf [ owl:onProperty :p ; owl:minCardinality 1 ] ."),
        ("a reflexive property", ":p a owl:ReflexiveProperty ."),
        (None, "[ owl:unionOf (:C [ owl:onProperty :p ; owl:someValuesFrom owl:Thing ]) ] rdfs:subClassOf :D ."),
    ],
)
def test_reports_axioms_outside_the_profile(reason, text):
    store = store_of(text)
    assert [axiom.reason for axiom in outside_profile(store)] == ([reason] if reason else [])
    assert not outside_profile(store, ["urn:another"])


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (":C owl:hasKey (:p) . " + "".join(f":a{n} a :C ; :p :same . " for n in range(80)), "same"),
        (":C owl:oneOf (" + " :a" * 1001 + ") .", "members"),
        (":p owl:propertyChainAxiom (" + " :p" * 101 + ") .", "parts"),
    ],
    ids=["closure", "list", "chain"],
)
def test_past_a_limit_nothing_is_stored(text, message, monkeypatch):
    monkeypatch.setattr(rules, "MAX_TRIPLES_PER_CHANGE", 5000)
    store = Store(None)
    with pytest.raises(InputError, match=message):
        store.replace({"urn:test": turtle(text)})
    assert len(store.oxigraph) == 0


@pytest.mark.parametrize(
    ("kind", "fact"),
    [
        ("Transitive", ":a{0} :p :a{1} ."),
        ("Functional", ":a :p :a{0} ."),
        ("InverseFunctional", ":a{0} :p 'unknown' ."),
    ],
)
def test_a_quadratic_closure_is_refused_before_it_is_worked_out(kind, fact, monkeypatch):
    store = store_of(f":p a owl:{kind}Property .")
    monkeypatch.setattr(rules.RuleIndex, "consequences", lambda *_: pytest.fail("inference has begun"))
    with pytest.raises(InputError, match="20,000,000"):
        store.replace({"urn:facts": turtle(" ".join(fact.format(n, n + 1) for n in range(7000)))})


def test_the_work_for_equal_names_grows_as_their_pairs_do(monkeypatch):
    read, match = [], StoredGraph._stored
    monkeypatch.setattr(StoredGraph, "_stored", lambda *given: (read.append(1) or one for one in match(*given)))

    def work(names):
        store = store_of(" ".join(f":n{number} owl:sameAs :n{number + 1} ." for number in range(names - 1)))
        read.clear()
        store.replace({"urn:more": turtle(":n0 owl:sameAs :last . :last :p :x .")})
        assert len(closure(store)) == (names + 1) ** 2
        store.replace({"urn:more": []})
        assert len(closure(store)) == names * (names - 1)
        return len(read)

    assert work(40) < 5 * work(20)
