"""Credits that stand beside or inside what was said, and leave it a sentence of its own."""

from ontomill.language.extractors.statements import wording as roles
from ontomill.language.extractors.statements.attributions import Attribution, Construction, Credit
from ontomill.language.extractors.statements.passages import MIN_CLAUSE_WORDS, WORD, Passages
from ontomill.language.extractors.statements.phrases import is_break, subtree
from ontomill.language.extractors.statements.quotes import Quote, Quotes
from ontomill.language.extractors.statements.wording import Wording
from ontomill.language.factuality.clauses import is_finite
from ontomill.language.grammar.labels import (
    AUXILIARY,
    MARKER,
    OPEN_COMPLEMENT,
    PARTICIPLE,
    RELATIVE,
    is_preposition,
)
from ontomill.language.grammar.nodes import Node

MAX_TAG_WORDS = 40


class Tags:
    def __init__(self, text: str, wording: Wording, quotes: Quotes) -> None:
        self._text = text
        self._wording = wording
        self._quotes = quotes
        self._passages = Passages(text, wording, quotes)

    def tagged(self, credit: Credit, only_quotes: bool = False) -> Attribution | None:
        """ "…," Ruiz said. Or with no marks, or in the middle, or as "Wie Ruiz sagte, …"."""
        nodes, opening = credit.sentence.nodes, self._tag_start(credit)
        closing = self._tag_end(credit)
        rest = self._passages.span(self._passages.without_comment(nodes[closing + 1 :]))
        if quote := self.quote_before(credit):
            before = [node for node in nodes if node.end <= quote.start]
            lead = self._passages.span(before) if before and not self._quotes.follows_colon(quote) else None
            if lead and (self._text[quote.words[0]].islower() or not is_break(before[-1])):
                return self._passages.attribution(
                    credit, Construction.TAG, [self._passages.balanced(lead[0], quote.end)]
                )
            following = self._quotes.after(credit.end)
            more = [following] if following and rest and following.start == rest[0] else []
            return Attribution(credit, Construction.QUOTATION, quotes=[quote, *more])
        if only_quotes:
            return None
        head = nodes[: opening if opening is not None else 0]
        leads = self._wording.role_of(nodes[0]) == roles.AS and credit.first <= MAX_TAG_WORDS
        leads = leads and not any(node.is_verb for node in nodes[: credit.first])
        if opening is None and not leads:
            return None
        is_medial = not leads and rest and _is_unfinished(head, nodes[closing + 1 :])
        if not (leads or is_medial or any(node.is_verb for node in head)):
            return None
        spans = [
            span for span in ([rest] if leads else [self._passages.span(head), rest if is_medial else None]) if span
        ]
        if sum(len(self._text[start:end].split()) for start, end in spans) < MIN_CLAUSE_WORDS:
            return None
        return self._passages.attribution(
            credit, Construction.SOURCE if credit.names_source else Construction.TAG, spans
        )

    def around_source(self, credit: Credit) -> Attribution | None:
        """According to Ruiz, …; or anywhere in the clause, as German has it."""
        clause: Node | None = credit.trigger
        while clause and clause.relation != RELATIVE:
            clause = clause.parent
        own = [word.position for word in subtree(clause)] if clause else [0, len(credit.sentence.nodes)]
        nodes = credit.sentence.nodes[min(own) : max(own) + 1]
        halves = [n for n in nodes if n.position < credit.first], [n for n in nodes if n.position > credit.last]
        if not any(node.is_verb for half in halves for node in half):
            return None
        spans = [span for span in map(self._passages.span, halves) if span]
        return self._passages.attribution(credit, Construction.SOURCE, spans) if spans else None

    def quote_before(self, credit: Credit) -> Quote | None:
        """The quotation that ends in a comma, or the like, right before the credit."""
        quote = self._quotes.before(credit.trigger.start)
        if quote is None or quote.is_open or quote.end > credit.start:
            return None
        if self._quotes.paragraph_of(quote.start) != self._quotes.paragraph_of(credit.start):
            return None
        between = [node for node in credit.sentence.nodes[: credit.first] if node.start >= quote.end]
        own = {word for speaker in credit.speakers for word in subtree(speaker)}
        if WORD.search(self._text, quote.end, max(quote.end, credit.sentence.span[0])):
            return None
        if any(node.is_verb and node not in own for node in between) or len(between) > MAX_TAG_WORDS:
            return None
        if any(
            node.token.pos in ("CCONJ", "SCONJ") and node not in own and self._wording.role_of(node) != roles.AS
            for node in between
        ):
            return None
        has_tense = credit.names_source or "tag=VBG" not in credit.trigger.features or credit.trigger.relation == "+as"
        ending = self._text[quote.words[1] - 2 : quote.end + 2]
        is_open_ended = "," in ending or (ending[1:2] in ("?", "!") and not self._has_own_content(credit))
        return (
            quote if has_tense and is_open_ended and not any(s.start < quote.start for s in credit.speakers) else None
        )

    def is_inside_clause(self, credit: Credit) -> bool:
        """As in "The plan, she said, would fail"."""
        opening = self._tag_start(credit)
        return opening is not None and credit.trigger.parent is not None and credit.trigger.token.dep == "parataxis"

    def _tag_start(self, credit: Credit) -> int | None:
        """The comma before a credit that follows what was said."""
        nodes, verb = credit.sentence.nodes, credit.trigger
        first = credit.first
        if not credit.names_source:
            has_tense = any(map(is_finite, (verb, *verb.dependents(AUXILIARY))))
            if not has_tense or verb.relation in (RELATIVE, PARTICIPLE) or not self._is_bare(verb, credit.speakers):
                return None
            own = [each for each in credit.speakers if each.parent is verb or each.position > verb.position]
            if not own:
                return None
            first = min(first, *(word.position for each in own for word in subtree(each) if not is_break(word)))
        first -= first > 0 and self._wording.role_of(nodes[first - 1]) == roles.AS
        return first - 1 if first > 1 and is_break(nodes[first - 1]) and nodes[first - 1].token.text != ":" else None

    def _is_bare(self, verb: Node, speakers: list[Node]) -> bool:
        """With no object that is what was said: "police said", "he told reporters", but not "he announced a plan"."""
        if verb.dependents(OPEN_COMPLEMENT, "predicate") or any(
            self._wording.role_of(marker) != roles.AS for marker in verb.dependents(MARKER)
        ):
            return False
        if any(child.is_verb and is_preposition(child.relation) for child in verb.children):
            return False
        objects = [each for each in verb.dependents("object") if each not in speakers]
        return self._wording.kind_of(verb) == roles.ADDRESS or all(each.is_name for each in objects)

    def _tag_end(self, credit: Credit) -> int:
        nodes = credit.sentence.nodes
        last = max(credit.last, *(each.position for each in credit.speakers))
        own = {each.position for speaker in credit.speakers for each in subtree(speaker) if not is_break(each)}
        for word in nodes[last + 1 : last + 1 + MAX_TAG_WORDS]:
            quote = self._quotes.around(word.start)
            if quote and quote.start == word.start and is_break(nodes[word.position - 1]):
                return word.position - 1
            following = next((each for each in nodes[word.position + 1 :] if each.token.pos != "ADP"), word)
            if is_break(word) and not quote and following.position not in own:
                return word.position
        return len(nodes) - 1

    def _has_own_content(self, credit: Credit) -> bool:
        return any(
            self._wording.is_reported(child) and child.position > credit.last for child in credit.trigger.children
        )


def _is_unfinished(head: list[Node], rest: list[Node]) -> bool:
    """Whether the clause before a credit goes on after it."""
    if "tag=VBG" in rest[0].features:  # ", adding that"
        return False
    is_cut = head[-1].token.pos in ("ADP", "CCONJ") or ("tag=VBD" in head[-1].features and head[-1].token.pos == "AUX")
    return not any(map(is_finite, head)) or is_finite(rest[0]) or is_cut
