"""Learns the four parts of an event model from aligned texts."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple

from ontomill.language.extractors.events.arguments import argument_features, candidates, rough_features
from ontomill.language.extractors.events.lexicon import Lexicon, spellings
from ontomill.language.extractors.events.linear import NOTHING, YES, Features, Linear
from ontomill.language.extractors.events.model import EventModel
from ontomill.language.extractors.events.moods import mood_features
from ontomill.language.extractors.events.roles import RoleReader
from ontomill.language.extractors.events.sameness import EventMention, pair_features
from ontomill.language.extractors.events.triggers import Trigger, TriggerFeatures, find_triggers, screening_features
from ontomill.language.learning.events.alignment import Aligned
from ontomill.language.learning.events.fitting import STYLE, Case, Fit, fit
from ontomill.model.records import Factuality

FOLDS = 10  # a text's words are rated by the other folds, as a new text's will be by all
LEAST_RATE = 0.02  # a word that evokes a class less often is not tried
MAX_PAIRED = 10  # earlier mentions
SCREEN = Fit(0.5, 2, 0.15)
TRIGGERS, ROLES, MOODS, SAMENESS = Fit(0.12, 2, 0.06), Fit(0.25, 3, 0.14), Fit(0.3, 2, 0.1), Fit(0.15, 3, 0.04)


class Settings(NamedTuple):
    triggers: Fit = TRIGGERS
    roles: Fit = ROLES
    weighs_topic: bool = False


MANY_EXAMPLES = Settings()
FEW_EXAMPLES = Settings(Fit(0.15, 2, 0.01), Fit(0.5, 2, 0.04), True)  # a few hundred events, as a user has


def learn_model(
    texts: Sequence[Aligned],
    terms: Mapping[str, str],
    has_compounds: bool,
    progress: Callable[[str], None] = lambda _: None,
    settings: Settings = MANY_EXAMPLES,
) -> EventModel:
    lexicon = replace(count_words(texts, has_compounds), weighs_topic=settings.weighs_topic)
    progress("triggers")
    triggers = _screened(list(trigger_cases(texts, has_compounds, settings.weighs_topic)), settings.triggers)
    progress("roles")
    roles = _screened([case for text in texts for case in role_cases(text, lexicon)], settings.roles)
    progress("factuality and identity")
    moods = [case for text in texts for case in mood_cases(text, lexicon)]
    model = EventModel(terms, lexicon, *triggers, *roles, fit(moods, MOODS) if moods else None, None)
    pairs = [case for text in texts for case in pair_cases(text, model)]
    return replace(model, sameness=fit(pairs, SAMENESS) if pairs else None)


def _screened(cases: list[tuple[Features, Case]], settings: Fit) -> tuple[Linear, Linear]:
    """A quick model of whether a candidate is anything at all, and the full one."""
    rough = [Case(features, NOTHING if case.label == NOTHING else YES) for features, case in cases]
    return fit(rough, SCREEN), fit([case for _, case in cases], settings)


def count_words(texts: Sequence[Aligned], has_compounds: bool) -> Lexicon:
    evoked: dict[str, Counter[str]] = defaultdict(Counter)
    seen: Counter[str] = Counter()
    for text in texts:
        unsure = {node for (node, _), event in text.events.items() if event.is_borderline}
        nodes = (node for sentence in text.analysed.sentences for node in sentence.nodes if node not in unsure)
        seen.update(word for node in nodes for word in spellings(node))
        for node, event_class in text.events:
            for word in spellings(node) if node not in unsure else ():
                evoked[word][event_class] += 1
    likely = {
        word: {name: n for name, n in counts.items() if n >= LEAST_RATE * seen[word]} for word, counts in evoked.items()
    }
    likely = {word: counts for word, counts in likely.items() if counts and any(map(str.isalpha, word))}
    return Lexicon(likely, {word: seen[word] for word in likely}, has_compounds)


def trigger_cases(
    texts: Sequence[Aligned], has_compounds: bool, weighs_topic: bool = False
) -> Iterator[tuple[Features, Case]]:
    for fold in range(FOLDS):
        lexicon = count_words([text for number, text in enumerate(texts) if number % FOLDS != fold], has_compounds)
        lexicon = replace(lexicon, weighs_topic=weighs_topic)
        for text in texts[fold::FOLDS]:
            triggers = find_triggers(text.analysed, lexicon)
            observed = TriggerFeatures(triggers, text.wording, lexicon)
            for trigger in triggers:
                event = text.events.get((trigger.node, trigger.event_class))
                if not (event and event.is_borderline):
                    features = [*observed.of(trigger), *_style(text, trigger)]
                    yield screening_features(trigger), Case(features, YES if event else NOTHING)


def role_cases(text: Aligned, lexicon: Lexicon) -> Iterator[tuple[Features, Case]]:
    for trigger in _labelled_triggers(text, lexicon):
        roles = text.roles(trigger)
        for node, path in candidates(trigger).items():
            seen = trigger, node, path, text.wording
            yield (
                rough_features(*seen),
                Case(argument_features(*seen), text.named_role(trigger, node, roles) or NOTHING),
            )


def mood_cases(text: Aligned, lexicon: Lexicon) -> Iterator[Case]:
    for trigger in _labelled_triggers(text, lexicon):
        if factuality := text.events[trigger.node, trigger.event_class].factuality:
            features = mood_features(trigger, text.wording, text.analysed.cues)
            yield Case([*features, *_style(text, trigger)[:1]], factuality.value)


def pair_cases(text: Aligned, model: EventModel) -> Iterator[Case]:
    """With the roles that the model finds, for it has no others when it reads."""
    reader = RoleReader(model, text.analysed, text.wording)
    earlier: dict[tuple[str, Factuality], list[tuple[str, EventMention]]] = defaultdict(list)
    for trigger in _labelled_triggers(text, model.lexicon):
        event = text.events[trigger.node, trigger.event_class]
        if event.identity is not None:
            mention = EventMention(trigger, 1, event.factuality or Factuality.ASSERTED, 1, reader.values(trigger))
            alike = earlier[trigger.event_class, mention.factuality]
            for identity, other in alike[-MAX_PAIRED:]:
                features = [*pair_features(other, mention), *_style(text, trigger)[:1]]
                yield Case(features, YES if identity == event.identity else NOTHING)
            alike.append((event.identity, mention))


def _labelled_triggers(text: Aligned, lexicon: Lexicon) -> list[Trigger]:
    return [each for each in find_triggers(text.analysed, lexicon) if (each.node, each.event_class) in text.events]


def _style(text: Aligned, trigger: Trigger) -> list[str]:
    style = STYLE + text.labelled.style
    details = ("", trigger.event_class, trigger.node.token.pos, f"{trigger.event_class} {trigger.word}")
    return [f"{style} {detail}" for detail in details] if text.labelled.style else []
