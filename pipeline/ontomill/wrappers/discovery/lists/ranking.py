"""Orders lists of records by how likely each is what the page is for."""

import re
from collections import Counter
from dataclasses import dataclass
from itertools import pairwise
from statistics import fmean

from ontomill.wrappers.discovery.outline import Node, Outline, Run

MAX_REGIONS = 10

_FULL_RECORD = 400  # characters; more make a record no likelier
_FULL_VALUES = 4
_RIVALS = 5
_SHARE_IN_CARDS = 0.85
_LEAST_VALUES_IN_CARD = 2
_LEAST_LIKENESS_OF_CARDS = 0.75
_ROW_FACTOR = 0.4
_MENU_FACTOR = 0.2
_ASIDE_FACTOR = 0.3
_ASIDE_TAGS = frozenset({"nav", "header", "footer", "aside", "dialog"})
_ASIDE_LABEL = re.compile(
    r"(?<![a-z])(?:nav|navbar|navigation|[a-z]*menu|footer|sidebar|facets?|filters?|refine[a-z]*|dropdown|modal|popup"
    r"|carousel|related|recommend[a-z]*|trending|popular|sponsored|ads?)(?![a-z])|(?<!\S)(?:hidden|hide)(?!\S)"
)
_HIDING_STYLE = re.compile(r"display: ?none")


@dataclass(frozen=True, slots=True)
class _Rating:
    records: list[Run]
    amount: float  # of text; what records share counts once
    values: float  # per record
    likeness: float
    standing: float

    @property
    def score(self) -> float:
        return self.amount * self.values * self.likeness * self.standing * (1 - 1 / len(self.records))


def ranked(outline: Outline, lists: list[list[Run]]) -> list[list[Run]]:
    """The best first, leaving out any list that shares text with a better one."""
    standing = _standing(outline)
    distinct = dict.fromkeys(tuple(records) for records in lists if len(records) > 1)
    ratings = [_rate(outline, list(records), standing) for records in distinct]
    ratings = sorted((rating for rating in ratings if rating.score > 0), key=lambda rating: -rating.score)
    rivals = ratings[:_RIVALS]
    rows = {id(rating) for rating in rivals if any(_are_rows_of(rating, other) for other in rivals)}
    ratings.sort(key=lambda rating: -rating.score * (_ROW_FACTOR if id(rating) in rows else 1))
    taken = bytearray(len(outline.tokens))
    best: list[list[Run]] = []
    for rating in ratings:
        nodes = [node for run in rating.records for node in run]
        if len(best) < MAX_REGIONS and all(taken.find(1, node.start, node.end) < 0 for node in nodes):
            best.append(rating.records)
            for node in nodes:
                taken[node.start : node.end] = b"\1" * (node.end - node.start)
    return best


def _rate(outline: Outline, records: list[Run], standing: dict[Node | None, float]) -> _Rating:
    texts = [outline.texts_in(run) for run in records]
    counts = Counter(text for record in texts for text in set(record))
    sizes = (sum(len(text) / counts[text] for text in dict.fromkeys(record)) for record in texts)
    values = (len(record) + _has_image(run) for record, run in zip(texts, records, strict=True))
    return _Rating(
        records,
        amount=sum(min(size, _FULL_RECORD) for size in sizes),
        values=fmean(min(count, _FULL_VALUES) for count in values),
        likeness=1 - fmean(outline.distance(first, second) for first, second in pairwise(records)),
        standing=standing[records[len(records) // 2][0]] * (_MENU_FACTOR if _is_menu(records, texts) else 1),
    )


def _is_menu(records: list[Run], texts: list[list[str]]) -> bool:
    """Whether most records are one link and nothing else."""
    bare = (run for run, own in zip(records, texts, strict=True) if len(own) == 1 and not _has_image(run))
    return 2 * sum(next(run[0].element.iter("a"), None) is not None for run in bare) > len(records)


def _has_image(run: Run) -> bool:
    return any(next(node.element.iter("img"), None) is not None for node in run)


def _are_rows_of(rows: _Rating, cards: _Rating) -> bool:
    """Whether the first list is only the layout of a grid, whose real records are the second."""
    is_card_like = cards.values >= _LEAST_VALUES_IN_CARD and cards.likeness >= _LEAST_LIKENESS_OF_CARDS
    if not is_card_like or len(cards.records) <= len(rows.records):
        return False
    own, inner = (
        {token for run in rating.records for node in run for token in range(node.start, node.end)}
        for rating in (rows, cards)
    )
    return len(own & inner) >= _SHARE_IN_CARDS * len(own)


def _standing(outline: Outline) -> dict[Node | None, float]:
    """Lower for what stands in a menu, a margin or a hidden box."""
    standing: dict[Node | None, float] = {None: 1.0}
    for node in outline.nodes:
        element = node.element
        label = f"{element.get('class', '')} {element.get('id', '')} {element.get('role', '')}".lower()
        is_hidden = element.get("hidden") is not None or _HIDING_STYLE.search(element.get("style", ""))
        is_aside = is_hidden or element.tag in _ASIDE_TAGS or _ASIDE_LABEL.search(label)
        standing[node] = standing[node.parent] * (_ASIDE_FACTOR if is_aside else 1.0)
    return standing
