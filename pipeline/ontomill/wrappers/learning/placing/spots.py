"""Each occurrence of a labelled value, with what can be compared between occurrences."""

import re
from bisect import bisect_right
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import accumulate, islice

from lxml.html import HtmlElement

from ontomill.wrappers.page.document import ELEMENT, TAIL, TEXT, Piece, Value, match_key
from ontomill.wrappers.page.json_sources import JsonValue
from ontomill.wrappers.page.locating import MAX_PLACES, PageIndex, is_break

ATTRIBUTE_RISK = 1.5
PIECE_RISK = 1.2
_ASIDE_TAGS = frozenset({"option", "nav", "footer", "aside", "script", "noscript", "button"})
_CAPTION = re.compile(r"[^\W\d_]*\W*$")


@dataclass(frozen=True, eq=False)
class Spot:
    value: Value
    start: int  # in the page's text without its spaces; an attribute has no length there
    end: int
    line: int  # within its text node
    traits: frozenset[tuple[str, object]]
    caption: str  # the text before it
    risk: float

    def overlaps(self, other: "Spot") -> bool:
        return self is other or max(self.start, other.start) < min(self.end, other.end)


def is_piece(place: Value) -> bool:
    return place.text != place.context and place.text in place.context


def place_risk(place: Value) -> float:
    """A text in a menu, a hidden box or an attribute is more often the value by chance."""
    if place.part.startswith("@"):
        return ATTRIBUTE_RISK
    holder = place.element
    assert holder is not None
    line = [holder, *holder.iterancestors()]
    is_aside = any(node.tag in _ASIDE_TAGS or "display:none" in node.get("style", "").replace(" ", "") for node in line)
    return 0.8 * is_aside + 0.15 * (holder.tag == "a")


def in_markup(places: Sequence[Value]) -> list[Value]:
    return [place for place in places if not isinstance(place, JsonValue)]


class Spotter:
    """For one page. A text that several labels have gives the same spots to each."""

    def __init__(self, index: PageIndex) -> None:
        self._index = index
        self._starts = [0, *accumulate(len(match_key(text.text)) for text in index.texts)]
        self._texts: dict[object, tuple[str, list[int], list[int]]] = {}
        self._spots: dict[Value, list[Spot]] = {}

    def spots(self, places: Sequence[Value]) -> list[Spot]:
        """In page order."""
        for place in in_markup(places):
            if place not in self._spots:
                self._spots[place] = list(islice(self._occurrences(place), MAX_PLACES))
        return sorted((spot for place in in_markup(places) for spot in self._spots[place]), key=lambda spot: spot.start)

    def _occurrences(self, place: Value) -> Iterator[Spot]:
        context, offsets, line_ends = self._measured(place)
        number, risk, traits = self._index.texts_before(place), place_risk(place), _traits(place)
        matches = [match.span() for match in re.finditer(re.escape(place.text), context)]
        whole_words = [span for span in matches if all(is_break(context, edge) for edge in span)]
        is_shown = not place.part.startswith("@")
        for start, end in whole_words or matches[:1] or [(0, len(context))]:
            before, after = context[max(0, start - 40) : start], context[end : end + 2]
            caption = before or (self._index.texts[number - 1].text if number else "")
            sides = {("left", _sign(before.rstrip()[-1:])), ("right", _sign(after.lstrip()[:1]))}
            yield Spot(
                Piece(place.text, place.node, place.part, offsets[start]) if before or after else place,
                self._starts[number] + is_shown * offsets[start],
                self._starts[number] + is_shown * offsets[end],
                bisect_right(line_ends, offsets[start]),
                traits | sides | {("caption", _CAPTION.findall(caption[-40:])[0])},
                caption[-40:],
                risk + PIECE_RISK * bool(before or after),
            )

    def _measured(self, place: Value) -> tuple[str, list[int], list[int]]:
        """The place's whole text, where each of its characters stands without spaces, and where its lines end."""
        if (key := (place.node, place.part)) not in self._texts:
            assert place.node is not None
            context, written = place.context, {TEXT: place.node.text, TAIL: place.node.tail}.get(place.part) or ""
            line_ends = list(accumulate(len(match_key(line)) for line in written.split("\n")))
            self._texts[key] = context, [0, *accumulate(len(match_key(sign)) for sign in context)], line_ends
        return self._texts[key]


def _sign(character: str) -> str:
    return "a" if character.isalnum() else character


def _traits(place: Value) -> frozenset[tuple[str, object]]:
    assert place.element is not None
    line = [place.element, *place.element.iterancestors()]
    part = place.part if place.part.startswith("@") else ELEMENT
    return frozenset(
        {
            ("tag", (line[0].tag, part)),
            ("near tags", (part, *(node.tag for node in line[:3]))),
            ("tags", (part, *(node.tag for node in line))),
            ("class", line[0].get("class")),
            ("classes", tuple(node.get("class", "").partition(" ")[0] for node in line[:3])),
            ("cell", next((_position(node) for node in line[:4] if node.tag in ("td", "th")), None)),
        }
    )


def _position(cell: HtmlElement) -> int:
    return sum(1 for _ in islice(cell.itersiblings(preceding=True), 50))
