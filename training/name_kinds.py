"""Learns gazetteers/name-weights.tsv: the weight of each feature of a name for each kind of thing.

Usage: python training/name_kinds.py REDOCRED.jsonl.gz KNOWLEDGENET_TRAIN.jsonl.gz

Both files hold lines of {"text", "entities": [{"start", "end", "type"}]}. Re-DocRED labels every name, so its other
spans count as no name. KnowledgeNet labels only the arguments of its relations.
"""

import gzip
import json
import sys
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from sklearn.feature_extraction import DictVectorizer
from sklearn.linear_model import LogisticRegression

from ontomill.language.analyser import Analyser
from ontomill.language.gazetteers.gazetteer import Gazetteer
from ontomill.language.mentions.boundaries import MODEL_KINDS
from ontomill.language.mentions.finder import find_spans
from ontomill.language.mentions.kinds.deciding import Kinds
from ontomill.language.mentions.kinds.evidence import KINDS, NOTHING, WEIGHTS_FILE
from ontomill.language.mentions.kinds.features import context_features, name_features
from ontomill.language.mentions.worksheet import Name, Worksheet
from ontomill.language.syntax import ParsedText
from ontomill.model.project import Project
from ontomill.model.records import Text
from ontomill.model.schema import load_schema

MIN_NAMES = 3  # different names that must show a feature, so that no single name is learned by heart
MIN_WEIGHT = 0.12
REGULARISATION = 0.7


class Example(NamedTuple):
    key: str
    features: list[str]
    kind: str


def examples_in(record: dict[str, Any], parsed: ParsedText, gazetteer: Gazetteer) -> Iterator[Example]:
    sheet = Worksheet(parsed, Text(parsed.text, "training"))
    for name in Kinds(sheet, gazetteer).without_adjectives(find_spans(sheet, gazetteer)[2]):
        if (kind := labelled_kind(name, sheet, record)) is not None and not name.text.islower():
            yield Example(name.key, [*name_features(name, sheet, gazetteer), *context_features(name, sheet)], kind)


def labelled_kind(name: Name, sheet: Worksheet, record: dict[str, Any]) -> str | None:
    """None where the labels do not tell."""
    start, end = sheet.tokens[name.first].start, sheet.tokens[name.stop - 1].end
    touching = [span for span in record["entities"] if span["start"] < end and start < span["end"]]
    kinds = {MODEL_KINDS.get(span["type"], NOTHING) for span in touching}
    labels_every_name = "annotated" not in record
    if labels_every_name and name.label in ("NORP", "LANGUAGE") and sheet.beside(name.first, -1) != "in":
        return NOTHING  # Re-DocRED takes peoples and faiths for places and organizations
    if len(touching) == 1 and abs(touching[0]["start"] - start) + abs(touching[0]["end"] - end) <= len("the "):
        return kinds.pop()
    return NOTHING if labels_every_name and kinds <= {NOTHING} else None


def fit(examples: list[Example]) -> dict[str, list[float]]:
    names_with = Counter(feature for _, feature in {(one.key, feature) for one in examples for feature in one.features})
    mentions = Counter(one.key for one in examples)
    vectorizer = DictVectorizer()
    rows = vectorizer.fit_transform(Counter(f for f in one.features if names_with[f] >= MIN_NAMES) for one in examples)
    model = LogisticRegression(C=REGULARISATION, max_iter=500)
    model.fit(rows, [KINDS.index(one.kind) for one in examples], [mentions[one.key] ** -0.5 for one in examples])
    weights = dict(zip(vectorizer.get_feature_names_out(), model.coef_.T, strict=True)) | {"bias": model.intercept_}
    return {feature: list(row) for feature, row in sorted(weights.items()) if np.abs(row).max() >= MIN_WEIGHT}


def save(weights: dict[str, list[float]]) -> None:
    lines = ["\t".join(["feature", *(kind or "other" for kind in KINDS)])]
    lines += ["\t".join([feature, *(f"{weight:.2f}" for weight in row)]) for feature, row in weights.items()]
    WEIGHTS_FILE.write_text("\n".join(lines) + "\n", "utf-8")


def main(paths: list[Path]) -> None:
    project = Project()
    schema = load_schema(project)
    analyser, gazetteer = Analyser(project, schema, None), Gazetteer(project, schema)
    examples: list[Example] = []
    for path in paths:
        with gzip.open(path, "rt", encoding="utf-8") as lines:
            records = [json.loads(line) for line in lines]
        for record, parsed in zip(records, analyser.parse([Text(one["text"], "") for one in records]), strict=True):
            examples += examples_in(record, parsed, gazetteer)
    save(fit(examples))


if __name__ == "__main__":
    main([Path(argument) for argument in sys.argv[1:]])
