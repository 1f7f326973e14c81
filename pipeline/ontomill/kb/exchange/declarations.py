"""OWL DL wants every class, property and datatype declared. An export adds the declarations that are missing."""

from collections.abc import Iterable, Iterator

import pyoxigraph as ox

from ontomill.model.vocabulary import EV, OA, OWL, PROV, RDF, RDFS, SKOS, XSD

_TYPE = ox.NamedNode(RDF + "type")
_CLASS, _DATATYPE = OWL + "Class", RDFS + "Datatype"
_OBJECT, _DATA, _ANNOTATION = (f"{OWL}{kind}Property" for kind in ("Object", "Datatype", "Annotation"))
_KINDS = {_CLASS, _DATATYPE, _OBJECT, _DATA, _ANNOTATION}
_RESERVED = (RDF, RDFS, OWL)
_NOTES = (EV, OA, PROV, SKOS)
_BETWEEN_CLASSES = {RDFS + "subClassOf", OWL + "equivalentClass", OWL + "disjointWith"}
_BETWEEN_PROPERTIES = {RDFS + "subPropertyOf", OWL + "equivalentProperty", OWL + "inverseOf"}
_TO_CLASSES = {RDF + "type", RDFS + "domain", RDFS + "range", OWL + "someValuesFrom", OWL + "allValuesFrom"}
# XML Schema's types that OWL 2 does not have built in
_OTHER_DATATYPES = {XSD + name for name in ("date", "time", "duration", "gYear", "gYearMonth", "gMonth", "gMonthDay")}


def with_declarations(quads: Iterable[ox.Quad]) -> Iterator[ox.Quad]:
    """Each term is declared as what its use shows it to be."""
    needed: dict[str, str] = {}
    declared: dict[str, str] = {}
    related: list[tuple[str, str]] = []
    for quad in quads:
        yield quad
        subject, predicate, value = quad.subject, quad.predicate.value, quad.object
        if not predicate.startswith(_RESERVED):
            kind = _ANNOTATION if predicate.startswith(_NOTES) else _DATA if isinstance(value, ox.Literal) else _OBJECT
            needed[predicate] = kind if needed.get(predicate, kind) == kind else _ANNOTATION
        if isinstance(value, ox.Literal):
            if not (datatype := value.datatype.value).startswith(XSD) or datatype in _OTHER_DATATYPES:
                needed[datatype] = _DATATYPE
        elif isinstance(value, ox.NamedNode) and isinstance(subject, ox.NamedNode | ox.BlankNode):
            if predicate == _TYPE.value and value.value in _KINDS:
                declared[subject.value] = value.value
            elif predicate in _BETWEEN_PROPERTIES and isinstance(subject, ox.NamedNode):
                related += [(subject.value, value.value), (value.value, subject.value)]
            else:
                needed |= {iri: kind for iri, kind in _used_by_axiom(subject, predicate, value) if iri not in needed}
    for one, other in related:
        if kind := declared.get(other) or needed.get(other, ""):
            needed.setdefault(one, kind)
    for iri, kind in sorted(needed.items()):
        if iri not in declared and not iri.startswith(_RESERVED):
            yield ox.Quad(ox.NamedNode(iri), _TYPE, ox.NamedNode(kind))


def _used_by_axiom(
    subject: ox.NamedNode | ox.BlankNode, predicate: str, value: ox.NamedNode
) -> Iterator[tuple[str, str]]:
    if predicate in _BETWEEN_CLASSES and isinstance(subject, ox.NamedNode):
        yield subject.value, _CLASS
    if value.value in _OTHER_DATATYPES:
        yield value.value, _DATATYPE
    elif (predicate in _BETWEEN_CLASSES or predicate in _TO_CLASSES) and not value.value.startswith(XSD):
        yield value.value, _CLASS
    if predicate == RDFS + "range" and isinstance(subject, ox.NamedNode):
        yield subject.value, _DATA if value.value.startswith((XSD, RDF, RDFS + "Literal")) else _OBJECT
