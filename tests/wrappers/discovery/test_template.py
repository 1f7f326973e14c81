import pytest
from hypothesis import given
from hypothesis import strategies as st

from ontomill.formats.html import parse_html
from ontomill.model.errors import InputError
from ontomill.wrappers.discovery.delimiters import cut, shared_delimiters
from ontomill.wrappers.discovery.template import find_template


def book(title, imprint, series=None):
    series_row = f"<tr><th>Series<td>{series}" if series else ""
    return parse_html(f"<p>Corner Books</p><h1>{title}</h1><table>{series_row}<tr><th>Publisher<td>{imprint}</table>")


BOOKS = [
    book("Salt Roads", "Knopf (May 25, 2010)", "Coasts"),
    book("Winter Bees", "Faber and Faber (June 2, 2010)"),
    book("The Ferryman", "Tor (March 14, 2010)", "Rivers"),
]


def test_what_varies_is_a_field():
    found = find_template(BOOKS).read(book("Low Tide", "Picador (April 1, 2021)"))
    assert {name: [value.text for value in values] for name, values in found.items()} == {
        "title": ["Low Tide"],
        "series": [],
        "publisher": ["Picador"],
        "publisher_2": ["April 1, 2021"],
    }


def test_shared_text_gives_the_delimiters():
    delimiters = shared_delimiters(["[毎日新聞３月１日]（2002-03-01-11:06）", "[読売新聞４月９日]（2002-04-09-08:30）"])
    assert cut("[朝日新聞５月２日]（2002-05-02-17:45）", delimiters)[-1] == "2002-05-02-17:45"


@given(st.lists(st.text("ab1 (:;)", min_size=1, max_size=12).filter(str.strip), min_size=2, max_size=5))
def test_delimiters_cut_every_text_that_they_came_from(texts):
    delimiters = shared_delimiters(texts)
    for text in texts:
        parts = cut(text, delimiters)
        assert len(parts) == len(delimiters) - 1
        assert all(part and part in text for part in parts)


@pytest.mark.parametrize(("pages", "message"), [(BOOKS[:1], "two or more"), (BOOKS[:1] * 2, "different pages")])
def test_nothing_to_compare(pages, message):
    with pytest.raises(InputError, match=message):
        find_template(pages)
