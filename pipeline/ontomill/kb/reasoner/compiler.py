"""Fills the OWL 2 RL templates with the axioms that a graph holds."""

from collections.abc import Container, Iterable, Iterator, Mapping
from dataclasses import replace
from functools import lru_cache
from itertools import combinations

from ontomill.kb.reasoner import owl_rl
from ontomill.kb.reasoner.computed import COMPUTED, OUTSIDE, WITHIN
from ontomill.kb.reasoner.datatypes import DATATYPES, is_datatype
from ontomill.kb.reasoner.graphs import Graph
from ontomill.kb.reasoner.hierarchy import implied_axioms
from ontomill.kb.reasoner.joins import Atom, Join, is_variable
from ontomill.kb.reasoner.rules import Inference
from ontomill.kb.store.terms import SAME_AS, THING, TYPE, Term, Triple, is_blank, named
from ontomill.model.errors import InputError

MAX_LIST_MEMBERS = 1000
MAX_RULE_CONDITIONS = 100  # of a chain, an intersection or a key

FIRST, REST, NIL = named("rdf:first"), named("rdf:rest"), named("rdf:nil")
_INVERSE_OF = named("owl:inverseOf")
_CACHED_TEMPLATES = 1000
_PROPERTY_KINDS = (named("owl:ObjectProperty"), named("owl:DatatypeProperty"))
_REFLEXIVE_OVER = {
    **dict.fromkeys(map(named, ("rdfs:subClassOf", "owl:equivalentClass")), (named("owl:Class"),)),
    **dict.fromkeys(map(named, ("rdfs:subPropertyOf", "owl:equivalentProperty")), _PROPERTY_KINDS),
}
_DATATYPE_RULES = [
    Inference("dt-type2", (), (("?x", SAME_AS, "?v"), ("?v", WITHIN, datatype)), (("?x", TYPE, datatype),))
    for datatype in (*DATATYPES, named("rdfs:Literal"))
]


def inference_rules(graph: Graph) -> list[Inference]:
    filled = _fill(owl_rl.INFERENCES, graph, implied_axioms(graph))
    return sorted({*filled, *_fill_lists(graph), *_DATATYPE_RULES})


def contradiction_rules(graph: Graph) -> list[Inference]:
    return sorted({*_fill(owl_rl.CONTRADICTIONS, graph), *_pairwise_disjoint(graph)})


def any_axiom(triples: Iterable[Triple]) -> bool:
    """Whether these triples can change the inference rules."""
    return any(
        value in _AXIOM_CLASSES if predicate == TYPE else predicate in _AXIOM_PREDICATES
        for _, predicate, value in triples
    )


def _fill(templates: Iterable[tuple[str, str]], graph: Graph, implied: Container[Triple] = ()) -> Iterator[Inference]:
    for name, template in templates:
        pattern, _, rest = template.partition("|")
        for bindings, axioms in matches(pattern, graph):
            if len(axioms) == 1 and axioms[0] in implied:
                continue
            for rule in _rules(name, rest, bindings, axioms, graph):
                yield from _with_reflexive_forms(rule) if axioms else [rule]


def _fill_lists(graph: Graph) -> Iterator[Inference]:
    for name, pattern, template in owl_rl.LIST_INFERENCES:
        for bindings, axioms in matches(pattern, graph):
            members, cells = read_list(bindings["?list"], graph)
            if len(members) > MAX_LIST_MEMBERS:
                raise InputError(
                    f"The axiom {' '.join(axioms[0][:2])} lists more than {MAX_LIST_MEMBERS:,} members. "
                    "Split it, or state each member's class or superclass instead."
                )
            variables = {f"?member{number}": member for number, member in enumerate(members)}
            bindings, axioms = bindings | variables, axioms + cells
            for text in template(list(variables)) if members else ():
                yield from _rules(name, text, bindings, axioms, graph)


def _pairwise_disjoint(graph: Graph) -> Iterator[Inference]:
    """Only members in use are paired, which keeps a long list cheap."""
    for name, pattern, template in owl_rl.PAIRWISE_CONTRADICTIONS:
        for bindings, axioms in matches(pattern, graph):
            members = read_list(bindings["?list"], graph)[0]
            used = (one for one in members if is_blank(one) or _is_used(one, graph))
            for first, second in combinations(used, 2):
                yield from _rules(name, template, {"?first": first, "?second": second}, axioms, graph)


def _is_used(term: Term, graph: Graph) -> bool:
    return any(graph.match((None, TYPE, term))) or any(graph.match((None, term, None)))


def matches(pattern: str, graph: Graph) -> Iterator[tuple[dict[Term, Term], tuple[Triple, ...]]]:
    """The bindings and the triples of each match of a pattern in the templates' notation."""
    atoms = _atoms(pattern)
    join = Join(atoms)
    readers = [join.reader(atom) for atom in atoms if atom[1] not in COMPUTED]
    for row in join.rows(graph):
        yield join.bindings(row), tuple(read(row) for read in readers)


