"""The links of a list page, grouped so that one group leads to the page of each item."""

import re
from collections import Counter, defaultdict
from dataclasses import dataclass
from itertools import islice
from urllib.parse import parse_qsl, urlsplit

from lxml.html import HtmlElement

_PLACE_DEPTH = 4
_ITEM_DEPTH = 6
_MOST_ITEM_LENGTH = 200
_MOST_LINK_LENGTH = 40
_PICTURE_LENGTH = 30
_MENUS = ("nav", "aside", "footer", "header")
_HEADINGS = ("h1", "h2", "h3", "h4", "h5")


@dataclass(frozen=True)
class Kind:
    place: tuple[str, ...]  # the tags from the link upwards
    shape: tuple[str, ...]  # of the address

    def is_like(self, other: "Kind") -> bool:
        """An item may be set apart as featured. But a bare `/name` could as well be `/about`."""
        is_telling = len(self.shape) > len(("host", "*"))
        return self.shape == other.shape and (self.place == other.place or is_telling)


def link_groups(links: list[tuple[HtmlElement, str]]) -> dict[Kind, list[str]]:
    """Without menus. The group whose items fill most of the page comes first."""
    members: dict[Kind, list[tuple[HtmlElement, str]]] = defaultdict(list)
    for element, url in links:
        if element.tag != "link" and not _is_in_menu(element):
            members[Kind(_place(element), _shape(url))].append((element, url))
    ranked = sorted(members, key=lambda kind: -_weight(members[kind]))
    return {kind: list(dict.fromkeys(url for _, url in members[kind])) for kind in ranked}


def _is_in_menu(element: HtmlElement) -> bool:
    """An item may have a header and a footer of its own."""
    menu = next(element.iterancestors(*_MENUS), None)
    return menu is not None and (menu.tag in ("nav", "aside") or not menu.xpath("ancestor::article | ancestor::li"))


def _place(element: HtmlElement) -> tuple[str, ...]:
    return tuple(str(part.tag) for part in islice(element.iterancestors(), _PLACE_DEPTH))


def _shape(url: str) -> tuple[str, ...]:
    parts = urlsplit(url)
    steps = parts.path.strip("/").split("/")
    section = re.sub(r"\d+", "0", steps[0]) if len(steps) > 1 or parts.query else "*"
    return parts.netloc, section, *"*" * (len(steps) - 1), *sorted({name for name, _ in parse_qsl(parts.query)})


def _weight(members: list[tuple[HtmlElement, str]]) -> int:
    """The text of the items, each of which is the largest box around one address. A link in a heading adds to it."""
    firsts = list({url: element for element, url in reversed(members)}.values())
    boxes = [[element, *islice(element.iterancestors(), _ITEM_DEPTH)] for element in firsts]
    shared = Counter(box for around in boxes for box in around)
    weight = 0
    for element, around in zip(firsts, boxes, strict=True):
        item = [box for box in around if shared[box] == 1 or box is element][-1] if len(firsts) > 1 else element
        is_title = next(element.iter(*_HEADINGS, "img"), None) is not None or any(b.tag in _HEADINGS for b in around)
        weight += min(_length(item), _MOST_ITEM_LENGTH) + min(_length(element), _MOST_LINK_LENGTH)
        weight += _PICTURE_LENGTH * is_title
    return weight


def _length(element: HtmlElement) -> int:
    return len(" ".join(element.text_content().split()))
