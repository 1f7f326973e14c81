"""Induction for SoftMealy. The orders seen give the edges; each edge's contexts must fire only where it was taken."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from ontomill.wrappers.methods import labels
from ontomill.wrappers.methods.labels import FIELD, Pages, named, quoted
from ontomill.wrappers.methods.registry import FieldExample, NoWrapperError, RecordsExample
from ontomill.wrappers.methods.softmealy.contexts import MAX_CONTEXT_TOKENS, MAX_CONTEXTS, learn_contexts
from ontomill.wrappers.methods.softmealy.transducer import Column, Context, Separators, SoftMealyField, SoftMealyRecords
from ontomill.wrappers.methods.tokens.classes import TAG
from ontomill.wrappers.methods.tokens.labels import extent_of, records_by_start
from ontomill.wrappers.methods.tokens.stream import Positions, Tokens, tokens_of
from ontomill.wrappers.rules.base import FieldRule, Record, RecordRule

_BEFORE, _AFTER = -1, 0  # the token that anchors a context


@dataclass(frozen=True, slots=True)
class _Cell:
    column: str
    start: int
    end: int


@dataclass(frozen=True, slots=True)
class _Skip:
    """The separators that the transducer passes in a skipping state, and the column that it then enters, if any."""

    state: str | None
    start: int
    end: int
    entered: str | None


def learn_field(examples: Sequence[FieldExample]) -> FieldRule:
    pages = labels.with_blanks(labels.field_pages(examples), [FIELD])
    tokens = tokens_of(*(page.document for page in pages))
    cells, skips = [], []
    for page in pages:
        start, end = tokens.tags[page.document.root]
        cells += (of_page := _cells(tokens, page.records[0].cells))
        skips += _skips(of_page, start, end)
    edges = _edges(tokens, pages, FIELD, cells, skips)
    return SoftMealyField(**edges, repeated=labels.is_repeated(pages, FIELD))


def learn_records(examples: Sequence[RecordsExample], columns: Sequence[str]) -> RecordRule:
    pages = labels.with_blanks(labels.in_fixed_order(examples), columns)
    tokens = tokens_of(*(page.document for page in pages))
    records = {start: _cells(tokens, one.cells) for page in pages for start, one in records_by_start(tokens, page)}
    inside = _positions((start + 1, cells[-1].end) for start, cells in records.items())
    if len(records) < sum(len(page.records) for page in pages) or np.isin(list(records), inside).any():
        raise NoWrapperError("the records overlap, and a transducer reads one after the other. Try the method auto.")
    # A record that begins where there is none does no harm so long as it stays empty, so such contexts may do as well.
    everywhere_else = np.setdiff1d(np.arange(len(tokens)), list(records))
    options = (learn_contexts(tokens, list(records), others, _AFTER) for others in (everywhere_else, inside))
    error = _too_alike("the start of a record")
    rules = []
    for begins in filter(None, options):
        try:
            rules.append(_transducer(tokens, pages, columns, records, begins))
        except NoWrapperError as failure:
            error = failure
    if not rules:
        raise error
    return min(rules, key=lambda rule: len(rule.record) + sum(len(column.enter) for column in rule.columns.values()))


def _transducer(
    tokens: Tokens,
    pages: Pages,
    columns: Sequence[str],
    records: dict[int, list[_Cell]],
    begins: Sequence[Context],
) -> SoftMealyRecords:
    separators = Separators(begins, tokens)
    skips = []
    for page in pages:
        start, last = tokens.tags[page.document.root]
        while (start := separators.first_from(start + 1)) < last:
            skips += _skips(records.get(start, []), start, min(last, separators.first_from(start + 1)))
    cells = [cell for of_record in records.values() for cell in of_record]
    edges = {name: _edges(tokens, pages, name, cells, skips) for name in columns}
    enters = {name: Separators(edges[name]["enter"], tokens) for name in columns}

    def successors(state: str | None) -> tuple[str, ...]:
        """Those seen, and later columns that never fire in this state, so that a missing column loses no others."""
        seen = _seen_after(state, skips)
        later = columns if state is None else columns[columns.index(state) + 1 :]
        passed = [(skip.start, skip.end + 1) for skip in skips if skip.state == state]
        safe = {name for name in later if not enters[name].specificity[_positions(passed)].any()}
        return tuple(name for name in columns if name in seen | safe)

    models = {name: Column(**edges[name], next=successors(name)) for name in columns}
    return SoftMealyRecords(record=tuple(begins), first=successors(None), columns=models)


def _cells(tokens: Tokens, record: Record) -> list[_Cell]:
    located = [(name, value, extent_of(tokens, value)) for name, values in record.items() for value in values]
    cells: list[_Cell] = []
    for name, value, extent in sorted(located, key=lambda cell: (cell[2].first_word, cell[2].end, cell[0])):
        reached = cells[-1].end if cells else 0
        if extent.first_word < reached:
            raise NoWrapperError(
                f"{named(name)} ({quoted(value.text)}) lies within {named(cells[-1].column)}, and a transducer reads "
                "each token once. Try the method stalker."
            )
        cells.append(_Cell(name, max(extent.start, reached), extent.end))
    return cells


def _skips(cells: Sequence[_Cell], start: int, end: int) -> list[_Skip]:
    skips, state = [], None
    for cell in cells:
        skips.append(_Skip(state, start, cell.start, cell.column))
        state, start = cell.column, cell.end
    return [*skips, _Skip(state, start, end, None)]


def _seen_after(state: str | None, skips: Iterable[_Skip]) -> set[str]:
    return {skip.entered for skip in skips if skip.state == state and skip.entered is not None}


def _edges(tokens: Tokens, pages: Pages, column: str, cells: Sequence[_Cell], skips: Sequence[_Skip]) -> dict[str, Any]:
    own = [cell for cell in cells if cell.column == column]
    sources = {skip.state for skip in skips if skip.entered == column}
    passed = _positions((skip.start, skip.end + (skip.entered is not None)) for skip in skips if skip.state in sources)
    starts = [cell.start for cell in own]
    if not (enter := learn_contexts(tokens, starts, np.setdiff1d(passed, starts), _BEFORE)):
        raise _too_alike(f"the start of {named(column)}")
    if attribute := labels.attribute_of(pages, column):
        return {"enter": enter, "attribute": attribute, "absolute": labels.holds_full_links(pages, column)}
    if labels.is_loose_text(pages, column):
        return {"enter": enter, "leave": [Context(right=TAG)]}
    inside = _positions((cell.start, cell.end) for cell in own)
    if not (leave := learn_contexts(tokens, [cell.end for cell in own], inside, _AFTER)):
        raise _too_alike(f"the end of {named(column)}")
    return {"enter": enter, "leave": leave}


def _positions(ranges: Iterable[tuple[int, int]]) -> Positions:
    return np.concatenate([np.arange(0), *(np.arange(start, end) for start, end in ranges)])


def _too_alike(what: str) -> NoWrapperError:
    return NoWrapperError(
        f"no {MAX_CONTEXTS} contexts of up to {MAX_CONTEXT_TOKENS} tokens a side tell {what} from places where none is "
        "labelled. Label every value, or try the method stalker."
    )
