"""Learns the names and events of labelled texts, and measures both by cross-validation."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from itertools import product
from pathlib import Path
from typing import TypeVar

from ontomill.language.analyser import Analyser
from ontomill.language.evaluation.events import Outcome, compare_events
from ontomill.language.evaluation.gold import GoldText
from ontomill.language.evaluation.scores import Score, count_outcome, things_of
from ontomill.language.extractors.analysed import AnalysedText
from ontomill.language.extractors.events.extractor import LearnedEvents
from ontomill.language.extractors.events.model import EventModel
from ontomill.language.extractors.scorer import extract
from ontomill.language.learning.events.alignment import Aligned, align
from ontomill.language.learning.events.labelled import LabelledText
from ontomill.language.learning.events.learner import FEW_EXAMPLES, learn_model
from ontomill.language.learning.names.learner import Example, examples_of, learn_names, longest_name, token_spans
from ontomill.language.own_names.model import OTHER, NameModel
from ontomill.language.own_names.vectors import vectors_of
from ontomill.language.syntax import ParsedText
from ontomill.model.schema import Schema
from ontomill.model.vocabulary import OM

FOLDS = 4
THRESHOLDS = (0.6, 0.4, 0.3, 0.22, 0.18, 0.15)  # A model of few examples is seldom sure, even where it is right.
LEAST_PRECISION = 0.5
ENOUGH_EXAMPLES = 20  # of a class; with fewer, its figures are mostly chance
_COMPOUNDING = frozenset({"da", "de", "fi", "nb", "nl", "sv"})  # languages that write compound nouns as one word

Item = TypeVar("Item")


@dataclass
class LearnedModels:
    names: NameModel | None = None
    events: EventModel | None = None
    scores: dict[str, dict[str, Score]] = field(default_factory=lambda: defaultdict(lambda: defaultdict(Score)))


def own_classes(texts: Sequence[GoldText]) -> set[str]:
    return {iri for text in texts for _, iri in text.entities or () if not iri.startswith(OM)}


class ModelLearner:
    def __init__(self, analyser: Analyser, schema: Schema, progress: Callable[[str], None]) -> None:
        self._analyser = analyser
        self._schema = schema
        self._progress = progress
        self._learned = LearnedModels()

    def learn(self, texts: Sequence[GoldText], vectors: str | None, names_path: Path) -> LearnedModels:
        """The texts are of one language. Events, and whatever the analyser reads next, see the new names."""
        self._progress(f"parsing {len(texts)} texts")
        parsed = list(zip(texts, self._analyser.parse([each.text for each in texts]), strict=True))
        if own_classes(texts):
            self._learned.names = self._names([pair for pair in parsed if pair[0].entities is not None], vectors)
            self._analyser.own_names.models[names_path.resolve()] = texts[0].text.language, self._learned.names
        if any(text.events for text in texts):
            with self._analyser.rules.words.in_use():
                self._learned.events = self._events([pair for pair in parsed if pair[0].events is not None])
        return self._learned

    def _folds(self, what: str, items: Sequence[Item]) -> Iterator[tuple[list[Item], Sequence[Item]]]:
        count = min(FOLDS, len(items)) if len(items) > 1 else 0
        for fold in range(count):
            self._progress(f"{what}: cross-validating, {fold + 1} of {count}")
            yield [item for at, item in enumerate(items) if at % count != fold], items[fold::count]
        self._progress(f"{what}: learning from all examples")

    def _names(self, texts: list[tuple[GoldText, ParsedText]], source: str | None) -> NameModel:
        vectors = vectors_of(source)
        source = source if vectors.width else None
        labels = [
            token_spans(parsed, [(span, OTHER if iri.startswith(OM) else iri) for span, iri in text.entities or ()])
            for text, parsed in texts
        ]
        longest = longest_name(span for names in labels for span in names)
        by_text = [
            list(examples_of(parsed, names, vectors, longest)) for (_, parsed), names in zip(texts, labels, strict=True)
        ]
        # A text's sentences repeat its names, so they stay in one fold unless there are too few texts.
        groups = by_text if len(by_text) >= FOLDS else [[example] for examples in by_text for example in examples]
        for known, unseen in self._folds("names", groups):
            model = learn_names([example for group in known for example in group], source, longest)
            for example in (example for group in unseen for example in group):
                self._score_names(model, example)
        return learn_names([example for group in groups for example in group], source, longest)

    def _score_names(self, model: NameModel, example: Example) -> None:
        scores, short = self._learned.scores["names"], self._schema.abbreviate
        found = {span: iri for span, iri, _ in model.find_in(example.observer, example.sentence)}
        for span, iri in found.items():
            scores[short(iri)].add(Score(found=1, right=int(example.names.get(span) == iri)))
        for span, iri in example.names.items():
            if iri != OTHER:
                scores[short(iri)].add(Score(labelled=1, recalled=int(found.get(span) == iri)))

    def _events(self, texts: list[tuple[GoldText, ParsedText]]) -> EventModel:
        self._progress("events: finding names")
        schema, rules = self._schema, self._analyser.rules
        iris = {iri for text, _ in texts for e in text.events or () for iri in (e.event_class, *dict(e.roles))}
        terms = {schema.abbreviate(iri): iri for iri in iris}
        aligned = [(text, self._aligned(text, parsed)) for text, parsed in texts]
        has_compounds = texts[0][0].text.language in _COMPOUNDING
        outcomes: dict[float, list[Outcome]] = {threshold: [] for threshold in THRESHOLDS}
        for known, unseen in self._folds("events", aligned):
            model = learn_model([each for _, each in known], terms, has_compounds, settings=FEW_EXAMPLES)
            for threshold, (text, each) in product(THRESHOLDS, unseen):
                extractor = LearnedEvents("", replace(model, threshold=threshold), schema, rules.threshold)
                found = extract(each.analysed, [extractor], rules.threshold)
                outcomes[threshold] += compare_events(text.events or (), found.events, things_of(found), iris, schema)
        best = max(THRESHOLDS, key=lambda threshold: _merit(outcomes[threshold]))
        for outcome in outcomes[best]:
            table = self._learned.scores["roles" if outcome.is_role else "events"]
            count_outcome(table[schema.abbreviate(outcome.term)], outcome)
        model = learn_model([each for _, each in aligned], terms, has_compounds, settings=FEW_EXAMPLES)
        return replace(model, threshold=best)

    def _aligned(self, text: GoldText, parsed: ParsedText) -> Aligned:
        short, analyser = self._schema.abbreviate, self._analyser
        events = tuple(
            replace(event, event_class=short(event.event_class), roles=tuple((short(r), s) for r, s in event.roles))
            for event in text.events or ()
        )
        mentions = analyser.find_mentions(parsed, text.text)
        analysed = AnalysedText(
            parsed, mentions, self._schema, analyser.rules.cues(parsed.language), text.text.document
        )
        return align(LabelledText(parsed.text, events), analysed)


def _merit(outcomes: list[Outcome]) -> float:
    """The events' F1, as long as enough of them are right."""
    score = Score()
    for outcome in (each for each in outcomes if not each.is_role):
        count_outcome(score, outcome)
    return score.f1 if score.precision >= LEAST_PRECISION else 0
