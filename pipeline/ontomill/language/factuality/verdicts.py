"""A status with the word that decided it, and the reading of cue words."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import pairwise

from ontomill.language.factuality.cues import Cues
from ontomill.language.grammar.nodes import Node, Sentence
from ontomill.model.records import Status

MAX_WORDS_IN_CUE = 3
# When several apply, the first of these is reported.
CAUTION = (Status.NEGATED, Status.HEDGED, Status.PLANNED, Status.FORMER, Status.ASSERTED, Status.DOUBTFUL)


@dataclass(frozen=True, slots=True)
class Verdict:
    status: Status
    cue: Node | None = None  # the word that decided it


def most_cautious(verdicts: Iterable[Verdict]) -> Verdict:
    return min(verdicts, key=lambda verdict: CAUTION.index(verdict.status), default=Verdict(Status.ASSERTED))


@dataclass(frozen=True, slots=True)
class Context:
    sentence: Sentence
    cues: Cues
    can_end: bool  # whether what the rule states can become former
    matched: tuple[Node, ...] = ()  # the words that the rule itself names

    def status_of(self, *words: str) -> Status | None:
        by_status = (
            (self.cues.negation, Status.NEGATED),
            (self.cues.hedge, Status.HEDGED),
            (self.cues.plan, Status.PLANNED),
            (self.cues.former, Status.FORMER),
        )
        return next((status for listed, status in by_status if not listed.isdisjoint(words)), None)

    def read(self, word: Node) -> Iterator[Verdict]:
        """What a word, or a phrase that it opens ("no longer", "one-time"), does to the word that it modifies."""
        if word.is_name:
            return
        spelling = word.token.text.lower()
        phrases = self._phrases(word) if spelling in self.cues.phrase_openers else []
        if not self.cues.idiom.isdisjoint(phrases):
            return
        if status := self.status_of(*phrases):
            is_denial = status == Status.FORMER and not self.can_end and word.lemma in self.cues.negation
            yield Verdict(Status.NEGATED if is_denial else status, word)
        elif word.token.pos != "ADP" and (status := self.status_of(word.lemma, spelling)):
            yield Verdict(status, word)

    def _phrases(self, word: Node) -> list[str]:
        phrases = [word.token.text.lower()]
        for before, following in pairwise(self.sentence.nodes[word.position : word.position + MAX_WORDS_IN_CUE]):
            phrases.append(phrases[-1] + " " * (following.start > before.end) + following.token.text.lower())
        return phrases[1:]
