"""Mends the attachments that parsers often get wrong, and that word order and the kinds of the mentions settle."""

from collections.abc import Iterator

from ontomill.language.grammar.labels import (
    APPOSITION,
    AUXILIARY,
    OTHER,
    PARTICIPLE,
    PASSIVE_SUBJECT,
    attach,
    is_preposition,
    is_within,
)
from ontomill.language.grammar.nodes import Node, Sentence

MAX_PREFIX_LENGTH = 2  # "co-", "re-", "ex-"
MAX_WORDS_IN_BRACKETS = 40

_PERSON_WORDS = frozenset({"kind=person", "kind=position"})
_AGENTS = frozenset({"kind=person", "kind=organization"})
_SUBJECTS = ("subject", PASSIVE_SUBJECT)


def repair_tree(sentence: Sentence) -> None:
    nodes = sentence.nodes
    for node in nodes:
        if node.lemma == "-" and 0 < node.position < len(nodes) - 1:
            _join_prefix(*nodes[node.position - 1 : node.position + 2])
    for name, inside in _brackets_after_names(nodes):
        _enclose(name, inside)
    for node in nodes:
        if node.mention is not None and not _AGENTS.isdisjoint(node.features):
            _restore_subject(node, nodes)
        if node.is_name and node.relation == "modifier":
            _restore_conjunct(node)
        elif node.is_name and node.position > 0:
            _restore_title(nodes[node.position - 1], node)
    for node in nodes:
        if node.relation == APPOSITION and not _PERSON_WORDS.isdisjoint(node.features):
            _raise_apposition(node)
    _attach_opening_description(nodes)
    _restore_question(nodes)
    _detach_credits(nodes)


def _replace(old: Node, new: Node, relation: str) -> None:
    """Puts `new`, which lies below `old`, in its place, and `old` below it."""
    attach(new, old.parent, old.relation)
    attach(old, new, relation)


def _join_prefix(prefix: Node, hyphen: Node, word: Node) -> None:
    """The tokenizer cuts "co-founded" in three, and the parser shares the word's dependents out among the parts."""
    is_one_word = prefix.end == hyphen.start and hyphen.end == word.start
    if not is_one_word or not (0 < len(prefix.lemma) <= MAX_PREFIX_LENGTH and prefix.lemma.isalpha()) or word.is_name:
        return
    if word.is_verb and word.relation == "modifier" and prefix.dependents("subject") and (noun := word.parent):
        attach(word, prefix, OTHER)  # "who co-founded Acme", read as "founded Acme", a noun with its adjective
        attach(noun, word, "object")
    for part in (hyphen, prefix):
        if is_within(word, part):
            _replace(part, word, OTHER)
        elif word.relation in (OTHER, "modifier") and part.relation not in (OTHER, "modifier") and word.is_verb:
            word.relation = part.relation
        for child in list(part.children):
            attach(child, word, child.relation)
        attach(part, word, OTHER)


def _brackets_after_names(nodes: list[Node]) -> Iterator[tuple[Node, list[Node]]]:
    for name in (node for node in nodes if node.is_name):
        start = name.position + 1
        while start < len(nodes) and nodes[start].lemma == "(" and (stop := _after_bracket(nodes, start)):
            yield name, nodes[start:stop]
            start = stop


def _after_bracket(nodes: list[Node], start: int) -> int | None:
    depth = 0
    for node in nodes[start : start + MAX_WORDS_IN_BRACKETS]:
        depth += (node.lemma == "(") - (node.lemma == ")")
        if depth == 0:
            return node.position + 1
    return None


def _enclose(name: Node, inside: list[Node]) -> None:
    """What stands in brackets after a name is about that name, and nothing outside depends on it."""
    span = range(inside[0].position, inside[-1].position + 1)
    for node in inside:
        if is_within(name, node):
            _replace(node, name, OTHER)
    for node in inside:
        if node.parent is None or node.parent.position not in span:
            attach(node, name, PARTICIPLE if node.is_verb else OTHER if node.token.pos == "PUNCT" else APPOSITION)
        for child in [child for child in node.children if child.position not in span]:
            attach(child, name, child.relation)


def _restore_subject(agent: Node, nodes: list[Node]) -> None:
    """A name that opens a clause, right before a verb that has no subject, is its subject."""
    at = agent.position + 1
    while at < len(nodes) and nodes[at].lemma == "(" and (stop := _after_bracket(nodes, at)):
        at = stop
    opens = agent.position == 0 or nodes[agent.position - 1].lemma == ","
    if not opens or at == len(nodes) or "VerbForm=Fin" not in nodes[at].features or agent.relation in _SUBJECTS:
        return
    verb = nodes[at].parent if nodes[at].relation == AUXILIARY else nodes[at]
    if verb is None or any(child.relation in _SUBJECTS and child.position < at for child in verb.children):
        return
    if is_within(verb, agent):
        _replace(agent, verb, OTHER)
    is_passive = any(child.token.dep == "auxpass" for child in verb.children)
    attach(agent, verb, PASSIVE_SUBJECT if is_passive else "subject")


def _restore_conjunct(first: Node) -> None:
    """In "Bristol University and Harvard University", the first is no modifier of the second."""
    second = first.parent
    if second is not None and second.is_name and any(child.token.dep == "cc" for child in first.children):
        _replace(second, first, "and")


def _restore_title(noun: Node, name: Node) -> None:
    """In "the carmaker Veltro cut jobs", the noun and the name are one subject, not two."""
    is_twin = (noun.parent, noun.relation) == (name.parent, name.relation) and noun.relation in (*_SUBJECTS, "object")
    if is_twin and noun.token.pos == "NOUN" and not noun.is_name:
        attach(name, noun, APPOSITION)


def _restore_question(nodes: list[Node]) -> None:
    """In "Is Keller the chairman?", the chairman is what is asked, not an apposition."""
    verb = nodes[0]
    if verb.token.pos == "AUX" and verb.parent is None and not verb.dependents("predicate"):
        for subject in verb.dependents("subject"):
            for noun in subject.dependents(APPOSITION):
                attach(noun, verb, "predicate")


def _detach_credits(nodes: list[Node]) -> None:
    """In "AP/Reuters Editor: Maria Keller", the words before the colon do not describe her."""
    colon = next((node for node in nodes if node.lemma == ":"), None)
    if colon is not None and not any(node.is_verb for node in nodes):
        for node in nodes[colon.position :]:
            if node.relation == APPOSITION and node.parent is not None and node.parent.position < colon.position:
                node.relation = OTHER


def _raise_apposition(node: Node) -> None:
    """In "the head of Acme, Maria Keller" and "Keller of Acme, the chairman", Acme is neither."""
    host = node.parent
    while host is not None and host.mention is not None and _PERSON_WORDS.isdisjoint(host.features):
        if not (is_preposition(host.relation) or host.relation == APPOSITION):
            return
        host = host.parent
    if host is not None and not host.is_verb:
        attach(node, host, APPOSITION)


def _attach_opening_description(nodes: list[Node]) -> None:
    """In "A graduate of Yale, she joined Acme", the graduate is the subject."""
    noun = nodes[0].parent
    if noun is None or "Definite=Ind" not in nodes[0].features or noun.token.pos != "NOUN" or noun.parent is None:
        return
    for subject in noun.parent.dependents(*_SUBJECTS):
        if subject.position > noun.position and not _AGENTS.isdisjoint(subject.features):
            attach(noun, subject, APPOSITION)
            return
