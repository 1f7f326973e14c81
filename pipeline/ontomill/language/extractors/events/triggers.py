"""The words that may evoke an event, and what speaks for or against each."""

from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass

from ontomill.language.extractors.analysed import AnalysedText
from ontomill.language.extractors.events.lexicon import Lexicon, spellings
from ontomill.language.extractors.events.linear import Features
from ontomill.language.extractors.events.words import Wording, bucket
from ontomill.language.grammar.labels import AUXILIARY
from ontomill.language.grammar.nodes import Node, Sentence

WINDOW = 7  # words on each side, for the topic
LEAD_SENTENCES = 2  # a headline and the first sentence, where news tells its event
MAX_DEPENDENTS = 12
_CONTENT = frozenset({"NOUN", "VERB", "ADJ"})
_FUNCTION_WORDS = frozenset({"PUNCT", "DET", "CCONJ", "SCONJ", "PRON", "SYM"})
_CORE = frozenset({"subject", "object", "recipient", "predicate", "complement", "particle"})
_RATES = (0.02, 0.05, 0.1, 0.2, 0.3, 0.45, 0.6, 0.75, 0.87)


@dataclass(frozen=True, slots=True)
class Trigger:
    event_class: str
    word: str
    rate: float
    node: Node
    sentence: Sentence
    number: int  # of the sentence


def find_triggers(analysed: AnalysedText, lexicon: Lexicon) -> list[Trigger]:
    return [
        Trigger(*sense, node, sentence, number)
        for number, sentence in enumerate(analysed.sentences)
        for node in analysed.with_graph(sentence).nodes
        if node.token.pos not in _FUNCTION_WORDS
        for sense in lexicon.senses(node)
    ]


def screening_features(trigger: Trigger) -> Features:
    """Few and quick, to rule out most candidates before they are looked at closely."""
    node, sense = trigger.node, f"{trigger.event_class} {trigger.word}"
    words = [word for word in (node.parent, *node.children[:MAX_DEPENDENTS]) if word and word.token.pos != "PUNCT"]
    features = [f"{sense} {each}" for each in ("", node.token.tag, node.relation, *(word.lemma for word in words))]
    return [f"rate={bucket(trigger.rate, *_RATES)}/{node.token.pos}", "bias", *features]


def _under(heading: str, features: Features) -> Iterator[str]:
    return map(f"{heading}: ".__add__, features)


def _count_within(ordered: list[int], middle: int, reach: int) -> int:
    return bisect_right(ordered, middle + reach) - bisect_left(ordered, middle - reach)


