import json
import shutil

import pytest

from ontomill.wrappers.methods.registry import METHODS
from tests.wrappers.shops import CARS


@pytest.fixture(autouse=True)
def cars(tmp_path):
    shutil.copytree(CARS, tmp_path, dirs_exist_ok=True)


def test_the_help_names_every_method(cli):
    words = "".join(cli("learn", "--help").stdout.split())
    assert f"auto,{','.join(list(METHODS)[:-1])}or{list(METHODS)[-1]}." in words


def test_extract_prints_one_line_for_each_page_even_an_unreadable_one(cli, tmp_path):
    html = (CARS / "pages/motormart/borley-vista.html").read_text("utf-8")
    lines = [json.dumps({"id": 1, "html": html}), "{broken", json.dumps({"id": 3, "text": "No markup"})]
    (tmp_path / "pages.jsonl").write_text("\n".join(lines))
    done = cli("extract", "pages.jsonl", "--wrapper", "wrappers/motormart.json")
    good, *bad = map(json.loads, done.stdout.splitlines())
    assert (good["id"], good["fields"]["price"], good["warnings"]) == (1, ["£12,990"], [])
    assert [line["warnings"][0]["message"][:8] for line in bad] == ["skipped:"] * 2


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["learn", "motormart.csv", "-o", "motormart.csv"], "exists and is not a valid wrapper"),
        (["discover", "pages/wheelhouse", "-o", "pages/wheelhouse/stock-1.html"], "is not a valid wrapper"),
        (["learn", "motormart.csv", "-o", "nowhere/w.json"], "a folder that exists"),
        (["learn", "motormart.csv", "-o", "w.json", "--method", "stalkr"], "Did you mean 'stalker'"),
    ],
)
def test_bad_usage_is_refused(cli, arguments, message):
    assert message in cli(*arguments, status=2).stderr


def test_repair_saves_what_it_found_and_fails_for_the_rest(cli, tmp_path):
    for path in (tmp_path / "pages/motormart-redesigned").iterdir():
        path.write_text(path.read_text("utf-8").replace("Sold by", "").replace("(", "in "), "utf-8")
    arguments = ["repair", "pages/motormart-redesigned", "--wrapper", "wrappers/motormart.json", "-o", "new.json"]
    assert "'dealer' could not be found again" in cli(*arguments, status=1).stderr
    assert "dt[" in json.loads((tmp_path / "new.json").read_text("utf-8"))["fields"]["price"]["xpath"]
    (tmp_path / "more.csv").write_text("page,dealer\npages/motormart-redesigned/borley-vista.html,Quayside Cars\n")
    assert "dealer (found again by your labels)" in cli(*arguments, "--examples", "more.csv").stdout
