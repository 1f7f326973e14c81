import feedparser
import lxml.html
import openpyxl
import pytest

from ontomill import InputError, KnowledgeBase
from ontomill.kb.briefing.changes import changes
from ontomill.kb.briefing.digest import atom_feed, html_digest
from ontomill.kb.briefing.watchlist import read_names, watch_list
from ontomill.kb.knowledge_base import store_of
from tests.fusion.newsroom import ANN, BANK, LEEDS, event, fact, ontology, page
from tests.kb.briefing.conftest import FORMULA


def listed(table):
    return [(row["change"], row["what"], row["sources"]) for row in table if row["kind"] != "document"]


def test_the_last_run_is_listed_without_what_was_known(kb):
    assert listed(kb.changes()) == [
        ("added", "Layoff: actor Tarn Mill; count 45", "2"),
        ("added", "Acquisition: actor Wold Bank; affected Tarn Mill; sum 240 USD", "2"),
        ("ended", "Ann Marsh chief executive of Wold Bank (someone else has the post)", "1"),
        ("added", "Bob Tate chief executive of Wold Bank", "1"),
        ("added", f"Bob Tate: {FORMULA}", "1"),
    ]
    assert [row["url"][-1] for row in kb.changes() if row["kind"] == "document"] == list("hgfed")


def test_since_a_date_or_a_run(kb):
    assert any("Arrest" in row["what"] for row in kb.changes(since="2001"))
    assert len(kb.changes(since="runs/20010101T000000.000001.json")) == len(kb.changes(since="2001"))
    assert not kb.changes(since="2999-01-01")
    with pytest.raises(InputError, match="neither a date nor a run"):
        kb.changes(since="yesterday-ish")


def test_a_watch_list_narrows_and_names_what_was_never_seen(kb):
    found = kb.changes(["TARN MILL Ltd.", "Nobody & Sons"])
    assert [row["what"].partition(":")[0] for row in found] == [
        "Layoff",
        "Acquisition",
        "About h",
        "About g",
        "About f",
        "About e",
    ]
    assert (found.rows[0]["watched"], found.notes) == ("TARN MILL Ltd.", ["never seen: Nobody & Sons"])


def test_reading_a_page_again_makes_only_what_it_adds_new():
    said = [fact(ANN, "worksFor", BANK), event("Arrest", affected=ANN)]
    with KnowledgeBase() as kb:
        for statements in (said, [fact(ANN, "livesIn", LEEDS), *said]):
            store_of(kb).fusing.begin_run()
            store_of(kb).replace(ontology() | page("a", "2024-01-01", *statements))
        assert listed(kb.changes()) == [("added", "Ann Marsh lives in Leeds", "1")]


@pytest.mark.parametrize(
    ("text", "names"),
    [
        ("Wold Bank\nAcme, Inc.\n", ["Wold Bank", "Acme, Inc."]),
        ("Wold Bank, Inc.\nAcme, Inc.\n", ["Wold Bank, Inc.", "Acme, Inc."]),
        ('\ufeffCompany\n\n"Wold Bank, plc"\nAcme, Inc.\n', ["Wold Bank, plc", "Acme, Inc."]),
        ("My list\n\nNo.;COMPANY_NAME;Country\n1;Wold Bank;Britain\n2;Acme;Britain\n", ["Wold Bank", "Acme"]),
        ("Name,Alias,City\nWold Bank,WB,Leeds\nAcme,,Leeds\n", ["Wold Bank", "WB", "Acme"]),
        ("First name\tSurname\nAnn\tMarsh\n", ["Ann Marsh"]),
        ("Wo,Wer\nLeeds,Wold Bank\nBritain,Acme\n", ["Wer", "Wold Bank", "Acme"]),
    ],
)
def test_watch_lists_as_people_keep_them(kb, tmp_path, text, names):
    (tmp_path / "watch.csv").write_text(text, encoding="utf-8")
    assert read_names(store_of(kb), tmp_path / "watch.csv") == names


def test_a_watch_list_in_excel(kb, tmp_path):
    workbook = openpyxl.Workbook()
    for row in (["Companies"], [], ["Rank", "Firm"], [1, "Tarn Mill"], [2, "Acme"]):
        workbook.active.append(row)
    workbook.save(tmp_path / "watch.xlsx")
    assert kb.changes(tmp_path / "watch.xlsx").notes == ["never seen: Acme"]


@pytest.mark.parametrize(("name", "message"), [("empty.csv", "holds no names"), ("fake.xlsx", "cannot be read")])
def test_a_bad_watch_list_is_named(kb, tmp_path, name, message):
    (tmp_path / name).write_text("\n\n")
    with pytest.raises(InputError, match=f"{name}.*{message}"):
        kb.changes(tmp_path / name)


def test_digests_hold_a_pages_text_as_text(kb):
    found = changes(store_of(kb), watch_list(store_of(kb), ["Bob Tate", "<Nobody>"]))
    digest = lxml.html.fromstring(html_digest(found))
    assert FORMULA in digest.text_content() and "<Nobody>" in digest.text_content()
    assert not digest.xpath("//b | //script | //link | //*[@src]") and digest.xpath("//a/@href")
    feed = feedparser.parse(atom_feed(found, "mine"))
    assert (feed.version, feed.bozo) == ("atom10", False)
    assert f"Bob Tate: {FORMULA}" in [entry.title for entry in feed.entries]
    assert len({entry.id for entry in feed.entries}) == len(found.changes)
