"""Learns a wrapper from examples."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import islice

from ontomill.model.errors import InputError
from ontomill.model.records import FieldWarning, Page
from ontomill.wrappers.learning.examples import Example
from ontomill.wrappers.learning.labelled_pages import LabelledPages, prepare
from ontomill.wrappers.methods.auto.backups import backups_for, record_backups
from ontomill.wrappers.methods.auto.fields import LearnedField, learn_side_by_side
from ontomill.wrappers.methods.auto.lists import LearnedList, column_profile, goes_on, learn_list, reproduced_share
from ontomill.wrappers.methods.auto.search import Effort
from ontomill.wrappers.methods.auto.unlabelled import UNLABELLED_MARGIN, best_for_field
from ontomill.wrappers.methods.registry import AUTO, FieldExample, Method, NoWrapperError, method_named
from ontomill.wrappers.page.document import Document, parsed_pages, shorten
from ontomill.wrappers.rules.base import FieldRule, RecordRule
from ontomill.wrappers.verification.field_checks import FieldCheck, home_of
from ontomill.wrappers.verification.profiles import Profile
from ontomill.wrappers.verification.record_checks import RecordsCheck
from ontomill.wrappers.verification.template import Template
from ontomill.wrappers.verification.verifier import Verification
from ontomill.wrappers.wrapper import Wrapper

MAX_UNLABELLED = 20  # pages used to choose between rules
USEFUL_SHARE = 0.5  # of the labelled values; a rule that gives fewer is refused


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
    learner = None if method == AUTO else method_named(method)
    pages, draft = prepare(examples), _Draft()
    others = [document for _, document in islice(parsed_pages(unlabelled), MAX_UNLABELLED)]
    _learn_fields(pages, learner, method, others, draft)
    if any(page.records for page in pages.lists):
        try:
            _learn_records(pages, learner, method, others, draft)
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


def _learn_fields(
    pages: LabelledPages, learner: Method | None, method: str, unlabelled: Sequence[Document], draft: _Draft
) -> None:
    labelled = {name: cases for name, cases in pages.fields.items() if any(case.places for case in cases)}
    draft.warnings += [_absent(name) for name in pages.fields if name not in labelled]
    learned = learn_side_by_side(labelled, Effort(margin=UNLABELLED_MARGIN if unlabelled else 0))
    for name in labelled:
        try:
            if name not in learned:
                raise NoWrapperError("nothing tells its values from the rest of the page.")
            _add_field(name, learned[name], learner, method, unlabelled, draft)
        except NoWrapperError as error:
            draft.failures.append(FieldWarning(name, f"cannot be learned: {error}"))


def _add_field(
    name: str, found: LearnedField, learner: Method | None, method: str, unlabelled: Sequence[Document], draft: _Draft
) -> None:
    cases = found.search.cases
    profile = Profile.of([[places[0].text for places in case.places] for case in cases])
    chosen = best_for_field(found.hypotheses, profile, unlabelled)
    rule, choice = chosen.rule, chosen.explain()
    if learner is not None:
        located = zip(cases, found.search.located(rule), strict=True)
        rule, choice = learner.learn_field([FieldExample(case.index.document, at) for case, at in located]), method
    if mistake := _first_mistake(found, rule):
        verdict = found.search.judge(rule)
        if verdict.hits < USEFUL_SHARE * (verdict.hits + verdict.missed + verdict.wrong):
            raise NoWrapperError(f"the best rule {mistake}. Check that the examples mean the same thing.")
        draft.warnings.append(FieldWarning(name, f"no rule fits every example: the best {mistake}."))
    draft.rules[name], draft.choices[name] = rule, choice
    homes = tuple(sorted({home_of(value) for values in found.search.located(rule) for value in values}))
    draft.checks[name] = FieldCheck(profile=profile, backups=backups_for(found.search, chosen, rule), homes=homes)


def _first_mistake(found: LearnedField, rule: FieldRule) -> str | None:
    for case in found.search.cases:
        values = rule.find(case.index.document, case.scope)
        keys = set(map(case.key_of, values))
        if extra := next((value for value in values if case.key_of(value) not in case.wanted), None):
            return f"also finds {shorten(extra.text)!r} on {case.index.document.name}"
        if missed := next((places[0] for places in case.places if case.key_of(places[0]) not in keys), None):
            return f"misses {shorten(missed.text)!r} on {case.index.document.name}"
    return None


def _learn_records(
    pages: LabelledPages, learner: Method | None, method: str, unlabelled: Sequence[Document], draft: _Draft
) -> None:
    found = learn_list(pages.lists, Effort(), unlabelled)
    rule = found.rule if learner is None else learner.learn_records(found.examples, found.columns)
    share = reproduced_share(rule, pages.lists)
    if share < USEFUL_SHARE:
        raise NoWrapperError(f"the best rule gives {share:.0%} of the cells. Check that each record is one item.")
    if share < 1:
        message = f"no rule fits every record: the best gives {share:.1%} of the cells."
        draft.warnings.append(FieldWarning(None, message))
    if learner is None:
        draft.column_choices = found.choices
    else:
        draft.warnings += _partly_labelled(found, method)
    labelled = {name for page in pages.lists for record in page.records for name in record}
    for name in (name for name in pages.column_names if name not in rule.column_names):
        unlearned = FieldWarning(name, f"cannot be learned: no {method} rule finds it in its record.")
        draft.warnings.append(unlearned if name in labelled else _absent(name))
    profiles = {name: column_profile(pages.lists, name) for name in rule.column_names}
    draft.records = rule
    draft.records_check = RecordsCheck(columns=profiles, backups=record_backups(pages.lists, found, rule))


def _partly_labelled(found: LearnedList, method: str) -> Iterator[FieldWarning]:
    for page in found.examples:
        if page.records and goes_on(found.rule, page):
            cause = f"{page.document.name} seems to have more records than the {len(page.records)} labelled"
            yield FieldWarning(None, f"{cause}, and {method} takes those as unwanted. Label all, or use auto.")
