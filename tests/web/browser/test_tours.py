"""The workbench as a user works it, in headless Chromium."""

import re

from playwright.sync_api import expect

import ontomill
from ontomill.model.project import load_project
from tests.sites import article
from tests.web.browser.hands import click_on, highlighted, name_field, on_page, search_for, wait_for_wrapper
from tests.web.showroom import CARS, car_page, list_page, write_cars


def test_label_a_site_run_it_search_and_follow_an_inferred_fact_to_its_field(serve, open_tab, tmp_path):
    write_cars(tmp_path)
    tab = open_tab(address=serve("--kb", "kb", cwd=tmp_path))
    tab.goto("/")
    tab.get_by_role("link", name="label a site").click()
    tab.get_by_role("link", name="cars/*").click()
    expect(tab.locator("#values")).to_contain_text("Click a value")
    on_page(tab).get_by_text("Arrow Coupé").click()
    name_field(tab, "model")
    click_on(tab, ".offer", "£9,970")
    name_field(tab, "price")
    click_on(tab, ".where", "Leeds", drag=True)
    name_field(tab, "town")
    expect(tab.locator("#survey")).to_contain_text(re.compile("Comet Van.*£21,050.*Bristol"))

    tab.get_by_role("button", name="Accept and go on").click()
    expect(tab.locator("#values")).to_contain_text("by the wrapper")
    wait_for_wrapper(tab)
    assert highlighted(tab) in [list(car[:3]) for car in CARS[1:]]
    tab.reload()
    wait_for_wrapper(tab)

    tab.get_by_role("button", name="Map and save").click()
    tab.get_by_label("Each page describes").select_option("om:Company")
    tab.get_by_label("Property for town").select_option("om:headquarteredIn")
    tab.get_by_role("button", name="Save and run 3 pages").click()
    expect(tab.locator(".sites").get_by_role("row", name="cars")).to_be_visible()
    expect(tab.get_by_role("button", name="Run the saved pages again")).to_be_visible()  # the page reloads until then
    assert load_project(tmp_path).sites[0].fields.properties == {"price": "my:price", "town": "om:headquarteredIn"}

    search_for(tab, "articles about companies based in Germany")
    tab.get_by_role("link", name="Brisk Estate").click()
    tab.get_by_role("link", name="Why: Brisk Estate based in Germany").click()
    expect(tab.get_by_role("figure").first).to_contain_text(re.compile("Munich.*field “town”", re.DOTALL))


def test_follow_an_inferred_fact_to_its_sentence_and_reject_it(open_tab, tmp_path):
    sentence = "Lindqvist Turbines is headquartered in Munich."
    (tmp_path / "story.html").write_text(article("A new factory", sentence, "Maria Keller works for Halden Bank."))
    ontomill.run(tmp_path / "story.html", kb=tmp_path / "kb", workers=1)
    tab = open_tab()
    tab.goto("/")
    search_for(tab, "Lindqvist")
    tab.get_by_role("link", name="Lindqvist Turbines").click()
    why = tab.get_by_role("link", name="Why: Lindqvist Turbines based in Germany")
    expect(why.locator("..")).to_contain_text("inferred")
    why.click()
    proof = tab.url
    tab.get_by_role("link", name="A new factory").first.click()
    expect(tab.locator("#cited")).to_be_focused()
    assert "".join(tab.locator(".cited").all_text_contents()) == sentence

    note = tab.locator(".note", has_text="headquartered in")
    note.get_by_role("button", name="reject").press("Enter")
    tab.get_by_role("button", name="In this document").press("Enter")
    expect(note).to_contain_text("rejected")
    assert load_project(tmp_path).corrections.reject[0].document == "story.html"
    tab.locator("#corrected").get_by_role("button", name="Run the saved pages now").click()
    expect(tab.locator(".totals")).to_contain_text("1 updated")
    tab.goto(proof)
    expect(tab.get_by_role("heading", level=1)).to_have_text("This is not a fact here")


