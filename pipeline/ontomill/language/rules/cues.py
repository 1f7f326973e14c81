"""The words of a language that the engine itself heeds. Rule files list them under `cues`."""

from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Cues:
    copula: frozenset[str] = frozenset()  # "be", "become", "serve (as)": the subject is the predicate
    negation: frozenset[str] = frozenset()  # "not", "no", "deny", "fail"
    hedge: frozenset[str] = frozenset()  # "may", "allegedly", "claim", "rumour"
    condition: frozenset[str] = frozenset()  # "if", "whether"
    plan: frozenset[str] = frozenset()  # "will", "agree", "incoming"
    former: frozenset[str] = frozenset()  # "former", "previously", "until"
    present: frozenset[str] = frozenset()  # "since", "still": the past tense does not mean that it ended
    report: frozenset[str] = frozenset()  # "say", "confirm", "manage": what follows is taken as true
    infinitive: frozenset[str] = frozenset()  # "to"
