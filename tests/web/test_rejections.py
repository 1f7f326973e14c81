import json
import shutil

import pytest

from ontomill.model.project import load_project
from tests.web.showroom import texts, tree

FACT = {"subject": "Ann Lee", "property": "om:worksFor", "object": "Acme: #1"}


def reject(client, fact=FACT, document="https://daily.example/a"):
    return client.post("/_/correct", json={"add": [{"kind": "reject", "entry": fact | {"document": document}}]})


@pytest.mark.parametrize(
    "written",
    [
        None,
        "",
        "# only a comment\n",
        "# Mine.\nlanguages: [en]  # for now\nsites:\n- name: 'daily'\n  hosts: daily.example\n",
        "Corrections:\n  Reject: []\n# The end.\n",
        "corrections:\n  reject:\n    # Wrong since May.\n    - {subject: A, property: om:bornIn, object: B}\n",
        "\ufefflanguages: [en, no]\r\ncorrections:\r\n",
    ],
)
def test_a_rejection_is_added_to_any_project_file_and_the_rest_stays(open_client, tmp_path, written):
    path = tmp_path / "ontomill.yaml"
    if written is not None:
        path.write_bytes(written.encode())
    before = load_project(path if path.exists() else None)
    client = open_client()
    assert reject(client).status_code == reject(client).status_code == 200
    after = load_project(path)
    *older, added = after.corrections.reject
    assert (added.subject.name, added.object.name, added.document) == ("Ann Lee", "Acme: #1", "https://daily.example/a")
    assert (tuple(older), after.languages, after.sites) == (before.corrections.reject, before.languages, before.sites)
    kept = [line for line in (written or "").splitlines() if "#" in line or line.startswith(("-", "  hosts"))]
    assert set(kept) <= set(path.read_text(encoding="utf-8").splitlines())


def test_the_file_that_init_writes_keeps_its_advice(cli, open_client, tmp_path):
    cli("init")
    before = (tmp_path / "ontomill.yaml").read_text()
    reject(open_client(), document=None)
    after = (tmp_path / "ontomill.yaml").read_text().splitlines()
    assert set(before.splitlines()) < set(after)
    assert load_project(tmp_path).corrections.reject[0].document is None


@pytest.mark.parametrize(
    ("written", "fact", "cause"),
    [("languages: [en]\n", FACT | {"property": "om:worksFour"}, "om:worksFor"), ("languages: [en\n", FACT, "line")],
)
def test_nothing_is_written_if_the_result_would_be_invalid(open_client, tmp_path, written, fact, cause):
    (tmp_path / "ontomill.yaml").write_text(written)
    response = reject(open_client(), fact)
    assert (response.status_code, cause in response.text) == (400, True)
    assert (tmp_path / "ontomill.yaml").read_text() == written
    assert sorted(path.name for path in tmp_path.iterdir()) == ["kb", "ontomill.yaml"]


def test_an_event_that_is_rejected_by_two_roles_is_marked_until_that_is_taken_back(open_client, news, tmp_path):
    project = shutil.copytree(news, tmp_path / "copy", ignore=shutil.ignore_patterns("kb"))
    client, document = open_client(news / "kb", project), (news / "pages/news/turbine-deal.html").as_uri()

    def acquisition():
        return tree(client.get("/document", params={"iri": document})).xpath("//li[.//a='acquisition']")[0]

    reject(client, {"subject": "wexmoor energy", "property": "om:Event", "object": "Lindqvist Turbines"}, document)
    assert texts(acquisition(), ".//*[contains(@class, 'pending')] | .//button") == [
        "rejected from the next run",
        "undo",
    ]
    assert client.post("/_/correct", json=json.loads(acquisition().xpath(".//@data-correct")[0])).is_success
    assert texts(acquisition(), ".//button") == ["reject"]
    assert not load_project(project).corrections.reject


def test_an_article_can_be_read_while_the_project_file_is_broken(open_client, news, tmp_path):
    (tmp_path / "ontomill.yaml").write_text("langauges: en\n")
    response = open_client(news / "kb").get("/document", params={"iri": (news / "pages/companies.html").as_uri()})
    assert all(words in tree(response).text_content() for words in ("Fenwick Looms", "Did you mean 'languages'"))
