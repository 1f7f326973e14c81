"""Scores entities, facts and events against what a person has labelled."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from typing import Literal

from ontomill.language.evaluation.events import Outcome, Thing, compare_events, overlaps
from ontomill.language.evaluation.gold import Gold, GoldText, Meaning, Span
from ontomill.model.records import Annotation, Fact, Status
from ontomill.model.schema import Schema
from ontomill.model.vocabulary import OWL, RDF


@dataclass(slots=True)
class Score:
    found: int = 0
    right: int = 0  # of those found
    labelled: int = 0
    recalled: int = 0  # of those labelled

    @property
    def precision(self) -> float:
        return self.right / self.found if self.found else 0.0

    @property
    def recall(self) -> float:
        return self.recalled / self.labelled if self.labelled else 0.0

    @property
    def f1(self) -> float:
        return 2 * self.precision * self.recall / (self.precision + self.recall or 1)

    def add(self, other: "Score") -> "Score":
        self.found += other.found
        self.right += other.right
        self.labelled += other.labelled
        self.recalled += other.recalled
        return self


@dataclass(frozen=True, slots=True)
class Mistake:
    document: str
    problem: Literal["wrong", "missed"]
    label: str
    words: tuple[str, ...]  # an entity's, or a fact's two arguments'
    rule: str = ""
    sentence: str = ""


@dataclass
class Evaluation:
    entities: dict[str, Score] = field(default_factory=lambda: defaultdict(Score))  # by class
    facts: dict[str, Score] = field(default_factory=lambda: defaultdict(Score))  # by label
    events: dict[str, Score] = field(default_factory=lambda: defaultdict(Score))  # by class, statements too
    roles: dict[str, Score] = field(default_factory=lambda: defaultdict(Score))
    rules: dict[str, Score] = field(default_factory=lambda: defaultdict(Score))  # precision only
    mistakes: list[Mistake] = field(default_factory=list)


def total(scores: Iterable[Score]) -> Score:
    summed = Score()
    for score in scores:
        summed.add(score)
    return summed


def evaluate(gold: Gold, annotations: Iterable[Annotation], schema: Schema) -> Evaluation:
    """An entity is right with its exact span and class. A fact is right if, for each argument, some mention of its
    entity overlaps the labelled words; it counts if it is asserted or former."""
    evaluation = Evaluation()
    classes = sorted({iri for text in gold.texts for _, iri in text.entities or ()})
    terms = {
        iri for text in gold.texts for event in text.events or () for iri in (event.event_class, *dict(event.roles))
    }
    for text, annotation in zip(gold.texts, annotations, strict=True):
        if text.events is not None:
            _score_events(evaluation, text, annotation, terms, schema)
        for iri in classes if text.entities is not None else ():
            _score_entities(evaluation, text, annotation, iri, schema)
        things = things_of(annotation)
        for label, meanings in gold.meanings.items():
            if text.annotated is None or label in text.annotated:
                _score_facts(evaluation, text, annotation, label, _stated(annotation, things, meanings, schema))
    return evaluation


def things_of(annotation: Annotation) -> list[Thing]:
    """For each mention, where its entity is mentioned."""
    spans: dict[str, list[Span]] = defaultdict(list)
    for mention in annotation.mentions:
        if mention.entity:
            spans[mention.entity.iri].append((mention.start, mention.end))
    shared = {iri: tuple(found) for iri, found in spans.items()}
    return [shared[each.entity.iri] if each.entity else ((each.start, each.end),) for each in annotation.mentions]


def count_outcome(score: Score, outcome: Outcome) -> None:
    matched = int(outcome.is_matched)
    score.add(Score(found=1, right=matched) if outcome.was_found else Score(labelled=1, recalled=matched))


def _score_events(
    evaluation: Evaluation, text: GoldText, annotation: Annotation, terms: set[str], schema: Schema
) -> None:
    for outcome in compare_events(text.events or (), annotation.events, things_of(annotation), terms, schema):
        name = schema.abbreviate(outcome.term)
        count_outcome((evaluation.roles if outcome.is_role else evaluation.events)[name], outcome)
        if outcome.was_found and not outcome.is_role:
            count_outcome(evaluation.rules[outcome.rule], outcome)
        if not outcome.is_matched:
            words, sentence = (annotation.text[slice(*outcome.span)],), _sentence(annotation, outcome.span)
            problem: Literal["wrong", "missed"] = "wrong" if outcome.was_found else "missed"
            evaluation.mistakes.append(Mistake(text.name, problem, name, words, outcome.rule, sentence))


def _score_entities(evaluation: Evaluation, text: GoldText, annotation: Annotation, iri: str, schema: Schema) -> None:
    labelled = {span for span, own in text.entities or () if iri in schema.superclasses(own)}
    found = {
        (mention.start, mention.end)
        for mention in annotation.mentions
        if mention.form == "name" and mention.entity and schema.is_a(mention.entity.classes, iri)
    }
    name, right = schema.abbreviate(iri), len(found & labelled)
    evaluation.entities[name].add(Score(len(found), right, len(labelled), right))
    for span in sorted(found ^ labelled):
        words = (annotation.text[slice(*span)],)
        problem: Literal["wrong", "missed"] = "wrong" if span in found else "missed"
        evaluation.mistakes.append(Mistake(text.name, problem, name, words, "", _sentence(annotation, span)))


@dataclass(frozen=True, slots=True)
class _Statement:
    fact: Fact
    readings: tuple[tuple[Thing, Thing], ...]  # both ways round, for a symmetric property


def _stated(
    annotation: Annotation, things: list[Thing], meanings: Sequence[Meaning], schema: Schema
) -> list[_Statement]:
    """The distinct facts that a label stands for. A fact also states the properties above its own."""
    statements: dict[frozenset[tuple[Thing, Thing]], _Statement] = {}
    for fact in annotation.facts:
        for meaning in meanings if fact.stance.status in (Status.ASSERTED, Status.FORMER) else ():
            if meaning.property in schema.superproperties(fact.property):
                ends = things[fact.subject], things[fact.object]
                is_symmetric = OWL + "SymmetricProperty" in schema.values(meaning.property, RDF + "type")
                readings = (ends, ends[::-1]) if is_symmetric else (ends[::-1] if meaning.is_reversed else ends,)
                statements.setdefault(frozenset(readings), _Statement(fact, readings))
    return list(statements.values())


def _score_facts(
    evaluation: Evaluation, text: GoldText, annotation: Annotation, label: str, statements: list[_Statement]
) -> None:
    labelled = [fact for fact in text.facts if fact.label == label]
    missed = set(range(len(labelled)))
    for statement in statements:
        fact = statement.fact
        agreeing = {
            index
            for index, gold in enumerate(labelled)
            for subject, target in statement.readings
            if overlaps(subject, gold.subject) and overlaps(target, gold.object)
        }
        missed -= agreeing
        for score in (evaluation.facts[label], evaluation.rules[fact.rule]):
            score.add(Score(found=1, right=int(bool(agreeing))))
        if not agreeing:
            ends = (annotation.mentions[fact.subject], annotation.mentions[fact.object])
            words = tuple(annotation.text[mention.start : mention.end] for mention in ends)
            sentence = annotation.text[slice(*fact.sentence)]
            evaluation.mistakes.append(Mistake(text.name, "wrong", label, words, fact.rule, sentence))
    evaluation.facts[label].add(Score(labelled=len(labelled), recalled=len(labelled) - len(missed)))
    for index in sorted(missed):
        spans = labelled[index].subject[0], labelled[index].object[0]
        words = tuple(annotation.text[slice(*span)] for span in spans)
        evaluation.mistakes.append(Mistake(text.name, "missed", label, words, "", _sentence(annotation, spans[1])))


def _sentence(annotation: Annotation, span: Span) -> str:
    return next((annotation.text[start:end] for start, end in annotation.sentences if end > span[0]), "")
