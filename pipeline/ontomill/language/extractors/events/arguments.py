"""The words that may fill an event's roles, by the paths that lead to them from its trigger."""

from collections.abc import Iterator
from typing import NamedTuple

from ontomill.language.extractors.events.linear import Features
from ontomill.language.extractors.events.triggers import Trigger
from ontomill.language.extractors.events.words import Wording, bucket
from ontomill.language.grammar.labels import PASSIVE_SUBJECT
from ontomill.language.grammar.nodes import Node
from ontomill.model.vocabulary import OM, local_name

MAX_STEPS = 4
MAX_DISTANCE = 45  # words
MAX_PHRASE = 8
_IN_PHRASE = frozenset({"DET", "ADJ", "NOUN", "PROPN", "NUM", "SYM", "X"})
_NOMINAL = frozenset({"NOUN", "PROPN", "PRON", "NUM", "X"})


class Step(NamedTuple):
    relation: str  # with ^ for a step upwards
    node: Node


Path = tuple[Step, ...]


def candidates(trigger: Trigger) -> dict[Node, Path]:
    """The shortest path to each node that could be a value; empty for one near by that no short path reaches."""
    start = trigger.node
    paths: dict[Node, Path] = {start: ()}
    waiting = [start]
    for node in waiting:
        for relation, other in _steps(node) if len(paths[node]) < MAX_STEPS else ():
            if other not in paths and abs(other.position - start.position) <= MAX_DISTANCE:
                paths[other] = (*paths[node], Step(relation, other))
                waiting.append(other)
    for node in trigger.sentence.nodes[max(0, start.position - MAX_DISTANCE // 3) : start.position + MAX_DISTANCE // 3]:
        if node.mention is not None:
            paths.setdefault(node, ())
    nodes = trigger.sentence.nodes
    return {
        node: path
        for node, path in paths.items()
        if nodes[node.position] is node and (node is start or _may_be_value(node, path))
    }


def _steps(node: Node) -> Iterator[tuple[str, Node]]:
    """The graph's edges come first: they say the same of active and passive, and of a clause with no subject."""
    for edge in node.below:
        yield edge.relation, edge.node
    for edge in node.above:
        yield "^" + edge.relation, edge.node
    for child in node.children:
        if child.token.pos != "PUNCT":
            yield child.relation, child
    if node.parent is not None:
        yield "^" + node.relation, node.parent


def _may_be_value(node: Node, path: Path) -> bool:
    if node.mention is not None:
        return True
    if node.token.pos in _NOMINAL:
        return not node.token.tag.startswith(("W", "PREL", "PRF"))  # a relative pronoun's noun has an edge of its own
    return node.token.pos in ("VERB", "ADJ") and len(path) == 1 and not path[0].relation.startswith("^")


def rough_features(trigger: Trigger, node: Node, path: Path, wording: Wording) -> Features:
    """Few and quick, to rule out most candidates before they are looked at closely."""
    name, kind, route = trigger.event_class, wording.type_of(node), " ".join(step.relation for step in path)
    gap = node.position - trigger.node.position
    side = f"{gap < 0} {bucket(abs(gap), 2, 3, 5, 8, 14)}"
    return [
        "bias",
        route,
        f"{route}|{name}",
        f"{len(path)} {kind}",
        f"{name} {kind}",
        f"{side} {kind}",
        f"{node.relation} {kind}",
    ]


def argument_features(trigger: Trigger, node: Node, path: Path, wording: Wording) -> Features:
    name, start = trigger.event_class, trigger.node
    word, kind = f"{name} {trigger.word}", wording.type_of(node)
    is_passive = "Voice=Pass" in start.features or bool(start.dependents(PASSIVE_SUBJECT))
    use = start.token.pos + "/passive" * is_passive
    route = " ".join(step.relation for step in path) or ("itself" if node is start else "far")
    gap = node.position - start.position
    side = f"{'left' if gap < 0 else 'right'} {bucket(abs(gap), 2, 3, 5, 8, 14, 22)}"
    held = f"{node.relation} {kind}"
    features = ["bias", name, route, kind, held, f"{side} {use}", f"{len(path)} steps {kind}", f"{len(path)} {name}"]
    features += [f"{route}|{each}" for each in (kind, use, name, word, f"{name} {use}", f"{name} {kind}")]
    features += [f"{name}|{each}" for each in (kind, held, f"{side} {use}", f"{kind} {gap < 0} {len(path)}")]
    features += [f"{word}|{kind}", f"{word}|{node.relation} {gap < 0} {use}", f"{kind}|{side}"]
    features += [f"{each}is {view}" for view in wording.views(node) for each in ("", f"{name}|")]
    features += [f"case {each} {use}" for each in node.features if each.startswith("Case=")]
    voice = f"{start.token.tag} {_nearest_helper(trigger)}" if start.is_verb else "noun"
    features += [
        f"{voice}|{each}" for each in (route, f"{node.relation} {gap < 0}", f"{name} {gap < 0} {len(path) < 3}")
    ]
    features += _path_features(trigger, path, kind, route, wording)
    features += _neighbour_features(trigger, node, kind, wording)
    features += [f"{route}|{view} {use}" for view in wording.clusters(start)[1:]]
    features += [f"{min(len(path), 3)} {gap < 0}|{view}" for view in wording.clusters(node)[:1]]
    classes = sorted(each for each in node.features if each.startswith(OM)) if node.entity else []
    features += [f"{name}|a {local_name(each)} {min(len(path), 2)}" for each in classes]
    tops = [edge.node for edge in node.above if edge.relation == "is"]
    features += [f"{name}|described as {view}" for each in tops[:2] for view in wording.views(each)]
    features += [f"{name}|counted {min(len(path), 2)}" for each in node.children if each.token.pos == "NUM"]
    features += [f"{name}|{node.token.tag} {node.relation} {node.parent is not None and node.parent.parent is None}"]
    own = "".join(relation[0] for relation in ("subject", "object", "possessor", "+of", "of") if start.edges(relation))
    features += [f"own {own} {use}|{route}", f"own {own} {use}|{name} {held} {min(len(path), 2)}"]
    return features


def _path_features(trigger: Trigger, path: Path, kind: str, route: str, wording: Wording) -> Iterator[str]:
    if len(path) < 2:
        return
    name, first, last = trigger.event_class, path[0], path[-1]
    yield f"{first.relation}...{last.relation}|{name}"
    yield f"{first.relation}...{kind}"
    yield f"...{last.relation}|{name} {kind}"
    yield f"...{path[-2].relation} {last.relation}|{kind}"
    yield f"{first.relation} {path[1].relation}...|{name}"
    yield " ".join(f"{step.relation} {wording.type_of(step.node)}" for step in path)
    for view in wording.views(path[-2].node):
        yield f"{route}|via {view}"
        yield f"{view} {last.relation}|{name}"
    yield f"{route}|via {wording.word(first.node)}|{name}"
    yield from (f"through {wording.word(step.node)}" for step in path[:-1])


def _neighbour_features(trigger: Trigger, node: Node, kind: str, wording: Wording) -> Iterator[str]:
    """Word order, which still holds where the parser went wrong."""
    nodes, name = trigger.sentence.nodes, trigger.event_class
    low, high = sorted((node.position, trigger.node.position))
    between = nodes[low + 1 : high]
    is_left = node.position < trigger.node.position
    yield f"same between {bucket(sum(wording.type_of(each) == kind for each in between), 1, 2)} {kind} {is_left}"
    yield f"verbs between {bucket(sum(each.token.pos == 'VERB' for each in between), 1, 2)} {kind} {is_left}"
    if len(between) <= 3:
        yield f"between {is_left} {' '.join(each.token.tag for each in between)}|{trigger.node.token.tag} {kind}"
        yield f"between {is_left} {' '.join(map(wording.word, between))}|{name}"
    opener = _opener(node, nodes)
    closer = nodes[node.position + 1].token.tag if node.position + 1 < len(nodes) else "end"
    place = f"{is_left} {bucket(len(between), 3, 7)} {trigger.node.token.pos}"
    yield from (
        f"opened by {opener}|{each}"
        for each in (f"{place} {name}", f"{is_left} {name} {trigger.word}", f"{place} {kind}")
    )
    yield from (f"closed by {closer}|{each}" for each in (f"{place} {name}", f"{place} {kind}"))
    yield f"phrase {opener} {closer}|{place} {trigger.node.token.tag}"
    yield f"commas between {min(sum(each.token.text == ',' for each in between), 3)} {is_left} {kind}"
    links = (each for each in between[:12] if each.token.pos in ("ADP", "SCONJ", "CCONJ"))
    yield from dict.fromkeys(f"across {each.lemma} {is_left}" for each in links)
    if node.position:
        yield f"after {wording.word(nodes[node.position - 1])}|{kind}"
        yield f"after {wording.word(nodes[node.position - 1])}|{name}"
    if node.position + 1 < len(nodes):
        yield f"before {nodes[node.position + 1].token.tag}|{kind}"
    yield from (f"with {edge.relation} {wording.type_of(edge.node)}|{kind}" for edge in node.below[:4])
    if node.parent is not None:
        yield f"{node.relation} of {wording.type_of(node.parent)}|{kind}"


def _opener(node: Node, nodes: list[Node]) -> str:
    """The word before the phrase that the node ends."""
    for word in reversed(nodes[max(0, node.position - MAX_PHRASE) : node.position]):
        if word.token.pos not in _IN_PHRASE and word.token.text != "-":
            return word.token.text.lower() if word.token.pos in ("ADP", "PUNCT", "CCONJ", "PART") else word.token.pos
    return "start"


def _nearest_helper(trigger: Trigger) -> str:
    """The auxiliary that word order gives a verb. Parsers often lose it in a German passive."""
    nodes, position = trigger.sentence.nodes, trigger.node.position
    around = [*nodes[position + 1 : position + 2], *reversed(nodes[max(0, position - 2 * MAX_PHRASE) : position])]
    return next((word.lemma for word in around if word.token.pos == "AUX"), "")
