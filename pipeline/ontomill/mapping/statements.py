"""Writes what a text says: its entities, facts and events."""

import json
from bisect import bisect_right

from ontomill.mapping.claims import as_entity, is_known, write_claim
from ontomill.mapping.events import write_event
from ontomill.mapping.graph import DocumentGraph
from ontomill.mapping.titles import post_notes
from ontomill.model.records import Annotation


def write_statements(graph: DocumentGraph, annotation: Annotation) -> None:
    for mention in annotation.mentions:
        if mention.entity:
            graph.mention(mention.entity)
    for fact in annotation.facts:
        first, second = annotation.mentions[fact.subject], annotation.mentions[fact.object]
        if is_known(first) and is_known(second):
            subject = as_entity(graph, annotation, first, graph.schema.domains(fact.property))
            write_claim(graph, annotation, subject, fact.property, second, fact, post_notes(graph, annotation, fact))
    for event in annotation.events:
        write_event(graph, annotation, event)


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
