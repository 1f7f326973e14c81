"""Runs the examples that rules carry."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from ontomill.language.learning.corpus import Analysed, Reader, analyse
from ontomill.language.rules.engine import RuleSet
from ontomill.language.rules.explanation import Hit, explain
from ontomill.language.rules.files import ANY_LANGUAGE, Example, Rule
from ontomill.model.errors import PageError
from ontomill.model.records import Status, Text

_STATUS = re.compile(r"\s*\((asserted|former|negated|hedged|planned)\)$")


@dataclass(frozen=True, slots=True)
class ExampleResult:
    rule: str
    text: str
    passed: bool
    problem: str  # with the file and line; empty if it passed


def run_examples(rules: RuleSet, chosen: Iterable[Rule], reader: Reader, language: str) -> list[ExampleResult]:
    """`language` is that of the examples of rules that are for any language."""
    # The threshold is a project's choice, and says nothing about whether a rule works.
    rules = RuleSet(rules.files, rules.schema, threshold=0, words=rules.words)
    results = []
    for rule in chosen:
        for number, example in enumerate(rule.examples):
            own_language = language if rule.language == ANY_LANGUAGE else rule.language
            text = Text(
                example.conllu or example.text, "urn:ontomill:example", own_language, None, bool(example.conllu)
            )
            try:
                analysed = next(analyse(reader, [text]))
                words, problem = analysed.parsed.text, _problem(rules, rule, example, analysed)
            except PageError as error:
                words, problem = example.text, str(error)
            located = problem and str(rule.file.error(["rules", rule.index, "examples", number], problem))
            results.append(ExampleResult(rule.name, words, not problem, located))
    return results


def _problem(rules: RuleSet, rule: Rule, example: Example, analysed: Analysed) -> str:
    sentences = explain(rules, analysed.parsed, analysed.mentions, [rule.name])
    hits = [hit for sentence in sentences for hit in sentence.hits if hit.rule == rule.name]
    found = "; ".join(dict.fromkeys(f"{' | '.join(hit.arguments.values())} ({hit.status})" for hit in hits))
    if example.gives.lower() == "nothing":
        return f"expected nothing, but found {found}" if hits else ""
    if any(_satisfying(hits, example.gives, rule.status)):
        return ""
    reasons = dict.fromkeys(miss.reason for sentence in sentences for miss in sentence.misses)
    return f"expected {example.gives or 'a match'}, but found {found or 'nothing: ' + '; '.join(reasons)}"


def _satisfying(hits: list[Hit], gives: str, usual: Status) -> Iterator[Hit]:
    written = _STATUS.search(gives)
    status = Status(written[1]) if written else usual
    expected = [" ".join(part.casefold().split()) for part in _STATUS.sub("", gives).split("|") if part.strip()]
    for hit in hits:
        found = [words.casefold() for words in hit.arguments.values()]
        if "subject" in hit.arguments:  # a fact's arguments have an order; an event's roles have none
            agrees = all(words in argument for words, argument in zip(expected, found, strict=False))
        else:
            agrees = all(any(words in argument for argument in found) for words in expected)
        if agrees and hit.status == status and len(expected) <= len(found):
            yield hit
