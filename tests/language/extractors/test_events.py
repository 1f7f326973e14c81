"""The shipped event models on text of our own, which they were not trained on."""

import pytest

from ontomill.language.analyser import Analyser
from ontomill.model.project import Project
from ontomill.model.records import Text
from ontomill.model.schema import load_schema
from ontomill.model.vocabulary import local_name

pytestmark = pytest.mark.slow


@pytest.fixture(scope="module")
def read():
    project = Project(languages=("en", "de"))
    analyser = Analyser(project, load_schema(project), None)

    def events(text, name, language="en"):
        (found,) = analyser.annotate([Text(text, "urn:test", language, "2024-03-07")])
        return [_plain(event, found) for event in found.events if local_name(event.event_class) == name]

    return events


def _plain(event, annotation):
    roles = {}
    for role, index in event.arguments:
        mention = annotation.mentions[index]
        roles.setdefault(local_name(role), []).append(mention.entity.label if mention.entity else mention.value)
    trigger = annotation.text[slice(*event.trigger)]
    return {"status": event.stance.status, "trigger": trigger, "reason": event.reason, **roles}


def asserted(events):
    return [event for event in events if event["status"] == "asserted"]


def test_unnamed_people_a_count_a_place_and_a_date(read):
    (event,) = read("Police arrested six people in Leeds on Tuesday after a raid on a warehouse.", "Arrest")
    assert event["reason"].startswith("'arrested' meant this in")
    assert (event["status"], event["trigger"], event["affected"]) == ("asserted", "arrested", ["six people"])
    assert (event["count"], event["place"], event["date"]) == ([6], ["Leeds"], ["2024-03-05"])


@pytest.mark.parametrize(
    ("text", "name", "role", "value"),
    [
        ("Regulators fined Halden Bank $4 million for misleading savers.", "Sentencing", "affected", "Halden Bank"),
        ("Ida Corran has sued Brenmoor Foods over unpaid wages.", "Lawsuit", "actor", "Ida Corran"),
        ("Torvane Group laid off 300 workers last month.", "Layoff", "count", 300),
        ("Owen Prater was released on bail after his arrest in May.", "Arrest", "affected", "Owen Prater"),
        ("Nadia Ferrell resigned as chairwoman of Torvane Group on Monday.", "Departure", "actor", "Torvane Group"),
        ("Orrin Software buys Lisk Shipping", "Acquisition", "target", "Lisk Shipping"),
    ],
)
def test_verbs_nouns_and_headlines_give_their_roles(read, text, name, role, value):
    assert [event.get(role) for event in asserted(read(text, name))] == [[value]]


@pytest.mark.parametrize(
    ("text", "name"),
    [
        ("The battery is charged in under two hours.", "Charge"),
        ("The film bombed at the box office.", "Attack"),
        ("Thousands of people die of flu every year.", "Death"),
        ("Was Owen Prater arrested in Leeds?", "Arrest"),
        ("Owen Prater was not arrested.", "Arrest"),
        ("Torvane Group will lay off 300 workers next year.", "Layoff"),
        ("Torvane Group could file for bankruptcy if the talks fail.", "Bankruptcy"),
    ],
)
def test_other_senses_and_what_did_not_happen_are_not_asserted(read, text, name):
    assert asserted(read(text, name)) == []


@pytest.mark.parametrize(
    "text",
    [
        "Martin Voss allegedly killed Daniel Pryce in Leeds on Monday.",
        "Martin Voss was charged with murder on Monday. Voss stabbed Daniel Pryce outside a bar and killed him.",
    ],
)
def test_a_crime_is_not_the_act_of_someone_who_is_only_accused(read, text):
    events = [*read(text, "Death"), *read(text, "Attack")]
    assert events
    assert [event for event in asserted(events) if "Martin Voss" in event.get("actor", ())] == []


def test_mentions_of_one_event_gather_its_roles(read):
    text = "A lorry crashed into a bridge on Tuesday.\n\nThe crash in Leeds closed the road for hours, police said."
    (event,) = asserted(read(text, "Accident"))
    assert (event["date"], event["place"]) == (["2024-03-05"], ["Leeds"])


def test_events_of_other_days_stay_apart(read):
    text = "Police arrested Owen Prater in 2019. Police arrested Ida Corran on Tuesday."
    assert [event["affected"] for event in read(text, "Arrest")] == [["Owen Prater"], ["Ida Corran"]]


def test_what_a_rule_and_the_model_both_find_is_one_event(read):
    (event,) = read("Halden Bank appointed Tom Adeyemi as chief executive on Monday.", "Appointment")
    assert (event["organization"], event["person"], event["date"]) == (["Halden Bank"], ["Tom Adeyemi"], ["2024-03-04"])


@pytest.mark.parametrize(
    ("text", "name", "role", "value"),
    [
        ("Die Polizei nahm am Dienstag in Bremen drei Männer fest.", "Arrest", "affected", "drei Männer"),
        ("Bei einem Drohnenangriff in Odessa starben vier Menschen.", "Attack", "place", "Odesa"),
        ("Zwei Arbeiter seien verletzt worden, sagte ein Sprecher.", "Injury", "count", 2),
    ],
)
def test_german_particles_compounds_and_reported_speech(read, text, name, role, value):
    assert [event.get(role) for event in asserted(read(text, name, "de"))] == [[value]]


def test_a_sentence_with_no_end_has_a_bounded_number_of_values(read):
    text = "Police arrested " + ", ".join(f"{number} men" for number in range(100)) + "."
    events = read(text, "Arrest")
    assert events
    assert max(len(event.get("affected", ())) for event in events) <= 30


def test_a_projects_own_class_replaces_the_core_class_above_it(tmp_path):
    (tmp_path / "own.ttl").write_text(
        "<https://my.example/DrugRecall> <http://www.w3.org/2000/01/rdf-schema#subClassOf> "
        "<https://w3id.org/ontomill/core#Recall> ."
    )
    (tmp_path / "own.yaml").write_text(
        "rules: [{name: drug-recall, event: DrugRecall, tree: 'recall [subject ?actor]'}]"
    )
    project = Project(ontologies=(tmp_path / "own.ttl",), rules=(tmp_path / "own.yaml",))
    text = Text("Brenmoor Labs recalled 40,000 bottles of cough syrup on Monday.", "urn:test")
    for settings, expected in ((Project(), "Recall"), (project, "DrugRecall")):
        (found,) = Analyser(settings, load_schema(settings), None).annotate([text])
        assert [local_name(event.event_class) for event in found.events] == [expected]
