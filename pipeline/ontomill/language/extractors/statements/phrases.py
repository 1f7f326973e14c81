"""Noun phrases, read by word order where the parser's tree cannot be trusted."""

from ontomill.language.grammar.labels import APPOSITION
from ontomill.language.grammar.nodes import Node, Sentence

MAX_PHRASE_WORDS = 10
_BREAKS = frozenset({",", ":", ";", "—", "–", "―", "--"})
_NOUNS = frozenset({"NOUN", "PROPN", "PRON", "NUM", "X"})
_AGENTS = frozenset({"kind=person", "kind=organization", "kind=position"})


def subtree(node: Node) -> list[Node]:
    found = [node]
    for each in found:
        found += each.children
    return found


def is_noun(node: Node) -> bool:
    return node.token.pos in _NOUNS or node.is_name


def is_break(node: Node) -> bool:
    return node.token.text in _BREAKS


def is_agent(node: Node) -> bool:
    return any(not _AGENTS.isdisjoint(each.features) for each in (node, *node.dependents(APPOSITION)))


def noun_after(position: int, sentence: Sentence) -> Node | None:
    """The head of the noun phrase that starts after this word."""
    for word in sentence.nodes[position + 1 : position + 1 + MAX_PHRASE_WORDS]:
        if is_break(word) or word.token.pos == "ADP" or (word.is_verb and "VerbForm=Fin" in word.features):
            return None
        if is_noun(word) and "kind=date" not in word.features:
            while (head := word.parent) and head.position > word.position and is_noun(head):
                if word.relation not in ("modifier", "possessor", "of", APPOSITION):
                    break
                word = head
            return word
    return None


def noun_before(marker: Node, sentence: Sentence) -> Node | None:
    """The head of the noun phrase that ends before this word."""
    word = sentence.nodes[marker.position - 1] if marker.position else None
    while word and word.token.pos == "PUNCT" and word.position and not is_break(word):
        word = sentence.nodes[word.position - 1]
    if word is None or not is_noun(word):
        return None
    while (head := word.parent) and 0 < marker.position - head.position <= MAX_PHRASE_WORDS:
        if not is_noun(head) or word.relation == "+" + marker.token.text.lower():
            break
        word = head
    return word


def phrase_start(noun: Node, sentence: Sentence) -> int:
    first, nodes = noun.position, sentence.nodes
    while first and nodes[first - 1].token.pos in ("DET", "ADJ", "NUM"):
        first -= 1
    return first


def phrase_end(noun: Node, sentence: Sentence) -> int:
    below, nodes, last = set(subtree(noun)), sentence.nodes, noun.position
    for word in nodes[last + 1 :]:
        if word.token.pos not in ("ADP", "PUNCT"):
            if word not in below:
                break
            last = word.position
    return last + (last + 1 < len(nodes) and nodes[last + 1].token.text == ")")
