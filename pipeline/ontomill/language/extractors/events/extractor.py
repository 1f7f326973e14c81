"""A learned model as an extractor: each event of a text once, with the roles of all its mentions."""

from collections.abc import Iterator

from ontomill.language.extractors.analysed import AnalysedText
from ontomill.language.extractors.events.model import EventModel
from ontomill.language.extractors.events.reader import MentionReader
from ontomill.language.extractors.events.reasons import reason_for
from ontomill.language.extractors.events.sameness import EventMention, Value, group
from ontomill.language.extractors.scorer import DEFAULT_THRESHOLD
from ontomill.model.records import Event, Factuality, Mention, Stance
from ontomill.model.schema import Schema
from ontomill.model.vocabulary import OM

SURE_VALUE = 0.46  # that the event, the role and the mention that gives it are all right
LEAST_EVENT = 0.4  # what is less likely is not kept as evidence
WITH_ROLES, WITHOUT_ROLES = 1.2, 3.0  # powers of the confidence
FURTHER_MENTION = 0.3  # how far a further mention is evidence of its own: a text repeats the senses of its words


class LearnedEvents:
    def __init__(self, name: str, model: EventModel, schema: Schema, threshold: float) -> None:
        self._name = name
        self._model = model
        self._schema = schema
        self._own_threshold = model.threshold if threshold == DEFAULT_THRESHOLD else None
        self._threshold = self._own_threshold or threshold
        self._narrower: dict[tuple[str, str], list[str]] = {}

    def __call__(self, analysed: AnalysedText) -> Iterator[Event]:
        mentions = list(MentionReader(self._model, analysed).mentions())
        if self._model.threshold:  # A weak guess at a word's class yields to a better one.
            best = {each.trigger.node: each for each in sorted(mentions, key=lambda each: each.probability)}
            mentions = [
                each for each in mentions if each is best[each.trigger.node] or each.probability >= DEFAULT_THRESHOLD
            ]
        for event in group(mentions, self._model.sameness):
            confidence = _confidence(event)
            if self._model.threshold is None and len(self._model.roles.labels) > 1:
                confidence = _tempered(confidence, event)
            is_asserted = event[0].factuality is Factuality.ASSERTED
            if confidence >= (min(LEAST_EVENT, self._threshold) if is_asserted else min(0.5, self._threshold)):
                yield self._event(event, confidence, analysed)

    def _event(self, mentions: list[EventMention], confidence: float, analysed: AnalysedText) -> Event:
        values = _gathered(mentions, confidence / self._model.leniency)
        main = max(mentions, key=lambda each: each.probability + 0.2 * sum(value in values for value in each.values))
        event_class = self._model.terms[main.trigger.event_class]
        arguments = [
            (self._role(value.role, event_class, value.mention), analysed.add(value.mention)) for value in values
        ]
        spans = [(each.trigger.node.start, each.trigger.node.end) for each in (main, *mentions)]
        return Event(
            event_class,
            tuple(arguments),
            Stance(main.factuality),
            round(confidence, 3),
            self._name,
            main.trigger.sentence.span,
            spans[0],
            reason_for(main.trigger, main.features, self._model),
            other_triggers=tuple(span for span in spans[1:] if span != spans[0]),
            threshold=self._own_threshold,
        )

    def _role(self, name: str, event_class: str, mention: Mention) -> str:
        """An acquisition's actor is its `om:buyer`, if it is known to be an agent."""
        schema, role = self._schema, self._model.terms[name]
        if (role, event_class) not in self._narrower:
            self._narrower[role, event_class] = [
                each
                for each in sorted(schema.properties)
                if each != role and role in schema.superproperties(each) and schema.domains(each)[:1] == [event_class]
                if each.startswith(OM)
            ]
        classes = mention.entity.classes if mention.entity else (OM + "Money",) * (mention.kind == "money")
        for narrower in self._narrower[role, event_class]:
            if not schema.takes_entities(narrower) or schema.is_a(classes, schema.ranges(narrower)[0]):
                return narrower
        return role


def _confidence(mentions: list[EventMention]) -> float:
    best, *others = sorted((each.probability * each.certainty for each in mentions), reverse=True)
    doubt = 1 - best
    for probability in others[:3]:
        doubt *= 1 - FURTHER_MENTION * probability
    return 1 - doubt


def _tempered(confidence: float, mentions: list[EventMention]) -> float:
    """Labelled news is denser in events than pages at large, and a word with no role at all is often no event."""
    has_roles = any(value.probability >= SURE_VALUE for mention in mentions for value in mention.values)
    return float(confidence ** (WITH_ROLES if has_roles else WITHOUT_ROLES))


def _gathered(mentions: list[EventMention], confidence: float) -> list[Value]:
    """For each role, the values of the mention that gives it best. News tells the main things first, and by name."""
    gathered: list[Value] = []
    for role in dict.fromkeys(value.role for mention in mentions for value in mention.values):
        offers = []
        for position, mention in enumerate(mentions):
            values = [value for value in mention.values if value.role == role]
            if sure := [value for value in values if value.probability * mention.fit * confidence >= SURE_VALUE]:
                is_named = any(value.mention.entity and value.mention.form != "pronoun" for value in sure)
                offers.append(
                    (
                        mention.probability * max(value.probability for value in sure)
                        + 0.3 * is_named
                        + 0.2 * (not position),
                        sure,
                    )
                )
        _, best = max(offers, key=lambda offer: offer[0], default=(0, []))
        gathered += [value for value in best if not _is_taken(value, gathered)]
    return gathered


def _is_taken(value: Value, others: list[Value]) -> bool:
    """Nobody arrests themselves."""
    return bool(value.mention.entity) and any(other.mention.entity == value.mention.entity for other in others)
