import gc
import textwrap
import weakref

import pytest
from hypothesis import given
from hypothesis import strategies as st

from ontomill.language.parsing import parser as parser_module
from ontomill.language.parsing.models import ensure_model
from ontomill.language.parsing.parser import Parser
from ontomill.model.errors import InputError

pytestmark = pytest.mark.slow

STORY = (
    "Maria Okafor, the chief executive of Northwind Shipping Group, was born in Leeds. "
    "She said on Monday that the company would open an office in Oslo."
)
PIECES = ["Maria", "works", "can't", ".", " ", "  ", "\n", "\n\n", "\xa0", "e\u0301", "👩‍🔬", "\ud800", "\0", "東京"]


def names(parsed):
    return {parsed.text[parsed.tokens[name.first].start : parsed.tokens[name.stop - 1].end] for name in parsed.names}


def analysis(parsed):
    return [(token.text, token.lemma, token.dep, token.head) for token in parsed.tokens], parsed.sentences, parsed.names


def assert_well_formed(parsed):
    assert [index for sentence in parsed.sentences for index in sentence] == list(range(len(parsed.tokens)))
    end = 0
    for index, token in enumerate(parsed.tokens):
        assert token.index == index
        assert token.start >= end
        assert token.text.strip()
        assert parsed.text[token.start : token.end] == token.text
        end = token.end
    for sentence in parsed.sentences:
        assert all(parsed.tokens[index].head in sentence for index in sentence)
        assert "\n\n" not in parsed.text[parsed.tokens[sentence[0]].start : parsed.tokens[sentence[-1]].end]


def test_a_text_gets_tokens_trees_and_names(english_parser):
    [parsed] = english_parser.parse([STORY])
    born = next(token for token in parsed.tokens if token.text == "born")
    assert (born.lemma, born.pos, born.tag, born.dep, born.head) == ("bear", "VERB", "VBN", "ROOT", born.index)
    assert "VerbForm=Part" in born.morph.split("|")
    assert next(token for token in parsed.tokens if token.text == "in").morph == ""
    assert len(parsed.sentences) == 2
    assert {"Maria Okafor", "Northwind Shipping Group", "Leeds", "Oslo"} <= names(parsed)


@given(st.lists(st.sampled_from(PIECES) | st.characters(), max_size=30).map("".join))
def test_any_text_is_parsed_with_exact_offsets(english_parser, text):
    [parsed] = english_parser.parse([text])
    assert parsed.text == text
    assert_well_formed(parsed)
    assert sum(map(str.isalnum, text)) == sum(char.isalnum() for token in parsed.tokens for char in token.text)


def test_wrapping_and_spacing_do_not_change_the_analysis(english_parser):
    variants = [textwrap.fill(STORY, 50), "\ufeff" + STORY.replace(" ", "\xa0 ") + "\r\n"]
    clean, *others = english_parser.parse([STORY, *variants])
    assert [analysis(other) for other in others] == [analysis(clean)] * 2


def test_a_result_does_not_depend_on_the_batch(english_parser):
    texts = [STORY, "", "Oslo is cold.\n\nLeeds is wet.", STORY.upper()]
    alone = [english_parser.parse([text])[0] for text in texts]
    assert english_parser.parse(texts[::-1])[::-1] == alone


@pytest.mark.parametrize("text", ["the big red " * 2500, "(" * 5000, "x" * 30_000], ids=["words", "symbols", "word"])
def test_an_endless_sentence_is_read_in_pieces(english_parser, text):
    [parsed] = english_parser.parse([text])
    assert_well_formed(parsed)
    assert len(parsed.sentences) > 1
    assert "".join(token.text for token in parsed.tokens) == text.replace(" ", "")


def test_remembered_words_are_dropped_without_changing_results(monkeypatch):
    monkeypatch.setattr(parser_module, "MAX_REMEMBERED_STRINGS", 500)
    parser = Parser(ensure_model("en_core_web_sm"), "en")
    first_model = weakref.ref(parser._pipeline.nlp)
    before, _, after = parser.parse([STORY, " ".join(f"word{number}" for number in range(600)), STORY])
    assert before == after
    assert first_model() is None
    assert gc.isenabled() and gc.get_threshold()[0]


def test_a_damaged_model_is_named_in_the_error(tmp_path):
    (tmp_path / "config.cfg").write_text("not a configuration")
    with pytest.raises(InputError, match="cannot be loaded") as raised:
        Parser(tmp_path, "en")
    assert str(tmp_path) in str(raised.value)


def test_japanese_needs_no_spaces():
    pytest.importorskip("sudachipy")
    parser = Parser(ensure_model("ja_core_news_md"), "ja")
    parsed, odd = parser.parse(
        ["山田太郎は東京に住んでいる。\n彼は大阪で生まれた。", "㍿ ｶﾞ\u3000😀\ud800…" + "東京都の" * 1200]
    )
    assert {"山田太郎", "東京", "大阪"} <= names(parsed)
    assert len(parsed.sentences) == 2
    assert_well_formed(parsed)
    assert_well_formed(odd)
