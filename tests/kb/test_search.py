import random

import networkx as nx
import pytest

from ontomill.kb.analysis import coverage, network
from ontomill.kb.analysis.copies import near_copies
from ontomill.kb.exchange.export import export
from ontomill.kb.proofs.explanation import explain
from ontomill.kb.query.documents import read_document
from ontomill.kb.query.entities import read_entity
from ontomill.kb.query.phrases import understand
from ontomill.kb.query.search import Search, broadened, search_documents, search_entities
from ontomill.model.errors import InputError
from tests.kb.building import EX, NEWS, document, news_store, turtle


@pytest.mark.parametrize(
    ("search", "expected"),
    [
        (Search(), ["move", "results", "looms"]),
        (Search("PROFITS"), ["results", "looms"]),
        (Search("profit"), ["results", "looms"]),
        (Search('"profit"'), []),
        (Search('"profits fell" perez'), ["looms"]),
        (Search("東京"), ["looms"]),
        (Search(entities=("Isar Bank", "Munich")), ["move"]),
        (Search(entity_class="om:Location"), ["move"]),
        (Search(entity_class="Company", relation="based in", target="Germany"), ["move", "results"]),
        (Search(relation="founded by"), ["looms"]),
        (Search("articles about companies based in Germany"), ["move", "results"]),
        (Search("news about people who work for Isar Bank"), ["move", "results"]),
        (Search("companies based in Germany"), ["move", "results"]),
        (Search("companies"), []),
        (Search("articles about Wold Looms"), ["looms"]),
        (Search("articles about profits"), ["results", "looms"]),
        (Search(since="2024"), ["move", "results"]),
        (Search(since="5 March 2024", until="2024-03"), ["results"]),
        (Search(site="other.example"), []),
    ],
)
def test_finds_documents(news, search, expected):
    found = search_documents(news, understand(news, search))
    assert [hit.document.iri.rpartition("/")[2] for hit in found.hits] == expected


@pytest.mark.parametrize(
    ("search", "expected"),
    [
        (Search("kell"), ["Maria Keller"]),
        (Search("perez jose"), ["José Pérez"]),
        (Search("deutschland"), ["Germany"]),
        (Search("person"), []),
        (Search(entity_class="company"), ["Isar Bank", "Wold Looms"]),
    ],
)
def test_finds_entities(news, search, expected):
    assert [entity.label for entity in search_entities(news, search)] == expected


@pytest.mark.parametrize("search", [Search(since="03/04/2024"), Search(entity_class="Munich"), Search(relation="nope")])
def test_refuses_what_it_cannot_read(news, search):
    with pytest.raises(InputError):
        search_documents(news, search)


@pytest.mark.parametrize("name", ["keller", "Maria Kellner"])
def test_part_of_a_name_is_not_guessed_at(news, name):
    with pytest.raises(InputError, match="Did you mean 'Maria Keller'"):
        search_documents(news, Search(entities=(name,)))


def test_an_event_is_no_hint():
    store = news_store(document("x", {"Ann Lee spoke.": None}, {"Ann Lee": "om:Person", "So said Lee": "om:Quotation"}))
    with pytest.raises(InputError, match=r"Did you mean 'Ann Lee'\?"):
        search_documents(store, Search(entities=("lee",)))


def test_reads_documents_and_entities(news):
    found = read_document(news, "https://news.example/move")
    assert all(found.text[mention.start : mention.end] == mention.entity.label for mention in found.mentions)
    assert sorted(claim.source.status for claim in found.claims) == ["asserted", "asserted", "negated"]
    bank = read_entity(news, EX + "IsarBank")
    assert [kind.label for kind in bank.summary.classes] == ["company"]
    assert {(fact.statement.object.label, fact.is_stated) for fact in bank.facts} >= {
        ("Germany", False),
        ("Munich", True),
    }
    assert read_document(news, "no iri") is None and read_entity(news, EX + "nobody") is None


