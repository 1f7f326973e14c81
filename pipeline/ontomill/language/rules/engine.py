"""A project's rules, loaded and applied to parsed text."""

from collections.abc import Iterable

from ontomill.errors import InputError, did_you_mean
from ontomill.language.rules.compiling import compile_rules, read_cues, read_word_sets, without_replaced
from ontomill.language.rules.cues import Cues
from ontomill.language.rules.files import (
    ANY_LANGUAGE,
    Rule,
    RuleFile,
    rule_paths,
)
from ontomill.language.rules.findings import Finding, Results, select
from ontomill.language.rules.graph import build_graph
from ontomill.language.rules.matching import find_matches
from ontomill.language.rules.nodes import Sentence, sentences_of
from ontomill.language.rules.quotations import QUOTATION_FEATURES, Quotations
from ontomill.language.rules.status import judge
from ontomill.language.rules.triggers import TriggerIndex
from ontomill.language.rules.verdicts import Context, Verdict, most_cautious
from ontomill.language.syntax import ParsedText, TokenMention
from ontomill.project import Project
from ontomill.records import Event, Fact, Mention, Status
from ontomill.resources import CORE_RULES
from ontomill.schema import Schema
from ontomill.yaml_files import YamlFile

DEFAULT_THRESHOLD = 0.6


class RuleSet:
    def __init__(self, files: Iterable[RuleFile], schema: Schema, threshold: float = DEFAULT_THRESHOLD) -> None:
        self.files = list(files)
        self.schema = schema
        self.threshold = threshold
        languages = sorted({ANY_LANGUAGE, *(file.language for file in self.files)})
        self._cues = {language: read_cues(self.files, language) for language in languages}
        word_sets = {language: read_word_sets(self.files, language, schema) for language in languages}
        compiled = [rule for file in self.files for rule in compile_rules(file, word_sets[file.language], schema)]
        self.rules = without_replaced(compiled)
        self._indexes = {language: TriggerIndex(self.rules_for(language)) for language in languages}

    @classmethod
    def load(cls, project: Project, schema: Schema) -> "RuleSet":
        """Reads and validates the built-in rules and the project's. Raises `InputError` with file and line."""
        files = {path: RuleFile.parse(YamlFile.read(path)) for path in rule_paths([CORE_RULES])}
        if "rules" not in project.builtin:  # The language's cues and word sets still serve the project's own rules.
            files = {path: file.without_rules() for path, file in files.items()}
        files |= {path: RuleFile.parse(YamlFile.read(path)) for path in rule_paths(project.rules)}
        return cls(files.values(), schema, DEFAULT_THRESHOLD if project.threshold is None else project.threshold)

    def with_file(self, source: YamlFile) -> "RuleSet":
        """These rules with one more file, or with new text for a file that is among them. Nothing is saved."""
        others = [file for file in self.files if file.source.path.resolve() != source.path.resolve()]
        return RuleSet([*others, RuleFile.parse(source)], self.schema, self.threshold)

    def named(self, names: Iterable[str]) -> list[Rule]:
        known = {rule.name for rule in self.rules}
        for name in (names := list(names)):
            if name not in known:
                raise InputError(
                    f"There is no rule '{name}'.{did_you_mean(name, known) or ' See `ontomill rules list`.'}"
                )
        return [rule for rule in self.rules if rule.name in names]

    def rules_for(self, language: str) -> list[Rule]:
        return [rule for rule in self.rules if rule.language in (language, ANY_LANGUAGE)]

    def cues(self, language: str) -> Cues:
        return self._cues.get(language, self._cues[ANY_LANGUAGE])

    def apply(self, parsed: ParsedText, mentions: list[TokenMention]) -> tuple[list[Mention], list[Fact], list[Event]]:
        """The given mentions followed by those that rules captured, and the facts and events, in the text's order."""
        results = Results(parsed.text, mentions, self.schema)
        quotations = Quotations(parsed.text)
        for sentence in sentences_of(parsed, mentions, self.schema.superclasses):
            findings = self.find(sentence, parsed.language, quotations)
            for finding in select(findings, self.schema) if findings else ():
                results.add(finding, sentence)
        return results.mentions, results.facts, results.events

    def find(self, sentence: Sentence, language: str, quotations: Quotations) -> list[Finding]:
        """Every match of every rule. The sentence's graph is built only if some rule has a chance."""
        features = [node.features for node in sentence.nodes]
        if quotations.within(sentence.span):
            features.append(QUOTATION_FEATURES)
        candidates = self._indexes.get(language, self._indexes[ANY_LANGUAGE]).candidates(features)
        if not candidates:
            return []
        cues = self.cues(language)
        build_graph(sentence, cues)
        quotations.attach(sentence)
        findings = []
        for rule, source in candidates:
            for match in find_matches(rule.patterns[source], sentence):
                verdict = most_cautious([judge(match, Context(sentence, cues, rule.can_end)), Verdict(rule.status)])
                if rule.status == Status.FORMER and verdict.status != Status.FORMER:
                    continue  # "Keller will leave Acme" and "did not leave" say nothing against her job there.
                if verdict.status in (Status.ASSERTED, Status.FORMER) and rule.confidence < self.threshold:
                    verdict = Verdict(Status.DOUBTFUL)
                findings.append(Finding(rule, source, match, verdict))
        return findings
