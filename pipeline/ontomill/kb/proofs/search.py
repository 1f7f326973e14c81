"""Runs the rules backwards from a triple. Iterative deepening finds a shallow derivation, which cannot be circular."""

from collections import deque

from ontomill.kb.reasoner.graphs import StoredGraph
from ontomill.kb.reasoner.rules import Inference
from ontomill.kb.store.store import Store
from ontomill.kb.store.terms import Term, Triple
from ontomill.model.errors import OntomillError

MAX_PROOF_DEPTH = 100
MAX_PROOF_ATTEMPTS = 1_000_000  # premises looked at for one triple
_TRANSITIVITY = "prp-trp"

Step = tuple[Inference, tuple[Triple, ...]]


class ProofSearch:
    def __init__(self, store: Store) -> None:
        self._store = store
        self._graph = StoredGraph(store.oxigraph)
        self._steps: dict[Triple, Step] = {}
        self._depths: dict[Triple, int] = {}  # of a proof that was found; 0 for what is stated
        self._failed_at: dict[Triple, int] = {}
        self._links: dict[tuple[Triple, int], bool] = {}
        self._attempts = 0

    def best_step(self, triple: Triple) -> Step | None:
        """The last step of a proof of a triple that holds. None if it is stated."""
        self._attempts = 0
        if not self._provable(triple, MAX_PROOF_DEPTH):
            raise OntomillError(f"The proof is more than {MAX_PROOF_DEPTH} steps deep. Explain a fact on its way.")
        return self._steps.get(triple)

    def _provable(self, triple: Triple, depth: int) -> bool:
        self._attempts += 1
        if self._attempts > MAX_PROOF_ATTEMPTS:
            raise OntomillError("This holds, but its proof is too hard to find. Explain a fact on its way.")
        if triple not in self._depths and triple not in self._failed_at:
            (self._depths if self._store.is_stated(triple) else self._failed_at)[triple] = 0
        if triple in self._depths:
            return self._depths[triple] <= depth
        for allowed in range(self._failed_at[triple] + 1, depth + 1):
            if step := self._plain_step(triple, allowed - 1) or self._transitive_step(triple, allowed - 1):
                self._steps[triple], self._depths[triple] = step, allowed
                return True
            self._failed_at[triple] = allowed
        return False

    def _all_provable(self, triples: tuple[Triple, ...], depth: int) -> bool:
        return all(self._provable(triple, depth) for triple in triples)

    def _plain_step(self, triple: Triple, depth: int) -> Step | None:
        """One whose premises have proofs within `depth`."""
        for rule in self._store.rules.concluding(triple):
            for premises in rule.premises(self._graph, triple) if rule.name != _TRANSITIVITY else ():
                if self._all_provable(premises + rule.axioms, depth):
                    return rule, premises
        return None

    def _transitive_step(self, triple: Triple, depth: int) -> Step | None:
        """A whole chain as one step: that reads better than halves of halves, and is far quicker to find."""
        for rule in self._store.rules.concluding(triple):
            if rule.name == _TRANSITIVITY and self._all_provable(rule.axioms, depth):
                chain = self._shortest_chain(triple, depth)
                return (rule, chain) if chain else None
        return None

    def _shortest_chain(self, triple: Triple, depth: int) -> tuple[Triple, ...]:
        start, predicate, goal = triple
        between = self._store.objects(start, predicate)
        ahead = {goal, *(term for term in between if any(self._store.match((term, predicate, goal))))}
        waiting: deque[tuple[Term, tuple[Triple, ...]]] = deque([(start, ())])
        while waiting:
            here, chain = waiting.popleft()
            for there in sorted(ahead.intersection(self._store.objects(here, predicate))):
                if self._is_link(link := (here, predicate, there), depth):
                    if there == goal:
                        return (*chain, link)
                    ahead.remove(there)
                    waiting.append((there, (*chain, link)))
        return ()

    def _is_link(self, triple: Triple, depth: int) -> bool:
        """Whether it has a proof within `depth` that does not end in transitivity."""
        if (triple, depth) not in self._links:
            self._links[triple, depth] = self._provable(triple, 0) or bool(
                depth and self._plain_step(triple, depth - 1) and self._provable(triple, depth)
            )
        return self._links[triple, depth]
