"""Tries a sentence against the project's rules, with and without an unsaved edit."""

import threading
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING

from ontomill.formats.yaml import YamlFile
from ontomill.language.learning.corpus import analyse
from ontomill.language.rules.engine import RuleSet
from ontomill.language.rules.examples import ExampleResult, run_examples
from ontomill.language.rules.explanation import Hit, SentenceExplanation, explain
from ontomill.language.rules.files import Rule, RuleFile, rule_paths
from ontomill.model.errors import InputError
from ontomill.model.project import Project
from ontomill.model.records import Text
from ontomill.model.schema import load_schema
from ontomill.web.editing.project_files import ProjectFiles

if TYPE_CHECKING:
    from ontomill.language.analyser import Analyser

MAX_EXAMPLE_RULES = 10  # changed rules whose examples are run on each edit
_DOCUMENT = "urn:ontomill:trial"


@dataclass(frozen=True)
class TriedSentence:
    explanation: SentenceExplanation
    gained: list[Hit]  # by the edit
    lost: list[Hit]


@dataclass(frozen=True)
class Trial:
    sentences: list[TriedSentence]
    examples: list[ExampleResult]


@dataclass(frozen=True)
class UsableRules:
    """The project's rules, without the files that cannot be read. If the project itself cannot, the built-in ones."""

    project: Project
    rules: RuleSet
    problems: dict[Path, str]


class RuleTrials:
    """Keeps the rules and the language model until one of the project's files changes."""

    def __init__(self, files: ProjectFiles) -> None:
        self._files = files
        self._loading, self._analysing = threading.Lock(), threading.Lock()
        self._rules: tuple[object, UsableRules] | None = None
        self._analyser: tuple[object, Analyser] | None = None

    def usable(self) -> UsableRules:
        problems: dict[Path, str] = {}
        try:
            project = self._files.load()
        except InputError as error:
            project, problems[self._files.path] = Project(), self._files.shortened(error)
        stamp = project.model_dump(), _times([*project.ontologies, *rule_paths(project.rules)]), dict(problems)
        with self._loading:
            if self._rules is None or self._rules[0] != stamp:
                self._rules = stamp, self._load(project, problems)
            return self._rules[1]

    def _load(self, project: Project, problems: dict[Path, str]) -> UsableRules:
        try:
            schema = load_schema(project)
            with suppress(InputError):
                return UsableRules(project, RuleSet.load(project, schema), problems)
            rules = RuleSet.load(project.model_copy(update={"rules": ()}), schema)
        except InputError as error:
            problems[self._files.path] = self._files.shortened(error)
            return UsableRules(Project(), RuleSet.load(Project(), load_schema(Project())), problems)
        for _ in range(2):  # A file may use the word sets of a later one.
            for path in [
                path for path in rule_paths(project.rules) if path not in {f.source.path for f in rules.files}
            ]:
                try:
                    rules = rules.with_file(YamlFile.read(path))
                    problems.pop(path, None)
                except InputError as error:
                    problems[path] = self._files.shortened(error)
        return UsableRules(project, rules, problems)

    def run(self, text: str, language: str, draft: YamlFile | None, focus: str) -> Trial:
        """Why they do not match is explained for the rules that `draft` changes, and for the one called `focus`."""
        usable = self.usable()
        project, saved = usable.project, usable.rules
        edited = saved.with_file(draft) if draft else saved
        changed = _changed_rules(saved, edited, draft) if draft else []
        watched = changed or [rule for rule in edited.rules_for(language) if rule.name == focus]
        with self._analysing:
            analyser = self._analyser_for(project, saved)
            examples = run_examples(edited, watched[:MAX_EXAMPLE_RULES], analyser, language)
            analysed = next(analyse(analyser, [Text(text, _DOCUMENT, language)]))
        before = explain(saved, analysed.parsed, analysed.mentions)
        after = explain(edited, analysed.parsed, analysed.mentions, [rule.name for rule in watched])
        pairs = zip(before, after, strict=True)
        return Trial([TriedSentence(new, _only_in(new, old), _only_in(old, new)) for old, new in pairs], examples)

    def _analyser_for(self, project: Project, rules: RuleSet) -> "Analyser":
        from ontomill.language.gazetteers.gazetteer import gazetteer_files
        from ontomill.stages.page_stages import PageStages

        settings = project.model_dump(exclude={"rules": True, "sites": True, "corrections": {"reject"}})
        stamp = settings, _times([*project.ontologies, *gazetteer_files(project)])
        if self._analyser is None or self._analyser[0] != stamp:
            self._analyser = stamp, PageStages(project, schema=rules.schema).analyser
        return self._analyser[1]


def _times(paths: list[Path]) -> dict[Path, int]:
    return {path: path.stat().st_mtime_ns for path in paths}


def _changed_rules(saved: RuleSet, edited: RuleSet, draft: YamlFile) -> list[Rule]:
    known = [entry for file in saved.files for entry in file.content.rules]
    entries = RuleFile.parse(draft).content.rules
    return [rule for rule in edited.rules if rule.file == draft and entries[rule.index] not in known]


def _only_in(first: SentenceExplanation, second: SentenceExplanation) -> list[Hit]:
    others = [(hit.rule, hit.term, hit.arguments, hit.status) for hit in second.hits]
    return [hit for hit in first.hits if (hit.rule, hit.term, hit.arguments, hit.status) not in others]
