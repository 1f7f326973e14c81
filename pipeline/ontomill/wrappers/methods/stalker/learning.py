"""Induction for STALKER, from the top of the hierarchy down: the list, its tuples, and each item within its tuple."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import TypeVar

from ontomill.wrappers.methods import labels
from ontomill.wrappers.methods.labels import FIELD, Pages, named
from ontomill.wrappers.methods.registry import FieldExample, LabelledRecord, NoWrapperError, RecordsExample
from ontomill.wrappers.methods.stalker.landmarks import MAX_DISJUNCTS, Case, Goal, learn_rule
from ontomill.wrappers.methods.stalker.skipping import (
    SKIP_UNTIL,
    Bounds,
    Disjunction,
    Item,
    StalkerField,
    StalkerRecords,
    narrowed,
    skip,
    tuple_ranges,
)
from ontomill.wrappers.methods.tokens.classes import TAG
from ontomill.wrappers.methods.tokens.labels import Extent, extent_of, records_by_start, silence_after, silence_before
from ontomill.wrappers.methods.tokens.stream import Tokens, tokens_of
from ontomill.wrappers.rules.base import FieldRule, RecordRule

Learned = TypeVar("Learned")


@dataclass(frozen=True, slots=True)
class _Parent:
    """A stretch of tokens, and the children labelled in it."""

    start: int
    limit: int
    children: tuple[Extent, ...]


def learn_field(examples: Sequence[FieldExample]) -> FieldRule:
    pages = labels.with_blanks(labels.field_pages(examples), [FIELD])
    tokens = tokens_of(*(page.document for page in pages))
    parents = [_Parent(*tokens.tags[page.document.root], _extents(tokens, page.records[0], FIELD)) for page in pages]
    return StalkerField(**dict(_item(tokens, parents, pages, FIELD)[0]))


def learn_records(examples: Sequence[RecordsExample], columns: Sequence[str]) -> RecordRule:
    pages = labels.with_blanks(labels.in_fixed_order(examples), columns)
    tokens = tokens_of(*(page.document for page in pages))
    records = dict(pair for page in pages for pair in records_by_start(tokens, page))

    def in_lists(lists: Sequence[_Parent], within: Bounds | None) -> tuple[StalkerRecords, float]:
        each, cost = _rule(tokens, [case for parent in lists for case in _tuple_cases(parent)], "the start of a record")
        ranges = [pair for parent in lists for pair in tuple_ranges(each, tokens, parent.start, parent.limit)]
        items = {}
        for name in columns:
            parents = [_Parent(start, limit, _extents(tokens, records.get(start), name)) for start, limit in ranges]
            items[name], item_cost = _item(tokens, parents, pages, name)
            cost += item_cost
        return StalkerRecords(within=within, each=each, columns=items), cost

    parents = [
        _Parent(
            *tokens.tags[page.document.root],
            tuple(_tuple_extent(tokens, *pair) for pair in records_by_start(tokens, page)),
        )
        for page in pages
    ]
    return _with_or_without_bounds(tokens, parents, "the list", in_lists)[0]


def _extents(tokens: Tokens, record: LabelledRecord | None, column: str) -> tuple[Extent, ...]:
    return tuple(extent_of(tokens, value) for value in record.cells.get(column, ())) if record else ()


def _tuple_extent(tokens: Tokens, start: int, record: LabelledRecord) -> Extent:
    extents = [extent_of(tokens, value) for values in record.cells.values() for value in values]
    closing = start if record.is_inline else tokens.tags[record.node][1]
    past_words = max(extent.end for extent in extents)
    return Extent(start, min(extent.start for extent in extents), past_words, max(closing + 1, past_words))


def _tuple_cases(parent: _Parent) -> list[Case]:
    """A tuple starts at its first tag, so that items can use that as a landmark."""
    cases, position = [], parent.start
    for extent in parent.children:
        if extent.start < position:
            raise NoWrapperError("the records overlap, and STALKER reads one after the other. Try the method auto.")
        cases.append(Case(position, parent.limit, Goal(extent.start, extent.start, extent.start)))
        position = extent.start + 1
    return [*cases, Case(position, parent.limit, None)]


def _with_or_without_bounds(
    tokens: Tokens,
    parents: Sequence[_Parent],
    what: str,
    learn: Callable[[Sequence[_Parent], Bounds | None], tuple[Learned, float]],
) -> tuple[Learned, float]:
    """A list gets rules for its own start and end only where that makes the whole simpler."""
    found, errors = [], []
    try:
        found.append(learn(parents, None))
    except NoWrapperError as error:
        errors.append(error)
    try:
        within, cost = _bounds(tokens, parents, what)
        scopes = [(narrowed(within, tokens, parent.start, parent.limit), parent.children) for parent in parents]
        learned, inner_cost = learn([_Parent(*scope, children) for scope, children in scopes if scope], within)
        found.append((learned, cost + inner_cost))
    except NoWrapperError as error:
        errors.append(error)
    if not found:
        raise errors[0]
    return min(found, key=lambda option: option[1])


def _bounds(tokens: Tokens, parents: Sequence[_Parent], what: str) -> tuple[Bounds, float]:
    holders = [_holder(tokens, parent) if parent.children else None for parent in parents]
    start_cases = [
        Case(
            parent.start, parent.limit, holder and Goal(holder[0], holder[0], max(holder[0], parent.children[0].start))
        )
        for parent, holder in zip(parents, holders, strict=True)
    ]
    start, start_cost = _rule(tokens, start_cases, f"the start of {what}")
    end_cases = [
        Case(stop, case.limit, Goal(min(holder[1], parent.children[-1].end), holder[1], holder[1]))
        for parent, case, holder in zip(parents, start_cases, holders, strict=True)
        if holder and (stop := _right_stop(start, tokens, case)) is not None
    ]
    end, end_cost = _rule(tokens, end_cases, f"the end of {what}", is_end=True)
    return Bounds(start=start, end=end), start_cost + end_cost


def _holder(tokens: Tokens, parent: _Parent) -> tuple[int, int]:
    """The inside of the smallest element around the children and their own tags, as far as it lies in the parent."""
    first, last = parent.children[0], parent.children[-1]
    node, _ = tokens.places[first.start]
    tags = (tokens.tags[holder] for holder in (node, *node.iterancestors()))
    around = (pair for pair in tags if pair[0] < first.start and pair[1] >= last.end)
    opening, closing = next(around, (parent.start, parent.limit))
    if len(parent.children) == 1 and (opening + 1, closing) == (first.start, first.end) and opening > parent.start:
        opening, closing = next(around, (opening, closing))
    return max(parent.start, opening + 1), min(parent.limit, closing)


def _item(tokens: Tokens, parents: Sequence[_Parent], pages: Pages, column: str) -> tuple[Item, float]:
    attribute = labels.attribute_of(pages, column)
    repeated = any(len(parent.children) > 1 for parent in parents)
    absolute = labels.holds_full_links(pages, column)

    def in_parents(scopes: Sequence[_Parent], within: Bounds | None) -> tuple[Item, float]:
        start_cases = [case for parent in scopes for case in _start_cases(tokens, parent, repeated, bool(attribute))]
        start, cost = _rule(tokens, start_cases, f"the start of {named(column)}")
        end: Disjunction = ()
        if labels.is_loose_text(pages, column) and all(_stops_at_words(start, tokens, case) for case in start_cases):
            end = ((f"{SKIP_UNTIL} {TAG}",),)
        elif not attribute:
            extents = [extent for parent in scopes for extent in parent.children]
            end_cases = [
                _end_case(tokens, stop, case.limit, extent, repeated)
                for case, extent in zip((case for case in start_cases if case.goal), extents, strict=True)
                if (stop := _right_stop(start, tokens, case)) is not None
            ]
            end, end_cost = _rule(tokens, end_cases, f"the end of {named(column)}", is_end=True)
            cost += end_cost
        item = Item(within=within, start=start, end=end, attribute=attribute, repeated=repeated, absolute=absolute)
        return item, cost

    if repeated:
        return _with_or_without_bounds(tokens, parents, f"the list of {named(column)}", in_parents)
    return in_parents(parents, None)


def _start_cases(tokens: Tokens, parent: _Parent, repeated: bool, is_attribute: bool) -> list[Case]:
    cases, position = [], parent.start
    for extent in parent.children:
        if not position <= extent.start <= extent.end <= parent.limit:
            raise NoWrapperError("the values overlap, or lie outside their record. Try the method auto.")
        earliest = extent.start if is_attribute else silence_before(tokens, extent.start, position)
        cases.append(Case(position, parent.limit, Goal(earliest, extent.start, extent.first_word)))
        position = extent.end
    return [*cases, Case(position, parent.limit, None)] if repeated or not cases else cases


def _end_case(tokens: Tokens, start: int, limit: int, extent: Extent, repeated: bool) -> Case:
    """The search for a repeated item goes on from its end, so that must be exact."""
    if repeated:
        return Case(start, limit, Goal(extent.end, extent.end, extent.end))
    return Case(start, limit, Goal(extent.past_words, extent.end, silence_after(tokens, extent.end, limit)))


def _right_stop(rule: Disjunction, tokens: Tokens, case: Case) -> int | None:
    stop = skip(rule, tokens, case.start, case.limit)
    return stop if stop is not None and case.goal and case.goal.earliest <= stop <= case.goal.latest else None


def _stops_at_words(rule: Disjunction, tokens: Tokens, case: Case) -> bool:
    return not case.goal or _right_stop(rule, tokens, case) in (None, case.goal.latest)


def _rule(tokens: Tokens, cases: Sequence[Case], what: str, is_end: bool = False) -> tuple[Disjunction, float]:
    if not any(case.goal for case in cases) or not (learned := learn_rule(tokens, cases, is_end)):
        raise _no_landmarks(what)
    return learned


def _no_landmarks(what: str) -> NoWrapperError:
    return NoWrapperError(
        f"no {MAX_DISJUNCTS} sequences of landmarks lead to {what} in every example and to nothing unlabelled. "
        "Label every value, or try the method auto."
    )
