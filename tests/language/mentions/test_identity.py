import pytest
from hypothesis import given
from hypothesis import strategies as st
from pyoxigraph import NamedNode

from ontomill.language.gazetteers.naming import entity_path
from ontomill.language.gazetteers.words import name_key
from ontomill.model.records import Annotation
from ontomill.model.vocabulary import DEFAULT_BASE, OM

A, B = "https://news.example/a", "https://news.example/b"


def test_spellings_of_a_company_are_one_node_with_one_label(read):
    spellings = ["Acme Corp.", "ACME Corporation", "Acme, Inc."]
    entities = [read(f"Shares of {name} fell on the news.")[name].entity for name in spellings]
    entities.append(read("Acme, a software company, hired staff.")["Acme"].entity)
    assert {(entity.iri, entity.label, entity.trusted) for entity in entities} == {
        (DEFAULT_BASE + "organization/Acme", "Acme", False)
    }


def test_a_bare_surname_is_its_documents_own(read):
    text = "Mr Smith declined to comment."
    assert read(text, document=A).iri("Smith") != read(text, document=B).iri("Smith")
    assert read(text, document=A).iri("Smith") == read(text, document=A).iri("Smith")


def test_a_full_name_is_one_node_across_documents(read):
    first = read("Helen J. Marsh spoke first. Ms Marsh then left.", document=A)
    second = read("Dr Helen Marsh spoke again.", document=B)
    assert first.iri("Marsh") == first.iri("Helen J. Marsh") == second.iri("Helen Marsh")


def test_namesakes_are_kept_apart(read):
    found = read("Thomas Reyes and Laura Reyes own the farm. Mrs Reyes runs it. Tom Reyes drives.")
    assert found.iri("Reyes") == found.iri("Laura Reyes") != found.iri("Thomas Reyes") == found.iri("Tom Reyes")


def test_a_possessive_after_and_belongs_to_the_name_before(read):
    found = read("Thomas Reyes is accused of deceiving Peter Marsh, and his wife, Helen Marsh.")
    assert found.iri("his") == found.iri("Peter Marsh")


def test_an_unknown_town_is_put_in_the_state_and_not_in_its_namesake(read):
    assert OM + "Province" in read("She teaches in Wexbury-on-Hudson, New York.")["New York"].entity.classes
    assert read("She teaches in New York.").label("New York") == "New York City"


def test_short_forms_acronyms_and_other_names(read):
    found = read(
        "Norvane Systems, formerly Orrin Software, sued the Harbour Safety Authority (HSA). "
        "Norvane said the HSA was wrong."
    )
    assert found.iri("Norvane") == found.iri("Norvane Systems") == found.iri("Orrin Software")
    assert found.label("HSA") == "Harbour Safety Authority"
    assert "HSA" in found["HSA"].entity.aliases


def test_a_definition_in_the_text_outranks_the_gazetteer(read):
    assert read("The Bristol Boat Club (BBC) met. The BBC has forty members.").label("BBC") == "Bristol Boat Club"
    assert read("The BBC has many viewers.")["BBC"].entity.trusted


def test_a_name_that_every_country_has_is_told_apart_by_country(read):
    indian = read("India's Supreme Court ruled on Monday.")["Supreme Court"].entity
    american = read("The Supreme Court ruled on a Texas law.")["Supreme Court"].entity
    assert (indian.label, american.label) == ("Supreme Court (India)", "Supreme Court (United States)")


@pytest.mark.parametrize(
    ("text", "words", "label"),
    [
        ("Helen Marsh met David Okafor. She thanked the staff.", "She", "Helen Marsh"),
        ("Helen Marsh met David Okafor. He thanked the staff.", "He", "David Okafor"),
        ("Peter Moss met David Okafor and thanked him.", "him", "David Okafor"),
        ("Peter Moss left. A witness said he saw nothing.", "he", None),
        ("Tarrow Group raised its forecast.", "its", "Tarrow Group"),
        ("Castell Holdings wrote to the United Nations. The company wants a reply.", "The company", "Castell Holdings"),
        ("The company wants a reply.", "The company", None),
    ],
)
def test_pronouns_and_descriptions(read, text, words, label):
    assert read(text).label(words) == label


def test_an_empty_it_is_no_mention(read):
    assert "It" not in read("Tarrow Group lost money. It is clear that prices fell.")


