import pytest

from ontomill.language.gazetteers.naming import ORGANIZATION, canonical_name
from ontomill.language.gazetteers.word_files import WORDS_FOLDER
from ontomill.language.gazetteers.words import WordLists, word_list
from ontomill.language.rules.engine import RuleSet
from ontomill.model.errors import InputError
from ontomill.model.project import Project
from ontomill.model.schema import load_schema
from ontomill.stages.configuration import Configuration


def project_with(folder, files, **settings):
    for name, content in files.items():
        (folder / "words" / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / "words" / name).write_text(content, encoding="utf-8")
    return Project(words=folder / "words", **settings)


def test_every_built_in_list_is_accepted_as_a_projects_own():
    lists = WordLists.of(Project(words=WORDS_FOLDER))
    assert all(lists.added(path.stem, path.parent.name) for path in WORDS_FOLDER.glob("*/*.tsv"))


def test_a_list_is_extended_as_a_spreadsheet_saves_it(tmp_path):
    project = project_with(tmp_path, {"EN/Currencies.csv": "\ufeffWords;Value\n\ncedi | cedis;ghs\npound;EGP\n"})
    with WordLists.of(project).in_use():
        currencies = word_list("currencies", "en")
        assert (currencies["cedis"], currencies["pound"], currencies["euro"]) == ("GHS", "EGP", "EUR")
        assert "cedis" not in word_list("currencies", "de")


def test_two_projects_keep_their_words_apart(tmp_path):
    first = WordLists.of(project_with(tmp_path / "a", {"legal-forms.tsv": "words\nKft\n"}))
    second = WordLists.of(project_with(tmp_path / "b", {"legal-forms.tsv": "words\nZrt\n"}))
    for lists, expected in [(first, "Duna"), (second, "Duna Kft"), (first, "Duna")]:
        with lists.in_use():
            assert canonical_name("Duna Kft", ORGANIZATION) == expected
    assert canonical_name("Duna Kft", ORGANIZATION) == "Duna Kft"


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("en/postions.tsv", "words\nbursar\n", "Did you mean 'positions'"),
        ("english/positions.tsv", "words\nbursar\n", "'english' is not a language"),
        ("en/scales.csv", "words,value\ndozen,twelve\n", "scales.csv, line 2.*'dozen' must be a whole number"),
        ("en/relative-dates.csv", "words\nyestreen\n", "such as '-1 day'"),
        ("en/organization-words.csv", "words,value\nMills,Firm\n", "must be 'Company' or"),
        ("en/units.csv", "words\nfirkin\n", "in a column `value`"),
    ],
)
def test_a_bad_list_is_named_with_its_cause(tmp_path, name, content, message):
    with pytest.raises(InputError, match=message):
        WordLists.of(project_with(tmp_path, {name: content}))


def test_a_changed_list_changes_the_configuration(tmp_path):
    hashes = set()
    for word in ("bursar", "almoner"):
        project = project_with(tmp_path, {"en/positions.tsv": f"words\n{word}\n"})
        hashes.add(Configuration(project, load_schema(project), None).of(None, analysed=True))
    assert len(hashes) == 2


def test_a_word_set_includes_the_projects_words(tmp_path):
    rule = "{name: mine, fact: '?a om:worksFor ?b', tree: '$post [is ?a] [at ?b]'}"
    (tmp_path / "own.yaml").write_text(f"language: en\nwords: {{post: $positions}}\nrules: [{rule}]")
    project = project_with(tmp_path, {"en/positions.tsv": "words\nalmoner\n"}, rules=tmp_path / "own.yaml")
    (pattern,) = RuleSet.load(project, load_schema(project)).named(["mine"])[0].patterns.values()
    assert pattern.test.accepts({"almoner"})


def test_mentions_and_fields_use_the_projects_words(configure, read, tmp_path):
    project_with(tmp_path, {"en/positions.tsv": "words\nalmoner\n", "legal-forms.csv": "words\nZrt\n"})
    analyser = configure("words: words")
    text = "Helen Marsh is the almoner of Dunavar Zrt."
    assert read(text, analyser)["almoner"].kind == "position"
    assert "almoner" not in read(text)
    assert analyser.link("Dunavar Zrt", "https://w3id.org/ontomill/core#Company", "urn:a").label == "Dunavar"
