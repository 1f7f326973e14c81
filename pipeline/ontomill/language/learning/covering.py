"""Induces rules by sequential covering, from sentences in which some pairs of words are known to state a fact."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Sequence, Set
from dataclasses import dataclass, field, replace

from ontomill.language.factuality.status import judge
from ontomill.language.factuality.verdicts import Context
from ontomill.language.grammar.nodes import Node, Sentence
from ontomill.language.learning.paths import Shape, shapes
from ontomill.language.rules.engine import RuleSet
from ontomill.language.rules.matching import find_matches
from ontomill.language.rules.patterns import PatternReader
from ontomill.model.records import Status
from ontomill.model.vocabulary import OM

MAX_CANDIDATES = 2000  # patterns tried for one property, the most frequent first
FEW_FACTS = 20
_ARGUMENT_WORDS = ("NOUN", "PROPN", "ADJ", "NUM")
_ARGUMENT_CLASSES = ("Person", "Organization", "Location", "Money", "Quantity", "Substance")

# Which labelled fact a pair of words states; `False` if it is known to state none, `None` if nothing is known.
Oracle = Callable[[Node, Node], object]


@dataclass(frozen=True, slots=True)
class Settings:
    min_precision: float = 0.75
    min_support: int | None = None  # sentences behind a pattern; None: 1 for few examples, else 2
    only_property: str | None = None

    def support_for(self, facts: int) -> int:
        return self.min_support or (1 if facts <= FEW_FACTS else 2)


@dataclass(frozen=True, slots=True)
class Case:
    """A sentence with at least one argument in it, and what is known about its pairs of words."""

    text: str
    language: str
    sentence: Sentence
    arguments: Sequence[Node]
    oracle: Oracle

    def words(self, node: Node) -> str:
        return " ".join(self.text[node.start : node.end].split())


@dataclass(slots=True)
class LearnedRule:
    shape: Shape
    right: dict[object, Case] = field(default_factory=dict)  # the labelled facts that it finds, and where
    wrong: int = 0
    example: tuple[str, str, str] | None = None  # its shortest sentence, with the subject and the object

    def support(self, covered: Set[object] = frozenset()) -> int:
        """In sentences, since one sentence with a list or an address is still one example of a wording."""
        return len({id(case) for fact, case in self.right.items() if fact not in covered})

    @property
    def precision(self) -> float:
        return len(self.right) / (len(self.right) + self.wrong or 1)

    @property
    def confidence(self) -> float:
        """Laplace's rule of succession, so that one example never means certainty."""
        return (self.precision * self.support() + 1) / (self.support() + 2)


@dataclass(frozen=True, slots=True)
class Learned:
    property: str
    language: str
    rules: list[LearnedRule]
    facts: int  # labelled facts whose two arguments share a sentence

    def covered(self) -> int:
        return len(set().union(*(rule.right for rule in self.rules)))


def learn_each(cases: dict[str, list[Case]], rules: RuleSet, settings: Settings) -> list[Learned]:
    languages = Counter(case.language for found in cases.values() for case in found)
    language = max(sorted(languages), key=languages.__getitem__, default="en")  # a rule file is for one language
    return [
        _Learner(iri, language, [case for case in cases[iri] if case.language == language], rules).learn(settings)
        for iri in sorted(cases)
        if settings.only_property in (None, iri)
    ]


