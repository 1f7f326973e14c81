import unicodedata

import pytest
from hypothesis import given
from hypothesis import strategies as st

from ontomill.language.parsing.headlines import in_sentence_case
from ontomill.language.parsing.spelling import PlainSpelling

WORDS = st.sampled_from(
    ["José", "Société", "Ångström", "한국", "ガス", "Việt", "plain", "👩‍🚀", "ﬁrm", "Rot\u00adterdam"]
)


@given(st.lists(st.tuples(WORDS, st.sampled_from(["NFC", "NFD"])), min_size=1))
def test_every_word_of_the_plain_text_leads_back_to_its_original(words):
    written = [unicodedata.normalize(form, word) for word, form in words]
    spelling, start = PlainSpelling(original := " ".join(written)), 0
    for plain, word in zip(spelling.text.split(" "), written, strict=True):
        assert plain == unicodedata.normalize("NFKC", word).replace("\u00ad", "")
        assert original[slice(*spelling.span(start, start + len(plain)))] == word
        start += len(plain) + 1


@pytest.mark.parametrize(
    ("written", "plain"),
    [
        ("Am\u200bsterdam", "Amsterdam"),
        ("York\u2011based", "York-based"),
        ("York- based", "York-based"),
        ("pre- and post-war", "pre- and post-war"),
    ],
)
def test_typesetting_is_undone(written, plain):
    assert PlainSpelling(written).text == plain


@pytest.mark.parametrize(
    ("written", "read"),
    [
        ("Tarrow Mills Buys Orrin Looms For £3 Million", "Tarrow Mills buys Orrin Looms for £3 million"),
        ("TARROW MILLS HAS SUED THE BBC", "Tarrow Mills has sued the BBC"),
        ("The Bank Of The North", "The Bank Of The North"),
        ("Tarrow Mills Buys looms today", "Tarrow Mills Buys looms today"),
    ],
)
def test_a_headline_with_a_verb_is_read_in_sentence_case(written, read):
    assert in_sentence_case(written, "en") == read
