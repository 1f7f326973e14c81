"""Where things go in the workbench's drawings. The templates turn these into SVG."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date, timedelta

from ontomill.kb.analysis.coverage import PERIODS, Period
from ontomill.language.rules.explanation import SentenceExplanation, Word

_MAX_BARS = 62
_MIN_BARS = 7
_ARC_STEP, _ARC_MARGIN = 24, 16  # pixels, like the next
_CHARACTER_WIDTH, _LABEL_CHARACTER_WIDTH, _WORD_GAP, _MIN_WORD_WIDTH = 8.6, 6.2, 20, 36
_ARC_INSET = 5  # keeps an arc's start off the arrow that ends at the same word


@dataclass(frozen=True)
class Timeline:
    bars: list[tuple[str, int]]  # consecutive periods, empty ones included, with their documents
    period: str
    undated: int


def timeline_of(days: Sequence[Period]) -> Timeline:
    """By day, month or year: the finest that fits."""
    dated: Counter[date] = Counter()
    for day in days:
        if (parsed := _parsed_day(day.name)) is not None:
            dated[parsed] += day.documents
    undated = sum(day.documents for day in days) - dated.total()
    if not dated:
        return Timeline([], "day", undated)
    last = max(dated)
    first = min(*dated, last - timedelta(_MIN_BARS - 1))
    names = _period_names(first, last)
    period = next((period for period in PERIODS if len(names[period]) <= _MAX_BARS), "year")
    counts: Counter[str] = Counter()
    for each, documents in dated.items():
        counts[each.isoformat()[: PERIODS[period]]] += documents
    return Timeline([(name, counts[name]) for name in names[period]], period, undated)


def _parsed_day(text: str) -> date | None:
    try:
        day = date.fromisoformat(text)
    except ValueError:
        return None
    return day if day.year > date.min.year else None  # the first year is a placeholder, never a publication date


def _period_names(first: date, last: date) -> dict[str, list[str]]:
    """The lists of days and months stop once they are too long to be drawn."""
    days = range(min((last - first).days, _MAX_BARS) + 1)
    months = range(first.year * 12 + first.month - 1, last.year * 12 + last.month)[: _MAX_BARS + 1]
    return {
        "day": [(first + timedelta(number)).isoformat() for number in days],
        "month": [f"{month // 12:04}-{month % 12 + 1:02}" for month in months],
        "year": [f"{year:04}" for year in range(first.year, last.year + 1)],
    }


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
