from dataclasses import replace
from functools import partial

import pyoxigraph as ox
import pytest

from ontomill.mapping.amounts import Conventions
from ontomill.mapping.fields import FieldWriter
from ontomill.mapping.graph import DocumentGraph
from ontomill.mapping.plan import ItemPlan
from ontomill.mapping.statements import write_statements
from ontomill.model.project import Project
from ontomill.model.records import Annotation, Entity, Event, Fact, FieldWarning, Mention, Stance
from ontomill.model.schema import load_schema
from ontomill.model.vocabulary import OM, PREFIXES
from ontomill.stages.page_stages import PageStages

SCHEMA = load_schema(Project())
TEXT = "Ann\x0bworks for Acme in Leeds."


def entity(name, entity_class):
    return Entity(f"urn:test:{name}", name, "thing", (entity_class,))


MENTIONS = (
    Mention(0, 3, "person", "name", entity("Ann", OM + "Person")),
    Mention(14, 18, "organization", "name", entity("Acme", OM + "Company")),
    Mention(22, 27, "location", "name", entity("Leeds", OM + "City")),
    Mention(0, 3, "person", "pronoun"),
)
WORKS = Fact(0, OM + "worksFor", 1, Stance(), 0.9, "works-for", (0, len(TEXT)))


@pytest.fixture
def graph():
    return DocumentGraph("urn:test:document", Project(), SCHEMA)


def rows(graph, pattern):
    store = ox.Store()
    store.extend(ox.Quad(*triple) for triple in graph.triples)
    solutions = store.query(f"SELECT * {{ {pattern} }}", prefixes=PREFIXES)
    return sorted(tuple(term.value for term in row) for row in solutions)


def test_a_fact_has_its_sentence_rule_and_confidence(graph):
    write_statements(graph, Annotation(TEXT, mentions=MENTIONS, facts=(WORKS,)))
    assert rows(graph, "?a om:worksFor ?b") == [("urn:test:Ann", "urn:test:Acme")]
    evidence = "[] rdf:predicate om:worksFor ; oa:exact ?a ; oa:end ?b ; ev:rule ?c ; ev:confidence ?d"
    assert rows(graph, evidence) == [("Ann works for Acme in Leeds.", "28", "works-for", "0.9")]


@pytest.mark.parametrize(
    ("fact", "statuses"),
    [
        (replace(WORKS, stance=Stance(has_ended=True)), [("former",)]),
        (replace(WORKS, object=2), [("ill-typed",)]),
        (replace(WORKS, subject=1), [("ill-typed",)]),
        (replace(WORKS, subject=3), []),
    ],
)
def test_what_is_held_back_is_only_evidence(graph, fact, statuses):
    write_statements(graph, Annotation(TEXT, mentions=MENTIONS, facts=(fact,)))
    assert rows(graph, "?a om:worksFor ?b") == []
    assert rows(graph, "[] ev:status ?status") == statuses


def test_an_event_with_the_same_parties_is_one_node_in_any_document(graph):
    event = Event(OM + "Acquisition", ((OM + "buyer", 0), (OM + "target", 1)), Stance(), 0.9, "buys", (0, 5), (0, 5))
    other = DocumentGraph("urn:test:other", Project(), SCHEMA)
    for each in (graph, other):
        write_statements(each, Annotation(TEXT, mentions=MENTIONS, events=(event,)))
    assert rows(graph, "?e a om:Acquisition") == rows(other, "?e om:buyer <urn:test:Ann>") != []


PLAN = ItemPlan(OM + "Company", ("name",), {"since": OM + "foundingDate", "office": OM + "basedIn"})


@pytest.mark.parametrize(
    ("since", "doubts"), [((), ()), (("long ago",), ()), (("1998",), (FieldWarning("since", "odd"),))]
)
def test_a_missing_unreadable_or_doubtful_value_costs_only_its_own_triple(graph, since, doubts):
    FieldWriter(graph, entity, Conventions(), "w.json", doubts).write(
        PLAN, {"name": ["Acme"], "since": since, "office": ["Leeds"]}
    )
    assert rows(graph, "?a om:basedIn ?b") == [("urn:test:Acme", "urn:test:Leeds")]
    assert rows(graph, "?a om:foundingDate ?b") == []
    assert len(rows(graph, '[] ev:field "since" ; ev:status "doubtful" ; ev:reason ?why')) == len(since)


def test_a_warning_about_the_whole_page_holds_back_everything(graph):
    writer = FieldWriter(graph, entity, Conventions(), "w.json", [FieldWarning(None, "redesigned")])
    writer.write(PLAN, {"name": ["Acme"], "office": ["Leeds"]})
    assert rows(graph, "<urn:test:Acme> ?p ?o") == []


@pytest.mark.parametrize("cell", ["N/A", "-", "Unknown", "TBC", "n.a.", "(none)", "?"])
def test_a_placeholder_is_neither_a_place_nor_a_name(graph, cell):
    writer = FieldWriter(graph, entity, Conventions(), "w.json")
    plan = ItemPlan(OM + "Company", ("name",), {"office": OM + "headquarteredIn"})
    writer.write(plan, {"name": ["Acme"], "office": [cell]}, 0)
    for position in (1, 2):
        writer.write(plan, {"name": [cell], "office": ["Leeds"]}, position)
    assert [place for _, place in rows(graph, "?firm om:headquarteredIn ?place")] == ["urn:test:Leeds"] * 2
    assert len(writer.unreadable) == 3


@pytest.mark.parametrize(
    ("name", "cell", "stored"),
    [
        ("price", "£12", "12"),
        ("price", "1 Season", None),
        ("seasons", "1 Season", "1"),
        ("mileage", "45000 Miles", "45000"),
        ("mileage", "10115 Berlin", None),
    ],
)
@pytest.mark.slow
def test_a_count_is_no_price_and_an_address_no_number(tmp_path, name, cell, stored):
    (tmp_path / "a.ttl").write_text(f"<urn:ex:{name}> <{PREFIXES['rdfs']}range> <{PREFIXES['xsd']}integer> .")
    stages = PageStages(Project(ontologies=[tmp_path / "a.ttl"]))
    graph = DocumentGraph("urn:test:document", stages.project, stages.schema)
    writer = FieldWriter(graph, partial(stages.analyser.link, document=""), Conventions(), "w.json")
    writer.write(ItemPlan(properties={name: f"urn:ex:{name}"}), {name: [cell]})
    assert rows(graph, f"[] <urn:ex:{name}> ?value") == ([(stored,)] if stored else [])
    assert bool(writer.unreadable) != bool(stored)
