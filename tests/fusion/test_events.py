import pytest

from ontomill.kb.proofs.explanation import decisions, explain
from tests.fusion.newsroom import (
    ANN,
    BANK,
    BOB,
    CY,
    DERBY,
    IZMIR,
    LEEDS,
    MILL,
    TURKEY,
    event,
    newsroom,
    ontology,
    page,
    rows,
    state,
)

EVENTS = "?x a om:Event"
ARRESTS = [
    page("a", "2024-03-05", event("Arrest", actor="police", affected=ANN, place=LEEDS, date="2024-03-04")),
    page("b", "2024-03-05", event("Arrest", actor="officers", affected=ANN, date="2024-03")),
    page("c", "2024-03-09", event("Arrest", affected=ANN, matter="fraud")),
]


def report(name):
    return {"class": "om:Arrest", "document": f"https://news.example/{name}"}


def test_reports_of_one_event_become_one_node_with_all_roles_and_sources():
    store = newsroom(*ARRESTS)
    where = "?e a om:Arrest ; om:date ?d ; om:place ?p ; om:matter ?m ; om:actor ?a"
    assert rows(store, where, "?d ?p ?m ?a") == [("2024-03-04", "Leeds", "fraud", "officers")]
    assert len(rows(store, "?e a om:Arrest ; rdfs:label ?x")) == 1
    assert len(rows(store, "?x om:mentions [ a om:Arrest ]")) == 3
    merged, kept = rows(store, "?a om:mergedInto ?b BIND(STR(?a) AS ?x) BIND(STR(?b) AS ?y)", "?x ?y")[0]
    [proof] = explain(store, merged, "om:affected", "Ann Marsh")
    assert (proof.statement.subject.iri, proof.source_count) == (kept, 3)
    assert proof.decisions[0].summary == "3 reports are of one event, going by the same person"


@pytest.mark.parametrize(
    ("first", "second", "count"),
    [
        (event("Arrest", affected=ANN, date="2019-02-05"), event("Arrest", affected=ANN, date="2024-03-04"), 2),
        (event("Arrest", affected=ANN, date="2019-02-05"), event("Arrest", affected=ANN), 2),
        (event("Arrest", affected=ANN, place=LEEDS), event("Arrest", affected=ANN, place=DERBY), 2),
        (event("Arrest", affected=ANN), event("Arrest", affected=BOB), 2),
        (event("Arrest", affected=ANN), event("Charge", affected=ANN), 2),
        (event("Arrest", affected="a man", place=LEEDS), event("Arrest", affected="a woman", place=LEEDS), 2),
        (event("Death", affected=ANN, date="2001"), event("Death", affected=ANN, place=LEEDS), 1),
        (event("Disaster", matter="earthquake", place=IZMIR), event("Disaster", matter="quake", place=TURKEY), 1),
        (event("Disaster", matter="earthquake", place=IZMIR), event("Disaster", matter="flood", place=IZMIR), 2),
        (event("Attack", place=TURKEY, actor="gunmen"), event("Attack", place=TURKEY), 2),
        (event("Meeting", party=[ANN, BOB]), event("Meeting", party=[BOB, ANN], place=LEEDS), 1),
        (event("Meeting", party=[ANN, BOB]), event("Meeting", party=[ANN, CY]), 2),
        (event("Accusation", actor=ANN, affected=BOB), event("Accusation", actor=BOB, affected=ANN), 2),
        (
            event("Statement", speaker=ANN, content="We will not go back"),
            event("Quotation", speaker=ANN, quote="we will not go back!"),
            1,
        ),
        (
            event("Statement", speaker=ANN, content="No comment"),
            event("Statement", speaker=ANN, content="No comment"),
            2,
        ),
    ],
)
def test_which_reports_are_one_event(first, second, count):
    assert len(rows(newsroom(page("a", "2024-03-05", first), page("b", "2024-03-06", second)), EVENTS)) == count


def test_a_vague_report_does_not_tie_two_events_together():
    places = (event("Arrest", affected=ANN, place=one) for one in (LEEDS, None, DERBY))
    assert len(rows(newsroom(*(page(str(n), "2024-03-05", one) for n, one in enumerate(places))), EVENTS)) == 2


def test_appointments_with_one_iri_are_split_and_the_first_keeps_it():
    first, second = (
        page(day, day, event("Appointment", organization=BANK, person=ANN, position=title))
        for day, title in [("2012-01-10", "treasurer"), ("2020-06-17", "chairwoman")]
    )
    where = '?e om:position "treasurer" BIND(STR(?e) AS ?x)'
    store = newsroom(second, first)
    assert rows(store, where) == rows(newsroom(first), where)
    assert rows(store, "[ om:position ?x ] om:splitFrom [ om:position ?y ]", "?x ?y") == [("chairwoman", "treasurer")]


def test_the_latest_toll_is_shown_and_the_earlier_one_explained():
    store = newsroom(
        page("a", "2023-02-07", event("Death", affected="12 people", count=12, place=IZMIR, date="2023-02-06")),
        page("b", "2023-02-08", event("Death", affected="31 people", count=31, place=IZMIR)),
    )
    [(iri, *shown)] = rows(store, "?e om:count ?n ; om:affected ?a BIND(STR(?e) AS ?x)", "?x ?n ?a")
    assert shown == ["31", "31 people"]
    [earlier] = [one for one in decisions(store, iri) if "count '12'" in one.summary]
    assert (earlier.verb, earlier.sources[0].url) == ("superseded", "https://news.example/a")


def test_a_plan_that_is_carried_out_is_one_event_and_brings_its_price():
    plan = page("a", "2024-01-16", event("Acquisition", "planned", buyer=BANK, target=MILL, price=240))
    store = newsroom(plan)
    assert rows(store, EVENTS) == []
    store.replace(page("b", "2024-07-02", event("Acquisition", buyer=BANK, target=MILL, date="2024-07-01")))
    assert rows(store, "?e om:date ?x ; om:sum/om:value ?y", "?x ?y") == [("2024-07-01", "240")]


@pytest.mark.parametrize(
    ("events", "count"),
    [
        ({"separate": [report("c")]}, 3),
        ({"merge": [[report("a"), report("d")]]}, 1),
        ({"reject": [report("b")]}, 1),
        ({"reject": [report("b") | {"words": "not in the sentence"}]}, 2),
    ],
)
def test_corrections_outrank_fusion_and_can_be_taken_back(events, count):
    pages = [*ARRESTS, page("d", "2024-03-05", event("Arrest", affected=ANN, place=DERBY, date="2024-03-01"))]
    store = newsroom(*pages)
    before = state(store)
    store.replace(ontology(events=events))
    assert len(rows(store, "?e a om:Event BIND(STR(?e) AS ?x)")) == count
    assert state(store) == state(newsroom(*pages, events=events))
    store.replace(ontology())
    assert state(store) == before
