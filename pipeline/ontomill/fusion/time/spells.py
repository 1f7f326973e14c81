"""The spells of one holder at one place, from its sightings in order of time."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import NamedTuple

from ontomill.fusion.settings import title_words
from ontomill.fusion.terms import Day, Term
from ontomill.fusion.time.sightings import APPOINTMENT, DEATH, DEPARTURE, FORMER, SEEN, SUCCESSOR, Sighting

ANOTHER_POST = "another post"
DAYS_OF_GRACE = 30  # Someone who has left is called by the old title for a while.
_DAYS_OF_NOTICE = 90  # between the news of a change and the date on which it is said to have come about
_DAYS_FOR_ONE_POST = 365  # "boss" and "chief executive" within this time are one post


class Step(NamedTuple):
    """A sighting as it bears on one pair of holder and place."""

    time: Day
    sighting: Sighting
    seat: str  # the post's usual title, if it has one holder at a time
    number: int  # of the sighting in the index

    @property
    def order(self) -> tuple[object, ...]:
        """Within one day: what has a date of its own, then what a page says holds, then what it says is over."""
        kind, is_dated = self.sighting.kind, bool(self.sighting.date)
        rank = {APPOINTMENT: 1, SEEN: 2, DEPARTURE: 0 if is_dated else 3, FORMER: 4}.get(kind, 5)
        return self.time, rank, not self.seat, self.sighting


@dataclass
class Spell:
    seat: str
    opened: Day | None  # None: it is only known to be over
    titles: set[str] = field(default_factory=set)
    predicates: set[Term] = field(default_factory=set)  # by which pages asserted it
    start: str = ""  # like `until`, only what a text gives
    until: str = ""
    seen: set[Day] = field(default_factory=set)
    end: Step | None = None
    reason: str = ""
    mourned: set[Day] = field(default_factory=set)  # the days of pages that reported its end

    def close(self, step: Step, reason: str) -> None:
        self.end, self.reason = step, reason
        self.until = step.sighting.date if reason in (DEPARTURE, DEATH) else ""
        self.mourned.add(step.sighting.day if reason == DEPARTURE else -1)

    def entitle(self, step: Step) -> None:
        if title := step.seat or ("" if self.seat else " ".join(step.sighting.title.split())):
            self.titles.add(title)

    def is_called(self, title: str) -> bool:
        return title_words(title) in map(title_words, self.titles)


def spells_of(steps: Iterable[Step]) -> list[Spell]:
    spells: list[Spell] = []
    death: Step | None = None
    for step in sorted(steps, key=lambda step: step.order):
        sighting = step.sighting
        if sighting.kind in (SEEN, APPOINTMENT):
            spell = (spells[-1] if death and spells else None) or _continued(spells, step) or _opened(spells, step)
            spell.predicates.update([sighting.predicate] if sighting.kind == SEEN else ())
            if not spell.end:
                spell.entitle(step)
                spell.seen.update([sighting.day] if sighting.day and not death else ())
        elif sighting.kind == DEATH:
            death = death or step
        elif not (death and spells):
            _end(spells, step)
        for spell in spells if death else ():
            if death and not spell.end:
                spell.close(death, DEATH)
    return spells


def _continued(spells: list[Spell], step: Step) -> Spell | None:
    sighting, current = step.sighting, [spell for spell in spells if not spell.end]
    is_start = sighting.kind == APPOINTMENT and bool(sighting.date)
    same = next((spell for spell in current if spell.seat == step.seat), None)
    if same and not step.seat and is_start and sighting.title and same.titles and not same.is_called(sighting.title):
        same.close(step, ANOTHER_POST)
        return None
    if same:
        if is_start and not same.start and step.time - (same.opened or 0) <= _DAYS_OF_NOTICE:
            same.start = sighting.date
        return same
    if current and not step.seat and not (is_start and sighting.title):
        return current[-1]
    for spell in reversed(spells):
        if spell.end and not is_start and (spell.seat == step.seat or not (spell.seat and step.seat)):
            grace = DAYS_OF_GRACE if spell.reason == DEPARTURE and sighting.kind == SEEN else -1
            if sighting.day in spell.mourned or step.time <= spell.end.time + grace:
                return spell
    if plain := next((spell for spell in current if not spell.seat), None):
        is_recent = step.time - max(plain.seen, default=0) <= _DAYS_FOR_ONE_POST
        if not is_start and (not plain.titles or (is_recent and sighting.kind == SEEN)):
            plain.seat, plain.titles = step.seat, set()
            return plain
        plain.close(step, ANOTHER_POST)
    return None


def _opened(spells: list[Spell], step: Step) -> Spell:
    spells.append(Spell(step.seat, step.time, start=step.sighting.date))
    return spells[-1]


def _end(spells: list[Spell], step: Step) -> None:
    sighting = step.sighting
    ending = [spell for spell in spells if not spell.end and _is_ended_by(spell, step, spells)]
    for spell in ending:
        spell.close(step, sighting.kind)
    if ending or sighting.kind == SUCCESSOR:
        return
    earlier = [spell for spell in spells if spell.end and (spell.seat == step.seat or not (spell.seat and step.seat))]
    if earlier:
        spell = earlier[-1]
        spell.mourned.add(sighting.day if sighting.kind == DEPARTURE else -1)
        if sighting.date and not spell.until and spell.end and step.time - spell.end.time <= _DAYS_OF_NOTICE:
            spell.until = sighting.date
    elif sighting.title or step.seat or not spells:
        spells.append(spell := Spell(step.seat, None))
        spell.entitle(step)
        spell.close(step, sighting.kind)


def _is_ended_by(spell: Spell, step: Step, spells: list[Spell]) -> bool:
    sighting = step.sighting
    if step.seat and (spell.seat or sighting.kind == SUCCESSOR):
        return spell.seat == step.seat
    if step.seat and any(other.seat == step.seat for other in spells):
        return False  # That post is known, and this is another.
    is_other_title = bool(spell.titles) and not spell.is_called(step.seat or sighting.title)
    if sighting.kind == FORMER:  # "A former analyst at the bank, she is now its treasurer."
        return not (is_other_title and (sighting.day in spell.seen or bool(spell.seat and sighting.title)))
    return not (is_other_title and sighting.title and sum(not other.end for other in spells) > 1)
