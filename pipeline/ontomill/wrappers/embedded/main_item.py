"""Orders a page's items by how likely each is what the page is about, and completes that one from the others."""

from collections.abc import Sequence
from dataclasses import replace

from ontomill.wrappers.embedded import opengraph
from ontomill.wrappers.embedded.product_codes import add_code
from ontomill.wrappers.embedded.things import Declared, Thing, is_a, texts_at, things_at, types_of
from ontomill.wrappers.page.document import Document
from ontomill.wrappers.page.subject import Subject, words_of

SAME_NAME = 0.8  # the share of the shorter name's words that the longer one has

_PAGE_PARTS = """BreadcrumbList Breadcrumb ListItem WebSite SiteNavigationElement WPHeader WPFooter WPSideBar WPAdBlock
ImageObject Action Offer Rating PostalAddress ContactPoint Brand Comment Thing"""
_PARTS = frozenset(_PAGE_PARTS.split())
_ABOUT_THE_SITE = ("Organization", "Corporation", "Store", "Person", "Page", "Blog")  # on many pages, as their maker
_SUBJECTS = ("mainEntity", "itemOffered")
_WARES = ("Product", "ProductGroup", "ProductModel", "Book", "Vehicle", "Car")


def main_first(items: Sequence[Declared], document: Document) -> list[Thing]:
    subject = Subject(document)
    candidates = [*items, *(inner for item in items for inner in _subjects_of(item))]
    if not candidates:
        return []
    ranked = sorted(candidates, key=lambda item: -_merit(item, subject))
    alike = [item for item in ranked if item is ranked[0] or _is_same(ranked[0], item, subject)]
    # OpenGraph's title is a page's, with the site's name in it; the others name the thing.
    main, *twins = sorted(alike, key=lambda item: item.syntax == opengraph.SYNTAX)
    twins = list({twin.syntax: twin for twin in reversed(twins) if twin.syntax != main.syntax}.values())[::-1]
    thing = dict(main.thing)
    loose = [item.thing for item in items if is_a(item.thing, "Offer") and not _is_elsewhere(item, subject)]
    for twin in [twin.thing for twin in twins if twin.syntax != opengraph.SYNTAX]:
        _complete(thing, twin)
    if len({offer.get("price") for offer in loose}) == 1 and is_a(thing, *_WARES):
        _complete(thing, {"offers": loose[0]})
    for twin in [twin.thing for twin in twins if twin.syntax == opengraph.SYNTAX]:
        _complete(thing, twin)
    if is_a(thing, *_WARES):
        add_code(thing, document, subject)
    given, merged = set(items), {main, *twins}
    return [thing, *(item.thing for item in ranked if item in given and item not in merged)]


def _subjects_of(item: Declared) -> list[Declared]:
    """A page or an offer wraps the thing that it is about, and so may a rating. An FAQ's questions are its parts."""
    names = [*_SUBJECTS, *["itemReviewed"] * is_a(item.thing, "Rating")]
    inner = [thing for name in names for thing in things_at(item.thing, name) if types_of(thing)]
    if len(inner) != 1 or is_a(inner[0], "Question"):
        return []
    thing = inner[0]
    if "itemOffered" in item.thing and "offers" not in thing:
        thing = thing | {"offers": {name: value for name, value in item.thing.items() if name != "itemOffered"}}
    return [replace(item, thing=thing, is_named_main="mainEntity" in item.thing)]


def _merit(item: Declared, subject: Subject) -> float:
    thing, kinds = item.thing, types_of(item.thing)
    if not kinds or all(kind in _PARTS or kind.endswith(("Offer", "Rating", "Action")) for kind in kinds):
        return -10
    is_page = is_a(thing, "Page")
    merit = 3.0 * item.is_named_main - 2 * is_a(thing, *_ABOUT_THE_SITE) - 4 * is_page - is_a(thing, "Review", "List")
    merit += 0.5 * ("offers" in thing) - 0.5 * is_a(thing, "VideoObject")
    if item.syntax == opengraph.SYNTAX:  # It is always about the page, and says little.
        return merit + 0.5
    likeness = max(map(subject.likeness, texts_at(thing, "name", "headline")), default=0)
    is_here = any(map(subject.is_here, _addresses(thing)))
    holds_heading = item.element is not None and subject.heading_is_in(item.element)
    return merit + 1 + 3 * likeness + 1.5 * is_here + holds_heading - 4 * _is_elsewhere(item, subject)


def _addresses(thing: Thing) -> list[str]:
    holders = (thing, *things_at(thing, "offers"), *things_at(thing, "mainEntityOfPage"))
    return [url for holder in holders for url in texts_at(holder, "url", "mainEntityOfPage")]


def _is_elsewhere(item: Declared, subject: Subject) -> bool:
    """A teaser stands among others, or has a page of its own, and the page is not called after it."""
    if max(map(subject.likeness, texts_at(item.thing, "name", "headline")), default=0) >= SAME_NAME:
        return False
    if item.element is not None and subject.teaser_around(item.element) is not None:
        return True
    addresses = _addresses(item.thing)
    return bool(addresses and subject.paths) and not any(map(subject.is_here, addresses))


def _is_same(main: Declared, other: Declared, subject: Subject) -> bool:
    """One syntax lists different things, such as a product's variants. Two syntaxes repeat each other."""
    first, second = main.thing, other.thing
    if main.syntax == other.syntax or _is_elsewhere(other, subject) or _is_elsewhere(main, subject):
        return False
    are_akin = any(is_a(one, *types_of(two)) for one, two in ((first, second), (second, first)))
    if not are_akin and not (is_a(first, *_WARES) and is_a(second, *_WARES)):
        return False
    if "sku" in first and "sku" in second:
        return str(first["sku"]) == str(second["sku"])
    one, two = (words_of(next(iter(texts_at(thing, "name", "headline")), "")) for thing in (first, second))
    return len(one & two) >= SAME_NAME * min(len(one), len(two))


def _complete(thing: Thing, twin: Thing) -> None:
    offers, others = things_at(thing, "offers"), things_at(twin, "offers")
    if offers and not _has_price(offers) and _has_price(others):
        both = offers[0] | {name: value for name, value in others[0].items() if name != "@type"}
        thing["offers"] = both if len(offers) == len(others) == 1 else twin["offers"]
    thing |= {name: value for name, value in twin.items() if name not in thing}


def _has_price(offers: list[Thing]) -> bool:
    """Templates write 0 where they do not know it."""
    return any(offer.get(name, "0") != "0" for offer in offers for name in ("price", "lowPrice"))
