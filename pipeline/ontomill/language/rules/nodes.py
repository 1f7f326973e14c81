"""What a pattern is matched against: a sentence's words, with each mention as one node."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from typing import NamedTuple, get_args

from ontomill.language.syntax import ParsedText, Token, TokenMention
from ontomill.records import Entity, MentionForm

# Besides these, every preposition is a relation, and `dep=nsubj` names a label of the parser's own.
RELATIONS = (
    *("subject", "object", "recipient", "predicate", "complement", "clause", "modifier", "possessor"),
    *("particle", "preposition", "is", "and", "within", "quote"),
)
_PARTS_OF_SPEECH = "ADJ ADP ADV AUX CCONJ DET INTJ NOUN NUM PART PRON PROPN PUNCT SCONJ SYM VERB X"
FEATURE_VALUES: dict[str, Sequence[str]] = {  # empty: any value
    "pos": _PARTS_OF_SPEECH.split(),
    "tag": (),
    "kind": (),
    "form": get_args(MentionForm),
    "has": (),
    "at": ("start", "end"),
}
_CACHED_WORDS = 50_000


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
    mention: int | None = None  # an index into the text's mentions
    entity: Entity | None = None
    # The parser's tree, with prepositions folded into the relation.
    parent: "Node | None" = None
    relation: str = ""
    children: list["Node"] = field(default_factory=list)
    # The graph that patterns see: the tree, and what passives, appositions and the like imply.
    below: list[Edge] = field(default_factory=list)
    above: list[Edge] = field(default_factory=list)

    @property
    def is_name(self) -> bool:
        return "form=name" in self.features

    @property
    def is_verb(self) -> bool:
        return self.token.pos in ("VERB", "AUX") and self.mention is None

    def dependents(self, *relations: str) -> list["Node"]:
        return [child for child in self.children if child.relation in relations]

    def edges(self, *relations: str) -> list[Edge]:
        return [edge for edge in self.below if edge.relation in relations]


@dataclass(slots=True)
class Sentence:
    span: tuple[int, int]  # offsets in the text
    nodes: list[Node]
    node_of: dict[int, Node]  # by token index
    tokens: Sequence[Token]
    has_graph: bool = False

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
    starting: dict[int, int] = {}
    for index, mention in sorted(enumerate(mentions), key=lambda item: item[1].stop):
        starting[mention.first] = index
    for indexes in filter(None, parsed.sentences):
        nodes: list[Node] = []
        node_of: dict[int, Node] = {}
        at = indexes.start
        while at < indexes.stop:
            token, stop = parsed.tokens[at], at + 1
            if at in starting:
                mention = mentions[starting[at]]
                stop = max(stop, min(mention.stop, indexes.stop))
                node = _mention_node(len(nodes), parsed, mention, range(at, stop), superclasses)
                node.mention, node.entity = starting[at], mention.mention.entity
            else:
                node = _word_node(len(nodes), token)
            nodes.append(node)
            for inside in range(at, stop):
                node_of[inside] = node
            at = stop
        nodes[0].features |= {"at=start"}
        nodes[-1].features |= {"at=end"}
        span = parsed.tokens[indexes.start].start, parsed.tokens[indexes.stop - 1].end
        yield Sentence(span, nodes, node_of, parsed.tokens)


def _word_node(position: int, token: Token) -> Node:
    lemma, features = _word_features(token.text, token.lemma, token.pos, token.tag, token.morph)
    return Node(position, token, token.start, token.end, lemma, features)


def _mention_node(
    position: int, parsed: ParsedText, found: TokenMention, inside: range, superclasses: Callable[[str], frozenset[str]]
) -> Node:
    mention = found.mention
    head = parsed.tokens[found.head if found.head in inside else inside[-1]]
    features = {f"kind={mention.kind}", f"form={mention.form}", *_grammar_features(head.pos, head.tag, head.morph)}
    features.update(f"has={parsed.tokens[index].text.lower()}" for index in inside)
    features.update(*map(superclasses, found.classes))
    lemma = "" if mention.form == "name" else (head.lemma or head.text).lower()
    if lemma:
        features |= {lemma, " ".join(parsed.text[mention.start : mention.end].lower().split())}
    return Node(position, head, mention.start, mention.end, lemma, frozenset(features))


@lru_cache(_CACHED_WORDS)
def _word_features(text: str, lemma: str, pos: str, tag: str, morph: str) -> tuple[str, frozenset[str]]:
    lemma = (lemma or text).lower()
    return lemma, _grammar_features(pos, tag, morph) | {lemma, text.lower()}


@lru_cache(_CACHED_WORDS)
def _grammar_features(pos: str, tag: str, morph: str) -> frozenset[str]:
    features = {f"pos={pos}", f"tag={tag}"}
    for key, _, values in (part.partition("=") for part in morph.split("|") if part):
        features.update(f"{key}={value}" for value in values.split(","))
    return frozenset(features)
