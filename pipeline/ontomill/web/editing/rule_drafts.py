"""The rule file that the editor opens, and saves. A built-in rule is copied into a file of the project's."""

import re
from dataclasses import dataclass
from hashlib import sha256
from http import HTTPStatus
from pathlib import Path

from ruamel.yaml import YAML
from ruamel.yaml.comments import CommentedMap

from ontomill.formats.yaml import YamlFile
from ontomill.language.rules.engine import RuleSet
from ontomill.language.rules.files import RULES_VERSION, Rule, rule_paths
from ontomill.model.errors import InputError
from ontomill.model.resources import CORE_RULES
from ontomill.web.editing.project_files import ProjectFiles, edited_yaml, key_of, list_in
from ontomill.web.refusals import Refusal

_STARTER = """
fact: ?person om:worksFor ?employer
tree:
  - advise [subject ?person] [object ?employer]
"""


@dataclass(frozen=True)
class Draft:
    file: str  # within the project
    text: str
    opened: str  # the digest of the file as it then was
    rule: str
    caret: int


def open_draft(files: ProjectFiles, rules: RuleSet, rule: Rule | None, language: str) -> Draft:
    """With no `rule`, a new one is begun."""
    if rule and _is_editable(files, rule.file.path):
        return _draft(files, rule.file.path, rule.file.text, rule.name)
    path = files.inside(f"rules/{language}.yaml")
    entry = _copy_of(rule) if rule else _new_rule(rules)

    def add(content: CommentedMap) -> None:
        if not path.exists():
            content["language"] = language
        list_in(content, "rules").append(entry)

    return _draft(files, path, edited_yaml(_text_of(path), add, path, RULES_VERSION), entry[key_of(entry, "name")])


def open_file(files: ProjectFiles, name: str) -> Draft:
    """As it is, mistakes and all."""
    path = draft_file(files, name, "").path
    return _draft(files, path, _text_of(path), "")


def editable_name(files: ProjectFiles, path: Path) -> str | None:
    return files.relative(path) if path != files.path and _is_editable(files, path) else None


def draft_file(files: ProjectFiles, name: str, text: str) -> YamlFile:
    path = files.inside(name)
    if path.suffix.lower() not in (".yaml", ".yml") or path == files.path or not _is_editable(files, path):
        raise InputError("cannot be a rule file of the project. Choose another, such as rules/en.yaml.", name)
    return YamlFile(path, text)


def save_draft(files: ProjectFiles, rules: RuleSet, draft: YamlFile, opened: str) -> str:
    """Returns the new digest. It must agree with `rules`; a mistake in another file does not hold it up."""
    if _digest(_text_of(draft.path)) != opened:
        cause = f"{files.relative(draft.path)} has changed since it was opened. Copy your edit, and reload the page."
        raise Refusal(HTTPStatus.CONFLICT, cause)
    project = files.load()

    def list_file(content: CommentedMap) -> None:
        if draft.path not in rule_paths(project.rules):
            list_in(content, "rules").append(files.relative(draft.path))

    files.change(list_file, lambda *_: rules.with_file(draft), {draft.path: draft.text})
    return _digest(_text_of(draft.path))


def _is_editable(files: ProjectFiles, path: Path) -> bool:
    return path.is_relative_to(files.folder) and not path.is_relative_to(CORE_RULES.resolve())


def _draft(files: ProjectFiles, path: Path, text: str, rule: str) -> Draft:
    named = re.search(rf"(?im)name:\s*['\"]?{re.escape(rule)}['\"]?\s*$", text)
    return Draft(files.relative(path), text, _digest(_text_of(path)), rule, named.start() if named else 0)


def _copy_of(rule: Rule) -> CommentedMap:
    yaml = YAML()
    yaml.preserve_quotes = True
    entry: CommentedMap = list_in(yaml.load(rule.file.text), "rules")[rule.index]
    return entry


def _new_rule(rules: RuleSet) -> CommentedMap:
    taken = {rule.name for rule in rules.rules}
    name = next(name for number in range(1, len(taken) + 2) if (name := f"my-rule-{number}") not in taken)
    entry: CommentedMap = YAML().load(f"name: {name}{_STARTER}")
    return entry


def _text_of(path: Path) -> str:
    return YamlFile.read(path).text if path.exists() else ""


def _digest(text: str) -> str:
    return sha256(text.encode()).hexdigest()
