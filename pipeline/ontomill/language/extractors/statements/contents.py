"""Finds what a credited speaker said, in the sentence of the credit or in the quotations that touch it."""

from ontomill.language.extractors.statements import wording as roles
from ontomill.language.extractors.statements.attributions import Attribution, Construction, Credit
from ontomill.language.extractors.statements.passages import MIN_CLAUSE_WORDS, WORD, Passages
from ontomill.language.extractors.statements.phrases import is_agent, is_break, subtree
from ontomill.language.extractors.statements.quotes import Quotes
from ontomill.language.extractors.statements.tags import Tags
from ontomill.language.extractors.statements.wording import Wording
from ontomill.language.factuality.clauses import is_finite
from ontomill.language.grammar.labels import (
    ADVERBIAL,
    MARKER,
    OPEN_COMPLEMENT,
    PARTICIPLE,
    RELATIVE,
    is_preposition,
)
from ontomill.language.grammar.nodes import Node

MAX_CHARACTERS_TO_QUOTE = 200


class Contents:
    def __init__(self, text: str, wording: Wording, quotes: Quotes) -> None:
        self._text = text
        self._wording = wording
        self._quotes = quotes
        self._passages = Passages(text, wording, quotes)
        self._tags = Tags(text, wording, quotes)

    def of(self, credit: Credit) -> Attribution | None:
        if credit.names_source:
            return self._tags.tagged(credit) or (
                None if credit.kind == roles.VERBLESS else self._tags.around_source(credit)
            )
        if credit.kind in (roles.ACT, roles.JUDGEMENT):
            return self._introduced(credit) or self._tags.tagged(credit, only_quotes=True) or self._act(credit)
        return self._introduced(credit) or self._reported(credit) or self._tags.tagged(credit) or self._act(credit)

    def _introduced(self, credit: Credit) -> Attribution | None:
        """Ruiz said: "…"."""
        quote = self._quotes.after(credit.trigger.end)
        if quote is None or quote.start - credit.end > MAX_CHARACTERS_TO_QUOTE:
            return None
        gap = self._text[min(credit.end, quote.start) : quote.start].rstrip()
        is_whole = self._text[quote.words[0]].isupper()
        between = [node for node in credit.sentence.nodes[credit.last + 1 :] if node.end <= quote.start]
        if quote.start > credit.sentence.span[1] and WORD.search(self._text, credit.sentence.span[1], quote.start):
            return None
        if any(node.is_verb or self._wording.role_of(node) in (roles.THAT, roles.CONJUNCTION) for node in between):
            return None
        is_last = quote.start < credit.sentence.span[1] and not WORD.search(
            self._text, quote.end, credit.sentence.span[1]
        )
        is_long = len(self._text[slice(*quote.words)].split()) > 2 * MIN_CLAUSE_WORDS
        is_sentence = is_whole and is_last and credit.kind != roles.JUDGEMENT and (is_long or not gap)
        if not (gap.endswith(":") or (gap.endswith(",") and is_whole) or is_sentence):
            return None
        if self._tags.quote_before(credit):
            return None
        return Attribution(credit, Construction.QUOTATION, quotes=[quote])

    def _reported(self, credit: Credit) -> Attribution | None:
        """Ruiz said that …"""
        verb, nodes = credit.trigger, credit.sentence.nodes
        first = self._clause_start(credit)
        if first is None or self._tags.quote_before(credit):
            return None
        if is_finite(nodes[first]) and not is_break(nodes[first - 1]):
            return None  # "Everything she says is true"
        last = self._clause_end(verb, first, nodes)
        first += self._wording.role_of(nodes[first]) == roles.THAT
        span = self._passages.span(self._passages.without_comment(nodes[first : last + 1]))
        if span is None or any(first <= each.position <= last for each in credit.speakers):
            return None
        return self._passages.attribution(credit, Construction.CLAUSE, [span])

    def _clause_start(self, credit: Credit) -> int | None:
        verb, nodes = credit.trigger, credit.sentence.nodes
        clauses = [
            child for child in verb.children if self._wording.is_reported(child) and child.position > credit.last
        ]
        clauses += [each for child in verb.children for each in child.children if each.token.dep == "re"]
        starts = [each.position for clause in clauses for each in subtree(clause) if each.position > credit.last]
        for word in nodes[credit.last + 1 : min(starts, default=len(nodes))]:
            if self._wording.role_of(word) in (roles.THAT, roles.CONJUNCTION) and word.token.pos == "SCONJ":
                return word.position
            if word.token.text == ":" and word is not nodes[-1]:
                return word.position + 1
            if word.is_verb:
                break
        if not starts:
            return None
        first = min(starts)
        while first - 1 > credit.last and nodes[first - 1].token.pos == "ADP":  # The tree has folded it away.
            first -= 1
        is_set_off = is_break(nodes[first]) or is_break(nodes[first - 1])
        return None if is_set_off and self._tags.is_inside_clause(credit) else first

    def _clause_end(self, verb: Node, first: int, nodes: list[Node]) -> int:
        """The sentence's end, unless the reporter takes over before: ", adding that", "and left"."""
        own = {each.position for each in subtree(verb)}
        clause = next(
            (each for each in verb.children if self._wording.is_reported(each) and each.position >= first), None
        )
        inside = max(each.position for each in subtree(clause)) if clause else first
        for word in nodes[first + MIN_CLAUSE_WORDS :]:
            if not word.is_verb or self._quotes.around(word.start) or self._wording.kind_of(word) is None:
                continue
            if "tag=VBG" in word.features and is_break(nodes[word.position - 1]):
                return word.position - 1
            if word.relation == "and" and is_finite(word) and not self._wording.is_subjunctive(word):
                joiners = [
                    each for each in nodes[first + MIN_CLAUSE_WORDS : word.position] if each.token.pos == "CCONJ"
                ]
                if joiners and (word.parent is verb or (word.dependents("complement") and word.dependents("subject"))):
                    return joiners[-1].position - 1
        for word in nodes[inside + 1 :] if clause else ():
            is_reporters = word.is_verb and (word.position not in own or word.relation in ("and", ADVERBIAL))
            is_said = word.dependents(MARKER) or any(map(self._wording.is_subjunctive, (word, *word.children)))
            if is_reporters and not is_said and (word.parent is verb or word.position not in own):
                return inside
        return len(nodes) - 1

    def _act(self, credit: Credit) -> Attribution | None:
        """The verb belongs to what was said: "denied that …", "urged them to …", "called it a disgrace"."""
        verb, nodes = credit.trigger, credit.sentence.nodes
        parts = [
            child
            for child in verb.children
            if child.relation in ("object", "complement", "predicate", OPEN_COMPLEMENT)
            or is_preposition(child.relation)
        ]
        parts += [each for child in verb.children for each in child.children if each.token.dep == "re"]
        below = [word.position for part in parts for word in subtree(part)]
        if not below or max(below) < verb.position:
            return None
        span = self._passages.span(
            self._passages.without_comment(nodes[verb.position : max(*below, credit.last) + 1], RELATIVE)
        )
        quote = self._quotes.after(verb.end)
        has_quote = bool(span and quote and quote.start < span[1])
        if (
            quote
            and has_quote
            and all(is_preposition(part.relation) for part in parts)
            and credit.kind == roles.JUDGEMENT
        ):
            return Attribution(credit, Construction.ACT, quotes=[quote])  # She spoke of a "disaster".
        has_clause = any(part.is_verb or part.dependents(PARTICIPLE, "complement") for part in parts)
        has_object = credit.kind == roles.DISCLOSURE and any(
            each.token.pos == "NOUN" for each in verb.dependents("object")
        )
        is_order = credit.kind in (roles.ACT, roles.ADDRESS) and has_clause
        is_said = (has_quote or has_object or is_order) and all(
            is_agent(each) or each.is_name or "Number=Plur" in each.features for each in credit.speakers
        )
        return self._passages.attribution(credit, Construction.ACT, [span]) if span and is_said else None
