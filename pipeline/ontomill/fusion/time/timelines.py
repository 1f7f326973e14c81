"""Keeps each holder's spells up to date, with the posts and the ended facts that follow from them."""

import json
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from functools import cache, partial

from ontomill.fusion.index import Index, Row, packed
from ontomill.fusion.settings import Settings, title_words
from ontomill.fusion.terms import (
    HOLDS_OFFICE,
    LABEL,
    TYPE,
    WORKS_FOR,
    Day,
    Term,
    Triple,
    date_literal,
    literal,
    named,
    number_for,
    written,
)
from ontomill.fusion.time.sightings import DEATH, DEPARTURE, FORMER, SEEN, Sighting
from ontomill.fusion.time.spells import DAYS_OF_GRACE, Spell, Step, spells_of
from ontomill.fusion.time.succession import rivals_of, stints_of, successions

POST_NAMESPACE = "urn:ontomill:post:"
_POST_FAMILIES = (WORKS_FOR, HOLDS_OFFICE)
_LEFT_BY_DEPARTURE = (*_POST_FAMILIES, named("om:memberOf"))
_DATES = tuple(named(f"om:{name}") for name in ("from", "until", "firstSeen", "lastSeen"))

Pair = tuple[Term, Term]  # a place and a family of properties


@dataclass
class TimeChange:
    posts: set[Triple] = field(default_factory=set)  # that now hold
    outdated: set[Triple] = field(default_factory=set)  # about posts, and no longer true
    facts: set[Triple] = field(default_factory=set)  # that have ended, or hold again


def update_timelines(index: Index, settings: Settings, holders: set[Term], now: int) -> TimeChange:
    steps = {holder: _steps(index, settings, holder) for holder in holders}
    changed_stints: set[Row] = set()
    for holder, by_pair in steps.items():
        stints = (row for (place, _), own in by_pair.items() for row in stints_of(holder, place, own))
        changed_stints |= index.replace("stint", "holder", holder, {row[:4]: row for row in sorted(stints)}.values())
    steps |= {holder: _steps(index, settings, holder) for holder in rivals_of(index, changed_stints) - holders}
    change = TimeChange()
    for holder, by_pair in steps.items():
        spells = {
            pair: spells_of([*own, *successions(index, holder, pair[0], {step.seat for step in own} - {""})])
            for pair, own in by_pair.items()
        }
        rows = {row for pair, own in spells.items() for row in _spell_rows(holder, pair, own)}
        changed = index.replace("spell", "holder", holder, rows)
        new, old = (set(post_triples(some)) for some in (changed & rows, changed - rows))
        change.posts |= new - old
        change.outdated |= old - new
        change.facts |= _keep_ended(index, holder, dict(_ended(holder, spells, settings)), now)
    return change


def _steps(index: Index, settings: Settings, holder: Term) -> dict[Pair, list[Step]]:
    stored = index.rows("SELECT * FROM sighting WHERE holder = ?", holder)
    sightings = sorted((Sighting._make(row[1:]), row[0]) for row in stored)
    by_pair: dict[Pair, list[Step]] = defaultdict(list)

    def add(pair: Pair, sighting: Sighting, number: int) -> None:
        seat = settings.seat(pair[1], sighting.predicate, sighting.title)
        by_pair[pair].append(Step(sighting.time, sighting, seat, number))

    for sighting, number in sightings:
        if sighting.kind in (SEEN, FORMER):
            add((sighting.place, settings.families.get(sighting.predicate, sighting.predicate)), sighting, number)
    stated = {pair: list(steps) for pair, steps in by_pair.items()}
    days_with_title = cache(partial(_days_with_title, stated, settings))
    for sighting, number in sightings:
        if sighting.kind not in (SEEN, FORMER, DEATH):
            for pair in _pairs_meant(sighting, stated, days_with_title):
                add(pair, sighting, number)
    for sighting, number in sightings:
        for pair in by_pair if sighting.kind == DEATH else ():
            add(pair, sighting, number)
    return by_pair


