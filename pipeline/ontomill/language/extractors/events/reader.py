"""Reads each mention of an event in a text: its class, whether it is said to be true, and its roles."""

from collections.abc import Iterator, Mapping

from ontomill.language.extractors.analysed import AnalysedText
from ontomill.language.extractors.events.arguments import argument_features, candidates, rough_features
from ontomill.language.extractors.events.linear import NOTHING, YES
from ontomill.language.extractors.events.model import CLUSTERS, EventModel
from ontomill.language.extractors.events.moods import mood_features, ruled_status
from ontomill.language.extractors.events.phrases import Phrases
from ontomill.language.extractors.events.sameness import EventMention, Value
from ontomill.language.extractors.events.triggers import Trigger, TriggerFeatures, find_triggers, screening_features
from ontomill.language.extractors.events.words import Wording
from ontomill.language.gazetteers.words import cached_by_word_lists, listed_words
from ontomill.language.grammar.nodes import Node
from ontomill.model.records import Factuality, Mention
from ontomill.model.vocabulary import OM

SCREENS = 0.04, 0.04  # the least rough probability of a trigger, and of a value, that is looked at
LEAST_TRIGGER = 0.35  # below this probability a word is not even kept as doubtful
LEAST_VALUE = 0.25
RESOLVED_RIGHT = 0.85  # how often a pronoun or description leads to the right name
RIVALRY = 0.5
REASONS = 3


@cached_by_word_lists
def word_clusters(language: str) -> Mapping[str, str]:
    return dict(listed_words(CLUSTERS, language))


class MentionReader:
    def __init__(self, model: EventModel, analysed: AnalysedText) -> None:
        self._model = model
        self._analysed = analysed
        self._wording = Wording(analysed.mentions, word_clusters(analysed.parsed.language))
        self._phrases = Phrases(analysed, self._wording)

    def mentions(self) -> Iterator[EventMention]:
        model = self._model
        triggers = find_triggers(self._analysed, model.lexicon)
        observed = TriggerFeatures(triggers, self._wording, model.lexicon)
        for trigger in triggers:
            if model.trigger_screen.probabilities(screening_features(trigger))[YES] < SCREENS[0]:
                continue
            features = observed.of(trigger)
            if (probability := model.triggers.probabilities(features)[YES]) >= LEAST_TRIGGER:
                reason = self._reason(trigger, features)
                yield EventMention(trigger, probability, *self._factuality(trigger), self.values(trigger), reason)

    def _reason(self, trigger: Trigger, features: list[str]) -> str:
        lexicon, word = self._model.lexicon, trigger.word
        own = [name for name in features if name.startswith(trigger.event_class)]
        clues = (name.partition(": ")[2] for name in self._model.triggers.strongest(own, YES))
        plain = [
            clue.lower() for clue in clues if "#" not in clue and not clue.startswith(("bias", "the word", "form"))
        ]
        usage = f"'{word}' meant this in {lexicon.evoked[word][trigger.event_class]} of {lexicon.seen[word]} examples"
        return "; ".join([usage, *list(dict.fromkeys(plain))[:REASONS]])

    def _factuality(self, trigger: Trigger) -> tuple[Factuality, float]:
        if self._model.moods is None:
            return Factuality(ruled_status(trigger, self._analysed.cues)), 1.0
        odds = self._model.moods.probabilities(mood_features(trigger, self._wording, self._analysed.cues))
        best = max(self._model.moods.labels, key=odds.__getitem__)
        return Factuality(best), odds[best]

    def values(self, trigger: Trigger) -> list[Value]:
        offers: dict[str, list[tuple[float, Node]]] = {}
        for node, path in candidates(trigger).items():
            if self._model.role_screen.probabilities(rough_features(trigger, node, path, self._wording))[YES] < SCREENS[1]:
                continue
            odds = self._model.roles.probabilities(argument_features(trigger, node, path, self._wording))
            for role in self._model.roles.labels:
                if role != NOTHING and odds[role] >= LEAST_VALUE:
                    offers.setdefault(role, []).append((odds[role], node))
        return [value for role, offered in offers.items() for value in self._chosen(role, offered, trigger)]

    def _chosen(self, role: str, offered: list[tuple[float, Node]], trigger: Trigger) -> Iterator[Value]:
        """A role has several values only where they are joined by "and", or are the sides of a mutual event."""
        iri, known = self._model.terms[role], set()
        ranked = sorted(offered, key=lambda offer: (-offer[0], offer[1].position))
        found = [(p, node, m) for p, node in ranked if (m := self._phrases.mention(iri, node, trigger.sentence))]
        if not found:
            return
        first, words = _first_conjunct(found[0][1]), _compared(found[0][2], found[0][1])
        joined = [each for each in found if iri == OM + "party" or _first_conjunct(each[1]) is first]
        rival = max((p for p, node, m in found if (p, node, m) not in joined and not _compared(m, node) & words), default=0)
        for probability, node, mention in joined:
            if (words := _compared(mention, node)) not in known:
                known.add(words)
                is_resolved = mention.entity and mention.form in ("pronoun", "nominal")
                trust = (1 - RIVALRY * rival) * (RESOLVED_RIGHT if is_resolved else 1)
                yield Value(role, mention, probability * trust, words)


def _first_conjunct(node: Node) -> Node:
    while node.relation == "and" and node.parent is not None:
        node = node.parent
    return node


def _compared(mention: Mention, node: Node) -> frozenset[str]:
    if mention.entity:
        return frozenset({mention.entity.iri})
    if mention.kind in ("date", "money", "number", "quantity"):
        return frozenset({str(mention.value or node.token.text)})
    return frozenset({node.lemma, *(word.lemma for word in node.children if word.token.pos in ("NOUN", "NUM"))} - {""})
