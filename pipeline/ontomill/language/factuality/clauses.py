"""Whether a clause is stated as true: its own negation and mood, and what the words above it make of it."""

from collections.abc import Iterator

from ontomill.language.factuality.verdicts import Context, Verdict
from ontomill.language.grammar.labels import (
    ADVERBIAL,
    ASIDE,
    AUXILIARY,
    COPULA,
    MARKER,
    OPEN_COMPLEMENT,
    OTHER,
    PARTICIPLE,
    PASSIVE_SUBJECT,
    RELATIVE,
    is_preposition,
)
from ontomill.language.grammar.nodes import Node
from ontomill.model.records import Status

MAX_CLAUSES_ABOVE = 20
_CLOSING_MARKS = 3  # a question mark may stand before a closing quotation mark and a bracket
_FINITE = frozenset({"VerbForm=Fin", "tag=MD"})
_INFINITIVE_MARKS = frozenset({"tag=TO", "tag=PTKZU"})
_AGENTS = frozenset({"kind=person", "kind=organization", "kind=position"})
_INFLECTIONS = {"Polarity=Neg": Status.NEGATED, "Mood=Cnd": Status.HEDGED, "Tense=Fut": Status.PLANNED}


def is_finite(verb: Node) -> bool:
    return not _FINITE.isdisjoint(verb.features)


def clause_verdicts(verb: Node, context: Context) -> Iterator[Verdict]:
    yield from _mood(verb, context)
    for _ in range(MAX_CLAUSES_ABOVE):
        if verb.relation == "and" and verb.parent is not None:
            shares_auxiliaries = not is_finite(verb) and not verb.dependents(AUXILIARY)
            verb = verb.parent  # "may raise cash and buy Orrin"
            yield from _mood(verb, context) if shares_auxiliaries else _conditions(verb, context)
            continue
        yield from _government(verb, context)
        if verb.parent is None or not _rests_on_parent(verb, context):
            return
        is_report, verb = verb.relation == "complement", verb.parent
        for verdict in _mood(verb, context):
            # "Did not say that" leaves the matter open.
            yield Verdict(Status.HEDGED, verdict.cue) if is_report and verdict.status == Status.NEGATED else verdict


def _rests_on_parent(verb: Node, context: Context) -> bool:
    if verb.relation == ADVERBIAL and not _is_infinitive(verb):
        # "The tank could burst, spilling diesel" and "when it buys Orrin, jobs will go", but not "born in Leeds, she".
        return "Tense=Pres" in verb.features and (not is_finite(verb) or _opens_with(verb, context.cues.time))
    if is_preposition(verb.relation):
        return verb.relation[1:] not in context.cues.time
    if verb.relation == PARTICIPLE:
        return _is_infinitive(verb) or bool(verb.dependents(MARKER))
    return verb.relation in ("complement", "predicate", OPEN_COMPLEMENT, ADVERBIAL)


def _opens_with(verb: Node, words: frozenset[str]) -> bool:
    return any(word.lemma in words for word in verb.dependents(MARKER, "modifier"))


def _mood(verb: Node, context: Context) -> Iterator[Verdict]:
    for word in (verb, *verb.dependents(AUXILIARY, COPULA)):
        yield from (Verdict(status, word) for feature, status in _INFLECTIONS.items() if feature in word.features)
    for child in verb.children:
        if "kind=date" in child.features:  # "joins next month"
            words = (*context.sentence.words_of(child), child)
            yield from (Verdict(Status.PLANNED, child) for word in words if word.lemma in context.cues.plan)
        elif child.relation == MARKER:  # "rather than buy"
            yield from [Verdict(Status.NEGATED, child)] if child.lemma in context.cues.negation else ()
        elif child.relation in (AUXILIARY, OTHER, "modifier"):
            if child.token.pos not in ("NOUN", "PROPN") and child.token.dep != "cc":
                yield from context.read(child)
            for word in child.children if child.token.pos == "ADV" else ():  # "no longer", "not yet"
                yield from context.read(word) if word.position < child.position else ()
        elif is_preposition(child.relation) and _is_doubted(child, context):
            yield Verdict(Status.HEDGED, child)
        elif child.relation in ("subject", "object") or child.token.dep == "attr":
            yield from _denied_noun(child, verb, context)
    yield from _conditions(verb, context)


def _denied_noun(noun: Node, verb: Node, context: Context) -> Iterator[Verdict]:
    """As in "nobody said that" and "no court found that"."""
    if noun.relation == "subject" and verb.dependents("complement"):
        words = [noun, *noun.dependents(OTHER)]
        yield from (Verdict(Status.NEGATED, word) for word in words if word.lemma in context.cues.negation)


