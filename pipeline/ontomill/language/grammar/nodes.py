"""What a pattern is matched against: a sentence's words, with each mention as one node."""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import lru_cache
from typing import NamedTuple, get_args

from ontomill.language.syntax import ParsedText, Token, TokenMention
from ontomill.model.records import Entity, MentionForm

# Besides these, every preposition is a relation, and `dep=nsubj` names a label of the parser's own.
RELATIONS = (
    *("subject", "object", "recipient", "predicate", "complement", "clause", "modifier", "possessor"),
    *("particle", "auxiliary", "preposition", "is", "and", "within", "quote"),
)
_PARTS_OF_SPEECH = "ADJ ADP ADV AUX CCONJ DET INTJ NOUN NUM PART PRON PROPN PUNCT SCONJ SYM VERB X"
FEATURE_VALUES: dict[str, Sequence[str]] = {  # empty: any value
    "pos": _PARTS_OF_SPEECH.split(),
    "tag": (),
    "kind": (),
    "form": get_args(MentionForm),
    "standing": ("trusted", "recognised"),
    "has": (),
    "at": ("start", "end"),
}
CACHED_WORDS = 50_000
_WORD_PARTS = re.compile(r"\w+|\S")


class Edge(NamedTuple):
    relation: str
    node: "Node"  # the far end
    via: tuple["Node", ...] = ()  # words on which the edge rests, such as the "was" of "Keller was the chairman"


@dataclass(slots=True, eq=False)
class Node:
    position: int  # among the sentence's nodes
    token: Token  # its head word
    start: int  # offsets in the text
    end: int
    lemma: str  # lower case; empty for a name, which is never a cue or a trigger
    features: frozenset[str]
    is_name: bool = False
    is_verb: bool = False  # never a mention
    mention: int | None = None  # an index into the text's mentions
    entity: Entity | None = None
    # The parser's tree, with prepositions folded into the relation.
    parent: "Node | None" = None
    relation: str = ""
    children: list["Node"] = field(default_factory=list)
    # The graph that patterns see: the tree, and what passives, appositions and the like imply.
    below: list[Edge] = field(default_factory=list)
    above: list[Edge] = field(default_factory=list)

    def dependents(self, *relations: str) -> list["Node"]:
        return [child for child in self.children if child.relation in relations] if self.children else []

    def edges(self, *relations: str) -> list[Edge]:
        return [edge for edge in self.below if edge.relation in relations]


@dataclass(slots=True)
class Sentence:
    span: tuple[int, int]  # offsets in the text
    nodes: list[Node]
    node_of: dict[int, Node]  # by token index
    tokens: Sequence[Token]
    has_graph: bool = False

    def discard_graph(self) -> None:
        """Without its cycles a sentence is freed at once, at a fraction of what the cycle collector takes."""
        for node in self.nodes:
            node.parent = None
            node.above.clear()
            node.below.clear()

    def words_of(self, node: Node) -> list[Node]:
        """The words inside a mention, before its head, as nodes of their own."""
        first = node.token.index
        while self.node_of.get(first - 1) is node:
            first -= 1
        return [_word_node(node.position, token) for token in self.tokens[first : node.token.index]]


def sentences_of(
    parsed: ParsedText, mentions: Sequence[TokenMention], superclasses: Callable[[str], frozenset[str]]
) -> Iterator[Sentence]:
    """Nodes with no edges yet. Of overlapping mentions, the earlier and then the longer one becomes a node."""
    starting: dict[int, list[int]] = {}
    for index in sorted(range(len(mentions)), key=lambda at: (mentions[at].mention.start, -mentions[at].mention.end)):
        starting.setdefault(mentions[index].first, []).append(index)
    tokens = parsed.tokens
    for indexes in filter(None, parsed.sentences):
        nodes: list[Node] = []
        node_of: dict[int, Node] = {}
        for at in indexes:
            if at in node_of:
                continue
            if at in starting:
                found = [(index, mentions[index]) for index in starting[at]]
                stop = max(at + 1, min(found[0][1].stop, indexes.stop))
                added = _mention_nodes(len(nodes), parsed, found, range(at, stop), superclasses)
                nodes += added
                node_of.update(dict.fromkeys(range(at, stop), next(n for n in added if n.mention is not None)))
            else:
                nodes.append(node := _word_node(len(nodes), tokens[at]))
                node_of[at] = node
        nodes[0].features |= {"at=start"}
        nodes[-1].features |= {"at=end"}
        yield Sentence((tokens[indexes.start].start, tokens[indexes.stop - 1].end), nodes, node_of, tokens)


def _mention_nodes(
    position: int,
    parsed: ParsedText,
    mentions: list[tuple[int, TokenMention]],
    inside: range,
    superclasses: Callable[[str], frozenset[str]],
) -> list[Node]:
    """Mostly one. But a token can hold two mentions ("1961–2004"), or a mention and a word ("Siemens-Chef")."""
    nodes: list[Node] = []
    first, last = parsed.tokens[inside[0]], parsed.tokens[inside[-1]]

    def add_words(start: int, end: int) -> None:
        for word in _WORD_PARTS.finditer(parsed.text, start, end) if start < end else ():
            pos = "NOUN" if word[0].isalpha() else "PUNCT"
            token = replace(last, text=word[0], lemma=word[0], start=word.start(), pos=pos, tag="", dep="punct")
            nodes.append(_word_node(position + len(nodes), token))

    covered = min(first.start, mentions[0][1].mention.start)
    for index, found in mentions:
        if found.mention.start >= covered:
            add_words(covered, found.mention.start)
            nodes.append(node := _mention_node(position + len(nodes), parsed, found, inside, superclasses))
            node.mention, node.entity, covered = index, found.mention.entity, found.mention.end
    add_words(covered, last.end)
    return nodes


def _word_node(position: int, token: Token) -> Node:
    lemma, features = _word_features(token.text, token.lemma, token.pos, token.tag, token.morph)
    return Node(position, token, token.start, token.end, lemma, features, False, token.pos in ("VERB", "AUX"))


def _mention_node(
    position: int, parsed: ParsedText, found: TokenMention, inside: range, superclasses: Callable[[str], frozenset[str]]
) -> Node:
    mention = found.mention
    head = parsed.tokens[found.head if found.head in inside else inside[-1]]
    features = {f"kind={mention.kind}", f"form={mention.form}", *_grammar_features(head.pos, head.tag, head.morph)}
    features.update(f"has={parsed.tokens[index].text.lower()}" for index in inside)
    features.update(f"has={part}" for part in found.parts)
    if mention.entity:
        features.add("standing=trusted" if mention.entity.trusted else "standing=recognised")
    features.update(*map(superclasses, found.classes))
    lemma = "" if mention.form == "name" else (head.lemma or head.text).lower()
    if lemma:
        features |= {lemma, " ".join(parsed.text[mention.start : mention.end].lower().split())}
    return Node(position, head, mention.start, mention.end, lemma, frozenset(features), is_name=mention.form == "name")


@lru_cache(CACHED_WORDS)
def _word_features(text: str, lemma: str, pos: str, tag: str, morph: str) -> tuple[str, frozenset[str]]:
    lemma = (lemma or text).lower()
    return lemma, _grammar_features(pos, tag, morph) | {lemma, text.lower()}


@lru_cache(CACHED_WORDS)
def _grammar_features(pos: str, tag: str, morph: str) -> frozenset[str]:
    features = {f"pos={pos}", f"tag={tag}"}
    for key, _, values in (part.partition("=") for part in morph.split("|") if part):
        features.update(f"{key}={value}" for value in values.split(","))
    return frozenset(features)
