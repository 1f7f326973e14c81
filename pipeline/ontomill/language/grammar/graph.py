"""Adds to a sentence's tree what its grammar implies, so that one pattern covers every way of saying a thing."""

from itertools import pairwise

from ontomill.language.factuality.cues import Cues
from ontomill.language.grammar import labels
from ontomill.language.grammar.addresses import addresses
from ontomill.language.grammar.descriptions import descriptions, may_describe
from ontomill.language.grammar.labels import (
    ADVERBIAL,
    APPOSITION,
    AUXILIARY,
    COPULA,
    OPEN_COMPLEMENT,
    OTHER,
    PARTICIPLE,
    PASSIVE_SUBJECT,
    RELATIVE,
    conjuncts,
)
from ontomill.language.grammar.nodes import Edge, Node, Sentence
from ontomill.language.grammar.repairs import repair_tree

_VISIBLE = {
    PASSIVE_SUBJECT: "object",
    OPEN_COMPLEMENT: "complement",
    RELATIVE: "clause",
    PARTICIPLE: "clause",
    ADVERBIAL: "clause",
    AUXILIARY: "auxiliary",
}
_RELATIVE_WORDS = frozenset({"PronType=Rel", "tag=WDT", "tag=WP", "tag=WP$", "tag=PRELS", "tag=PRELAT"})


def build_graph(sentence: Sentence, cues: Cues) -> None:
    if sentence.has_graph:
        return
    sentence.has_graph = True
    labels.build_tree(sentence)
    repair_tree(sentence)
    for inner, outer in addresses(sentence):
        link(inner, "within", outer)
    for node in sentence.nodes:
        if node.parent is not None and (node.relation in _VISIBLE or not node.relation.isupper()):
            for conjunct in conjuncts(node) if node.children and node.relation != "and" else [node]:
                link(node.parent, _VISIBLE.get(node.relation, node.relation), conjunct)
    surface_subjects: dict[Node, list[Node]] = {}
    for node in _top_down(sentence):
        if node.is_verb or (node.children and node.dependents(COPULA)):
            _complete_clause(node, surface_subjects, cues)
        elif node.children and node.dependents("and") and node.relation != "and":
            _share_between_nouns(conjuncts(node))
    for node in filter(may_describe, sentence.nodes):
        for description, described, via in descriptions(node, surface_subjects.get(node, []), cues):
            link(description, "is", described, via)


def link(head: Node, relation: str, dependent: Node, via: tuple[Node, ...] = ()) -> None:
    for edge in head.below:
        if edge.node is dependent and edge.relation == relation:
            return
    if head is not dependent:
        head.below.append(Edge(relation, dependent, via))
        dependent.above.append(Edge(relation, head, via))


def _top_down(sentence: Sentence) -> list[Node]:
    ordered = [node for node in sentence.nodes if node.parent is None]
    for node in ordered:
        ordered += node.children
    return ordered


def _complete_clause(verb: Node, surface_subjects: dict[Node, list[Node]], cues: Cues) -> None:
    """Gives a verb the subject that it shares with another, or the noun that its relative pronoun stands for."""
    own = [each for child in verb.children if _is_surface_subject(child) for each in conjuncts(child)]
    first = verb
    while first.relation == "and" and first.parent is not None:
        first = first.parent
    if first.relation in (RELATIVE, PARTICIPLE) and first.parent is not None:
        own = _resolve_relative(verb, first.parent, own)
    if not own:
        own = _understood_subjects(verb, surface_subjects)
        for subject in own:
            link(verb, "object" if _is_passive(verb) else "subject", subject)
    surface_subjects[verb] = own
    if verb.relation == "and" and verb.parent is not None and verb.parent.position + 2 == verb.position:
        for edge in list(verb.below):  # "born and raised in Leeds"
            if edge.relation not in ("and", "clause") and edge.node.position > verb.position:
                link(verb.parent, edge.relation, edge.node)


