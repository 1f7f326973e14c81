import pytest

from ontomill.kb.checks.consistency import conflicts, ill_typed, violations
from ontomill.kb.checks.findings import describe, examine
from ontomill.kb.exchange.forgetting import forget, named_graphs
from ontomill.kb.proofs.explanation import explain, held_back
from ontomill.kb.proofs.printing import Printer
from ontomill.kb.store.prefixes import known_prefixes
from ontomill.model.errors import InputError
from tests.kb.building import NEWS, PLACES, document, holds, news_store, store_of, turtle


def printed(store, *names):
    [proof] = explain(store, *names)
    return Printer(known_prefixes(store)).proof(proof)


@pytest.mark.parametrize(
    "names",
    [
        ("Isar Bank", "has employee", "maria  keller"),
        ("http://example.org/IsarBank", "om:hasEmployee", "<http://example.org/MariaKeller>"),
        ("ex:IsarBank", "hasEmployee", "MariaKeller"),
    ],
)
def test_a_proof_reaches_every_sentence_through_the_axioms(news, names):
    text = printed(news, *names)
    for part in (
        "https://news.example/results",
        '"Maria Keller runs Isar Bank."',
        "https://news.example/move",
        '"Maria Keller works for Isar Bank."',
        "om:chiefExecutiveOf  rdfs:subPropertyOf  om:worksFor",
        "om:worksFor  owl:inverseOf  om:hasEmployee",
    ):
        assert part in text


def test_a_chain_through_a_gazetteer(news):
    text = printed(news, "Isar Bank", "based in", "Deutschland")
    assert "head office in Munich" in text and "stated by a gazetteer" in text
    assert "(based in, sub region of)" in text


@pytest.mark.parametrize("names", [("Jose Perez", "a", "person"), ("About looms", "om:mentions", "José Pérez")])
def test_classes_and_mentions_rest_on_the_mention(news, names):
    [proof] = explain(news, *names)
    assert [(source.basis, source.text) for source in proof.sources] == [("mention", "José Pérez founded Wold Looms.")]


def test_a_literal_is_named_by_its_text(news):
    [proof] = explain(news, "https://news.example/move", "published", "2024-04-01")
    assert proof.sources[0].url == "https://news.example/move"


def test_what_was_denied_has_no_proof_but_has_evidence(news):
    names = "Maria Keller", "lives in", "Munich"
    assert explain(news, *names) == []
    assert [source.status for source in held_back(news, *names)] == ["negated"]


def test_an_unknown_name_gets_the_nearest(news):
    with pytest.raises(InputError, match="Did you mean 'Maria Keller'"):
        explain(news, "Maria Kellar", "a", "Person")


def test_a_long_chain_is_proved():
    links = " ".join(f":n{number} :next :n{number + 1} ." for number in range(40))
    store = store_of(f":C rdfs:subClassOf [ owl:onProperty :next ; owl:allValuesFrom :C ] . :n0 a :C . {links}")
    assert printed(store, "n40", "a", "C").count("cls-avf") == 40


def test_a_fact_goes_with_its_last_source():
    store = news_store(NEWS)
    forget(store, named_graphs(store, ["id-move"]))
    assert "news.example/move" not in printed(store, "Maria Keller", "works for", "Isar Bank")
    forget(store, named_graphs(store, ["https://news.example/results"]))
    assert not holds(store, ":MariaKeller ?p ?o")


def test_a_saved_page_is_forgotten_by_the_url_that_proofs_show():
    saved = {"file:///pages/a.html": turtle('<file:///pages/a.html> om:url "https://news.example/a" .')}
    assert named_graphs(news_store(saved), ["https://News.example/a?utm_source=x"]) == list(saved)


def test_a_page_cannot_write_to_the_terminal():
    store = news_store(document("x", {"Ann \x1b[2J runs it.": ":Ann om:worksFor :It"}))
    assert "\x1b" not in printed(store, "Ann", "worksFor", "It")


def test_a_violation_comes_with_its_sentences():
    store = news_store({**NEWS, **document("odd", {"Bo works for Munich.": ":Bo om:worksFor :Munich"})})
    assert [violation.message for violation in violations(store)] == ["Munich is in two disjoint classes"]
    assert "Bo works for Munich." in "".join(describe(examine(store), {}))


@pytest.mark.parametrize(
    ("predicate", "first", "second", "expected"),
    [
        ("om:bornIn", ":Munich", ":Leeds", 1),
        ("om:bornIn", ":Munich", ":Germany", 0),
        ("om:livesIn", ":Munich", ":Leeds", 0),
        ("om:birthDate", '"1970"^^xsd:gYear', '"1970-05-02"^^xsd:date', 0),
        ("om:birthDate", '"1970-06"^^xsd:gYearMonth', '"1970-05-02"^^xsd:date', 1),
    ],
)
def test_sources_that_disagree_conflict_and_merge_nothing(predicate, first, second, expected):
    one = document("one", {"One says so.": f":Ann {predicate} {first}"}, extra=PLACES)
    store = news_store(one | document("two", {"Two says so.": f":Ann {predicate} {second}"}))
    assert len(conflicts(store)) == expected
    assert examine(store).passed and not holds(store, "?x owl:sameAs ?y")


def test_ill_typed_facts_are_listed_apart():
    store = news_store({**NEWS, **document("odd", {"Bo works for Munich.": (":Bo om:worksFor :Munich", "ill-typed")})})
    assert [claim.source.text for claim in ill_typed(store)] == ["Bo works for Munich."]
    assert examine(store).passed


def test_a_transitive_chain_is_one_step():
    links = " ".join(f":n{number} :parent :n{number + 1} ." for number in range(30))
    store = store_of(f":parent rdfs:subPropertyOf :ancestor . :ancestor a owl:TransitiveProperty . {links}")
    [proof] = explain(store, "n0", "ancestor", "n30")
    assert [(derivation.rule, len(derivation.premises)) for derivation in proof.derivations] == [("prp-trp", 30)]
