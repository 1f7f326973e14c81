"""Induction for the LR family (Kushmerick).

As in the paper, a candidate is valid or not regardless of the other attributes' delimiters, so each is chosen alone.
Only the left delimiters that can begin a tuple interact with the head, tail, opening and closing, and are searched
together with them.
"""

from collections.abc import Sequence
from dataclasses import asdict, dataclass, replace
from itertools import accumulate, chain, islice, pairwise, takewhile
from typing import Any

from ontomill.wrappers.methods import labels
from ontomill.wrappers.methods.labels import FIELD, Pages, named, quoted
from ontomill.wrappers.methods.lr.candidates import MAX_DELIMITER_LENGTH, Candidate, left_candidates, right_candidates
from ontomill.wrappers.methods.lr.delimited import DelimitedField, DelimitedRecords, Delimiters
from ontomill.wrappers.methods.lr.frames import Approach, cheapest_frame
from ontomill.wrappers.methods.lr.gaps import Gap, SourcePage, gaps_of, source_page
from ontomill.wrappers.methods.lr.scanning import Attribute, Frame, choices_after
from ontomill.wrappers.methods.registry import FieldExample, NoWrapperError, RecordsExample
from ontomill.wrappers.rules.base import FieldRule, RecordRule

MAX_LEFT_CANDIDATES = 3000  # tested for each attribute
_RIGHTS_TRIED = 4
_LEFTS_FRAMED = 8
_LAST_RESORT_COST = 1000.0


class _NoLeftError(NoWrapperError):
    def __init__(self, message: str, column: int) -> None:
        super().__init__(message)
        self.column = column


@dataclass(frozen=True)
class DelimiterMethod:
    field_rule: type[DelimitedField]
    record_rule: type[DelimitedRecords]
    head_and_tail: bool = False
    open_and_close: bool = False
    nested: type[Delimiters] | None = None  # the model of a column, in a class that reads nested data

    def learn_field(self, examples: Sequence[FieldExample]) -> FieldRule:
        pages = labels.with_blanks(labels.field_pages(examples), [FIELD])
        (attribute,), frame = self._induce(pages, [FIELD], [Attribute("", "")])
        delimiters = Delimiters.of(attribute, labels.holds_full_links(pages, FIELD))
        return self.field_rule(**dict(delimiters), **_settings(frame))

    def learn_records(self, examples: Sequence[RecordsExample], columns: Sequence[str]) -> RecordRule:
        pages = labels.with_blanks(labels.in_fixed_order(examples), columns)
        if not self.nested:
            return self._records(pages, columns, [Attribute("", "")] * len(columns))
        shape = [Attribute("", "", optional=True, repeated=labels.is_repeated(pages, name)) for name in columns]
        try:
            return self._records(pages, columns, shape)
        except NoWrapperError:
            # Where delimiters are alike, as in a plain table, only the order of the attributes tells them apart.
            missing = [any(name not in record.cells for page in pages for record in page.records) for name in columns]
            shape = [replace(attribute, optional=optional) for attribute, optional in zip(shape, missing, strict=True)]
            return self._records(pages, columns, shape)

    def _records(self, pages: Pages, columns: Sequence[str], shape: Sequence[Attribute]) -> RecordRule:
        attributes, frame = self._induce(pages, columns, shape)
        models = {
            name: (self.nested or Delimiters).of(attribute, labels.holds_full_links(pages, name))
            for name, attribute in zip(columns, attributes, strict=True)
        }
        for name, parent in _parents(pages, columns, shape).items() if self.nested else ():
            models[name] = models[name].model_copy(update={"within": parent})
        return self.record_rule(columns=models, **_settings(frame))

    def _check_order(self, page: SourcePage, columns: Sequence[str], shape: Sequence[Attribute]) -> None:
        previous = None
        for number, spans in enumerate(page.tuples, 1):
            fits = True
            for span in spans:
                choices = choices_after(shape, previous)
                fits &= span.column in (choices.in_next_tuple if span is spans[0] else choices.in_tuple)
                previous = span.column
            if not fits or not choices_after(shape, previous).in_next_tuple:
                found = ", ".join(columns[span.column] for span in spans)
                can_read = "in one order" if self.nested else f"exactly {', '.join(columns)}"
                others = "softmealy or stalker" if self.nested else "n-lr, softmealy or stalker"
                raise NoWrapperError(
                    f"record {number} of {page.document.name} has {found}, and this class reads only records whose "
                    f"columns are {can_read}. Try the method {others}."
                )

    def _induce(
        self, examples: Pages, columns: Sequence[str], shape: Sequence[Attribute]
    ) -> tuple[list[Attribute], Frame]:
        pages = [source_page(example, columns) for example in examples]
        for page in pages if columns != [FIELD] else ():
            self._check_order(page, columns, shape)
        rights = [
            _rights(pages, index, name, labels.is_loose_text(examples, name)) for index, name in enumerate(columns)
        ]
        first_error = None
        while True:
            attributes = [replace(attribute, right=valid[0]) for attribute, valid in zip(shape, rights, strict=True)]
            try:
                lefts, frame = self._lefts([gap for page in pages for gap in gaps_of(page, attributes)], columns)
            except _NoLeftError as error:
                # The right delimiter may occur in the markup before the value, and so rule out every left one.
                first_error = first_error or error
                del rights[error.column][0]
                if not rights[error.column]:
                    raise first_error from None
            else:
                return [replace(each, left=left) for each, left in zip(attributes, lefts, strict=True)], frame

    def _is_guarded(self, gap: Gap) -> bool:
        """Whether a delimiter of the frame can keep a false match in this gap out of the scan."""
        guards = self.open_and_close or (self.head_and_tail and not gap.is_inner)
        return guards and bool(gap.choices.in_next_tuple)

    def _lefts(self, gaps: Sequence[Gap], columns: Sequence[str]) -> tuple[list[str], Frame]:
        options = [self._valid_lefts(gaps, index, name) for index, name in enumerate(columns)]
        others = [_least_misleading(gaps, index, valid) for index, valid in enumerate(options)][1:]
        best: tuple[float, list[str], Frame] | None = None
        for first in sorted({*options[0][:_LEFTS_FRAMED], *_clear(gaps, 0, options[0])}):
            if best and first.cost >= best[0]:
                break
            lefts = [first.text, *others]
            approaches = [Approach.of(gap, lefts) for gap in gaps if gap.choices.in_next_tuple]
            found = cheapest_frame(approaches, self.head_and_tail, self.open_and_close)
            if found and (not best or first.cost + found[0] < best[0]):
                best = first.cost + found[0], lefts, found[1]
        if not best:
            guards = ["head and tail"] * self.head_and_tail + ["opening and closing"] * self.open_and_close
            raise _NoLeftError(
                f"the left delimiters, such as {quoted(options[0][0].text)}, also match where no value is labelled, "
                f"and no {' or '.join(guards)} set those places apart. Label every value, or try the method stalker.",
                0,
            )
        return best[1], best[2]

    def _valid_lefts(self, gaps: Sequence[Gap], column: int, name: str) -> list[Candidate]:
        leading = [gap for gap in gaps if gap.leads_to(column)]
        binding = [gap for gap in gaps if column in gap.choices.all and not self._is_guarded(gap)]
        binding.sort(key=lambda gap: gap.end - gap.start)
        seed = min(leading, key=lambda gap: gap.end - gap.start)
        candidates = left_candidates(seed.source, seed.start, seed.earliest, seed.end)[:MAX_LEFT_CANDIDATES]
        common = [left for left in candidates if all(gap.proper_match(left.text) >= 0 for gap in leading)]
        common += _longest_left(leading)
        if not common:
            raise _NoLeftError(f"no text stands before {named(name)} in every example. Try the method stalker.", column)
        if valid := [left for left in common if not any(gap.is_misled_by(left.text, column) for gap in binding)]:
            return valid
        shown = common[0].text
        gap = next(gap for gap in binding if gap.is_misled_by(shown, column))
        line = gap.source.count("\n", 0, gap.source.find(shown, gap.start)) + 1
        other = "stalker" if gap.is_inner or self.head_and_tail else "hlrt"
        raise _NoLeftError(
            f"whatever stands before {named(name)} in every example, such as {quoted(shown)}, also stands where no "
            f"value is labelled ({gap.document.name}, line {line}). Label every value, or try the method {other}.",
            column,
        )


