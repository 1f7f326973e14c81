"""Which mentions in a text are one event."""

from collections.abc import Iterator
from dataclasses import dataclass, field

from ontomill.language.extractors.events.linear import Features, Linear
from ontomill.language.extractors.events.triggers import Trigger
from ontomill.language.extractors.events.words import bucket
from ontomill.language.grammar.nodes import Node
from ontomill.model.records import Factuality, Mention

MAX_EARLIER = 12  # events of its class among which a mention seeks its own
SAME = 0.72
SURE_VALUE = 0.5


@dataclass(frozen=True, slots=True)
class Value:
    role: str
    mention: Mention
    probability: float
    words: frozenset[str]  # by which it is compared: its entity, its value, or its words
    node: Node


@dataclass(slots=True)
class EventMention:
    trigger: Trigger
    probability: float  # that it is an event of its class
    factuality: Factuality
    certainty: float  # of the factuality
    values: list[Value] = field(default_factory=list)
    features: Features = field(default_factory=list)  # by which the trigger was accepted
    fit: float = 1.0  # the probability that it belongs to the event that it joined

    def filling(self, role: str) -> list[Value]:
        return [value for value in self.values if value.role == role and value.probability >= SURE_VALUE]


def group(mentions: list[EventMention], model: Linear | None) -> list[list[EventMention]]:
    """Each mention joins the earlier event that it fits best. What is only alleged never joins what is asserted."""
    events: list[list[EventMention]] = []
    by_kind: dict[tuple[str, Factuality], list[list[EventMention]]] = {}
    for mention in mentions:
        earlier = by_kind.setdefault((mention.trigger.event_class, mention.factuality), [])
        fits = [(_fit(event, mention, model), event) for event in earlier[-MAX_EARLIER:]] if model else []
        fit, event = max(fits, key=lambda pair: pair[0], default=(0, []))
        if fit < SAME:
            events.append(event := [])
            earlier.append(event)
        mention.fit = fit if event else 1.0
        event.append(mention)
    return events


def _fit(event: list[EventMention], mention: EventMention, model: Linear) -> float:
    compared = [*event[:2], *event[2:][-4:]]
    if any(_contradict(each, mention) for each in compared):
        return 0
    fits = [model.probability_of_yes(pair_features(each, mention)) for each in compared]
    return (max(fits) + min(fits)) / 2


def _contradict(first: EventMention, second: EventMention) -> bool:
    """Two dates or two sums are two events. So are two clauses about different things, with nothing in common."""
    pairs = [(first.filling(role), second.filling(role)) for role in {value.role for value in second.values}]
    pairs = [(before, after) for before, after in pairs if before and after]
    differing = [(before, after) for before, after in pairs if not _share(before, after)]
    if any(before[0].mention.kind == after[0].mention.kind in ("date", "money") for before, after in differing):
        return True
    are_clauses = first.trigger.node.is_verb and second.trigger.node.is_verb
    telling = [(a[0].mention, b[0].mention) for a, b in differing if a[0].role != "place"]
    return len(differing) == len(pairs) and any(are_clauses or (a.entity and b.entity) for a, b in telling)


def _share(first: list[Value], second: list[Value]) -> bool:
    return any(a.words & b.words for a in first for b in second)


def _topic(trigger: Trigger) -> set[str]:
    position = trigger.node.position
    near = trigger.sentence.nodes[max(0, position - 12) : position + 12]
    words = (node for node in near if node is not trigger.node and node.token.pos in ("NOUN", "PROPN", "VERB", "NUM"))
    return {node.entity.iri if node.entity else node.lemma for node in words}


def pair_features(first: EventMention, second: EventMention) -> Features:
    name, a, b = second.trigger.event_class, first.trigger, second.trigger
    features = [
        "bias",
        f"apart {bucket(b.number - a.number, 1, 2, 3, 6, 12)}",
        f"same word {a.word == b.word} {a.number == b.number}",
        f"uses {a.node.token.pos} {b.node.token.pos} {a.number == b.number}",
        f"opening {min(a.number, 2)}",
        f"linked {b.node.parent is a.node or a.node.parent is b.node} {b.node.relation}",
        f"values {min(len(first.values), 2)} {min(len(second.values), 3)}",
        f"plural {'Number=Plur' in a.node.features} {'Number=Plur' in b.node.features}",
        f"shared words {min(len(_topic(a) & _topic(b)), 3)} {b.node.is_verb} {a.number == b.number}",
        *_role_features(first, second),
    ]
    for side, trigger in (("first", a), ("second", b)):
        small = [word for word in trigger.node.children if word.token.pos in ("DET", "ADJ", "ADV", "AUX", "PRON")]
        features += [f"{side} with {word.token.text.lower()}" for word in small]
    return [*features, *(f"{name}: {feature}" for feature in features), f"{name}: {a.word} {b.word}"]


def _role_features(first: EventMention, second: EventMention) -> Iterator[str]:
    for role in sorted({value.role for value in (*first.values, *second.values)}):
        before, after = first.filling(role), second.filling(role)
        if not (before and after):
            yield f"{role} only {'first' if before else 'second'} {second.trigger.node.is_verb}"
        elif _share(before, after):
            yield f"{role} same"
        else:
            names = sum(any(value.mention.entity for value in values) for values in (before, after))
            yield f"{role} differs {names}"
    if any(a.words & b.words and a.role != b.role for a in first.values for b in second.values):
        yield "roles swapped"
