"""Pieces of a site's template, by which a page of another design is told from its own."""

import math
import re
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from enum import Enum
from functools import partial
from itertools import islice
from typing import TypeVar

from ontomill.wrappers.page.document import Document
from ontomill.wrappers.page.xpaths import Expression, can_quote, literal, select, select_elements, tag_test
from ontomill.wrappers.rules.base import Part

MAX_MARKERS = 15
MIN_MARKERS = 4  # fewer say nothing
MARKUP_SHARE = 0.4  # of the markers, that a page of the same design has; the rest may belong to optional parts
WORDING_SHARE = 0.25
SKELETON_SHARE = 0.25
MAX_CANDIDATES = 300
MAX_SKELETON_DEPTH = 30

Item = TypeVar("Item")

_STYLE_ATTRIBUTE = re.compile(r"""\b(?:class|id)=(?:"[^"<>]{3,50}"|'[^'<>]{3,50}'|[\w-]{3,50})""", re.IGNORECASE)
_SHORT_TEXT = re.compile(r">\s*([^\W\d_][^<>&\d\n{};=]{4,38}[^<>&\d\s{};=])\s*<")
_SERIAL = re.compile(r"\d{3}")


class Design(Enum):
    SAME = "same"
    RESTYLED = "restyled"
    FOREIGN = "foreign"


class Template(Part):
    """Markup and wording are strings of the page's source, which are quicker to look for than nodes."""

    markup: tuple[str, ...] = ()
    wording: tuple[str, ...] = ()
    skeleton: tuple[Expression, ...] = ()  # paths of tags from the root, each to a marked element

    @classmethod
    def of(cls, documents: Sequence[Document], values: Collection[str]) -> "Template":
        source = documents[0].source
        markup = (text for text in _STYLE_ATTRIBUTE.findall(source) if not _SERIAL.search(text))
        wording = (text for text in _SHORT_TEXT.findall(source) if not any(text in value for value in values))
        return cls(
            markup=_markers(markup, lambda text: all(text in other.source for other in documents)),
            wording=_markers(wording, lambda text: all(text in other.source for other in documents)),
            skeleton=_markers(_paths(documents[0]), lambda path: all(select(path, other.root) for other in documents)),
        )

    def design_of(self, document: Document) -> Design:
        in_source = document.source.__contains__
        has_markup = _has_share(self.markup, in_source, MARKUP_SHARE)
        if not (has_markup and self.markup) and not _has_share(self.wording, in_source, WORDING_SHARE):
            return Design.FOREIGN
        has_skeleton = has_markup and _has_share(self.skeleton, partial(select, scope=document.root), SKELETON_SHARE)
        return Design.SAME if has_skeleton else Design.RESTYLED


def _paths(document: Document) -> Iterator[str]:
    marked = select_elements("body/*/*/descendant::*[@class]", document.root)
    for element in _sample(marked, MAX_CANDIDATES):
        if not _SERIAL.search(name := element.get("class", "")) and can_quote(name):
            line = [element, *element.iterancestors()][-2::-1]
            if len(line) <= MAX_SKELETON_DEPTH:
                yield "/".join(map(tag_test, line)) + f"[@class={literal(name)}]"


def _markers(candidates: Iterable[str], is_shared: Callable[[str], bool]) -> tuple[str, ...]:
    """Those that every example has. Most are from the page's top and bottom: its middle may be all one item's own."""
    shared = list(filter(is_shared, _sample(list(dict.fromkeys(candidates)), MAX_CANDIDATES)))
    return tuple(_sample(shared, MAX_MARKERS)) if len(shared) >= MIN_MARKERS else ()


def _sample(items: list[Item], count: int) -> list[Item]:
    if len(items) <= count:
        return items
    third = count // 3
    edge = min(4 * third, len(items) // 3)
    return [item for part in (items[:edge], items[edge:-edge], items[-edge:]) for item in _spread(part, third)]


def _spread(items: list[Item], count: int) -> list[Item]:
    return items if len(items) <= count else [items[len(items) * number // count] for number in range(count)]


def _has_share(markers: Sequence[str], is_present: Callable[[str], object], share: float) -> bool:
    """Stops as soon as enough are found. True if there are no markers."""
    needed = math.ceil(share * len(markers))
    return len(list(islice(filter(is_present, markers), needed))) == needed
