"""Writes what a wrapper found: a page's fields and its records."""

import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field

import pyoxigraph as ox

from ontomill.formats.cells import is_placeholder
from ontomill.formats.dates import read_date
from ontomill.mapping.amounts import Conventions, read_amount
from ontomill.mapping.graph import DocumentGraph
from ontomill.mapping.literals import fit_date, read_literal
from ontomill.mapping.plan import ItemPlan
from ontomill.mapping.terms import text_literal
from ontomill.model.records import Entity, FieldWarning, Objection, Stance
from ontomill.model.vocabulary import EV, OA, OM, RDF, RDFS, XSD, local_name

_CORE_DATES = {OM + name for name in ("published", "birthDate", "deathDate", "foundingDate", "date")}
_TEXT_TYPES = {XSD + "string", RDFS + "Literal", RDF + "langString"}
_MONEY_NAME = re.compile(r"(?:^|_)(?:price|cost|fee|salary|rent)$|[a-z](?:Price|Cost|Fee|Salary|Rent)$")
_CODE_AND_TOWN = re.compile(r"\d{4,5} (?=[A-ZÄÖÜ])([^\W\d_][^\d]+)")

Values = Mapping[str, Sequence[str]]


@dataclass
class FieldWriter:
    graph: DocumentGraph
    link: Callable[[str, str], Entity]  # a name and a class to the entity, as a sentence would find it
    conventions: Conventions
    wrapper: str
    doubts: Sequence[FieldWarning] = ()
    unreadable: list[FieldWarning] = field(default_factory=list)

    def write(self, plan: ItemPlan, values: Values, position: int | None = None) -> None:
        """`position` tells apart a page's records where they have no name."""
        if not any(values.get(name) for name in (*plan.name, *plan.properties)):
            return
        item = self._item(plan, plan.item_class, values, position) if plan.item_class else self.graph.document
        for name, predicate in plan.properties.items():
            for text in filter(str.strip, values.get(name, ())):
                self._write_value(item, predicate, name, text, self._doubt(name, *plan.name))

    def _item(self, plan: ItemPlan, item_class: str, values: Values, position: int | None) -> Entity:
        parts = [values[name][0].strip() for name in plan.name if values.get(name)]
        name = " ".join(parts)
        if placeholder := next(filter(is_placeholder, filter(None, parts)), None):
            self.unreadable.append(FieldWarning(plan.name[0], f"'{placeholder}' is no name, so the item has none."))
        if name and all(parts) and len(parts) == len(plan.name) and not placeholder:
            item = self.link(name, item_class)
        else:
            item = self.graph.local_entity("item", name or local_name(item_class), item_class, position)
        doubt = self._doubt(*plan.name)
        evidence = self._evidence(", ".join(plan.name) or None, name or None, doubt)
        self.graph.introduce(item, item_class, _stance(doubt), evidence)
        return item

    def _write_value(self, item: Entity, predicate: str, name: str, text: str, doubt: str | None) -> None:
        try:
            value = self._read(text.strip(), predicate)
        except ValueError as error:
            value, doubt = text_literal(text), str(error)
            self.unreadable.append(FieldWarning(name, doubt))
        stance = self.graph.claim(item, predicate, value, _stance(doubt), self._evidence(name, text, doubt))
        is_topic = stance.holds and item != self.graph.document  # as an author is not
        if is_topic and isinstance(value, Entity) and value.kind != "quantity":
            self.graph.mention(value)

    def _read(self, text: str, predicate: str) -> Entity | ox.Literal:
        schema = self.graph.schema
        ranges = schema.ranges(predicate)
        is_text = not schema.takes_entities(predicate) and set(ranges) <= _TEXT_TYPES
        if is_placeholder(text) and not (is_text and text.isalpha()):  # A film may be called "Unknown".
            raise ValueError(f"'{text}' says that there is no value.")
        is_money = schema.is_a(ranges, OM + "Money") or any(
            _MONEY_NAME.search(local_name(each)) for each in schema.superproperties(predicate)
        )
        if not is_text and (schema.is_a(ranges, OM + "Quantity") or not schema.takes_entities(predicate)):
            self._refuse_address(text)
        if not _CORE_DATES.isdisjoint(schema.superproperties(predicate)):
            return fit_date(read_date(text, self.conventions.locale, self.conventions.language), ranges)
        if not schema.takes_entities(predicate):
            return read_literal(text, ranges, self.conventions, is_money)
        if schema.is_a(ranges, OM + "Quantity"):
            amount = read_amount(text, self.conventions, is_money)
            return self.graph.quantity(amount.number, amount.unit, ranges[0])
        return self.link(text, ranges[0] if ranges else OM + "Entity")

    def _refuse_address(self, text: str) -> None:
        if (found := _CODE_AND_TOWN.fullmatch(text)) and self.link(found[1], OM + "Location").trusted:
            raise ValueError(f"'{text}' is a postal code and a town, not a number.")

    def _doubt(self, *names: str) -> str | None:
        return next((doubt.message for doubt in self.doubts if doubt.field is None or doubt.field in names), None)

    def _evidence(self, name: str | None, text: str | None, doubt: str | None) -> dict[str, str | None]:
        return {EV + "field": name, EV + "wrapper": self.wrapper, OA + "exact": text, EV + "reason": doubt}


def _stance(doubt: str | None) -> Stance:
    return Stance(objection=Objection.DOUBTFUL if doubt else None)
