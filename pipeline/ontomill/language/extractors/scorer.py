"""Decides which proposals are accepted, whichever extractor made them."""

from collections.abc import Iterable
from dataclasses import replace
from typing import TypeVar

from ontomill.language.extractors.agreement import joined, narrowest
from ontomill.language.extractors.analysed import AnalysedText, Extractor
from ontomill.model.records import Annotation, Event, Fact, Factuality, Objection, Stance

DEFAULT_THRESHOLD = 0.6

Claim = TypeVar("Claim", Fact, Event)


def extract(analysed: AnalysedText, extractors: Iterable[Extractor], threshold: float) -> Annotation:
    proposals = [proposal for extractor in extractors for proposal in extractor(analysed)]
    facts = [_decided(fact, threshold) for fact in proposals if isinstance(fact, Fact)]
    proposed = joined([event for event in proposals if isinstance(event, Event)], analysed)
    events = [_decided(event, event.threshold or threshold) for event in proposed]
    events = narrowest(events, analysed)
    sentences = tuple(sentence.span for sentence in analysed.sentences)
    return Annotation(analysed.parsed.text, sentences, tuple(analysed.mentions), tuple(facts), tuple(events))


def weighed(stance: Stance, confidence: float, threshold: float) -> Stance:
    """What is not said to be true is held back anyway, and keeps that reason."""
    is_weak = stance.factuality is Factuality.ASSERTED and confidence < threshold
    return stance.despite(Objection.DOUBTFUL) if is_weak else stance


def _decided(claim: Claim, threshold: float) -> Claim:
    return replace(claim, stance=weighed(claim.stance, claim.confidence, threshold))
