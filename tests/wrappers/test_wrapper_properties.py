import json

from hypothesis import given, settings
from hypothesis import strategies as st
from lxml import etree

from ontomill.wrappers.learning.examples import Example
from ontomill.wrappers.page.xpaths import can_quote, literal
from ontomill.wrappers.rules.cuts import cuts_for
from ontomill.wrappers.wrapper import Wrapper
from ontomill.wrappers.wrapper_files import wrapper_json
from tests.wrappers.shops import (
    TREE_METHODS,
    book_page,
    fields_of,
    learn,
    list_page,
    page,
    printed,
    read_fields,
    read_records,
)

WORDS = st.text("abcXYZéß日本<>&'\"", min_size=2, max_size=8)
METHODS = st.sampled_from(TREE_METHODS)
few = settings(max_examples=20)


@st.composite
def shelves(draw):
    """Books whose values all differ, so that the labels allow one reading."""
    books = []
    for number in range(draw(st.integers(2, 4))):
        authors = [f"{draw(WORDS)} by{number}{letter}" for letter in "abc"[: draw(st.integers(1, 3))]]
        book = {
            "title": f"{draw(WORDS)} t{number}",
            "authors": authors,
            "price": f"${draw(st.integers(1, 99))}.{number}1",
        }
        books.append(book | ({"pages": f"7{number}7"} if number == 0 or draw(st.booleans()) else {}))
    return books


@few
@given(shelves(), st.sampled_from(["auto", "ttp"]))
def test_a_wrapper_gives_back_its_fields_and_survives_its_file(books, method):
    wrapper = learn([Example(book_page(book), fields_of(book)) for book in books], method)
    assert [read_fields(wrapper, book_page(book)) for book in books] == list(map(fields_of, books))
    stored = json.loads(wrapper_json(wrapper))
    del stored["version"]
    assert Wrapper.model_validate(stored) == wrapper


@few
@given(shelves(), METHODS)
def test_a_wrapper_gives_back_its_records(books, method):
    wrapper = learn([Example(list_page(books), records=books)], method)
    assert read_records(wrapper, list_page(books)) == list(map(printed, books))


@few
@given(shelves(), st.sampled_from(["auto", "ttp"]), st.randoms())
def test_the_order_of_the_examples_makes_no_difference(books, method, shuffler):
    examples = [Example(book_page(book), fields_of(book)) for book in books]
    shuffled = shuffler.sample(examples, len(examples))
    assert wrapper_json(learn(shuffled, method)) == wrapper_json(learn(examples, method))


@given(st.text().filter(can_quote))
def test_any_text_can_be_an_xpath_literal(text):
    assert etree.Element("p").xpath(literal(text)) == text


@given(st.text("ab ,:(1", max_size=12), st.text("ab ,:)1", max_size=12))
def test_every_cut_takes_exactly_the_value(before, after):
    context = f"{before}[Value]{after}"
    cuts = cuts_for(context, ["Value"])
    assert cuts
    assert all(cut.pieces(context) == ["Value"] for cut in cuts)


@given(st.lists(st.sampled_from(["<h1>", "</h1>", "<td>", "<table>", "</div>", "<th>Price:", "$1", "<li>", "\0", "<"])))
def test_a_page_of_tag_soup_gets_a_warning(book_wrapper, pieces):
    assert book_wrapper.extract(page("".join(pieces))).warnings
