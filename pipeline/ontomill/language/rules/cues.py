"""The words of a language that the engine itself heeds. Rule files list them under `cues`."""

from dataclasses import dataclass

Words = frozenset[str]


@dataclass(frozen=True, slots=True)
class Cues:
    copula: Words = frozenset()  # "be", "serve (as)": the subject is the predicate
    becoming: Words = frozenset()  # "become", "appoint": the same, and the past tense does not mean that it ended
    negation: Words = frozenset()  # "not", "no", "deny", "without"
    hedge: Words = frozenset()  # "may", "allegedly", "claim"
    condition: Words = frozenset()  # "if", "whether"
    plan: Words = frozenset()  # "will", "agree", "incoming"
    former: Words = frozenset()  # "former", "until", "resign"
    present: Words = frozenset()  # "current", "since"
    affirmation: Words = frozenset()  # "say", "manage", "after": the clause below is taken as true
    doubted_source: Words = frozenset()  # "prosecutor", "rumour": what they say is not
    idiom: Words = frozenset()  # "not only": two words of which neither is a cue
