"""Writes an event with its roles."""

from bisect import bisect_right
from dataclasses import replace

from ontomill.mapping.claims import evidence_of, is_known, write_claim
from ontomill.mapping.graph import DocumentGraph, Notes
from ontomill.mapping.terms import digest
from ontomill.model.records import Annotation, Entity, Event, Mention
from ontomill.model.vocabulary import EV, OM, local_name

_GENERAL_ROLES = {OM + name for name in ("actor", "affected", "party", "matter", "sum", "count", "place", "content")}
_DATE = OM + "date"


def write_event(graph: DocumentGraph, annotation: Annotation, event: Event) -> None:
    arguments = [(role, annotation.mentions[index]) for role, index in event.arguments]
    if not all(is_known(mention) or mention.kind == "date" for _, mention in arguments):
        return
    arguments = sorted(((role, m) for role, m in arguments if is_known(m)), key=lambda argument: argument[0])
    entity = _event_entity(graph, annotation, event, arguments)
    start, end = event.trigger
    grounds: Notes = {
        EV + "trigger": annotation.text[start:end],
        EV + "triggerStart": start,
        EV + "reason": event.reason or None,
    }
    graph.introduce(entity, event.event_class, event.stance, {**evidence_of(annotation, event), **grounds})
    for role, mention in arguments:
        write_claim(graph, annotation, entity, role, mention, _as_said_at(mention, event, annotation))


def _as_said_at(mention: Mention, event: Event, annotation: Annotation) -> Event:
    """A role that another mention of the event supplied leads back to its own sentence."""
    if event.sentence[0] <= mention.start < event.sentence[1] or not annotation.sentences:
        return event
    index = bisect_right(annotation.sentences, mention.start, key=lambda span: span[0]) - 1
    return replace(event, sentence=annotation.sentences[max(index, 0)])


def _event_entity(
    graph: DocumentGraph, annotation: Annotation, event: Event, arguments: list[tuple[str, Mention]]
) -> Entity:
    """The keys are those of IRI scheme 1, whose `repr` is hashed: their types and order must stay."""

    def words_of(mention: Mention) -> str:
        return mention.entity.label if mention.entity else annotation.text[mention.start : mention.end]

    naming = [(role, annotation.mentions[index]) for role, index in event.naming] or arguments
    first_values = {role: m for role, m in reversed(naming) if role not in _GENERAL_ROLES and is_known(m)}
    own = dict(sorted(first_values.items()))
    parties = {
        role: m.entity.iri for role, m in own.items() if m.entity and graph.schema.is_a(m.entity.classes, OM + "Agent")
    }
    words = {role: words_of(mention) for role, mention in own.items()}
    key: tuple[object, ...]
    is_sole = len(own) == sum(role in own for role, _ in naming)  # two people appointed are not one of them
    if len(parties) > 1 and is_sole:  # The same buyer and target are one acquisition in any document.
        key, named = (parties,), [words[role] for role in parties]
    elif (event.naming or not event.reason) and words.keys() - {
        _DATE,
        OM + "speaker",
    }:  # Two reports of 800 litres may be two spills.
        key, named = (graph.document.iri, words), list(words.values())
    else:
        key = graph.document.iri, event.trigger[0], [(mention.start, mention.end) for _, mention in arguments]
        named = [words_of(mention) for role, mention in arguments if role not in (_DATE, OM + "count")]
    label = ": ".join(filter(None, [local_name(event.event_class), ", ".join(map(_shortened, named))]))
    return Entity(f"{graph.project.base}event/{digest(event.event_class, *key)}", label, "event", (event.event_class,))


def _shortened(words: str, length: int = 60) -> str:
    words = " ".join(words.split())
    return words if len(words) <= length else words[: length - 1] + "…"
