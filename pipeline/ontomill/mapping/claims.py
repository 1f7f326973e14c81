"""Writes one claim of a text, with the sentence that makes it."""

from decimal import Decimal

import pyoxigraph as ox

from ontomill.mapping.amounts import Conventions
from ontomill.mapping.graph import DocumentGraph, Notes
from ontomill.mapping.literals import fit_date, fit_number, read_literal
from ontomill.mapping.terms import text_literal
from ontomill.model.records import Annotation, Entity, Event, Fact, Mention, Objection
from ontomill.model.vocabulary import EV, OA, OM, OWL, RDF, XSD

MAX_QUOTED_CHARACTERS = 2000  # of a "sentence" that is really a table, for each of its facts


def is_known(mention: Mention) -> bool:
    """An unresolved "he" or "last spring" stands for nothing that could be written."""
    return mention.entity is not None or mention.value is not None


def write_claim(
    graph: DocumentGraph,
    annotation: Annotation,
    subject: Entity,
    predicate: str,
    mention: Mention,
    source: Fact | Event,
    notes: Notes | None = None,
) -> None:
    evidence, stance = {**evidence_of(annotation, source), **(notes or {})}, source.stance
    ranges = graph.schema.ranges(predicate)
    is_datatype = bool(ranges) or OWL + "DatatypeProperty" in graph.schema.values(predicate, RDF + "type")
    value: Entity | ox.Literal
    try:
        if graph.schema.takes_entities(predicate) or (mention.entity and not is_datatype):
            value = as_entity(graph, annotation, mention, ranges)
        else:
            value = _as_literal(annotation, mention, ranges)
    except ValueError as error:
        value = text_literal(annotation.text[mention.start : mention.end])
        stance, evidence = stance.despite(Objection.ILL_TYPED), {**evidence, EV + "reason": str(error)}
    graph.claim(subject, predicate, value, stance, evidence)


def as_entity(graph: DocumentGraph, annotation: Annotation, mention: Mention, classes: list[str]) -> Entity:
    if mention.entity:
        return mention.entity
    if isinstance(mention.value, int | float):
        quantity_class = OM + ("Money" if mention.kind == "money" else "Quantity")
        return graph.quantity(Decimal(str(mention.value)), mention.unit, quantity_class)
    label = mention.value or annotation.text[mention.start : mention.end]
    return graph.local_entity("thing", label, classes[0] if classes else OM + "Entity", label, classes)


def _as_literal(annotation: Annotation, mention: Mention, datatypes: list[str]) -> ox.Literal:
    words = annotation.text[mention.start : mention.end]
    if XSD + "string" in datatypes and words.isdigit():  # a postal code keeps its zeros
        return text_literal(words)
    if isinstance(mention.value, int | float):
        return fit_number(Decimal(str(mention.value)), datatypes)
    if mention.kind == "date" and mention.value:
        return fit_date(mention.value, datatypes)
    return read_literal(" ".join(words.split()), datatypes, Conventions())


def evidence_of(annotation: Annotation, source: Fact | Event) -> Notes:
    start, end = source.sentence[0], min(source.sentence[1], source.sentence[0] + MAX_QUOTED_CHARACTERS)
    return {
        OA + "exact": annotation.text[start:end],
        OA + "start": start,
        OA + "end": end,
        **({EV + "page": annotation.page_at(start)} if annotation.page_starts else {}),
        EV + "rule": source.rule,
        EV + "confidence": float(source.confidence),
    }
