"""Decides whether a sentence asserts what a rule matched, or negates, hedges or plans it, or says that it ended.

A description ("Keller, the chairman") holds whatever the rest of its sentence says; only the words of its own phrase
count. A clause depends on every clause that it is a complement of.
"""

from collections.abc import Iterator
from dataclasses import replace

from ontomill.language.factuality.clauses import clause_verdicts
from ontomill.language.factuality.questions import question_verdicts
from ontomill.language.factuality.tense import ending_dates, time_verdicts
from ontomill.language.factuality.verdicts import Context, Verdict, most_cautious
from ontomill.language.grammar.labels import APPOSITION, OTHER, heads_clause, is_within
from ontomill.language.grammar.nodes import Node
from ontomill.language.rules.matching import Match
from ontomill.model.records import Status

MAX_WORDS_BEFORE_NOUN = 8  # how far before a noun a cue such as "former" is looked for

_PHRASE_PARTS = frozenset({"pos=ADJ", "pos=NOUN", "pos=PROPN", "pos=NUM", "form=name", "tag=POS", "-", "tag=HYPH"})


def judge(match: Match, context: Context) -> Verdict:
    context = replace(context, matched=tuple(node for _, node in match.taken))
    verdicts = list(question_verdicts([*context.matched, *match.via], context))
    for node, is_argument in [*((n, bool(test.variable)) for test, n in match.taken), *((n, False) for n in match.via)]:
        if is_argument:
            verdicts += _argument_verdicts(node, context)
        elif not node.is_verb:
            verdicts += _noun_verdicts(node, context)
        if heads_clause(node) and (node.is_verb or not is_argument):
            verdicts += clause_verdicts(node, context)
            verdicts += time_verdicts(node, context) if context.can_end else ()
    return most_cautious(verdict for verdict in verdicts if context.can_end or verdict.status != Status.FORMER)


def judge_between(nodes: list[Node], context: Context) -> Verdict:
    """For a claim that no pattern matched: by the lowest word that holds all its nodes, and that word's clause."""
    top = nodes[0] if nodes else None
    while top and not all(is_within(node, top) for node in nodes):
        top = top.parent
    verdicts = [verdict for node in nodes for verdict in _argument_verdicts(node, context)]
    while len(nodes) == 1 and top and not heads_clause(top):  # "may win approval"
        verdicts += _noun_verdicts(top, context)
        top = top.parent
    if top and heads_clause(top):
        verdicts += clause_verdicts(top, context)
    return most_cautious(verdict for verdict in verdicts if verdict.status != Status.FORMER)


def _argument_verdicts(node: Node, context: Context) -> Iterator[Verdict]:
    """As in "no diesel", "none of the diesel", "neither Keller nor Moss", "Acme, not Orrin" and "Acme or Orrin"."""
    words = node.dependents(OTHER)
    before = context.sentence.nodes[max(0, node.position - 2) : node.position]
    if [word.lemma for word in before] == ["the", "late"] and "kind=person" in node.features:
        yield Verdict(Status.FORMER, before[-1])
    if node.parent is not None and node.relation in ("and", "+of"):
        words += [node.parent] if node.parent.token.pos in ("PRON", "NOUN") else []
        words += node.parent.dependents(OTHER) if node.relation == "and" else []
    for word in words:
        if word.position < node.position:
            yield from (verdict for verdict in context.read(word) if verdict.status == Status.NEGATED)
        if word.token.pos == "CCONJ" and word.lemma in context.cues.hedge:
            yield Verdict(Status.HEDGED, word)


def _noun_verdicts(noun: Node, context: Context) -> Iterator[Verdict]:
    while noun.token.pos in ("NOUN", "PROPN", "ADJ") and not noun.is_name:
        prefix, hyphen, _ = noun.token.text.lower().partition("-")
        if hyphen and prefix in context.cues.former:  # "Ex-Kanzlerin"
            yield Verdict(Status.FORMER, noun)
        for word in _words_around(noun, context):
            if word.lemma in context.cues.current:
                return
            # A noun before a noun is its subject matter: "trial lawyer", "claims manager".
            if word.token.pos != "NOUN" or word.lemma in context.cues.former or word.position > noun.position:
                yield from context.read(word)
        yield from ending_dates(noun, context)
        is_listed = noun.parent is not None and "kind=position" in noun.parent.features and noun.relation == APPOSITION
        has_article = any(word.token.dep == "det" for word in noun.children)
        if not (noun.relation == "and" or is_listed) or noun.parent is None or has_article:
            return
        noun = noun.parent  # "former chairman and chief executive"


def _words_around(noun: Node, context: Context) -> Iterator[Node]:
    """The words before it in its phrase, which parsers attach unreliably, and its modifiers after it."""
    nodes = context.sentence.nodes
    yield from context.sentence.words_of(noun)
    before = nodes[max(0, noun.position - MAX_WORDS_BEFORE_NOUN) : noun.position]
    for word in reversed(before):
        is_inside = word.token.dep in ("amod", "det") or not _PHRASE_PARTS.isdisjoint(word.features)
        # "former governor and US senator"
        is_inside |= word.token.pos == "CCONJ" and "kind=position" in nodes[word.position - 1].features & noun.features
        if not is_inside and word.token.pos != "ADV":
            break
        yield word
        if word.token.dep == "det" and nodes[word.position - 1].token.pos != "ADV":
            break
    yield from noun.dependents("modifier", OTHER)
    if [word.lemma for word in nodes[noun.position + 1 : noun.position + 2]] == ["-"]:
        yield from nodes[noun.position + 2 : noun.position + 3]  # "president-elect"
