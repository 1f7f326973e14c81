import json
import shutil
from pathlib import Path

import pytest

import ontomill
from ontomill import KnowledgeBase
from ontomill.batch.report import latest_report
from tests.sites import article, links

pytestmark = pytest.mark.slow

NEWS = Path(__file__).parents[2] / "examples/news"


def ask(kb, sparql):
    with KnowledgeBase(kb, read_only=True) as opened:
        return sorted(tuple(term.value for term in row) for row in opened.query(sparql))


def totals(report, *names):
    return tuple(sum(getattr(site, name) for site in report.sites.values()) for name in names)


@pytest.fixture(scope="module")
def news(tmp_path_factory):
    project = shutil.copytree(NEWS, tmp_path_factory.mktemp("news") / "project")
    ontomill.run(project / "pages", kb=project / "kb", project=project, workers=1)
    return project


@pytest.fixture
def run_pages(tmp_path):
    """Pages in a language that is not analysed, which need no model."""

    def run(*pages):
        (tmp_path / "pages.jsonl").write_text("".join(json.dumps({"lang": "cy", **page}) + "\n" for page in pages))
        return ontomill.run(tmp_path / "pages.jsonl", kb=tmp_path / "kb", workers=1)

    return run


def test_who_works_where_and_which_sentence_says_so(news):
    answers = ask(news / "kb", (NEWS / "queries/employers.rq").read_text())
    assert ("Maria Keller", "Halden Bank", "Maria Keller is the chief executive of Halden Bank.") in answers
    assert not [
        row for row in answers if row[:2] in [("Alan Brandt", "Corvid Logistics"), ("Helen Marsh", "Halden Bank")]
    ]


def test_a_wrapper_and_a_sentence_find_the_same_node(news):
    assert ask(news / "kb", "SELECT DISTINCT ?name { [] om:author ?p . ?p om:worksFor [] ; rdfs:label ?name }") == [
        ("Tom Ashby",)
    ]
    staff = "SELECT ?n { [] rdfs:label 'Maria Keller' ; om:worksFor/<https://courier.example/ontology#staff> ?n }"
    assert ask(news / "kb", staff) == [("2140",)]


def test_fields_are_read_as_their_site_writes_them(news):
    incident = """SELECT ?day ?damage ?unit { ?page om:published ?day ; om:mentions ?incident .
        ?incident <https://courier.example/ontology#damage> [ om:value ?damage ; om:unit ?unit ] }"""
    assert ask(news / "kb", incident) == [("2026-04-03", "18500", "GBP")]
    assert ask(news / "kb", (NEWS / "queries/spills.rq").read_text()) == [("diesel", "800", "litre", "stream")]
    assert ("Lindqvist Turbines", "Germany") in ask(news / "kb", (NEWS / "queries/countries.rq").read_text())


def test_a_rerun_redoes_only_what_a_change_affects(news):
    def rerun():
        return totals(ontomill.run(news / "pages", kb=news / "kb", project=news, workers=1), "updated", "unchanged")

    before = ask(news / "kb", "SELECT * { ?s ?p ?o }")
    assert rerun() == (0, 6)
    assert ask(news / "kb", "SELECT * { ?s ?p ?o }") == before
    wrapper = news / "wrappers/directory.json"
    wrapper.write_text(wrapper.read_text().replace("company directory", "list of companies"))
    assert rerun() == (1, 5)
    with (news / "ontomill.yaml").open("a") as file:
        file.write("threshold: 0.01\n")
    assert rerun() == (5, 1)
    assert latest_report(news / "kb").sites["(files)"].skipped == {"index page": 1}


def test_a_bad_project_leaves_the_knowledge_base_as_it_was(cli, tmp_path):
    (tmp_path / "ontomill.yaml").write_text("sites:\n  - name: a\n    records: {class: om:Compnay}\n")
    assert "ontomill.yaml, line 3" in cli("run", NEWS / "pages", "--kb", "kb", status=2).stderr
    assert not (tmp_path / "kb").exists()


TITLES = "SELECT ?document ?title { ?document om:title ?title }"
URL = "https://a.example/story"


