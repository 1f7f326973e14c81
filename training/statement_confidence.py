"""Writes how often each construction of statements is right, from the judgements in statement_labels.tsv.

Usage: python training/statement_confidence.py

A row of that table is a statement that the extractor found in the training file of Wikinews (English) or SmartData
(German), drawn at random within its construction: the offsets of its trigger and content, and whether both speaker and
content are right. The judgements are model-labelled. A language has few of each, so its share is drawn towards that of
all languages, and that towards the share of all constructions.
"""

import csv
from pathlib import Path

from ontomill.formats.atomic import write_whole
from ontomill.language.extractors.statements.attributions import Construction
from ontomill.language.extractors.statements.confidences import ANY_LANGUAGE, RESOLVED_SPEAKER, TABLE

PRIOR_WEIGHT = 10  # judgements


def share(rows: list[dict[str, str]], prior: float) -> float:
    return (sum(int(row["right"]) for row in rows) + PRIOR_WEIGHT * prior) / (len(rows) + PRIOR_WEIGHT)


def main() -> None:
    with Path(__file__).with_name("statement_labels.tsv").open(encoding="utf-8") as file:
        rows = list(csv.DictReader(file, delimiter="\t"))
    overall, lines = share(rows, 0.5), []
    for construction in (*Construction, RESOLVED_SPEAKER):
        judged = [row for row in rows if row["construction"] == construction]
        shares = {ANY_LANGUAGE: share(judged, overall)}
        for language in sorted({row["language"] for row in rows}):
            shares[language] = share([row for row in judged if row["language"] == language], shares[ANY_LANGUAGE])
        lines += [f"{language}\t{construction}\t{right:.2f}\n" for language, right in shares.items()]
    write_whole(TABLE, "language\tconstruction\tright\n" + "".join(sorted(lines)))


if __name__ == "__main__":
    main()
