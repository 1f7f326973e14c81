"""What rules are learned from: labelled sentences, or seed facts and a corpus."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence

from ontomill.language.evaluation.events import overlaps
from ontomill.language.evaluation.gold import Gold, Seed, Span
from ontomill.language.grammar.graph import build_graph
from ontomill.language.grammar.nodes import Node, Sentence, sentences_of
from ontomill.language.learning.corpus import Analysed
from ontomill.language.learning.covering import Case, Learned, Oracle, Settings, learn_each
from ontomill.language.rules.engine import RuleSet


def learn_from_labels(gold: Gold, texts: Iterable[Analysed], rules: RuleSet, settings: Settings) -> list[Learned]:
    """A pair that is not labelled counts against a pattern, so texts must be labelled in full."""
    cases: dict[str, list[Case]] = defaultdict(list)
    for number, (labelled, analysed) in enumerate(zip(gold.texts, texts, strict=True)):
        sentences = list(_graphs(analysed, rules))
        for label, (meaning, *_) in gold.meanings.items():
            if labelled.annotated is not None and label not in labelled.annotated:
                continue
            facts = [(fact.subject, fact.object) for fact in labelled.facts if fact.label == label]
            facts = [fact[::-1] for fact in facts] if meaning.is_reversed else facts
            oracle = _label_oracle(number, facts, analysed)
            for sentence in sentences:
                arguments = _labelled_arguments(sentence, [spans for fact in facts for spans in fact])
                case = Case(analysed.parsed.text, analysed.parsed.language, sentence, arguments, oracle)
                cases[meaning.property].append(case)
    return learn_each(cases, rules, settings)


def learn_from_seeds(seeds: list[Seed], texts: Iterable[Analysed], rules: RuleSet, settings: Settings) -> list[Learned]:
    """A sentence that names both ends of a seed is taken to state it. Where a pattern gives a seed's subject another
    object, that counts against it, so list all the objects of a subject."""
    known: dict[str, dict[str, set[str]]] = defaultdict(lambda: defaultdict(set))
    for seed in seeds:
        known[seed.property][_key(seed.subject)].add(_key(seed.object))
    subjects = {_key(seed.subject) for seed in seeds}
    cases: dict[str, list[Case]] = {iri: [] for iri in known}
    for analysed in texts:
        text = analysed.parsed.text
        for sentence in _graphs(analysed, rules, lambda node, text=text: not subjects.isdisjoint(_names(node, text))):
            for iri, objects in known.items():
                ends = set(objects).union(*objects.values())
                arguments = [node for node in sentence.nodes if not ends.isdisjoint(_names(node, text))]
                cases[iri].append(
                    Case(text, analysed.parsed.language, sentence, arguments, _seed_oracle(objects, text))
                )
    return learn_each(cases, rules, settings)


def _graphs(analysed: Analysed, rules: RuleSet, is_wanted: Callable[..., bool] = bool) -> Iterator[Sentence]:
    for sentence in sentences_of(analysed.parsed, analysed.mentions, rules.schema.superclasses):
        if any(map(is_wanted, sentence.nodes)):
            build_graph(sentence, rules.cues(analysed.parsed.language))
            yield sentence


def _labelled_arguments(sentence: Sentence, labelled: list[tuple[Span, ...]]) -> list[Node]:
    """The mentions at labelled words; where there is none, the word that heads them."""
    arguments: dict[Node, None] = {}
    for span in (span for spans in labelled for span in spans):
        inside = [node for node in sentence.nodes if overlaps([(node.start, node.end)], [span])]
        heads = [node for node in inside if node.parent not in inside]
        arguments |= dict.fromkeys([node for node in inside if node.mention is not None] or heads[-1:])
    return list(arguments)


def _label_oracle(number: int, facts: Sequence[tuple[tuple[Span, ...], ...]], analysed: Analysed) -> Oracle:
    def spans(node: Node) -> list[Span]:
        same = [each.mention for each in analysed.mentions if node.entity and each.mention.entity == node.entity]
        return [(node.start, node.end), *((mention.start, mention.end) for mention in same)]

    def oracle(subject: Node, target: Node) -> object:
        subjects, targets = spans(subject), spans(target)
        stated = (
            index for index, ends in enumerate(facts) if overlaps(subjects, ends[0]) and overlaps(targets, ends[1])
        )
        return next(((number, index) for index in stated), False)

    return oracle


def _seed_oracle(objects: dict[str, set[str]], text: str) -> Oracle:
    def oracle(subject: Node, target: Node) -> object:
        seeded = sorted(_names(subject, text) & objects.keys())
        stated = ((name, other) for name in seeded for other in sorted(objects[name] & _names(target, text)))
        return next(stated, False if seeded else None)

    return oracle


def _names(node: Node, text: str) -> set[str]:
    known = (node.entity.label, *node.entity.aliases) if node.entity else ()
    return {_key(name) for name in (text[node.start : node.end], *known)}


def _key(name: str) -> str:
    return " ".join(name.casefold().split()).removeprefix("the ").rstrip(".")
