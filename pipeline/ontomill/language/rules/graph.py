"""Adds to a sentence's tree what its grammar implies, so that one pattern covers every way of saying a thing."""

from collections.abc import Iterator
from itertools import pairwise

from ontomill.language.rules import labels
from ontomill.language.rules.cues import Cues
from ontomill.language.rules.labels import (
    ADVERBIAL,
    APPOSITION,
    AUXILIARY,
    COPULA,
    OPEN_COMPLEMENT,
    PARTICIPLE,
    PASSIVE_SUBJECT,
    RELATIVE,
)
from ontomill.language.rules.nodes import Edge, Node, Sentence
from ontomill.language.rules.places import addresses
from ontomill.language.rules.repairs import repair_tree

MAX_CONJUNCTS = 30  # in a longer list, later items share nothing with the first

_VISIBLE = {
    PASSIVE_SUBJECT: "object",
    OPEN_COMPLEMENT: "complement",
    RELATIVE: "clause",
    PARTICIPLE: "clause",
    ADVERBIAL: "clause",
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
        if node.parent is not None and node.relation != "and":
            for conjunct in conjuncts(node):
                _link_to_parent(conjunct, node.parent, node.relation)
        elif node.parent is not None:
            link(node.parent, "and", node)
    surface_subjects: dict[Node, list[Node]] = {}
    for node in _top_down(sentence):
        if node.is_verb or node.dependents(COPULA):
            _complete_clause(node, surface_subjects, cues)
        elif node.dependents("and") and node.relation != "and":
            _share_between_nouns(conjuncts(node))
    for node in sentence.nodes:
        _describe(node, surface_subjects.get(node, []), cues)


def link(head: Node, relation: str, dependent: Node, via: tuple[Node, ...] = ()) -> None:
    if head is not dependent and not any(edge.node is dependent and edge.relation == relation for edge in head.below):
        head.below.append(Edge(relation, dependent, via))
        dependent.above.append(Edge(relation, head, via))


def conjuncts(first: Node) -> list[Node]:
    found = [first]
    for node in found:
        if len(found) < MAX_CONJUNCTS:
            found += [child for child in node.children if child.relation == "and"]
    return found[:MAX_CONJUNCTS]


def _link_to_parent(node: Node, parent: Node, relation: str) -> None:
    if relation in _VISIBLE or not relation.isupper():
        link(parent, _VISIBLE.get(relation, relation), node)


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
    return [antecedent if _is_relative_word(subject) else subject for subject in subjects]


def _is_relative_word(node: Node) -> bool:
    return not _RELATIVE_WORDS.isdisjoint(node.features)


def _understood_subjects(verb: Node, surface_subjects: dict[Node, list[Node]]) -> list[Node]:
    parent = verb.parent
    if parent is None:
        return []
    if verb.relation in (RELATIVE, PARTICIPLE, "modifier", APPOSITION) and not parent.is_verb:
        return [parent]
    if verb.relation == OPEN_COMPLEMENT and (objects := parent.dependents("object")):
        return objects
    if verb.relation in ("and", OPEN_COMPLEMENT, ADVERBIAL, "complement", "predicate", "modifier"):
        return surface_subjects.get(parent, [])
    return surface_subjects.get(parent, []) if labels.is_preposition(verb.relation) else []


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
    nouns = [noun for noun in nouns if not noun.is_name]
    for earlier, later in pairwise(nouns):
        if not _owners(later):
            for edge in _owners(earlier):
                if edge.node.position < earlier.position and not any(c.token.dep == "det" for c in later.children):
                    link(later, edge.relation, edge.node)
    for later, earlier in pairwise(reversed(nouns)):
        if not _owners(earlier) and not any(child.token.dep == "det" for child in later.children):
            for edge in _owners(later):
                if edge.node.position > later.position:
                    link(earlier, edge.relation, edge.node)


def _owners(noun: Node) -> list[Edge]:
    return [
        edge
        for edge in noun.below
        if labels.is_preposition(edge.relation)
        or edge.relation in ("of", "possessor")
        or (edge.relation == "modifier" and edge.node.is_name)
    ]


def _describe(node: Node, subjects: list[Node], cues: Cues) -> None:
    """Links each description to what it describes: "chairman" `is` "Keller"."""
    for description, described, via in _descriptions(node, subjects, cues):
        for each in conjuncts(description):
            if not each.is_name and not each.is_verb:
                link(each, "is", described, via)


def _descriptions(node: Node, subjects: list[Node], cues: Cues) -> Iterator[tuple[Node, Node, tuple[Node, ...]]]:
    parent = node.parent
    if parent is not None and node.relation == APPOSITION:
        while parent.relation == APPOSITION and not parent.is_name and not node.is_name and parent.parent is not None:
            parent = parent.parent  # "Keller, 54, a banker"
        if node.is_name:
            yield from ((parent, name, ()) for name in conjuncts(node) if name.is_name)
        else:
            yield node, parent, ()
    elif parent is not None and _is_title(node, parent):
        yield node, parent, ()
    if node.dependents(COPULA):
        for subject in subjects:
            yield (subject, node, (node,)) if node.is_name else (node, subject, (node,))
    if node.is_verb and (node.lemma in cues.copula or node.lemma in cues.becoming):
        described = node.dependents("object") if node.dependents("predicate", "+as") else []
        for predicate in node.dependents("predicate", "+as") or node.dependents("object"):
            for subject in described or subjects:
                yield (subject, predicate, (node,)) if predicate.is_name else (predicate, subject, (node,))


def _is_title(node: Node, name: Node) -> bool:
    is_noun = node.token.pos in ("NOUN", "PROPN") or "kind=position" in node.features
    return is_noun and node.relation == "modifier" and name.is_name and node.position < name.position
