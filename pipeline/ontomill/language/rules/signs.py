"""Signs that make a built-in rule's fact more or less likely to be right, and the probability that follows."""

import math
from collections.abc import Iterable, Iterator
from functools import cache

from ontomill.formats.tables import read_table
from ontomill.language.grammar.addresses import is_known_within, rank
from ontomill.language.grammar.nodes import Node, Sentence
from ontomill.language.rules.files import Rule
from ontomill.language.rules.matching import Match
from ontomill.model.resources import CORE_RULES
from ontomill.model.vocabulary import OM

SIGN_WEIGHTS = CORE_RULES / "sign-weights.tsv"  # training/rule_confidence.py writes it
_FAR = 12  # words between the two ends of a fact
_SUREST = 0.99


def signs(rule: Rule, match: Match, sentence: Sentence) -> frozenset[str]:
    variables = match.variables
    first, second = (variables[name] for name in rule.roles)
    found = {sign for node in (first, second) for sign in _signs_of_argument(node, sentence)}
    if abs(first.position - second.position) > _FAR:
        found.add("far apart")
    if rule.term == OM + "subRegionOf":
        found.update(_signs_of_places(first, second))
    return frozenset(found)


def probability(confidence: float, signs: Iterable[str]) -> float:
    """`confidence` is the rule's own: the probability where there is no sign."""
    odds = confidence * math.exp(sum(_weights().get(sign, 0) for sign in sorted(signs)))
    return min(round(odds / (odds + 1 - confidence), 2), _SUREST)


@cache
def _weights() -> dict[str, float]:
    return {row.cells["sign"]: float(row.cells["weight"]) for row in read_table(SIGN_WEIGHTS, ["sign"])}


def _signs_of_argument(node: Node, sentence: Sentence) -> Iterator[str]:
    if "form=pronoun" in node.features:
        yield "pronoun"
    elif node.entity and "form=nominal" in node.features:
        yield "description"
    if not node.entity or not node.is_name:
        return
    if node.entity.trusted:
        yield from ["listed organization"] if node.entity.kind == "organization" else ()
        return
    yield f"{node.entity.kind} of {'several words' if ' ' in node.entity.label else 'one word'}"
    if node.entity.classes == (OM + "Organization",):
        yield "organization of no known kind"
    if any(_is_name_word(other, node) for other in sentence.nodes[max(0, node.position - 1) : node.position + 2]):
        yield "part of a longer name"


def _is_name_word(other: Node, name: Node) -> bool:
    """A capitalised word that no mention took, a name of the same kind, or a hyphen that touches the name."""
    if other is name:
        return False
    if other.token.text in ("-", "–", "/"):
        return other.end == name.start or other.start == name.end
    if other.entity and name.entity:
        return other.is_name and other.entity.kind == name.entity.kind
    return other.mention is None and other.token.pos == "PROPN" and not other.token.text.endswith(".")


def _signs_of_places(part: Node, whole: Node) -> Iterator[str]:
    if is_known_within(part.entity, whole.entity):
        yield "the gazetteer agrees"
    elif part.entity and whole.entity and part.entity.trusted and whole.entity.trusted:
        yield "the gazetteer differs" if rank(part) < rank(whole) else "no smaller than its whole"
