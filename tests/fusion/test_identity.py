from dataclasses import replace

import pytest

from ontomill.kb.proofs.explanation import decisions, explain
from ontomill.kb.query.entities import read_entity
from tests.fusion.newsroom import (
    ANN,
    BANK,
    BOB,
    DERBY,
    LEEDS,
    MILL,
    event,
    fact,
    firm,
    newsroom,
    ontology,
    page,
    person,
    rows,
)

PEOPLE, FIRMS = "?x a om:Person", "?x a om:Organization"
CLUB, COLLEGE = firm("Tarn United", "SportsOrganization"), firm("Wold College", "EducationalOrganization")


def naming(*entities):
    return [page(str(n), "2024-02-01", fact(one, "locatedIn", LEEDS)) for n, one in enumerate(entities)]


def job(name, day, employer, title, who=ANN):
    return page(name, day, fact(who, "worksFor", employer, title))


def test_spellings_are_joined_and_the_lost_iri_still_leads_there():
    plain, accented = person("Jose Pena"), person("José Peña")
    store = newsroom(job("a", "2024-01-01", BANK, "", plain), job("b", "2024-02-01", BANK, "", accented))
    assert rows(store, "?p a om:Person ; rdfs:label ?x ; skos:altLabel ?y", "?x ?y") == [("José Peña", "Jose Pena")]
    assert read_entity(store, plain.iri).summary.iri == accented.iri
    [proof] = explain(store, plain.iri, "om:worksFor", "Wold Bank")
    assert (proof.source_count, proof.decisions[0].verb, len(proof.decisions[0].sources)) == (2, "joined", 2)
    store.replace({"https://news.example/b": []})
    assert rows(store, "?x om:worksFor ?y") == ["Jose Pena"]


@pytest.mark.parametrize(
    ("entities", "labels"),
    [
        ([firm("Müller Bau"), firm("Mueller-Bau"), firm("Muller Bau")], ["Müller Bau"]),
        ([firm("TIN"), firm("Tin")], ["TIN", "Tin"]),
        ([firm("Wold Water Board", aliases=("WWB",)), firm("WWB")], ["Wold Water Board"]),
        ([firm("Wold Water Board", aliases=("Wold",)), firm("Wold")], ["Wold", "Wold Water Board"]),
        (
            [firm("Wold Water Board", aliases=("WWB",)), firm("West Wool Buyers", aliases=("WWB",)), firm("WWB")],
            ["WWB", "West Wool Buyers", "Wold Water Board"],
        ),
        ([firm("Green Party", trusted=True), firm("Green party")], ["Green Party", "Green party"]),
        ([firm("Tarn Mill", trusted=True), firm("The Mill", trusted=True, same_as=(MILL.iri,))], ["The Mill"]),
    ],
)
def test_which_names_are_one(entities, labels):
    assert rows(newsroom(*naming(*entities)), FIRMS) == labels


@pytest.mark.parametrize("renamed", [firm("Quill"), replace(MILL, aliases=("Quill",))])
def test_a_stated_renaming_joins_under_the_new_name(renamed):
    pages = [page("old", "2020-02-01", fact(MILL, "basedIn", DERBY)), job("new", "2023-02-09", firm("Quill"), "")]
    store = newsroom(*pages, page("why", "2022-06-01", fact(renamed, "formerName", "Tarn Mill Ltd")))
    assert rows(store, "?p om:worksFor ?x . ?x om:basedIn []") == ["Quill"]
    assert decisions(store, "Quill")[0].sources[0].url == "https://news.example/why"


NAMESAKES = [
    job("a", "2024-04-01", CLUB, "striker"),
    job("b", "2024-04-03", COLLEGE, "professor"),
    page("c", "2024-05-01", event("Award", affected=ANN), fact(COLLEGE, "basedIn", LEEDS)),
]


def test_namesakes_are_split_and_a_page_goes_with_the_employer_that_it_names():
    store = newsroom(*NAMESAKES)
    assert rows(store, PEOPLE) == ["Ann Marsh", "Ann Marsh"]
    assert rows(store, f"<{ANN.iri}> om:worksFor ?x") == ["Tarn United"]
    assert rows(store, f"[] om:affected ?p . ?p om:worksFor ?x ; om:splitFrom <{ANN.iri}>") == ["Wold College"]
    [split] = decisions(store, ANN.iri)
    assert "sport" in split.summary and [source.url[-1] for source in split.sources] == ["a", "b"]


@pytest.mark.parametrize(
    "pages",
    [
        [job("a", "2019-01-01", BANK, "treasurer"), job("b", "2022-01-01", MILL, "treasurer")],
        [job("a", "2022-01-01", COLLEGE, "professor"), job("b", "2022-01-01", MILL, "chief executive")],
        [job("a", "2005-01-01", CLUB, "striker"), job("b", "2022-01-01", COLLEGE, "professor")],
        [*NAMESAKES, page("d", "2024-06-01", fact(ANN, "worksFor", CLUB), fact(ANN, "worksFor", COLLEGE))],
    ],
)
def test_a_change_of_job_or_a_second_one_splits_nobody(pages):
    assert rows(newsroom(*pages), PEOPLE) == ["Ann Marsh"]


@pytest.mark.parametrize("documents", [(None, None), ("https://news.example/a", "*/b")])
def test_a_correction_undoes_a_split(documents):
    store = newsroom(*NAMESAKES)
    store.replace(ontology(merge=[[{"name": "Ann Marsh", "document": document} for document in documents]]))
    assert rows(store, PEOPLE) == ["Ann Marsh"]
    store.replace(ontology())
    assert len(rows(store, PEOPLE)) == 2


def test_a_correction_undoes_a_join():
    store = newsroom(*naming(person("Jose Pena"), person("José Peña"), person("José Pena"), BOB))
    store.replace(ontology(apart=[["Jose Pena", "José Peña"]]))
    assert rows(store, PEOPLE) == ["Bob Tate", "José Pena", "José Peña"]
    assert rows(store, "?x skos:altLabel 'Jose Pena'") == ["José Pena"]