def test_lists_are_proposed_corrected_or_marked_by_hand(tab, tmp_path):
    (tmp_path / "all.html").write_text(list_page([*CARS, ("Dart Saloon", "£800", "York", 1)]), encoding="utf-8")
    tab.goto("/label?pages=all.html")
    tab.get_by_role("button", name="Use this list").first.click()
    rows = tab.locator("#records tbody tr")
    expect(rows).to_have_count(4)
    tab.get_by_role("button", name="Remove price").click()
    tab.get_by_label("Name of town").fill("place")
    tab.keyboard.press("Tab")
    tab.get_by_role("button", name="Empty place in record 2").click()
    expect(rows.nth(1)).not_to_contain_text("Munich")
    on_page(tab).get_by_text("Munich").click()
    name_field(tab, "place")
    expect(rows.nth(1)).to_have_text(re.compile("Brisk Estate.Munich"))

    tab.on("dialog", lambda question: question.accept())
    tab.get_by_role("button", name="start again").click()
    for words, name, further in [
        ("Arrow Coupé", "model", "first record of a list"),
        ("Leeds", "town", "a new column"),
        ("Brisk Estate", "model", "starts another record"),
        ("Munich", "town", None),
    ]:
        tab.get_by_label("Value", exact=True).fill(words)  # by keyboard alone
        tab.keyboard.press("Tab")
        name_field(tab, name, further)
    expect(rows).to_have_text([re.compile(f"{car[0]}.{car[2]}") for car in [*CARS, ("Dart Saloon", "", "York")]])


def test_a_saved_page_runs_no_script_and_loads_nothing(tab, local_site, tmp_path):
    other = local_site({})
    active = """<script>document.title = "ran"; fetch("URL/script")</script><script src="URL/file"></script>
        <link rel="stylesheet" href="URL/sheet"><meta http-equiv="refresh" content="0; url=URL/refresh">
        <style>@import "URL/import"; h1 { color: rgb(1, 2, 3); background: url(URL/background) }</style>
        <img src="URL/image" onerror="document.title = 'ran'"><iframe src="URL/frame"></iframe>
        <p style="background: url(URL/inline)"><a href="URL/link">Away</a></p>"""
    (tmp_path / "page.html").write_text(car_page(*CARS[0]) + active.replace("URL", other.url), encoding="utf-8")
    tab.goto("/label?pages=page.html")
    expect(tab.locator("#values")).to_contain_text("Click a value")
    on_page(tab).get_by_text("Away").click()
    tab.get_by_label("Take its address instead").check()
    expect(tab.get_by_label("Value", exact=True)).to_have_value(f"{other.url}/link")
    expect(on_page(tab).locator("h1")).to_have_css("color", "rgb(1, 2, 3)")
    tab.goto("/_/label/frame?page=page.html", wait_until="networkidle")  # also outside its frame
    assert (tab.title(), other.asked) == ("", [])


def test_edit_a_rule_and_run_a_query(tab, tmp_path):
    tab.goto("/rules")
    expect(tab.locator("#matches")).to_contain_text("om:bornIn")
    tab.get_by_label("Sentence").fill("Maria Keller audits Halden Bank.")
    expect(tab.locator("#matches")).to_contain_text("No rule matches")
    tab.get_by_role("button", name="New rule").click()
    editor = tab.get_by_label("Rule file")
    editor.fill(editor.input_value().replace("advise [", "audit [["))
    expect(tab.get_by_role("alert")).to_contain_text("rules/en.yaml, line")
    editor.fill(editor.input_value().replace("[[", "["))
    expect(tab.locator(".gained")).to_contain_text("Maria Keller om:worksFor Halden Bank")
    tab.get_by_text("A new property").click()
    tab.get_by_label("Name of the new property").fill("audits")
    tab.get_by_role("button", name="Create and use").click()
    expect(tab.locator(".gained")).to_contain_text("Maria Keller my:audits Halden Bank")
    editor.press("Control+Enter")
    expect(tab.get_by_role("status")).to_contain_text("Saved")
    assert "my:audits" in (tmp_path / "rules/en.yaml").read_text()
    tab.get_by_role("button", name="Run the saved pages").click()
    expect(tab.locator("#top-notice")).to_contain_text("nothing to read")

    tab.get_by_role("link", name="Query").click()
    tab.get_by_label("SPARQL").fill("SELECT (6 * 7 AS ?answer) {}")
    tab.keyboard.press("Control+Enter")
    expect(tab.get_by_role("cell")).to_have_text("42")
    with tab.expect_download() as download:
        tab.get_by_role("link", name="CSV").click()
    assert download.value.path().read_text(encoding="utf-8-sig").split() == ["answer", "42"]
