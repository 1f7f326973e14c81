"""The words of a language that the engine itself heeds. Rule files list them under `cues`."""

import re
from dataclasses import dataclass
from functools import cached_property

Words = frozenset[str]


@dataclass(frozen=True)
class Cues:
    copula: Words = frozenset()  # "be", "serve (as)": the subject is the predicate
    becoming: Words = frozenset()  # "become", "appoint": the same, and the past tense does not mean that it ended
    negation: Words = frozenset()  # "not", "no", "deny", "without"
    hedge: Words = frozenset()  # "may", "allegedly", "claim"
    condition: Words = frozenset()  # "if", "whether"
    plan: Words = frozenset()  # "will", "agree", "incoming"
    former: Words = frozenset()  # "former", "until", "resign"
    current: Words = frozenset()  # "current", "now": a "former" further off is about something else
    duration: Words = frozenset()  # "since", "year": what is told in the perfect still goes on
    time: Words = frozenset()  # "after", "when": they open a clause of time
    report: Words = frozenset()  # "say", "confirm": the statement below is taken as true
    fulfilment: Words = frozenset()  # "manage", "begin", "convict": the act below took place
    doubted_source: Words = frozenset()  # "prosecutor", "rumour": what they say is not
    accusation: Words = frozenset()  # "accuse", "suspect", "trial": whoever they are said of is accused
    conviction: Words = frozenset()  # "convict", "guilty", "confess": and is so no longer
    death: Words = frozenset()  # "die": its subject's jobs, homes and marriages have ended
    purpose: Words = frozenset()  # "treat", "detect": after "to", they say what a thing is for, which is no plan
    idiom: Words = frozenset()  # "not only": two words of which neither is a cue

    @cached_property
    def phrase_openers(self) -> Words:
        phrases = (re.split("[ -]", cue) for cue in self.negation | self.hedge | self.plan | self.former | self.idiom)
        return frozenset(words[0] for words in phrases if len(words) > 1)
