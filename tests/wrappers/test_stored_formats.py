"""Wrappers saved by earlier releases must open, and extract what they did then. Never remake these files."""

from pathlib import Path

import pytest

from ontomill.model.records import Page
from ontomill.wrappers.wrapper import load_wrapper

FOLDER = Path(__file__).parents[1] / "formats" / "wrappers-1"
BOOK = {"title": ("A Dry Year",), "authors": ("Sam Okoro",), "price": ("$30.00",), "pages": ("512",)}
FACTS = ({"term": "Pages", "value": "512"}, {"term": "Price", "value": "$30.00"})


def extract(wrapper, page, old="", new=""):
    html = (FOLDER / f"{page}.html").read_text("utf-8").replace(old, new)
    return load_wrapper(FOLDER / f"{wrapper}.json").extract(Page(html, url="https://books.example/1"))


@pytest.mark.parametrize("method", ["auto", "ttp", "plr"])
def test_learned_fields(method):
    found = extract(f"{method}-fields", "book")
    assert (found.fields, found.warnings) == (BOOK, ())


@pytest.mark.parametrize("method", ["auto", "ttp", "plr"])
def test_learned_records(method):
    found = extract(f"{method}-records", "list")
    assert found.records == (
        {"title": "Nine Bridges", "authors": "Ana Ruiz; Ben Cole; Eva Nagy", "price": "$5.25"},
        {"title": "A Dry Year", "authors": "Sam Okoro", "price": "$30.00", "pages": "512"},
    )
    assert not found.warnings


def test_a_profile_still_objects():
    [warning] = extract("auto-fields", "book", "$30.00", "Sold out").warnings
    assert (warning.field, warning.message[:24]) == ("price", "'Sold out' has no number")


def test_the_template_and_the_backups_still_meet_a_redesign():
    found = extract("auto-fields", "redesigned")
    assert (found.fields, [warning.field for warning in found.warnings]) == (BOOK, [None])


def test_a_backup_still_stands_in_for_the_records_rule():
    found = extract("auto-records", "list", '"hit"', '"card"')
    assert [record["price"] for record in found.records] == ["$5.25", "$30.00"]
    assert "backup" in found.warnings[-1].message


def test_discovered_wrappers():
    fields = extract("discovered-fields", "book").fields
    assert fields == {"name" if name == "title" else name: texts for name, texts in BOOK.items()}
    record = {"title": "A Dry Year", "hit": "Sam Okoro", "pages": "512", "price": "$30.00"}
    assert extract("discovered-records", "list").records[1] == record


def test_written_wrappers():
    found = extract("written-siblings", "redesigned")
    assert found.fields == {
        "link": ("https://books.example/",),
        "joined": ("Pages 512",),
        "cents": ("00",),
        "words": ("Dry", "Ye"),
        "first": ("A Dry Year",),
        "all": ("Sam Okoro", "A Dry Year"),
    }
    assert found.records == extract("written-zip", "redesigned").records == FACTS


def test_json_paths_and_nested_columns():
    folder = FOLDER.with_name("json-wrappers-1")
    page = Page((folder / "ware.html").read_text("utf-8"))
    assert load_wrapper(folder / "fields.json").extract(page).fields == {"name": ("Crêpe Pan",), "price": ("27.75",)}
    assert load_wrapper(folder / "records.json").extract(page).records[0] == {"name": "Oak Board", "price": "64"}
    nested = load_wrapper(folder / "nested.json").extract(Page("<p><b>Mai</b><i>Hue</i><u>701</u></p>")).nested
    assert nested == ({"name": "Mai", "office": [{"office": "Hue", "phone": ["701"]}]},)
