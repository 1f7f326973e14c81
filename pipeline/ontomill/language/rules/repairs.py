"""Mends the attachments that parsers often get wrong and that the kinds of the mentions settle."""

from ontomill.language.rules.labels import APPOSITION, attach, is_preposition, is_within
from ontomill.language.rules.nodes import Node, Sentence

_PERSON, _POSITION = "kind=person", "kind=position"


def repair_tree(sentence: Sentence) -> None:
    for node in sentence.nodes:
        if node.relation == APPOSITION and not node.features.isdisjoint((_PERSON, _POSITION)):
            _raise_apposition(node)


def _raise_apposition(node: Node) -> None:
    """In "the head of Acme, Maria Keller" and "Keller of Acme, the chairman", Acme is neither."""
    host = node.parent
    while host is not None and host.mention is not None and host.features.isdisjoint((_PERSON, _POSITION)):
        if not (is_preposition(host.relation) or host.relation == APPOSITION):
            return
        host = host.parent
    if host is not None and not host.is_verb and not is_within(host, node):
        attach(node, host, APPOSITION)
