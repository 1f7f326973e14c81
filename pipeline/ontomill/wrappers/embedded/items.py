"""A page's items, the main one first."""

from dataclasses import dataclass

from ontomill.model.records import FieldWarning
from ontomill.wrappers.embedded.attributes import MICRODATA, RDFA, AttributeReader
from ontomill.wrappers.embedded.json_ld import json_ld_items
from ontomill.wrappers.embedded.main_item import main_first
from ontomill.wrappers.embedded.opengraph import opengraph_items
from ontomill.wrappers.embedded.prices import Locales, tidy_prices
from ontomill.wrappers.embedded.references import resolved
from ontomill.wrappers.embedded.things import Thing, all_within, bare, one_or_list
from ontomill.wrappers.page.document import Document, shorten
from ontomill.wrappers.page.json_text import listed

_LINKS = frozenset({"url", "image", "logo", "thumbnailUrl", "contentUrl", "sameAs"})
_CODES = frozenset({"sku", "mpn", "productID", "isbn", "gtin", "gtin8", "gtin12", "gtin13", "gtin14", "postalCode"})


@dataclass(frozen=True, slots=True)
class Embedded:
    items: tuple[Thing, ...] = ()
    warnings: tuple[FieldWarning, ...] = ()


def read_embedded(document: Document, locale: str | None = None) -> Embedded:
    """`locale` is the site's, and settles a price such as 1.299."""
    problems: list[str] = []
    declared = resolved(
        [
            *json_ld_items(document.root, problems),
            *AttributeReader(document, MICRODATA).items(),
            *AttributeReader(document, RDFA).items(),
            *opengraph_items(document),
        ]
    )
    locales = Locales(locale, _locale_of(document))
    for item in declared:
        for thing in all_within(item.thing):
            _tidy_texts(thing, document)
        problems += (f"{shorten(text)!r} is no price, and was left out" for text in tidy_prices(item.thing, locales))
    warnings = (FieldWarning("items", problem) for problem in dict.fromkeys(problems))
    return Embedded(tuple(main_first(declared, document)), tuple(warnings))


def _locale_of(document: Document) -> str | None:
    declared = document.root.find("head/meta[@property='og:locale']")
    return document.root.get("lang", "").strip() or (None if declared is None else declared.get("content"))


def _tidy_texts(thing: Thing, document: Document) -> None:
    """Links are absolute, codes are text, and schema.org's own values, such as InStock, are bare."""

    def tidy(name: str, value: object) -> object:
        if name in _CODES and isinstance(value, int) and not isinstance(value, bool):
            return str(value)
        if not isinstance(value, str) or name.startswith("@"):
            return value
        return document.absolute(value) if name in _LINKS else bare(value) if "schema.org/" in value else value

    for name, value in thing.items():
        thing[name] = one_or_list([tidy(name, entry) for entry in listed(value)])