def _parents(pages: Pages, columns: Sequence[str], shape: Sequence[Attribute]) -> dict[str, str]:
    """A column lies within the nearest repeated one before it that comes again after it in some record."""
    tuples = [spans for page in pages for spans in source_page(page, columns).tuples]
    returns = {(early.column, late.column) for spans in tuples for early, late in pairwise(spans)}
    return {
        columns[inner]: columns[outer]
        for outer in range(len(columns))
        for inner in range(outer + 1, max((last for last, again in returns if again == outer), default=0) + 1)
        if shape[outer].repeated
    }


def _longest_left(gaps: Sequence[Gap]) -> list[Candidate]:
    """The last resort. If any suffix of the text right before the values is valid, the longest that they share is."""
    backwards = [gap.source[max(gap.start, gap.end - MAX_DELIMITER_LENGTH) : gap.end][::-1] for gap in gaps]
    return [Candidate(_LAST_RESORT_COST, longest)] if (longest := _shared_prefix(backwards)[::-1]) else []


def _clear(gaps: Sequence[Gap], column: int, lefts: Sequence[Candidate]) -> list[Candidate]:
    """The cheapest left delimiter that needs no frame, if there is one."""
    sought = [gap for gap in gaps if column in gap.choices.all]
    return list(islice((left for left in lefts if not any(gap.is_misled_by(left.text, column) for gap in sought)), 1))


def _least_misleading(gaps: Sequence[Gap], column: int, lefts: Sequence[Candidate]) -> str:
    return (_clear(gaps, column, lefts) or lefts)[0].text


def _rights(pages: Sequence[SourcePage], column: int, name: str, any_tag_ends: bool) -> list[str]:
    """Right delimiters that follow every value of the column and occur in none."""
    spans = [(page.document.source, span) for page in pages for span in page.spans if span.column == column]
    source, seed = spans[0]
    valid: list[str] = []
    # Last come all other prefixes, so that a valid delimiter is found whenever there is one.
    shared = _shared_prefix([text[span.end : span.end + MAX_DELIMITER_LENGTH] for text, span in spans])
    for right in chain(["<"] * any_tag_ends, right_candidates(source, seed.end, seed.latest), accumulate(shared)):
        matches = ((text.find(right, span.start, span.latest + len(right)), span) for text, span in spans)
        if not right.startswith(tuple(set(valid) - {"<"})) and all(match >= span.end for match, span in matches):
            valid.append(right)
            if len(valid) == _RIGHTS_TRIED:
                break
    if not valid:
        raise NoWrapperError(
            f"no text follows {named(name)} in every example without also standing in one. Try the method stalker."
        )
    return valid


def _shared_prefix(texts: Sequence[str]) -> str:
    return "".join(column[0] for column in takewhile(lambda column: len(set(column)) == 1, zip(*texts, strict=False)))


def _settings(frame: Frame) -> dict[str, Any]:
    return {name: delimiter for name, delimiter in asdict(frame).items() if delimiter}
