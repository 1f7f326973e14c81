"""Turns a parser's tree into one set of relations, from ClearNLP, TIGER or Universal Dependencies labels."""

from ontomill.language.grammar.nodes import Node, Sentence

MAX_CONJUNCTS = 30  # in a longer list, later items share nothing with the first

# Relations in capitals are the engine's own business; patterns never see them.
PASSIVE_SUBJECT, APPOSITION, RELATIVE, PARTICIPLE = "PASSIVE_SUBJECT", "APPOSITION", "RELATIVE", "PARTICIPLE"
ADVERBIAL, OPEN_COMPLEMENT, AUXILIARY, COPULA = "ADVERBIAL", "OPEN_COMPLEMENT", "AUXILIARY", "COPULA"
MARKER, ASIDE, OTHER = "MARKER", "ASIDE", "OTHER"

_LABELS = {
    "subject": "nsubj csubj sb obl:agent",
    PASSIVE_SUBJECT: "nsubjpass csubjpass nsubj:pass csubj:pass",
    "object": "dobj obj oa oa2",
    "recipient": "dative iobj da",
    "predicate": "attr acomp oprd pd",
    "complement": "ccomp oc",
    OPEN_COMPLEMENT: "xcomp",
    "modifier": "compound amod nmod nummod npadvmod advmod quantmod flat obl dep nk mo mnr pnc nmc ams op adc",
    "possessor": "poss nmod:poss det:poss",
    "of": "ag",
    "particle": "prt compound:prt svp",
    "and": "conj cj",
    APPOSITION: "appos app par",
    RELATIVE: "relcl acl:relcl rc",
    PARTICIPLE: "acl",
    ADVERBIAL: "advcl",
    AUXILIARY: "aux auxpass",
    COPULA: "cop",
    MARKER: "mark cp pm",
    ASIDE: "parataxis",
}
_RELATION = {label: relation for relation, labels in _LABELS.items() for label in labels.split()}
_PREPOSITION_HEADS = {"prep", "agent", "dative", "sbp", "pg"}
_PREPOSITION_OBJECTS = {"pobj", "pcomp", "nk"}
_AGENTS = {"agent", "sbp", "obl:agent"}
_TIGER_AUXILIARIES = ("VA", "VM")


def build_tree(sentence: Sentence) -> None:
    """Sets every node's parent, relation and children."""
    for node in sentence.nodes:
        label = node.token.dep
        node.relation = _RELATION.get(label) or _RELATION.get(label.partition(":")[0], OTHER)
        parent = sentence.node_of.get(node.token.head)
        attach(node, parent, node.relation)
    for node in sentence.nodes:
        if node.parent is not None:
            _fold_function_word(node, node.parent)
    for node in sentence.nodes:
        if node.token.dep == "oc" and node.parent is not None:
            _promote_main_verb(node)


def attach(node: Node, parent: Node | None, relation: str) -> None:
    """Does nothing where it would close a loop: a name that the parser split can lie both above and below a word."""
    if parent is not None and (parent is node or node.children) and is_within(parent, node):
        return
    if node.parent is not None:
        node.parent.children.remove(node)
    node.parent, node.relation = parent, relation
    if parent is not None:
        parent.children.append(node)


def conjuncts(first: Node) -> list[Node]:
    found = [first]
    for node in found:
        if node.children and len(found) < MAX_CONJUNCTS:
            found += [child for child in node.children if child.relation == "and"]
    return found[:MAX_CONJUNCTS]


def heads_clause(node: Node) -> bool:
    return node.is_verb or bool(node.dependents(COPULA))


def is_within(node: Node | None, top: Node) -> bool:
    while node is not None and node is not top:
        node = node.parent
    return node is top


def is_preposition(relation: str) -> bool:
    return relation.startswith("+")


def _fold_function_word(node: Node, parent: Node) -> None:
    label = node.token.dep
    if label in _PREPOSITION_OBJECTS and _is_preposition_head(parent):
        _lift_over_preposition(node, parent)
    elif label == "case" and node.token.pos == "ADP" and not is_preposition(parent.relation):
        if parent.relation in ("modifier", "object", "recipient", APPOSITION):
            parent.relation = "+" + node.lemma
    elif label == "cj" and parent.token.dep == "cd" and parent.parent is not None:
        attach(node, parent.parent, "and")
    elif label == "nmod" and "Case=Gen" in node.features and not any(c.token.dep == "case" for c in node.children):
        node.relation = "of"
    elif label == "nk" and node.is_name and node.position > parent.position:
        node.relation = APPOSITION


def _is_preposition_head(node: Node) -> bool:
    is_participle = node.token.tag == "VBN"  # "based in" is often taken for a preposition
    return (
        node.mention is None and not is_participle and (node.token.dep in _PREPOSITION_HEADS or node.token.pos == "ADP")
    )


def _lift_over_preposition(node: Node, preposition: Node) -> None:
    if node.token.dep == "nk" and node.token.pos not in ("NOUN", "PROPN", "PRON", "NUM", "X") and node.mention is None:
        return  # TIGER hangs articles and adjectives on the preposition too
    top = preposition
    while top.parent is not None and _is_preposition_head(top.parent) and top.parent.parent is not None:
        top = top.parent  # "out of", "in Leeds and in York"
    if top.parent is None:
        return
    word = "of" if preposition.token.dep == "pg" else preposition.token.text.lower()
    if top.lemma == "prior":
        word = "before"
    attach(node, top.parent, "subject" if top.token.dep in _AGENTS else "+" + word)
    if node.token.dep == "nk":
        for child in list(preposition.children):
            later_name = child.token.dep == "nk" and child.is_name and child.position > node.position
            attach(child, node, APPOSITION if later_name else child.relation)


def _promote_main_verb(verb: Node) -> None:
    """TIGER makes the auxiliary the head of its clause; the other schemes, and the rules, the main verb."""
    while (auxiliary := verb.parent) is not None and auxiliary.token.tag.startswith(_TIGER_AUXILIARIES):
        if verb.relation != "complement" or verb.token.tag.endswith("FIN"):
            return
        passive = auxiliary.lemma == "werden" and verb.token.tag.endswith("PP")
        attach(verb, auxiliary.parent, auxiliary.relation)
        for child in list(auxiliary.children):
            attach(child, verb, child.relation)
        attach(auxiliary, verb, AUXILIARY)
        if passive:
            verb.features |= {"Voice=Pass"}
        if "Voice=Pass" in verb.features:
            for subject in verb.dependents("subject"):
                subject.relation = PASSIVE_SUBJECT if subject.token.dep == "sb" else "subject"
