"""Learns each field's rule by the chosen method, and what is needed to verify it."""

from collections.abc import Collection, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace

from ontomill.wrappers.learning.cases import USEFUL_SHARE, Case, Tally, judge
from ontomill.wrappers.learning.placing.fields import field_placings
from ontomill.wrappers.learning.placing.spots import in_markup, is_piece
from ontomill.wrappers.methods.auto.backups import backups_for
from ontomill.wrappers.methods.auto.covering import Hypothesis
from ontomill.wrappers.methods.auto.fields import LearnedField, learn_side_by_side
from ontomill.wrappers.methods.auto.patterns.pattern import Clue
from ontomill.wrappers.methods.auto.search import Effort
from ontomill.wrappers.methods.auto.unlabelled import UNLABELLED_MARGIN, best_for_field, unlabelled_risk
from ontomill.wrappers.methods.json_paths.fields import JsonHypothesis, json_hypotheses, moved
from ontomill.wrappers.methods.registry import AUTO, FOR_RUNNING_TEXT, NoWrapperError, method_named
from ontomill.wrappers.page.document import UNSEEN_TAGS, Document, Value, shorten
from ontomill.wrappers.page.subject import Subject
from ontomill.wrappers.rules.base import FieldRule
from ontomill.wrappers.verification.field_checks import PEER_MARGIN, Backup, FieldCheck, home_of, teaser_of
from ontomill.wrappers.verification.profiles import Profile

RESTYLING_RISK = 1.2  # of a rule that needs a class or a position, beside one that reads data
MAX_JSON_RIVALS = 8


@dataclass(frozen=True, slots=True)
class FieldResult:
    rule: FieldRule
    choice: str  # the kind of rule and why
    check: FieldCheck
    mistake: str | None  # on the examples


@dataclass(frozen=True, slots=True)
class _Choice:
    rule: FieldRule
    why: str
    places: Sequence[Sequence[Value]]  # on each page
    backups: Sequence[Backup] = ()


class FieldLearner:
    def __init__(self, fields: Mapping[str, Sequence[Case]], method: str, unlabelled: Sequence[Document]) -> None:
        self._fields, self._method, self._unlabelled = fields, method, unlabelled
        self._in_markup = {name: shown for name, cases in fields.items() if (shown := _markup_cases(cases))}
        # Under another method, these serve only as backups.
        self._patterns = learn_side_by_side(self._in_markup, Effort(margin=UNLABELLED_MARGIN if unlabelled else 0))
        self._taken: set[Value] = set()

    def learn(self, name: str) -> FieldResult:
        """Raises `NoWrapperError`."""
        cases, patterns = self._fields[name], self._patterns.get(name)
        profile = Profile.of([[places[0].text for places in case.places] for case in cases])
        pattern = best_for_field(patterns.hypotheses, profile, self._unlabelled) if patterns else None
        if self._method == AUTO:
            choice = self._auto(name, profile, patterns, pattern)
        else:
            choice = self._classic(name, self._method)
            if patterns and pattern and pattern.verdict.risk <= _judged(cases, choice.rule).risk + PEER_MARGIN:
                choice = replace(choice, backups=backups_for(patterns.search, pattern, choice.rule))
        verdict, mistake = _judged(cases, choice.rule), _first_mistake(cases, choice.rule)
        if verdict.hits < USEFUL_SHARE * (verdict.hits + verdict.missed + verdict.wrong):
            raise NoWrapperError(f"the best rule {mistake}. Check that the examples mean the same thing.")
        placed = [(case, value) for case, values in zip(cases, choice.places, strict=True) for value in values]
        self._taken.update(value for _, value in placed)
        subjects = {case: Subject(case.index.document) for case in cases}
        check = FieldCheck(
            profile=profile,
            backups=tuple(choice.backups),
            homes=tuple(sorted({home_of(value) for _, value in placed})),
            in_teaser=any(teaser_of(value, subjects[case]) for case, value in placed),
        )
        return FieldResult(choice.rule, choice.why, check, mistake)

    def _auto(self, name: str, profile: Profile, patterns: LearnedField | None, pattern: Hypothesis | None) -> _Choice:
        cases = self._fields[name]
        paths = json_hypotheses(cases, name)[:MAX_JSON_RIVALS]
        risks = {path.rule: path.risk + unlabelled_risk(path.rule, profile, self._unlabelled) for path in paths}
        paths.sort(key=lambda path: risks[path.rule])
        if paths and (not pattern or not pattern.verdict.exact or _cuts_code(pattern)):
            return _json_choice(cases, paths, [])
        if _share_a_text(cases) and (not pattern or not pattern.verdict.exact or len(pattern.patterns) > 1):
            for method in FOR_RUNNING_TEXT:
                with suppress(NoWrapperError):
                    if _judged(cases, (choice := self._classic(name, method)).rule).exact:
                        return choice
        if not patterns or not pattern:
            raise NoWrapperError("nothing tells its values from the rest of the page.")
        backups = backups_for(patterns.search, pattern, pattern.rule)
        restyling = RESTYLING_RISK * bool(pattern.clues & (Clue.STYLE | Clue.POSITION))
        own_risk = pattern.risk + unlabelled_risk(pattern.rule, profile, self._unlabelled)
        if paths and risks[paths[0].rule] < own_risk + restyling:
            shown = Backup(rule=pattern.rule, positional=Clue.POSITION in pattern.clues)
            return _json_choice(cases, paths, [shown, *backups])
        in_data = [Backup(rule=path.rule, risk=round(max(path.risk - pattern.risk, 2), 1)) for path in paths[:1]]
        return _Choice(pattern.rule, pattern.explain(), patterns.search.located(pattern.rule), [*backups, *in_data])

    def _classic(self, name: str, method: str) -> _Choice:
        """Where a page shows a value in several places, the method is given the likeliest in turn."""
        if (cases := self._in_markup.get(name)) is None:
            raise NoWrapperError("its values stand only in the page's JSON. Use the method auto.")
        found, errors = [], []
        for examples in field_placings(cases, name, self._taken):
            try:
                rule = method_named(method).learn_field(examples)
            except NoWrapperError as error:
                errors.append(error)
                continue
            found.append((verdict := _judged(cases, rule), _Choice(rule, method, [page.values for page in examples])))
            if verdict.exact:
                break
        if not found:
            raise errors[0]
        return min(found, key=lambda option: option[0].missed + option[0].wrong)[1]


