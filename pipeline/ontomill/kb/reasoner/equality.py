"""Applies the rules of `owl:sameAs` to whole groups of names. Pair by pair, n names would take n³ steps."""

from collections.abc import Collection, Iterator
from itertools import islice, product

from ontomill.kb.reasoner.graphs import Graph
from ontomill.kb.store.terms import SAME_AS, Term, Triple, is_resource

RULES = frozenset({"eq-sym", "eq-rep-s", "eq-rep-o"})  # what `equal_triples` does the work of


def equal_triples(triples: Collection[Triple], graph: Graph) -> Iterator[Triple]:
    """What follows by equality from `triples`, which are in the graph, in one step or in several."""
    links = list(islice(graph.match((None, SAME_AS, None)), len(triples) + 1))
    if not links:
        return
    linked = {term for link in links for term in link} if len(links) <= len(triples) else None
    groups = _Groups(graph, linked)
    if linked:
        triples = [triple for triple in triples if triple[0] in linked or triple[2] in linked]
    joined = {groups.head(triple[0]) for triple in triples if triple[1] == SAME_AS}
    facts = {groups.by_heads(triple) for triple in triples if groups.has_others(triple)}
    facts.update((head, SAME_AS, head) for head in joined)
    names = {name for head in joined for name in groups.names(head)}
    facts.update(groups.by_heads(triple) for triple in (graph.around(names) if names else ()) if triple[1] != SAME_AS)
    for subject, predicate, value in facts:
        yield from product(groups.names(subject), [predicate], groups.names(value) + groups.values(value))


def links_around(triples: Collection[Triple], graph: Graph) -> list[Triple]:
    """The graph's `owl:sameAs` links at these triples' subjects and objects."""
    terms = {term for subject, _, value in triples for term in (subject, value)}
    links = list(islice(graph.match((None, SAME_AS, None)), len(terms) + 1))
    if len(links) <= len(terms):
        return [link for link in links if not terms.isdisjoint(link)]
    ends = (pattern for term in terms for pattern in ((term, SAME_AS, None), (None, SAME_AS, term)))
    return [link for pattern in ends for link in graph.match(pattern)]


class _Groups:
    """Each group is found once, and is known by its head: the name by which it was first met."""

    def __init__(self, graph: Graph, linked: set[Term] | None) -> None:
        self._graph = graph
        self._linked = linked  # all terms that have a link, if they are few
        self._heads: dict[Term, Term] = {}
        self._names: dict[Term, list[Term]] = {}
        self._values: dict[Term, list[Term]] = {}

    def head(self, term: Term) -> Term:
        if not is_resource(term) or (self._linked is not None and term not in self._linked):
            return term
        if term not in self._heads:
            self._explore(term)
        return self._heads[term]

    def names(self, head: Term) -> list[Term]:
        return self._names.get(head) or [head]

    def values(self, head: Term) -> list[Term]:
        """Literals that a name is said to be. They can take its place only as an object."""
        return self._values.get(head) or []

    def has_others(self, triple: Triple) -> bool:
        subject, _, value = self.by_heads(triple)
        return triple[1] != SAME_AS and (subject in self._names or value in self._names)

    def by_heads(self, triple: Triple) -> Triple:
        return self.head(triple[0]), triple[1], self.head(triple[2])

    def _explore(self, head: Term) -> None:
        names, seen = [head], {head}
        values: list[Term] = []
        for name in names:
            self._heads[name] = head
            others = {link[2] for link in self._graph.match((name, SAME_AS, None))}
            others.update(link[0] for link in self._graph.match((None, SAME_AS, name)))
            for other in others - seen:
                (names if is_resource(other) else values).append(other)
            seen |= others
        if len(seen) > 1:
            self._names[head], self._values[head] = names, values
