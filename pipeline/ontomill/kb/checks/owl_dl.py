"""Hands the knowledge base to owlready2, and through it to HermiT for a check in full OWL DL."""

import io
import re
import shutil
from collections.abc import Iterable, Iterator
from dataclasses import dataclass

import owlready2

from ontomill.kb.reasoner.datatypes import DATATYPES
from ontomill.kb.sparql.sparql import stated_triples
from ontomill.kb.store.store import Store
from ontomill.kb.store.terms import TYPE, Term, Triple, is_blank, is_literal, named, text_of, to_triple
from ontomill.model.errors import OntomillError
from ontomill.model.vocabulary import OWL, RDFS, XSD

_ONTOLOGY = "urn:ontomill:knowledge-base#"
_DATE_TIME, _STRING = named("xsd:dateTime"), named("xsd:string")
_FIRST_MOMENT = {named("xsd:date"): "", named("xsd:gYearMonth"): "-01", named("xsd:gYear"): "-01-01"}
_UNSUPPORTED = {named(f"xsd:{name}") for name in ("time", "duration", "dayTimeDuration", "yearMonthDuration")} | {
    named(f"xsd:{name}") for name in ("gDay", "gMonth", "gMonthDay", "QName")
}
_CARDINALITY = re.compile(rf"<{OWL}\w*[cC]ardinality>")


@dataclass(frozen=True)
class DlReport:
    is_consistent: bool
    unsatisfiable: tuple[str, ...]  # classes that can have no members


def to_owlready(store: Store) -> owlready2.World:
    """Inferred axioms are left out: owlready2 makes Python classes of them, and these allow no cycles."""
    triples = set(map(to_triple, stated_triples(store)))
    triples.update(filter(_is_about_individuals, store.match((None, None, None))))
    return _world([*triples, *_named_individuals(triples)])


def _named_individuals(triples: set[Triple]) -> set[Triple]:
    """owlready2 lists only the individuals that are declared as such."""
    classes = {subject for subject, predicate, value in triples if predicate == TYPE and value == named("owl:Class")}
    members = {subject for subject, predicate, value in triples if predicate == TYPE and value in classes}
    return {(member, TYPE, named("owl:NamedIndividual")) for member in members - classes if not is_blank(member)}


def check_dl(store: Store) -> DlReport:
    if not shutil.which(owlready2.JAVA_EXE):
        raise OntomillError("The OWL DL check runs HermiT, which needs Java. Install Java and put it on the PATH.")
    world = _world(_for_hermit(map(to_triple, stated_triples(store))))
    try:
        owlready2.sync_reasoner_hermit(world, debug=0)
        unsatisfiable = {kind.iri for kind in world.inconsistent_classes()} - {OWL + "Nothing"}
    except owlready2.OwlReadyInconsistentOntologyError:
        return DlReport(False, ())
    except owlready2.OwlReadyJavaError as error:
        lines = (line.strip() for line in str(error).splitlines()[1:] if not line.startswith("\t"))
        raise OntomillError(f"HermiT could not check this ontology. It says: {' '.join(lines)[:600]}") from None
    finally:
        world.close()
    return DlReport(True, tuple(sorted(unsatisfiable)))


def _is_about_individuals(triple: Triple) -> bool:
    _, predicate, value = triple
    if predicate == TYPE:
        return not is_blank(value)
    return predicate in (named("owl:sameAs"), named("rdfs:label")) or not predicate.startswith((f"<{RDFS}", f"<{OWL}"))


def _world(triples: Iterable[Triple]) -> owlready2.World:
    """Imports are loaded already, and owlready2 would download them. It knows no triple terms."""
    kept = (
        triple
        for triple in sorted(triples)
        if triple[1] != named("owl:imports") and triple[2] != named("owl:Ontology") and not triple[2].startswith("<<")
    )
    text = "".join(f"{subject} {predicate} {value} .\n" for subject, predicate, value in kept)
    world = owlready2.World()
    if text:
        world.get_ontology(_ONTOLOGY).load(fileobj=io.BytesIO(text.encode()), format="ntriples")
    return world


def _for_hermit(triples: Iterable[Triple]) -> Iterator[Triple]:
    """HermiT refuses datatypes outside OWL 2's map. A date becomes its first moment, any other value a string."""
    for subject, predicate, value in triples:
        if _CARDINALITY.fullmatch(predicate):
            yield subject, predicate, value.replace(f"<{XSD}integer>", named("xsd:nonNegativeInteger"))
        elif subject not in _FIRST_MOMENT and subject not in _UNSUPPORTED:
            yield subject, predicate, _translated(value)


def _translated(term: Term) -> Term:
    if not is_literal(term):
        return _DATE_TIME if term in _FIRST_MOMENT else _STRING if term in _UNSUPPORTED else term
    if not term.endswith(">"):
        return term
    quoted, _, datatype = term.rpartition("^^")
    if datatype in _FIRST_MOMENT and (parts := re.fullmatch(r"([\d-]+?)(Z|[+-]\d\d:\d\d)?", text_of(term))):
        return f'"{parts[1]}{_FIRST_MOMENT[datatype]}T00:00:00{parts[2] or ""}"^^{_DATE_TIME}'
    return term if datatype in DATATYPES and datatype not in _FIRST_MOMENT else quoted
