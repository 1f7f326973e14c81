"""No label is lost, whatever the user does next."""

import json
import re
import shutil
from pathlib import Path

from playwright.sync_api import expect

from ontomill.model.project import load_project
from ontomill.sources.files import read_html_file
from ontomill.wrappers.learning.example_files import read_examples
from ontomill.wrappers.learning.learner import learn_wrapper
from ontomill.wrappers.wrapper import load_wrapper
from tests.web.browser.hands import click_on, mark, name_field, on_page, wait_for_page, wait_for_wrapper
from tests.web.showroom import CARS, car_page, list_page, write_cars

CARS_EXAMPLE = Path(__file__).parents[3] / "examples" / "cars"


def field_names(tab):
    return tab.locator("input.field-name")


def expect_fields(tab, *names):
    expect(field_names(tab)).to_have_count(len(names))
    assert sorted(box.input_value() for box in field_names(tab).all()) == sorted(names)


def save(tab, new_class=None):
    tab.get_by_role("button", name="Map and save").click()
    if new_class:
        tab.get_by_label("Name of the new class").fill(new_class)
    tab.get_by_role("button", name="Save only").click()
    expect(tab.locator("#mapping [role=status]")).to_contain_text("Saved as")


def site_of(folder):
    site = load_project(folder).sites[0]
    return site, load_wrapper(site.wrapper)


def test_another_browser_adds_a_field_to_a_saved_wrapper(tab, open_tab, tmp_path):
    write_cars(tmp_path)
    tab.goto("/label?pages=cars/*")
    mark(tab, "Arrow Coupé", "model")
    tab.get_by_role("button", name="Map and save").click()
    tab.get_by_label("Name of the new class").fill("used car")
    tab.get_by_role("button", name="Close").click()
    save(tab)  # The class is remembered before it is saved, and after.
    expect(tab.get_by_label("Each page describes")).to_have_value("my:UsedCar")

    other = open_tab()
    other.goto("/label?pages=cars/*.html")
    expect(other.locator("#values")).to_contain_text("by you")
    mark(other, "12", "stock")
    save(other)
    site, wrapper = site_of(tmp_path)
    assert (wrapper.field_names, site.fields.item_class) == (("model", "stock"), "my:UsedCar")
    [labels] = (tmp_path / "labels").iterdir()
    relearned = learn_wrapper(read_examples(labels, read_html_file)).wrapper
    found = relearned.extract(read_html_file(tmp_path / "cars/1.html")).fields
    assert found == {"model": ("Brisk Estate",), "stock": ("7",)}


def test_two_tabs_keep_each_others_labels_or_warn(tab, open_tab, tmp_path):
    write_cars(tmp_path)
    other = open_tab()
    for each in (tab, other):
        each.goto("/label?pages=cars/*")
        wait_for_page(each)
    mark(tab, "Arrow Coupé", "model")
    mark(other, "12", "stock")
    expect_fields(other, "model", "stock")
    mark(tab, "Contact", "stock")
    expect(tab.locator("#keeping")).to_contain_text("Another tab had marked stock on cars/0.html")
    tab.reload()
    expect_fields(tab, "model", "stock")


def test_labels_outlive_more_pages_a_page_that_is_away_and_the_first_releases_storage(tab, tmp_path):
    write_cars(tmp_path)
    tab.goto("/label")
    old = {"pages": {"cars/1.html": {"fields": {"model": [{"text": "Brisk Estate", "node": None}]}, "records": None}}}
    tab.evaluate(
        "([key, old]) => localStorage.setItem(key, old)", [f"labels-1 {tmp_path}/ontomill.yaml cars/*", json.dumps(old)]
    )
    tab.goto("/label?pages=cars/*")
    expect(tab.locator("#values")).to_contain_text("Arrow Coupé")
    wait_for_wrapper(tab)
    (tmp_path / "cars/1.html").rename(tmp_path / "away.html")
    tab.reload()
    mark(tab, "12", "stock")
    (tmp_path / "away.html").rename(tmp_path / "cars/1.html")
    for number in range(90):
        (tmp_path / f"cars/0{number}.html").write_text(car_page(f"Model {number}", "£1", "York", 1), encoding="utf-8")
    tab.reload()
    expect_fields(tab, "model", "stock")
    expect(tab.locator("#survey").get_by_role("button", name="cars/1.html")).to_be_visible()