@pytest.mark.parametrize(
    ("value", "entity_class", "words"),
    [
        ("MARIA KELLER", "Agent", "Maria Keller"),
        ("Reuters", "Agent", "Reuters"),
        ("Norvane Systems, Inc.", "Company", "Norvane Systems"),
        ("Austin, TX", "Location", "Austin"),
    ],
)
def test_a_wrappers_value_is_the_node_of_that_name_in_a_sentence(read, default_analyser, value, entity_class, words):
    found = read("Maria Keller of Norvane Systems told Reuters in Austin that sales rose.")
    linked = default_analyser.link(value, OM + entity_class, B)
    assert (linked.iri, linked.label) == (found.iri(words), found.label(words))


def test_a_wrappers_value_follows_its_pages_text(read, default_analyser):
    text = "The fire broke out in Paris, Texas."
    annotation = Annotation(text, mentions=tuple(read(text).mentions))
    assert default_analyser.link("Paris", OM + "City", A, annotation).iri == read(text).iri("Paris")


@given(st.text(max_size=200), st.sampled_from(["Person", "Company", "City", "Agent", "Entity", "Event"]))
def test_any_name_gets_a_valid_iri(default_analyser, name, entity_class):
    entity = default_analyser.link(name, OM + entity_class, A)
    assert NamedNode(entity.iri).value.startswith(DEFAULT_BASE)


@given(st.lists(st.text("a_ %2F/.é#", min_size=1, max_size=4), unique=True))
def test_different_names_never_share_an_iri(names):
    assert len({entity_path("person", name) for name in names}) == len(names)


@given(st.text(max_size=10), st.text(max_size=10))
def test_a_key_does_not_depend_on_where_tokens_end(first, second):
    assert name_key(f"{first} {second}") == name_key(first) + name_key(second)


@pytest.mark.parametrize(
    ("text", "speaker"),
    [
        ("Maria Keller described how Susan Whitlock hired staff. “It was chaos,” she said.", "Maria Keller"),
        (
            "Maria Keller was blunt. “Susan Whitlock lied. Susan Whitlock left.” “It was chaos,” she said.",
            "Maria Keller",
        ),
        ("Polls put the party behind Susan Whitlock. “It was chaos,” she said.", None),
    ],
)
def test_a_speaker_is_nobody_who_was_only_spoken_of(read, text, speaker):
    assert read(text).label("she") == speaker


def test_a_listed_surname_has_its_bearers_gender(read):
    assert read("Trump arrived late. She left.").label("She") is None


@pytest.mark.parametrize(
    ("text", "words", "label"),
    [
        ("Mayor Helen Marsh met David Okafor. The mayor thanked the staff.", "The mayor", "Helen Marsh"),
        ("Helen Marsh, 34, met David Okafor, 51. The 51-year-old left early.", "The 51-year-old", "David Okafor"),
        ("Helen Marsh cancelled her tour. The singer has a cold.", "The singer", "Helen Marsh"),
        ("“I am leaving,” Helen Marsh said.", "I", "Helen Marsh"),
        ("Helen Marsh was in court. The judge ended the hearing.", "judge", None),
        ("Former mayor Helen Marsh spoke. The mayor was absent.", "mayor", None),
        ("French president Paul Renard spoke. The Italian president was absent.", "president", None),
    ],
)
def test_descriptions_of_people(read, text, words, label):
    assert read(text).label(words) == label


def test_an_age_is_not_given_to_whoever_speaks_of_an_unnamed_person(read):
    found = read("A 34-year-old man was arrested. Peter Moss led the search. The 34-year-old is in custody.")
    assert [mention.form for mention in found.mentions if mention.entity] == ["name"]


@pytest.mark.parametrize(
    ("text", "words", "label"),
    [
        (
            "Innenministerin Petra Lindner traf Jonas Weber. Die Ministerin lobte ihn.",
            "Die Ministerin",
            "Petra Lindner",
        ),
        ("Jonas Weber (34) verlässt den Verein. Der 34-Jährige zieht nach Bonn.", "Der 34-Jährige", "Jonas Weber"),
        ("Petra Lindner traf Jonas Weber. Danach reiste sie ab.", "sie", "Petra Lindner"),
        ("Jonas Weber verkauft seine Anteile.", "seine", "Jonas Weber"),
        ("Der Zug erfasste das Auto von Jonas Weber. Danach entgleiste er.", "er", None),
    ],
)
def test_german_pronouns_and_descriptions(read, text, words, label):
    found = read(text, language="de")
    assert (found.label(words) if words in found else None) == label
