"""Writes learned rules as an ordinary rule file."""

import re
from collections.abc import Iterable, Mapping

import yaml

from ontomill.language.learning.covering import Learned, LearnedRule
from ontomill.language.rules.files import RULES_VERSION
from ontomill.model.schema import Schema
from ontomill.model.vocabulary import local_name

_LINE_WIDTH = 1000  # a pattern reads best on one line


def rule_file_text(
    results: list[Learned], schema: Schema, taken_names: Iterable[str] = (), more: Mapping[str, str] | None = None
) -> str:
    """`more` has further settings, and the language if there are no results."""
    taken = set(taken_names)
    entries = []
    for learned in results:
        stem = re.sub(r"(?<=[a-z])(?=[A-Z])", "-", local_name(learned.property)).lower()
        for rule in learned.rules:
            name = next(name for number in range(1, len(taken) + 2) if (name := f"{stem}-{number}") not in taken)
            taken.add(name)
            entries.append(_entry(name, schema.abbreviate(learned.property), rule))
    content: dict[str, object] = {"version": RULES_VERSION, "language": results and results[0].language, **(more or {})}
    content |= {"rules": entries} if entries else {}
    return yaml.safe_dump(content, allow_unicode=True, sort_keys=False, width=_LINE_WIDTH)


def _entry(name: str, term: str, rule: LearnedRule) -> dict[str, object]:
    entry: dict[str, object] = {
        "name": name,
        "fact": f"?subject {term} ?object",
        rule.shape.kind: rule.shape.source,
        "confidence": round(rule.confidence, 2),
    }
    if rule.example:
        sentence, subject, target = rule.example
        entry["examples"] = [f"{sentence} => {subject} | {target}"]
    return entry
