import pytest

from ontomill.model.project import load_project
from ontomill.model.resources import CORE_RULES
from tests.web.conftest import client_for
from tests.web.showroom import texts, tree

WORKS = "David Okafor works for Halden Bank."


@pytest.fixture(scope="module")
def client(tmp_path_factory):
    """One for all tests, so that the model is loaded once."""
    folder = tmp_path_factory.mktemp("rules")
    with client_for(folder / "kb", folder) as client:
        yield client


@pytest.fixture
def folder(client):
    folder = client.app.state.bench.project.folder
    yield folder
    for path in folder.rglob("*.yaml"):
        path.unlink()


def opened(client, **parameters):
    [form] = tree(client.get("/rules", params=parameters)).xpath("//form[@id='editor']")
    return {"file": form.get("data-file"), "opened": form.get("data-opened"), "text": form.findtext("textarea")[1:]}


def changed(edit, old, new):
    assert old in edit["text"]
    return edit | {"text": edit["text"].replace(old, new)}


def tried(client, text, **more):
    return client.post("/_/rules/try", json={"text": text, "language": "en", **more})


def test_a_sentence_shows_its_tree_entities_and_matches(client):
    root = tree(tried(client, WORKS))
    assert {"nsubj", "David Okafor", "om:Person"} <= set(texts(root, "//svg//text"))
    assert texts(root, "//p[@class='statement']")[0] == "David Okafor om:worksFor Halden Bank"
    assert "Type a sentence" in tried(client, " ").text


def test_a_rule_that_does_not_match_says_why(client):
    root = tree(tried(client, "David Okafor works with Halden Bank.", rule="works-for"))
    assert any("has no branch [for|at" in reason for reason in texts(root, "//details[@open]//p"))


def test_an_edit_shows_what_is_gained_and_lost_and_saves_nothing(client, folder):
    edit = changed(opened(client, rule="works-for"), "- work [", "- toil [")
    assert texts(tree(tried(client, "David Okafor toils for Halden Bank.", edit=edit)), "//li[@class='gained']//b")
    root = tree(tried(client, WORKS, edit=edit))
    assert texts(root, "//li[@class='lost']//a") == ["works-for"]
    assert f"fails {WORKS}" in " ".join(texts(root, "//li"))
    assert not list(folder.rglob("*.yaml"))


def test_a_saved_copy_replaces_the_built_in_rule_and_leaves_its_file(client, folder):
    built_in = {path: path.read_bytes() for path in CORE_RULES.rglob("*.yaml")}
    edit = changed(opened(client, rule="works-for"), "- work [", "# Mine.\n      - toil|work [")
    assert client.post("/_/rules/save", json=edit).status_code == 200
    assert load_project(folder).rules == (folder / "rules/en.yaml",)
    assert "toil|work" in tried(client, WORKS).text
    assert opened(client, rule="works-for")["text"] == edit["text"]
    second = opened(client, new=True)
    assert all(words in second["text"] for words in ("# Mine.", "name: my-rule-1"))
    assert client.post("/_/rules/save", json=second).status_code == 200
    assert len(load_project(folder).rules) == 1
    assert client.post("/_/rules/save", json=edit).status_code == 409  # it would lose the second rule
    assert built_in == {path: path.read_bytes() for path in CORE_RULES.rglob("*.yaml")}


def test_a_mistake_is_shown_with_its_line_and_is_not_saved(client, folder):
    edit = changed(opened(client, new=True), "om:worksFor", "om:workFor")
    line = next(number for number, text in enumerate(edit["text"].splitlines(), 1) if "om:workFor" in text)
    for response in (tried(client, WORKS, edit=edit), client.post("/_/rules/save", json=edit)):
        assert response.status_code == 400
        assert all(words in response.text for words in (f"en.yaml, line {line}", "Did you mean 'om:worksFor'"))
    assert not list(folder.rglob("*.yaml"))
