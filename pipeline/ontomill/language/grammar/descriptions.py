"""Finds the nouns that describe something: appositions, titles, predicates and roles."""

from collections.abc import Iterator

from ontomill.language.factuality.cues import Cues
from ontomill.language.grammar.labels import APPOSITION, COPULA, PARTICIPLE, conjuncts, heads_clause
from ontomill.language.grammar.nodes import Node

# The description, what it describes, and the verb on which that rests.
Description = tuple[Node, Node, tuple[Node, ...]]

_AS = ("+as", "+als", "+como")
_NAMING = ("call", "name", "dub")


def may_describe(node: Node) -> bool:
    is_title = node.relation == "modifier" and node.parent is not None and node.parent.is_name
    return (
        is_title or _is_name_given(node) or node.relation == APPOSITION or (bool(node.children) and heads_clause(node))
    )


def _is_name_given(node: Node) -> bool:
    """As in "a company called Orrin"."""
    verb = node.parent
    is_named = verb is not None and verb.relation == PARTICIPLE and verb.lemma in _NAMING and verb.parent is not None
    return is_named and verb is not None and node.is_name and node.position == verb.position + 1


def descriptions(node: Node, subjects: list[Node], cues: Cues) -> Iterator[Description]:
    for first, described, via in (*_beside(node), *_predicated(node, subjects, cues)):
        for noun in conjuncts(first):
            if noun is not first and _describes_another(noun, first, described):
                continue
            if not noun.is_name and not noun.is_verb:
                yield noun, described, via
            for whole in noun.dependents("+of") if noun.token.pos == "NUM" else ():  # "one of the founders"
                yield from ((each, described, via) for each in conjuncts(whole) if each.token.pos == "NOUN")


def _describes_another(noun: Node, first: Node, described: Node) -> bool:
    """As "treasurer" does in "the chairman, Keller, and the treasurer" and "Keller, chairman, and treasurer Moss"."""
    if first.position < described.position < noun.position:
        return True
    names = [child for child in noun.dependents(APPOSITION) if child.is_name and child is not described]
    return any("kind=person" in name.features for name in names) and first.position > described.position


def _beside(node: Node) -> Iterator[Description]:
    host = node.parent
    if host is None:
        return
    if _is_name_given(node) and host.parent is not None:
        yield host.parent, node, ()
    elif node.relation == APPOSITION and node.is_name:
        yield from ((host, name, ()) for name in _bearers(host, node) if name.is_name)
    elif node.relation == APPOSITION:
        while host.relation == APPOSITION and not host.is_name and host.parent is not None:
            host = host.parent  # "Keller, 54, a banker"
        if "form=pronoun" in host.features and host.position < node.position:
            return  # "he, Ambassador Moss and Keller" is a list
        hosts = [host]
        if "Number=Plur" in node.features:  # "Pratt and Ferris, analysts at Acme"
            hosts = conjuncts(host.parent if host.relation == "and" and host.parent else host)
        yield from ((node, each, ()) for each in hosts if each is host or each.position < node.position)
    elif node.relation == "modifier" and host.is_name and node.position < host.position and _is_noun(node):
        yield from ((node, name, ()) for name in _bearers(node, host))


def _bearers(noun: Node, first: Node) -> list[Node]:
    """Both of "economists Pratt and Ferris", but not who has a title of their own.

    Nobody in "her Greek and French counterparts, Pappas and Moreau", since the tree does not say who is which.
    """
    if "Number=Plur" not in noun.features:
        return [first]
    if any(word.mention is not None and word.dependents("and") for word in noun.dependents("modifier")):
        return []
    return [name for name in conjuncts(first) if name is first or not any(map(_is_noun, name.dependents("modifier")))]


def _is_noun(node: Node) -> bool:
    return node.token.pos in ("NOUN", "PROPN") or "kind=position" in node.features


def _predicated(node: Node, subjects: list[Node], cues: Cues) -> Iterator[Description]:
    objects = [each for first in node.dependents("object") for each in conjuncts(first)]
    predicates, holders = [], subjects
    if node.dependents(COPULA):
        predicates = [node]
    elif node.is_verb and (node.lemma in cues.copula or node.lemma in cues.becoming):
        predicates = node.dependents("predicate", *_AS)
        holders = [noun for noun in objects if "kind=person" in noun.features] or subjects
        yield from _named_to_post(node, objects)
    elif node.is_verb and not any("kind=person" in noun.features for noun in objects):
        # With any other verb, "as chairman" is the subject's role, unless it might be the object's.
        predicates = [role for role in node.dependents(*_AS) if "kind=position" in role.features]
    for predicate in predicates:
        for holder in holders:
            yield (holder, predicate, (node,)) if predicate.is_name else (predicate, holder, (node,))


def _named_to_post(verb: Node, objects: list[Node]) -> Iterator[Description]:
    """In "named Ferris chairman", parsers take the person for a modifier of the post."""
    for post in (noun for noun in objects if "kind=position" in noun.features):
        yield from ((post, name, (verb,)) for name in post.dependents("modifier") if "kind=person" in name.features)
