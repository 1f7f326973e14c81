import textwrap

import pytest
from hypothesis import given
from hypothesis import strategies as st

from ontomill.language.parsing.paragraphs import find_paragraphs
from ontomill.language.parsing.passages import MAX_PASSAGE_CHARACTERS, find_passages

STORY = (
    "The harbour board of Port Ellis named Dr. Maria Okafor as its chief executive on Monday. Ms Okafor joins from "
    "Northwind Shipping Group, where she ran the Baltic Sea routes for six years. She succeeds Tom Reyes."
)


def paragraphs(text):
    return [" ".join(text[start:end].split()) for start, end in find_paragraphs(text)]


@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize("width", [40, 60, 72, 80, 120])
def test_wrapped_lines_are_one_paragraph(width, line_end):
    text = "\n".join(["Harbour news", textwrap.fill(STORY, width), "", textwrap.fill(STORY, width)])
    assert paragraphs(text.replace("\n", line_end)) == ["Harbour news", STORY, STORY]


@pytest.mark.parametrize(
    "lines",
    [
        [STORY, "A new course", STORY],
        ["Maria Okafor", "Tom Reyes", "Northwind Shipping"],
        ["- the board met on Monday in the Town Hall", "- the vote was put off until the next day"],
        ["The board met on Monday in Port Ellis.", "Nobody voted against the new plan then."],
        ["Harbour Board Names New Chief Executive Today", "Maria Okafor starts in May."],
    ],
)
def test_other_line_breaks_end_a_paragraph(lines):
    assert paragraphs("\n".join(lines)) == lines


def test_a_line_that_goes_on_in_small_letters_is_joined_at_any_width():
    assert paragraphs("She works\nfor Northwind,\nOslo.") == ["She works for Northwind, Oslo."]


def test_a_long_paragraph_is_cut_between_sentences():
    passages = [passage.text for passage in find_passages(" ".join([STORY] * 60))]
    assert len(passages) > 1
    assert all(text.endswith(("Monday.", "years.", "Reyes.")) for text in passages)
    assert " ".join(passages) == " ".join([STORY] * 60)


@given(st.text("ab.A( \t\n\xa0\u200b😀。", max_size=30), st.sampled_from([1, 2, 500]))
def test_passages_are_bounded_and_hold_each_visible_character_once(unit, repeats):
    text, places = unit * repeats, []
    for passage in find_passages(text):
        assert 0 < len(passage.text) <= MAX_PASSAGE_CHARACTERS
        assert passage.text == " ".join(passage.text.split())
        visible = [(int(at), char) for at, char in zip(passage.offsets, passage.text, strict=False) if char != " "]
        places += visible
    assert places == [(at, char) for at, char in enumerate(text) if not char.isspace() and char != "\u200b"]
