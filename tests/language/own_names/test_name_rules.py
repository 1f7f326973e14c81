import pytest

from ontomill.language.analyser import Analyser
from ontomill.model.errors import InputError
from ontomill.model.records import Text
from ontomill.model.schema import load_schema
from ontomill.model.vocabulary import local_name

RULES = r"""
language: en
names:
  - {class: my:Trial, regex: 'NCT\d{8}', sequence: 'study like="[A-Z]{2}\d+"'}
  - class: my:Drug
    regex: '\w{3,}mab'
    sequence: ["the drug ?name", "drugs such as ?name"]
  - {class: my:Chemist, sequence: "chemist ?name"}
rules:
  - name: tested
    fact: ?drug my:testedIn ?trial
    sequence: test ?drug:my:Drug in ?trial:my:Trial
"""


def annotate(analyser, text):
    return analyser.annotate([Text(text, "https://news.example/a")])[0]


def typed(annotation):
    own = [each for each in annotation.mentions if each.entity and "my.example" in each.entity.classes[0]]
    return [f"{annotation.text[each.start : each.end]} {local_name(each.entity.classes[0])}" for each in own]


def test_patterns_and_contexts_give_names_their_class(project_of, analyser_of):
    analyser = analyser_of(project_of(rules=RULES))
    for text, expected in {
        "They ran study KX204 last year.": ["study KX204 Trial"],
        "Doctors like the drug Zorvex. Zorvex is cheap.": ["Zorvex Drug", "Zorvex Drug"],
        "He took drugs such as aspirin, velotinib and Quorax.": ["aspirin Drug", "velotinib Drug", "Quorax Drug"],
        "The drug industry is growing.": [],
        "The chemist Helen Marsh left. Marsh was ill.": ["Helen Marsh Chemist", "Marsh Chemist"],
    }.items():
        assert typed(annotate(analyser, text)) == expected

    found = annotate(analyser, "Tavolimab is new. Doctors tested tavolimab in NCT01234567.")
    assert {each.entity.label for each in found.mentions if each.entity} == {"tavolimab", "NCT01234567"}
    assert [local_name(fact.property) for fact in found.facts] == ["testedIn"]


def test_a_models_label_becomes_a_class(project_of, analyser_of):
    analyser = analyser_of(project_of("labels: {LANGUAGE: my:Trial}"))
    assert typed(annotate(analyser, "She speaks English at home.")) == ["English Trial"]


@pytest.mark.parametrize(
    ("entry", "message"),
    [
        ("{class: my:Durg, regex: x}", "Did you mean 'my:Drug'"),
        ("{class: my:Drug, regex: '(x'}", "not a regular expression"),
        ("{class: my:Drug, sequence: 'drug ?x'}", "Write ?name"),
        ("{class: my:Drug}", "has no pattern"),
    ],
)
def test_a_faulty_rule_is_reported_with_its_line(project_of, entry, message):
    project = project_of(rules=f"language: en\nnames:\n  - {entry}")
    with pytest.raises(InputError) as raised:
        _ = Analyser(project, load_schema(project), None).own_names
    assert message in str(raised.value)
    assert "rules.yaml, line 3" in str(raised.value)
