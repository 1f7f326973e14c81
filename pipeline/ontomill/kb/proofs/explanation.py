"""Proofs, found by running the rules backwards. Nothing about inference is stored."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import islice, product

from ontomill.kb.analysis.copies import stories
from ontomill.kb.proofs.decisions import Decision, decisions_about, ending, identity_decisions, post_sources
from ontomill.kb.proofs.search import ProofSearch, Step
from ontomill.kb.proofs.sources import Source, Support, support, unasserted_claims
from ontomill.kb.query.effort import Effort
from ontomill.kb.query.names import Statement, fold, meanings, resolve, statement
from ontomill.kb.reasoner.compiler import FIRST, REST
from ontomill.kb.reasoner.graphs import StoredGraph
from ontomill.kb.store.counting import FUSED
from ontomill.kb.store.store import Store
from ontomill.kb.store.terms import TYPE, Term, Triple, is_iri, is_literal, named, text_of

_HOLDER, _SUBPROPERTY_OF = named("om:holder"), named("rdfs:subPropertyOf")
_MAX_ALTERNATIVES = 5  # derivations shown for one statement
_DERIVATIONS_TRIED = 200  # in the search for alternatives
_ALTERNATIVES_DEPTH = 2  # further from the root, one derivation is enough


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
    decisions: tuple[Decision, ...] = ()  # of fusion, by which a page's statement became this one


def explain(
    store: Store, subject: str, predicate: str, value: str, max_sources: int | None = None, most_read: int | None = None
) -> list[Proof]:
    """A proof for each statement that holds and that the three names can mean. Empty if there is none.

    A count of sources above `most_read` only says that there are more than that.
    """
    prover = Prover(store, max_sources, most_read)
    return [prover.proof(triple) for triple in _readings(store, subject, predicate, value) if any(store.match(triple))]


def endings(store: Store, subject: str, predicate: str, value: str) -> list[Decision]:
    """Why the statement, or a narrower one from which it followed, no longer holds."""
    return [
        decision
        for first, wide, second in _readings(store, subject, predicate, value)
        for narrow in sorted({wide, *store.subjects(_SUBPROPERTY_OF, wide)})
        if not any(store.match((first, wide, second))) and (decision := ending(store, (first, narrow, second)))
    ]


def decisions(store: Store, name: str) -> list[Decision]:
    """All that fusion decided about the entities or events that the name can mean."""
    return list(dict.fromkeys(one for term in resolve(store, name) for one in decisions_about(store, term)))


def held_back(store: Store, subject: str, predicate: str, value: str, effort: Effort | None = None) -> list[Source]:
    """Evidence that speaks of the statement without asserting it: negated, hedged, doubtful and so on."""
    triples = _readings(store, subject, predicate, value)
    return [source for triple in triples for source in unasserted_claims(store, triple, effort or Effort())]


def _readings(store: Store, subject: str, predicate: str, value: str) -> Iterator[Triple]:
    for subject_term, predicate_term in product(resolve(store, subject), resolve(store, predicate)):
        values = _literals(store, subject_term, predicate_term, value) or meanings(store, value)
        yield from ((subject_term, predicate_term, term) for term in values)


def _literals(store: Store, subject: Term, predicate: Term, text: str) -> list[Term]:
    values = store.objects(subject, predicate)
    return sorted(value for value in values if is_literal(value) and fold(text_of(value)) == fold(text))


class Prover:
    """Turns the derivations that a search finds into proofs, with names and sources."""

    def __init__(self, store: Store, max_sources: int | None = None, most_read: int | None = None) -> None:
        self._store = store
        self._search = ProofSearch(store)
        self._bounds = max_sources, most_read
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
        if not derivations:
            return self.plain_proof(triple)
        return self._assembled(triple, derivations)

    def plain_proof(self, triple: Triple) -> Proof:
        """One shallowest proof."""
        if triple not in self._plain_proofs:
            derivations = []
            if step := self._search.best_step(triple):
                rule, premises = step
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
            is_stated = self._store.is_stated(triple)
            self._supports[triple] = support(self._store, triple, *self._bounds) if is_stated else Support()
        found = self._supports[triple]
        proof = Proof(statement(self._store, triple), found.sources, found.graphs, found.independent, derivations)
        return self._with_fusion(proof, triple) if any(self._store.match(triple, FUSED)) else proof

    def _with_fusion(self, proof: Proof, triple: Triple) -> Proof:
        if holders := self._store.objects(triple[0], _HOLDER):
            sources = post_sources(self._store, triple[0], holders[0])
            documents = stories(self._store, (source.graph for source in sources))
            return Proof(proof.statement, sources, len(documents), len(set(documents.values())), proof.derivations)
        made = (one for term in (triple[0], triple[2]) if is_iri(term) for one in identity_decisions(self._store, term))
        return replace(proof, decisions=tuple(dict.fromkeys(made)))

    def _alternatives(self, triple: Triple, path: tuple[Triple, ...]) -> Iterator[Step]:
        """The shallowest derivation, then those that come straight from other stated facts."""
        best = self._search.best_step(triple)
        if best and not set(best[1]).intersection(path):
            yield best
        seen = {best[1]} if best else set()
        derivations = self._store.rules.derivations(triple, StoredGraph(self._store.oxigraph))
        for rule, premises in sorted(islice(derivations, _DERIVATIONS_TRIED)):
            if premises not in seen and all(one not in path and self._store.is_stated(one) for one in premises):
                seen.add(premises)
                yield rule, premises