class _Learner:
    def __init__(self, iri: str, language: str, cases: list[Case], rules: RuleSet) -> None:
        self._iri = iri
        self._language = language
        self._schema = rules.schema
        self._cues = rules.cues(language)
        self._reader = PatternReader({}, rules.schema.resolve_class, lambda _: None)
        self._cases = cases
        self._with_feature: dict[str, set[int]] = defaultdict(set)
        for number, case in enumerate(cases):
            for feature in set().union(*(node.features for node in case.sentence.nodes)):
                self._with_feature[feature].add(number)

    def learn(self, settings: Settings) -> Learned:
        proposed: dict[Shape, set[object]] = defaultdict(set)
        facts = set()
        for case in self._cases:
            for subject, target in ((a, b) for a in case.arguments for b in case.arguments if a is not b):
                if fact := case.oracle(subject, target):
                    facts.add(fact)
                    for shape in self._shapes(case, subject, target):
                        proposed[shape].add(fact)
        ranked = sorted(proposed, key=lambda shape: (-len(proposed[shape]), shape.source))[:MAX_CANDIDATES]
        tried = (self._try(shape) for shape in ranked)
        support = settings.support_for(len(facts))
        precise = [rule for rule in tried if rule.precision >= settings.min_precision]
        return Learned(self._iri, self._language, self._joined(_cover(precise, support), settings), len(facts))

    def _shapes(self, case: Case, subject: Node, target: Node) -> Iterator[Shape]:
        subject_test = self._test(subject, self._schema.domains(self._iri))
        object_test = self._test(target, self._schema.ranges(self._iri))
        if subject_test and object_test:
            yield from shapes(case.sentence, {subject: f"?subject:{subject_test}", target: f"?object:{object_test}"})

    def _test(self, node: Node, needed: list[str]) -> str | None:
        """What the recogniser can tell of such an argument. None where it contradicts the ontology."""
        if name := next((name for name in _ARGUMENT_CLASSES if OM + name in node.features), None):
            return None if any(self._schema.are_disjoint(OM + name, iri) for iri in needed) else f"om:{name}"
        kinds = sorted(feature for feature in node.features if feature.startswith("kind="))
        return kinds[0] if kinds else f"pos={node.token.pos}" if node.token.pos in _ARGUMENT_WORDS else None

    def _try(self, shape: Shape) -> LearnedRule:
        rule = LearnedRule(shape)
        try:
            pattern = (self._reader.tree if shape.kind == "tree" else self._reader.sequence)(shape.source)
        except ValueError:  # a word that the pattern language reads as something else
            return rule
        needs = [choices for test in pattern.tests("required") for choices in test.wanted]
        numbers = set.intersection(*(set().union(*(self._with_feature[each] for each in need)) for need in needs))
        examples = []
        for case in map(self._cases.__getitem__, sorted(numbers)):
            for match in find_matches(pattern, case.sentence):
                status = judge(match, Context(case.sentence, self._cues, can_end=False)).status
                subject, target = match.variables["subject"], match.variables["object"]
                fact = case.oracle(subject, target) if status == Status.ASSERTED else None
                rule.wrong += fact is False
                if fact:
                    rule.right.setdefault(fact, case)
                    sentence = " ".join(case.text[slice(*case.sentence.span)].split())
                    examples.append((len(sentence), sentence, case.words(subject), case.words(target)))
        rule.example = min(examples)[1:] if examples else None
        return rule

    def _joined(self, rules: list[LearnedRule], settings: Settings) -> list[LearnedRule]:
        """Makes one rule of two that differ in one word."""
        joined: list[LearnedRule] = []
        for rule in rules:
            for index, earlier in enumerate(joined):
                shape = _union(earlier.shape, rule.shape)
                if shape and (both := self._try(shape)).precision >= settings.min_precision:
                    joined[index] = both
                    break
            else:
                joined.append(rule)
        return joined


def _cover(candidates: list[LearnedRule], support: int) -> list[LearnedRule]:
    """Takes the best rule for the facts that are left, until none adds enough. Of equals, the shortest tree."""
    chosen: list[LearnedRule] = []
    covered: set[object] = set()
    while candidates := [rule for rule in candidates if rule.support(covered) >= support]:
        best = min(
            candidates,
            key=lambda rule: (
                -rule.support(covered) * rule.confidence,
                rule.shape.kind != "tree",
                len(rule.shape.words),
                rule.shape.source,
            ),
        )
        chosen.append(best)
        covered.update(best.right)
    return chosen


def _union(first: Shape, second: Shape) -> Shape | None:
    if (first.kind, first.template) != (second.kind, second.template):
        return None
    pairs = list(zip(first.words, second.words, strict=True))
    if sum(one != other for one, other in pairs) != 1:
        return None
    return replace(first, words=tuple(one | other for one, other in pairs))
