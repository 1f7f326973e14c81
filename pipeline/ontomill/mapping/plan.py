"""A site's mapping, checked against the ontology and the wrapper before a run starts."""

from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass, field

from ontomill.formats.yaml import Location
from ontomill.model.errors import did_you_mean
from ontomill.model.project import ItemMapping, Project
from ontomill.model.schema import Schema
from ontomill.model.vocabulary import OM

DOCUMENT_PROPERTIES = {
    "title": OM + "title",
    "authors": OM + "author",
    "published": OM + "published",
    "language": OM + "language",
}
ARTICLE_FIELDS = (*DOCUMENT_PROPERTIES, "body")


@dataclass(frozen=True)
class ItemPlan:
    item_class: str | None = None  # None: the document itself
    name: tuple[str, ...] = ()
    properties: Mapping[str, str] = field(default_factory=dict)


def plan_item(
    mapping: ItemMapping, fields: Collection[str], project: Project, schema: Schema, location: Location
) -> ItemPlan:
    """`fields` are those that the wrapper gives; `location` is where the mapping stands in the project file."""

    def resolved(resolve: Callable[[str], str], name: str, *place: str) -> str:
        try:
            return resolve(name)
        except ValueError as error:
            raise project.error([*location, *place], str(error)) from None

    def known_field(name: str) -> str:
        if name in fields:
            return name
        if found := next((own for own in fields if own.casefold() == name.casefold()), None):
            return found
        hint = did_you_mean(name, fields) or f" It has: {', '.join(fields) or 'none'}."
        raise ValueError(f"the wrapper has no field '{name}' here.{hint}")

    item_class = resolved(schema.resolve_class, mapping.item_class, "class") if mapping.item_class else None
    if item_class is None and (mapping.name or location[-1] == "records"):
        raise project.error(location, "'class' is missing. Say what each item is, such as om:Company.")

    def fitting_property(name: str) -> str:
        iri, own = schema.resolve_property(name), item_class or OM + "Document"
        if clash := next((domain for domain in schema.domains(iri) if schema.are_disjoint(own, domain)), None):
            raise ValueError(f"{name} describes a {schema.abbreviate(clash)}, which a {schema.abbreviate(own)} is not.")
        return iri

    return ItemPlan(
        item_class,
        tuple(resolved(known_field, name, "name") for name in mapping.name),
        {
            resolved(known_field, name, "properties", name): resolved(fitting_property, target, "properties", name)
            for name, target in mapping.properties.items()
        },
    )
