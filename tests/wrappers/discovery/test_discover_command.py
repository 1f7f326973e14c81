import json
from pathlib import Path

import pytest

from ontomill.model.records import Page
from ontomill.wrappers.discovery.reports import FieldDiscovery, ListDiscovery
from ontomill.wrappers.wrapper import load_wrapper

BIKES = Path(__file__).parents[3] / "examples/bikes"
STOCK = (BIKES / "pages/stock.html").read_text(encoding="utf-8")


def test_one_line_for_each_page_in_order(cli, tmp_path):
    pages = [
        {"id": "a", "html": STOCK},
        {"id": "b", "html": ""},
        {"id": "c", "text": "No markup"},
        {"id": "a", "html": STOCK},
    ]
    (tmp_path / "pages.jsonl").write_text("\n".join(map(json.dumps, pages)))
    lines = list(
        map(json.loads, cli("discover", "pages.jsonl", "--method", "iepad", "-o", "w.json").stdout.splitlines())
    )
    assert [(line["id"], bool(line["regions"]), bool(line["warnings"])) for line in lines] == [
        ("a", True, False),
        ("b", False, True),
        ("c", False, True),
        ("a", True, False),
    ]
    saved = load_wrapper(tmp_path / "w.json").extract(Page(STOCK))
    assert list(saved.records) == [record["cells"] for record in lines[0]["regions"][0]["records"]]


def test_a_region_that_is_not_there(cli, tmp_path):
    assert "region 9" in cli("discover", BIKES / "pages", "-o", "w.json", "--region", 9, status=1).stderr
    assert not (tmp_path / "w.json").exists()


@pytest.mark.parametrize("item", ["<dt>{}</dt><dd>{}</dd>", "<li><b>Name:</b> {} <b>Price:</b> {}</li>"])
def test_a_saved_region_reads_another_page(item):
    def page(*parts):
        return Page("<h1>Parts</h1><div>" + "".join(item.format(*part) for part in parts) + "</div>")

    discovery = ListDiscovery([page(("Chain", "£9"), ("Brake lever", "£14"), ("Bell", "£4"))], "mdr")
    list(discovery.reports())
    found = discovery.learn().wrapper.extract(page(("Saddle", "£30"), ("Pedal", "£8")))
    assert [tuple(record.values()) for record in found.records] == [("Saddle", "£30"), ("Pedal", "£8")]


def test_saved_fields_read_another_page():
    pages = [Page(path.read_text(encoding="utf-8")) for path in sorted((BIKES / "details").iterdir())]
    other = pages[0].content.replace("Heron 3", "Kite").replace("Norden", "Ash Works")
    found = FieldDiscovery(pages).learn().wrapper.extract(Page(other))
    assert (found.fields["title"], found.fields["maker"]) == (("Kite",), ("Ash Works",))