def test_a_new_column_keeps_the_lists_labels_and_repeated_names_are_not_merged(tab, tmp_path):
    cars = [(CARS[n % 3][0], f"£{n + 1},100", f"Town {'ABCDEFGHIJ'[n]}", 1) for n in range(10)]
    (tmp_path / "all.html").write_text(list_page(cars), encoding="utf-8")
    tab.goto("/label?pages=all.html")
    tab.get_by_role("button", name="Use this list").first.click()
    tab.get_by_role("button", name="Remove town").click()
    tab.get_by_role("button", name="Empty price in record 2").click()
    wait_for_wrapper(tab)
    mark(tab, "Town C", "place")
    rows = tab.locator("#records tbody tr")
    expect(rows).to_have_text([re.compile(car[2]) for car in cars])
    expect(rows.nth(1)).not_to_contain_text("£")

    tab.get_by_label("Name of price").fill("cost")
    tab.keyboard.press("Enter")
    expect(tab.get_by_label("Name of cost")).to_be_focused()
    tab.get_by_label("Name of place").fill("where")
    tab.keyboard.press("Tab")
    expect(tab.get_by_role("button", name="Remove where")).to_be_focused()

    tab.get_by_role("button", name="Map and save").click()
    expect(tab.get_by_label("model names it")).not_to_be_checked()
    tab.get_by_label("model names it").check()
    expect(tab.locator("#meanings")).to_contain_text("10 records would be merged into 3 items. Tick more")
    tab.get_by_label("where names it").check()
    expect(tab.locator("#meanings .notice")).to_be_hidden()
    tab.get_by_role("button", name="Close").click()
    save(tab, "car")
    [labels] = (tmp_path / "labels").iterdir()
    assert all("where" in record for record in json.loads(labels.read_text())["records"])


def test_one_field_of_a_site_that_is_known_by_its_host_is_mended(open_tab, tmp_path):
    folder = shutil.copytree(CARS_EXAMPLE, tmp_path / "cars")
    before, old = site_of(folder)
    tab = open_tab(folder)
    tab.goto("/label")
    tab.get_by_role("link", name="pages/motormart-redesigned/*").click()
    expect_fields(tab, *old.field_names)
    wait_for_wrapper(tab)
    page = read_html_file(folder / "pages/motormart-redesigned/arden-comet.html")
    on_page(tab).get_by_text(old.extract(page).fields["price"][0]).first.click()
    name_field(tab, "price")
    save(tab)
    after, new = site_of(folder)
    assert (after.name, after.hosts, after.fields) == (before.name, before.hosts, before.fields)
    other = "pages/motormart{}/borley-vista.html"
    mended = new.extract(read_html_file(folder / other.format("-redesigned")))
    assert (mended.fields, mended.warnings) == (old.extract(read_html_file(folder / other.format(""))).fields, ())


def test_a_doubt_shows_the_other_candidate_and_only_where_there_is_one(tab, tmp_path):
    write_cars(tmp_path)
    odd = car_page(*CARS[1]).replace('<p class="offer">', '<p class="offer"><b>Was:</b> £15,000</p><p>')
    (tmp_path / "cars/3.html").write_text(odd, encoding="utf-8")
    (tmp_path / "cars/4.html").write_text(car_page(*CARS[2]).replace("</h1>", "</h1><p>New in</p>"), encoding="utf-8")
    tab.goto("/label?pages=cars/*")
    wait_for_page(tab)
    click_on(tab, ".offer", "£9,970")
    name_field(tab, "price")
    doubtful = tab.locator("#survey tr", has_text="doubtful").filter(has=tab.get_by_role("button"))
    expect(doubtful).to_have_text([re.compile("cars/3.html(?=.*£15,000)(?=.*£14,200)")])
