"""Reads each mention of an event in a text: its class, whether it is said to be true, and its roles."""

from collections.abc import Iterator, Mapping

from ontomill.language.extractors.analysed import AnalysedText
from ontomill.language.extractors.events.model import CLUSTERS, EventModel
from ontomill.language.extractors.events.moods import is_asked, mood_features, ruled_status
from ontomill.language.extractors.events.roles import RoleReader
from ontomill.language.extractors.events.sameness import EventMention, Value
from ontomill.language.extractors.events.triggers import Trigger, TriggerFeatures, find_triggers, screening_features
from ontomill.language.extractors.events.words import Wording
from ontomill.language.factuality.accusations import Accusations
from ontomill.language.gazetteers.words import cached_by_word_lists, listed_words
from ontomill.model.records import Factuality, Status
from ontomill.model.vocabulary import OM

WORTH_A_LOOK = 0.06  # by the rough model
LEAST_TRIGGER = 0.35  # below this probability a word is not even kept as doubtful
_CRIMES = frozenset(OM + name for name in ("Attack", "Abduction", "Death", "Injury"))


@cached_by_word_lists
def word_clusters(language: str) -> Mapping[str, str]:
    return dict(listed_words(CLUSTERS, language))


class MentionReader:
    def __init__(self, model: EventModel, analysed: AnalysedText) -> None:
        self._model = model
        self._analysed = analysed
        self._wording = Wording(analysed.mentions, word_clusters(analysed.parsed.language))
        self._roles = RoleReader(model, analysed, self._wording)
        self._accusations = Accusations(analysed.sentences, analysed.cues)

    def mentions(self) -> Iterator[EventMention]:
        model = self._model
        triggers = find_triggers(self._analysed, model.lexicon)
        observed = TriggerFeatures(triggers, self._wording, model.lexicon)
        for trigger in triggers:
            if model.trigger_screen.probability_of_yes(screening_features(trigger)) < WORTH_A_LOOK * model.leniency**2:
                continue
            features = observed.of(trigger)
            if (probability := model.triggers.probability_of_yes(features)) >= LEAST_TRIGGER * model.leniency:
                factuality, certainty = self._factuality(trigger)
                values = self._roles.values(trigger)
                if factuality is Factuality.ASSERTED:
                    values = [value for value in values if not self._is_accused(value, trigger)]
                yield EventMention(trigger, probability, factuality, certainty, values, features)

    def _factuality(self, trigger: Trigger) -> tuple[Factuality, float]:
        if is_asked(trigger, self._analysed.cues):
            return Factuality.HEDGED, 1.0
        if self._model.moods is None:
            return Factuality(ruled_status(trigger, self._analysed.cues)), 1.0
        odds = self._model.moods.probabilities(mood_features(trigger, self._wording, self._analysed.cues))
        best = max(self._model.moods.labels, key=odds.__getitem__)
        return Factuality(best), odds[best]

    def _is_accused(self, value: Value, trigger: Trigger) -> bool:
        """That a crime took place may be certain while who committed it is only alleged."""
        terms, mention = self._model.terms, value.mention
        if terms[value.role] != OM + "actor" or terms[trigger.event_class] not in _CRIMES:
            return False
        if mention.entity is None:  # "the suspect", "the alleged gunman"
            return any(word.lemma in self._analysed.cues.hedge for word in (value.node, *value.node.children))
        return (
            mention.kind == "person"
            and self._accusations.verdict(value.node, trigger.sentence).status != Status.ASSERTED
        )
