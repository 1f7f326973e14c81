"""What a user labels: a page, and the values wanted from it."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from ontomill.model.errors import InputError
from ontomill.model.records import Page
from ontomill.wrappers.page.document import ELEMENT, Value, fold_space, shorten
from ontomill.wrappers.page.locating import PageIndex
from ontomill.wrappers.page.xpaths import select_values


@dataclass(frozen=True, slots=True)
class Label:
    """A value, with the node that is meant where its text alone would not say."""

    text: str = ""  # empty: the node's whole text
    xpath: str | None = None


Labels = str | Label | Sequence[str | Label]


@dataclass(frozen=True, slots=True)
class Example:
    """A field with no values is absent from this page; a field that is not named is just not labelled here."""

    page: Page
    fields: Mapping[str, Labels] = field(default_factory=dict)
    records: Sequence[Mapping[str, Labels]] | None = None


def as_labels(labels: Labels) -> list[Label]:
    listed = [labels] if isinstance(labels, str | Label) else labels
    return [Label(label) if isinstance(label, str) else label for label in listed]


def places_of(labels: Labels, name: str, index: PageIndex, origin: str) -> list[list[Value]]:
    """For each value, the places where it may be meant. Raises `InputError` for one that is not on the page."""
    try:
        return [_places(label, index) for label in as_labels(labels) if label.text.strip() or label.xpath]
    except InputError as error:
        raise InputError(f"field '{name}' of page {index.document.name}: {error}", origin) from None


def _places(label: Label, index: PageIndex) -> list[Value]:
    nodes = select_values(label.xpath, index.document.root) if label.xpath else []
    if label.xpath and not any(node.node is not None for node in nodes):
        raise InputError(f"the XPath {label.xpath!r} selects no text on the page. Correct it, or leave it out.")
    text = label.text.strip() or nodes[0].text
    places = index.find(text)
    if not places:
        nearest = index.nearest(fold_space(text))
        hint = f" The nearest text is {shorten(nearest)!r}." if nearest else ""
        raise InputError(f"{shorten(text)!r} is not on the page.{hint} Copy it from the saved page, or leave it out.")
    if not nodes:
        return places
    if inside := [place for place in places if any(_is_within(place, node, index) for node in nodes)]:
        return inside
    found = shorten(nodes[0].text)
    raise InputError(f"{shorten(text)!r} is not at {label.xpath!r}, which holds {found!r}. Correct one of them.")


def _is_within(place: Value, node: Value, index: PageIndex) -> bool:
    if node.part != ELEMENT or node.node is None:
        return (place.node, place.part) == (node.node, node.part)
    start, end = index.spans[node.node]
    return start <= index.position(place) < end
