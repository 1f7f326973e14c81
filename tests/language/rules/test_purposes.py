import pytest

from ontomill.formats.yaml import YamlFile
from ontomill.language.learning.corpus import analyse
from ontomill.language.rules.explanation import explain
from ontomill.model.records import Text

RULES = """
language: en
rules:
  - name: approval
    event: om:Event
    tree:
      - approve [subject ?actor:_] [_ _ [_ treat [object ?affected:_]]]
      - approve [subject ?actor:_] [_ treat [object ?affected:_]]
  - {name: use, event: om:Event, tree: "treat|buy [object ?affected:_]"}
"""


@pytest.mark.parametrize(
    ("sentence", "rule", "status"),
    [
        ("The regulator approved the drug to treat asthma.", "approval", "asserted"),
        ("The regulator approved the drug to treat asthma.", "use", "asserted"),
        ("The regulator will approve the drug to treat asthma.", "approval", "planned"),
        ("The regulator approved a plan to treat asthma.", "use", "planned"),
        ("The board approved a loan to buy the mill.", "use", "planned"),
        ("Helen Marsh flew to Lima to treat patients.", "use", "planned"),
    ],
)
def test_what_a_thing_is_for_is_no_plan(analyser, tmp_path, sentence, rule, status):
    (tmp_path / "own.yaml").write_text(RULES)
    rules = analyser.rules.with_file(YamlFile.read(tmp_path / "own.yaml"))
    (analysed,) = analyse(analyser, [Text(sentence, "urn:test")])
    (explained,) = explain(rules, analysed.parsed, analysed.mentions, [rule])
    assert {hit.status for hit in explained.hits if hit.rule == rule} == {status}
