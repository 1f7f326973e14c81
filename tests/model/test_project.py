import pytest

from ontomill import InputError
from ontomill.model.project import load_project
from ontomill.model.schema import load_schema
from ontomill.stages.sites import plan_sites

WRAPPER = '{"version": 1, "fields": {"price": {"type": "xpath", "xpath": "//b"}}}'
SITE = "sites:\n  - name: a\n    wrapper: w.json\n"


@pytest.fixture
def load(tmp_path):
    def from_text(text, encoding="utf-8"):
        (tmp_path / "w.json").write_text(WRAPPER)
        (tmp_path / "ontomill.yaml").write_bytes(text.encode(encoding))
        project = load_project(tmp_path)
        plan_sites(project, load_schema(project))
        return project

    return from_text


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_project_as_people_type_it(load, encoding):
    project = load(
        "Languages: [EN-gb, no]\r\nrules:\r\n\r\nsites:\r\n- Name: 2026\r\n  Max-Pages: 7\r\n  locale: de-de\r\n",
        encoding,
    )
    assert project.languages == ("en", "no")
    assert [(site.name, site.max_pages, site.locale) for site in project.sites] == [("2026", 7, "de_DE")]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("version: 1\nlangauges: [en]", "line 2: 'langauges' is not a setting here. Did you mean 'languages'"),
        ("version: 2\nfuture: yes", "line 1: format version 2 is newer"),
        ("sites:\n\t- name: a", "line 2: is not valid YAML"),
        ("base: a\nbase: b", "line 2: this key is repeated"),
        ("\nbase: my things", "line 2: base: 'my things' is not an absolute IRI"),
        ("rules:\n  - .\n  - gone.yaml", "line 3: rules: 'gone.yaml' does not exist"),
        ("sites:\n  - start: https://a.example", "line 2: 'name' is missing"),
        ("sites:\n  - name: a\n    start: a.example", "line 3: start: 'a.example' is not a web address"),
        ("sites:\n  - name: a\n  - name: a", "line 3: two sites are called 'a'"),
        (SITE, "line 3: nothing says what the wrapper's values mean"),
        (SITE + "    fields:\n      class: my:Company", "line 5: the prefix 'my:' is not declared.*core#Company>"),
        (SITE + "    fields:\n      class: om:Compnay", "line 5: .* Did you mean 'om:Company'"),
        (SITE + "    fields:\n      properties:\n        prize: om:title", "line 6: .*no field 'prize'.* 'price'"),
        (
            SITE + "    fields:\n      class: Person\n      properties: {price: om:basedIn}",
            "line 6: om:basedIn describes",
        ),
        ("- a list", "expected settings"),
        ("[" * 100_000, "nesting depth"),
        ("a: &a [*a]", "aliases expand"),
    ],
    ids=range(17),
)
def test_a_fault_gets_its_line_and_cause(load, text, message):
    with pytest.raises(InputError, match=message):
        load(text)


def test_init_writes_a_valid_project_and_never_overwrites_one(cli, tmp_path):
    cli("init", "new")
    assert load_project(tmp_path / "new").languages == ("en",)
    assert "exists already" in cli("init", "new", status=2).stderr
