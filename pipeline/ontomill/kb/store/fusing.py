"""Fusion's place in the store: it decides which stated triples count, and states what follows from pages together.

Its index is committed just before the store's transaction, with a journal of the graphs concerned. After a crash the
index may thus be ahead of the store, never behind it, and reading those graphs again brings it back.
"""

import json
import sqlite3
import time
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import closing, contextmanager
from itertools import islice, starmap
from pathlib import Path
from typing import TYPE_CHECKING

import pyoxigraph as ox

from ontomill.fusion.corrections import Correction, Corrections, listed_in
from ontomill.fusion.drafts import Draft, Drafter
from ontomill.fusion.engine import Fusion, Outcome
from ontomill.fusion.index import INDEX_FILE, Index, packed
from ontomill.fusion.moves import moved_to
from ontomill.fusion.settings import read_settings
from ontomill.kb.store.counting import FUSED, Counting, facts_in
from ontomill.kb.store.lookups import Lookups
from ontomill.kb.store.preparing import READING, PreparedPage
from ontomill.kb.store.terms import TYPE, Term, Triple, iri_term, named, text_of
from ontomill.model.vocabulary import BOOKKEEPING, EV, ONTOLOGY_GRAPH

if TYPE_CHECKING:
    from ontomill.model.project import Project

_CORRECTIONS = named("ev:corrections")
_PAGES_AT_ONCE = 200
_BEFORE_ANY_RUN = 0  # the age of what is found in the store when the index is made


def correction_triples(project: "Project") -> Iterator[ox.Triple]:
    """To be stored in `ONTOLOGY_GRAPH`."""
    if listed := sorted(listed_in(project)):
        record, predicate = ox.NamedNode(BOOKKEEPING + "corrections"), ox.NamedNode(EV + "corrections")
        yield ox.Triple(record, predicate, ox.Literal(packed(listed)))


