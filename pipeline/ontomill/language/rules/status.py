"""Decides whether a sentence asserts what a rule matched, or negates, hedges or plans it, or says that it ended."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from ontomill.language.rules.cues import Cues
from ontomill.language.rules.labels import (
    ADVERBIAL,
    ASIDE,
    AUXILIARY,
    COPULA,
    MARKER,
    OPEN_COMPLEMENT,
    OTHER,
    PARTICIPLE,
    RELATIVE,
    is_preposition,
)
from ontomill.language.rules.matching import Match
from ontomill.language.rules.nodes import Node, Sentence
from ontomill.records import Status

# When several apply, the first of these is reported.
CAUTION = (Status.NEGATED, Status.HEDGED, Status.PLANNED, Status.FORMER, Status.ASSERTED, Status.DOUBTFUL)
MAX_WORDS_BEFORE_NOUN = 8  # how far before a noun a cue such as "former" is looked for

_PHRASE_PARTS = frozenset({"pos=ADJ", "pos=NOUN", "pos=PROPN", "pos=NUM", "form=name", "tag=POS", "-", "tag=HYPH"})
_PAST = frozenset({"Tense=Past", "Tense=Imp"})
_FINITE = frozenset({"VerbForm=Fin", "tag=MD"})
_INFINITIVE_MARKS = frozenset({"tag=TO", "tag=PTKZU"})
_CLOSING_MARKS = 3  # a question mark may stand before a closing quotation mark and a bracket


@dataclass(frozen=True, slots=True)
class Verdict:
    status: Status
    cue: Node | None = None  # the word that decided it


def most_cautious(verdicts: Iterable[Verdict]) -> Verdict:
    return min(verdicts, key=lambda verdict: CAUTION.index(verdict.status), default=Verdict(Status.ASSERTED))


@dataclass(frozen=True, slots=True)
class Judge:
    """A description ("Keller, the chairman") holds whatever its sentence says; a clause depends on what is above it."""

    sentence: Sentence
    cues: Cues
    can_end: bool

    def verdict(self, match: Match) -> Verdict:
        verdicts: list[Verdict] = []
        for test, node in match.taken:
            if _heads_clause(node) and (test.variable is None or node.is_verb):
                verdicts += self._of_clause(node)
            if test.variable is None and not node.is_verb:
                verdicts += self._of_noun(node)
            elif test.variable is not None:
                verdicts += self._of_argument(node)
        for node in match.via:
            verdicts += self._of_clause(node) if _heads_clause(node) else self._of_noun(node)
        return most_cautious(verdict for verdict in verdicts if self.can_end or verdict.status != Status.FORMER)

    def _cue(self, node: Node) -> Iterator[Verdict]:
        """What a word does to the word that it modifies."""
        following = self.sentence.nodes[node.position + 1 : node.position + 2]
        pair = " ".join(word.token.text.lower() for word in (node, *following))
        if node.is_name or pair in self.cues.idiom:
            return
        if pair in self.cues.former:  # "no longer"
            yield Verdict(Status.FORMER if self.can_end else Status.NEGATED, node)
        elif status := self._status_of({node.lemma, node.token.text.lower()}):
            yield Verdict(status, node)

    def _status_of(self, words: set[str]) -> Status | None:
        cues = self.cues
        by_status = (
            (cues.negation, Status.NEGATED),
            (cues.hedge, Status.HEDGED),
            (cues.plan, Status.PLANNED),
            (cues.former, Status.FORMER),
        )
        return next((status for listed, status in by_status if not listed.isdisjoint(words)), None)

    def _of_argument(self, node: Node) -> Iterator[Verdict]:
        """ "No diesel", "neither Keller nor Moss", "none of the diesel"."""
        holders = [node, node.parent] if node.parent and node.relation in ("and", "+of") else [node]
        for holder in holders:
            words = holder.dependents(OTHER) + ([holder] if holder.token.pos == "PRON" else [])
            for word in words:
                if word.position <= node.position:
                    yield from (verdict for verdict in self._cue(word) if verdict.status == Status.NEGATED)

    def _of_noun(self, noun: Node) -> Iterator[Verdict]:
        if noun.token.pos not in ("NOUN", "PROPN", "ADJ") or noun.is_name:
            return
        for word in self._words_around(noun):
            if word.lemma in self.cues.present:
                return
            if word.token.pos != "NOUN" or word.lemma in self.cues.former or word.position > noun.position:
                yield from self._cue(word)
        yield from self._of_dates(noun)
        if noun.relation == "and" and noun.parent is not None and not noun.dependents(OTHER):
            yield from self._of_noun(noun.parent)  # "former chairman and chief executive"

    def _words_around(self, noun: Node) -> Iterator[Node]:
        """The words before it in its phrase, which parsers attach unreliably, and its modifiers after it."""
        nodes = self.sentence.nodes
        if noun.mention is not None:
            yield from self.sentence.words_of(noun)
        for word in reversed(nodes[max(0, noun.position - MAX_WORDS_BEFORE_NOUN) : noun.position]):
            inside = word.token.dep in ("amod", "det") or not _PHRASE_PARTS.isdisjoint(word.features)
            if inside or not (word.is_verb or word.token.pos in ("ADP", "SCONJ")):
                yield word
            if not inside or word.token.dep == "det":
                break
        yield from noun.dependents("modifier")
        if [word.lemma for word in nodes[noun.position + 1 : noun.position + 2]] == ["-"]:
            yield from nodes[noun.position + 2 : noun.position + 3]  # "president-elect"

    def _of_dates(self, node: Node) -> Iterator[Verdict]:
        """ "Until 2010", "from 1990 to 1995"."""
        for child in node.children:
            if child.relation[1:] in self.cues.former and not child.features.isdisjoint(("kind=date", "pos=NUM")):
                yield Verdict(Status.FORMER, child)

    def _of_clause(self, verb: Node) -> Iterator[Verdict]:
        yield from self._of_time(verb)
        node: Node | None = verb
        while node is not None:
            own = list(self._of_mood(node))
            # "Did not say that" leaves the matter open.
            yield from (
                own
                if node is verb
                else (Verdict(Status.HEDGED, each.cue) if _says_nothing(each, node) else each for each in own)
            )
            while node.relation == "and" and node.parent is not None:
                if _FINITE.isdisjoint(node.features) and not node.dependents(AUXILIARY):
                    yield from self._of_mood(node.parent)  # "may buy Orrin and merge it"
                else:
                    yield from self._of_conditions(node.parent)
                node = node.parent
            yield from self._of_governor(node)
            node = (
                node.parent if node.relation in ("complement", OPEN_COMPLEMENT) or _has_infinitive_mark(node) else None
            )

    def _of_mood(self, verb: Node) -> Iterator[Verdict]:
        for child in verb.dependents(AUXILIARY, OTHER, "modifier"):
            if child.token.pos not in ("NOUN", "PROPN", "ADP") and child.token.dep != "cc":
                yield from self._cue(child)
                for word in child.children:  # "no longer", "not yet"
                    if child.token.pos == "ADV" and word.position < child.position:
                        yield from self._cue(word)
        for child in verb.children:
            if is_preposition(child.relation) and child.lemma in self.cues.doubted_source:
                yield Verdict(Status.HEDGED, child)
        yield from self._of_conditions(verb)

    def _of_conditions(self, verb: Node) -> Iterator[Verdict]:
        for clause in (verb, *verb.dependents(ADVERBIAL)):
            for word in clause.dependents(MARKER, "modifier", OTHER):
                if word.lemma in self.cues.condition:
                    yield Verdict(Status.HEDGED, word)
        # "Had Castell bought Orrin", "Were it based in Zurich"
        opening = self.sentence.nodes[0]
        is_inverted = opening in verb.dependents(AUXILIARY) and "VerbForm=Fin" in opening.features
        if is_inverted and any(child.token.dep.startswith("nsubj") for child in verb.children):
            yield Verdict(Status.HEDGED, opening)
        for clause in verb.dependents(ASIDE):  # "Voss, prosecutors allege, killed him"
            yield from self._of_report(clause, otherwise=None)

    def _of_governor(self, verb: Node) -> Iterator[Verdict]:
        """What the word above a clause does to it. A word that no cue names does not vouch for its clause."""
        governor, infinitive = verb.parent, _has_infinitive_mark(verb)
        if governor is None or (verb.relation == "complement" and verb.position < governor.position):
            last = [word for word in self.sentence.nodes[-_CLOSING_MARKS:] if word.lemma == "?"]
            yield from (Verdict(Status.HEDGED, mark) for mark in last if governor is None)
            yield from self._of_report(governor, otherwise=None) if governor else ()
            yield from [Verdict(Status.PLANNED, verb)] if infinitive else ()
        elif infinitive or verb.relation == OPEN_COMPLEMENT:
            if governor.lemma in self.cues.affirmation and infinitive and _is_passive_voice(governor):
                yield Verdict(Status.HEDGED, governor)  # "is said to own"
            yield from self._of_report(governor, otherwise=Status.PLANNED if infinitive else Status.HEDGED)
        elif verb.relation == "complement" or (verb.relation == PARTICIPLE and verb.dependents(MARKER)):
            yield from self._of_report(governor, otherwise=Status.HEDGED)
        elif is_preposition(verb.relation):
            yield from self._of_gerund(verb.relation[1:], verb, governor)
        elif verb.relation == RELATIVE and verb.dependents(MARKER):  # "reports that", read as a relative clause
            yield from self._of_report(governor, otherwise=None)

    def _of_report(self, governor: Node, otherwise: Status | None) -> Iterator[Verdict]:
        words = {governor.lemma, *(word.lemma for word in governor.dependents("predicate") if not word.is_verb)}
        if status := self._status_of(words):
            yield Verdict(status, governor)
        elif otherwise and self.cues.affirmation.isdisjoint(words):
            yield Verdict(otherwise, governor)
        for speaker in governor.dependents("subject"):
            if speaker.lemma in self.cues.doubted_source:
                yield Verdict(Status.HEDGED, speaker)

    def _of_gerund(self, preposition: str, verb: Node, governor: Node) -> Iterator[Verdict]:
        """ "Accused of killing", "without buying", "after joining"."""
        if preposition in self.cues.negation:
            yield Verdict(Status.NEGATED, verb)
        elif preposition not in self.cues.affirmation:
            yield from self._of_report(governor, otherwise=Status.HEDGED)
        elif preposition not in self.cues.former and (status := self._status_of({governor.lemma})):
            yield Verdict(status, governor)  # "wanted for killing"
        if preposition in self.cues.affirmation or governor.lemma in self.cues.affirmation:
            yield from self._of_mood(governor)

    def _of_time(self, verb: Node) -> Iterator[Verdict]:
        if not self.can_end:
            return
        yield from self._of_dates(verb)
        copulas = verb.dependents(COPULA)
        is_past = verb.lemma not in self.cues.becoming and self._is_past(copulas[0] if copulas else verb, verb)
        if is_past or verb.lemma in self.cues.former:
            yield Verdict(Status.FORMER, verb)

    def _is_past(self, verb: Node, head: Node) -> bool:
        helpers = [word for word in head.dependents(AUXILIARY) if not _FINITE.isdisjoint(word.features)]
        if not _FINITE.isdisjoint(verb.features) and not helpers:
            return not _PAST.isdisjoint(verb.features) and head.relation not in (PARTICIPLE, "modifier")
        if helpers:
            if not _PAST.isdisjoint(helpers[0].features):
                return True
            is_perfect = helpers[0].lemma not in self.cues.copula and not _PAST.isdisjoint(verb.features)
            return is_perfect and not self._goes_on(head)
        if is_preposition(head.relation):
            return head.relation[1:] in self.cues.former  # "after working for"
        if head.relation in ("and", ADVERBIAL, OPEN_COMPLEMENT) and head.parent is not None:
            if head.relation == ADVERBIAL and not _PAST.isdisjoint(verb.features):
                return bool(head.dependents(AUXILIARY))  # "having worked for", but not "based in"
            return self._is_past(head.parent, head.parent)
        return False

    def _goes_on(self, verb: Node) -> bool:
        """ "Has worked there since May", "has lived there for years"."""
        words = [word for child in verb.children for word in (child, *child.children)]
        return any(not self.cues.present.isdisjoint((word.lemma, word.relation[1:])) for word in words)


def _heads_clause(node: Node) -> bool:
    return node.is_verb or bool(node.dependents(COPULA))


def _has_infinitive_mark(verb: Node) -> bool:
    return any(not _INFINITIVE_MARKS.isdisjoint(word.features) for word in verb.dependents(AUXILIARY, MARKER))


def _is_passive_voice(verb: Node) -> bool:
    return any(word.token.dep in ("auxpass", "aux:pass") for word in verb.children)


def _says_nothing(verdict: Verdict, governor: Node) -> bool:
    return verdict.status == Status.NEGATED and not governor.dependents(OPEN_COMPLEMENT)
