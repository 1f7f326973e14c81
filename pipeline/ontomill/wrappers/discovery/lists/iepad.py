"""IEPAD (Chang and Lui): a list is a maximal repeat of the page's token string that is regular and compact."""

from collections import Counter
from collections.abc import Iterator
from itertools import pairwise
from statistics import fmean, median

from rapidfuzz.distance import LCSseq, Prefix

from ontomill.wrappers.discovery.alignment import align
from ontomill.wrappers.discovery.outline import NUMBER, WORDS, Node, Outline, Run

MAX_REPEAT_LENGTH = 48  # tokens; a longer repeat is known by its start
MAX_REPEATS = 300  # those that cover most of the page are examined
MAX_ALIGNED_RECORDS = 30

_SHORTEST_REPEAT = 2
_MOST_VARIATION = 0.5  # the standard deviation of the gaps between occurrences, over their mean
_LEAST_DENSITY = 0.1  # the share of a stretch that the occurrences cover
_WIDE_GAP = 2.5  # times the median gap
_LEAST_MATCH = 0.6


def find_record_lists(outline: Outline) -> Iterator[list[Run]]:
    tokens = outline.tokens.replace(NUMBER, WORDS)
    owners = _owners(outline)
    seen: set[tuple[Node, ...]] = set()
    repeats = sorted(maximal_repeats(tokens), key=lambda repeat: -repeat[0] * len(repeat[1]))
    for length, starts in repeats[:MAX_REPEATS]:
        for stretch in _regular_stretches(sorted(starts)):
            if length * (len(stretch) - 1) >= _LEAST_DENSITY * (stretch[-1] - stretch[0]):
                for heads in _record_heads([owners[start] for start in stretch]):
                    if heads not in seen:
                        seen.add(heads)
                        yield from filter(None, [_matching(outline, _records(outline, heads))])


def maximal_repeats(tokens: str) -> Iterator[tuple[int, list[int]]]:
    """Each repeat's length and starts. The suffix array's LCP intervals are the PAT tree's inner nodes."""
    suffixes = [tokens[start : start + MAX_REPEAT_LENGTH] for start in range(len(tokens))]
    order = sorted(range(len(tokens)), key=suffixes.__getitem__)
    shared = [Prefix.similarity(suffixes[first], suffixes[second]) for first, second in pairwise(order)]
    open_intervals = [(0, 0)]
    for rank, common in enumerate([*shared, 0]):
        first = rank
        while common < open_intervals[-1][0]:
            length, first = open_intervals.pop()
            starts = order[first : rank + 1]
            if length >= _SHORTEST_REPEAT and _is_left_diverse(tokens, starts):
                yield length, starts
        if common > open_intervals[-1][0]:
            open_intervals.append((common, first))


def _is_left_diverse(tokens: str, starts: list[int]) -> bool:
    return any(start == 0 or tokens[start - 1] != tokens[starts[0] - 1] for start in starts)


def _regular_stretches(starts: list[int]) -> Iterator[list[int]]:
    """All the occurrences if they are evenly spaced, else those of their parts between wide gaps that are."""
    if _is_regular(starts):
        yield starts
        return
    widest = _WIDE_GAP * median(second - first for first, second in pairwise(starts))
    cuts = [place for place in range(1, len(starts)) if starts[place] - starts[place - 1] > widest]
    yield from filter(_is_regular, (starts[first:last] for first, last in pairwise([0, *cuts, len(starts)])))


def _is_regular(starts: list[int]) -> bool:
    gaps = [second - first for first, second in pairwise(starts)]
    if not gaps:
        return False
    usual = fmean(gaps)
    return fmean((gap - usual) ** 2 for gap in gaps) <= (_MOST_VARIATION * usual) ** 2


def _owners(outline: Outline) -> list[Node]:
    """For each token, the last node that opened at or before it."""
    bounds = pairwise([*(node.start for node in outline.nodes), len(outline.tokens)])
    return [node for node, (start, end) in zip(outline.nodes, bounds, strict=True) for _ in range(start, end)]


def _record_heads(occurrences: list[Node]) -> Iterator[tuple[Node, ...]]:
    """A repeat may begin anywhere in a record. Records begin where the paths to adjacent occurrences part."""
    children: dict[Node | None, dict[Node, None]] = {}
    for first, second in pairwise(occurrences):
        while first.parent is not second.parent and first.parent and second.parent:
            first, second = (first.parent, second) if first.depth > second.depth else (first, second.parent)
        if first is not second:
            children.setdefault(first.parent, {}).update({first: None, second: None})
    yield from (tuple(heads) for heads in children.values())


def _records(outline: Outline, heads: tuple[Node, ...]) -> list[Run]:
    siblings = heads[0].parent.children if heads[0].parent else []
    widths = Counter(second.place - first.place for first, second in pairwise(heads))
    width = widths.most_common(1)[0][0]
    if width == 1 or len({outline.tokens[node.start] for node in siblings[heads[0].place : heads[1].place]}) == 1:
        return [(node,) for node in siblings[heads[0].place : heads[-1].place + 1]]
    shift = _shift(outline, siblings, heads[0].place, width)
    starts = [head.place - shift for head in heads]
    return [
        tuple(siblings[start : min(end, start + 2 * width)]) for start, end in pairwise([*starts, starts[-1] + width])
    ]


def _shift(outline: Outline, siblings: list[Node], first: int, width: int) -> int:
    """How many siblings before the repeat's first occurrence belong to its record."""
    shift = 0
    while shift < min(first, width - 1):
        before, in_next = siblings[first - shift - 1], siblings[min(first - shift - 1 + width, len(siblings) - 1)]
        if outline.tokens[before.start] != outline.tokens[in_next.start]:
            break
        shift += 1
    return shift


def _matching(outline: Outline, records: list[Run]) -> list[Run]:
    """Aligns the records into a pattern with options, and keeps those that have most of what is not optional."""
    strings = [outline.tag_string(run).replace(NUMBER, WORDS) for run in records]
    sample = strings[:MAX_ALIGNED_RECORDS]
    slots = align([tuple(string) for string in sample])
    required = "".join(str(slot.symbol) for slot in slots if 2 * len(slot.items) > len(sample))
    least = max(_SHORTEST_REPEAT, _LEAST_MATCH * len(required))
    kept = [run for run, string in zip(records, strings, strict=True) if LCSseq.similarity(required, string) >= least]
    return kept if len(kept) > 1 else []
