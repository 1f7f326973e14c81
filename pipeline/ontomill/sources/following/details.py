"""The links of a list page, grouped so that one group leads to the page of each item."""

import re
from collections import Counter, defaultdict
from dataclasses import dataclass
from itertools import islice
from urllib.parse import parse_qsl, urlsplit

from lxml.html import HtmlElement

_PLACE_DEPTH = 5
_CLASS_DEPTH = 4
_ITEM_DEPTH = 8
_MOST_ITEM_LENGTH = 200
_MOST_LINK_LENGTH = 60
_TITLE_WEIGHT = 60
_PICTURE_WEIGHT = 30
_MOST_COUNTED = 40  # items: a longer run of links is no likelier to be the list
_MOST_LINKS_IN_LINE = 4
_MENUS = ("nav", "aside", "footer", "header")
_HEADINGS = ("h1", "h2", "h3", "h4", "h5")
_STATE = re.compile(r"(?i)odd|even|first|last|alt|active|featured|\d")

Links = list[tuple[HtmlElement, str]]


@dataclass(frozen=True)
class Place:
    """Where a link stands. A search's results have addresses of all shapes, so only this tells what they share."""

    tags: tuple[str, ...]  # from the link upwards
    classes: tuple[str, ...]
    second_shape: tuple[str, ...]  # for a link beside another of a different shape, such as an item's seller

    def is_like(self, other: "Place") -> bool:
        differences = sum(own != others for own, others in zip(self.classes, other.classes, strict=False))
        return (self.tags, self.second_shape) == (other.tags, other.second_shape) and differences <= 1


def link_groups(links: Links) -> dict[Place, list[str]]:
    """Without menus. The group whose items look most like a list's comes first."""
    members: dict[Place, Links] = defaultdict(list)
    first_shapes: dict[HtmlElement | None, tuple[str, ...]] = {}
    neighbours = Counter(element.getparent() for element, _ in links)
    for element, url in links:
        if element.tag != "link" and not _is_in_menu(element):
            parent, shape = element.getparent(), _shape(url)
            is_second = first_shapes.setdefault(parent, shape) != shape and neighbours[parent] <= _MOST_LINKS_IN_LINE
            around = [element, *islice(element.iterancestors(), _PLACE_DEPTH)]
            tags, classes = tuple(str(part.tag) for part in around), tuple(map(_class_of, around[:_CLASS_DEPTH]))
            members[Place(tags, classes, shape if is_second else ())].append((element, url))
    ranked = sorted(members, key=lambda place: -_weight(members[place]))
    return {place: list(dict.fromkeys(url for _, url in members[place])) for place in ranked}


@dataclass(frozen=True)
class Items:
    """A chosen group, to be found again on each page of the list."""

    place: Place
    shapes: frozenset[tuple[str, ...]]

    @classmethod
    def of(cls, place: Place, urls: list[str]) -> "Items":
        return cls(place, frozenset(map(_shape, urls)))

    def among(self, groups: dict[Place, list[str]]) -> set[str]:
        """With the items that a class sets apart as sold or promoted, which are known by their addresses."""
        restyled = (url for place, urls in groups.items() if place.is_like(self.place) for url in urls)
        return {*groups.get(self.place, ()), *(url for url in restyled if _shape(url) in self.shapes)}


def _is_in_menu(element: HtmlElement) -> bool:
    """An item may have a header and a footer of its own."""
    menu = next(element.iterancestors(*_MENUS), None)
    return menu is not None and (menu.tag in ("nav", "aside") or not menu.xpath("ancestor::article | ancestor::li"))


def _class_of(element: HtmlElement) -> str:
    return next((name for name in element.get("class", "").split() if not _STATE.search(name)), "")


def _shape(url: str) -> tuple[str, ...]:
    parts = urlsplit(url)
    steps = parts.path.strip("/").split("/")
    section = re.sub(r"\d+", "0", steps[0]) if len(steps) > 1 or parts.query else "*"
    return parts.netloc, section, *"*" * (len(steps) - 1), *sorted({name for name, _ in parse_qsl(parts.query)})


def _weight(members: Links) -> int:
    """By the text of the items, each the largest box around one address. A menu's are short, and count for little."""
    firsts = list({url: element for element, url in reversed(members)}.values())[-_MOST_COUNTED:]
    boxes = [[element, *islice(element.iterancestors(), _ITEM_DEPTH)] for element in firsts]
    shared = Counter(box for around in boxes for box in around)
    weight = 0
    for element, around in zip(firsts, boxes, strict=True):
        item = [box for box in around if shared[box] == 1 or box is element][-1] if len(firsts) > 1 else element
        is_title = next(element.iter(*_HEADINGS), None) is not None or any(box.tag in _HEADINGS for box in around)
        has_picture = next(item.iter("img"), None) is not None
        prominence = min(_length(element), _MOST_LINK_LENGTH) + _TITLE_WEIGHT * is_title + _TITLE_WEIGHT
        weight += (min(_length(item), _MOST_ITEM_LENGTH) + _PICTURE_WEIGHT * has_picture) * prominence
    return weight


def _length(element: HtmlElement) -> int:
    return len(" ".join(element.text_content().split()))
