"""The ways in which large knowledge bases are read, on a small one with small allowances."""

import random
from collections import Counter

import pytest

from ontomill.kb.briefing import newest
from ontomill.kb.briefing.changes import changes
from ontomill.kb.briefing.events import event_days, events, find_events, read_event
from ontomill.kb.briefing.facts import facts
from ontomill.kb.briefing.selection import Selection
from ontomill.kb.briefing.watchlist import watch_list
from ontomill.kb.proofs.explanation import explain, held_back
from ontomill.kb.query import entities, mentions, names
from ontomill.kb.query.effort import Effort
from ontomill.kb.query.search import Search, search_documents, search_entities
from ontomill.kb.store.terms import MENTIONS, TYPE, named, text_of
from tests.fusion.newsroom import DERBY, IZMIR, LEEDS, event, fact, firm, newsroom, page, person
from tests.kb.building import turtle

PEOPLE = [person(f"{given} {family}") for given in ("Ann", "Bob", "Cy") for family in ("Marsh", "Tate", "Young")]
FIRMS = [firm(name, "Company") for name in ("Wold Bank", "Tarn Mill", "Isar Looms")]


@pytest.fixture(scope="module")
def store():
    chance = random.Random(0)

    def story(number):
        who, where = chance.choices(PEOPLE, range(1, 10))[0], chance.choice([LEEDS, DERBY, IZMIR])
        said = [fact(who, "worksFor", chance.choice(FIRMS)), event("Arrest", affected=who, place=where)]
        said += [event("Death", affected=person("Old Tom"))] * (number % 3 == 0)
        day = f"2024-{chance.randint(1, 6):02}-0{chance.randint(1, 3)}"
        return page(f"p{number}", day, *said, site=chance.choice(["a.example", "b.example"]))

    return newsroom(*map(story, range(60)))


@pytest.fixture
def small_turns(monkeypatch):
    monkeypatch.setattr(mentions, "_TURN", 2)
    monkeypatch.setattr(mentions, "_MENTIONS_IN_A_DOCUMENT", 2)


def mentioning(store, *terms):
    return {text_of(document) for term in terms for document in store.subjects(MENTIONS, term)}


def iris(found):
    return [hit.document.iri for hit in found.hits]


@pytest.mark.parametrize("kind", ["om:Person", "om:Company", "om:Location"])
def test_members_are_ranked_by_their_documents(store, small_turns, kind):
    counts = [(-len(mentioning(store, term)), term) for term in store.subjects(TYPE, named(kind))]
    found = search_entities(store, Search(entity_class=kind), 100)
    assert [(-one.documents, f"<{one.iri}>") for one in found] == sorted(counts)


@pytest.mark.parametrize("most", [None, 3])
@pytest.mark.parametrize("asked", [(), ("Leeds",), ("Cy Young", "Wold Bank"), ("Ann Marsh",), ("Old Tom",)])
@pytest.mark.parametrize(("kind", "site"), [(None, None), ("om:Company", None), ("om:Death", "a.example")])
def test_the_newest_documents_are_found_from_either_end(store, small_turns, asked, kind, site, most):
    groups = [names.resolve(store, name) for name in asked] + ([store.subjects(TYPE, named(kind))] if kind else [])
    everything = iris(search_documents(store, Search(site=site), 100))
    expected = [one for one in everything if all(one in mentioning(store, *group) for group in groups)]
    found = search_documents(store, Search("", asked, kind, site=site), 3, 2, effort := Effort(most))
    assert iris(found) == expected[2:5]
    assert found.total < len(expected) if effort.is_cut else found.total == len(expected)


def test_a_bounded_search_for_words_lists_the_last_read(store):
    assert search_documents(store, Search("arrest"), effort=(effort := Effort(60))).total == 60 and not effort.is_cut
    found = search_documents(store, Search("arrest"), effort=(effort := Effort(5)))
    assert (found.total, len(found.hits), effort.is_cut) == (5, 5, True)
    assert [hit.document.published for hit in found.hits] == sorted(h.document.published for h in found.hits)[::-1]


