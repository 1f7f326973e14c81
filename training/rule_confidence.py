"""Measures the precision of each built-in English rule and writes it into the rule's file as its confidence.

    python training/rule_confidence.py KNOWLEDGENET_TRAIN.jsonl.gz REDOCRED.jsonl.gz

Both files are in the format that `ontomill evaluate` reads. KnowledgeNet (Diffbot, CC BY-SA 4.0) labels sentences;
Re-DocRED (Tan et al. 2022, MIT and CC BY-SA) labels Wikipedia introductions with Wikidata properties.
"""

import argparse
import re
from collections import defaultdict
from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path

from ontomill.language.analyser import Analyser
from ontomill.language.evaluation.gold import Gold, GoldFact, GoldText, read_gold, read_meanings
from ontomill.language.evaluation.scores import Score, evaluate
from ontomill.language.rules.engine import RuleSet
from ontomill.language.rules.files import DEFAULT_CONFIDENCE, Rule
from ontomill.model.project import Project
from ontomill.model.schema import Schema, load_schema

PRIOR_WEIGHT = 10  # the default confidence counts as this many matches, so that a few cannot decide alone

# The properties that a set labels, each with the labels that make a fact right. ^ reverses a label.
KNOWLEDGENET = {
    "worksFor,memberOf": "EMPLOYEE_OR_MEMBER_OF",
    "chiefExecutiveOf": "^CEO",
    "politicalAffiliation": "POLITICAL_AFFILIATION",
    "educatedAt": "EDUCATED_AT",
    "spouseOf": "SPOUSE",
    "childOf": "CHILD_OF",
    "bornIn": "PLACE_OF_BIRTH",
    "livesIn": "PLACE_OF_RESIDENCE",
    "nationality": "NATIONALITY",
    "birthDate": "DATE_OF_BIRTH",
    "deathDate": "DATE_OF_DEATH",
    "headquarteredIn": "HEADQUARTERS",
    "subsidiaryOf": "SUBSIDIARY_OF",
    "foundedBy": "FOUNDED_BY",
    "foundingDate": "DATE_FOUNDED",
}
# Jobs and residences are left out: Wikidata records few of those that a text states.
REDOCRED = {
    "politicalAffiliation": "P102",
    "educatedAt": "P69",
    "spouseOf": "P26",
    "childOf": "P22 P25 ^P40",
    "bornIn": "P19",
    "nationality": "P27",
    "birthDate": "P569",
    "deathDate": "P570",
    "basedIn": "P159 P131 P17 P276 P495 P740 P1001",
    "subsidiaryOf": "P749 P127 P361 ^P355",
    "foundedBy": "P112",
    "foundingDate": "P571",
    "subRegionOf": "P131 P17 P30 P361 P706 ^P150",
}


def load(path: Path, labels: Mapping[str, str], schema: Schema) -> Gold:
    """The set with our properties as its labels."""
    meanings = read_meanings([f"{names}={names}" for names in labels], schema)
    gold = read_gold(path, schema, "en", meanings)
    return Gold([relabelled(text, labels) for text in gold.texts], meanings)


def relabelled(text: GoldText, labels: Mapping[str, str]) -> GoldText:
    facts = []
    for names, written in labels.items():
        facts += [GoldFact(f.subject, names, f.object) for f in text.facts if f.label in written.split()]
        facts += [GoldFact(f.object, names, f.subject) for f in text.facts if f"^{f.label}" in written.split()]
    annotated = text.annotated and frozenset(
        names for names, written in labels.items() if written.removeprefix("^") in text.annotated
    )
    return replace(text, facts=facts, entities=None, annotated=annotated)


def confidence(score: Score) -> float:
    return round((score.right + PRIOR_WEIGHT * DEFAULT_CONFIDENCE) / (score.found + PRIOR_WEIGHT), 2)


def write_confidence(rule: Rule, score: Score) -> None:
    text = rule.file.path.read_text(encoding="utf-8")
    head = rf"(?m)(^  - name: {re.escape(rule.name)}\n    (?:fact|event): .*\n)(?:    confidence: .*\n)?"
    line = f"    confidence: {confidence(score):.2f}  # {score.right} of {score.found}\n" if score.found else ""
    rule.file.path.write_text(re.sub(head, lambda found: found[1] + line, text), encoding="utf-8")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("knowledgenet", type=Path)
    parser.add_argument("redocred", type=Path)
    arguments = parser.parse_args()
    project = Project(threshold=0)
    schema = load_schema(project)
    analyser = Analyser(project, schema, None)
    scores: dict[str, Score] = defaultdict(Score)
    for path, labels in ((arguments.knowledgenet, KNOWLEDGENET), (arguments.redocred, REDOCRED)):
        gold = load(path, labels, schema)
        for name, score in evaluate(gold, analyser.annotate([text.text for text in gold.texts]), schema).rules.items():
            scores[name].add(score)
    for rule in RuleSet.load(project, schema).rules_for("en"):
        score = scores[rule.name]
        write_confidence(rule, score)
        print(f"{rule.name:24}{score.right:5} of {score.found:4}  {confidence(score):.2f}")


if __name__ == "__main__":
    main()
