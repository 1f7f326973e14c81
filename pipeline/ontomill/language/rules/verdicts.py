"""A status with the word that decided it, and the reading of cue words."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from ontomill.language.rules.cues import Cues
from ontomill.language.rules.nodes import Node, Sentence
from ontomill.records import Status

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

    def status_of(self, *words: str) -> Status | None:
        by_status = (
            (self.cues.negation, Status.NEGATED),
            (self.cues.hedge, Status.HEDGED),
            (self.cues.plan, Status.PLANNED),
            (self.cues.former, Status.FORMER),
        )
        return next((status for listed, status in by_status if not listed.isdisjoint(words)), None)

    def read(self, word: Node) -> Iterator[Verdict]:
        """What a word does to the word that it modifies."""
        following = self.sentence.nodes[word.position + 1 : word.position + 2]
        pair = " ".join(each.token.text.lower() for each in (word, *following))
        if word.is_name or pair in self.cues.idiom:
            return
        if pair in self.cues.former:  # "no longer"
            yield Verdict(Status.FORMER if self.can_end else Status.NEGATED, word)
        elif status := self.status_of(word.lemma, word.token.text.lower()):
            yield Verdict(status, word)
