"""The ontology's classes and properties, as the mapping form offers them."""

from dataclasses import dataclass

from ontomill.model.project import ItemMapping
from ontomill.model.schema import Schema
from ontomill.model.vocabulary import OM, OWL, RDF, RDFS, SCHEMA, SKOS, local_name
from ontomill.web.labelling.saving import Meaning

_NOT_FOR_ITEMS = (OM + "Document", OM + "Quantity")
_FILLED_BY_THE_RUN = {OM + name for name in ("mentions", "url", "site", "language")}
_GENERAL_PROPERTIES = (RDFS + "comment", SKOS + "altLabel")


@dataclass(frozen=True)
class Term:
    name: str  # with its prefix
    label: str


@dataclass(frozen=True)
class Choices:
    classes: list[Term]
    properties: list[Term]
    above: dict[str, list[str]]  # each class with those above it; "" is the page itself
    domains: dict[str, list[str]]


def choices_of(schema: Schema) -> Choices:
    """A property fits a class if all of its domains are above that class."""
    classes = [iri for iri in schema.classes if _is_offered(schema, iri) and not _is_any(schema, iri, _NOT_FOR_ITEMS)]
    properties = [iri for iri in schema.properties - _FILLED_BY_THE_RUN if _is_offered(schema, iri)]
    short = schema.abbreviate
    above = {short(iri): sorted(map(short, schema.superclasses(iri))) for iri in classes}
    above[""] = sorted(map(short, schema.superclasses(OM + "Document")))
    domains = {short(iri): [short(one) for one in schema.domains(iri) if one != OWL + "Thing"] for iri in properties}
    return Choices(_terms(schema, classes), _terms(schema, properties), above, domains)


def meaning_of(mapping: ItemMapping | None, schema: Schema) -> Meaning | None:
    """A saved mapping, with its terms spelt as in the choices. None if there is none, or it is wrong."""
    if mapping is None:
        return None
    try:
        item_class = schema.abbreviate(schema.resolve_class(mapping.item_class)) if mapping.item_class else ""
        properties = {name: schema.abbreviate(schema.resolve_property(to)) for name, to in mapping.properties.items()}
    except ValueError:
        return None
    return Meaning(item_class=item_class, name=list(mapping.name), properties=properties)


def _is_any(schema: Schema, iri: str, classes: tuple[str, ...]) -> bool:
    return not schema.superclasses(iri).isdisjoint(classes)


def _is_offered(schema: Schema, iri: str) -> bool:
    is_borrowed = iri.startswith((SCHEMA, RDFS, SKOS)) and not schema.values(iri, RDFS + "label")
    is_annotation = OWL + "AnnotationProperty" in schema.values(iri, RDF + "type")
    return iri in _GENERAL_PROPERTIES or not (is_borrowed or is_annotation)


def _terms(schema: Schema, iris: list[str]) -> list[Term]:
    terms = [Term(schema.abbreviate(iri), (schema.values(iri, RDFS + "label") or [local_name(iri)])[0]) for iri in iris]
    return sorted(terms, key=lambda term: (term.label.casefold(), term.name))
