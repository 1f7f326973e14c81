"""Makes one event of what a rule and a learned model both found."""

from collections import defaultdict
from dataclasses import replace

from ontomill.language.extractors.analysed import AnalysedText
from ontomill.model.records import Event
from ontomill.model.vocabulary import OM


def joined(events: list[Event], analysed: AnalysedText) -> list[Event]:
    """The rule's word stands on the status and on its roles. The model adds its other roles and mentions."""
    ruled: dict[tuple[str, int], list[int]] = defaultdict(list)  # by class and sentence
    for index, event in enumerate(events):
        if not event.reason:
            ruled[event.event_class, event.sentence[0]].append(index)
    kept = dict(enumerate(events))
    for index, learned in enumerate(events):
        starts = {analysed.sentence_at(start).span[0] for start, _ in (learned.trigger, *learned.other_triggers)}
        near = [at for start in sorted(starts) for at in ruled.get((learned.event_class, start), ()) if learned.reason]
        same = [at for at in near if at in kept and _is_same(events[at], learned, analysed)]
        same.sort(key=lambda at: -len(events[at].arguments))
        for position, at in enumerate(same):
            if any(_repeats(events[at], events[fuller], analysed) for fuller in same[:position]):
                del kept[at]
            else:
                kept[at] = _completed(kept[at], learned, analysed)
        if same:
            del kept[index]
    return sorted(kept.values(), key=lambda event: event.sentence[0])


def narrowest(events: list[Event], analysed: AnalysedText) -> list[Event]:
    """Where one word is accepted as a project's own class and as the core class above it, only its own is given."""
    broader = {
        (above, trigger)
        for event in events
        if event.stance.objection is None and not event.event_class.startswith(OM)
        for above in analysed.schema.superclasses(event.event_class)
        if event.event_class not in analysed.schema.superclasses(above)
        for trigger in (event.trigger, *event.other_triggers)
    }
    return [event for event in events if (event.event_class, event.trigger) not in broader]


def _things(event: Event, analysed: AnalysedText) -> set[object]:
    mentions = (analysed.mentions[index] for _, index in event.arguments)
    return {mention.entity.iri if mention.entity else mention.value for mention in mentions}


def _is_same(ruled: Event, learned: Event, analysed: AnalysedText) -> bool:
    if ruled.trigger == learned.trigger:
        return True
    if ruled.stance.factuality is not learned.stance.factuality and ruled.sentence != learned.sentence:
        return False
    is_bare = not _things(learned, analysed) or ruled.event_class == OM + "Spill"  # whose roles no model knows
    shares = not _things(ruled, analysed).isdisjoint(_things(learned, analysed))
    return is_bare or shares or ruled.trigger in learned.other_triggers


def _repeats(event: Event, fuller: Event, analysed: AnalysedText) -> bool:
    return event.stance == fuller.stance and _things(event, analysed) <= _things(fuller, analysed)


def _completed(ruled: Event, learned: Event, analysed: AnalysedText) -> Event:
    def general(role: str) -> frozenset[str]:
        return analysed.schema.superproperties(role) - {OM + "participant"}

    filled = {each for role, _ in ruled.arguments for each in general(role)}
    taken = {analysed.mentions[index].entity for _, index in ruled.arguments} - {None}
    added = [
        (role, index)
        for role, index in learned.arguments
        if filled.isdisjoint(general(role)) and analysed.mentions[index].entity not in taken
    ]
    triggers = [learned.trigger, *learned.other_triggers]
    trigger = next((span for span in triggers if ruled.sentence[0] <= span[0] < ruled.sentence[1]), ruled.trigger)
    agrees = ruled.stance.factuality is learned.stance.factuality
    return replace(
        ruled,
        arguments=(*ruled.arguments, *added),
        confidence=max(ruled.confidence, learned.confidence * agrees),
        trigger=trigger,
        other_triggers=tuple(span for span in triggers if span != trigger),
    )
