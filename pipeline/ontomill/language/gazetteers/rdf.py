"""Reads the labelled instances of an RDF file as a gazetteer. They keep their IRIs."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path

import pyoxigraph as ox

from ontomill.formats.rdf.files import RdfReader
from ontomill.language.gazetteers.entries import Alias, Entry, Record, with_short_forms
from ontomill.language.gazetteers.naming import FOAF, FOREIGN_CLASSES, KIND_CLASSES, kind_of, tidy
from ontomill.model.errors import InputError
from ontomill.model.schema import Schema
from ontomill.model.vocabulary import OM, OWL, RDF, RDFS, SCHEMA, SKOS

_LABELS = (SKOS + "prefLabel", RDFS + "label", SCHEMA + "name", FOAF + "name")
_NAMING = (*_LABELS, SKOS + "altLabel", SKOS + "hiddenLabel", SCHEMA + "alternateName", SCHEMA + "legalName")
_SAME_AS = frozenset({OWL + "sameAs", SKOS + "exactMatch", SCHEMA + "sameAs"})
_PLACING = frozenset({OM + "locatedIn", OM + "basedIn", SCHEMA + "containedInPlace"})
_CORE_CLASSES = {foreign: KIND_CLASSES[kind] for kind, classes in FOREIGN_CLASSES.items() for foreign in classes}


@dataclass(slots=True)
class _Instance:
    names: list[tuple[int, bool, str]] = field(default_factory=list)  # sorts the best label first
    types: list[str] = field(default_factory=list)
    same_as: list[str] = field(default_factory=list)
    places: list[str] = field(default_factory=list)


def read_instances(path: Path, default_class: str | None, schema: Schema) -> Iterator[Record]:
    is_empty = True
    for iri, instance in sorted(_instances(path, schema).items()):
        if instance.names and (classes := _classes(iri, instance.types, default_class, schema)):
            names, kind = [name for _, _, name in sorted(instance.names)], kind_of(classes, schema)
            same_as, above = tuple(sorted(instance.same_as)), min(instance.places, default="")
            yield Entry(iri, names[0], kind, classes, same_as, above), with_short_forms(map(Alias, names), kind)
            is_empty = False
    if is_empty:
        remedy = "Add the ontology of its classes to the project, or give the gazetteer a `class`."
        raise InputError(f"has no instance with both a label and a known class. {remedy}", path)


def _instances(path: Path, schema: Schema) -> dict[str, _Instance]:
    instances: dict[str, _Instance] = defaultdict(_Instance)
    for quad in RdfReader({}, scope="gazetteer", is_loaded=lambda _: True).read([path]):  # imports are not followed
        subject, predicate, value = quad.subject, _secure(quad.predicate.value), quad.object
        if not isinstance(subject, ox.NamedNode):
            continue
        if isinstance(value, ox.Literal):
            if (rank := _naming_rank(predicate, schema)) is not None and (name := tidy(value.value)):
                instances[subject.value].names.append((rank, (value.language or "en")[:2] != "en", name))
        elif isinstance(value, ox.NamedNode):
            if predicate == RDF + "type":
                instances[subject.value].types.append(_secure(value.value))
            elif predicate in _SAME_AS:
                instances[subject.value].same_as.append(value.value)
            elif not _PLACING.isdisjoint(schema.superproperties(predicate)):
                instances[subject.value].places.append(value.value)
    return instances


def _naming_rank(predicate: str, schema: Schema) -> int | None:
    above = schema.superproperties(predicate)
    return next((rank for rank, naming in enumerate(_NAMING) if naming in above), None)


def _classes(iri: str, types: list[str], default_class: str | None, schema: Schema) -> tuple[str, ...]:
    """The known classes, the most specific first. None for a class or property, which is no instance."""
    instance_types = [term for term in types if term != OWL + "NamedIndividual" and term != OWL + "Thing"]
    if iri in schema.classes or iri in schema.properties or any(t.startswith((OWL, RDF, RDFS)) for t in instance_types):
        return ()
    known = {_CORE_CLASSES.get(term, term) for term in instance_types} & schema.classes
    classes = sorted(known, key=lambda term: (-len(schema.superclasses(term)), term))
    return tuple(classes) or ((default_class,) if default_class else ())


def _secure(iri: str) -> str:
    return iri.replace("http://schema.org/", SCHEMA)
