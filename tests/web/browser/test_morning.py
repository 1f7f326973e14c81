"""The analyst's views, on a knowledge base that the real pipeline built."""

import csv
import io
import re

import openpyxl
from playwright.sync_api import expect

from ontomill.model.project import load_project
from tests.fusion import newsroom
from tests.web.browser.hands import PHONE, downloaded, search_for
from tests.web.browser.newsdesk import address


def rows(tab):
    return tab.locator("main .happening")


def open_entity(tab, name):
    tab.goto(f"/entities?words={name}")
    tab.get_by_role("link", name=name, exact=True).first.click()


def open_event(tab, query):
    tab.goto(f"/events?{query}")
    rows(tab).locator("a.kind").first.click()


def undo(tab):
    expect(tab.get_by_role("button", name="Undo", exact=True)).to_be_focused()
    tab.keyboard.press("Enter")
    expect(tab.locator("#corrected")).to_contain_text("That is undone")


def test_the_first_screen_has_the_last_runs_news_and_the_watch_list(desk, tmp_path):
    desk.goto("/")
    news = desk.locator(".morning > div")
    expect(news).to_contain_text("Victor Salk")
    expect(news).not_to_contain_text("Tarn Foods")
    expect(news.locator("a.ended").first).to_contain_text("Nora Quill")

    desk.get_by_label("A name to watch").fill("MARLOW BANK Ltd")
    desk.keyboard.press("Enter")
    expect(desk.get_by_role("heading", level=1)).to_have_text("What is new on the watch-list")
    expect(news).not_to_contain_text("Victor Salk")
    expect(news.locator(".happening", has=desk.locator(".kind"), has_text="acquisition")).to_contain_text(["2 sources"])
    table = {"name": "mine.csv", "mimeType": "text/csv", "buffer": b"Company;Owner\nTarn Foods;Jo\nNever Seen plc;Al\n"}
    desk.locator("#watch-table").set_input_files(table)
    expect(desk.locator("#watch li", has_text="Never Seen")).to_contain_text("never seen")
    desk.get_by_role("link", name="7 days").click()
    expect(news).to_contain_text("Wold Dairies")
    assert "Wold Dairies" in downloaded(desk, desk.get_by_role("link", name="Digest"))
    desk.get_by_role("button", name="Stop watching Tarn Foods").click()
    expect(news).not_to_contain_text("Wold Dairies")
    assert (tmp_path / "watch.csv").read_text("utf-8-sig").splitlines() == [
        "name",
        "MARLOW BANK Ltd",
        "Never Seen plc",
    ]


def test_events_are_filtered_counted_and_downloaded(desk):
    desk.goto("/events")
    desk.get_by_label("Class").select_option(label="acquisition")
    desk.get_by_role("button", name="Show").click()
    expect(rows(desk)).to_contain_text(["Orrin Insurance", "Wold Dairies"])
    desk.get_by_title(re.compile("Jan 2026: 1 event")).click()
    expect(rows(desk)).to_have_text([re.compile("who.*Tarn Foods.*to whom.*Wold Dairies", re.DOTALL)])
    [row] = csv.DictReader(io.StringIO(downloaded(desk, desk.get_by_role("link", name="CSV"))))
    assert (row["actor"], row["url"]) == ("Tarn Foods", address("daily", "2026-01-12"))
    with desk.expect_download() as download:
        desk.get_by_role("link", name="Excel").click()
    assert "Tarn Foods" in [
        cell.value for cell in openpyxl.load_workbook(io.BytesIO(download.value.path().read_bytes())).active[2]
    ]

    desk.get_by_role("link", name="drop all").click()
    desk.get_by_label("Place", exact=True).fill("Glasgow")
    desk.keyboard.press("Enter")
    expect(rows(desk).first).to_contain_text("Victor Salk")
    expect(desk.locator("main")).not_to_contain_text("Orrin Insurance")
    desk.get_by_label("Participant").fill("Victor Slak")
    desk.keyboard.press("Enter")
    expect(desk.get_by_role("alert")).to_contain_text("Did you mean 'Victor Salk'")


def test_sources_stand_side_by_side_and_a_wrong_merge_or_split_is_corrected(desk, tmp_path):
    open_event(desk, "entity=Orrin Insurance")
    sources = desk.locator(".sources article")
    expect(sources.locator(".differs")).to_contain_text(["12,000,000", "14,000,000"])
    first, second = (source.bounding_box() for source in sources.all())
    assert first["y"] == second["y"]
    sources.last.get_by_role("button", name="Another event").click()
    expect(sources).to_have_count(1)
    undo(desk)
    expect(sources).to_have_count(2)
    assert not load_project(tmp_path).corrections.events.separate

    open_event(desk, "entity=Victor Salk")
    desk.get_by_role("button", name="This is wrong").click()
    expect(desk.locator(".heading")).to_contain_text("rejected")
    desk.goto("/events?entity=Victor Salk")
    expect(desk.locator("main")).to_contain_text("No events match")
    desk.goto("/corrections")
    desk.get_by_role("button", name="undo").click()
    expect(desk.locator("main")).to_contain_text("There are none")

    open_entity(desk, "Sea Link Ferries")
    expect(desk.locator("main")).to_contain_text("Ida Corran")
    desk.get_by_role("button", name="Not the same").click()
    expect(desk.locator("#corrected")).to_contain_text("kept apart")
    expect(desk.locator("main")).not_to_contain_text("Ida Corran")
    undo(desk)
    expect(desk.locator("main")).to_contain_text("Ida Corran")


