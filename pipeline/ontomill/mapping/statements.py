"""Writes what a text says: its entities, facts and events."""

import json
from bisect import bisect_right
from decimal import Decimal

import pyoxigraph as ox

from ontomill.mapping.graph import DocumentGraph, Notes
from ontomill.mapping.literals import Conventions, fit_date, fit_number, read_literal
from ontomill.mapping.terms import digest, text_literal
from ontomill.model.records import Annotation, Entity, Event, Fact, Mention, Objection
from ontomill.model.vocabulary import EV, OA, OM, OWL, RDF, local_name

MAX_QUOTED_CHARACTERS = 2000  # of a "sentence" that is really a table, for each of its facts


def write_statements(graph: DocumentGraph, annotation: Annotation) -> None:
    for mention in annotation.mentions:
        if mention.entity:
            graph.mention(mention.entity)
    for fact in annotation.facts:
        first, second = annotation.mentions[fact.subject], annotation.mentions[fact.object]
        if _is_known(first) and _is_known(second):
            subject = _as_entity(graph, annotation, first, graph.schema.domains(fact.property))
            _claim(graph, annotation, subject, fact.property, second, fact)
    for event in annotation.events:
        _write_event(graph, annotation, event)


def mention_spans(annotation: Annotation) -> str:
    """All of a document's mentions as one literal, because writing a triple costs more than finding a mention."""
    starts = [start for start, _ in annotation.sentences]
    spans = []
    for mention in annotation.mentions:
        if mention.entity:
            index = bisect_right(starts, mention.start) - 1
            sentence = annotation.sentences[index] if index >= 0 else (mention.start, mention.end)
            spans.append([mention.start, mention.end, *sentence, mention.entity.iri])
    return json.dumps(sorted(spans), ensure_ascii=False, separators=(",", ":"))


def _is_known(mention: Mention) -> bool:
    """An unresolved "he" or "last spring" stands for nothing that could be written."""
    return mention.entity is not None or mention.value is not None


def _write_event(graph: DocumentGraph, annotation: Annotation, event: Event) -> None:
    roles = {role: annotation.mentions[index] for role, index in sorted(event.roles.items())}
    if not all(_is_known(mention) or mention.kind == "date" for mention in roles.values()):
        return
    roles = {role: mention for role, mention in roles.items() if _is_known(mention)}
    parties = {
        role: m.entity.iri
        for role, m in roles.items()
        if m.entity and graph.schema.is_a(m.entity.classes, OM + "Agent")
    }
    words = {role: m.entity.label if m.entity else annotation.text[m.start : m.end] for role, m in roles.items()}
    # The same buyer and target are one acquisition in any document; two reports of 800 litres may be two spills.
    key = (parties,) if len(parties) > 1 else (graph.document.iri, words)
    named = [words[role] for role in (parties if len(parties) > 1 else roles)]
    label = f"{local_name(event.event_class)}: {', '.join(map(_shortened, named))}"
    entity = Entity(
        f"{graph.project.base}event/{digest(event.event_class, *key)}", label, "event", (event.event_class,)
    )
    graph.introduce(entity, event.event_class, event.stance, _evidence(annotation, event))
    for role, mention in roles.items():
        _claim(graph, annotation, entity, role, mention, event)


def _claim(
    graph: DocumentGraph,
    annotation: Annotation,
    subject: Entity,
    predicate: str,
    mention: Mention,
    source: Fact | Event,
) -> None:
    evidence, stance = _evidence(annotation, source), source.stance
    ranges = graph.schema.ranges(predicate)
    is_datatype = bool(ranges) or OWL + "DatatypeProperty" in graph.schema.values(predicate, RDF + "type")
    value: Entity | ox.Literal
    try:
        if graph.schema.takes_entities(predicate) or (mention.entity and not is_datatype):
            value = _as_entity(graph, annotation, mention, ranges)
        else:
            value = _as_literal(annotation, mention, ranges)
    except ValueError as error:
        value = text_literal(annotation.text[mention.start : mention.end])
        stance, evidence = stance.despite(Objection.ILL_TYPED), {**evidence, EV + "reason": str(error)}
    graph.claim(subject, predicate, value, stance, evidence)


def _as_entity(graph: DocumentGraph, annotation: Annotation, mention: Mention, classes: list[str]) -> Entity:
    if mention.entity:
        return mention.entity
    if isinstance(mention.value, int | float):
        quantity_class = OM + ("Money" if mention.kind == "money" else "Quantity")
        return graph.quantity(Decimal(str(mention.value)), mention.unit, quantity_class)
    label = mention.value or annotation.text[mention.start : mention.end]
    return graph.local_entity("thing", label, classes[0] if classes else OM + "Entity", label, classes)


def _as_literal(annotation: Annotation, mention: Mention, datatypes: list[str]) -> ox.Literal:
    if isinstance(mention.value, int | float):
        return fit_number(Decimal(str(mention.value)), datatypes)
    if mention.kind == "date" and mention.value:
        return fit_date(mention.value, datatypes)
    return read_literal(" ".join(annotation.text[mention.start : mention.end].split()), datatypes, Conventions())


def _evidence(annotation: Annotation, source: Fact | Event) -> Notes:
    start, end = source.sentence[0], min(source.sentence[1], source.sentence[0] + MAX_QUOTED_CHARACTERS)
    return {
        OA + "exact": annotation.text[start:end],
        OA + "start": start,
        OA + "end": end,
        EV + "rule": source.rule,
        EV + "confidence": float(source.confidence),
    }


def _shortened(words: str, length: int = 60) -> str:
    words = " ".join(words.split())
    return words if len(words) <= length else words[: length - 1] + "…"
