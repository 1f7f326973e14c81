"""Learns a wrapper from examples."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from itertools import islice

from ontomill.model.errors import InputError
from ontomill.model.records import FieldWarning, Page
from ontomill.wrappers.learning.cases import USEFUL_SHARE
from ontomill.wrappers.learning.examples import Example
from ontomill.wrappers.learning.field_rules import FieldLearner
from ontomill.wrappers.learning.labelled_pages import LabelledPages, prepare
from ontomill.wrappers.learning.list_rules import learn_records
from ontomill.wrappers.methods.auto.lists import column_profile, reproduced_share
from ontomill.wrappers.methods.registry import AUTO, NoWrapperError, method_named
from ontomill.wrappers.page.document import Document, parsed_pages
from ontomill.wrappers.rules.base import FieldRule, RecordRule
from ontomill.wrappers.verification.field_checks import FieldCheck
from ontomill.wrappers.verification.record_checks import RecordsCheck
from ontomill.wrappers.verification.template import Template
from ontomill.wrappers.verification.verifier import Verification
from ontomill.wrappers.wrapper import Wrapper

MAX_UNLABELLED = 20  # pages used to choose between rules


@dataclass(frozen=True, slots=True)
class Learned:
    wrapper: Wrapper
    choices: dict[str, str]  # for each field, the kind of rule and why
    warnings: tuple[FieldWarning, ...]
    column_choices: dict[str, str]


@dataclass(slots=True)
class _Draft:
    rules: dict[str, FieldRule] = field(default_factory=dict)
    checks: dict[str, FieldCheck] = field(default_factory=dict)
    choices: dict[str, str] = field(default_factory=dict)
    column_choices: dict[str, str] = field(default_factory=dict)
    records: RecordRule | None = None
    records_check: RecordsCheck | None = None
    warnings: list[FieldWarning] = field(default_factory=list)
    failures: list[FieldWarning] = field(default_factory=list)


def learn_wrapper(examples: Iterable[Example], method: str = AUTO, unlabelled: Iterable[Page] = ()) -> Learned:
    """A field that cannot be learned is left out, with a warning.

    Raises `InputError` for faulty examples, and `NoWrapperError` if nothing at all can be learned.
    """
    if method != AUTO:
        method_named(method)  # A wrong name is refused before any work.
    pages, draft = prepare(examples), _Draft()
    others = [document for _, document in islice(parsed_pages(unlabelled), MAX_UNLABELLED)]
    _learn_fields(pages, method, others, draft)
    if any(page.records for page in pages.lists):
        try:
            _learn_records(pages, method, others, draft)
        except NoWrapperError as error:
            draft.failures.append(FieldWarning(None, f"the records cannot be learned: {error}"))
    if not draft.rules and draft.records is None:
        if not draft.failures:
            raise InputError("the examples have no values. Give at least one value that you want from a page.")
        reasons = (f"'{item.field}' {item.message}" if item.field else item.message for item in draft.failures)
        raise NoWrapperError(f"no {method} wrapper fits the examples: " + " ".join(reasons))
    profiles = [check.profile for check in draft.checks.values()]
    profiles += draft.records_check.columns.values() if draft.records_check else ()
    template = Template.of(pages.documents, [sample for profile in profiles for sample in profile.samples])
    verification = Verification(template=template, fields=draft.checks, records=draft.records_check)
    wrapper = Wrapper(fields=draft.rules, records=draft.records, verification=verification)
    return Learned(wrapper, draft.choices, (*draft.failures, *draft.warnings), draft.column_choices)


def _absent(name: str) -> FieldWarning:
    return FieldWarning(name, "has no value in any example, so it has no rule. Add a page that has one.")


def _learn_fields(pages: LabelledPages, method: str, unlabelled: Sequence[Document], draft: _Draft) -> None:
    labelled = {name: cases for name, cases in pages.fields.items() if any(case.places for case in cases)}
    draft.warnings += [_absent(name) for name in pages.fields if name not in labelled]
    learner = FieldLearner(labelled, method, unlabelled)
    for name in labelled:
        try:
            found = learner.learn(name)
        except NoWrapperError as error:
            draft.failures.append(FieldWarning(name, f"cannot be learned: {error}"))
            continue
        draft.rules[name], draft.choices[name], draft.checks[name] = found.rule, found.choice, found.check
        if found.mistake:
            draft.warnings.append(FieldWarning(name, f"no rule fits every example: the best {found.mistake}."))


def _learn_records(pages: LabelledPages, method: str, unlabelled: Sequence[Document], draft: _Draft) -> None:
    found = learn_records(pages.lists, method, unlabelled)
    rule, share = found.rule, reproduced_share(found.rule, pages.lists)
    if share < USEFUL_SHARE:
        raise NoWrapperError(f"the best rule gives {share:.0%} of the cells. Check that each record is one item.")
    if share < 1:
        message = f"no rule fits every record: the best gives {share:.1%} of the cells."
        draft.warnings.append(FieldWarning(None, message))
    draft.warnings += [FieldWarning(None, remark) for remark in found.remarks]
    labelled = {name for page in pages.lists for record in page.records for name in record}
    for name in (name for name in pages.column_names if name not in rule.column_names):
        unlearned = FieldWarning(name, f"cannot be learned: no {method} rule finds it in its record.")
        draft.warnings.append(unlearned if name in labelled else _absent(name))
    profiles = {name: column_profile(pages.lists, name) for name in rule.column_names}
    draft.records, draft.column_choices = rule, found.choices
    draft.records_check = RecordsCheck(columns=profiles, backups=found.backups)
