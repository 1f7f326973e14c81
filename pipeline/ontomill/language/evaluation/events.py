"""Labelled events: how an example gives them, and how those that were found are scored against them."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any

from ontomill.language.learning.events.labelled import LabelledEvent, Span
from ontomill.model.errors import did_you_mean
from ontomill.model.records import Event, Factuality
from ontomill.model.schema import Schema
from ontomill.model.vocabulary import OM

MAX_EXCESS = 30  # characters by which a mention may reach beyond the labelled words

Thing = tuple[Span, ...]  # the mentions of one entity


def read_span(item: Any, content: str, what: str) -> Span:
    """From `start` and `end`, or a pair of them."""
    pair = (item.get("start"), item.get("end")) if isinstance(item, dict) else item
    start, end = pair if isinstance(pair, list | tuple) and len(pair) == 2 else (None, None)
    if not (isinstance(start, int) and isinstance(end, int) and 0 <= start < end <= len(content)):
        raise ValueError(f"{what} has start {start} and end {end}. Give offsets within its {len(content)} characters.")
    return start, end


def checked_span(item: Any, content: str, what: str) -> Span:
    """Without white space at its ends. Its `text`, if that is given too, must be what stands there."""
    start, end = read_span(item, content, what)
    words = item.get("text") if isinstance(item, dict) else None
    if isinstance(words, str) and words.split() != content[start:end].split():
        at = min((i for i in (content.rfind(words, 0, end), content.find(words, start)) if i >= 0), default=None)
        advice = "Correct its offsets." if at is None else f"It stands at {at} to {at + len(words)}."
        raise ValueError(f"{what} is '{words}', but the text has '{content[start:end]}' there. {advice}")
    inside = content[start:end]
    if not inside.strip():
        raise ValueError(f"{what} at {start} to {end} covers only white space. Correct its offsets.")
    return start + len(inside) - len(inside.lstrip()), start + len(inside.rstrip())


def read_event(item: dict[str, Any], event_class: str, content: str, schema: Schema) -> LabelledEvent:
    if not schema.is_a([event_class], OM + "Event"):
        name = schema.abbreviate(event_class)
        raise ValueError(f"{name} is not a class of event. Add '{name} rdfs:subClassOf om:Event' to its ontology.")
    given = item.get("roles") or []
    if not isinstance(given, list) or not all(isinstance(role, dict) for role in given):
        raise ValueError('\'roles\' must be a list such as [{"role": "om:actor", "start": 0, "end": 7}].')
    roles = [(_role(str(role.get("role")), schema), checked_span(role, content, "a role")) for role in given]
    said = [span for role, span in roles if OM + "content" in schema.superproperties(role)]
    trigger = said[0] if said and not item.get("trigger") else checked_span(item.get("trigger"), content, "a trigger")
    status, known = str(item.get("status") or "").lower(), [each.value for each in Factuality]
    if status and status not in known:
        raise ValueError(
            f"'{status}' is not a status.{did_you_mean(status, known) or ' Use ' + ', '.join(known) + '.'}"
        )
    return LabelledEvent(event_class, trigger, tuple(roles), Factuality(status) if status else None)


def _role(name: str, schema: Schema) -> str:
    """A bare name is the core's role, as `annotate` writes it, unless another ontology has it too."""
    try:
        return schema.resolve_property(name)
    except ValueError:
        if OM + name in schema.properties:
            return OM + name
        raise


def overlaps(found: Sequence[Span], labelled: Sequence[Span]) -> bool:
    return any(
        start < gold_end and gold_start < end and max(0, gold_start - start) + max(0, end - gold_end) <= MAX_EXCESS
        for start, end in found
        for gold_start, gold_end in labelled
    )


@dataclass(frozen=True, slots=True)
class Outcome:
    """One event or role that was found or labelled."""

    term: str
    is_role: bool
    was_found: bool  # or else labelled
    is_matched: bool
    span: Span
    rule: str = ""


def compare_events(
    labelled: Sequence[LabelledEvent], found: Iterable[Event], things: Sequence[Thing], terms: set[str], schema: Schema
) -> Iterator[Outcome]:
    """Only the classes and roles in `terms` count. A class or role also stands for those above it."""
    matched: set[tuple[int, int | None]] = set()  # an event's number, and its role's
    for event in (each for each in found if each.stance.objection is None):
        classes = sorted(schema.superclasses(event.event_class) & terms, key=lambda c: -len(schema.superclasses(c)))
        if not classes:
            continue
        same = [at for at, each in enumerate(labelled) if _is_same(event, each, things, schema)]
        matched.update((at, None) for at in same)
        term = labelled[same[0]].event_class if same else classes[0]
        yield Outcome(term, False, True, bool(same), event.trigger, event.rule)
        for role, index in event.arguments:
            if roles := sorted(schema.superproperties(role) & terms):
                values = ((at, number, *each) for at in same for number, each in enumerate(labelled[at].roles))
                fits = [
                    (at, n, own)
                    for at, n, own, span in values
                    if own in roles and _fits(role, things[index], span, schema)
                ]
                matched.update((at, number) for at, number, _ in fits)
                yield Outcome(fits[0][2] if fits else roles[0], True, True, bool(fits), things[index][0], event.rule)
    for at, each in enumerate(labelled):
        yield Outcome(each.event_class, False, False, (at, None) in matched, each.trigger)
        for number, (role, span) in enumerate(each.roles):
            yield Outcome(role, True, False, (at, number) in matched, span)


def _is_same(event: Event, labelled: LabelledEvent, things: Sequence[Thing], schema: Schema) -> bool:
    """By the trigger; a statement by its speaker and what was said."""
    if not schema.is_a([event.event_class], labelled.event_class):
        return False
    if labelled.factuality not in (None, event.stance.factuality):
        return False
    if not schema.is_a([labelled.event_class], OM + "Statement") or not labelled.roles:
        return overlaps([event.trigger, *event.other_triggers], [labelled.trigger])
    fitting = {
        own
        for own, span in labelled.roles
        for role, index in event.arguments
        if own in schema.superproperties(role) and _fits(role, things[index], span, schema)
    }
    return fitting == {own for own, _ in labelled.roles}


def _fits(role: str, thing: Thing, span: Span, schema: Schema) -> bool:
    if OM + "content" not in schema.superproperties(role):
        return overlaps(thing, [span])
    return any(2 * (min(end, span[1]) - max(start, span[0])) > end - start for start, end in thing)
