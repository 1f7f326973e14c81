import json

import pytest

from ontomill.language.corrections import is_rejected
from ontomill.model.errors import InputError
from ontomill.model.project import Project
from ontomill.model.schema import load_schema
from ontomill.model.vocabulary import OM

A, B = "https://news.example/a", "https://news.example/b"


def test_merged_names_are_one_entity_called_by_the_first(configure, read):
    analyser = configure("corrections: {merge: [[Norvane Systems, Orrin Software Ltd]]}")
    old = read("Orrin Software hired staff. Orrin grew.", analyser, A)["Orrin"].entity
    new = read("Norvane Systems hired staff.", analyser, B)["Norvane Systems"].entity
    assert (old.iri, old.label) == (new.iri, new.label) == (new.iri, "Norvane Systems")
    assert "Orrin Software" in old.aliases
    assert analyser.link("Orrin Software", OM + "Company", A).iri == new.iri


def test_a_merge_in_one_document_names_a_surname_or_corrects_a_place(configure, read):
    merges = f"[[Ann Smith, {{name: Smith, document: '{A}'}}], ['Paris, Texas', {{name: Paris, document: '*/a'}}]]"
    analyser, text = configure(f"corrections: {{merge: {merges}}}"), "Ms Smith lives in Paris."
    here, elsewhere = read(text, analyser, A), read(text, analyser, B)
    assert (here.label("Smith"), elsewhere.label("Smith")) == ("Ann Smith", "Smith")
    assert here.iri("Paris") == read("She lives in Paris, Texas.").iri("Paris") != elsewhere.iri("Paris")


def test_a_separated_name_is_an_entity_of_its_own(configure, read):
    analyser = configure(f"corrections: {{separate: [Acme GmbH, {{name: John Smith, document: '{A}'}}]}}")
    found = read("Acme GmbH sued Acme Inc. last year.", analyser)
    assert (found.label("Acme GmbH"), found.label("Acme Inc.")) == ("Acme GmbH", "Acme")
    assert analyser.link("Acme GmbH", OM + "Company", B).iri == found.iri("Acme GmbH") != found.iri("Acme Inc.")
    here, elsewhere = (read("John Smith spoke. Smith then left.", analyser, document) for document in (A, B))
    assert here.iri("Smith") == here.iri("John Smith") != elsewhere.iri("John Smith")


@pytest.mark.parametrize(
    ("rejection", "stated", "expected"),
    [
        ({"subject": "ann lee", "property": "worksFor", "object": "Acme Ltd"}, "worksFor", True),
        ({"subject": "Ann Lee", "property": "worksFor", "object": "Acme"}, "chiefExecutiveOf", True),
        ({"subject": "Acme", "property": "hasEmployee", "object": "Ann Lee"}, "worksFor", True),
        ({"subject": "Ann Lee", "property": "chiefExecutiveOf", "object": "Acme"}, "worksFor", False),
        ({"subject": "Ann Lee", "property": "worksFor", "object": "Acme", "document": B}, "worksFor", False),
        (
            {"subject": "Ann Lee", "property": "worksFor", "object": {"name": "Acme", "class": "City"}},
            "worksFor",
            False,
        ),
    ],
)
def test_a_rejection_covers_every_fact_that_would_bring_it_back(default_analyser, rejection, stated, expected):
    project = Project.model_validate({"corrections": {"reject": [rejection]}})
    ann, acme = default_analyser.link("Ann Lee", OM + "Person", A), default_analyser.link("Acme", OM + "Company", A)
    assert is_rejected(project, load_schema(project), ann, OM + stated, acme, A) is expected


@pytest.mark.parametrize(
    ("corrections", "message"),
    [
        ("{merge: [[Acme]]}", "two names or more"),
        ("{separate: [{name: Acme, class: Compny}]}", "Did you mean 'Company'"),
        ("{reject: [{subject: A, property: worksFr, object: B}]}", "Did you mean 'worksFor'"),
    ],
)
def test_a_bad_correction_is_refused_before_the_run(configure, corrections, message):
    with pytest.raises(InputError, match=f"ontomill.yaml, line 2.*{message}"):
        configure(f"corrections: {corrections}")


def test_annotate_prints_each_page_with_its_corrections(cli, tmp_path):
    text = "Maria Keller works for Halden Bank. Castell Holdings bought Orrin Software for $240 million in Leeds."
    (tmp_path / "pages.jsonl").write_text(json.dumps({"id": 7, "text": text, "lang": "en"}) + "\nnot JSON\n")
    (tmp_path / "ontomill.yaml").write_text(
        "corrections:\n  reject:\n"
        "    - {subject: Maria Keller, property: worksFor, object: Halden Bank}\n"
        "    - {subject: Castell Holdings, property: Acquisition, object: Orrin Software}\n"
    )
    good, bad = map(json.loads, cli("annotate", "pages.jsonl").stdout.splitlines())
    mentions = {text[mention["start"] : mention["end"]]: mention for mention in good["mentions"]}
    assert (good["id"], good["text"], bad["mentions"], bool(bad["skipped"])) == (7, text, [], True)
    assert mentions["Leeds"]["same_as"] == ["https://sws.geonames.org/2644688/"]
    assert (mentions["$240 million"]["value"], mentions["$240 million"]["unit"]) == (240_000_000, "USD")
    assert [fact["status"] for fact in good["facts"] if fact["property"] == "om:worksFor"] == ["rejected"]
    (event,) = good["events"]
    assert (event["class"], event["status"]) == ("om:Acquisition", "rejected")
    assert good["mentions"][event["roles"]["buyer"]]["label"] == "Castell Holdings"