class TriggerFeatures:
    def __init__(self, triggers: list[Trigger], wording: Wording, lexicon: Lexicon) -> None:
        self._wording = wording
        self._lexicon = lexicon
        self._has_lead = bool(triggers) and triggers[-1].number > LEAD_SENTENCES
        self._contexts: dict[Node, tuple[Features, Features]] = {}
        self._in_sentence: dict[int, list[Trigger]] = {}
        self._sentences_with: dict[str, list[int]] = {}  # by class, once for each likely trigger, in order
        self._topics: dict[str, float] = defaultdict(float)
        for trigger in triggers:
            self._topics[trigger.event_class] += trigger.rate**2
            if trigger.rate >= 0.3:
                self._in_sentence.setdefault(trigger.number, []).append(trigger)
                self._sentences_with.setdefault(trigger.event_class, []).append(trigger.number)

    def of(self, trigger: Trigger) -> Features:
        node, name, word = trigger.node, trigger.event_class, trigger.word
        if node not in self._contexts:
            self._contexts[node] = (
                list(self._grammar(node, trigger.sentence)),
                list(self._topic(node, trigger.sentence)),
            )
        grammar, topic = self._contexts[node]
        rate, pos = bucket(trigger.rate, *_RATES), node.token.pos
        often = bucket(self._lexicon.evoked[word][name], 2, 3, 6, 15)
        is_whole = word in spellings(node)
        company = list(self._company(trigger))
        return [
            *("bias", f"rate={rate}", f"rate={rate}/{often}", f"rate={rate}/{pos}", f"whole={is_whole}/{rate}"),
            *(f"rate>{bound}" for bound in _RATES if trigger.rate > bound),
            *_under(pos, grammar),
            *company,
            *_under(name, ["bias", *grammar, *topic, *company]),
            *_under(f"{name} {word}", ["the word", *grammar, *company]),
        ]

    def _grammar(self, node: Node, sentence: Sentence) -> Iterator[str]:
        wording, token = self._wording, node.token
        yield f"form {token.text.lower() if not node.is_name else '<name>'}"
        yield f"tag {token.tag}"
        if node.is_verb:
            yield "frame " + " ".join(sorted({edge.relation for edge in node.below if edge.relation in _CORE}))
        yield f"role {node.relation}"
        yield f"tag and role {token.tag} {node.relation}"
        yield f"helpers {token.tag} {' '.join(each.token.text.lower() for each in node.dependents(AUXILIARY))}"
        yield from (feature for feature in sorted(node.features) if feature.startswith(("Tense=", "Number=", "Mood=")))
        if node.parent is not None:
            yield from (f"{node.relation} of {view}" for view in wording.views(node.parent))
            yield f"{node.relation} of {node.parent.token.tag}"
        if not any(child.token.pos == "DET" or child.relation == "possessor" for child in node.children):
            yield f"bare {token.tag}"
        dependents = {(edge.relation, edge.node): None for edge in node.below}
        dependents |= {(child.relation, child): None for child in node.children if child.token.pos != "PUNCT"}
        for relation, child in list(dependents)[:MAX_DEPENDENTS]:
            yield f"has {relation}"
            yield f"{relation} {wording.type_of(child)}"
            yield from (f"{relation} {view}" for view in wording.views(child))
            if relation in ("subject", "object") and child.mention is None:
                words = [
                    each for each in child.children if each.token.pos in ("DET", "NUM") or each.mention is not None
                ]
                yield from (f"{relation} with {wording.word(each)}" for each in words[:3])
                yield from [] if words else [f"{relation} bare {child.token.tag}"]
        for offset, side in ((-1, "after"), (1, "before")):
            if 0 <= node.position + offset < len(sentence.nodes):
                yield f"{side} {wording.word(sentence.nodes[node.position + offset])}"
                yield f"{side} {sentence.nodes[node.position + offset].token.tag}"
        yield from self._setting(node, sentence)

    def _setting(self, node: Node, sentence: Sentence) -> Iterator[str]:
        """Particular events come with dates, names and the past tense; general statements without."""
        near = sentence.nodes[max(0, node.position - 3 * WINDOW) : node.position + 3 * WINDOW]
        mentions = [self._wording.mention(each) for each in near if each.mention is not None]
        kinds = {mention.kind for mention in mentions if mention and mention.form != "pronoun"}
        yield from (f"near a {kind}" for kind in sorted(kinds) or ["no name"])
        if [each for each in near if "Person=1" in each.features or "Person=2" in each.features]:
            yield "personal"
        verb = node
        while verb.parent is not None and (verb is node or not verb.is_verb):
            verb = verb.parent
        helper = next(iter(verb.dependents(AUXILIARY)), verb)
        yield f"clause {helper.token.tag} {'Tense=Past' in helper.features}"

    def _topic(self, node: Node, sentence: Sentence) -> Iterator[str]:
        near = sentence.nodes[max(0, node.position - WINDOW) : node.position + WINDOW + 1]
        words = [each for each in near if each is not node and each.token.pos in _CONTENT]
        yield from dict.fromkeys(f"near {view}" for each in words for view in self._wording.views(each))

    def _company(self, trigger: Trigger) -> Iterator[str]:
        """Other likely triggers, in its sentence and around it."""
        node = trigger.node
        others = [
            each for each in self._in_sentence.get(trigger.number, ()) if abs(each.node.position - node.position) < 40
        ]
        for other in others:
            name = "the same" if other.event_class == trigger.event_class else other.event_class
            if other.node is not node:
                is_linked = other.node is node.parent or other.node.parent is node
                yield f"{'linked to' if is_linked else 'beside'} {name}"
            elif other is not trigger:
                yield f"also {name}"
        if self._has_lead and trigger.number < LEAD_SENTENCES:
            yield f"in the lead {node.is_verb} {node.parent is None}"
        numbers = self._sentences_with.get(trigger.event_class, [])
        around = _count_within(numbers, trigger.number, 5) - _count_within(numbers, trigger.number, 0)
        yield f"nearby mentions {bucket(around, 1, 2, 4)}"
        if self._lexicon.weighs_topic:
            own = trigger.rate**2
            share = (self._topics[trigger.event_class] - own) / (sum(self._topics.values()) - own + 0.3)
            yield from (f"topic>{bound}" for bound in (0.05, 0.15, 0.3, 0.5, 0.7) if share > bound)
