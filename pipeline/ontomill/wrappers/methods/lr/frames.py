"""Finds the head, tail, opening and closing delimiters that keep false matches of left delimiters out of a scan."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import islice

from ontomill.wrappers.methods.lr.candidates import Candidate, guard_candidates
from ontomill.wrappers.methods.lr.gaps import Gap
from ontomill.wrappers.methods.lr.scanning import Frame

MAX_GUARD_CANDIDATES = 600  # tested for each of the four delimiters
_HEADS_TRIED = 6
_OPENINGS_TRIED = 4
_CLOSINGS_TRIED = 6
_NONE = Candidate(0.0, "")


@dataclass(frozen=True, slots=True)
class Approach:
    """A gap in which a tuple may begin, with the delimiters that the scan looks for there."""

    source: str
    start: int
    is_head: bool
    sought: tuple[str, ...]
    goal: int | None  # where the proper match begins; None in a page's tail
    value_start: int  # a head or an opening must end by here, since the value differs on other pages

    @classmethod
    def of(cls, gap: Gap, lefts: Sequence[str]) -> "Approach":
        goal = gap.proper_match(lefts[gap.following.column]) if gap.following else None
        return cls(gap.source, gap.start, gap.is_head, tuple(lefts[index] for index in gap.choices.all), goal, gap.end)

    @property
    def end(self) -> int:
        return self.value_start if self.goal is None else self.goal

    def past_false_matches(self) -> int:
        """The first position from which the scan meets no false match."""
        last = max(self.source.rfind(text, self.start, self.end + len(text) - 1) for text in self.sought)
        return max(self.start, last + 1)

    def first_match(self) -> int:
        found = (self.source.find(text, self.start) for text in self.sought)
        return min((position for position in found if position >= 0), default=len(self.source))

    def is_clear(self) -> bool:
        return self.first_match() >= self.end

    def after(self, delimiter: str) -> "Approach":
        found = self.source.find(delimiter, self.start)
        return replace(self, start=len(self.source) if found < 0 else found)

    def meets(self, delimiter: str, latest: int) -> bool:
        return self.source.find(delimiter, self.start, latest + len(delimiter)) >= 0


def cheapest_frame(
    approaches: Sequence[Approach], head_and_tail: bool, open_and_close: bool
) -> tuple[float, Frame] | None:
    found = []
    inner_frames = _openings(approaches, head_and_tail) if open_and_close else [(0.0, Frame(), approaches)]
    for cost, frame, rest in islice(inner_frames, _OPENINGS_TRIED):
        if all(approach.is_clear() for approach in rest):
            found.append((cost, frame))
            break
        if head_and_tail and (pair := _head_and_tail(rest, frame)):
            head, tail = pair
            found.append((cost + head.cost + tail.cost, replace(frame, head=head.text, tail=tail.text)))
    return min(found, key=lambda option: option[0], default=None)


def _guards(source: str, earliest: int, latest: int, near_end: bool) -> list[Candidate]:
    return guard_candidates(source, earliest, latest, near_end)[:MAX_GUARD_CANDIDATES]


def _is_inner(approach: Approach) -> bool:
    return not approach.is_head and approach.goal is not None


def _openings(approaches: Sequence[Approach], has_head: bool) -> Iterator[tuple[float, Frame, Sequence[Approach]]]:
    """Opening and closing delimiters that are right between tuples, with what they leave to a head and a tail."""
    binding = [approach for approach in approaches if _is_inner(approach) or not has_head]
    if all(approach.is_clear() for approach in binding):
        yield 0.0, Frame(), approaches
    zones = [(approach, approach.past_false_matches()) for approach in approaches if approach.goal is not None]
    seed, earliest = min(zones, key=lambda zone: zone[0].end - zone[1])
    openings = [
        opening
        for opening in _guards(seed.source[: seed.value_start], earliest, seed.end, near_end=True)
        if all(replace(approach, start=start).meets(opening.text, approach.end) for approach, start in zones)
    ]
    for closing in _closings(approaches):
        for opening in openings:
            opened = (_opened(approach, opening.text, closing.text) for approach in binding)
            if all(approach and approach.is_clear() for approach in opened):
                rest = [_opened(approach, opening.text, closing.text) for approach in approaches]
                if all(rest):
                    frame = Frame(open=opening.text, close=closing.text)
                    yield opening.cost + closing.cost, frame, [approach for approach in rest if approach]


def _opened(approach: Approach, opening: str, closing: str) -> Approach | None:
    """The same gap as a search for the opening delimiter."""
    closed = approach if approach.is_head else approach.after(closing)
    if approach.goal is None:
        return replace(closed, sought=(opening,), value_start=len(closed.source))
    goal = closed.source.find(opening, closed.past_false_matches(), approach.goal + len(opening))
    return replace(closed, sought=(opening,), goal=goal) if goal >= 0 else None


def _closings(approaches: Sequence[Approach]) -> Iterator[Candidate]:
    """Those that stand after the false matches come first, since only they can change what the scan meets."""
    yield _NONE
    after_tuples = [approach for approach in approaches if not approach.is_head]
    seed = max(after_tuples, key=lambda approach: (approach.goal is not None, not approach.is_clear()))
    earliest = seed.past_false_matches() if seed.goal is not None else seed.start
    valid = (
        closing
        for closing in _guards(seed.source, earliest, seed.end, near_end=False)
        if not seed.meets(closing.text, earliest - 1)
        and all(approach.meets(closing.text, approach.end) for approach in after_tuples)
    )
    yield from islice(valid, _CLOSINGS_TRIED)


def _head_and_tail(approaches: Sequence[Approach], frame: Frame) -> tuple[Candidate, Candidate] | None:
    for head in islice(_heads(approaches), _HEADS_TRIED):
        rest = [approach.after(head.text) if approach.is_head else approach for approach in approaches]
        if tail := next(_tails(rest), None):
            return head, tail
    return None


def _heads(approaches: Sequence[Approach]) -> Iterator[Candidate]:
    heads = [approach for approach in approaches if approach.is_head and approach.goal is not None]
    if all(approach.is_clear() for approach in heads):
        yield _NONE
    zones = [(approach, approach.past_false_matches()) for approach in heads]
    seed, earliest = min(zones, key=lambda zone: zone[0].end - zone[1])
    for head in _guards(seed.source[: seed.value_start], earliest, seed.end, near_end=True):
        if all(start <= approach.source.find(head.text) <= approach.end for approach, start in zones):
            yield head


def _tails(approaches: Sequence[Approach]) -> Iterator[Candidate]:
    before_values = [approach for approach in approaches if approach.goal is not None]
    tails = [(approach, approach.first_match()) for approach in approaches if approach.goal is None]
    misled = [(approach, match) for approach, match in tails if match < approach.end]
    if not misled:
        yield _NONE
        return
    # On a page with no values the tail may be missing, as the scan then gives nothing.
    stopping = [(approach, match) for approach, match in tails if not approach.is_head or match < approach.end]
    seed, latest = min(misled, key=lambda tail: tail[1] - tail[0].start)
    for tail in _guards(seed.source, seed.start, latest, near_end=False):
        stops_in_time = all(approach.meets(tail.text, match) for approach, match in stopping)
        if stops_in_time and not any(approach.meets(tail.text, approach.end) for approach in before_values):
            yield tail
