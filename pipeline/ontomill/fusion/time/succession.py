"""Posts that have one holder at a time: who was seen in one when, and who followed whom."""

from collections.abc import Iterable, Iterator
from itertools import groupby, zip_longest

from ontomill.fusion.index import Index, Row
from ontomill.fusion.terms import LAST_DAY, Term
from ontomill.fusion.time.sightings import APPOINTMENT, DEATH, SEEN, SUCCESSOR, Sighting
from ontomill.fusion.time.spells import DAYS_OF_GRACE, Step

_DAYS_BETWEEN_STINTS = 180  # Only in a gap this long can someone else have held the post.
_DAYS_OF_RIVALRY = 90  # Of two who are seen in a post by turns, one has it once the other has been absent this long.


def stints_of(holder: Term, place: Term, steps: Iterable[Step]) -> Iterator[Row]:
    """Runs of sightings in one post. They depend on no other holder, so that a change reaches rivals and stops."""
    listed = sorted(steps, key=lambda step: (step.seat, step.order))
    death = min((step.time for step in listed if step.sighting.kind == DEATH), default=LAST_DAY)
    endings = {(s.sighting.day, s.seat) for s in listed if s.sighting.kind not in (SEEN, APPOINTMENT)}

    def counts(step: Step) -> bool:
        is_belied = not step.sighting.date and not endings.isdisjoint({(step.time, step.seat), (step.time, "")})
        return (
            bool(step.seat) and step.sighting.kind in (SEEN, APPOINTMENT) and 0 < step.time <= death and not is_belied
        )

    for seat, in_seat in groupby(filter(counts, listed), key=lambda step: step.seat):
        runs: list[list[Step]] = []
        for step in in_seat:
            if not runs or step.time - runs[-1][-1].time > _DAYS_BETWEEN_STINTS:
                runs.append([])
            runs[-1].append(step)
        for run in runs:
            yield holder, place, seat, run[0].time, run[-1].time, int(bool(run[0].sighting.date)), run[0].number


def successions(index: Index, holder: Term, place: Term, seats: Iterable[str]) -> Iterator[Step]:
    """A step for each of the holder's stints after which someone else had the post."""
    rivals = "SELECT first, sighting FROM stint WHERE place = ?1 AND seat = ?2 AND holder != ?3 AND "
    queries = (
        # Appointed while the holder was still called by the title; first seen afterwards; seen for much longer.
        f"is_appointed AND first > max(?4, ?5 - {DAYS_OF_GRACE}) AND first <= ?5 AND ?6 ORDER BY first, holder",
        "first > ?5 AND first < ?6 ORDER BY first, holder",
        f"last > ?5 + {_DAYS_OF_RIVALRY} AND last < ?6 AND +first <= ?5 ORDER BY last, holder",
    )
    for seat in seats:
        sql = "SELECT first, last FROM stint WHERE holder = ? AND place = ? AND seat = ? ORDER BY first"
        own = index.rows(sql, holder, place, seat)
        for (first, last), following in zip_longest(own, own[1:]):
            values = (place, seat, holder, first, last, following[0] if following else LAST_DAY)
            found = (row for query in queries for row in index.rows(f"{rivals}{query} LIMIT 1", *values))
            if rival := next(found, None):
                time = max(rival[0], last)
                yield Step(time, Sighting(holder, place, "", "", SUCCESSOR, "", time), seat, rival[1])


def rivals_of(index: Index, changed_stints: Iterable[Row]) -> set[Term]:
    """The holders on whose spells these stints can bear: not those that were over before."""
    earliest: dict[tuple[Term, str], int] = {}
    for _, place, seat, first, *_ in changed_stints:
        earliest[place, seat] = min(first, earliest.get((place, seat), LAST_DAY))
    spells = "SELECT holder FROM spell WHERE place = ?1 AND seat = ?2 AND closed"
    stints = "SELECT holder FROM stint WHERE place = ?1 AND seat = ?2 AND last >= ?3"
    sql = f"{spells} IS NULL UNION {spells} >= ?3 UNION {stints}"
    return {holder for post, first in earliest.items() for holder in index.column(sql, *post, first)}
