"""Decides whether a sentence asserts what a rule matched, or negates, hedges or plans it, or says that it ended."""

from collections.abc import Iterator
from dataclasses import dataclass

from ontomill.language.rules.cues import Cues
from ontomill.language.rules.labels import ADVERBIAL, AUXILIARY, COPULA, MARKER, OPEN_COMPLEMENT, PARTICIPLE
from ontomill.language.rules.matching import Match
from ontomill.language.rules.nodes import Node, Sentence
from ontomill.records import Status

# When several apply, the first of these is reported.
CAUTION = (Status.NEGATED, Status.HEDGED, Status.PLANNED, Status.FORMER, Status.ASSERTED, Status.DOUBTFUL)


@dataclass(frozen=True, slots=True)
class Verdict:
    status: Status
    cue: Node | None = None  # the word that decided it


def judge(match: Match, sentence: Sentence, cues: Cues, can_end: bool) -> Verdict:
    verdicts: list[Verdict] = []
    for node in (*(node for _, node in match.taken), *match.via):
        verdicts += _own_verdicts(node, cues, can_end)
        if node.is_verb or node.dependents(COPULA):
            verdicts += _governed_verdicts(node, sentence, cues)
    return min(verdicts, key=lambda verdict: CAUTION.index(verdict.status), default=Verdict(Status.ASSERTED))


def _own_verdicts(node: Node, cues: Cues, can_end: bool) -> Iterator[Verdict]:
    for child in node.children:
        if child.relation in ("and", ADVERBIAL, "complement", OPEN_COMPLEMENT):
            continue
        if child.lemma in cues.negation:
            yield Verdict(Status.NEGATED, child)
        elif child.lemma in cues.hedge or (child.relation == MARKER and child.lemma in cues.condition):
            yield Verdict(Status.HEDGED, child)
        elif child.lemma in cues.plan:
            yield Verdict(Status.PLANNED, child)
        elif can_end and child.lemma in cues.former:
            yield Verdict(Status.FORMER, child)
    if can_end and node.token.tag == "VBD" and not node.dependents(AUXILIARY):
        yield Verdict(Status.FORMER, node)


def _governed_verdicts(verb: Node, sentence: Sentence, cues: Cues) -> Iterator[Verdict]:
    while verb.parent is not None and verb.relation in ("complement", OPEN_COMPLEMENT, PARTICIPLE):
        verb = verb.parent
        if verb.lemma in cues.negation:
            yield Verdict(Status.NEGATED, verb)
        elif verb.lemma in cues.hedge:
            yield Verdict(Status.HEDGED, verb)
        elif verb.lemma in cues.plan:
            yield Verdict(Status.PLANNED, verb)
    if verb.parent is None and sentence.nodes[-1].lemma == "?":
        yield Verdict(Status.HEDGED, sentence.nodes[-1])
