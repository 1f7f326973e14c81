"""Whatever is rejected leaves the graph, and can be brought back."""

from playwright.sync_api import expect

import ontomill
from tests.web.browser.newsdesk import address

PROJECT = """sites:
  - name: firms
    wrapper: firm.json
    fields: {class: om:Company, name: name, properties: {owner: om:subsidiaryOf, opened: om:foundingDate}}
"""
WRAPPER = """{"version": 1, "fields": {"name": {"type": "xpath", "xpath": "//h1"},
  "owner": {"type": "xpath", "xpath": "//b"}, "published": {"type": "xpath", "xpath": "//time"},
  "opened": {"type": "xpath", "xpath": "//i"}}}"""
PAGE = "<h1>Otter Brewing</h1><b>Heron Holdings</b> <time>2026-03-05T09:30:00+00:00</time> <i>1998</i>"


def holds(folder, pattern):
    with ontomill.KnowledgeBase(folder / "kb", read_only=True) as kb:
        return kb.query(f"ASK {{ {pattern} }}")


def test_a_time_in_utc_and_a_value_that_occurred_once_are_rejected_and_restored(open_tab, tmp_path):
    for name, text in {"ontomill.yaml": PROJECT, "firm.json": WRAPPER, "firm.html": PAGE}.items():
        (tmp_path / name).write_text(text)

    def run():
        ontomill.run(tmp_path / "firm.html", kb=tmp_path / "kb", project=tmp_path, workers=1)
        tab.goto(f"/document?iri={(tmp_path / 'firm.html').as_uri()}")

    tab = open_tab()
    run()
    notes = [tab.locator(".note", has_text=words) for words in ("09:30", "Heron Holdings")]
    for note in notes:
        note.get_by_role("button", name="reject").click()
        tab.get_by_role("button", name="In this document").click()
        expect(note).to_contain_text("rejected from the next run")
    run()
    assert not holds(tmp_path, "?a om:published|om:subsidiaryOf ?b")
    expect(tab.locator(".pending")).to_have_count(0)
    expect(notes[1].locator(".said")).to_have_text("Heron Holdings")
    for note in notes:
        note.get_by_role("button", name="undo").click()
        expect(note).to_contain_text("restored at the next run")
    run()
    assert holds(tmp_path, "?a om:published ?b . ?c om:subsidiaryOf ?d")


def test_a_spill_is_rejected_at_once_and_restored(desk, tmp_path):
    desk.goto(f"/document?iri={address('daily', '2026-01-21')}")
    note = desk.locator(".note", has=desk.get_by_role("link", name="spill"))
    note.get_by_role("button", name="reject").click()
    expect(note.locator(".tag")).to_have_text("rejected")
    assert not holds(tmp_path, "?a a om:Spill")
    note.get_by_role("button", name="undo").click()
    expect(note.locator(".tag")).to_have_count(0)
    assert holds(tmp_path, "?a a om:Spill")


def test_a_correction_waits_while_a_run_has_the_knowledge_base(desk, tmp_path):
    desk.goto(f"/document?iri={address('daily', '2026-01-21')}")
    with ontomill.KnowledgeBase(tmp_path / "kb"):
        desk.get_by_role("button", name="reject").first.click()
        expect(desk.locator("#corrected")).to_contain_text("follows at the next run")
    expect(desk.locator(".note").first).to_contain_text("rejected from the next run")
