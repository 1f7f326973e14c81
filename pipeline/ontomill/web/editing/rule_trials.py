"""Tries a sentence against the project's rules, with and without an unsaved edit."""

import threading
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING

from ontomill.formats.yaml import YamlFile
from ontomill.language.learning.corpus import analyse
from ontomill.language.rules.engine import RuleSet
from ontomill.language.rules.examples import ExampleResult, run_examples
from ontomill.language.rules.explanation import Hit, SentenceExplanation, explain
from ontomill.language.rules.files import Rule, RuleFile, rule_paths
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


class RuleTrials:
    """Keeps the rules and the language model until one of the project's files changes."""

    def __init__(self, files: ProjectFiles) -> None:
        self._files = files
        self._loading, self._analysing = threading.Lock(), threading.Lock()
        self._rules: tuple[object, RuleSet] | None = None
        self._analyser: tuple[object, Analyser] | None = None

    def rules(self, project: Project) -> RuleSet:
        stamp = project.model_dump(), _times([*project.ontologies, *rule_paths(project.rules)])
        with self._loading:
            if self._rules is None or self._rules[0] != stamp:
                self._rules = stamp, RuleSet.load(project, load_schema(project))
            return self._rules[1]

    def run(self, text: str, language: str, draft: YamlFile | None, focus: str) -> Trial:
        """Why they do not match is explained for the rules that `draft` changes, and for the one called `focus`."""
        project = self._files.load()
        saved = self.rules(project)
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