def _conditions(verb: Node, context: Context) -> Iterator[Verdict]:
    for clause in (verb, *verb.dependents(ADVERBIAL)):
        for word in clause.dependents(MARKER, "modifier", OTHER):
            if word.lemma in context.cues.condition:
                yield Verdict(Status.HEDGED, word)
    opening = context.sentence.nodes[0]  # "Had Castell bought Orrin"
    is_inverted = opening.token.pos == "AUX" and is_finite(opening) and opening in (verb, *verb.children)
    if is_inverted and any(child.token.dep.startswith("nsubj") for child in verb.children):
        yield Verdict(Status.HEDGED, opening)
    for clause in verb.dependents(ASIDE):  # "Voss, prosecutors allege, killed him"
        yield from _report(clause, context, otherwise=None)


def _government(verb: Node, context: Context) -> Iterator[Verdict]:
    """What the word above a clause does to it. A word that no cue names does not vouch for its clause."""
    governor = verb.parent
    if governor is None or (verb.relation == "complement" and verb.position < governor.position):
        yield from _main_clause(verb, context)
    elif _is_infinitive(verb):
        if governor.lemma in context.cues.report and _is_passive(governor):
            yield Verdict(Status.HEDGED, governor)  # "is said to own"
        otherwise = None if _is_purpose(verb, governor, context) else Status.PLANNED
        yield from _report(governor, context, otherwise, vouching=context.cues.fulfilment)
    elif verb.relation == OPEN_COMPLEMENT:
        yield from _report(governor, context, otherwise=Status.HEDGED, vouching=context.cues.fulfilment)
    elif verb.relation == "complement" or (verb.relation in (PARTICIPLE, RELATIVE) and verb.dependents(MARKER)):
        # To report a thing is to state it, but "reports that" leaves it open.
        vouching = context.cues.fulfilment | (context.cues.report if governor.is_verb else frozenset())
        yield from _report(governor, context, Status.HEDGED, vouching)
    elif is_preposition(verb.relation) and verb.is_verb:
        yield from _gerund(verb, governor, context)


def _is_purpose(verb: Node, governor: Node, context: Context) -> bool:
    """In "approved the drug to treat asthma", neither the approval nor the use lies in the future."""
    if context.matched and governor is context.matched[0] and governor.is_verb:
        return True  # the rule is about the governing verb, and only takes an argument from below it
    things = governor.dependents("object", PASSIVE_SUBJECT) if governor.is_verb else [governor]
    things += verb.dependents("subject")
    is_of_a_thing = bool(things) and not any(
        _AGENTS & thing.features or context.status_of(thing.lemma) for thing in things
    )
    return verb.lemma in context.cues.purpose and is_of_a_thing


def _main_clause(verb: Node, context: Context) -> Iterator[Verdict]:
    """Also a clause before the verb that reports it, which is how parsers read any two clauses with no "and"."""
    nodes = context.sentence.nodes
    closing = nodes[-_CLOSING_MARKS:] if verb.parent is None else nodes[verb.position : verb.parent.position]
    yield from (Verdict(Status.HEDGED, mark) for mark in closing if mark.lemma == "?")
    if _is_infinitive(verb):  # a headline's "Castell to buy Orrin"
        yield Verdict(Status.PLANNED, verb)
    if verb.parent is not None:
        yield from _report(verb.parent, context, otherwise=None)


def _report(
    governor: Node, context: Context, otherwise: Status | None, vouching: frozenset[str] = frozenset()
) -> Iterator[Verdict]:
    words = [governor.lemma, *(word.lemma for word in governor.dependents("predicate") if not word.is_verb)]
    if not governor.is_verb:
        words += [word.lemma for word in governor.dependents(OTHER)]  # "no evidence that"
    if status := context.status_of(*words, governor.token.text.lower() if governor.is_verb else ""):
        yield Verdict(status, governor)
    if otherwise and status in (None, Status.FORMER) and vouching.isdisjoint(words):
        yield Verdict(otherwise, governor)
    for speaker in (governor, *governor.dependents("subject")):
        if _is_doubted(speaker, context):
            yield Verdict(Status.HEDGED, speaker)


def _gerund(verb: Node, governor: Node, context: Context) -> Iterator[Verdict]:
    """As in "without buying", "instead of buying", "after joining", "accused of killing" and "jailed for killing"."""
    preposition = verb.relation[1:]
    opening = " ".join(word.lemma for word in context.sentence.nodes[max(0, verb.position - 2) : verb.position])
    if not context.cues.negation.isdisjoint((preposition, opening)):
        yield Verdict(Status.NEGATED, verb)
    elif preposition not in context.cues.time:
        vouching = context.cues.fulfilment
        yield from _report(governor, context, None if preposition in vouching else Status.HEDGED, vouching)


def _is_doubted(noun: Node, context: Context) -> bool:
    return not noun.is_verb and not context.cues.doubted_source.isdisjoint(noun.features)


def _is_infinitive(verb: Node) -> bool:
    return any(not _INFINITIVE_MARKS.isdisjoint(word.features) for word in verb.dependents(AUXILIARY, MARKER))


def _is_passive(verb: Node) -> bool:
    return any(word.token.dep in ("auxpass", "aux:pass") for word in verb.children)
