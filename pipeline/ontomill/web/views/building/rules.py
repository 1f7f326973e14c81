"""/rules: a sentence as the rules see it, and an editor whose changes show at once."""

from collections.abc import Sequence
from http import HTTPStatus
from typing import Any

from fastapi import APIRouter, Response
from fastapi.responses import HTMLResponse
from pydantic import BaseModel, Field

from ontomill.language.rules.engine import RuleSet
from ontomill.language.rules.files import Rule
from ontomill.model.errors import InputError
from ontomill.model.project import Language
from ontomill.web.charts import tree_drawing
from ontomill.web.editing.new_terms import VALUE_KINDS, add_property
from ontomill.web.editing.rule_drafts import draft_file, editable_name, open_draft, open_file, save_draft
from ontomill.web.refusals import Refusal
from ontomill.web.rendering import INTERNAL, fragment, page
from ontomill.web.workbench import Bench, WritableBench

router = APIRouter()

MAX_TRIAL_CHARACTERS = 2000
_FIRST_SENTENCE = "Maria Keller, the chief executive of Halden Bank, was born in Leeds."


class Edit(BaseModel):
    file: str
    text: str
    opened: str = ""


class NewProperty(BaseModel):
    label: str = Field(max_length=100)
    holds: str


class TrialRequest(BaseModel):
    text: str = Field(max_length=MAX_TRIAL_CHARACTERS)
    language: Language
    rule: str = ""
    edit: Edit | None = None


@router.get("/rules")
def rules(
    bench: Bench, text: str = "", language: str = "", rule: str = "", new: bool = False, file: str = ""
) -> Response:
    usable = bench.rule_trials.usable()
    project, rule_set = usable.project, usable.rules
    languages = [language] if language in project.languages else project.languages
    language, chosen = _rule_named(rule_set, rule, languages) if rule else (languages[0], None)
    problems = [(editable_name(bench.project, path), problem) for path, problem in usable.problems.items()]
    draft = None
    try:
        if bench.settings.can_write and file:
            draft = open_file(bench.project, file)
        elif bench.settings.can_write and (chosen or new):
            draft = open_draft(bench.project, rule_set, chosen, language)
    except InputError as error:
        problems.append((None, bench.project.shortened(error)))
    by_term: dict[str, list[Rule]] = {}
    for each in rule_set.rules_for(language):
        by_term.setdefault(rule_set.schema.abbreviate(each.term), []).append(each)
    return page(
        bench,
        "building/rules",
        text=text or _first_example(chosen) or (_FIRST_SENTENCE if language == "en" else ""),
        max_length=MAX_TRIAL_CHARACTERS,
        language=language,
        languages=project.languages,
        by_term=dict(sorted(by_term.items())),
        chosen=chosen,
        is_copy=chosen and chosen.is_builtin,
        draft=draft,
        problems=problems,
        value_kinds=VALUE_KINDS,
    )


def _rule_named(rule_set: RuleSet, name: str, languages: Sequence[str]) -> tuple[str, Rule]:
    """With the first of the languages that has it."""
    named = rule_set.named([name])
    if found := [(language, rule) for language in languages for rule in rule_set.rules_for(language) if rule in named]:
        return found[0]
    raise Refusal(
        HTTPStatus.NOT_FOUND, f"The rule '{name}' is not for {' or '.join(languages)}. Add its language to the project."
    )


def _first_example(rule: Rule | None) -> str:
    return rule.examples[0].text if rule and rule.examples else ""


@router.post(f"{INTERNAL}/rules/try")
def try_rules(bench: Bench, asked: TrialRequest) -> Response:
    if asked.language not in bench.rule_trials.usable().project.languages:
        raise InputError(f"'{asked.language}' is not among the project's languages. Add it to the project file.")
    edit = asked.edit if bench.settings.can_write else None
    draft = draft_file(bench.project, edit.file, edit.text) if edit else None
    try:
        trial = bench.rule_trials.run(asked.text, asked.language, draft, asked.rule)
    except InputError as error:
        raise InputError(bench.project.shortened(error)) from None
    return HTMLResponse(fragment("building/trial", trial=trial, asked=asked, tree_drawing=tree_drawing))


@router.post(f"{INTERNAL}/rules/save")
def save_rules(bench: WritableBench, edit: Edit) -> Any:
    draft = draft_file(bench.project, edit.file, edit.text)
    return {"opened": save_draft(bench.project, bench.rule_trials.usable().rules, draft, edit.opened)}


@router.post(f"{INTERNAL}/rules/property")
def new_property(bench: WritableBench, asked: NewProperty) -> Any:
    return {"name": add_property(bench.project, asked.label, asked.holds)}