class Fusing:
    def __init__(self, store: Lookups, folder: Path | None, read_only: bool) -> None:
        self._store = store
        self._path = path = folder / INDEX_FILE if folder else None
        self.index = Index(path if not read_only or (path and path.exists()) else None, read_only)
        # False for a knowledge base of an earlier release, until a writer has opened it.
        self.is_applied = not read_only or bool(self.index.has_known_layout() and self.index.note("whole"))
        self._is_ahead = not read_only
        self._fusion: Fusion | None = None
        self.counting = Counting(store)

    @property
    def fusion(self) -> Fusion:
        if self._fusion is None:
            records = self._store.match((None, _CORRECTIONS, None), iri_term(ONTOLOGY_GRAPH))
            corrections = [one for record in records for one in _corrections(text_of(record[2]))]
            self._fusion = Fusion(self.index, Drafter(read_settings(self._store.match), Corrections(corrections)))
        return self._fusion

    def filled_index(self) -> Index:
        """For a reader of a knowledge base that no writer has fused yet, it is made in memory."""
        if not self.is_applied and not self.index.is_in_memory:
            self.index.database.close()
            self.index, self._fusion = Index(None), None
        if not self.is_applied and not self.index.note("whole"):
            self._read_again(self._all_pages(), _BEFORE_ANY_RUN)
            self.index.insert("note", [("whole", "yes")])
        return self.index

    def begin_run(self) -> None:
        self.index.insert("run", [(_now(),)])
        self.index.database.commit()

    def update(self, pages: Mapping[Term, PreparedPage | None]) -> Outcome:
        """To be followed by `prepare` or `abandon`."""
        self.index.insert("journal", ((graph,) for graph in pages))
        return self.fusion.update(map(self._draft, pages, pages.values()), self._triples, _now())

    def _draft(self, graph: Term, page: PreparedPage | None) -> Draft:
        drafter = self.fusion.drafter
        if page is None:
            return drafter.read(graph, ())
        return page.draft if page.draft.stamp == drafter.stamp else drafter.draft(page.draft.page)

    def prepare(self) -> None:
        self.index.database.commit()
        self._is_ahead = True

    def abandon(self) -> None:
        self.index.database.rollback()
        self._fusion, self.counting = None, Counting(self._store)  # What they remember may not have happened.

    def confirm(self) -> None:
        """The store holds what was prepared."""
        self._is_ahead = False

    def recover(self) -> None:
        if self._is_ahead:
            self._read_again(self.index.column("SELECT graph FROM journal"), _now(), is_forced=False)
            self._is_ahead = False

    def forget_journal(self) -> None:
        """Once a checkpoint is published, the store cannot fall back behind it."""
        if not self._is_ahead:
            self.index.rows("DELETE FROM journal")
            self.index.database.commit()

    def follow_settings(self, write: Callable[[Outcome, bool], None]) -> None:
        """Fuses again what a change of ontology, corrections or release bears on. A kill only repeats it.

        `write` is also told whether pages were fused anew in ways that the outcome does not list.
        """
        self._fusion = None
        index, stamp, corrections = self.index, self.fusion.settings.stamp, self.fusion.corrections.listed
        before, is_same = _corrections(index.note("corrections") or "[]"), index.note("settings") == stamp
        if is_same and before == corrections:
            return
        now = _now() if index.note("whole") else _BEFORE_ANY_RUN
        index.insert("note", [("settings", "")])
        if is_same:
            graphs = set(self.fusion.graphs_concerned(set(before) ^ set(corrections)))
            drafts = (self.fusion.drafter.read(graph, self._triples(graph)) for graph in graphs)
            write(self.fusion.update(drafts, self._triples, now, True), False)
        else:
            absent = self._read_again(pages := self._all_pages(), now)
            outcome = self.fusion.whole_outcome()
            outcome.unstated, outcome.freed = self._triples(FUSED) - outcome.stated, absent
            write(outcome, bool(pages))
        index.insert("note", [("settings", stamp), ("corrections", packed(corrections)), ("whole", "yes")])
        index.database.commit()

    def _all_pages(self) -> list[Term]:
        return sorted({*self._store.graphs_with((None, TYPE, READING)), *self.index.column("SELECT graph FROM page")})

    def _read_again(self, graphs: Iterable[Term], now: int, is_forced: bool = True) -> set[Triple]:
        """Changes the index alone. Returns the graphs' triples that the default graph lacks."""
        absent: set[Triple] = set()
        remaining = iter(graphs)
        while pages := {graph: self._triples(graph) for graph in islice(remaining, _PAGES_AT_ONCE)}:
            self.fusion.update(starmap(self.fusion.drafter.read, pages.items()), self._triples, now, is_forced)
            self.index.database.commit()
            absent.update(triple for triple in facts_in(pages.values()) if is_forced and not self._store.holds(triple))
        return absent

    def origins(self, triple: Triple) -> dict[Term, Triple]:
        """The graphs because of which a triple holds without inference, each with the triple as it stands there."""
        graphs = [graph for graph in self._store.graphs_with(triple) if graph != FUSED]
        if not self.is_applied:
            return dict.fromkeys(graphs, triple)
        return dict(moved_to(self.index, triple)) | {
            graph: triple for graph in graphs if self.fusion.counting(graph, {triple})
        }

    def counted_in(self, graph: Term) -> set[Triple]:
        facts = facts_in([self._triples(graph)])
        return self.fusion.counting(graph, facts) if self.is_applied else facts

    @contextmanager
    def as_committed(self) -> Iterator[Fusion]:
        """Between `update` and `prepare`, fusion as it was before. Only on disk."""
        index = Index(self._path, read_only=True)
        with closing(index.database):
            yield Fusion(index, self.fusion.drafter)

    def copy_to(self, folder: Path, is_current: Callable[[], bool]) -> None:
        """The copy's first writer makes it agree with the copied checkpoint, if it may not."""
        if self.is_applied:
            with closing(sqlite3.connect(folder / INDEX_FILE)) as copy, copy:
                self.index.database.backup(copy)
                copy.execute("UPDATE note SET value = '' WHERE key = 'settings' AND NOT ?", (is_current(),))

    def _triples(self, graph: Term) -> set[Triple]:
        return set(self._store.match((None, None, None), graph))


def _corrections(listed: str) -> list[Correction]:
    return [Correction(*one) for one in json.loads(listed)]


def _now() -> int:
    return time.time_ns() // 1000
