"""Finds axioms outside OWL 2 RL (OWL 2 Profiles, section 4.2), which the rules follow only in part."""

from collections.abc import Collection, Iterator
from dataclasses import dataclass

from ontomill.kb.query.names import Statement, statement
from ontomill.kb.reasoner.compiler import read_list
from ontomill.kb.reasoner.graphs import StoredGraph
from ontomill.kb.store.store import Store
from ontomill.kb.store.terms import THING, TYPE, Term, Triple, is_blank, is_iri, named, text_of

_SUB, _SUPER = "subclass", "superclass"

# The positions in which an axiom puts its subject and its object.
_AXIOMS = {
    "rdfs:subClassOf": ((_SUB,), (_SUPER,)),
    "owl:equivalentClass": ((_SUB, _SUPER), (_SUB, _SUPER)),
    "owl:disjointWith": ((_SUB,), (_SUB,)),
    "rdfs:domain": ((), (_SUPER,)),
    "rdfs:range": ((), (_SUPER,)),
    "owl:hasKey": ((_SUB,), ()),
}
# The positions in which each kind of class expression is allowed.
_EXPRESSIONS = {
    "intersectionOf": (_SUB, _SUPER),
    "unionOf": (_SUB,),
    "oneOf": (_SUB,),
    "someValuesFrom": (_SUB,),
    "complementOf": (_SUPER,),
    "allValuesFrom": (_SUPER,),
    "maxCardinality": (_SUPER,),
    "maxQualifiedCardinality": (_SUPER,),
    **dict.fromkeys(("minCardinality", "minQualifiedCardinality", "cardinality", "qualifiedCardinality"), ()),
    **dict.fromkeys(("hasSelf", "withRestrictions", "datatypeComplementOf"), ()),
}
_NEVER_ALLOWED = {
    (named("owl:disjointUnionOf"), None): "owl:disjointUnionOf",
    (TYPE, named("owl:ReflexiveProperty")): "a reflexive property",
    (TYPE, "<http://www.w3.org/2003/11/swrl#Imp>"): "a SWRL rule",
}
_MAX_NESTING = 50


@dataclass(frozen=True)
class OutsideProfile:
    statement: Statement
    reason: str

    def __str__(self) -> str:
        axiom = f"{self.statement.subject.label} {self.statement.predicate.label} {self.statement.object.label}"
        return f"outside OWL 2 RL, so not fully used ({self.reason}): {axiom}"


def outside_profile(store: Store, graphs: Collection[str] | None = None) -> list[OutsideProfile]:
    """Among the axioms that these graphs state; by default, all."""
    wanted = None if graphs is None else set(graphs)
    reasons: dict[Triple, str] = {}
    for axiom, reason in _faults(store):
        if any(wanted is None or text_of(graph) in wanted for graph in store.graphs_with(axiom)):
            reasons.setdefault(axiom, reason)
    return [OutsideProfile(statement(store, axiom), reason) for axiom, reason in sorted(reasons.items())]


def _faults(store: Store) -> Iterator[tuple[Triple, str]]:
    for (predicate, value), reason in _NEVER_ALLOWED.items():
        yield from ((axiom, reason) for axiom in store.match((None, predicate, value)))
    for name, (subject_positions, object_positions) in _AXIOMS.items():
        for axiom in store.match((None, named(name), None)):
            for node, positions in ((axiom[0], subject_positions), (axiom[2], object_positions)):
                yield from ((axiom, fault) for position in positions for fault in _class_faults(store, node, position))
    for kind in _EXPRESSIONS:  # a named class with a definition of its own is equivalent to it
        for axiom in store.match((None, named(f"owl:{kind}"), None)):
            for position in (_SUB, _SUPER) if is_iri(axiom[0]) else ():
                yield from ((axiom, fault) for fault in _expression_faults(store, kind, axiom[2], position, ()))
    expressions = {triple[0] for kind in _EXPRESSIONS for triple in store.match((None, named(f"owl:{kind}"), None))}
    for expression in expressions:
        for fault in _class_faults(store, expression, _SUPER):
            yield from ((axiom, fault) for axiom in store.match((None, TYPE, expression)))


def _class_faults(store: Store, node: Term, position: str, outer: tuple[Term, ...] = ()) -> Iterator[str]:
    if node == THING and position == _SUB and not outer:
        yield "owl:Thing as a subclass"
    if is_blank(node) and node not in outer and len(outer) < _MAX_NESTING:
        for _, predicate, value in store.match((node, None, None)):
            kind = text_of(predicate).rpartition("#")[2]
            if kind in _EXPRESSIONS and predicate == named(f"owl:{kind}"):
                yield from _expression_faults(store, kind, value, position, (*outer, node))


def _expression_faults(store: Store, kind: str, value: Term, position: str, outer: tuple[Term, ...]) -> Iterator[str]:
    if position not in _EXPRESSIONS[kind]:
        yield f"owl:{kind} in a {position}" if _EXPRESSIONS[kind] else f"owl:{kind}"
    elif kind.startswith("max") and text_of(value) not in ("0", "1"):
        yield f"owl:{kind} above 1"
    elif kind in ("intersectionOf", "unionOf"):
        for member in read_list(value, StoredGraph(store.oxigraph))[0]:
            yield from _class_faults(store, member, position, (*outer, value))
    else:
        yield from _class_faults(store, value, _SUB if kind == "complementOf" else position, (*outer, kind))