def read_list(node: Term, graph: Graph) -> tuple[list[Term], tuple[Triple, ...]]:
    """An RDF list's members and its triples; nothing if it is broken. Of members that are `owl:sameAs`, one will do."""
    members: list[Term] = []
    cells: dict[Triple, None] = {}
    while node != NIL:
        first, rest = (min(graph.match((node, predicate, None)), default=None) for predicate in (FIRST, REST))
        if not first or not rest or rest in cells:
            return [], ()
        members.append(first[2])
        cells |= {first: None, rest: None}
        node = rest[2]
    return members, tuple(cells)


@lru_cache(_CACHED_TEMPLATES)
def _atoms(text: str) -> tuple[Atom, ...]:
    terms = [_term(word) for word in text.split() if word not in (".", "false")]
    return tuple(zip(terms[0::3], terms[1::3], terms[2::3], strict=True))


def _term(word: str) -> Term:
    if word.isdigit():
        return f'"{word}"^^{named("xsd:integer")}'  # the store keeps every kind of integer as this one
    return word if is_variable(word) or word in COMPUTED else TYPE if word == "a" else named(word)


def _rules(
    name: str, text: str, bindings: Mapping[Term, Term], axioms: tuple[Triple, ...], graph: Graph
) -> Iterator[Inference]:
    body_text, head_text = text.split("|")
    body, body_inverses = _substitute(body_text, bindings, graph)
    heads, head_inverses = _substitute(head_text, bindings, graph)
    axioms += tuple(inverse for inverse in dict.fromkeys(body_inverses + head_inverses) if inverse not in axioms)
    kept = _with_tests_computed(body)
    if len(kept) > MAX_RULE_CONDITIONS:
        raise InputError(f"The axiom {' '.join(axioms[0][:2])} has more than {MAX_RULE_CONDITIONS} parts. Split it.")
    if not heads and all(is_variable(value) or value in DATATYPES for _, test, value in kept if test == OUTSIDE):
        yield Inference(name, axioms, kept, ())
    for head in heads:
        if head not in kept and not _is_test(head):
            yield Inference(name, axioms, kept, (head,))


def _with_reflexive_forms(rule: Inference) -> Iterator[Inference]:
    """For an axiom about `rdfs:subClassOf` itself, or the like: every class is its own subclass, though unstored."""
    yield rule
    for atom in rule.body:
        variable, other = sorted(atom[::2], key=is_variable, reverse=True)
        for kind in _REFLEXIVE_OVER.get(atom[1], ()) if is_variable(variable) else ():
            body = [(other, TYPE, kind) if each == atom else each for each in rule.body]
            yield replace(rule, body=_renamed(body, variable, other), head=_renamed(rule.head, variable, other))


def _renamed(atoms: Iterable[Atom], old: Term, new: Term) -> tuple[Atom, ...]:
    return tuple((new if s == old else s, p, new if o == old else o) for s, p, o in atoms)


def _substitute(text: str, bindings: Mapping[Term, Term], graph: Graph) -> tuple[list[Atom], list[Triple]]:
    """A blank node cannot be a predicate, so `x [owl:inverseOf p] y` becomes `y p x`. Also returns such inverses."""
    atoms, inverses = [], []
    for atom in _atoms(text):
        subject, predicate, value = (bindings.get(term, term) for term in atom)
        if is_blank(predicate) and (inverse := min(graph.match((predicate, _INVERSE_OF, None)), default=None)):
            subject, predicate, value = value, inverse[2], subject
            inverses.append(inverse)
        atoms.append((subject, predicate, value))
    return atoms, inverses


def _is_test(atom: Atom) -> bool:
    """Membership of `owl:Thing` or of a datatype is never stored: the term itself shows it."""
    return atom[1] == TYPE and (atom[2] == THING or is_datatype(atom[2]))


def _with_tests_computed(body: list[Atom]) -> tuple[Atom, ...]:
    bound = {term for atom in body if not _is_test(atom) for term in atom if is_variable(term)}
    tests = [atom for atom in body if _is_test(atom) and atom[0] in bound]
    stored = [atom for atom in dict.fromkeys(body) if atom not in tests]
    return (*stored, *((variable, WITHIN, kind) for variable, _, kind in tests if kind != THING))


_AXIOM_ATOMS = [
    *(atom for _, template in owl_rl.INFERENCES for atom in _atoms(template.partition("|")[0])),
    *(atom for _, pattern, _ in owl_rl.LIST_INFERENCES for atom in _atoms(pattern)),
]
_AXIOM_PREDICATES = {FIRST, REST} | {predicate for _, predicate, _ in _AXIOM_ATOMS}
_AXIOM_CLASSES = {value for _, predicate, value in _AXIOM_ATOMS if predicate == TYPE}