def _pairs_meant(
    change: Sighting, stated: Iterable[Pair], days_with_title: Callable[[str], dict[Pair, set[Day]]]
) -> list[Pair]:
    """Of an appointment or a departure. If it names no place, the one that its title or its day points to."""
    families = _LEFT_BY_DEPARTURE if change.kind == DEPARTURE else _POST_FAMILIES
    if change.place:
        known = [pair for pair in stated if pair[0] == change.place and pair[1] in families]
        return known or [(change.place, change.predicate)]
    posts = days_with_title(change.title)
    # "He stepped down last year" is not about the post that the same page gives him now.
    day = change.day if change.title or change.day - change.time <= DAYS_OF_GRACE else change.time
    that_day = [pair for pair, days in posts.items() if day in days]
    before = [pair for pair, days in posts.items() if any(one <= day for one in days)]
    meant = that_day or (before if change.kind == DEPARTURE else [])
    return meant if len(meant) == 1 else []


def _days_with_title(stated: Mapping[Pair, list[Step]], settings: Settings, title: str) -> dict[Pair, set[Day]]:
    """On which the holder was seen in each post under this title; under any, if it is empty."""

    def days(steps: list[Step], seat: str) -> set[Day]:
        if seat:
            return {step.time for step in steps if step.seat == seat}
        return {step.time for step in steps if not title or title_words(step.sighting.title) == title_words(title)}

    posts = {pair: steps for pair, steps in stated.items() if pair[1] in _POST_FAMILIES}
    return {pair: days(steps, title and settings.seat(pair[1], "", title)) for pair, steps in posts.items()}


def _spell_rows(holder: Term, pair: Pair, spells: list[Spell]) -> Iterator[Row]:
    counts: Counter[str] = Counter()
    for spell in spells:
        counts[spell.seat] += 1
        number = number_for(holder, pair, spell.seat, counts[spell.seat])
        post = f"<{POST_NAMESPACE}{number:016x}>" if pair[1] in _POST_FAMILIES and pair[0][0] == "<" else ""
        seen = (min(spell.seen, default=0), max(spell.seen, default=0))
        end = (spell.end.time, spell.reason, spell.end.number) if spell.end else (None, "", None)
        lists = (packed(sorted(spell.titles)), packed(sorted(spell.predicates)))
        yield holder, *pair, spell.seat, post, *lists, spell.start, spell.until, *seen, spell.opened, *end


def post_triples(spells: Iterable[Row]) -> Iterator[Triple]:
    for holder, place, _, _, post, titles, _, start, until, first_seen, last_seen, _, _, reason, _ in spells:
        if not post:
            continue
        yield from (
            (post, TYPE, named("om:Post")),
            (post, named("om:holder"), holder),
            (post, named("om:postAt"), place),
        )
        yield post, LABEL, literal(": ".join(["Post", *json.loads(titles)[:1]]))
        yield from ((post, named("om:postTitle"), literal(title)) for title in json.loads(titles))
        dates = (start, until, written(first_seen), written(last_seen))
        yield from (
            (post, predicate, date_literal(date)) for predicate, date in zip(_DATES, dates, strict=True) if date
        )
        if reason:
            yield post, named("om:endedBy"), literal(reason)


def _ended(holder: Term, spells: Mapping[Pair, list[Spell]], settings: Settings) -> Iterator[tuple[Triple, Row]]:
    """A job goes on while any spell at that employer does, but a post with one holder only while its own does."""
    for (place, _), own in spells.items():
        for predicate in {predicate for spell in own for predicate in spell.predicates}:
            bearing = [one for one in own if predicate in one.predicates or predicate not in settings.one_holder]
            ends = [(spell.end.time, spell.reason, spell.end.number) for spell in bearing if spell.end]
            if len(ends) == len(bearing):
                yield (holder, predicate, place), max(ends)
                if predicate in settings.inverses:
                    yield (place, settings.inverses[predicate], holder), max(ends)


def _keep_ended(index: Index, holder: Term, ended: Mapping[Triple, Row], now: int) -> set[Triple]:
    times = {
        row[:3]: row[3]
        for row in index.rows("SELECT subject, predicate, value, at FROM ended WHERE holder = ?", holder)
    }
    if ended or times:
        rows = ((*triple, holder, *end, times.get(triple, now)) for triple, end in ended.items())
        index.replace("ended", "holder", holder, rows)
    return ended.keys() ^ times.keys()
