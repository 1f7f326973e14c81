"""Explaining, learning and evaluating."""

import gzip
import json
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from ontomill.language.evaluation.gold import Gold, GoldFact, GoldText, Meaning, read_gold, read_meanings, read_seeds
from ontomill.language.evaluation.scores import evaluate, total
from ontomill.language.learning.corpus import Analysed, analyse
from ontomill.language.learning.covering import Settings
from ontomill.language.learning.supervision import learn_from_labels, learn_from_seeds
from ontomill.language.learning.writing import rule_file_text
from ontomill.language.rules.engine import RuleSet
from ontomill.language.rules.examples import run_examples
from ontomill.language.rules.explanation import explain
from ontomill.model.errors import InputError
from ontomill.model.project import load_project
from ontomill.model.records import Annotation, Text
from ontomill.model.schema import load_schema
from ontomill.model.vocabulary import OM
from tests.language.rules.trees import apply, facts, only, parse

SUPPLIERS = Path(__file__).parents[3] / "examples" / "suppliers"
FOUNDED = "Keller//PROPN/nsubj/2 founded/found/VERB/ROOT/0 Acme//PROPN/dobj/2"
SENTENCE = "Maria Keller works for Halden Bank."
FACT = ["Maria Keller", "om:worksFor", "Halden Bank"]


@pytest.fixture(scope="module")
def trade_rules():
    project = load_project(SUPPLIERS)
    return RuleSet.load(project, load_schema(project))


@pytest.mark.parametrize(
    ("key", "pattern", "reason"),
    [
        ("tree", "start [subject ?who] [object ?firm]", "no word is start"),
        ("tree", "found [subject ?who] [for ?firm]", "has no branch [for ...]; it has [subject Keller], [object Acme]"),
        ("tree", "found [object ?who] [subject ?firm]", "has [object Acme (om:Company)], not ?who (om:Person)"),
        ("tree", "?who [^subject found [object ?firm:Company [in _]]]", "'Acme' has no branch [in ...]"),
        ("sequence", "?who found the ?firm", "'Keller founded' is not followed by the"),
        ("sequence", "?who ![found] ... ?firm", "'Keller' is followed by the forbidden found"),
    ],
)
def test_a_miss_names_the_step_that_failed(core_rules, key, pattern, reason):
    rules = only(core_rules, f"rules: [{{name: r, fact: '?who om:worksFor ?firm', {key}: '{pattern}'}}]")
    (sentence,) = explain(rules, *parse(FOUNDED), ["r"])
    assert not sentence.hits
    assert reason in sentence.misses[0].reason


def test_a_hit_names_the_word_that_decided_its_status(core_rules):
    (sentence,) = explain(core_rules, *parse(f"{FOUNDED} allegedly//ADV/advmod/2"))
    assert [(hit.rule, hit.status, hit.cue) for hit in sentence.hits] == [("founded-by", "hedged", "allegedly")]


def scored(rules, analyser, path):
    gold = read_gold(path, rules.schema, "en", {})
    texts = analyse(analyser, [labelled.text for labelled in gold.texts])
    annotations = [Annotation(each.parsed.text, (), *apply(rules, each.parsed, each.mentions)) for each in texts]
    return evaluate(gold, annotations, rules.schema)


def test_rules_learned_from_labels_find_other_constructions(trade_rules, analyser):
    gold = read_gold(SUPPLIERS / "labelled.csv", trade_rules.schema, "en", {})
    results = learn_from_labels(gold, analyse(analyser, [each.text for each in gold.texts]), trade_rules, Settings())
    rules = only(trade_rules, rule_file_text(results, trade_rules.schema))
    assert all(result.passed for result in run_examples(rules, rules.rules, analyser, "en"))
    evaluation = scored(rules, analyser, SUPPLIERS / "held-out.csv")
    score = total(evaluation.facts.values())
    assert (score.found, score.right, score.labelled) == (3, 3, 4)
    assert [(each.problem, each.words) for each in evaluation.mistakes] == [
        ("missed", ("Marlow Systems", "Lumen Motors"))
    ]


def test_seeds_teach_the_patterns_that_do_not_contradict_them(trade_rules, analyser):
    seeds = read_seeds(SUPPLIERS / "seeds.csv", trade_rules.schema, "trade:supplies")
    corpus = analyse(analyser, [Text((SUPPLIERS / "trade-news.txt").read_text(), "urn:test")])
    (learned,) = learn_from_seeds(seeds, corpus, trade_rules, Settings())
    assert sorted(rule.shape.source.split()[0] for rule in learned.rules) == ["deliver", "supply"]


