"""The stretches of source between labelled values, which say what each delimiter may and may not match."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache

from lxml.html import HtmlElement

from ontomill.wrappers.methods.labels import named, quoted
from ontomill.wrappers.methods.lr.scanning import TAG, UNSEEN, Attribute, Choices, choices_after, tag_around
from ontomill.wrappers.methods.registry import NoWrapperError, RecordsExample
from ontomill.wrappers.methods.source_text import source_span
from ontomill.wrappers.page.document import UNSEEN_TAGS, Document, Value

_MARGIN = 600  # characters of markup beside a value in which its delimiters may stand
_SPACE = re.compile(r"(?:\s|&nbsp;|&#160;)*+")


@dataclass(frozen=True, slots=True)
class Span:
    """A value in the source. From `earliest` to `start`, and from `end` to `latest`, there is only markup."""

    column: int
    text: str
    earliest: int
    start: int
    end: int
    latest: int


@dataclass(frozen=True, slots=True)
class SourcePage:
    document: Document
    tuples: tuple[tuple[Span, ...], ...]

    @property
    def spans(self) -> list[Span]:
        return [span for spans in self.tuples for span in spans]


@dataclass(frozen=True, slots=True)
class Gap:
    """From where the scan stands after one value to the next value."""

    document: Document
    start: int
    is_head: bool
    choices: Choices
    following: Span | None  # None in the page's tail
    earliest: int  # where the following value's left delimiter may end, so that its right one does not match early
    end: int  # of the stretch in which a left delimiter would lead to a value

    @property
    def source(self) -> str:
        return self.document.source

    @property
    def is_inner(self) -> bool:
        return not self.is_head and self.following is not None

    def leads_to(self, column: int) -> bool:
        return self.following is not None and self.following.column == column

    def proper_match(self, left: str) -> int:
        """Where `left` begins such that the following value is read after it, or -1."""
        return self.source.find(left, max(self.start, self.earliest - len(left)), self.end)

    def is_misled_by(self, left: str, column: int) -> bool:
        first = self.source.find(left, self.start, self.end)
        return first >= 0 and (not self.leads_to(column) or first + len(left) < self.earliest)


def source_page(page: RecordsExample, columns: Sequence[str]) -> SourcePage:
    tuples = []
    position = 0
    for record in page.records:
        cells = [(index, value) for index, name in enumerate(columns) for value in record.cells.get(name, ())]
        spans = sorted(filter(None, (_span(page.document, *cell) for cell in cells)), key=lambda span: span.start)
        for span in spans:
            if span.start <= position:
                raise NoWrapperError(
                    f"on {page.document.name}, nothing stands between {named(columns[span.column])} "
                    f"({quoted(span.text)}) and the value before it, so it has no left delimiter. Try the method auto."
                )
            position = span.end
        tuples.append(tuple(spans))
    return SourcePage(page.document, tuple(tuples))


@lru_cache(maxsize=4)
def _insides(document: Document, name: str) -> dict[HtmlElement, int]:
    """Where the content of each element of this name begins. Nothing, if the parser has added or dropped some."""
    seen = UNSEEN.sub(lambda unseen: " " * len(unseen[0]), document.source)
    ends = [tag.end() for tag in TAG.finditer(seen) if tag[1].lower() == name and tag[0][1] != "/"]
    elements = [element for element in document.root.iter() if element.tag == name]
    return dict(zip(elements, ends, strict=True)) if len(elements) == len(ends) else {}


def _span(document: Document, column: int, value: Value) -> Span | None:
    """None for a blank that cannot be found in the source."""
    if value.node is not None and not value.text:
        if (start := _insides(document, str(value.node.tag)).get(value.node)) is None:
            return None
        end = start
    elif place := source_span(document, value):
        start, end = place
    else:
        raise NoWrapperError(
            f"{quoted(value.text)} is not one stretch of the source of {document.name}. Try the method auto."
        )
    if tag_around(document.source, start):
        return Span(column, value.text, start, start, end, end)
    earliest, latest = _markup_before(document.source, start), _markup_after(document.source, end)
    return Span(column, value.text, earliest, start, end, latest)


def _markup_before(source: str, position: int) -> int:
    floor = max(0, position - _MARGIN)
    while position > floor:
        if source[position - 1].isspace():
            position -= 1
        elif source.endswith("&nbsp;", 0, position):
            position -= len("&nbsp;")
        elif (tag := tag_around(source, position - 1)) and tag[1].lower() not in UNSEEN_TAGS:
            position = tag.start()
        else:
            break
    return position


def _markup_after(source: str, position: int) -> int:
    ceiling = position + _MARGIN
    while position < ceiling and (space := _SPACE.match(source, position)):
        tag = TAG.match(source, position := space.end())
        if not tag or tag[1].lower() in UNSEEN_TAGS:
            break
        position = tag.end()
    return position


def gaps_of(page: SourcePage, attributes: Sequence[Attribute]) -> Iterator[Gap]:
    """The attributes have their right delimiters; their left ones are still to be found."""
    source = page.document.source
    position, previous = 0, None
    for span in page.spans:
        right = attributes[span.column].right
        too_early = source.rfind(right, span.earliest, span.start + len(right) - 1)
        choices = choices_after(attributes, previous)
        yield Gap(
            page.document, position, previous is None, choices, span, max(span.earliest, too_early + 1), span.start
        )
        position, previous = source.find(right, span.start), span.column
    choices = choices_after(attributes, previous)
    # A listing's last line also ends in a break, but that begins no value unless a right delimiter follows.
    last = max(source.rfind(attributes[column].right) for column in choices.all)
    yield Gap(page.document, position, previous is None, choices, None, len(source), max(position, last))
