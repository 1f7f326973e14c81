"""Learns how likely the built-in rules' facts are to be right: each rule's confidence, and the weights of the signs.

    python -m training.rule_confidence DATA

DATA holds knowledgenet/train, redocred/eval, wikinews/train, smartdata/train and germeval/train, each as .jsonl.gz.
KnowledgeNet (Diffbot, CC BY-SA 4.0) and Re-DocRED (Tan et al. 2022, MIT and CC BY-SA) bring their own labels. For the
others, fact_labels.tsv holds model-labelled verdicts, by offsets.
"""

import math
import re
import sys
from collections import Counter
from pathlib import Path

from sklearn.feature_extraction import DictVectorizer
from sklearn.linear_model import LogisticRegression

from ontomill.formats.atomic import write_whole
from ontomill.language.rules.files import Rule
from ontomill.language.rules.signs import SIGN_WEIGHTS
from training.judged_facts import KNOWLEDGENET, REDOCRED, Judged, Reader, by_gold, by_verdicts

REGULARISATION = 1.5  # a rule with few labels stays near the mean of all
LANGUAGES = ("en", "de")  # the others have no labels, and keep the default


def fit(facts: list[Judged]) -> dict[str, float]:
    """The weight of each rule and each sign, and of "" for the mean."""
    vectorizer = DictVectorizer()
    rows = vectorizer.fit_transform(dict.fromkeys([fact.rule, *fact.signs], 1) for fact in facts)
    model = LogisticRegression(C=REGULARISATION, max_iter=1000).fit(rows, [fact.is_right for fact in facts])
    return dict(zip(vectorizer.get_feature_names_out(), model.coef_[0], strict=True)) | {"": model.intercept_[0]}


def write_confidence(rule: Rule, confidence: float, right: int, found: int) -> None:
    text = rule.file.path.read_text(encoding="utf-8")
    head = rf"(?m)(^  - name: {re.escape(rule.name)}\n    fact: .*\n)(?:    confidence: .*\n)?"
    line = f"    confidence: {confidence:.2f}  # {right} of {found}\n" if found else ""
    write_whole(rule.file.path, re.sub(head, lambda match: match[1] + line, text))


def main(data: Path) -> None:
    reader = Reader()
    facts = [
        *by_gold(data / "knowledgenet/train.jsonl.gz", KNOWLEDGENET, reader),
        *by_gold(data / "redocred/eval.jsonl.gz", REDOCRED, reader),
        *by_verdicts(Path(__file__).with_name("fact_labels.tsv"), data, reader),
    ]
    weights = fit(facts)
    found, right = Counter(fact.rule for fact in facts), Counter(fact.rule for fact in facts if fact.is_right)
    for rule in reader.rules.rules:
        if rule.language in LANGUAGES and not rule.is_event:
            confidence = 1 / (1 + math.exp(-weights[""] - weights.get(rule.name, 0)))
            write_confidence(rule, min(confidence, 0.99), right[rule.name], found[rule.name])
    signs = Counter(sign for fact in facts for sign in fact.signs)
    lines = [f"{sign}\t{weights[sign]:.2f}\t{count}\n" for sign, count in sorted(signs.items())]
    write_whole(SIGN_WEIGHTS, "".join(["sign\tweight\tfacts\n", *lines]))
    print(f"{len(facts)} facts, of which {right.total()} are right")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
