"""Keeps count of the documents that mention each thing, so that the best known are found without reading all.

Most things are mentioned once and never again. An `om:Entity` gets no row until it is mentioned a second time.
"""

import json
import sqlite3
from collections import Counter
from collections.abc import Iterable

import pyoxigraph as ox

from ontomill.kb.reasoner.graphs import stored_quads
from ontomill.kb.store.lookups import Lookups
from ontomill.kb.store.terms import ENTITY, MENTIONS, TYPE, Term, Triple, to_term


class MentionCounter:
    """Its methods run inside the indexer's transactions."""

    def __init__(self, store: Lookups, database: sqlite3.Connection) -> None:
        self._store, self._database = store, database
        self._announced: tuple[Counter[Term], set[Term]] | None = None  # differences, and the new entities

    def announce(self, gained: Iterable[Triple], lost: Iterable[Triple]) -> None:
        differences: Counter[Term] = Counter()
        new = set()
        for subject, predicate, value in gained:
            if predicate == MENTIONS:
                differences[value] += 1
            elif value == ENTITY and predicate == TYPE:
                new.add(subject)
        for subject, predicate, value in lost:
            if predicate == MENTIONS:
                differences[value] -= 1
            elif value == ENTITY and predicate == TYPE:
                differences[subject] += 0  # It now needs a row.
        self._announced = None if self._counted_at() is None else (differences, new)
        self.distrust()

    def distrust(self) -> None:
        self._database.execute("UPDATE counted SET checkpoint = NULL")

    def catch_up(self, checkpoint: int) -> None:
        """If a change may have been missed, all is counted again."""
        announced, self._announced = self._announced, None
        if announced:
            self._follow(*announced)
        elif self._counted_at() != checkpoint:
            self._count_all()
        self._database.execute("UPDATE counted SET checkpoint = ?", [checkpoint])

    def _counted_at(self) -> int | None:
        checkpoint: int | None = self._database.execute("SELECT checkpoint FROM counted").fetchone()[0]
        return checkpoint

    def _follow(self, differences: Counter[Term], new: set[Term]) -> None:
        sql = "SELECT term, documents FROM json_each(?) CROSS JOIN mentioned ON term = value"
        before = dict(self._database.execute(sql, [json.dumps(sorted(differences))]))
        counts = {term: count + differences[term] for term, count in before.items()}
        counts |= {term: differences[term] for term in new - counts.keys() if differences.get(term, 0) > 1}
        if unknown := differences.keys() - new - counts.keys():
            counts |= self._counted(unknown)
        sql = "INSERT INTO mentioned VALUES (?1, ?2) ON CONFLICT DO UPDATE SET documents = ?2"
        self._database.executemany(sql, (row for row in counts.items() if row[1]))
        self._database.executemany("DELETE FROM mentioned WHERE term = ?", ([t] for t in before if not counts[t]))

    def _counted(self, terms: set[Term]) -> dict[Term, int]:
        store, graph = self._store.oxigraph, ox.DefaultGraph()
        return {term: len(list(stored_quads(store, (None, MENTIONS, term), graph))) for term in terms}

    def _count_all(self) -> None:
        counts = f"SELECT ?term (COUNT(*) AS ?n) {{ ?document {MENTIONS} ?term }} GROUP BY ?term"
        rows = self._store.oxigraph.query(
            f"SELECT ?term ?n {{ {{ {counts} }} FILTER(?n > 1 || NOT EXISTS {{ ?term a {ENTITY} }}) }}"
        )
        assert isinstance(rows, ox.QuerySolutions)
        self._database.execute("DELETE FROM mentioned")
        self._database.executemany("INSERT INTO mentioned VALUES (?, ?)", ((to_term(t), int(n.value)) for t, n in rows))
