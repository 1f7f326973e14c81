import contextlib

import pytest
from hypothesis import given
from hypothesis import strategies as st

from ontomill.language.parsing.conllu import read_conllu
from ontomill.language.syntax import NameSpan
from ontomill.model.errors import PageError

SPANISH = """\
# newdoc id = puerto
# text = Ana Soler viene del  puerto.
1 Ana Ana PROPN _ _ 3 nsubj _ NER=B-PER
2 Soler Soler PROPN _ _ 1 flat _ NER=E-PER
3 viene venir VERB _ Number=Sing|Person=3 0 root _ _
3.1 viene venir VERB _ _ _ _ 3:conj _
4-5 del _ _ _ _ _ _ _ _
4 de de ADP _ _ 6 case _ _
5 el el DET _ _ 6 det _ _
6 puerto puerto NOUN _ _ 3 obl _ SpaceAfter=No
7 . . PUNCT _ _ 3 punct _ _

# newpar
1-2 Dilo _ _ _ _ _ _ _ SpaceAfter=No
1 Di decir VERB _ _ 0 root _ _
2 lo _ PRON _ _ 1 obj _ _
3 ! ! PUNCT _ _ 1 punct _ _
"""
SPANISH = "\n".join(line if line.startswith("#") else line.replace(" ", "\t") for line in SPANISH.split("\n"))


def test_words_get_their_places_in_the_text():
    parsed = read_conllu(SPANISH, "es")
    assert parsed.text == "Ana Soler viene del  puerto.\n\nDilo!"
    words = [parsed.text[token.start : token.end] for token in parsed.tokens]
    assert words == ["Ana", "Soler", "viene", "del", "del", "puerto", ".", "Di", "lo", "!"]
    assert [token.lemma for token in parsed.tokens[3:5]] == ["de", "el"]
    assert parsed.sentences == [range(7), range(7, 10)]
    assert parsed.names == [NameSpan(0, 2, "PER")]


def test_heads_count_through_the_whole_text():
    tokens = read_conllu(SPANISH, "es").tokens
    assert [token.head for token in tokens] == [2, 0, 2, 5, 5, 2, 2, 7, 7, 7]
    assert (tokens[2].dep, tokens[2].pos, tokens[2].tag, tokens[2].morph) == (
        "ROOT",
        "VERB",
        "",
        "Number=Sing|Person=3",
    )
    assert tokens[8].lemma == "lo"


@pytest.mark.parametrize(
    "saved",
    [
        "\ufeff" + SPANISH.replace("\n", "\r\n"),
        SPANISH.rstrip(),
        "\n" + SPANISH.replace("\n\n", "\n \n\n"),
        SPANISH.replace("\t", "  "),
        SPANISH.replace("# text =", "# text_en = Something else\n#text="),
    ],
)
def test_other_ways_of_saving_read_the_same(saved):
    assert read_conllu(saved, "es") == read_conllu(SPANISH, "es")


@pytest.mark.parametrize(
    ("right", "wrong", "message"),
    [
        ("\tflat\t_", "\tflat", "line 4: a word needs 10 columns"),
        ("\t1\tflat", "\t9\tflat", "line 4: HEAD is 9"),
        ("\t1\tflat", "\t_\tflat", "line 4: HEAD must be"),
        ("\t1\tflat", "\t2\tflat", "line 4: the heads above this word form a cycle"),
        ("\t3\tnsubj", "\t2\tnsubj", "line 3: the heads above this word form a cycle"),
        ("\n\n# newpar", "", "line 12: ID 8 should come next"),
        ("1-2\t", "1-4\t", "line 17: the sentence ends before its word 4"),
        ("4-5\t", "4-3\t", "line 7: "),
        ("puerto.\n", "puerto. No.\n", "line 11: `# text` goes on"),
        ("Ana Soler", "Ana Solar", "line 4: `# text` has 'Solar'"),
    ],
)
def test_a_fault_is_reported_with_its_line(right, wrong, message):
    with pytest.raises(PageError, match=message):
        read_conllu(SPANISH.replace(right, wrong), "es")


@given(st.lists(st.tuples(st.integers(0, len(SPANISH)), st.sampled_from(["", *"0159-._#\t\n "])), max_size=3))
def test_a_damaged_file_is_read_soundly_or_refused(edits):
    content = SPANISH
    for place, replacement in edits:
        content = content[:place] + replacement + content[place + 1 :]
    with contextlib.suppress(PageError):
        parsed = read_conllu(content, "es")
        for sentence in parsed.sentences:
            for token in (parsed.tokens[index] for index in sentence):
                assert token.head in sentence
                assert parsed.text[token.start : token.end] == token.text


def test_a_name_tag_on_a_multiword_token_holds_for_its_words():
    rows = """\
1 Ida Ida PROPN _ _ 4 nmod _ ner=B-PERSON
2-3 Corran's _ _ _ _ _ _ _ start_char=4|ner=E-PERSON
2 Corran Corran PROPN _ _ 1 flat _ start_char=4
3 's 's PART _ _ 1 case _ _
4 Banco Banco PROPN _ _ 0 root _ ner=B-ORG
5-6 del _ _ _ _ _ _ _ ner=I-ORG
5 de de ADP _ _ 7 case _ _
6 el el DET _ _ 7 det _ _
7 Sur Sur PROPN _ _ 4 nmod _ ner=E-ORG
"""
    assert read_conllu(rows, "en").names == [NameSpan(0, 2, "PERSON"), NameSpan(3, 7, "ORG")]
