"""The one shape into which every syntax is read: a dict with "@type" and schema.org's bare names."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from lxml.html import HtmlElement

from ontomill.wrappers.page.json_text import listed

Thing = dict[str, Any]

MAX_DEPTH = 20  # of items within items

_SCHEMA = re.compile(r"(?i)(?:(?:https?:)?//)?(?:www\.)?(?:schema|data-vocabulary)\.org/+|(?:schema|v):")
# Shops write these in any letter case.
_SPELLINGS = """price lowPrice highPrice minPrice maxPrice priceCurrency priceSpecification priceType offers sku mpn
productID gtin gtin8 gtin12 gtin13 gtin14 isbn url itemListElement mainEntity mainEntityOfPage itemReviewed itemOffered
hasVariant aggregateRating ratingValue reviewCount itemCondition datePublished dateModified"""
_BY_LOWER_CASE = {name.lower(): name for name in _SPELLINGS.split()}


@dataclass(frozen=True, eq=False)
class Declared:
    """An item at the top level of one syntax."""

    thing: Thing
    syntax: str
    element: HtmlElement | None = None  # that shows it, in microdata and RDFa
    is_named_main: bool = False  # another item calls it the page's subject


def bare(name: str) -> str:
    """Terms of other vocabularies stay as they are written."""
    prefix = _SCHEMA.match(name := name.strip())
    return (name[prefix.end() :].rstrip("/") or name) if prefix else name


def property_name(written: str) -> str:
    name = bare(written)
    return _BY_LOWER_CASE.get(name.lower()) or (name[:1].lower() + name[1:] if name[1:2].islower() else name)


def typed(written: list[str]) -> Thing:
    names = [name[0].upper() + name[1:] if name.isalnum() else name for name in map(bare, written) if name]
    return {"@type": one_or_list(list(dict.fromkeys(names)))} if names else {}


def add(thing: Thing, name: str, value: Any) -> None:
    """A property with several values holds a list."""
    if value in ("", None, {}, []):
        return
    if name not in thing:
        thing[name] = value
    elif isinstance(thing[name], list):
        thing[name].append(value)
    elif thing[name] != value:
        thing[name] = [thing[name], value]


def one_or_list(values: list[Any]) -> Any:
    return values[0] if len(values) == 1 else values


def types_of(thing: Thing) -> list[str]:
    return listed(thing.get("@type"))


def is_a(thing: Thing, *kinds: str) -> bool:
    """schema.org names most subtypes after their parent, as it does NewsArticle and MusicEvent."""
    return any(kind == "Thing" or name.endswith(kind) for name in types_of(thing) for kind in kinds)


def things_at(thing: Thing, name: str) -> list[Thing]:
    return [value for value in listed(thing.get(name)) if isinstance(value, dict)]


def texts_at(thing: Thing, *names: str) -> list[str]:
    return [value for name in names for value in listed(thing.get(name)) if isinstance(value, str)]


def all_within(thing: Thing) -> Iterator[Thing]:
    """The thing itself first."""
    yield thing
    for name in list(thing):
        for inner in things_at(thing, name):
            yield from all_within(inner)
