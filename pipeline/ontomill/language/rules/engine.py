"""A project's rules, loaded and applied to parsed text."""

from collections.abc import Iterable, Iterator

from ontomill.formats.yaml import YamlFile
from ontomill.language.extractors.analysed import AnalysedText, Proposal
from ontomill.language.extractors.scorer import DEFAULT_THRESHOLD, weighed
from ontomill.language.factuality.cues import Cues
from ontomill.language.factuality.status import judge
from ontomill.language.factuality.verdicts import Context, Verdict, most_cautious
from ontomill.language.gazetteers.words import BUILT_IN, WordLists
from ontomill.language.grammar.graph import build_graph
from ontomill.language.grammar.nodes import Sentence
from ontomill.language.grammar.quotations import QUOTATION_FEATURES, Quotations
from ontomill.language.rules.background import Background
from ontomill.language.rules.compiling import compile_rules, read_cues, read_word_sets, without_replaced
from ontomill.language.rules.files import (
    ANY_LANGUAGE,
    Rule,
    RuleFile,
    rule_paths,
)
from ontomill.language.rules.findings import Finding, proposal, select
from ontomill.language.rules.matching import find_matches
from ontomill.language.rules.signs import probability, signs
from ontomill.language.rules.triggers import TriggerIndex
from ontomill.model.errors import InputError, did_you_mean
from ontomill.model.project import Project
from ontomill.model.records import Stance, Status
from ontomill.model.resources import CORE_RULES
from ontomill.model.schema import Schema


class RuleSet:
    def __init__(
        self,
        files: Iterable[RuleFile],
        schema: Schema,
        threshold: float = DEFAULT_THRESHOLD,
        words: WordLists = BUILT_IN,
    ) -> None:
        self.words = words
        self.files = list(files)
        self.schema = schema
        self.threshold = threshold
        languages = sorted({ANY_LANGUAGE, *(file.language for file in self.files)})
        self._cues = {language: read_cues(self.files, language) for language in languages}
        with words.in_use():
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
        threshold = DEFAULT_THRESHOLD if project.threshold is None else project.threshold
        return cls(files.values(), schema, threshold, WordLists.of(project))

    def with_file(self, source: YamlFile) -> "RuleSet":
        """These rules with one more file, or with new text for a file that is among them. Nothing is saved."""
        others = [file for file in self.files if file.source.path.resolve() != source.path.resolve()]
        return RuleSet([*others, RuleFile.parse(source)], self.schema, self.threshold, self.words)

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

    def __call__(self, analysed: AnalysedText) -> Iterator[Proposal]:
        """The rules as an extractor: their facts and events, in the text's order."""
        quotations = Quotations(analysed.parsed.text)
        background = Background.of(analysed.sentences, analysed.cues)
        for sentence in analysed.sentences:
            findings = self.find(sentence, analysed.parsed.language, quotations, background)
            for finding in select(findings, self.schema) if findings else ():
                yield proposal(finding, sentence, analysed)

    def find(
        self, sentence: Sentence, language: str, quotations: Quotations, background: Background | None = None
    ) -> list[Finding]:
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
        background = background or Background.of([sentence], cues)
        findings = []
        for rule, source in candidates:
            for match in find_matches(rule.patterns[source], sentence):
                verdict = most_cautious([judge(match, Context(sentence, cues, rule.can_end)), Verdict(rule.status)])
                verdict = most_cautious([verdict, *background.verdicts(rule, match, sentence)])
                if rule.status == Status.FORMER and verdict.status != Status.FORMER:
                    continue  # "Keller will leave Acme" and "did not leave" say nothing against her job there.
                confidence = rule.confidence
                if rule.is_builtin and not rule.is_event:
                    confidence = probability(confidence, signs(rule, match, sentence))
                status = weighed(Stance.of(verdict.status), confidence, self.threshold).status
                findings.append(Finding(rule, source, match, verdict, status, confidence))
        return findings
