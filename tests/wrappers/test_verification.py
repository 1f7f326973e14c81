import pytest

from ontomill.wrappers.learning.examples import Example
from ontomill.wrappers.methods.registry import NoWrapperError
from ontomill.wrappers.repair.relearning import repair_wrapper
from ontomill.wrappers.repair.report import repair_report
from tests.wrappers.shops import (
    BOOKS,
    book_page,
    fields_of,
    learn,
    list_page,
    page,
    printed,
    read_fields,
    read_records,
    redesigned,
    redesigned_book_page,
    shop_page,
)

PRICES = [{"title": book["title"], "price": book["price"]} for book in BOOKS]


@pytest.fixture(scope="module")
def list_wrapper():
    return learn([Example(list_page(BOOKS[:3]), records=PRICES[:3])])


def edited(source, old, new):
    assert old in source.content
    return page(source.content.replace(old, new))


def warnings_of(wrapper, source):
    return {warning.field: warning.message for warning in wrapper.extract(source).warnings}


def price_table(records):
    rows = "".join("<tr><td>{price}</td><td>{title}</td></tr>".format(**record) for record in records)
    return redesigned(f"<table>{rows}</table>")


def test_usual_pages_get_no_warning(book_wrapper, list_wrapper):
    assert [warnings_of(book_wrapper, book_page(book)) for book in BOOKS] == [{}] * len(BOOKS)
    assert warnings_of(list_wrapper, list_page(BOOKS[2:])) == {}


@pytest.mark.parametrize(
    ("change", "field", "message"),
    [
        ({"price": "Sold out"}, "price", "'Sold out' has no number"),
        ({"title": "word " * 100}, "title", "is very long"),
        ({"authors": ["1234"]}, "authors", "has no letters"),
        ({"authors": [f"Author {letter}" for letter in "abcdefghijklmnopqrst"]}, "authors", "20 values were found"),
        ({"authors": []}, "authors", "nothing was found"),
    ],
)
def test_a_value_unlike_the_examples_is_a_warning_about_its_field(book_wrapper, change, field, message):
    warnings = warnings_of(book_wrapper, book_page(BOOKS[4] | change))
    assert list(warnings) == [field]
    assert message in warnings[field]


def test_a_backup_stands_in_for_a_failed_rule_and_says_so(book_wrapper):
    source = edited(book_page(BOOKS[4]), "Price:", "PRICE")
    assert book_wrapper.extract(source).fields["price"] == ("$30.00",)
    assert "backup" in warnings_of(book_wrapper, source)["price"]


def test_a_redesigned_page_gives_the_right_values_and_a_warning(book_wrapper):
    source = redesigned_book_page(BOOKS[4])
    assert {name: list(texts) for name, texts in book_wrapper.extract(source).fields.items()} == fields_of(BOOKS[4])
    assert "ontomill repair" in warnings_of(book_wrapper, source)[None]


def test_a_page_of_another_site_is_a_warning(book_wrapper):
    assert "another site" in warnings_of(book_wrapper, page("<h1>Weather</h1>"))[None]


def test_swapped_columns_are_noticed():
    def table(first, second):
        rows = "".join(f"<tr><td>{record[first]}</td><td>{record[second]}</td></tr>" for record in PRICES)
        return shop_page(f"<table>{rows}</table>")

    wrapper = learn([Example(table("title", "price"), records=PRICES)])
    assert warnings_of(wrapper, table("price", "title"))


def test_an_empty_list_is_a_warning(list_wrapper):
    assert warnings_of(list_wrapper, list_page([])) == {None: "no records were found"}


def test_repair_needs_no_labels_and_shows_the_difference(book_wrapper):
    pages = [redesigned_book_page(book) for book in BOOKS[2:]]
    repair = repair_wrapper(book_wrapper, pages)
    assert not repair.lost
    for book in BOOKS[:2]:
        assert read_fields(repair.wrapper, redesigned_book_page(book)) == fields_of(book)
        assert warnings_of(repair.wrapper, redesigned_book_page(book)) == {}
    report = "\n".join(repair_report(book_wrapper, repair, pages))
    assert f"  - {book_wrapper.fields['price'].xpath}\n  + {repair.wrapper.fields['price'].xpath}" in report
    assert "'$21.95' (was nothing)" in report


def test_repair_leaves_a_working_wrapper_alone(book_wrapper):
    assert repair_wrapper(book_wrapper, map(book_page, BOOKS)).wrapper is book_wrapper


def test_repair_finds_every_record_of_a_new_list(list_wrapper):
    new = [{"title": f"Volume {letter}", "price": f"${number}.50"} for number, letter in enumerate("ABCDEFG", 7)]
    repair = repair_wrapper(list_wrapper, [price_table(new)])
    assert read_records(repair.wrapper, price_table(PRICES)) == list(map(printed, PRICES))
    assert "shape alone" in repair.warnings[-1].message


def test_what_repair_cannot_find_keeps_its_rule_until_it_is_labelled(book_wrapper):
    def render(book):
        return redesigned(f'<h1>{book["title"]}</h1><p class="w">Written by {book["authors"][0]}.</p>')

    pages = [render(book) for book in BOOKS[3:]]
    repair = repair_wrapper(book_wrapper, pages)
    assert "authors" in repair.lost
    assert repair.wrapper.fields["authors"] == book_wrapper.fields["authors"]
    labelled = repair_wrapper(book_wrapper, pages, [Example(pages[1], {"authors": "Sam Okoro"})])
    assert read_fields(labelled.wrapper, render(BOOKS[0]))["authors"] == ["Ida Brandt"]


def test_repair_refuses_pages_with_none_of_the_values(list_wrapper):
    with pytest.raises(NoWrapperError, match="Label one"):
        repair_wrapper(list_wrapper, [page("<p>Closed for the holidays</p>")])
