"""Builds one document's named graph, in the shape that `ontomill.model.vocabulary` describes."""

from collections.abc import Mapping
from decimal import Decimal

import pyoxigraph as ox

from ontomill.language.corrections import is_rejected
from ontomill.mapping.literals import fit_number
from ontomill.mapping.terms import digest, node, text_literal
from ontomill.model.project import Project
from ontomill.model.records import Entity, Objection, Stance
from ontomill.model.schema import Schema
from ontomill.model.vocabulary import BOOKKEEPING, EV, OM, OWL, PROV, RDF, RDFS, SKOS

Notes = Mapping[str, str | int | float | None]  # bookkeeping, by property


class DocumentGraph:
    def __init__(self, iri: str, project: Project, schema: Schema) -> None:
        self.document = Entity(iri, iri, "document", (OM + "Document",))
        self.project = project
        self.schema = schema
        self.triples: set[ox.Triple] = set()
        self.named: set[Entity | str] = set()  # what a correction could name
        self._described = {self.document}
        self.state(iri, RDF + "type", node(OM + "Document"))

    def state(self, subject: str, predicate: str, value: ox.NamedNode | ox.Literal) -> None:
        self.triples.add(ox.Triple(node(subject), node(predicate), value))

    def mention(self, entity: Entity) -> None:
        self._describe(entity)
        self.state(self.document.iri, OM + "mentions", node(entity.iri))

    def claim(
        self, subject: Entity, predicate: str, value: Entity | ox.Literal, stance: Stance, evidence: Notes
    ) -> Stance:
        """Keeps the evidence, and states the triple if nothing speaks against it. Returns the stance that it got."""
        named = value if isinstance(value, Entity) else value.value
        self.named |= {subject, named}
        if is_rejected(self.project, self.schema, subject, predicate, named, self.document.iri):
            stance = stance.despite(Objection.REJECTED)
        elif stance.holds and (clash := self._type_clash(subject, predicate, value)):
            stance, evidence = stance.despite(Objection.ILL_TYPED), {**evidence, EV + "reason": clash}
        if not stance.holds:  # Nothing else may describe these two, and a reader needs their names.
            names = {
                EV + "subjectName": None if subject.kind in ("event", "document") else subject.label,
                EV + "objectName": value.label if isinstance(value, Entity) else None,
            }
            evidence = {**evidence, **names}
        self._record(subject, predicate, node(value.iri) if isinstance(value, Entity) else value, stance, evidence)
        if stance.holds and isinstance(value, Entity):
            self._describe(value)
        return stance

    def introduce(self, entity: Entity, entity_class: str, stance: Stance, evidence: Notes) -> None:
        """Claims that an event took place, or that a page describes an item."""
        self._record(entity, RDF + "type", node(entity_class), stance, evidence)
        if stance.holds:
            self.mention(entity)

    def _record(
        self, subject: Entity, predicate: str, term: ox.NamedNode | ox.Literal, stance: Stance, evidence: Notes
    ) -> None:
        if stance.holds:
            self._describe(subject)
            self.state(subject.iri, predicate, term)
        notes = {**evidence, EV + "status": stance.status.value}
        record = self.keep_notes("Evidence", notes, subject.iri, predicate, str(term))
        self.state(record, RDF + "subject", node(subject.iri))
        self.state(record, RDF + "predicate", node(predicate))
        self.state(record, RDF + "object", term)

    def keep_notes(self, kind: str, notes: Notes, *about: str) -> str:
        record = BOOKKEEPING + digest(self.document.iri, notes, about)
        self.state(record, RDF + "type", node(EV + kind))
        self.state(record, PROV + "wasDerivedFrom", node(self.document.iri))
        for predicate, note in notes.items():
            if isinstance(note, float):
                self.state(record, predicate, fit_number(Decimal(f"{note:.3f}"), []))
            elif note is not None:
                self.state(record, predicate, text_literal(note) if isinstance(note, str) else ox.Literal(note))
        return record

    def local_entity(self, kind: str, label: str, entity_class: str, *key: object) -> Entity:
        """A thing with no name of its own, such as "a stream": one per document and `key`."""
        return Entity(f"{self.project.base}{kind}/{digest(self.document.iri, *key)}", label, kind, (entity_class,))

    def quantity(self, number: Decimal, unit: str | None, entity_class: str) -> Entity:
        value = fit_number(number, [])
        iri = f"{self.project.base}quantity/{digest(value.value, unit, entity_class)}"
        quantity = Entity(iri, f"{number.normalize():,f} {unit or ''}".strip(), "quantity", (entity_class,))
        self.state(iri, OM + "value", value)
        if unit:
            self.state(iri, OM + "unit", text_literal(unit))
        self._describe(quantity)
        return quantity

    def _describe(self, entity: Entity) -> None:
        if entity in self._described:
            return
        self._described.add(entity)
        for entity_class in entity.classes:
            self.state(entity.iri, RDF + "type", node(entity_class))
        self.state(entity.iri, RDFS + "label", text_literal(entity.label))
        if entity.kind not in ("quantity", "event"):
            self.state(entity.iri, EV + "standing", ox.Literal("trusted" if entity.trusted else "recognised"))
        for alias in set(entity.aliases) - {entity.label}:
            self.state(entity.iri, SKOS + "altLabel", text_literal(alias))
        for other in set(entity.same_as) - {entity.iri}:
            # Not owl:sameAs, which would double every fact about a place and every row of an answer.
            self.state(entity.iri, SKOS + "exactMatch", node(other))
        for predicate, linked in entity.links:
            self.state(entity.iri, predicate, node(linked.iri))
            self._describe(linked)

    def _type_clash(self, subject: Entity, predicate: str, value: Entity | ox.Literal) -> str | None:
        name = self.schema.abbreviate
        if isinstance(value, Entity) != self.schema.takes_entities(predicate) and self._is_typed(predicate):
            return f"{name(predicate)} takes {'a literal' if isinstance(value, Entity) else 'an entity'}"
        ends = [(subject, "domain", self.schema.domains(predicate))]
        ends += [(value, "range", self.schema.ranges(predicate))] if isinstance(value, Entity) else []
        for entity, end, required in ends:
            for own, wanted in ((own, wanted) for own in entity.classes for wanted in required):
                if self.schema.are_disjoint(own, wanted):
                    return f"{entity.label} is a {name(own)}, but the {end} of {name(predicate)} is {name(wanted)}"
        return None

    def _is_typed(self, predicate: str) -> bool:
        kinds = self.schema.values(predicate, RDF + "type")
        return OWL + "ObjectProperty" in kinds or OWL + "DatatypeProperty" in kinds
