"""Finds the passages in quotation marks, and hangs each on the verb that introduces it."""

import re
from bisect import bisect_right

from ontomill.language.grammar.nodes import Edge, Node, Sentence

MAX_QUOTATION_CHARACTERS = 2000
MIN_QUOTATION_WORDS = 3  # fewer are a name or a turn of phrase
MAX_WORDS_TO_VERB = 12  # between a quotation and a verb that the parser did not link to it

QUOTATION_FEATURES = frozenset({"kind=quotation", "form=value"})
_LENGTH = f"{{1,{MAX_QUOTATION_CHARACTERS}}}?"
_QUOTATION = re.compile(
    "|".join(
        [
            rf'„((?:(?!\n\n)[^„“”"]){_LENGTH})[“”"]',
            rf'(?<![^\s(\[:—–-])["“](?=\S)((?:(?!\n\n)[^"“”]){_LENGTH})["”](?!\w)',
            rf"«((?:(?!\n\n)[^«»]){_LENGTH})»",
            rf"»((?:(?!\n\n)[^«»]){_LENGTH})«",
            # A single mark also serves as an apostrophe, so it closes only beside punctuation.
            rf"(?<![^\s(\[:])['‘](?=\w)((?:(?!\n\n| ['‘]).){_LENGTH})(?:(?<=[,.?!])['’](?!\w)|['’](?=[,.]))",
        ]
    )
)


class Quotations:
    def __init__(self, text: str) -> None:
        self._text = text
        self._spans = [match.span(match.lastindex or 0) for match in _QUOTATION.finditer(text)]
        self._ends = [end for _, end in self._spans]

    def within(self, span: tuple[int, int]) -> list[tuple[int, int]]:
        """Those that overlap the span or, as sentence splitters leave them, end just before it."""
        found = []
        for index in range(bisect_right(self._ends, span[0] - 3), len(self._spans)):
            if self._spans[index][0] >= span[1]:
                break
            found.append(self._spans[index])
        return found

    def attach(self, sentence: Sentence) -> None:
        if not (spans := self.within(sentence.span)):
            return
        outside = [node for node in sentence.nodes if not any(start <= node.start < end for start, end in spans)]
        verbs = [node for node in outside if node.is_verb and node.token.pos == "VERB"]
        for start, end in spans if verbs else ():
            words = self._text[start:end].strip().rstrip(",")
            if len(words.split()) >= MIN_QUOTATION_WORDS and (verb := self._verb(start, end, verbs, outside)):
                start = self._text.index(words, start)
                node = Node(verb.position, verb.token, start, start + len(words), "", QUOTATION_FEATURES)
                node.is_verb = verb.is_verb  # It shares the verb's token.
                verb.below.append(Edge("quote", node))
                node.above.append(Edge("quote", verb))

    def _verb(self, start: int, end: int, verbs: list[Node], outside: list[Node]) -> Node | None:
        before = self._text[max(0, start - 4) : start - 1].rstrip()
        leads_on = self._text[end - 1] in ",?!" or self._text[end + 1 : end + 2] == ","
        if not (leads_on or before.endswith((":", ","))):
            return next((verb for verb in verbs if 0 <= start - verb.end <= 2 and self._text[start].isupper()), None)
        for verb in verbs:
            tied = verb.dependents("complement", "object") + ([verb.parent] if verb.parent else [])
            if any(start <= node.start < end for node in tied):
                return verb
        if leads_on:
            following = [node for node in outside if node.start >= end][:MAX_WORDS_TO_VERB]
            return next((node for node in following if node in verbs), None)
        return next((verb for verb in verbs if 0 <= start - verb.end <= 3), None)
