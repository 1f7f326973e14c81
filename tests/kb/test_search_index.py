import random
import re
from collections import Counter

import pytest
from hypothesis import given
from hypothesis import strategies as st

from ontomill.kb.query.search import Search, search_documents, search_entities
from ontomill.kb.search import indexing
from ontomill.kb.search.words import fold
from ontomill.kb.store.store import Store
from ontomill.kb.store.terms import MENTIONS
from tests.kb.building import document, turtle


def page(name, text, language="en", entities=None):
    return document(name, {text: None}, entities, f'<https://news.example/{name}> om:language "{language}" .')


def found(store, words):
    return [hit.document.iri.rpartition("/")[2] for hit in search_documents(store, Search(words)).hits]


@pytest.fixture(scope="module")
def store():
    store = Store(None)
    names = {"OBrien": "om:Person"}
    store.replace(
        page("phones", "AT&T and Coca-Cola acquired U.S. firms, Sean O’Brien's lawyer said.", entities=names)
        | page("code", "They told us that C# pays, and that acquiring is NOT cheap.")
        | page("trade", "The US buys vitamin C from Coca Cola.")
        | page("haus", "Die Häuser der Stadt.", "de")
        | page("banks", "A bank, a bank and a bank.")
        | page("river", "A long walk along the river ends at last on a grassy bank near the old mill.")
        | {"urn:names": turtle(':att rdfs:label "AT&T Inc." . :sean skos:altLabel "Sean O’Brien" .')}
    )
    return store


@pytest.mark.parametrize(
    ("words", "expected"),
    [
        ("acquire", "code phones"),
        ("Haus", "haus"),
        ('"acquired"', "phones"),
        ("“vitamin C”", "trade"),
        ("acquire NOT lawyer", "code"),
        ("coca NOT lawyer OR vitamin", ""),
        ("Stadt OR vitamin", "haus trade"),
        ("cola lawyer OR vitamin AND buys", "trade"),
        ("NOT cheap", "code"),
        ("AT&T", "phones"),
        ("ATT", "phones"),
        ("OBrien", "phones"),
        ("(O'Brien),", "phones"),
        ("coca-cola", "phones trade"),
        ("U.S.", "phones trade"),
        ("C#", "code"),
        ("&", "phones"),
        ('title: NEAR("a" *', ""),
    ],
)
def test_words(store, words, expected):
    assert sorted(found(store, words)) == expected.split()


def test_the_best_match_comes_first(store):
    assert found(store, "bank") == ["banks", "river"]


@pytest.mark.parametrize(("words", "name"), [("at&t", "att"), ("ATT inc", "att"), ("o'bri sean,", "sean")])
def test_punctuation_does_not_hide_an_entity(store, words, name):
    assert [entity.iri.rpartition("/")[2] for entity in search_entities(store, Search(words))] == [name]


@given(st.lists(st.text("aBé1ß_'’.-&+€東я ", min_size=1, max_size=6), min_size=1, max_size=6), st.data())
def test_whatever_stands_in_a_text_is_found(pieces, data):
    store, start = Store(None), data.draw(st.integers(0, len(pieces) - 1))
    store.replace(page("one", " ".join(pieces)))
    words = " ".join(pieces[start : data.draw(st.integers(start + 1, len(pieces)))])
    assert found(store, words) == ["one"]
    assert not re.search(r"\w", fold(words)) or found(store, f'"{words}"') == ["one"]


def test_a_reader_searches_its_own_checkpoint(tmp_path):
    with Store(tmp_path / "kb") as writer:
        writer.replace(page("a", "Apples.", entities={"Ann": "om:Person"}) | page("b", "Apples."))
        writer.checkpoint()
        with Store(tmp_path / "kb", read_only=True) as reader:
            writer.replace(page("a", "Pears.") | {"https://news.example/b": []})
            writer.checkpoint()
            assert (found(reader, "apple"), found(reader, "pear")) == (["b", "a"], [])
            assert (found(writer, "apple"), found(writer, "pear")) == ([], ["a"])
            assert search_entities(reader, Search("ann")) and not search_entities(writer, Search("ann"))
            reader.backup(tmp_path / "copy")
    with Store(tmp_path / "copy") as copy:
        copy.replace(page("c", "Pears."))
        assert (found(copy, "apple"), found(copy, "pear")) == (["b", "a"], ["c"])


def test_an_index_that_missed_a_change_catches_up(tmp_path, monkeypatch):
    with Store(tmp_path) as writer, monkeypatch.context() as patch:
        patch.setattr(indexing.Indexer, "catch_up", lambda *_: None)
        writer.replace(page("a", "Apples."))
    with Store(tmp_path) as writer:
        assert found(writer, "apple") == ["a"]


def test_an_index_of_mostly_old_versions_is_made_anew(tmp_path, monkeypatch):
    monkeypatch.setattr(indexing, "_TOLERATED_ROWS", 1)
    with Store(tmp_path) as writer:
        for text in ("Apples.", "Pears.", "Plums.", "Figs."):
            writer.replace(page("a", text))
    with Store(tmp_path) as writer:
        assert writer.search_index.database.execute("SELECT count(*) FROM document").fetchone() == (1,)
        assert found(writer, "fig") == ["a"]


def test_mentions_are_counted_through_any_changes(tmp_path, monkeypatch):
    chance = random.Random(0)
    for session in range(4):
        with Store(tmp_path) as writer:
            for step in range(25):
                mentions = "".join(f":d{chance.randrange(6)} om:mentions :e{chance.randrange(8)} ." for _ in range(3))
                classes = "".join(f":e{chance.randrange(8)} a om:Entity ." for _ in range(chance.randrange(4)))
                is_missed = (session, step) in ((1, 10), (2, 24))
                with monkeypatch.context() as patch:
                    if is_missed:
                        patch.setattr(indexing.Indexer, "catch_up", lambda *_: None)
                    writer.replace({f"urn:graph{chance.randrange(4)}": turtle(mentions + classes)})
                held = Counter(triple[2] for triple in writer.match((None, MENTIONS, None)))
                rows = dict(writer.search_index.database.execute("SELECT * FROM mentioned"))
                assert is_missed or rows.items() <= held.items()
                assert is_missed or all(held[term] == 1 for term in held.keys() - rows.keys())


def test_what_ceases_to_be_a_statement_is_found_by_its_name(tmp_path):
    with Store(tmp_path) as store:
        store.replace({"urn:name": turtle(':s rdfs:label "Yes we can" .'), "urn:class": turtle(":s a om:Statement .")})
        assert not search_entities(store, Search("yes"))
        store.replace({"urn:class": []})
        assert search_entities(store, Search("yes"))
