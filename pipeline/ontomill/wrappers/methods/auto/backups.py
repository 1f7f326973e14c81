"""Other ways to a field's values, each made to survive a kind of redesign."""

from collections.abc import Sequence
from contextlib import suppress

from ontomill.wrappers.learning.alignment import ListCase
from ontomill.wrappers.methods.auto.covering import FieldSearch, Hypothesis
from ontomill.wrappers.methods.auto.fields import learn_elsewhere
from ontomill.wrappers.methods.auto.lists import LearnedList, learn_list, reproduced_share
from ontomill.wrappers.methods.auto.patterns.pattern import Clue
from ontomill.wrappers.methods.auto.search import Effort
from ontomill.wrappers.methods.auto.untagging import without_tags
from ontomill.wrappers.methods.registry import NoWrapperError
from ontomill.wrappers.rules.base import FieldRule, RecordRule
from ontomill.wrappers.verification.field_checks import Backup

MAX_BACKUP_TRIALS = 100
MAX_BACKUP_RISK = 10.0  # past this, a rule has only memorised the examples
# What each backup must do without: class names, captions, both, and the names of tags.
_HANDICAPS = (Clue.STYLE, Clue.LABEL, Clue.STYLE | Clue.LABEL, Clue.TAGS | Clue.STYLE)
RECORDS_BACKUP_SHARE = 0.6
UNTAGGED_RISK = 1.5


def backups_for(search: FieldSearch, chosen: Hypothesis, rule: FieldRule) -> tuple[Backup, ...]:
    """`rule` is the field's own, which another method may have made."""
    found, mistakes = [chosen], chosen.verdict.missed + chosen.verdict.wrong
    for banned in _HANDICAPS:
        if chosen.clues & banned:
            found += search.hypotheses(Effort(banned, MAX_BACKUP_TRIALS, margin=0))[:1]
    taken = {value for values in search.located(chosen.rule) for value in values}
    if elsewhere := learn_elsewhere(search, taken, Effort(Clue.STYLE, MAX_BACKUP_TRIALS // 2, margin=0)):
        found += elsewhere.hypotheses[:1]
    for other in [other for other in found if Clue.STYLE in other.clues][:1]:
        if (verdict := search.judge(loose := without_tags(other.rule))).exact:
            verdict.extra_risk += UNTAGGED_RISK
            found.append(Hypothesis(loose, other.patterns, verdict))
    as_good = (other for other in found if other.verdict.missed + other.verdict.wrong <= mistakes)
    by_rule = {other.rule.describe(): other for other in as_good if other.risk <= chosen.risk + MAX_BACKUP_RISK}
    by_rule.pop(rule.describe(), None)
    return tuple(
        Backup(rule=other.rule, risk=round(other.risk - chosen.risk, 1), positional=Clue.POSITION in other.clues)
        for other in sorted(by_rule.values(), key=lambda other: other.risk)
    )


def record_backups(pages: Sequence[ListCase], found: LearnedList, rule: RecordRule) -> tuple[RecordRule, ...]:
    """One that needs no class names and one that needs no tags, if they come near the rule on the examples."""
    candidates = [found.rule, without_tags(found.rule)]
    with suppress(NoWrapperError):
        candidates.insert(1, learn_list(pages, Effort(Clue.STYLE, MAX_BACKUP_TRIALS, margin=0)).rule)
    least = RECORDS_BACKUP_SHARE * reproduced_share(rule, pages)
    distinct = {other.describe(): other for other in candidates if other != rule}
    return tuple(other for other in distinct.values() if reproduced_share(other, pages) >= least)
