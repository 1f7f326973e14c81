"""Matches a conjunction of triple patterns against a graph.

A row is one flat tuple: None, the constants, then each matched triple in turn. A variable is the place in the row
where it was first matched, so that binding and substituting are single `itemgetter` calls.
"""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cache
from operator import itemgetter
from typing import Any

from ontomill.kb.reasoner.computed import COMPUTED, EQUALS
from ontomill.kb.reasoner.graphs import Graph, Pattern
from ontomill.kb.store.terms import TYPE, Term, Triple

Atom = Triple  # may hold variables
Row = tuple[Any, ...]


def is_variable(term: Term) -> bool:
    return term[0] == "?"


class Join:
    """`seed` is the atom whose triples the caller supplies, already agreeing with its constants."""

    def __init__(self, atoms: Sequence[Atom], seed: Atom | None = None, outputs: Sequence[Atom] = ()) -> None:
        every_atom = [*atoms, *outputs, *([seed] if seed else [])]
        self._start: Row = (None, *{term for atom in every_atom for term in atom if not is_variable(term)})
        self._places: dict[Term, int] = {term: place for place, term in enumerate(self._start) if term}
        self._width = len(self._start)
        self._seed_repeats = self._bind(seed) if seed else []
        self._steps: list[tuple[Term, Callable[[Row], Pattern], list[tuple[int, int]]]] = []
        waiting = list(atoms)
        while waiting:
            waiting.remove(atom := max(waiting, key=self._selectivity))
            self._steps.append((atom[1], self.reader(atom), self._bind(atom)))

    def _selectivity(self, atom: Atom) -> tuple[int, ...]:
        subject, predicate, value = (term in self._places for term in atom)
        if atom[1] in COMPUTED:
            is_ready = (subject or value) if atom[1] == EQUALS else (subject and value)
            return (2,) if is_ready else (-1,)  # before, or after, any stored atom
        joined = any(is_variable(term) and term in self._places for term in atom)
        return subject and value, joined, subject or (value and atom[1] != TYPE), predicate

    def _bind(self, atom: Atom) -> list[tuple[int, int]]:
        """Gives the atom's new variables their places. Returns the places that must agree, as in `?x p ?x`."""
        first = self._width
        self._width += len(atom)
        places = [(self._places.setdefault(term, place), place) for place, term in enumerate(atom, first)]
        return [(earlier, place) for earlier, place in places if first <= earlier < place]

    def reader(self, atom: Atom) -> Callable[[Row], Any]:
        """Turns a row into the atom's triple, with None for a variable that is not bound."""
        return itemgetter(*(self._places.get(term, 0) for term in atom))

    def bindings(self, row: Row) -> dict[Term, Term]:
        return {term: row[place] for term, place in self._places.items() if is_variable(term)}

    def rows(self, graph: Graph, seeds: Iterable[Row] = ((),)) -> Iterator[Row]:
        rows = _agreeing(map(self._start.__add__, seeds), self._seed_repeats)
        for predicate, pattern_of, repeats in self._steps:
            rows = _agreeing(_extended(rows, pattern_of, COMPUTED.get(predicate, graph.match)), repeats)
        return rows

    def distinct_rows(self, graph: Graph, seeds: Iterable[Row], output: Atom) -> Iterator[Row]:
        """For a seed and one stored atom of three different terms: rows with None for what `output` does not use.

        A transitive relation reaches one conclusion in many ways. Unions of sets merge these far faster than rows do.
        """
        [(_, pattern_of, _)] = self._steps
        used, first = {self._places[term] for term in output}, len(self._start)
        own_part, other_part = (
            itemgetter(*(offset if start + offset in used else len(output) for offset in range(len(output))))
            for start in (first, first + len(output))
        )
        patterns_by_part = defaultdict(list)
        for row in _agreeing(map(self._start.__add__, seeds), self._seed_repeats):
            patterns_by_part[self._start + own_part((*row[first:], None))].append(pattern_of(row))

        @cache
        def partners(pattern: Pattern) -> set[Row]:
            return {other_part((*triple, None)) for triple in graph.match(pattern)}

        for part, patterns in patterns_by_part.items():
            yield from map(part.__add__, set().union(*map(partners, patterns)))


def _extended(
    rows: Iterator[Row], pattern_of: Callable[[Row], Pattern], match: Callable[[Pattern], Iterable[Triple]]
) -> Iterator[Row]:
    return (row + triple for row in rows for triple in match(pattern_of(row)))


def _agreeing(rows: Iterator[Row], repeats: list[tuple[int, int]]) -> Iterator[Row]:
    if not repeats:
        return rows
    return (row for row in rows if all(row[first] == row[second] for first, second in repeats))
