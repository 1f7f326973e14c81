import json

import pytest

from ontomill.model.errors import InputError
from ontomill.sources.files import read_html_file
from ontomill.wrappers.learning.example_files import read_examples
from ontomill.wrappers.learning.examples import Label


@pytest.fixture
def read(tmp_path):
    (tmp_path / "saved").mkdir()
    (tmp_path / "saved" / "a.html").write_text("<p>A page</p>")

    def write_and_read(name, text, encoding="utf-8", **options):
        (tmp_path / name).write_text(text, encoding, newline="")
        return read_examples(tmp_path / name, read_html_file, **options)

    return write_and_read


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        ("page,title,tag,price\nsaved/a.html,Café,red,\n,,blue,\n", "utf-8"),
        ("Page;Title;Tag;Price\r\nsaved\\a.html;Café;red;\r\nsaved\\a.html;Café;blue;\r\n", "utf-8-sig"),
        ("My labels\n\nfile\ttitle\ttag\tprice\n\nsaved/a.html\t Café \tred\n\t\tblue\n", "utf-16"),
    ],
)
def test_a_table_as_users_save_it(read, text, encoding):
    [example] = read("labels.CSV", text, encoding)
    assert example.page.content == "<p>A page</p>"
    assert example.fields == {"title": ["Café"], "tag": ["red", "blue"], "price": []}


def test_rows_that_differ_are_records_unless_the_user_says_otherwise(read):
    text = "page,name,price\nsaved/a.html,Lamp,$5\n,Rug,$7\n"
    assert read("l.csv", text)[0].records == [{"name": "Lamp", "price": "$5"}, {"name": "Rug", "price": "$7"}]
    assert read("l.csv", text, rows_are_records=False)[0].fields == {"name": ["Lamp", "Rug"], "price": ["$5", "$7"]}


def test_two_repeated_fields_are_no_records(read):
    [example] = read("l.csv", "page,title,author,tag\nsaved/a.html,Salt,Ida,food\n,,Omar,travel\n")
    assert example.fields == {"title": ["Salt"], "author": ["Ida", "Omar"], "tag": ["food", "travel"]}


def test_a_table_can_give_the_page_s_url(read):
    [example] = read("l.csv", "page,page url,title\nsaved/a.html,https://shop.example/a,Salt\n")
    assert (example.page.url, example.fields) == ("https://shop.example/a", {"title": ["Salt"]})


@pytest.mark.parametrize("write", [json.dumps, lambda entry: json.dumps([entry], indent=2)])
def test_json_values_may_be_texts_numbers_lists_or_nodes(read, write):
    fields = {"a": "x", "b": 12.5, "c": ["y", {"text": "z", "xpath": "//p"}], "d": None}
    [example] = read("l.jsonl", write({"path": "saved/a.html", "fields": fields}))
    assert example.fields == {"a": [Label("x")], "b": [Label("12.5")], "c": [Label("y"), Label("z", "//p")], "d": []}


@pytest.mark.parametrize(
    ("name", "text", "message"),
    [
        ("l.jsonl", '{"html": "x", "fields": {}}\n{"html": ', "line 2: is not valid JSON"),
        ("l.jsonl", "[" * 100_000, "nested too deeply"),
        ("l.jsonl", '{"html": "x", "feilds": {}}', "Did you mean 'fields'"),
        ("l.jsonl", '{"fields": {}}', "has no page"),
        ("l.jsonl", '{"html": "x", "records": {}}', '"records" must be a list'),
        ("l.jsonl", '{"html": "x", "fields": {"a": [["x"]]}}', "a value of 'a' must be a text"),
        ("l.jsonl.gz", "", "Unpack it"),
        ("l.csv", "page,a\nhttps://shop.example/,x\n", "line 2: 'https://shop.example/' is a URL. Save the page"),
        ("l.csv", "page,a\nmissing.html,x\n", "missing.html: cannot be read as a page"),
        ("l.csv", "page,a\n,x\n", "line 2: the row has no page"),
        ("l.csv", "page,a\n", "l.csv: has no examples"),
        ("l.csv", "site,a\nx,y\n", "has no header row"),
    ],
)
def test_a_bad_file_gets_its_place_and_cause(read, name, text, message):
    with pytest.raises(InputError) as error:
        read(name, text)
    assert message in str(error.value)