@pytest.mark.parametrize("asked", [(), ("Cy Young",), ("Cy Young", "Wold Bank"), ("Leeds", "Cy Tate"), ("Old Tom",)])
@pytest.mark.parametrize("since", [None, "2024-03"])
def test_tables_are_the_same_going_back_by_day(store, monkeypatch, asked, since):
    def tables():
        selection, watch = Selection(asked, since=since), watch_list(store, asked) if asked else None
        return facts(store, selection).rows, events(store, selection).rows, changes(store, watch, "2000").changes

    listed = tables()
    monkeypatch.setattr(newest, "_FIRST_ALLOWANCE", 1)
    assert any(listed) and tables() == listed


@pytest.mark.parametrize("asked", [(), ("Britain",)])
def test_a_part_of_the_events_is_counted(store, asked):
    whole = Counter(event_days(store, Selection(asked), False, Effort()))
    part = Counter(event_days(store, Selection(asked), False, effort := Effort(60)))
    assert effort.is_cut and part and part < whole


def test_a_bounded_timeline_has_some_of_the_events_in_order(store, monkeypatch):
    monkeypatch.setattr(newest, "_FIRST_ALLOWANCE", 2)
    whole = find_events(store, Selection(("Leeds",)))
    part = find_events(store, Selection(("Leeds",)), False, effort := Effort(4))
    assert effort.is_cut and 0 < len(part) < len(whole) and part == [one for one in whole if one in part]


def test_some_reports_stand_for_an_event(store):
    whole = max(find_events(store, Selection(("Old Tom",))), key=lambda one: one.documents)
    part = read_event(store, whole.iri, 2)
    assert (part.summary, part.status, part.documents) == (whole.summary, whole.status, len(whole.sources))
    assert len(part.sources) <= 3 < len(whole.sources) and whole.is_whole and not part.is_whole


def test_a_proof_counts_one_source_more_than_it_may_read():
    said = [fact(PEOPLE[0], "worksFor", FIRMS[0], status=status) for status in ("asserted",) * 5 + ("negated",) * 3]
    store = newsroom(*(page(f"p{number}", "2024-01-01", one) for number, one in enumerate(said)))
    asked = store, "Ann Marsh", "om:worksFor", "Wold Bank"
    assert explain(*asked, None, 5) == explain(*asked) and held_back(*asked, Effort(3)) == held_back(*asked)
    assert [proof.source_count for most in (2, 5) for proof in explain(*asked, None, most)] == [3, 5]
    assert len(held_back(*asked, effort := Effort(2))) == 2 and effort.is_cut


def test_a_hub_has_facts_of_each_property(store, monkeypatch):
    whole = entities.read_entity(store, FIRMS[0].iri)
    monkeypatch.setattr(entities, "_READ_AT_ONCE", 1)
    assert entities.read_entity(store, FIRMS[0].iri) == whole


def test_the_last_part_of_an_iri_is_a_name_among_many_documents(monkeypatch):
    store = newsroom(page("p", "2024-01-01", fact(PEOPLE[0], "worksFor", FIRMS[0])))
    store.replace({"urn:file": turtle(":unlabelled :likes :other .")})
    monkeypatch.setattr(names, "_MAX_DOCUMENTS_SCANNED", 0)
    found = [names.meanings(store, name) for name in ("Ann_Marsh", "unlabelled", "worksFor", "nobody")]
    assert found == [[f"<{PEOPLE[0].iri}>"], ["<http://example.org/unlabelled>"], [named("om:worksFor")], []]
    store.replace(page("q", "2024-01-01", event("Arrest", affected=PEOPLE[0])))
    [arrest] = store.subjects(named("rdf:type"), named("om:Arrest"))
    assert [names.meanings(store, name) for name in ("q", arrest[-21:-1])] == [["<https://news.example/q>"], [arrest]]
