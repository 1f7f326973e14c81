"""Learning from hand-built parses, so that no language model is needed."""

import json
import random
from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from ontomill.language.extractors.analysed import AnalysedText
from ontomill.language.extractors.events.extractor import LearnedEvents
from ontomill.language.extractors.events.model import load_model
from ontomill.language.factuality.cues import Cues
from ontomill.language.learning.events.alignment import align
from ontomill.language.learning.events.labelled import LabelledEvent, LabelledText
from ontomill.language.learning.events.learner import FEW_EXAMPLES, learn_model
from ontomill.language.syntax import ParsedText, Token
from ontomill.model.errors import InputError
from ontomill.model.project import Project
from ontomill.model.schema import load_schema
from ontomill.model.vocabulary import OM

SCHEMA = load_schema(Project())
TERMS = {name: OM + name for name in ("Charge", "actor", "affected")}
PEOPLE, THINGS = ["drivers", "clerks", "farmers", "pilots"], ["batteries", "phones", "laptops", "torches"]


def analysed(rows):
    tokens, start = [], 0
    for index, (word, pos, dep, head) in enumerate(rows):
        tokens.append(Token(index, word, start, word, pos, pos, "", dep, head))
        start += len(word) + 1
    text = " ".join(row[0] for row in rows)
    return AnalysedText(ParsedText(text, "en", tokens, [range(len(tokens))], []), [], SCHEMA, Cues())


def clause(subject, thing):
    return analysed([(subject, "NOUN", "nsubj", 1), ("charged", "VERB", "ROOT", 1), (thing, "NOUN", "dobj", 1)])


@pytest.fixture(scope="module")
def model():
    chance, texts = random.Random(1), []
    for thing in (PEOPLE + THINGS) * 25:
        text = clause(chance.choice(["officers", "they", "staff"]), thing)
        actor, trigger, affected = ((token.start, token.end) for token in text.parsed.tokens)
        event = LabelledEvent("Charge", trigger, (("actor", actor), ("affected", affected)))
        texts.append(align(LabelledText(text.parsed.text, (event,) * (thing in PEOPLE)), text))
    return learn_model(texts, TERMS, has_compounds=False, settings=FEW_EXAMPLES)


def events_in(text, model):
    found = LearnedEvents("learned", model, SCHEMA, 0.6)(text)
    return [[(role, text.mentions[index].value) for role, index in event.arguments] for event in found]


def test_senses_and_roles_are_learned_and_survive_saving(model, tmp_path):
    model.save(tmp_path / "model.json")
    assert (loaded := load_model(tmp_path / "model.json", SCHEMA)) == model
    assert events_in(clause("officers", "pilots"), loaded) == [
        [(OM + "actor", "officers"), (OM + "affected", "pilots")]
    ]
    assert events_in(clause("officers", "phones"), loaded) == []


@settings(max_examples=100)
@given(st.data())
def test_any_tree_gives_events_within_its_text(model, data):
    size = data.draw(st.integers(1, 12))
    words, deps = (
        st.sampled_from(["charged", "pilots", "of", ","]),
        st.sampled_from(["nsubj", "dobj", "conj", "prep", "pobj"]),
    )
    tags = st.sampled_from(["NOUN", "VERB", "ADP", "NUM"])
    text = analysed(
        [(data.draw(words), data.draw(tags), data.draw(deps), data.draw(st.integers(0, size - 1))) for _ in range(size)]
    )
    for event in LearnedEvents("learned", model, SCHEMA, 0)(text):
        assert text.parsed.text[slice(*event.trigger)] == "charged"
        assert 0 <= event.confidence <= 1
        assert all(
            0 <= text.mentions[i].start < text.mentions[i].end <= len(text.parsed.text) for _, i in event.arguments
        )


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("{", "damaged"),
        ("[]", "damaged"),
        (json.dumps({"version": 1}), "damaged"),
        (json.dumps({"version": 2}), "newer"),
    ],
)
def test_a_bad_model_file_is_named(tmp_path, content, message):
    (tmp_path / "model.json").write_text(content)
    with pytest.raises(InputError, match=rf"model\.json.*{message}"):
        load_model(tmp_path / "model.json", SCHEMA)


def test_a_model_of_a_missing_ontology_is_refused(model, tmp_path):
    replace(model, terms={**TERMS, "Charge": "https://my.example/Charge"}).save(tmp_path / "model.json")
    with pytest.raises(InputError, match="none of the project's ontologies"):
        load_model(tmp_path / "model.json", SCHEMA)
