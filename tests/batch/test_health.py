import json

import pytest

import ontomill
from ontomill.batch.health import flag_sites
from ontomill.batch.report import Fill, RunReport, SiteReport
from ontomill.model.project import Project

PROJECT = """sites:
  - name: firms
    pages: "firm*"
    wrapper: w.json
    fields: {class: "om:Company", name: name, properties: {home: "rdfs:comment"}}
"""


def runs(*fills, site=None):
    """The last report's flags, after runs that each filled the field in so many of so many pages."""
    project, previous = Project.model_validate({"sites": [site or {"name": "s", "embedded": True}]}), None
    for fill in fills:
        report = RunReport(sites={"s": SiteReport(new=fill[1], fields={"price": Fill(*fill)})} if fill else {})
        flag_sites(report, previous, project)
        previous = report
    return previous.site("s").flags


def test_a_field_that_falls_is_flagged_until_it_recovers():
    assert runs((20, 20), (4, 20)) == {"price": "filled in 20%, against 100% before"}
    assert runs((20, 20), (4, 20), (4, 20), None, (0, 1)) == {"price": "always empty, against 100% before"}
    assert runs((20, 20), (4, 20), None, (18, 20)) == {}


def test_a_rare_field_or_a_few_pages_raise_no_flag():
    assert runs((2, 20), (0, 20)) == runs((20, 20), (0, 2)) == runs((0, 50), site={"name": "s"}) == {}
    assert runs((0, 3)) == {"price": "always empty"}


@pytest.mark.slow
def test_a_broken_site_stays_flagged_until_its_wrapper_is_mended(tmp_path):
    def run(link_class, *names):
        rules = {"name": "//h1", "home": f"//a[@class='{link_class}']/@href"}
        fields = {name: {"type": "xpath", "xpath": xpath} for name, xpath in rules.items()}
        (tmp_path / "w.json").write_text(json.dumps({"version": 1, "fields": fields}))
        pages = [tmp_path / f"firm{name}.html" for name in names]
        return ontomill.run(pages, kb=tmp_path / "kb", project=tmp_path, workers=1).sites["firms"]

    (tmp_path / "ontomill.yaml").write_text(PROJECT)
    for name in "ABC":
        canonical = f'<link rel="canonical" href="https://firms.example/firm{name}">'
        (tmp_path / f"firm{name}.html").write_text(
            f'{canonical}<h1>{name}rno</h1><a class="new" href="to/{name}">Go</a>'
        )
    assert run("old", *"ABC").flags == {"home": "always empty"}
    again = run("old", *"ABC")
    assert (again.unchanged, again.flags, again.fields["home"]) == (3, {"home": "always empty"}, Fill(0, 3))
    assert run("new", *"ABC").flags == {}
    with ontomill.KnowledgeBase(tmp_path / "kb", read_only=True) as kb:
        links = {row[0].value for row in kb.query("SELECT ?link { ?firm a om:Company ; rdfs:comment ?link }")}
    assert links == {f"https://firms.example/to/{name}" for name in "ABC"}