def test_inferred_facts_do_not_crowd_out_stated_ones():
    towns = " ".join(f":town{number} om:subRegionOf :Bavaria ." for number in range(30))
    store = news_store({"urn:a": turtle(f"{towns} :Bavaria om:subRegionOf :Germany . :ann schema:knows :Germany .")})
    facts = read_entity(store, EX + "Germany", limit=2).facts
    assert [fact.statement.subject.iri for fact in facts if fact.is_stated] == [EX + "Bavaria", EX + "ann"]
    assert len(facts) == 5


@pytest.mark.parametrize("search", [Search("zebra"), Search(entities=("Zebra",))])
def test_a_long_sentence_is_cut_around_what_was_found(search):
    store = news_store(document("x", {f"{'And on ' * 80}Zebra ran{' and ran' * 80}.": None}, {"Zebra": "om:Company"}))
    [hit] = search_documents(store, search).hits
    assert "Zebra ran" in hit.snippet and hit.snippet[0] == hit.snippet[-1] == "…" and len(hit.snippet) < 210


def test_a_class_that_finds_nothing_offers_the_one_above(news):
    kind, documents = broadened(news, Search(entity_class="political party", relation="based in", target="Germany"))
    assert (kind.label, documents) == ("organization", 2)
    assert broadened(news, Search("zebra", entity_class="company")) is None


def test_analyses_the_graph(news):
    chain = network.shortest_path(news, "Germany", "Maria Keller")
    assert [fact.subject.label for fact in chain] == ["Bavaria", "Munich", "Isar Bank", "Maria Keller"]
    assert network.shortest_path(news, "Germany", "Wold Looms") is None
    assert network.most_connected(news, "betweenness")[0].entity.label == "Isar Bank"
    assert [ranked.entity.label for ranked in network.most_connected(news, "degree", "company")] == [
        "Isar Bank",
        "Wold Looms",
    ]
    assert {"José Pérez", "Wold Looms"} in [{m.label for m in group.members} for group in network.communities(news)]
    pair = coverage.co_occurrences(news, "Isar Bank")[0]
    assert (pair.second.label, pair.stories) == ("Maria Keller", 2)
    assert [(period.name, period.documents) for period in coverage.timeline(news, period="year")] == [
        ("2023", 1),
        ("2024", 2),
    ]


@pytest.mark.parametrize(("name", "read"), [("g.graphml", nx.read_graphml), ("g.gexf", nx.read_gexf)])
def test_exports_the_network(news, tmp_path, name, read):
    export(news, tmp_path / name)
    graph = read(tmp_path / name)
    assert graph.number_of_edges() == 6 and graph.nodes[EX + "Munich"]["class"] == "city"


def story(name, seed, kept=slice(None)):
    words = random.Random(seed).choices([f"word{number}" for number in range(500)], k=300)[kept]
    sentences = {"Ann Lee works for Acme.": ":AnnLee om:worksFor :Acme", f"{' '.join(words)}, {name} reports.": None}
    return document(name, sentences, {"Ann Lee": "om:Person"}, published="2024-01-01")


@pytest.mark.parametrize("order", [1, -1])
def test_near_copies_are_one_source(order):
    store = news_store(NEWS)
    for page in [story("wire", 1), story("trimmed", 1, slice(250)), story("own", 2)][::order]:
        store.replace(page)
    assert near_copies(store, "https://news.example/wire") == ["https://news.example/trimmed"]
    [proof] = explain(store, "Ann Lee", "works for", "Acme")
    assert (proof.source_count, proof.independent_count) == (3, 2)
    assert [source.copy_of for source in proof.sources] == [None, None, "https://news.example/trimmed"]
    assert coverage.timeline(store, "Ann Lee") == [coverage.Period("2024-01", 3, 2)]
    store.replace({"https://news.example/trimmed": []})
    assert near_copies(store, "https://news.example/wire") == []
