"""From printed lines to running text: without running heads, page numbers and the hyphens that break words."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from itertools import pairwise, product
from statistics import median
from typing import NamedTuple

_EDGE_LINES = 3  # at the top and at the bottom of a page, among which running heads are sought
_MARGIN = 0.14  # of the page's height
_PAGE_NUMBER = re.compile(
    r"(?i)[\W_]*(?:(?:page|seite|página|p\.) ?)?(?:\d{1,4}|[ivx]{1,6})(?: ?(?:/|of|von|de) ?\d+)?\W*"
)
_SENTENCE_END = re.compile(r"[.!?:。！？][\"'”’»)\]]*$")
_LIST_MARK = re.compile(r"(?:[•·▪◦●■*\uf0b7]|\(?(?:\d{1,2}|[a-z])[.)])\s")
_WORD = re.compile(r"\w+(?:-\w+)*")
_CONJUNCTIONS = frozenset({"and", "or", "und", "oder", "bzw"})  # "short- and long-term"
_HYPHENATED_PREFIXES = frozenset({"self", "vice", "well", "non"})


class Line(NamedTuple):
    text: str
    left: float
    right: float
    depth: float  # from the page's top to the line's foot
    size: float
    below: float  # from there to the page's bottom


def without_running_heads(pages: list[list[Line]]) -> list[list[Line]]:
    """A line in a margin goes if it is a page number, or recurs at its height on a page nearby, numbers aside."""
    edges = [list(_in_margins(lines)) for lines in pages]
    places = defaultdict(set)
    for number, lines in enumerate(edges):
        for line in lines:
            for pattern in _patterns(line, number):
                places[number, pattern].add(line.depth)

    def is_furniture(line: Line, number: int) -> bool:
        keys = product((number - 2, number - 1, number + 1, number + 2), _patterns(line, number))
        nearby = (depth for key in keys for depth in places.get(key, ()))
        return bool(_PAGE_NUMBER.fullmatch(line.text)) or any(abs(depth - line.depth) < 3 for depth in nearby)

    dropped = [{line for line in lines if is_furniture(line, number)} for number, lines in enumerate(edges)]
    kept = [[line for line in lines if line not in gone] for lines, gone in zip(pages, dropped, strict=True)]
    return kept if any(kept) else pages


def _in_margins(lines: list[Line]) -> Iterator[Line]:
    ordered = sorted(lines, key=lambda line: line.depth)
    yield from (line for line in ordered[:_EDGE_LINES] if line.depth < _MARGIN * (line.depth + line.below))
    yield from (line for line in ordered[-_EDGE_LINES:] if line.below < _MARGIN * (line.depth + line.below))


def _patterns(line: Line, page: int) -> Iterator[str | int]:
    """What stays the same in a running head: its words, or how far the number at its end is from the page's."""
    is_sentence = line.text.endswith(".") and not re.search(r"(?i)\b(page|seite)\b", line.text)
    yield line.text if is_sentence else re.sub(r"\d+", "0", line.text)  # Another figure makes another statement.
    if not is_sentence:
        yield from (int(number) - page for number in re.findall(r"^\d{1,3}(?= )|(?<= )\d{1,3}$", line.text))


def headline(pages: list[list[Line]]) -> str | None:
    """The largest lines of the first page, if they stand out from the text."""
    first = pages[0] if pages else []
    if not first or (largest := max(line.size for line in first)) < 1.25 * _usual_size(pages):
        return None
    return " ".join([line.text for line in first if line.size > 0.95 * largest][:3])


def _usual_size(pages: list[list[Line]]) -> float:
    sizes: Counter[float] = Counter()
    for line in (line for lines in pages for line in lines):
        sizes[round(line.size, 1)] += len(line.text)
    return sizes.most_common(1)[0][0]


def flow(pages: list[list[Line]]) -> tuple[str, tuple[int, ...]]:
    """The text, with an empty line between paragraphs, and the offset at which each page starts."""
    words = {word for lines in pages for line in lines for word in _WORD.findall(line.text.lower())}
    pieces: list[str] = []
    starts: list[int] = []
    length, previous, was_short = 0, None, False
    for number, lines in enumerate(pages):
        pitch = _pitch(lines)
        for position, line in enumerate(lines):
            if previous:
                is_new = _starts_paragraph(previous, line, was_short, pitch if position else None)
                kept, joint = (previous.text, "\n\n") if is_new else _joined(previous.text, line.text, words)
                pieces += kept, joint
                length += len(kept) + len(joint)
            starts += [length] * (number + 1 - len(starts))
            previous, was_short = line, _is_short(line, lines[max(0, position - 6) : position + 7])
    return "".join([*pieces, previous.text if previous else ""]), tuple(starts)


def _pitch(lines: list[Line]) -> float:
    """The usual distance between lines, in units of their size."""
    steps = [(two.depth - one.depth) / one.size for one, two in pairwise(lines) if one.size and two.depth > one.depth]
    return min(2.5, median(sorted(steps)[: len(steps) // 2 + 1])) if steps else 1.2


def _is_short(line: Line, around: list[Line]) -> bool:
    """Whether it stops well before the edge of its column."""
    edge = max(other.right for other in [line, *(other for other in around if other.left < line.right)])
    return edge - line.right > max(5 * line.size, 0.15 * (edge - line.left))


def _starts_paragraph(previous: Line, line: Line, was_short: bool, pitch: float | None) -> bool:
    """`pitch` is None for a page's first line."""
    if abs(previous.size - line.size) > 0.12 * line.size or "...." in previous.text.replace(" ", ""):
        return True
    has_ended = _SENTENCE_END.search(previous.text[-8:]) is not None
    if not has_ended and (line.text[0].islower() or previous.text.endswith(("-", "\xad", ","))):
        return False
    is_apart = pitch is not None and line.depth - previous.depth > 1.3 * pitch * line.size
    is_indented = 0.8 * line.size < line.left - previous.left < 5 * line.size
    ends_in_a_function_word = re.search(r"\b(?:of|the|an?|and|in|to|by|for|at|with|from)$", previous.text[-8:])
    is_cut = was_short and not ends_in_a_function_word
    return is_apart or is_cut or (has_ended and is_indented) or _LIST_MARK.match(line.text) is not None


def _joined(line: str, following: str, words: set[str]) -> tuple[str, str]:
    """The line as it is kept, and what follows it. The document's own spelling says if a hyphen belongs."""
    if line.endswith("\xad"):
        return line[:-1], ""
    broken, rest = re.search(r"([\w-]*\w)-$", line[-60:]), re.match(r"\w+", following)
    if not broken or not rest or rest[0] in _CONJUNCTIONS:
        is_unspaced = "\u3000" <= line[-1] <= "\u9fff" and "\u3000" <= following[0] <= "\u9fff"
        return line, "" if is_unspaced else " "
    head, tail = broken[1].lower(), rest[0].lower()
    if head + tail in words:
        return line[:-1], ""
    is_compound = f"{head}-{tail}" in words or "-" in head or head in _HYPHENATED_PREFIXES
    starts_anew = not rest[0][0].islower() and not (broken[1] + rest[0]).isupper()
    return (line if is_compound or starts_anew or head[-1].isdigit() else line[:-1]), ""