def test_two_events_are_made_one(desk):
    open_event(desk, "entity=Orrin Insurance")
    desk.get_by_role("button", name="Another event").last.click()
    desk.get_by_role("button", name="The same event").click()
    expect(desk.locator(".sources article")).to_have_count(2)


def test_namesakes_are_made_one_and_a_slip_in_a_name_is_caught(open_tab, tmp_path):
    club, college = newsroom.firm("Leeds Rovers", "SportsOrganization"), newsroom.firm("Wold College")
    posts = [("a", club, "striker"), ("b", college, "professor")]
    pages = [newsroom.page(name, "2026-01-05", newsroom.fact(newsroom.ANN, "worksFor", *post)) for name, *post in posts]
    newsroom.newsroom(*pages, folder=tmp_path / "kb").close()
    tab = open_tab()
    open_entity(tab, "Ann Marsh")
    expect(tab.locator("#timeline .post")).to_have_count(1)
    tab.get_by_role("button", name="All one person").click()
    expect(tab.locator("#timeline .post")).to_have_count(2)
    undo(tab)
    expect(tab.locator("#timeline .post")).to_have_count(1)
    tab.get_by_label("Another name").fill("Ann Marhs")
    tab.keyboard.press("Enter")
    expect(tab.get_by_role("alert")).to_contain_text("Did you mean 'Ann Marsh'")


def test_an_entity_has_its_timeline_and_words_and_an_article_its_events(desk):
    desk.goto("/")
    search_for(desk, "Quill")
    desk.get_by_role("link", name="Nora Quill", exact=True).click()
    expect(desk.locator("#timeline .kind")).to_have_text(["departure", "post"])
    expect(desk.locator("#timeline .post .ended")).to_have_css("text-decoration-line", "line-through")
    expect(desk.locator("#ended")).to_contain_text("Marlow Bank")
    expect(desk.locator("#said blockquote")).to_contain_text("My work is done")
    desk.locator("#said .cite a").click()
    expect(desk.locator("#cited")).to_be_focused()
    assert "".join(desk.locator(".text .spoken").all_text_contents()) == "My work is done"
    expect(desk.locator(".text .trigger")).to_have_text("resigned")
    desk.goto(f"/document?iri={address('daily', '2026-03-04')}")
    expect(desk.locator(".text .participant", has_text="Police")).to_be_visible()
    desk.goto(f"/document?iri={address('daily', '2025-05-02')}")
    expect(desk.locator(".note", has_text="Nora Quill").first).to_contain_text("ended since")
    desk.goto("/facts?entity=Nora Quill&as_of=2025-12")
    expect(rows(desk).first).to_contain_text("Marlow Bank")


MEASURE = """() => {
    const texts = [...document.querySelectorAll("body *")].filter((each) => each.checkVisibility()
        && [...each.childNodes].some((node) => node.data?.trim()));
    const size = (each) => parseFloat(getComputedStyle(each).fontSize) * (each.getScreenCTM?.().a ?? 1);
    const unreachable = [...document.querySelectorAll("a, button, input, select, summary, textarea")]
        .filter((each) => each.checkVisibility() && !each.disabled && each.tabIndex < 0);
    return [document.documentElement.scrollWidth, Math.min(...texts.map(size)), unreachable.length];
}"""


def test_every_view_fits_a_phone_and_can_be_read(desk):
    desk.set_viewport_size(PHONE)
    desk.route("**/_/rules/try", lambda request: request.abort())  # which would load a model
    open_event(desk, "entity=Orrin Insurance")
    event = desk.url
    open_entity(desk, "Marlow Bank")
    article = f"/document?iri={address('daily', '2025-05-02')}"
    lists = ["/events", "/statements", "/facts", "/search?words=Marlow", "/entities", "/classes", "/corrections"]
    for path in [desk.url, event, "/", *lists, "/query", "/label", "/rules", "/runs", article]:
        assert desk.goto(path).ok
        width, smallest, unreachable = desk.evaluate(MEASURE)
        assert (width, smallest >= 11, unreachable) == (PHONE["width"], True, 0), path
    assert desk.locator(".cast").bounding_box()["y"] < desk.locator(".text").first.bounding_box()["y"]
    desk.locator("[data-reject]").first.click()
    assert desk.get_by_role("dialog").evaluate(
        "(box) => box.scrollWidth <= box.clientWidth && box.offsetWidth < innerWidth"
    )