@given(st.dictionaries(st.sampled_from(["run", "lead", "sue", "visit", "chair"]), st.booleans(), min_size=1))
def test_learned_rules_agree_with_consistent_labels(core_rules, states):
    sources = {verb: FOUNDED.replace("founded/found", f"{verb}/{verb}") for verb in states}
    texts = [Analysed(*parse(source)) for source in sources.values()]
    labelled = [
        GoldText(
            verb, Text(each.parsed.text, "urn:test"), [GoldFact(((0, 6),), "job", ((end - 4, end),))] * states[verb]
        )
        for verb, each in zip(states, texts, strict=True)
        for end in [len(each.parsed.text)]
    ]
    results = learn_from_labels(Gold(labelled, {"job": (Meaning(OM + "worksFor"),)}), texts, core_rules, Settings())
    rules = only(core_rules, rule_file_text(results, core_rules.schema))
    assert len(rules.rules) == any(states.values())
    assert {verb: bool(facts(rules, source)) for verb, source in sources.items()} == states


SPANS = [{"start": 0, "end": 12, "type": "PER"}, {"start": 23, "end": 34, "type": "ORG"}]
WITH_SPANS = {"text": SENTENCE, "entities": SPANS, "relations": [{"head": 0, "tail": 1, "type": "worksFor"}]}


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("gold.jsonl", json.dumps({"text": SENTENCE, "facts": [FACT]}).encode()),
        ("gold.jsonl", f"\r\n{json.dumps({'Text': SENTENCE, 'Facts': [FACT]})}\r\n\r\n".encode("utf-8-sig")),
        ("gold.jsonl.gz", gzip.compress(json.dumps(WITH_SPANS).encode())),
        ("gold.csv", f"My labels\n\nSentence;Subject;Property;Object\n{SENTENCE};{';'.join(FACT)}\n".encode("utf-16")),
    ],
)
def test_gold_files_in_each_form(tmp_path, core_rules, analyser, name, content):
    (tmp_path / name).write_bytes(content)
    evaluation = scored(core_rules, analyser, tmp_path / name)
    assert total(evaluation.facts.values()).f1 == 1
    assert [score.f1 for score in evaluation.entities.values()] == ([1, 1] if name.endswith(".gz") else [])


def test_a_wrong_fact_is_listed_with_its_rule(tmp_path, core_rules, analyser):
    record = {"text": SENTENCE, "facts": [["Halden Bank", "om:worksFor", "Maria Keller"]]}
    (tmp_path / "gold.jsonl").write_text(json.dumps(record))
    evaluation = scored(core_rules, analyser, tmp_path / "gold.jsonl")
    assert [(each.problem, each.rule) for each in evaluation.mistakes] == [("wrong", "works-for"), ("missed", "")]
    assert evaluation.rules["works-for"].precision == 0


@pytest.mark.parametrize(
    ("record", "says"),
    [
        ('{"text": "cut off', "is not valid JSON"),
        ({"facts": [FACT]}, "'text' is missing"),
        ({"text": SENTENCE, "facts": [["Anna", *FACT[1:]]]}, "'Anna' is neither in the text"),
        ({"text": SENTENCE, "facts": [[FACT[0], "Work_For", FACT[2]]]}, "--map Work_For=PROPERTY"),
        ({"text": SENTENCE, "facts": [FACT[:2]]}, "needs a subject, a property and an object"),
        ({"text": SENTENCE, "entities": [{"start": 5, "end": 99}]}, "within its 35 characters"),
    ],
)
def test_a_bad_gold_line_is_named(tmp_path, schema, record, says):
    path = tmp_path / "gold.jsonl"
    path.write_text(json.dumps(WITH_SPANS) + "\n" + (record if isinstance(record, str) else json.dumps(record)))
    with pytest.raises(InputError, match="line 2") as error:
        read_gold(path, schema, "en", {})
    assert says in str(error.value)


def test_labels_are_mapped_and_reversed(schema):
    assert read_meanings(["CEO=^chiefExecutiveOf"], schema) == {"CEO": (Meaning(OM + "chiefExecutiveOf", True),)}
    with pytest.raises(InputError, match="Did you mean 'worksFor'"):
        read_meanings(["JOB=workFor"], schema)


def test_a_failing_example_ends_with_status_1(cli, tmp_path):
    text = (SUPPLIERS.parents[1] / "ontology/rules/cs/spills.yaml").read_text(encoding="utf-8")
    (tmp_path / "mine.yaml").write_text(text.replace("gives: 350", "gives: 450"), encoding="utf-8")
    output = cli("rules", "test", "mine.yaml", status=1).stdout
    assert "expected 450 litrů | nafty | půdy, but found 350 litrů | nafty | půdy (asserted)" in output
    assert "1 rules, 2 examples, 1 failed" in output
    assert "Did you mean 'works-for'?" in cli("rules", "explain", "Hello.", "--rule", "work-for", status=2).stderr
