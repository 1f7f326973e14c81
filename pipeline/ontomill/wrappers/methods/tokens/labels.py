"""Where labelled values stand among the tokens, and how far a token can be trusted to recur on other pages."""

from dataclasses import dataclass
from itertools import accumulate, islice

from ontomill.wrappers.methods.labels import quoted
from ontomill.wrappers.methods.registry import LabelledRecord, NoWrapperError, RecordsExample
from ontomill.wrappers.methods.tokens import classes as token_classes
from ontomill.wrappers.methods.tokens.stream import Tokens
from ontomill.wrappers.page.document import ELEMENT, TAIL, Value, match_key, offset_of

_LINE_STARTS = frozenset({token_classes.NEWLINE, "<pre>", "</br>"})
_LABEL_TOKENS = 5
_LABEL_DEPTH = 2
_LABEL_TAGS = frozenset({"b", "dt", "h2", "h3", "h4", "h5", "label", "strong", "th"})

# What it costs a rule to rely on a class of token. Markup and labels belong to the template; other text may not.
NAME_COST = 1.0
_TAG_COST = 1.2
_ATTRIBUTE_COST = 1.5
_PUNCTUATION_COST = 2.0
_WILDCARD_COST = 3.0
_WORD_COST = 4.0
_NUMBER_COST = 7.0


@dataclass(frozen=True, slots=True)
class Extent:
    """A value's positions. An attribute has no tokens, and stands at the position after its tag."""

    start: int  # just inside the element, if the value is all of its text
    first_word: int
    past_words: int
    end: int


def extent_of(tokens: Tokens, value: Value) -> Extent:
    assert value.node is not None
    opening, closing = tokens.tags[value.node]
    if value.part.startswith("@"):
        return Extent(*[opening + 1] * 4)
    if not value.text:
        return Extent(opening + 1, closing, closing, closing)
    start = end = (closing if value.part == TAIL else opening) + 1
    if value.part == ELEMENT:
        end = closing
    while tokens.places[end] == (value.node, value.part) and value.part != ELEMENT:
        end += 1
    words = [position for position in range(start, end) if tokens.texts[position]]
    first, last = _run_of(value, [tokens.texts[position] for position in words])
    if first > 0 or value.part != ELEMENT:
        start = words[first]
    if last < len(words) - 1 or value.part != ELEMENT:
        end = words[last] + 1
    return Extent(start, words[first], words[last] + 1, end)


def _run_of(value: Value, words: list[str]) -> tuple[int, int]:
    """The first and the last of the words that spell the value."""
    keys = [match_key(word) for word in words]
    word_at = {offset: index for index, offset in enumerate([0, *accumulate(map(len, keys))])}
    joined, key = "".join(keys), match_key(value.text)
    for offset, index in word_at.items():
        if offset >= offset_of(value) and joined.startswith(key, offset) and offset + len(key) in word_at:
            return index, word_at[offset + len(key)] - 1
    raise NoWrapperError(f"{quoted(value.text)} is not a run of whole words that the page shows. Try the method plr.")


def records_by_start(tokens: Tokens, page: RecordsExample) -> list[tuple[int, LabelledRecord]]:
    """A record starts at its tag. In running text it starts at its line's break, or else at the token before it."""
    found, reached = [], 0
    for record in page.records:
        start = tokens.tags[record.node][0]
        if record.is_inline:
            extents = [extent_of(tokens, value) for values in record.cells.values() for value in values]
            before = range(max(start, reached), first := min(extent.start for extent in extents))
            start = next((at for at in reversed(before) if not tokens.texts[at]), first - 1)
            reached = max(extent.end for extent in extents)
        found.append((start, record))
    return found


def silence_before(tokens: Tokens, position: int, floor: int) -> int:
    """The earliest position from which only tags lead to this one."""
    while position > floor and not tokens.texts[position - 1]:
        position -= 1
    return position


def silence_after(tokens: Tokens, position: int, ceiling: int) -> int:
    while position < ceiling and not tokens.texts[position]:
        position += 1
    return position


def cost_of(tokens: Tokens, position: int, token_class: str) -> float:
    if token_class == token_classes.TEXT and not _LINE_STARTS.isdisjoint(tokens.classes[position - 1]):
        return _PUNCTUATION_COST  # It only says that the line is not blank.
    if token_class in token_classes.WILDCARDS:
        return _TAG_COST if token_class == token_classes.NEWLINE else _WILDCARD_COST
    if token_classes.is_tag(token_class):
        if token_classes.is_named_tag(token_class):
            return NAME_COST
        return _ATTRIBUTE_COST if token_class.endswith("]>") else _TAG_COST
    if not token_class.isalnum():
        return _PUNCTUATION_COST
    if _is_in_label(tokens, position):
        return NAME_COST
    return _NUMBER_COST if token_class.isdigit() else _WORD_COST


def _is_in_label(tokens: Tokens, position: int) -> bool:
    """A short text that ends in a colon or is set as a heading, or the last word before a colon."""
    place = tokens.places[position]
    nearby = range(max(0, position - _LABEL_TOKENS), min(len(tokens), position + _LABEL_TOKENS + 1))
    run = [at for at in nearby if tokens.places[at] == place]
    is_word, is_short = tokens.texts[position].isalpha(), len(run) <= _LABEL_TOKENS
    if is_short and tokens.texts[run[-1]] == ":":
        return True
    if not is_word or next(filter(None, tokens.texts[position + 1 : position + _LABEL_TOKENS]), "") == ":":
        return is_word
    node, part = place
    holders = (node, *islice(node.iterancestors(), _LABEL_DEPTH))[part == TAIL :]
    return is_short and any(holder.tag in _LABEL_TAGS for holder in holders)
