"""The project's ontologies as the per-page stages need them: names, hierarchies, domains and ranges."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping

import pyoxigraph as ox

from ontomill.formats.rdf.files import Ontologies, read_ontologies
from ontomill.model.errors import did_you_mean
from ontomill.model.project import Project
from ontomill.model.resources import CORE_ONTOLOGY
from ontomill.model.vocabulary import OM, OWL, PREFIXES, RDF, RDFS, SCHEMA, SKOS, XSD, abbreviate, local_name

_CLASS_TYPES = {OWL + "Class", RDFS + "Class"}
_PROPERTY_TYPES = {RDF + "Property"} | {
    f"{OWL}{kind}Property"
    for kind in ("Object", "Datatype", "Annotation", "Functional", "InverseFunctional", "Symmetric", "Transitive")
}
_LABELLING = {RDFS + "label", RDFS + "comment", SKOS + "altLabel"}
_LITERAL_TYPES = (XSD, RDFS + "Literal", RDF + "langString", RDF + "PlainLiteral")


class Schema:
    def __init__(self, ontologies: Ontologies, prefixes: Mapping[str, str]) -> None:
        self.ontologies = ontologies
        self.prefixes = {**ontologies.prefixes, **PREFIXES, **prefixes}
        self._values: dict[tuple[str, str], list[str]] = defaultdict(list)
        self._closures: dict[tuple[str, str], frozenset[str]] = {}
        self._known_ends: dict[tuple[str, str], list[str]] = {}
        self._disjoint: dict[str, frozenset[str]] = {}
        self.classes: set[str] = set()
        self.properties: set[str] = set(_LABELLING)
        for triple in ontologies.triples:
            if isinstance(triple.subject, ox.NamedNode) and isinstance(triple.object, ox.NamedNode | ox.Literal):
                self._add(triple.subject.value, triple.predicate.value, triple.object.value)

    def _add(self, subject: str, predicate: str, value: str) -> None:
        self._values[subject, predicate].append(value)
        if predicate in (OWL + "equivalentClass", OWL + "equivalentProperty", OWL + "inverseOf", OWL + "disjointWith"):
            self._values[value, predicate].append(subject)
        if predicate == RDFS + "subClassOf" or (predicate == RDF + "type" and value in _CLASS_TYPES):
            self.classes.add(subject)
        elif predicate in (RDFS + "subPropertyOf", RDFS + "domain", RDFS + "range") or (
            predicate == RDF + "type" and value in _PROPERTY_TYPES
        ):
            self.properties.add(subject)

    def values(self, subject: str, predicate: str) -> list[str]:
        """What the ontologies state, as IRIs or as the text of literals."""
        return self._values.get((subject, predicate), [])

    def abbreviate(self, iri: str) -> str:
        return abbreviate(iri, self.prefixes)

    def resolve_class(self, name: str) -> str:
        """The IRI for an IRI, a prefixed name or an unambiguous bare name. Raises `ValueError` with the nearest."""
        return self._resolve(name, self.classes, "class")

    def resolve_property(self, name: str) -> str:
        return self._resolve(name, self.properties, "property")

    def _resolve(self, name: str, known: set[str], what: str) -> str:
        prefix, colon, rest = name.strip().removeprefix("<").removesuffix(">").partition(":")
        iri = self.prefixes.get(prefix, prefix + colon) + rest
        if iri in known:
            return iri
        spelling: Callable[[str], str] = self.abbreviate if colon else local_name
        alike = sorted(term for term in known if spelling(term).casefold() == (prefix + colon + rest).casefold())
        alike = [term for term in alike if not term.startswith(SCHEMA)] or alike  # the core only borrows these
        alike = [term for term in alike if not self.yields_name(term)] or alike
        if len(alike) == 1:
            return alike[0]
        if alike:
            raise ValueError(f"'{name}' could be {' or '.join(map(self.abbreviate, alike))}. Write one of these.")
        if colon and prefix not in self.prefixes and (iris := sorted(t for t in known if local_name(t) == rest)):
            raise ValueError(f"the prefix '{prefix}:' is not declared. Add it under `prefixes`, or write <{iris[0]}>.")
        hint = did_you_mean(name, map(spelling, known)) or " Add its ontology to the project."
        raise ValueError(f"'{name}' is not a {what} of the project's ontologies.{hint}")

    def yields_name(self, iri: str) -> bool:
        """Whether a core term is younger than projects that may have a term of the same name."""
        return iri in self.values(OM.removesuffix("#"), OM + "yieldsName")

    def superclasses(self, iri: str) -> frozenset[str]:
        """The class itself and every class above it."""
        return self._above(iri, RDFS + "subClassOf", OWL + "equivalentClass")

    def superproperties(self, iri: str) -> frozenset[str]:
        return self._above(iri, RDFS + "subPropertyOf", OWL + "equivalentProperty")

    def _above(self, iri: str, sub: str, equivalent: str) -> frozenset[str]:
        if (iri, sub) not in self._closures:
            found = [iri]
            for term in found:
                found += {*self.values(term, sub), *self.values(term, equivalent)}.difference(found)
            self._closures[iri, sub] = frozenset(found)
        return self._closures[iri, sub]

    def is_a(self, classes: Iterable[str], wanted: str) -> bool:
        return any(wanted in self.superclasses(own) for own in classes)

    def domains(self, iri: str) -> list[str]:
        """The property's own and inherited domains, the most specific first."""
        return self._ends(iri, RDFS + "domain", RDFS + "range")

    def ranges(self, iri: str) -> list[str]:
        return self._ends(iri, RDFS + "range", RDFS + "domain")

    def _ends(self, iri: str, end: str, other_end: str) -> list[str]:
        if (iri, end) not in self._known_ends:
            found: set[str] = set()
            for term in self.superproperties(iri):
                found.update(self.values(term, end))
                for inverse in self.values(term, OWL + "inverseOf"):
                    found.update(*(self.values(above, other_end) for above in self.superproperties(inverse)))
            self._known_ends[iri, end] = sorted(found, key=lambda term: (-len(self.superclasses(term)), term))
        return list(self._known_ends[iri, end])

    def takes_entities(self, iri: str) -> bool:
        """Whether the property's values are things, not literals."""
        return OWL + "ObjectProperty" in self.values(iri, RDF + "type") or any(
            term in self.classes and not term.startswith(_LITERAL_TYPES) for term in self.ranges(iri)
        )

    def are_disjoint(self, first: str, second: str) -> bool:
        if first not in self._disjoint:
            stated = (self.values(own, OWL + "disjointWith") for own in self.superclasses(first))
            self._disjoint[first] = frozenset[str]().union(*stated)
        return not self._disjoint[first].isdisjoint(self.superclasses(second))


def load_schema(project: Project) -> Schema:
    return Schema(read_ontologies([CORE_ONTOLOGY, *project.ontologies], project.imports), project.prefixes)