def _markup_cases(cases: Sequence[Case]) -> list[Case]:
    """None if a value stands only in JSON."""
    shown = [replace(case, places=list(map(in_markup, case.places))) for case in cases]
    return shown if all(all(case.places) for case in shown) else []


def _cuts_code(pattern: Hypothesis) -> bool:
    """Delimiters in a script or an attribute know nothing of JSON's escapes and order."""
    targets = (part.target for part in pattern.patterns if part.readout.cut)
    return any(at.part.startswith("@") or getattr(at.element, "tag", "") in UNSEEN_TAGS for at in targets)


def _share_a_text(cases: Collection[Case]) -> bool:
    """Whether some values stand nowhere alone, and are cut from one text."""
    cut = ([(at[0].node, at[0].part) for at in case.places if all(map(is_piece, at))] for case in cases)
    return any(len(set(texts)) < len(texts) for texts in cut)


def _json_choice(cases: Sequence[Case], paths: Sequence[JsonHypothesis], shown: Sequence[Backup]) -> _Choice:
    best = paths[0]
    elsewhere = [path for path in paths if path.leaf is not best.leaf][:1]
    backups = [*shown, *(Backup(rule=path.rule, risk=round(max(path.risk - best.risk, 2), 1)) for path in elsewhere)]
    for rule in moved(best):
        verdict = _judged(cases, rule)
        backups += [Backup(rule=rule, risk=4 if verdict.exact else 8, positional=True)] * (not verdict.missed)
    return _Choice(best.rule, "JSON path", [best.rule.find(case.index.document, case.scope) for case in cases], backups)


def _judged(cases: Sequence[Case], rule: FieldRule) -> Tally:
    return judge(cases, [rule.find(case.index.document, case.scope) for case in cases])


def _first_mistake(cases: Sequence[Case], rule: FieldRule) -> str | None:
    for case in cases:
        values = rule.find(case.index.document, case.scope)
        keys = set(map(case.key_of, values))
        if extra := next((value for value in values if case.key_of(value) not in case.wanted), None):
            return f"also finds {shorten(extra.text)!r} on {case.index.document.name}"
        if missed := next((places[0] for places in case.places if case.key_of(places[0]) not in keys), None):
            return f"misses {shorten(missed.text)!r} on {case.index.document.name}"
    return None
