"""The corrections in a project file, which name entities by their names and never by their IRIs."""

import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import replace
from datetime import datetime
from decimal import Decimal
from itertools import permutations

from ontomill.formats.urls import matches_pattern, page_url, tidy_url
from ontomill.formats.yaml import Location
from ontomill.language.gazetteers.naming import canonical_name, kind_of
from ontomill.language.gazetteers.words import word_key
from ontomill.model.project import EntityName, Project, Rejection
from ontomill.model.records import Annotation, Entity, Event, Fact, Objection
from ontomill.model.schema import Schema
from ontomill.model.vocabulary import OM, OWL, RDF


def check_corrections(project: Project, schema: Schema) -> None:
    """Raises `InputError` for a correction that cannot apply."""
    for number, group in enumerate(project.corrections.merge):
        if len(group) < 2:
            raise project.error(["corrections", "merge", number], "a merge needs two names or more.")
    for number, group in enumerate(project.corrections.apart):
        if len(group) < 2:
            raise project.error(["corrections", "apart", number], "it takes two names or more to keep them apart.")
    _check_events(project, schema)
    for location, named in _entity_names(project):
        try:
            if not word_key(named.name):
                raise ValueError(f"'{named.name}' is not a name.")
            if named.entity_class:
                schema.resolve_class(named.entity_class)
        except ValueError as error:
            raise project.error(location, str(error)) from None
    for number, rejection in enumerate(project.corrections.reject):
        try:
            _rejected_term(rejection, schema)
        except ValueError as error:
            raise project.error(["corrections", "reject", number, "property"], str(error)) from None


def _check_events(project: Project, schema: Schema) -> None:
    events = project.corrections.events
    groups = [("merge", number, group) for number, group in enumerate(events.merge)]
    groups += [(key, n, (one,)) for key in ("separate", "reject") for n, one in enumerate(getattr(events, key))]
    for key, number, group in groups:
        try:
            if key == "merge" and len(group) < 2:
                raise ValueError("a merge needs two reports or more.")
            for named in group:
                if not schema.is_a([schema.resolve_class(named.event_class)], OM + "Event"):
                    raise ValueError(f"'{named.event_class}' is not a class of events.")
        except ValueError as error:
            raise project.error(["corrections", "events", key, number], str(error)) from None


def _entity_names(project: Project) -> Iterator[tuple[Location, EntityName]]:
    for number, group in enumerate(project.corrections.merge):
        for place, named in enumerate(group):
            yield ["corrections", "merge", number, place], named
    for number, named in enumerate(project.corrections.separate):
        yield ["corrections", "separate", number], named
    for number, rejection in enumerate(project.corrections.reject):
        yield ["corrections", "reject", number, "subject"], rejection.subject
        yield ["corrections", "reject", number, "object"], rejection.object


def _rejected_term(rejection: Rejection, schema: Schema) -> str:
    """A property, or a class of events."""
    try:
        return schema.resolve_property(rejection.property)
    except ValueError as not_a_property:
        try:
            event_class = schema.resolve_class(rejection.property)
        except ValueError:
            raise not_a_property from None
        if not schema.is_a([event_class], OM + "Event"):
            raise
        return event_class


def is_document(named: str | None, document: str) -> bool:
    """By its IRI, its URL, the end of its path, or a pattern with `*`. None is any document."""
    return named is None or document in (named, tidy_url(named), page_url(named)) or matches_pattern(document, named)


def applies(named: EntityName, kind: str, document: str, schema: Schema) -> bool:
    wanted = named.entity_class and schema.resolve_class(named.entity_class)
    is_of_kind = not wanted or wanted in (OM + "Entity", OM + "Agent") or kind_of([wanted], schema) == kind
    return is_of_kind and is_document(named.document, document)


def is_called(entity: Entity, name: str) -> bool:
    keys = {word_key(name), word_key(canonical_name(name, entity.kind))}
    return any(
        word_key(spelling) in keys or word_key(canonical_name(spelling, entity.kind)) in keys
        for spelling in (entity.label, *entity.aliases)
    )


def is_rejected(
    project: Project, schema: Schema, subject: Entity, property: str, object: Entity | str, document: str
) -> bool:
    """Whether the project file rejects this fact, or one that follows from it. A literal is given by its text."""
    return bool(project.corrections.reject and rejections_of(project, schema, subject, property, object, document))


def rejections_of(
    project: Project, schema: Schema, subject: Entity, property: str, object: Entity | str, document: str
) -> list[Rejection]:
    forwards = schema.superproperties(property) | (
        schema.superclasses(property) if property in schema.classes else set()
    )
    backwards = {inverse for term in forwards for inverse in schema.values(term, OWL + "inverseOf")}
    backwards |= {term for term in forwards if OWL + "SymmetricProperty" in schema.values(term, RDF + "type")}
    return [
        rejection
        for terms, first, second in ((forwards, subject, object), (backwards, object, subject))
        if terms
        for rejection in project.corrections.reject
        if _rejected_term(rejection, schema) in terms
        and _names(rejection.subject, first, document, project, schema)
        and _names(rejection.object, second, document, project, schema)
        and is_document(rejection.document, document)
    ]


def _names(named: EntityName, target: Entity | str, document: str, project: Project, schema: Schema) -> bool:
    if isinstance(target, str):
        return _value_of(named.name) == _value_of(target)
    merged_into = (group[0].name for group in project.corrections.merge if named.name in (one.name for one in group))
    return any(is_called(target, name) for name in (named.name, *merged_into)) and applies(
        named, target.kind, document, schema
    )


def _value_of(text: str) -> object:
    """The store respells what it is given: +00:00 as Z, and 1.50 as 1.5."""
    if re.fullmatch(r"[+-]?\d+(\.\d+)?([eE][+-]?\d{1,3})?", text):
        return Decimal(text)
    with suppress(ValueError):
        return datetime.fromisoformat(text)
    return text.casefold().split()


def with_rejections(annotation: Annotation, project: Project, schema: Schema, document: str) -> Annotation:
    """Marks the facts and events that the project file rejects. An event is named by any two of its roles."""
    if not project.corrections.reject:
        return annotation

    def names_of(index: int) -> list[Entity | str]:
        mention = annotation.mentions[index]
        return (
            [mention.entity] if mention.entity else [annotation.text[mention.start : mention.end], str(mention.value)]
        )

    def rejects(term: str, pairs: Iterable[tuple[int, int]]) -> bool:
        return any(
            is_rejected(project, schema, subject, term, value, document)
            for first, second in pairs
            if (subject := annotation.mentions[first].entity)
            for value in names_of(second)
        )

    def judged_fact(fact: Fact) -> Fact:
        return (
            replace(fact, stance=fact.stance.despite(Objection.REJECTED))
            if rejects(fact.property, [(fact.subject, fact.object)])
            else fact
        )

    def judged_event(event: Event) -> Event:
        pairs = permutations([index for _, index in event.arguments], 2)
        return (
            replace(event, stance=event.stance.despite(Objection.REJECTED))
            if rejects(event.event_class, pairs)
            else event
        )

    facts, events = tuple(map(judged_fact, annotation.facts)), tuple(map(judged_event, annotation.events))
    return replace(annotation, facts=facts, events=events)
