"""How often facts at each confidence are right, on labels that the confidences were not learned from.

Usage: python -m benchmarks.fact_confidence DATA

DATA is that of training/rule_confidence.py, with knowledgenet/eval and conll04/eval beside it. The verdicts on news, in
fact_verdicts.tsv, are model-labelled.
"""

import sys
from pathlib import Path
from statistics import mean

from training.judged_facts import KNOWLEDGENET, Judged, Reader, by_gold, by_verdicts

CONLL04 = {"worksFor,memberOf": "Work_For", "basedIn": "OrgBased_In", "subRegionOf": "Located_In", "killed": "Kill"}
BANDS = ((0, 0.6), (0.6, 0.8), (0.8, 0.9), (0.9, 0.95), (0.95, 1))


def report(name: str, facts: list[Judged]) -> None:
    print(name)
    for low, high in BANDS:
        if band := [fact for fact in facts if low <= fact.confidence < high]:
            stated, right = mean(fact.confidence for fact in band), mean(fact.is_right for fact in band)
            print(f"  from {low:.2f}: {len(band):4} facts, stated {stated:.2f}, right {right:.2f}")


def main(data: Path) -> None:
    reader = Reader()
    report("News", list(by_verdicts(Path(__file__).with_name("fact_verdicts.tsv"), data, reader)))
    report("KnowledgeNet", list(by_gold(data / "knowledgenet/eval.jsonl.gz", KNOWLEDGENET, reader)))
    report("CoNLL04", list(by_gold(data / "conll04/eval.jsonl.gz", CONLL04, reader)))


if __name__ == "__main__":
    main(Path(sys.argv[1]))
