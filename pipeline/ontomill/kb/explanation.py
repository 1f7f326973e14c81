"""Proofs, found by running the rules backwards. Nothing about inference is stored."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice, product

from ontomill.errors import OntomillError
from ontomill.kb.names import Statement, fold, meanings, resolve, statement
from ontomill.kb.reasoner.compiler import FIRST, REST
from ontomill.kb.reasoner.graphs import StoredGraph
from ontomill.kb.reasoner.rules import Rule
from ontomill.kb.sources import Source, Support, claims, support
from ontomill.kb.store import Store
from ontomill.kb.terms import TYPE, Term, Triple, is_literal, text_of

MAX_PROOF_DEPTH = 100
_MAX_ALTERNATIVES = 5  # derivations shown for one statement
_DERIVATIONS_TRIED = 200  # in the search for alternatives
_ALTERNATIVES_DEPTH = 2  # further from the root, one derivation is enough

_Step = tuple[Rule, tuple[Triple, ...]]


@dataclass(frozen=True)
class Derivation:
    rule: str  # its name in the OWL 2 RL rule tables
    premises: tuple["Proof", ...]
    axioms: tuple["Proof", ...]


@dataclass(frozen=True)
class Proof:
    """Why a statement holds: where it is stated, how it follows, or both."""

    statement: Statement
    sources: tuple[Source, ...]
    source_count: int  # documents and graphs that state it, listed or not
    independent_count: int  # the same, with near-copies counted once
    derivations: tuple[Derivation, ...]


def explain(store: Store, subject: str, predicate: str, value: str, max_sources: int | None = None) -> list[Proof]:
    """A proof for each statement that holds and that the three names can mean. Empty if there is none."""
    prover = Prover(store, max_sources)
    return [prover.proof(triple) for triple in _readings(store, subject, predicate, value) if any(store.match(triple))]


def held_back(store: Store, subject: str, predicate: str, value: str) -> list[Source]:
    """Evidence that speaks of the statement without asserting it: negated, hedged, doubtful and so on."""
    found = (source for triple in _readings(store, subject, predicate, value) for source in claims(store, triple))
    return [source for source in found if source.status != "asserted"]


def _readings(store: Store, subject: str, predicate: str, value: str) -> Iterator[Triple]:
    for subject_term, predicate_term in product(resolve(store, subject), resolve(store, predicate)):
        values = _literals(store, subject_term, predicate_term, value) or meanings(store, value)
        yield from ((subject_term, predicate_term, term) for term in values)


def _literals(store: Store, subject: Term, predicate: Term, text: str) -> list[Term]:
    values = store.objects(subject, predicate)
    return sorted(value for value in values if is_literal(value) and fold(text_of(value)) == fold(text))


class Prover:
    """Iterative deepening finds the shallowest derivation, which cannot be circular."""

    def __init__(self, store: Store, max_sources: int | None = None) -> None:
        self._store = store
        self._graph = StoredGraph(store.oxigraph)
        self._max_sources = max_sources
        self._steps: dict[Triple, _Step] = {}
        self._depths: dict[Triple, int] = {}  # of a proof that was found; 0 for what is stated
        self._failed_at: dict[Triple, int] = {}
        self._supports: dict[Triple, Support] = {}
        self._plain_proofs: dict[Triple, Proof] = {}

    def proof(self, triple: Triple, ancestors: tuple[Triple, ...] = ()) -> Proof:
        """With the other ways in which it follows, since each may lead to other sources."""
        if triple[1] == TYPE or len(ancestors) >= _ALTERNATIVES_DEPTH:
            return self.plain_proof(triple)
        path = (*ancestors, triple)
        derivations = tuple(
            Derivation(
                rule.name, tuple(self.proof(premise, path) for premise in premises), self.axiom_proofs(rule.axioms)
            )
            for rule, premises in islice(self._alternatives(triple, path), _MAX_ALTERNATIVES)
        )
        if not derivations and self._depth(triple):
            return self.plain_proof(triple)
        return self._assembled(triple, derivations)

    def plain_proof(self, triple: Triple) -> Proof:
        """One shallowest proof."""
        if triple not in self._plain_proofs:
            derivations = []
            if self._depth(triple):
                rule, premises = self._steps[triple]
                derivations.append(
                    Derivation(rule.name, tuple(map(self.plain_proof, premises)), self.axiom_proofs(rule.axioms))
                )
            self._plain_proofs[triple] = self._assembled(triple, tuple(derivations))
        return self._plain_proofs[triple]

    def axiom_proofs(self, axioms: tuple[Triple, ...]) -> tuple[Proof, ...]:
        """A list is shown whole where its head is, so its cells are left out."""
        return tuple(self.plain_proof(axiom) for axiom in axioms if axiom[1] not in (FIRST, REST))

    def _assembled(self, triple: Triple, derivations: tuple[Derivation, ...]) -> Proof:
        if triple not in self._supports:
            is_stated = self._depth(triple) == 0
            self._supports[triple] = support(self._store, triple, self._max_sources) if is_stated else Support()
        found = self._supports[triple]
        return Proof(statement(self._store, triple), found.sources, found.graphs, found.independent, derivations)

    def _alternatives(self, triple: Triple, path: tuple[Triple, ...]) -> Iterator[_Step]:
        """The shallowest derivation, then those that come straight from other stated facts."""
        best = self._steps[triple] if self._depth(triple) else None
        if best and not set(best[1]).intersection(path):
            yield best
        seen = {best[1]} if best else set()
        for rule, premises in sorted(islice(self._derivations(triple), _DERIVATIONS_TRIED)):
            if premises not in seen and all(one not in path and self._provable(one, 0) for one in premises):
                seen.add(premises)
                yield rule, premises

    def _derivations(self, triple: Triple) -> Iterator[_Step]:
        return self._store.rules.derivations(triple, self._graph)

    def _depth(self, triple: Triple) -> int:
        if not any(self._provable(triple, depth) for depth in range(MAX_PROOF_DEPTH + 1)):
            raise OntomillError(f"The proof is more than {MAX_PROOF_DEPTH} steps deep. Explain a fact on its way.")
        return self._depths[triple]

    def _provable(self, triple: Triple, depth: int) -> bool:
        if triple not in self._depths and triple not in self._failed_at:
            (self._depths if self._store.is_stated(triple) else self._failed_at)[triple] = 0
        if triple in self._depths:
            return self._depths[triple] <= depth
        for allowed in range(self._failed_at[triple] + 1, depth + 1):
            for rule, premises in self._derivations(triple):
                if all(self._provable(needed, allowed - 1) for needed in (*premises, *rule.axioms)):
                    self._steps[triple], self._depths[triple] = (rule, premises), allowed
                    return True
            self._failed_at[triple] = allowed
        return False
