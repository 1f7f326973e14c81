"""Trims a run of words to what was said."""

import re

from ontomill.language.extractors.statements import wording as roles
from ontomill.language.extractors.statements.attributions import Attribution, Construction, Credit
from ontomill.language.extractors.statements.phrases import is_break
from ontomill.language.extractors.statements.quotes import Quotes, Span
from ontomill.language.extractors.statements.wording import Wording
from ontomill.language.grammar.nodes import Node

MIN_CLAUSE_WORDS = 3
WORD = re.compile(r"\w")
_DATELINE = re.compile(r"[^.!?]{0,60}?(?:\)|[A-Z]{3}|[a-z]\.)\s*(?:—|–|--?|―)\s+(?=\W?[A-Z])")


class Passages:
    def __init__(self, text: str, wording: Wording, quotes: Quotes) -> None:
        self._text = text
        self._wording = wording
        self._quotes = quotes

    def attribution(self, credit: Credit, construction: Construction, spans: list[Span]) -> Attribution:
        """What lies wholly in marks is a quotation."""
        quotes = [quote for start, end in spans if (quote := self._quotes.around(start)) and end <= quote.end]
        if len(quotes) == len(spans):
            return Attribution(credit, Construction.QUOTATION, quotes=list(dict.fromkeys(quotes)))
        # Where the credit stands in the middle, neither half would be a statement.
        return Attribution(credit, construction, [(spans[0][0], spans[-1][1])])

    def span(self, nodes: list[Node]) -> Span | None:
        """Without the punctuation around it, or a dateline, and with both marks of any quotation."""
        words = [node for node in nodes if WORD.search(node.token.text) or node.token.text in "%)"]
        if not words:
            return None
        start, end = words[0].start, words[-1].end
        if words[0].position < 2 and (dateline := _DATELINE.match(self._text, start, end)):
            start = dateline.end()
        return self.balanced(start, end)

    def balanced(self, start: int, end: int) -> Span:
        first, last = self._quotes.around(start), self._quotes.around(end - 1)
        return first.start if first else start, last.end if last else end

    def without_comment(self, words: list[Node], *relations: str) -> list[Node]:
        """Cuts off what the reporter adds: ", although …", or a clause with one of these relations."""
        quoted = [at for at, word in enumerate(words) if self._quotes.around(word.start)]
        for at in range(max(MIN_CLAUSE_WORDS, *quoted[-1:], 0), len(words) - 1):
            if is_break(words[at]) and (following := words[at + 1]).parent:
                is_clause = following.parent.relation in relations and "Case=" not in following.token.morph
                if is_clause or self._wording.role_of(following) == roles.COMMENT:
                    return words[:at]
        return words
