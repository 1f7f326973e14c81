"""Where things go in the workbench's drawings. The templates draw them."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date, timedelta

from ontomill.kb.analysis.coverage import PERIODS, Period
from ontomill.language.rules.explanation import SentenceExplanation, Word

_MAX_BARS = 62
_MIN_BARS = 7
_SHARE_DRAWN = 0.8
_ARC_STEP, _ARC_MARGIN = 24, 16  # pixels, like the next
_CHARACTER_WIDTH, _LABEL_CHARACTER_WIDTH, _WORD_GAP, _MIN_WORD_WIDTH = 8.6, 6.2, 20, 36
_ARC_INSET = 5  # keeps an arc's start off the arrow that ends at the same word


@dataclass(frozen=True)
class Timeline:
    bars: list[tuple[str, int]]  # consecutive periods, empty ones included, with their documents
    period: str
    undated: int
    earlier: int = 0  # than the first bar

    @property
    def total(self) -> int:
        return sum(count for _, count in self.bars) + self.undated + self.earlier


def timeline_of(days: Sequence[Period]) -> Timeline:
    """By day, month or year: the finest at which most fit. A few that lie long before do not flatten the rest."""
    dated: Counter[date] = Counter()
    for day in days:
        if (parsed := _parsed_day(day.name)) is not None:
            dated[parsed] += day.documents
    undated = sum(day.documents for day in days) - dated.total()
    for period, length in PERIODS.items() if dated else ():
        names = _periods_until(max(dated), period)
        counts: Counter[str] = Counter()
        for each, documents in dated.items():
            counts[each.isoformat()[:length]] += documents
        shown = sum(counts[name] for name in names)
        if shown >= _SHARE_DRAWN * dated.total() or period == "year":
            first = min(next(place for place, name in enumerate(names) if counts[name]), len(names) - _MIN_BARS)
            bars = [(name, counts[name]) for name in names[max(first, 0) :]]
            return Timeline(bars, period, undated, dated.total() - shown)
    return Timeline([], "day", undated)


def _parsed_day(text: str) -> date | None:
    try:
        day = date.fromisoformat(text)
    except ValueError:
        return None
    return day if day.year > date.min.year else None  # the first year is a placeholder, never a publication date


def _periods_until(last: date, period: str) -> list[str]:
    """As many as can be drawn, the earliest first."""
    back, month = range(_MAX_BARS - 1, -1, -1), last.year * 12 + last.month - 1
    if period == "day":
        return [(last - timedelta(number)).isoformat() for number in back]
    if period == "month":
        return [f"{(month - number) // 12:04}-{(month - number) % 12 + 1:02}" for number in back]
    return [f"{last.year - number:04}" for number in back if number < last.year]


@dataclass(frozen=True)
class Arc:
    word: Word  # the dependent
    start: float  # above the head
    end: float
    height: int


@dataclass(frozen=True)
class TreeDrawing:
    words: list[tuple[Word, float, float]]  # each with its centre and width
    arcs: list[Arc]
    width: float
    baseline: int
    taken: set[int]  # the positions of the words that rules matched


def tree_drawing(sentence: SentenceExplanation) -> TreeDrawing:
    """The words in a row, with an arc from each head to its dependent, drawn above the arcs that it spans."""
    words, placed, right = sentence.words, [], 0.0
    for word in words:
        caption = max(word.entity_class or word.kind or word.pos, word.dep, key=len)
        width = (
            max(len(word.text) * _CHARACTER_WIDTH, len(caption) * _LABEL_CHARACTER_WIDTH, _MIN_WORD_WIDTH) + _WORD_GAP
        )
        placed.append((word, round(right + width / 2, 1), round(width, 1)))
        right += width
    heads = [(word.head, word) for word in words if word.head is not None and word.pos != "PUNCT"]
    levels = [0] * len(words)  # of the highest arc over the gap after each word
    arcs = []
    for head, word in sorted(heads, key=lambda pair: abs(pair[0] - pair[1].position)):
        first, last = sorted((head, word.position))
        level = max(levels[first:last]) + 1
        levels[first:last] = [level] * (last - first)
        inset = _ARC_INSET if head < word.position else -_ARC_INSET
        arcs.append(Arc(word, placed[head][1] + inset, placed[word.position][1], level * _ARC_STEP))
    return TreeDrawing(placed, arcs, round(right), max(levels, default=0) * _ARC_STEP + _ARC_MARGIN, _taken(sentence))


def _taken(sentence: SentenceExplanation) -> set[int]:
    """With the prepositions between them, which a pattern names as branches."""
    taken = {position for hit in sentence.hits if hit.is_kept for position in hit.positions}
    heads = (sentence.words[word.head] for word in sentence.words if word.position in taken and word.head is not None)
    return taken | {head.position for head in heads if head.pos == "ADP"}
