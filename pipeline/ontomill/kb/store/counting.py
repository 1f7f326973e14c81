"""Which stated triples count: those that fusion has neither moved nor ended. The closure is made from these."""

from collections.abc import Callable, Iterable
from functools import cache
from itertools import chain, islice
from typing import NamedTuple

from ontomill.fusion.engine import Fusion, Outcome
from ontomill.kb.store.changes import Change
from ontomill.kb.store.lookups import Lookups
from ontomill.kb.store.terms import Term, Triple, iri_term, is_bookkeeping
from ontomill.model.vocabulary import FUSION_GRAPH

FUSED = iri_term(FUSION_GRAPH)
_FEW_GRAPHS = 4
_MOST_SETTLED = 300_000


class Delta(NamedTuple):
    """Either set may list what is so already."""

    added: set[Triple]
    removed: set[Triple]
    counts: Callable[[Triple], bool]  # after the change
    counted: set[Triple]  # `added`, and those of the change's triples that were known to count


class Counting:
    def __init__(self, store: Lookups) -> None:
        self._store = store
        self._settled: set[Triple] = set()  # known to count: page after page says that Paris is a city

    def delta(self, change: Change, outcome: Outcome, fusion: Fusion) -> Delta:
        """Adds fusion's own graph to the change, and gives what the closure must follow."""
        store, graphs_with = self._store, _fact_finder(self._store)
        self._add_fused(change, outcome)
        counted = facts_in(fusion.counting(graph, triples) for graph, triples in change.stated.items())
        withdrawn = facts_in(triples for graph, triples in change.withdrawn.items() if graph not in change.pages)
        from_pages = facts_in(change.withdrawn[graph] for graph in change.pages) | outcome.withheld
        removed = withdrawn | set(filter(store.holds, from_pages))

        @cache
        def is_counted_elsewhere(triple: Triple) -> bool:
            stating = (graph for graph in graphs_with(triple) if triple not in change.withdrawn.get(graph, ()))
            return any(fusion.counting(graph, {triple}) for graph in stating)

        self._settled -= removed
        counted.update(filter(is_counted_elsewhere, outcome.freed - counted - self._settled))
        added = counted - self._settled if self._settled else counted
        return Delta(
            added,
            removed,
            lambda triple: triple in counted or triple in self._settled or is_counted_elsewhere(triple),
            counted,
        )

    def _add_fused(self, change: Change, outcome: Outcome) -> None:
        store = self._store
        new = {triple for triple in outcome.stated if not (store.holds(triple) and store.holds(triple, FUSED))}
        gone = {triple for triple in outcome.unstated if store.holds(triple, FUSED)}
        change.stated[FUSED], change.withdrawn[FUSED] = change.inserted[FUSED], change.deleted[FUSED] = new, gone
        if gone and not new and all(triple in gone for triple in store.match((None, None, None), FUSED)):
            change.dropped.append(FUSED)

    def turned(
        self, change: Change, delta: Delta, gained: set[Triple], before: Fusion
    ) -> tuple[set[Triple], set[Triple]]:
        """Just the triples that come to count, and those that cease to. The store is not yet changed."""
        graphs_with = _fact_finder(self._store)

        def counted(triple: Triple) -> bool:
            return any(before.counting(graph, {triple}) for graph in graphs_with(triple))

        held = delta.added - gained
        ceased = {triple for triple in delta.removed if not delta.counts(triple)}
        surely = facts_in(before.counting(graph, triples) for graph, triples in change.withdrawn.items() if triples)
        known = {triple for triple in held if triple in surely or counted(triple)}
        come = delta.added - known if known else delta.added
        if len(self._settled) > _MOST_SETTLED:
            self._settled &= delta.counted
        if change.pages:
            self._settled |= delta.added
        return come, {triple for triple in ceased if triple in surely or counted(triple)}


def _fact_finder(store: Lookups) -> Callable[[Triple], Iterable[Term]]:
    """As `graphs_with`. Where pyoxigraph has only a few graphs, asking each is quicker than its look-up in all."""
    few = list(map(str, islice(store.oxigraph.named_graphs(), _FEW_GRAPHS + 1)))
    if len(few) > _FEW_GRAPHS:
        return store.graphs_with
    return lambda fact: chain((graph for graph in few if store.holds(fact, graph)), store.shelf.stating(fact))


def facts_in(graphs: Iterable[set[Triple]]) -> set[Triple]:
    facts = set[Triple]().union(*graphs)  # A set hands its hashes on.
    facts.difference_update([triple for triple in facts if is_bookkeeping(triple)])
    return facts
