"""Rules about individuals, each compiled from some axioms, and their evaluation in both directions."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator
from dataclasses import dataclass, field
from itertools import islice

from ontomill.kb.reasoner import equality
from ontomill.kb.reasoner.computed import COMPUTED
from ontomill.kb.reasoner.graphs import Graph, by_predicate, grouped
from ontomill.kb.reasoner.joins import Atom, Join, is_variable
from ontomill.kb.store.terms import SAME_AS, THING, TYPE, Term, Triple, is_iri, is_resource, named
from ontomill.model.errors import InputError

MAX_TRIPLES_PER_CHANGE = 20_000_000

_GATHERED_AT_ONCE = 100_000
REFLEXIVE = frozenset(
    map(named, ("owl:sameAs", "owl:equivalentClass", "owl:equivalentProperty", "rdfs:subClassOf", "rdfs:subPropertyOf"))
)
_DENSE = {"prp-trp", "scm-sco", "scm-spo"}  # the rules that amount to transitivity
_LOOKUP_COST = 4  # looking one term up costs about as much as reading this many triples in a row
_Key = tuple[Term | None, Term | None]  # an atom's predicate and object, where they are constants


@dataclass(frozen=True, order=True)
class Inference:
    name: str  # as in the OWL 2 RL rule tables
    axioms: tuple[Triple, ...]  # the rule holds while these do
    body: tuple[Atom, ...]
    head: tuple[Atom, ...]  # one atom; none if matching the body is a contradiction
    _joins: dict[int | str, Join] = field(default_factory=dict, init=False, compare=False, repr=False)

    def conclusions(self, graph: Graph) -> Iterator[Triple]:
        """Everything that the rule concludes from the whole graph."""
        join = self._join("all", self.body, None)
        return map(join.reader(self.head[0]), join.rows(graph))

    def conclusions_using(self, position: int, triples: Iterable[Triple], graph: Graph) -> Iterator[Triple]:
        """What follows when one of `triples` is the body atom at `position`."""
        join = self._join(position, self.body[:position] + self.body[position + 1 :], self.body[position])
        is_dense = self.name in _DENSE and [len(set(atom)) for atom in self.body] == [3, 3]
        rows = join.distinct_rows(graph, triples, self.head[0]) if is_dense else join.rows(graph, triples)
        return map(join.reader(self.head[0]), rows)

    def premises(self, graph: Graph, conclusion: Triple | None = None) -> Iterator[tuple[Triple, ...]]:
        """Each match of the body; with a conclusion, each that leads to it."""
        join = self._join("head", self.body, self.head[0]) if conclusion else self._join("all", self.body, None)
        for row in join.rows(graph, [conclusion or ()]):
            yield tuple(join.reader(atom)(row) for atom in self.body if atom[1] not in COMPUTED)

    def _join(self, purpose: int | str, atoms: tuple[Atom, ...], seed: Atom | None) -> Join:
        if purpose not in self._joins:
            self._joins[purpose] = Join(atoms, seed, self.head)
        return self._joins[purpose]


class RuleIndex:
    """Finds the rules that a triple can take part in, or follow from."""

    def __init__(self, rules: Iterable[Inference]) -> None:
        self.rules = {rule: rule for rule in rules}
        self._by_body: dict[_Key, list[tuple[Inference, int]]] = defaultdict(list)
        self._by_head: dict[_Key, list[Inference]] = defaultdict(list)
        self._by_axiom: dict[Triple, list[Inference]] = defaultdict(list)
        for rule in self.rules:
            self._by_head[_key(rule.head[0])].append(rule)
            for position, atom in enumerate(() if rule.name in equality.RULES else rule.body):
                self._by_body[_key(atom)].append((rule, position))
            for axiom in rule.axioms:
                self._by_axiom[axiom].append(rule)
        self._keyed_by_object = {predicate for predicate, value in self._by_body if value}

    def compiled_from(self, triples: set[Triple]) -> set[Inference]:
        return {rule for axiom in triples & self._by_axiom.keys() for rule in self._by_axiom[axiom]}

    def consequences(self, triples: Collection[Triple], graph: Graph) -> set[Triple]:
        """What follows in one step from `triples`, which are in the graph, and the rest of it; by equality, more."""
        found: set[Triple] = set()
        gather(found, equality.equal_triples(triples, graph))
        for key, group in self._groups(triples):
            for rule, position in self._by_body.get(key, ()):
                gather(found, rule.conclusions_using(position, _candidates(rule, position, group, graph), graph))
        return found

    def _groups(self, triples: Collection[Triple]) -> Iterator[tuple[_Key, Collection[Triple]]]:
        yield (None, None), triples
        for predicate, group in by_predicate(triples).items():
            yield (predicate, None), group
            if predicate in self._keyed_by_object:
                for value, subgroup in grouped(group, 2).items():
                    yield (predicate, value), subgroup

    def derivations(self, triple: Triple, graph: Graph) -> Iterator[tuple[Inference, tuple[Triple, ...]]]:
        """Each way in which the triple follows from the graph in one step."""
        return ((rule, premises) for rule in self.concluding(triple) for premises in rule.premises(graph, triple))

    def concluding(self, triple: Triple) -> Iterator[Inference]:
        subject, predicate, value = triple
        for key in ((predicate, value), (predicate, None), (None, None)) if is_worth_inferring(triple) else ():
            for rule in self._by_head.get(key, ()):
                if is_variable(rule.head[0][0]) or rule.head[0][0] == subject:
                    yield rule


def gather(found: set[Triple], conclusions: Iterator[Triple]) -> None:
    """A few axioms can make the closure quadratic in the facts, and that must not take all memory first."""
    while some := list(islice(conclusions, _GATHERED_AT_ONCE)):
        found.update(some)
        refuse_explosion(len(found))


def refuse_explosion(triples: int) -> None:
    if triples > MAX_TRIPLES_PER_CHANGE:
        raise InputError(
            f"This change involves more than {MAX_TRIPLES_PER_CHANGE:,} stated and inferred triples. Load it in "
            "parts, or look for a long transitive chain, or a key that makes many things the same."
        )


def is_worth_inferring(triple: Triple) -> bool:
    """Legal RDF, and no tautology."""
    subject, predicate, value = triple
    if predicate in REFLEXIVE and (subject == value or (predicate == SAME_AS and not is_resource(value))):
        return False
    return is_resource(subject) and is_iri(predicate) and (value != THING or predicate != TYPE)


def _key(atom: Atom) -> _Key:
    _, predicate, value = atom
    return (None, None) if is_variable(predicate) else (predicate, None if is_variable(value) else value)


def _candidates(rule: Inference, position: int, triples: Collection[Triple], graph: Graph) -> Collection[Triple]:
    """Drops triples that cannot join with a much rarer atom. Else each would be looked up under `owl:sameAs`."""
    seed = rule.body[position]
    if not is_variable(seed[0]):
        triples = [triple for triple in triples if triple[0] == seed[0]]
    for other in rule.body[:position] + rule.body[position + 1 :]:
        shared = next((term for term in other if is_variable(term) and term in seed), None)
        if shared and not is_variable(other[1]) and other[1] not in COMPUTED:
            few = len(triples) // _LOOKUP_COST + 1
            partners = list(islice(graph.match((None, *_key(other))), few))
            if len(partners) < few:
                here, there = seed.index(shared), other.index(shared)
                terms = {partner[there] for partner in partners}
                triples = [triple for triple in triples if triple[here] in terms] if terms else []
    return triples
