"""Keeps a graph closed under its own axioms: semi-naive evaluation to add, delete-and-rederive to withdraw.

A rule stands or falls with the axioms that it was compiled from, so a change of ontology is handled as any other.
"""

from collections.abc import Callable, Iterable
from dataclasses import dataclass

from ontomill.kb.reasoner import equality
from ontomill.kb.reasoner.compiler import any_axiom, inference_rules
from ontomill.kb.reasoner.graphs import Graph, by_predicate
from ontomill.kb.reasoner.growth import refuse_foreseeable_explosion
from ontomill.kb.reasoner.rules import Inference, RuleIndex, gather, is_worth_inferring, refuse_explosion
from ontomill.kb.store.terms import Triple


@dataclass(frozen=True)
class ClosureChange:
    gained: set[Triple]
    listed: list[Triple]  # the same, in an order that is several times as quick to pass over
    lost: set[Triple]
    rules: RuleIndex  # those of the new closure


def update_closure(
    graph: Graph, rules: RuleIndex, added: set[Triple], removed: set[Triple], is_stated: Callable[[Triple], bool]
) -> ClosureChange:
    """`graph` is closed under `rules`, and is changed in place. `is_stated` answers for the state after the change."""
    doubted, fallen = _overdelete(graph, rules, removed, is_stated)
    graph.remove(doubted)
    if fallen:
        rules = RuleIndex(rule for rule in rules.rules if rule not in fallen)
    seeds = added | _rederived(graph, rules, doubted) if doubted else added
    gained, listed, rules = _saturate(graph, rules, seeds, recompile=any_axiom(doubted))
    lost = doubted - gained
    gained -= doubted
    return ClosureChange(gained, [one for one in listed if one not in doubted] if doubted else listed, lost, rules)


def _overdelete(
    graph: Graph, rules: RuleIndex, removed: set[Triple], is_stated: Callable[[Triple], bool]
) -> tuple[set[Triple], set[Inference]]:
    """Every unstated triple, and every rule, that the removed triples had any part in."""
    seen = set(removed)
    doubted: set[Triple] = set()
    fallen: set[Inference] = set()
    candidates = removed
    while frontier := {triple for triple in candidates if not is_stated(triple)}:
        doubted |= frontier
        falling = rules.compiled_from(frontier) - fallen
        fallen |= falling
        found = rules.consequences(frontier, graph) | _conclusions(falling, graph)
        candidates = set(filter(is_worth_inferring, found - seen))
        seen |= candidates
    return doubted, fallen


def _rederived(graph: Graph, rules: RuleIndex, doubted: set[Triple]) -> set[Triple]:
    """Those that still follow from what is left."""
    equal = equality.equal_triples(equality.links_around(doubted, graph), graph)
    found = set(filter(is_worth_inferring, doubted.intersection(equal)))
    for triple in doubted - found:
        others = (rule for rule in rules.concluding(triple) if rule.name not in equality.RULES)
        if any(True for rule in others for _ in rule.premises(graph, triple)):
            found.add(triple)
    return found


def _saturate(
    graph: Graph, rules: RuleIndex, seeds: set[Triple], recompile: bool
) -> tuple[set[Triple], list[Triple], RuleIndex]:
    gained: set[Triple] = set()
    listed: list[Triple] = []
    frontier = graph.add(seeds)
    stated = by_predicate(frontier)
    refuse_foreseeable_explosion(rules.rules, stated)
    while frontier or recompile:
        gained.update(frontier)
        listed += frontier
        refuse_explosion(len(gained))
        found = rules.consequences(frontier, graph)
        if recompile or any_axiom(frontier):
            known = rules.rules
            rules = RuleIndex(known.get(rule, rule) for rule in inference_rules(graph))
            new_rules = rules.rules.keys() - known.keys()
            refuse_foreseeable_explosion(new_rules, stated)
            found |= _conclusions(new_rules, graph)
            recompile = False
        frontier = graph.add(set(filter(is_worth_inferring, found - gained)))
    return gained, listed, rules


def _conclusions(rules: Iterable[Inference], graph: Graph) -> set[Triple]:
    found: set[Triple] = set()
    for rule in rules:
        gather(found, rule.conclusions(graph))
    return found
