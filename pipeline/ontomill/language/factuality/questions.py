"""What a question asks is never asserted. This goes by marks and word order, since questions parse badly."""

from collections.abc import Iterator, Sequence

from ontomill.language.factuality.verdicts import Context, Verdict
from ontomill.language.grammar.nodes import Node
from ontomill.model.records import Status

_QUOTES = frozenset("\"“”„«»‘’'")
_OPENERS = frozenset({":", ";", "¿", "—", "–", "--"})
_COPULA_WITHIN = 3  # words from the question's start: "Why is", "But was"


def question_verdicts(nodes: Sequence[Node], context: Context) -> Iterator[Verdict]:
    """For the nodes of a match. A description beside a name is not asked: "Did Keller, the chairman, know?"."""
    words, last = context.sentence.nodes, max(node.position for node in nodes)
    mark = next((word for word in words[last + 1 :] if word.token.text[0] in "?？"), None)
    if mark is None or (start := _start(mark, words)) > last:
        return
    question = words[start : mark.position]
    opens_with_copula = any(word.lemma in context.cues.copula for word in question[:_COPULA_WITHIN])
    has_verb = any(word.is_verb for word in question)
    if opens_with_copula or not has_verb or any(node.is_verb for node in nodes):
        yield Verdict(Status.HEDGED, mark)


def _start(mark: Node, words: list[Node]) -> int:
    """After a colon or a dash, or after the opening mark of a quoted question."""
    is_quoted = any(word.token.text in _QUOTES for word in words[mark.position + 1 : mark.position + 2])
    for word in reversed(words[: mark.position]):
        is_opening_quote = is_quoted and word.token.text in _QUOTES and word.token.tag != "POS"
        if (is_opening_quote or word.token.text in _OPENERS) and not words[word.position + 1].token.text.islower():
            return word.position + 1
    return 0