def _is_surface_subject(node: Node) -> bool:
    agent = node.token.dep in ("pobj", "pcomp", "nk", "obl:agent")
    return node.relation == PASSIVE_SUBJECT or (node.relation == "subject" and not agent)


def _resolve_relative(verb: Node, antecedent: Node, subjects: list[Node]) -> list[Node]:
    for head in (verb, *verb.children):
        for edge in list(head.below):
            if edge.node.position > antecedent.position and _is_relative_word(edge.node):
                if head is verb or edge.relation in ("possessor", "+of"):
                    link(head, edge.relation, antecedent)
            elif head is verb and edge.node.lemma == "where":
                link(verb, "+in", antecedent)
                link(verb, "+at", antecedent)
    return [antecedent if _is_relative_word(subject) else subject for subject in subjects]


def _is_relative_word(node: Node) -> bool:
    return not _RELATIVE_WORDS.isdisjoint(node.features)


def _understood_subjects(verb: Node, surface_subjects: dict[Node, list[Node]]) -> list[Node]:
    parent = verb.parent
    if parent is None:
        return []
    if verb.relation in (RELATIVE, PARTICIPLE, "modifier", APPOSITION, OTHER) and not parent.is_verb:
        return [parent]
    if verb.relation == OPEN_COMPLEMENT and (objects := parent.dependents("object")):
        return objects
    if labels.is_preposition(verb.relation):
        if parent.relation == "predicate" and parent.parent is not None:  # "was found guilty of killing"
            parent = parent.parent
        is_about_object = verb.relation in ("+of", "+for", "+from", "+with")  # "convicted Voss of killing"
        objects = [noun for noun in parent.dependents("object") if is_about_object and noun.mention is not None]
        return objects or surface_subjects.get(parent, [])
    is_controlled = verb.relation in ("and", OPEN_COMPLEMENT, ADVERBIAL, "complement", "predicate", "modifier", OTHER)
    return surface_subjects.get(parent, []) if is_controlled else []


def _is_passive(verb: Node) -> bool:
    if "Voice=Pass" in verb.features or any(child.token.dep in ("auxpass", "aux:pass") for child in verb.children):
        return True
    if verb.dependents("object") or verb.dependents(AUXILIARY):
        return False
    if any(not _is_surface_subject(agent) for agent in verb.dependents("subject")):
        return True
    participle = verb.token.tag in ("VBN", "VVPP") or {"VerbForm=Part", "Tense=Past"} <= verb.features
    if verb.relation == "and" and verb.parent is not None:
        shares_auxiliary = bool(verb.parent.dependents(PASSIVE_SUBJECT)) or not verb.parent.dependents(AUXILIARY)
        return participle and shares_auxiliary
    return participle or (verb.token.tag == "VBD" and verb.relation in (PARTICIPLE, "modifier"))


def _share_between_nouns(nouns: list[Node]) -> None:
    """In "Acme's founder and chairman" and "founder and chairman of Acme", both nouns belong to Acme."""
    nouns = sorted((noun for noun in nouns if not noun.is_name), key=lambda noun: noun.position)
    if any(
        name.position < nouns[-1].position for noun in nouns for name in noun.dependents(APPOSITION) if name.is_name
    ):
        return  # "the chairman, Keller, and the head of Acme"
    for earlier, later in pairwise(nouns):
        for edge in [] if _owners(later) else _owners(earlier):
            has_article = any(child.token.dep == "det" for child in later.children)
            if edge.node.position > later.position or (edge.node.position < earlier.position and not has_article):
                link(later, edge.relation, edge.node)
    for later, earlier in pairwise(reversed(nouns)):
        if not _owners(earlier) and not any(child.token.dep == "det" for child in later.children):
            for edge in _owners(later):
                if not earlier.position < edge.node.position < later.position:
                    link(earlier, edge.relation, edge.node)


def _owners(noun: Node) -> list[Edge]:
    return [
        edge
        for edge in noun.below
        if labels.is_preposition(edge.relation)
        or edge.relation in ("of", "possessor")
        or (edge.relation == "modifier" and edge.node.is_name)
    ]
