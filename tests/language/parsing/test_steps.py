"""Each faster step against the spaCy component that it stands in for."""

import random

import numpy as np
import pytest
import spacy
from spacy.training import Example

from ontomill.language.parsing.models import ensure_model
from ontomill.language.parsing.pipeline import Pipeline
from ontomill.language.parsing.steps.attributes import AttributeTable, is_table
from ontomill.language.parsing.steps.comparison import steps_agree
from ontomill.language.parsing.steps.recogniser import Recogniser

pytestmark = pytest.mark.slow

ATTRIBUTES = ["ORTH", "LEMMA", "POS", "TAG", "MORPH", "DEP", "HEAD", "SENT_START", "ENT_IOB", "ENT_TYPE"]
TEXTS = {
    "en": [
        "Northwind Shipping Group Ltd. bought the Bank of Port Ellis for $4.2 million on 3 March 2024, it said.",
        "There is no way we're gonna sell, Maria Okafor told The Harbour Times. Let's go! Y'all ain't seen it.",
        "A report was published yesterday that blames the tanker, which spilled 800 litres of diesel into the Aire.",
        "What did the geese that I fed do? They did better than the mice, but you saw it.",
        "Oslo",
    ],
    "de": [
        "Die Nordwind AG mit Sitz in Hamburg hat am Montag eine Reederei gekauft, die in Kiel Fähren baut.",
        "Darüber hat Maria Keller, die Chefin der Deutschen Hafenbank, nicht sprechen wollen. Sie schwieg.",
    ],
    "es": [
        "La naviera Viento Norte, con sede en Bilbao, compró el lunes dos barcos del Banco del Puerto en EE. UU.",
        "María Soler trabaja para la empresa desde 2019. Quiso decírselo a los periodistas de Madrid.",
    ],
}
FAST_STEPS = {"tok2vec", "parser", "attribute_ruler", "ner"}


def sample(language):
    """Shuffled words drive the parser into the states that good sentences rarely reach."""
    shuffler = random.Random(7)
    words = " ".join(TEXTS[language]).split()
    return TEXTS[language] + [" ".join(shuffler.choices(words, k=shuffler.randint(1, 60))) for _ in range(40)]


def replaced(pipeline):
    return {name for name, step in pipeline.steps.items() if ".steps." in type(step).__module__}


def assert_same_output(pipeline, reference, texts):
    for doc, text in zip(pipeline(texts), texts, strict=True):
        expected = reference.make_doc(text)
        for name, component in reference.pipeline:
            if name == "lemmatizer" and reference.lang == "es":
                lemmatize_afresh(component, expected)
            else:
                expected = component(expected)
        assert doc.to_array(ATTRIBUTES).tolist() == expected.to_array(ATTRIBUTES).tolist(), text
        assert [token.lemma_ for token in doc] == [token.lemma_ for token in expected]
        np.testing.assert_allclose(doc.tensor, expected.tensor, atol=1e-3)


def lemmatize_afresh(lemmatizer, doc):
    """spaCy's Spanish lemmas depend on where it first saw a word, unless its cache is empty."""
    for token in doc:
        lemmatizer.cache.clear()
        token.lemma_ = lemmatizer.lemmatize(token)[0]


@pytest.mark.parametrize("name", ["en_core_web_md", "en_core_web_sm", "de_core_news_md", "es_core_news_md"])
def test_published_models_give_spacys_output(name):
    pipeline = Pipeline(ensure_model(name))
    assert replaced(pipeline) == FAST_STEPS | (set() if name.startswith("de") else {"lemmatizer"})
    assert_same_output(pipeline, spacy.load(ensure_model(name)), sample(name[:2]))


def test_marks_from_earlier_components_are_left_to_spacy(tmp_path):
    nlp = spacy.load(ensure_model("en_core_web_sm"))
    nlp.add_pipe("sentencizer", first=True)
    nlp.add_pipe("entity_ruler", before="ner").add_patterns([{"label": "RIVER", "pattern": "the Aire"}])
    nlp.get_pipe("attribute_ruler").add([[{"IS_TITLE": True, "OP": "+"}]], {"LEMMA": "name"})
    nlp.to_disk(tmp_path)
    pipeline = Pipeline(tmp_path)
    assert replaced(pipeline) == {"tok2vec", "lemmatizer"}
    assert_same_output(pipeline, nlp, TEXTS["en"])
    assert "RIVER" in {name.label_ for doc in pipeline(TEXTS["en"]) for name in doc.ents}


