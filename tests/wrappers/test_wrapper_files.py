import json

import pytest

from ontomill.model.errors import InputError
from ontomill.model.records import Page
from ontomill.wrappers.wrapper import load_wrapper
from tests.wrappers.shops import CARS

TABLE = "<table><tr><td>CPU</td><td>2.8GHz</td></tr>\n<tr><td>メモリ</td><td>512MB</td></tr></table>"
PARTS = ({"part": "CPU", "size": "2.8GHz"}, {"part": "メモリ", "size": "512MB"})


@pytest.fixture
def load(tmp_path):
    def write_and_load(content):
        path = tmp_path / "site.json"
        path.write_text(content if isinstance(content, str) else json.dumps({"version": 1, **content}), "utf-8")
        return load_wrapper(path)

    return write_and_load


def xpath(expression):
    return {"type": "xpath", "xpath": expression}


@pytest.mark.parametrize(
    "rule",
    [
        {
            "type": "lr",
            "columns": {"part": {"left": "<tr><td>", "right": "</td>"}, "size": {"left": "<td>", "right": "</td>"}},
        },
        {"type": "xpath", "each": "//tr", "columns": {"part": xpath("td[1]"), "size": xpath("td[2]")}},
        {"type": "zip", "columns": {"part": xpath("//td[1]"), "size": xpath("//td[2]")}},
    ],
)
def test_hand_written_records_are_read_and_survive_saving(load, tmp_path, rule):
    wrapper = load({"records": rule})
    assert wrapper.extract(Page(TABLE)).records == PARTS
    wrapper.save(tmp_path / "again.json")
    assert load_wrapper(tmp_path / "again.json") == wrapper


@pytest.mark.parametrize(
    ("rule", "expected"),
    [
        (xpath("//h1"), ("Salt & pepper",)),
        ({**xpath("//a/@href"), "absolute": True}, ("https://books.example/more",)),
        (xpath("count(//p)"), ("1",)),
        ({"type": "lr", "left": "<h1>", "right": "</h1>"}, ("Salt & pepper",)),
        ({"type": "plr", "xpath": "//p", "right": ";"}, ("Knopf",)),
        ({"type": "plr", "xpath": "//p", "left": "(", "right": ")"}, ("May 25, 2010",)),
        ({"type": "plr", "xpath": "//p", "left": " ", "right": ")", "from_end": True}, ("2010",)),
        ({"type": "plr", "xpath": "//h1", "split": "&"}, ("Salt", "pepper")),
        ({"type": "plr", "xpath": "//p", "left": "["}, ()),
        ({"type": "PLR", "xpath": "//h1", "right": "\xa0&"}, ("Salt",)),
        ({"type": "first", "rules": [xpath("//h2"), xpath("//a"), xpath("//h1")]}, ("More",)),
        ({"type": "all", "rules": [xpath("//a"), xpath("//h1")]}, ("More", "Salt & pepper")),
    ],
)
def test_hand_written_fields(load, rule, expected):
    html = "<h1>Salt&nbsp;&amp; <i>pep</i>per</h1><p>Knopf; First edition (May 25, 2010)</p><a href=/more>More</a>"
    assert load({"fields": {"it": rule}}).extract(Page(html, url="https://books.example/1")).fields == {"it": expected}


def test_a_record_over_siblings_takes_nothing_from_the_next(load):
    columns = {"term": xpath("."), "meaning": xpath("following-sibling::dd[1]")}
    wrapper = load({"records": {"type": "xpath", "each": "//dt", "siblings": True, "columns": columns}})
    found = wrapper.extract(Page("<dl><dt>A</dt><dt>B</dt><dd>bee</dd></dl>"))
    assert found.records == ({"term": "A"}, {"term": "B", "meaning": "bee"})


@pytest.mark.parametrize("site", ["motormart", "wheelhouse"])
def test_a_learned_field_is_renamed_throughout_or_not_at_all(load, site):
    text = (CARS / "wrappers" / f"{site}.json").read_text("utf-8")
    renamed = load(text.replace('"price":', '"cost":'))
    assert "cost" in renamed.field_names + renamed.record_field_names
    with pytest.raises(InputError, match="at verification: 'price' has no rule"):
        load(text.replace('"price":', '"cost":', 1))


def test_a_backup_does_not_bring_back_a_deleted_column(load):
    stored = json.loads((CARS / "wrappers/wheelhouse.json").read_text("utf-8"))
    del stored["records"]["columns"]["link"], stored["verification"]["records"]["columns"]["link"]
    restyled = (CARS / "pages/wheelhouse/stock-1.html").read_text("utf-8").replace('"car"', '"offer"')
    assert list(load(stored).extract(Page(restyled)).records[0]) == ["model", "price", "year", "mileage"]


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ('{"version": 1,\n"fields": {,}}', "site.json, line 2: is not valid JSON"),
        ("[]", "is not a wrapper"),
        ('{"version": 2}', "version 2 is newer"),
        ('{"version": 1, "fields": {}, "fields": {}}', "'fields' occurs twice"),
        ({}, "has no rules"),
        ({"fields": {"price": "//b"}}, 'at fields.price: a rule is an object with a "type"'),
        ({"fields": {"price": {"type": "xpth"}}}, "Did you mean 'xpath'"),
        ({"fields": {"price": {"type": "plr", "xpath": "//b", "split": "\n"}}}, "at fields.price.split: a node's text"),
        ({"fields": {"price": xpath("//b[")}}, "at fields.price.xpath: '//b[' is not XPath 1.0"),
        ({"fields": {"price": {"type": "plr", "xpath": "//b", "rihgt": ")"}}}, "Did you mean 'right'"),
        ({"records": {"type": "xpath", "columns": {"a": xpath(".")}}}, "at records: 'each' is missing"),
    ],
)
def test_a_bad_file_gets_its_place_and_cause(load, content, message):
    with pytest.raises(InputError) as error:
        load(content)
    assert message in str(error.value)
