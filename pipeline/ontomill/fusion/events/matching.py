"""When two reports may be of one event: they share a key, their times overlap, and nothing in them differs."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import combinations, product
from typing import NamedTuple

from ontomill.fusion.corrections import MERGE_EVENTS
from ontomill.fusion.events.reports import Report
from ontomill.fusion.settings import Settings, title_words
from ontomill.fusion.spelling import words_of
from ontomill.fusion.terms import HOLDS_OFFICE, LAST_DAY, UNDATED, WORKS_FOR, Day, Term, days_of, number_for

SAME_PARTIES, SAME_SENTENCE, CORRECTED = "the same parties", "the same sentence", "a correction"
ANY_TIME = (UNDATED, LAST_DAY)
_SIDES = ("actor", "affected", "party", "speaker")
_DAYS_TO_CARRY_OUT = 540  # of a plan
_DAYS_FOR_COPIES = 30
_MIN_WORDS_SAID = 5
_EMPTY_WORDS = frozenset({"a", "an", "and", "for", "her", "his", "in", "of", "on", "their", "to", "with"})


@dataclass(frozen=True)
class Habit:
    """How events of a class are told apart. With no `subject`, it takes two things in common."""

    days_in_news: int = 3  # how long after it a report may come that gives no date
    subject: str = ""  # the role in which one person or organization is enough
    by_place: bool = False  # the same town at the same time is enough
    slack: int = 0  # days by which reports may differ on its date
    telling: tuple[str, ...] = (*_SIDES, "matter")  # roles in which a difference means another event


_LEGAL_STEP = Habit(30, "affected", telling=("affected",))
_HABITS = {
    **dict.fromkeys(
        ("Arrest", "Charge", "Conviction", "Acquittal", "Sentencing", "Liberation", "Abduction"), _LEGAL_STEP
    ),
    **dict.fromkeys(("Appointment", "Departure"), Habit(90, "affected", slack=1)),
    **dict.fromkeys(("Layoff", "Recall", "Closure"), Habit(14, "actor", slack=1)),
    **dict.fromkeys(("Attack", "Accident", "Protest"), Habit(2, by_place=True)),
    **dict.fromkeys(("Funding", "Agreement", "Lawsuit", "Award", "Enactment", "Launch"), Habit(14)),
    "Acquisition": Habit(730, "affected", slack=180, telling=_SIDES),
    "Merger": Habit(730, slack=180, telling=_SIDES),
    "Bankruptcy": Habit(180, "affected", slack=3, telling=("affected",)),
    "Investigation": Habit(30),
    "Earnings": Habit(3, "actor"),
    "Death": Habit(3, "affected", by_place=True, telling=("affected",)),
    "Injury": Habit(3, "affected", by_place=True, telling=("affected",)),
    "Disaster": Habit(14, by_place=True, telling=("matter",)),
    "Spill": Habit(7, by_place=True, telling=("substance", "into")),
    "Statement": Habit(_DAYS_FOR_COPIES, slack=1, telling=("speaker",)),
}
_DEATH_OF_A_PERSON = Habit(36_500, "affected", slack=3, telling=("affected",))


class Traits(NamedTuple):
    """All that can set a report against another."""

    dated: tuple[Day, Day]
    places: tuple[tuple[Term, ...], ...]
    roles: tuple[tuple[str, frozenset[str]], ...]


class Candidate(NamedTuple):
    """A report, ready to be compared."""

    report: Report
    time: tuple[Day, Day]
    traits: Traits
    keys: dict[int, tuple[str, tuple[Day, Day]]]  # each with the reason that it stands for, and when it holds

    @classmethod
    def of(cls, report: Report, settings: Settings) -> "Candidate":
        description = _Description(report, settings)
        return cls(report, description.time, description.traits, description.keys)


class _Description:
    def __init__(self, report: Report, settings: Settings) -> None:
        self.report = report
        names = settings.event_classes.get(report.event_class, ())
        self._known_as = next((name for name in names if name in _HABITS or name == "Visit"), "")
        self._family = "Statement" if self._known_as == "Statement" else report.event_class
        is_death = self._known_as == "Death" and any(r.name == "affected" and r.kind == "person" for r in report.roles)
        self._habit = habit = _DEATH_OF_A_PERSON if is_death else _HABITS.get(self._known_as, Habit())
        first, last = days_of(report.date)
        is_dated = bool(first) and report.status == "asserted"
        dated = (first - habit.slack, last + habit.slack) if is_dated else ANY_TIME
        self.time = dated if is_dated or not report.day else (report.day - habit.days_in_news, report.day)
        if report.status == "planned" and report.day:
            wait = _DAYS_TO_CARRY_OUT if habit.days_in_news >= _DAYS_FOR_COPIES else habit.days_in_news
            self.time = (report.day, max(report.day + wait, last))
        self._matter = frozenset(_matter_words(report, settings, self._known_as))
        told = ((role, self._matter if role == "matter" else report.named_in(role)) for role in habit.telling)
        self.traits = Traits(dated, report.places, tuple((role, values) for role, values in told if values))
        self.keys = {number_for(*key): (reason, time) for reason, time, key in self._keys()}

    def _keys(self) -> Iterator[tuple[str, tuple[Day, Day], tuple[object, ...]]]:
        report = self.report
        yield from ((CORRECTED, ANY_TIME, (group,)) for group in report.groups(MERGE_EVENTS))
        if not report.can_join:
            return
        yield SAME_PARTIES, ANY_TIME, (report.iri,)
        if self._known_as == "Statement":
            said = [words for words in map(words_of, report.texts("content")) if len(words) >= _MIN_WORDS_SAID]
            for speaker, words in product(report.named_in("speaker"), said):
                yield "the same speaker and words", self.time, (speaker, words)
            return
        about = sorted((role.name, role.value if role.kind else role.text) for role in report.roles)
        days = (report.day - _DAYS_FOR_COPIES, report.day) if report.day else ANY_TIME
        yield SAME_SENTENCE, days, (self._family, report.wording, report.trigger, about)
        if self.time[1] - self.time[0] <= self._habit.days_in_news or self._habit.days_in_news >= _DAYS_FOR_COPIES:
            yield from ((reason, self.time, (self._family, *key)) for reason, key in self._features())
        elif report.status == "planned" or (self._known_as == "Disaster" and len(report.date) > len("YYYY")):
            yield from ((reason, self.time, (self._family, *key)) for reason, key in self._features() if report.day)

    def _features(self) -> Iterator[tuple[str, tuple[object, ...]]]:
        report, habit = self.report, self._habit
        sides = sorted({(role.name, role.value) for role in report.roles if role.name in _SIDES and role.kind})
        for role in report.roles:
            if role.name == habit.subject and role.kind in ("person", "organization"):
                yield f"the same {role.kind}", (role.name, role.value)
        yield from (("the same participants", pair) for pair in combinations(sides[:8], 2))
        details: list[object] = [role.value for role in report.roles if role.name == "sum"]
        details += [sorted(self._matter)] if self._matter else []
        details += [around[0] for around in report.places if self._known_as == "Visit"]
        yield from (("the same participant and subject", pair) for pair in product(sides, details))
        has_toll = any(count.isdigit() and int(count) > 1 for count in report.texts("count"))
        if habit.by_place and (has_toll or self._known_as not in ("Death", "Injury")):
            wide = {place for around in report.places for place in around}
            yield from (
                ("the same place", (place,)) for place in (wide if self._known_as == "Disaster" else report.towns)
            )


def overlap(first: tuple[Day, Day], second: tuple[Day, Day]) -> bool:
    return first[0] <= second[1] and second[0] <= first[1]


def differ(first: Traits, second: Traits) -> bool:
    if not overlap(first.dated, second.dated):
        return True
    places = list(product(first.places, second.places))
    if places and not any(one[0] in other or other[0] in one for one, other in places):
        return True
    return any(
        not _agree(role, values, others)
        for (role, values), (same, others) in product(first.roles, second.roles)
        if role == same
    )


def _agree(role: str, first: frozenset[str], second: frozenset[str]) -> bool:
    if role == "party":
        return first <= second or second <= first
    if role == "matter":  # "quake" and "earthquake", "flood" and "flooding"
        return any(a == b or (min(len(a), len(b)) > 3 and (a in b or b in a)) for a, b in product(first, second))
    return not first.isdisjoint(second)


def _matter_words(report: Report, settings: Settings, known_as: str) -> Iterator[str]:
    for matter in report.texts("matter") or [report.trigger] * (known_as == "Disaster"):
        seats = (settings.seat(family, "", matter) for family in (WORKS_FOR, HOLDS_OFFICE))
        if known_as in ("Appointment", "Departure") and (seat := next(filter(None, seats), "")):
            yield seat
        else:
            yield from (word for word in title_words(matter) if word not in _EMPTY_WORDS)