def test_an_unknown_architecture_is_left_to_spacy(tmp_path):
    nlp = spacy.blank("en")
    nlp.add_pipe("tok2vec")
    nlp.add_pipe("ner").add_label("ORG")
    nlp.initialize()
    nlp.to_disk(tmp_path)
    pipeline = Pipeline(tmp_path)
    assert replaced(pipeline) == set()
    assert_same_output(pipeline, nlp, TEXTS["en"])


def test_later_patterns_override_earlier_ones_as_in_spacy():
    nlp = spacy.blank("en")
    ruler = nlp.add_pipe("attribute_ruler")
    ruler.add([[{"LOWER": {"NOT_IN": ["a"]}}, {}], [{"LOWER": "c"}]], {"LEMMA": "first", "POS": "NOUN"}, index=-1)
    ruler.add([[{"LOWER": {"REGEX": "^[ab]$"}}, {"LOWER": {"IN": ["b", "c"]}}]], {"LEMMA": "second"})
    assert is_table(ruler)
    texts = [" ".join(random.Random(seed).choices("abcA", k=8)) for seed in range(30)]
    docs = [nlp.make_doc(text) for text in texts]
    AttributeTable(ruler)(docs)
    assert [doc.to_array(ATTRIBUTES).tolist() for doc in docs] == [nlp(t).to_array(ATTRIBUTES).tolist() for t in texts]


def test_labels_are_known_without_the_models_list_of_strings(tmp_path):
    nlp = spacy.blank("en")
    nlp.add_pipe("tagger").add_label("OWN-TAG")
    nlp.initialize()
    nlp.to_disk(tmp_path)
    [doc] = Pipeline(tmp_path)(["Ships sail"])
    assert [token.tag_ for token in doc] == ["OWN-TAG", "OWN-TAG"]


def test_steps_that_differ_from_spacys_give_way_to_them(tmp_path, monkeypatch, caplog):
    folder = ensure_model("en_core_web_md")
    monkeypatch.setenv("ONTOMILL_CACHE", str(tmp_path))
    with monkeypatch.context() as broken:
        broken.setattr(Recogniser, "__call__", lambda self, docs: None)
        pipeline = Pipeline(folder)
    assert not replaced(pipeline) and "give other results" in caplog.text
    assert pipeline(["Maria Okafor lives in Oslo."])[0].ents
    assert not steps_agree(pipeline.nlp, folder, {}, {})  # remembered


@pytest.mark.parametrize("damage", [lambda whole: whole[: len(whole) // 2], lambda whole: whole.replace(b"e", b"a")])
def test_what_is_compiled_from_a_model_is_compiled_again_if_damaged(tmp_path, monkeypatch, damage):
    nlp = spacy.blank("de")
    nlp.vocab.set_vector("Schiffe", np.ones(4, np.float32))
    nlp.vocab.set_vector("fahren", np.full(4, 2, np.float32))
    lemmatizer = nlp.add_pipe("trainable_lemmatizer", config={"min_tree_freq": 1})
    nlp.initialize(lambda: [Example.from_dict(nlp.make_doc("Schiffe"), {"lemmas": ["Schiff"]})])
    assert len(lemmatizer.labels) == 1
    nlp.to_disk(tmp_path / "model")
    monkeypatch.setenv("ONTOMILL_CACHE", str(tmp_path / "cache"))
    for _ in range(2):
        [doc] = Pipeline(tmp_path / "model")(["Boote fahren Schiffe"])
        assert [(token.lemma_, token.vector[0]) for token in doc] == [("Boot", 0), ("fahren", 2), ("Schiff", 1)]
        compiled = [*tmp_path.glob("cache/models/rows-*"), *tmp_path.glob("cache/models/strings-*")]
        assert len(compiled) == 2
        for path in compiled:
            path.write_bytes(damage(path.read_bytes()))


def test_a_flag_that_a_pattern_names_is_still_set(tmp_path):
    nlp = spacy.blank("en")
    nlp.add_pipe("attribute_ruler").add([[{"like_num": True}]], {"LEMMA": "number"})
    nlp.to_disk(tmp_path)
    [doc] = Pipeline(tmp_path)(["Twelve ships"])
    assert [token.lemma_ for token in doc] == ["number", ""]
