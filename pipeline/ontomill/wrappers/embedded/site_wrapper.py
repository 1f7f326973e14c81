"""A wrapper that needs no examples: its fields are paths into a page's embedded items, such as `offers.price`."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any

from lxml.html import HtmlElement

from ontomill.model.project import ItemMapping, Site
from ontomill.model.records import Extraction, FieldWarning, Page
from ontomill.wrappers.embedded.items import read_embedded
from ontomill.wrappers.embedded.prices import PRICES
from ontomill.wrappers.embedded.things import Thing, is_a, texts_at, types_of
from ontomill.wrappers.findings import CELL_SEPARATOR
from ontomill.wrappers.page.document import Document
from ontomill.wrappers.page.json_text import listed, plain_number

_NAMES = ("name", "headline", "value", "url", "contentUrl")  # what stands for an item that is a value


@dataclass(frozen=True)
class EmbeddedWrapper:
    types: tuple[str, ...]
    field_names: tuple[str, ...] = ()  # of the main item
    record_field_names: tuple[str, ...] = ()  # of each item of these types
    locale: str | None = None

    @classmethod
    def of(cls, site: Site) -> "EmbeddedWrapper":
        return cls(site.embedded, _paths(site.fields), _paths(site.records), site.locale)

    def extract(self, page: Page, root: HtmlElement | None = None, full_links: bool = True) -> Extraction:
        """Items always have full links."""
        embedded = read_embedded(Document.of(page, root), self.locale)
        items, warnings = embedded.items, list(embedded.warnings)
        main = items[0] if items and self._is_wanted(items[0]) else {}
        fields = {name: tuple(dict.fromkeys(_values(main, name.split(".")))) for name in self.field_names}
        rows = [self._record(thing) for thing in self._outermost(items)] if self.record_field_names else []
        records = tuple({tuple(row.items()): row for row in rows if row}.values())
        if not records and not (main and self.field_names):
            warnings.append(FieldWarning(None, self._absence(items)))
        return Extraction(fields, records, tuple(warnings))

    def describes(self, page: Page, root: HtmlElement) -> bool:
        found = self.extract(page, root)
        return any(found.fields.values()) or bool(found.records)

    def _is_wanted(self, thing: Thing) -> bool:
        return is_a(thing, *(kind[:1].upper() + kind[1:] for kind in self.types))

    def _outermost(self, values: Sequence[Any]) -> Iterator[Thing]:
        for thing in (value for value in values if isinstance(value, dict)):
            if self._is_wanted(thing):
                yield thing
            else:
                yield from self._outermost([inner for value in thing.values() for inner in listed(value)])

    def _record(self, thing: Thing) -> dict[str, str]:
        cells = {name: dict.fromkeys(_values(thing, name.split("."))) for name in self.record_field_names}
        return {name: CELL_SEPARATOR.join(texts) for name, texts in cells.items() if texts}

    def _absence(self, items: Sequence[Thing]) -> str:
        wanted = " or ".join(self.types)
        if not items:
            return "the page has no embedded data. Learn a wrapper from examples instead"
        kinds = ", ".join(dict.fromkeys(kind for item in items for kind in types_of(item)))
        return f"the page's {'main item is' if self.field_names else 'items have'} no {wanted}. It has: {kinds}"


def _paths(mapping: ItemMapping | None) -> tuple[str, ...]:
    return tuple(dict.fromkeys([*mapping.name, *mapping.properties])) if mapping else ()


def _values(thing: Thing, path: Sequence[str]) -> Iterator[str]:
    name = next((own for own in thing if own.lower() == path[0].lower()), path[0])
    if name == "price" and name not in thing:
        name = "lowPrice"
    for value in listed(thing.get(name)):
        if isinstance(value, dict):
            yield from _values(value, path[1:] or [next((own for own in _NAMES if own in value), "name")])
        elif list(path[1:]) in ([], ["name"]):  # One shop gives a brand as an item, and the next as a text.
            yield _as_text(thing, name, value)


def _as_text(thing: Thing, name: str, value: Any) -> str:
    """A number goes with its currency or unit, and is written so that no locale takes its decimals for thousands."""
    if isinstance(value, bool):
        return str(value).lower()
    text = value if isinstance(value, str) else plain_number(repr(value))
    if name in PRICES or not isinstance(value, str):
        text += "0" * bool(re.fullmatch(r"-?\d+\.\d{3}", text))
    units = ("priceCurrency",) if name in PRICES else ("currency", "unitText", "unitCode") if name == "value" else ()
    return " ".join([text, *texts_at(thing, *units)[:1]])
