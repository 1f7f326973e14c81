"""From the word that fills a role to its mention: a name, a value, or the phrase that the word heads."""

from ontomill.language.extractors.analysed import AnalysedText
from ontomill.language.extractors.events.words import Wording
from ontomill.language.grammar.labels import APPOSITION, is_within
from ontomill.language.grammar.nodes import Node, Sentence
from ontomill.language.mentions.numbers import read_number
from ontomill.language.mentions.worksheet import Worksheet
from ontomill.model.records import Mention, Text
from ontomill.model.vocabulary import OM, XSD

MAX_WORDS_BEFORE, MAX_WORDS_AFTER = 7, 8
_NUMBERS = {XSD + name for name in ("integer", "int", "decimal", "nonNegativeInteger", "positiveInteger")}
_AGENTS = ("person", "organization")


def named(node: Node, wording: Wording) -> Node:
    """The name that a description stands beside: "the mayor, Ana Ruiz" is Ana Ruiz."""
    if node.entity is None:
        for other in [edge.node for edge in node.edges("is") if not edge.via] + node.dependents(APPOSITION):
            if other.is_name and (mention := wording.mention(other)) and mention.kind != "location":
                return other
    return node


class Phrases:
    def __init__(self, analysed: AnalysedText, wording: Wording) -> None:
        self._analysed = analysed
        self._wording = wording
        self._schema = analysed.schema
        self._sheet: Worksheet | None = None

    def mention(self, role: str, node: Node, sentence: Sentence) -> Mention | None:
        """None where the word cannot be a value of that role, or stands for nothing known, as a stray "he"."""
        ranges, own = self._schema.ranges(role), self._wording.mention(node)
        if OM + "date" in self._schema.superproperties(role):
            return own if own and own.kind == "date" else None
        if self._schema.is_a(ranges, OM + "Quantity"):
            is_fit = own and own.kind in (("money",) if OM + "Money" in ranges else ("money", "quantity"))
            return own if is_fit else None
        if not _NUMBERS.isdisjoint(ranges):
            return self._number(node)
        if ranges and not self._schema.takes_entities(role):
            return self._text(node, sentence)
        return self._thing(ranges, named(node, self._wording), sentence)

    def _thing(self, ranges: list[str], node: Node, sentence: Sentence) -> Mention | None:
        own = self._wording.mention(node)
        if own and own.entity:
            clash = any(self._schema.are_disjoint(a, b) for a in own.entity.classes for b in ranges)
            return None if clash else own
        if own and own.form == "value" and own.kind != "position":
            return None if ranges else own
        if node.token.pos in ("PRON", "DET", "VERB", "AUX"):
            return None
        start, end = self._span(node, sentence, goes_on=node.token.pos == "NUM" or "Number=Plur" in node.features)
        kind = own.kind if own and own.kind in _AGENTS else "thing"
        return Mention(start, end, kind, "nominal", value=self._words(start, end))

    def _text(self, node: Node, sentence: Sentence) -> Mention | None:
        if node.token.pos == "PRON":
            return None
        if node.is_name:
            return self._wording.mention(node)
        start, end = self._span(node, sentence, goes_on=True)
        return Mention(start, end, "text", "value", value=self._words(start, end))

    def _number(self, node: Node) -> Mention | None:
        parsed = self._analysed.parsed
        self._sheet = self._sheet or Worksheet(parsed, Text(parsed.text, "", parsed.language))
        first = node.token.index
        while first and parsed.tokens[first - 1].pos == "NUM" and parsed.tokens[first - 1].head == first:
            first -= 1
        number = read_number(self._sheet, first) if node.mention is None else None
        if number is None or number.suffix or number.value != int(number.value):
            return None
        span = parsed.tokens[first].start, parsed.tokens[number.stop - 1].end
        return Mention(*span, "number", "value", value=float(number.value))

    def _span(self, node: Node, sentence: Sentence, goes_on: bool) -> tuple[int, int]:
        """The word with what modifies it from the left and, with `goes_on`, with its "of" or its object."""
        nodes, first, last = sentence.nodes, node.position, node.position
        while not node.is_verb and node.position - first < MAX_WORDS_BEFORE and first:
            word = nodes[first - 1]
            is_break = word.token.text in (",", ":", "(") or word.token.pos in ("SCONJ", "AUX")
            if is_break or not _belongs(word, node):
                break
            first -= 1
        while first < node.position and nodes[first].token.pos in ("PUNCT", "CCONJ", "ADP"):
            first += 1
        tails = node.dependents("+of", "of", "object") if goes_on else []
        for tail in tails[:1]:
            reach = nodes[node.position + 1 : tail.position]
            if 0 < tail.position - node.position <= MAX_WORDS_AFTER and all(each.token.text != "," for each in reach):
                last = tail.position
        return nodes[first].start, nodes[last].end

    def _words(self, start: int, end: int) -> str:
        return " ".join(self._analysed.parsed.text[start:end].split())


def _belongs(word: Node, head: Node) -> bool:
    """German parsers hang a noun's article and adjectives on its preposition, which the tree has since mended."""
    return is_within(word, head) and word.relation != "and"
