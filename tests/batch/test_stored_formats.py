"""Project files and run reports of every released version still open."""

import json
from pathlib import Path

import pytest

import ontomill
from ontomill.batch.report import latest_report
from ontomill.model.project import load_project

pytestmark = pytest.mark.slow

FORMATS = Path(__file__).parents[1] / "formats"


def test_a_version_1_project_keeps_its_settings():
    project = load_project(FORMATS / "project-1")
    (site,) = project.sites
    assert (project.languages, project.models, project.threshold) == (("en", "de"), {"de": "de_core_news_md"}, 0.7)
    assert (site.delay, site.max_depth, site.max_pages, site.exclude) == (2, 3, 50, ("/basket/*",))
    assert (site.search.terms, site.search.field, site.like[0].name) == (("ale", "stout"), "q", "makers.html")
    assert project.corrections.separate[0].document == "https://shop.example/staff"


def test_a_version_1_project_gives_the_same_facts(tmp_path):
    page = {"url": "https://shop.example/makers/all", "html": (FORMATS / "project-1/makers.html").read_text()}
    (tmp_path / "pages.jsonl").write_text(json.dumps(page))
    ontomill.run(tmp_path / "pages.jsonl", kb=tmp_path / "kb", project=FORMATS / "project-1", workers=1)
    with ontomill.KnowledgeBase(tmp_path / "kb", read_only=True) as kb:
        rows = kb.query(
            """SELECT ?name ?barrels ?town { ?maker rdfs:label ?name ; shop:barrels ?barrels .
            OPTIONAL { ?maker om:headquarteredIn [ a om:City ; rdfs:label ?town ] } } ORDER BY ?name"""
        )
        assert [[term and term.value for term in row] for row in rows] == [
            ["Old Tarrow Brewery Ltd", "1200", "Upper Tarrow"],
            ["Tarrow Group", "40", None],
        ]
        assert kb.query("ASK { <https://shop.example/makers/all> shop:heading 'Brauereien' }")


def test_a_version_1_report_opens():
    report = latest_report(FORMATS / "run-report-1")
    assert (report.documents, report.sites["news"].new) == (6, 4)
    assert report.sites["directory"].fields["office"].filled == 4
    assert [(problem.kind, problem.message) for problem in report.sites["(files)"].problems] == [
        ("skipped", "index page")
    ]
