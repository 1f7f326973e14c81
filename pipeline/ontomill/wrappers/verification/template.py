"""Pieces of a site's template, by which a page of another design is told from its own."""

import re
from collections.abc import Collection, Iterable, Sequence
from enum import Enum

from ontomill.wrappers.document import Document
from ontomill.wrappers.rules import Part

MAX_MARKERS = 16
MIN_MARKERS = 4  # fewer say nothing
MARKUP_SHARE = 0.4  # of the markers, that a page of the same design has; the rest may belong to optional parts
WORDING_SHARE = 0.25

_STYLE_ATTRIBUTE = re.compile(r"""\b(?:class|id)=(?:"[^"<>]{3,50}"|'[^'<>]{3,50}'|[\w-]{3,50})""", re.IGNORECASE)
_SHORT_TEXT = re.compile(r">\s*([^\W\d_][^<>&\d\n{};=]{4,38}[^<>&\d\s{};=])\s*<")
_SERIAL = re.compile(r"\d{3}")


class Design(Enum):
    SAME = "same"
    RESTYLED = "restyled"
    FOREIGN = "foreign"


class Template(Part):
    """Strings of the page's source, which are quicker to look for than anything in its tree."""

    markup: tuple[str, ...] = ()
    wording: tuple[str, ...] = ()

    @classmethod
    def of(cls, documents: Sequence[Document], values: Collection[str]) -> "Template":
        source = documents[0].source
        markup = (text for text in _STYLE_ATTRIBUTE.findall(source) if not _SERIAL.search(text))
        wording = (text for text in _SHORT_TEXT.findall(source) if not any(text in value for value in values))
        return cls(markup=_markers(markup, documents[1:]), wording=_markers(wording, documents[1:]))

    def design_of(self, document: Document) -> Design:
        if self.markup and _has_share(document.source, self.markup, MARKUP_SHARE):
            return Design.SAME
        if self.wording and not _has_share(document.source, self.wording, WORDING_SHARE):
            return Design.FOREIGN
        return Design.RESTYLED if self.markup else Design.SAME


def _markers(candidates: Iterable[str], others: Sequence[Document]) -> tuple[str, ...]:
    """Those that every example has, from all parts of the page."""
    distinct = _spread(list(dict.fromkeys(candidates)), 20 * MAX_MARKERS)
    shared = [text for text in distinct if all(text in other.source for other in others)]
    return tuple(_spread(shared, MAX_MARKERS)) if len(shared) >= MIN_MARKERS else ()


def _spread(items: list[str], count: int) -> list[str]:
    return items if len(items) <= count else [items[len(items) * number // count] for number in range(count)]


def _has_share(source: str, markers: Sequence[str], share: float) -> bool:
    found = 0
    for marker in markers:
        found += marker in source
        if found >= share * len(markers):
            return True
    return False
