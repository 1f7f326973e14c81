"""Reads addresses: in "Akron, Ohio" the first place lies within the second; in "Ohio, Iowa and Utah" it does not."""

from collections.abc import Iterator
from itertools import takewhile

from ontomill.language.grammar.nodes import Node, Sentence
from ontomill.model.records import Entity
from ontomill.model.vocabulary import OM

MAX_WORDS_TO_PREPOSITION = 4
MAX_WORDS_IN_LIST = 5

_RANKS = {OM + "Continent": 4, OM + "Country": 3, OM + "Province": 2, OM + "County": 1}


def addresses(sentence: Sentence) -> Iterator[tuple[Node, Node]]:
    """Each place, with the place that the text gives as its container."""
    nodes = sentence.nodes
    places = [node for node in nodes if node.is_name and OM + "Location" in node.features]
    if not places:
        return
    yield from _settings(places, nodes)
    for inner, outer, beyond in zip(places, places[1:], [*places[2:], None], strict=False):
        between = [node.lemma for node in nodes[inner.position + 1 : outer.position]]
        is_owner = any(node.token.tag == "POS" for node in nodes[outer.position + 1 : outer.position + 2])
        if is_owner or between not in ([], [","], ["("]):
            continue
        if is_known_within(inner.entity, outer.entity) or (
            between and rank(outer) > rank(inner) and not _is_in_list(inner, outer, nodes)
        ):
            yield inner, outer
        elif OM + "Facility" in inner.features and between and beyond and beyond.position == outer.position + 2:
            yield from [(inner, outer)] if is_known_within(outer.entity, beyond.entity) else ()  # a street address


def _settings(places: list[Node], nodes: list[Node]) -> Iterator[tuple[Node, Node]]:
    """Wordings that may or may not give a container, and so count only where the gazetteer agrees.

    They are "Bend and Salem, Oregon", "Tromsø in far northern Norway" and "In Ohio, it snowed in Dayton".
    """
    for index, outer in enumerate(places):
        before = nodes[max(0, outer.position - MAX_WORDS_TO_PREPOSITION) : outer.position]
        opener = next((node for node in reversed(before) if node.token.pos not in ("ADJ", "ADV", "DET")), None)
        if opener is None or opener.lemma not in ("in", ","):
            continue
        inners = places[index + 1 :] if opener.position == 0 else _listed_before(opener, nodes)
        yield from ((inner, outer) for inner in inners if is_known_within(inner.entity, outer.entity))


def _listed_before(word: Node, nodes: list[Node]) -> list[Node]:
    before = reversed(nodes[max(0, word.position - MAX_WORDS_IN_LIST) : word.position])
    listed = takewhile(lambda node: node.is_name or node.token.pos in ("CCONJ", "NOUN"), before)
    return [node for node in listed if node.is_name]


def is_known_within(inner: Entity | None, outer: Entity | None) -> bool:
    above = [inner] if inner and outer else []
    for place in above:
        above += [container for link, container in place.links if link == OM + "subRegionOf"]
    return outer is not None and any(place.iri == outer.iri for place in above[1:])


def rank(place: Node) -> int:
    """Of two places that no gazetteer knows, neither outranks the other."""
    if level := next((level for iri, level in _RANKS.items() if iri in place.features), 0):
        return level
    return 0 if place.entity is not None and place.entity.trusted else -1


def _is_in_list(inner: Node, outer: Node, nodes: list[Node]) -> bool:
    is_known = inner.entity is not None and inner.entity.trusted  # and so known to lie elsewhere
    if is_known or rank(outer) <= 0:
        following = [node for node in nodes[outer.position + 1 : outer.position + 4] if node.lemma != ","]
        return any(node.is_name or node.token.pos == "CCONJ" for node in following[:1])
    return False
