from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from ontomill.formats.yaml import YamlFile
from ontomill.language.rules.engine import RuleSet
from ontomill.language.rules.examples import run_examples
from ontomill.language.rules.patterns import PatternReader
from ontomill.model.errors import InputError
from ontomill.model.project import Project
from tests.language.rules.trees import facts, only

GOOD = """\
version: 1
language: en
words:
  toil: work, toil
rules:
  - name: toils-for
    fact: ?person om:worksFor ?employer
    tree:
      - $toil [subject ?person] [for ?employer]
"""
TOILS = "Keller//PROPN/nsubj/2 toils/toil/VERB/ROOT/0 for//ADP/prep/2 Acme//PROPN/pobj/3"


@pytest.mark.parametrize(
    ("old", "new", "line", "says"),
    [
        ("version: 1", "version: 2", 1, "Upgrade ontomill"),
        ("om:worksFor", "om:workFor", 7, "Did you mean 'om:worksFor'?"),
        ("?person om:", "person om:", 7, "Write it as '?person om:worksFor ?employer'"),
        ("tree:", "tre:", 8, "Did you mean 'tree'?"),
        ("- $toil", "- $toils", 9, "Did you mean '$toil'?"),
        ("[subject", "[subjet", 9, "Did you mean 'subject'?"),
        ("?employer]", "?employer:Compny]", 9, "Did you mean 'Company'?"),
        ("?employer]", "?employer:City]", 9, "must be a om:Organization"),
        ("?employer]", "?employer:pos=NOUNN]", 9, "Did you mean 'NOUN'?"),
        ("?employer]", "?employer", 9, "expected ']' at the end"),
        ("?employer]", "?employer]?", 9, "does not require '?employer'"),
        ("[for ?employer]", "[for ?boss]", 9, "'?boss' is not in the rule's fact"),
        ("[for ?employer]", "[?employer]", 9, "expected a word"),
        ("[for ?employer]", "[for ?employer] [at ?employer]", 9, "occurs twice"),
        ("[for ?employer]", "[for ?employer]" + " [at _]" * 40, 9, "more than 30 nodes"),
        ("fact: ?person om:worksFor ?employer", "event: Appointment", 9, "'?employer' is not a role"),
        ("words:", "cues:", 4, "is not a kind of cue"),
        ("work, toil", "work, $toyl", 4, "is not a word set"),
    ],
)
def test_an_error_gives_file_line_and_remedy(core_rules, old, new, line, says):
    with pytest.raises(InputError) as error:
        only(core_rules, GOOD.replace(old, new))
    assert str(error.value).startswith(f"mine.yaml, line {line}: ")
    assert says in str(error.value)


@pytest.mark.parametrize(
    "saved",
    [
        GOOD.encode("utf-8-sig"),
        GOOD.encode("utf-16"),
        GOOD.replace("\n", "\r\n").encode(),
        GOOD.replace("rules:", "Rules:").replace("[subject", "[ Subject").replace("en\n", "EN-gb\n").encode(),
        GOOD.replace("work, toil", "[Work, Toil]").encode(),
    ],
    ids=["BOM", "UTF-16", "CRLF", "letter case and spaces", "a list"],
)
def test_a_file_as_users_save_it(tmp_path, schema, saved):
    (tmp_path / "mine.YML").write_bytes(saved)
    rules = RuleSet.load(Project(rules=[tmp_path], builtin=["gazetteers"]), schema)
    assert facts(rules, TOILS) == ["Keller worksFor Acme asserted"]


def test_without_the_builtin_rules_their_cues_still_apply(tmp_path, schema):
    (tmp_path / "mine.yaml").write_text(GOOD)
    rules = RuleSet.load(Project(rules=[tmp_path], builtin=["gazetteers"]), schema)
    assert [rule.name for rule in rules.rules] == ["toils-for"]
    assert facts(rules, f"{TOILS} not//PART/neg/2") == ["Keller worksFor Acme negated"]


def test_a_rule_applies_only_to_its_language(core_rules):
    assert not facts(only(core_rules, GOOD), TOILS, "de")
    assert facts(only(core_rules, GOOD.replace("language: en\n", "")), TOILS, "de")


def test_a_rule_replaces_the_builtin_one_of_its_name_but_not_another_of_the_project(core_rules):
    text = GOOD.replace("toils-for", "works-for")
    rules = core_rules.with_file(YamlFile(Path("mine.yaml"), text))
    assert [rule.is_builtin for rule in rules.named(["works-for"])] == [False]
    with pytest.raises(InputError, match=r"other\.yaml, line 6: mine\.yaml also has a rule 'works-for'"):
        rules.with_file(YamlFile(Path("other.yaml"), text))


@given(st.text(' []!?|&:$=*"^_.abP', max_size=30))
def test_any_pattern_is_read_or_refused_with_a_message(schema, source):
    reader = PatternReader({"a": frozenset("b")}, schema.resolve_class, lambda _: None)
    for read in (reader.tree, reader.sequence):
        try:
            assert list(read(source).tests("required"))
        except ValueError as error:
            assert str(error).endswith((".", "?"))


@pytest.mark.parametrize("language", ["en", "de", "es", "cs"])
def test_every_builtin_rule_has_examples_that_pass(core_rules, analyser, language):
    rules = core_rules.rules_for(language)
    assert rules and all(rule.examples for rule in rules)
    assert [result for result in run_examples(core_rules, rules, analyser, language) if not result.passed] == []


def test_the_first_format_still_opens(core_rules, analyser):
    path = Path(__file__).parents[2] / "formats" / "rules-1.yaml"
    rules = core_rules.with_file(YamlFile.read(path))
    results = run_examples(rules, [rule for rule in rules.rules if rule.file.path == path], analyser, "en")
    assert [result.problem for result in results] == [""] * 6
