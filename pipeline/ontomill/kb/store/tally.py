"""Counts of the default graph. The writer keeps them up and stores them with each checkpoint, so none need count."""

import json
import sqlite3
from collections import Counter
from collections.abc import Callable, Collection
from contextlib import closing
from dataclasses import dataclass, field
from operator import itemgetter
from pathlib import Path

import pyoxigraph as ox

from ontomill.kb.reasoner.closure import ClosureChange
from ontomill.kb.reasoner.graphs import by_predicate
from ontomill.kb.store.lookups import Lookups
from ontomill.kb.store.terms import ENTITY, TYPE, Term, Triple, named, to_term

TALLY_FILE = "counts.json"
_STANDING = named("ev:standing")
# A thing of a user's class has a standing, and need not be an `om:Entity`.
_ENTITY_MARKS = {(TYPE, ENTITY), (_STANDING, '"trusted"'), (_STANDING, '"recognised"')}

Grouped = dict[Term, list[Triple]]  # by predicate


@dataclass(frozen=True)
class Tally:
    properties: Counter[Term] = field(default_factory=Counter)
    stated: Counter[Term] = field(default_factory=Counter)  # by property: the triples that hold without inference
    classes: Counter[Term] = field(default_factory=Counter)
    entities: int = 0

    @classmethod
    def read(cls, checkpoint: Path) -> "Tally | None":
        if not (checkpoint / TALLY_FILE).exists():
            return None
        stored = json.loads((checkpoint / TALLY_FILE).read_bytes())
        return cls(
            Counter(stored["properties"]), Counter(stored["stated"]), Counter(stored["classes"]), stored["entities"]
        )

    def to_json(self) -> str:
        return json.dumps(vars(self))

    def after(self, store: Lookups, closure: ClosureChange, stated: set[Triple], unstated: set[Triple]) -> "Tally":
        """`store` is as it was before."""
        gained, lost = by_predicate(closure.listed), by_predicate(closure.lost)
        return Tally(
            self.properties + _by_property(gained) - _by_property(lost),
            self.stated + Counter(map(itemgetter(1), stated)) - Counter(map(itemgetter(1), unstated)),
            self.classes + _by_class(gained) - _by_class(lost),
            self.entities + _entities_gained(store, closure, _marked(gained), _marked(lost)),
        )


def recount(store: Lookups, counting: Callable[[Term], Collection[Triple]]) -> Tally:
    """Reads everything. `counting` gives those of a graph's triples that hold without inference."""
    with closing(sqlite3.connect("")) as scratch:  # on disk, if they are many
        scratch.execute("CREATE TABLE fact (hash INTEGER PRIMARY KEY, predicate)")
        for graph in store.graphs():
            scratch.executemany(
                "REPLACE INTO fact VALUES (?, ?)", sorted((hash(one), one[1]) for one in counting(graph))
            )
        stated = Counter(dict(scratch.execute("SELECT predicate, count(*) FROM fact GROUP BY predicate")))
    marked = " UNION ".join(f"{{ ?s {predicate} {value} }}" for predicate, value in _ENTITY_MARKS)
    entities = _counts(store, f"{{ SELECT DISTINCT ?s {{ {marked} }} }} BIND(1 AS ?key)").total()
    return Tally(_counts(store, "?s ?key ?o"), stated, _counts(store, "?s a ?key"), entities)


def _counts(store: Lookups, pattern: str) -> Counter[Term]:
    rows = store.oxigraph.query(f"SELECT ?key (COUNT(*) AS ?n) {{ {pattern} }} GROUP BY ?key")
    assert isinstance(rows, ox.QuerySolutions)
    return Counter({to_term(row["key"]): int(row["n"].value) for row in rows})


def _by_property(triples: Grouped) -> Counter[Term]:
    return Counter({predicate: len(group) for predicate, group in triples.items()})


def _by_class(triples: Grouped) -> Counter[Term]:
    return Counter(map(itemgetter(2), triples.get(TYPE, ())))


def _marked(triples: Grouped) -> set[Term]:
    return {one[0] for predicate, value in _ENTITY_MARKS for one in triples.get(predicate, ()) if one[2] == value}


def _entities_gained(store: Lookups, closure: ClosureChange, marked: set[Term], unmarked: set[Term]) -> int:
    def keeps_a_mark(subject: Term) -> bool:
        marks = ((subject, *mark) for mark in _ENTITY_MARKS)
        return any(store.holds(mark) for mark in marks if mark not in closure.gained and mark not in closure.lost)

    return sum(1 if subject in marked else -1 for subject in marked ^ unmarked if not keeps_a_mark(subject))