def test_a_changed_page_replaces_its_facts_also_when_it_moves(run_pages, tmp_path):
    report = run_pages({"url": URL, "html": article("First")}, {"id": "bad", "html": " "})
    assert report.sites["a.example"].not_analysed == {"language cy has no model": 1}
    assert report.sites["(files)"].skipped == {"empty": 1}
    assert totals(run_pages({"url": URL, "html": article("Second")}), "new", "updated") == (0, 1)
    assert ask(tmp_path / "kb", TITLES) == [(URL, "Second")]
    run_pages({"url": URL, "html": article("Third", head='<link rel="canonical" href="/moved">')})
    assert ask(tmp_path / "kb", TITLES) == [("https://a.example/moved", "Third")]


def test_the_version_fetched_last_wins_in_any_order_and_in_any_run(run_pages, tmp_path):
    old, new = (
        {"url": URL, "html": article(title), "fetched": day}
        for title, day in [("Old", "2026-01-01"), ("New", "2026-01-02")]
    )
    for pages in ([old, new], [new, old, new], [old]):
        run_pages(*pages)
        assert ask(tmp_path / "kb", TITLES) == [(URL, "New")]


def test_versions_with_no_time_are_settled_by_content_and_stay_settled(run_pages, tmp_path):
    pages = [{"url": URL, "html": article(title)} for title in ("One", "Two")]
    run_pages(*pages)
    kept = ask(tmp_path / "kb", TITLES)
    for order in (pages, pages[::-1]):
        assert totals(run_pages(*order), "updated", "unchanged") == (0, 1)
        assert ask(tmp_path / "kb", TITLES) == kept


def test_a_text_past_the_limit_is_stored_but_not_analysed(run_pages):
    report = run_pages({"lang": "en", "text": "Anna works for Acme. " * 50_000})
    assert report.documents == 1
    assert [dict(site.not_analysed) for site in report.sites.values()] == [
        {"text longer than 1,000,000 characters; split it": 1}
    ]


def test_a_forgotten_page_is_not_taken_for_done(run_pages, tmp_path):
    run_pages(page := {"url": URL, "html": article("One")})
    with KnowledgeBase(tmp_path / "kb") as kb:
        kb.forget(URL)
    assert totals(run_pages(page), "new") == (1,)


def test_a_nightly_run_crawls_the_projects_sites_and_says_how_each_did(cli, local_site, tmp_path):
    site, down = local_site({"/": links("/a", "/gone"), "/a": article("One")}), local_site({"/": (403, {}, "")})
    sites = f"[{{name: daily, start: '{site.url}', language: cy}}, {{name: weekly, start: '{down.url}'}}]"
    (tmp_path / "ontomill.yaml").write_text(f"sites: {sites}")
    assert "Skipped: HTTP 404 (1)\nFailed: HTTP 403 (1)" in cli("run", "--kb", "kb", "--delay", 0).stdout
    assert totals(ontomill.run(kb=tmp_path / "kb", project=tmp_path, delay=0), "fetched", "new", "unchanged") == (
        2,
        0,
        1,
    )
    assert totals(ontomill.run(tmp_path / "kb/archive", kb=tmp_path / "kb", project=tmp_path), "read", "unchanged") == (
        1,
        1,
    )
    cli("run", down.url, "--kb", "kb", "--delay", 0, status=1)


def test_a_list_page_is_mapped_by_the_ontology_alone(tmp_path):
    (tmp_path / "firms.ttl").write_text("""
        @prefix om: <https://w3id.org/ontomill/core#> . @prefix rdfs: <http://www.w3.org/2000/01/rdf-schema#> .
        <urn:firms:staff> rdfs:domain om:Company ; rdfs:range <http://www.w3.org/2001/XMLSchema#integer> ;
            om:pattern "[0-9,]+" ; om:keyword "staff" .""")
    (tmp_path / "ontomill.yaml").write_text("ontologies: firms.ttl\nsites: [{name: a, records: {class: om:Company}}]")
    ontomill.run(NEWS / "pages/companies.html", kb=tmp_path / "kb", project=tmp_path, workers=1)
    assert ("Wexmoor Energy", "5300") in ask(
        tmp_path / "kb", "SELECT ?name ?n { [] rdfs:label ?name ; <urn:firms:staff> ?n }"
    )


def test_damaged_derived_files_are_made_again(run_pages, tmp_path, caplog):
    run_pages(page := {"url": URL, "html": article("One")})
    for name in ("runs/ledger-*.sqlite", "runs/validated", "origins.json"):
        next((tmp_path / "kb").glob(name)).write_bytes(b"\xff" * 5000)
    assert totals(run_pages(page), "read") == (1,) and ".sqlite is damaged" in caplog.text
    assert ask(tmp_path / "kb", TITLES) == [(URL, "One")]
