"""No result is wrong, and none is empty or short without a reason."""

import csv
import io

import pyoxigraph as ox
from playwright.sync_api import expect

from ontomill.kb.store.store import Store
from ontomill.model.vocabulary import PREFIXES
from tests.web.browser.hands import downloaded
from tests.web.test_endpoint import ENDLESS


def test_a_search_heeds_the_name_and_shows_what_narrows_it(desk):
    desk.goto("/search")
    desk.get_by_label("Any of the class").select_option(label="organization")
    desk.get_by_label("Words or a name").fill("Tarn")
    desk.keyboard.press("Enter")
    expect(desk.locator("aside li")).to_have_count(1)
    desk.get_by_role("link", name="Drop class organization").click()

    for words, found in [("articles about organizations based in Leeds", "Read as"), ("Glasgow", "Victor Salk")]:
        desk.get_by_label("Words or a name").fill(words)
        desk.keyboard.press("Enter")
        expect(desk.locator("main")).to_contain_text(found)
    expect(desk.locator(".chips")).to_have_count(0)
    expect(desk.locator("#documents")).to_contain_text("1 document ")

    for path in ("/search", "/events", "/facts"):
        desk.goto(f"{path}?since=2026-03&until=2025")
        expect(desk.get_by_role("alert")).to_contain_text("Swap the dates")
        desk.goto(f"{path}?page=99")
        expect(desk.locator("main")).to_contain_text("There is no page 99")


def test_every_count_leads_to_that_many(open_tab, tmp_path):
    turtle = "".join(f"<urn:x:d{n}> a <{PREFIXES['om']}Document> ." for n in range(620))
    with Store(tmp_path / "kb") as store:
        store.replace({"urn:graph": [quad.triple for quad in ox.parse(turtle, ox.RdfFormat.TURTLE)]})
    tab = open_tab()
    tab.goto("/classes")
    tab.locator(".class", has_text="620").get_by_role("link").click()
    expect(tab.locator("h2")).to_contain_text("1 to 100 of 620")
    assert len(downloaded(tab, tab.get_by_role("link", name="CSV")).splitlines()) == 621
    tab.goto(f"{tab.url}&page=7")
    expect(tab.locator("h2")).to_contain_text("601 to 620 of 620")
    tab.goto("/search?class=om:Document")
    expect(tab.locator("#documents")).to_contain_text("620 documents")


def test_a_query_says_what_is_wrong_and_downloads_whole(open_tab, built_newsdesk):
    tab = open_tab(built_newsdesk, query_timeout=3)

    def ask(query):
        tab.get_by_label("SPARQL").fill(query)
        tab.keyboard.press("Control+Enter")

    tab.goto("/query")
    ask("SELECT ?who (COUNT(*) AS ?n)\n{ ?who om:worksFor ?firm }\nLIMIT 5")
    expect(tab.get_by_role("alert")).to_contain_text("line 1: not valid SPARQL at column 8: ?who is neither grouped")
    ask("SELECT * { ?who om:workFor ?firm }")
    expect(tab.get_by_role("status")).to_contain_text("Did you mean om:worksFor?")
    ask('SELECT ?a ?who { BIND(<urn:x:a,b> AS ?a) ?who rdfs:label "Victor Salk" }')
    text = downloaded(tab, tab.get_by_role("link", name="with labels"))
    assert list(csv.reader(io.StringIO(text))) == [["a", "who"], ["urn:x:a,b", "Victor Salk"]]
    ask(ENDLESS.replace("(COUNT(*) AS ?n)", "?a"))
    expect(tab.locator("#results")).to_contain_text("The first 200 rows")
    tab.get_by_role("link", name="CSV").click()
    expect(tab.locator("#top-notice")).to_contain_text("Nothing was downloaded. The query was stopped after 3 s")
