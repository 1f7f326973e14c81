"""Fills the roles of one mention of an event."""

from collections.abc import Iterator
from typing import NamedTuple

from ontomill.language.extractors.analysed import AnalysedText
from ontomill.language.extractors.events.arguments import argument_features, candidates, rough_features
from ontomill.language.extractors.events.linear import NOTHING
from ontomill.language.extractors.events.model import EventModel
from ontomill.language.extractors.events.phrases import Phrases, named
from ontomill.language.extractors.events.sameness import Value
from ontomill.language.extractors.events.triggers import Trigger
from ontomill.language.extractors.events.words import Wording
from ontomill.language.grammar.nodes import Node
from ontomill.model.records import Mention
from ontomill.model.vocabulary import OM

WORTH_A_LOOK = 0.06  # by the rough model
LEAST_VALUE = 0.25
RESOLVED_RIGHT = 0.85  # how far a pronoun or description is trusted to lead to the right name
RIVALRY = 0.5  # how far another word that fits the role speaks against this one


class _Offer(NamedTuple):
    probability: float
    node: Node
    mention: Mention


class RoleReader:
    def __init__(self, model: EventModel, analysed: AnalysedText, wording: Wording) -> None:
        self._model = model
        self._wording = wording
        self._phrases = Phrases(analysed, wording)

    def values(self, trigger: Trigger) -> list[Value]:
        model = self._model
        offers: dict[str, list[_Offer]] = {}
        for node, path in candidates(trigger).items():
            seen = trigger, node, path, self._wording
            if model.role_screen.probability_of_yes(rough_features(*seen)) < WORTH_A_LOOK:
                continue
            for role, probability in model.roles.probabilities(argument_features(*seen)).items():
                is_likely = role != NOTHING and probability >= LEAST_VALUE
                if is_likely and (mention := self._phrases.mention(model.terms[role], node, trigger.sentence)):
                    offers.setdefault(role, []).append(_Offer(probability, node, mention))
        return [value for role, offered in offers.items() for value in self._chosen(role, offered)]

    def _chosen(self, role: str, offers: list[_Offer]) -> Iterator[Value]:
        """A role has several values only where they are joined by "and", or are the sides of a mutual event."""
        offers.sort(key=lambda offer: (-offer.probability, offer.node.position))
        best, is_mutual = offers[0], self._model.terms[role] == OM + "party"
        joined = [each for each in offers if is_mutual or _first_conjunct(each.node) is _first_conjunct(best.node)]
        rivals = (each for each in offers if each not in joined and _compared(each).isdisjoint(_compared(best)))
        trust = 1 - RIVALRY * max((each.probability for each in rivals), default=0)
        distinct = {_compared(each): each for each in reversed(joined)}
        for words, offer in sorted(distinct.items(), key=lambda pair: pair[1].node.position):
            is_resolved = offer.mention.entity and offer.mention.form in ("pronoun", "nominal")
            probability = offer.probability * trust * (RESOLVED_RIGHT if is_resolved else 1)
            yield Value(role, offer.mention, probability, words, named(offer.node, self._wording))


def _first_conjunct(node: Node) -> Node:
    while node.relation == "and" and node.parent is not None:
        node = node.parent
    return node


def _compared(offer: _Offer) -> frozenset[str]:
    _, node, mention = offer
    if mention.entity:
        return frozenset({mention.entity.iri})
    if mention.kind in ("date", "money", "number", "quantity"):
        return frozenset({str(mention.value or node.token.text)})
    return frozenset({node.lemma, *(word.lemma for word in node.children if word.token.pos in ("NOUN", "NUM"))} - {""})
