"""Finds the words of a parsed text that its labels stand on."""

from dataclasses import dataclass

from ontomill.language.extractors.analysed import AnalysedText
from ontomill.language.extractors.events.phrases import named
from ontomill.language.extractors.events.reader import word_clusters
from ontomill.language.extractors.events.triggers import Trigger
from ontomill.language.extractors.events.words import Wording
from ontomill.language.grammar.nodes import Node, Sentence
from ontomill.language.learning.events.labelled import LabelledEvent, LabelledText, Span

_FUNCTION_WORDS = frozenset({"ADP", "DET", "PUNCT", "PART", "CCONJ", "SCONJ"})


@dataclass(frozen=True)
class Aligned:
    labelled: LabelledText
    analysed: AnalysedText
    wording: Wording
    events: dict[tuple[Node, str], LabelledEvent]  # by trigger and class

    def roles(self, trigger: Trigger) -> dict[Node, str]:
        """A number that is both who and how many counts as who."""
        event, filled = self.events[trigger.node, trigger.event_class], {}
        for role, span in reversed(event.roles):
            if node := head_of(span, trigger.sentence):
                filled[node] = role
        return filled

    def named_role(self, trigger: Trigger, node: Node, roles: dict[Node, str]) -> str | None:
        """The role of a node, or of another that stands for the same: "Prater spoke after his arrest"."""

        def referent(each: Node) -> object:
            name = named(each, self.wording)
            return name.entity if name.entity and name.entity.kind != "location" else name

        own = referent(node)
        is_near = node.parent is trigger.node or named(node, self.wording) in (named(o, self.wording) for o in roles)
        return roles.get(node) or next(
            (role for other, role in roles.items() if is_near and referent(other) == own), None
        )


def align(labelled: LabelledText, analysed: AnalysedText) -> Aligned:
    events = {}
    sentences = [analysed.with_graph(sentence) for sentence in analysed.sentences]
    for event in labelled.events if sentences else ():
        if node := head_of(event.trigger, analysed.sentence_at(event.trigger[0])):
            events[node, event.event_class] = event
    return Aligned(labelled, analysed, Wording(analysed.mentions, word_clusters(analysed.parsed.language)), events)


def head_of(span: Span, sentence: Sentence) -> Node | None:
    """The word of a span on which most of its other words depend."""
    inside = [node for node in sentence.nodes if node.start < span[1] and span[0] < node.end]
    words = [node for node in inside if node.token.pos not in _FUNCTION_WORDS or node.mention is not None] or inside
    weights = dict.fromkeys(words, 0)
    for word in words:
        top, above = word, word.parent
        while above is not None and above in inside:
            top, above = above if above in weights else top, above.parent
        weights[top] += 1
    return max(words, key=lambda node: (weights[node], node.position), default=None)
