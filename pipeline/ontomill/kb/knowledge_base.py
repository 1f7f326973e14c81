"""The public face of a knowledge base."""

import logging
import shutil
import tempfile
import weakref
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING, Any, Self

import pyoxigraph as ox

from ontomill.kb.analysis.statistics import Statistics, statistics
from ontomill.kb.briefing.changes import changes
from ontomill.kb.briefing.events import events, statements
from ontomill.kb.briefing.facts import facts
from ontomill.kb.briefing.selection import Selection, When
from ontomill.kb.briefing.table import Table
from ontomill.kb.briefing.watchlist import read_names, watch_list
from ontomill.kb.checks import consistency
from ontomill.kb.checks.consistency import Conflict, Violation
from ontomill.kb.checks.profile import outside_profile
from ontomill.kb.exchange import forgetting, loading
from ontomill.kb.exchange.export import export
from ontomill.kb.exchange.tables import export_tables
from ontomill.kb.folder.manifest import damage_explained
from ontomill.kb.proofs import explanation
from ontomill.kb.proofs.decisions import Decision
from ontomill.kb.proofs.explanation import Proof
from ontomill.kb.query import search
from ontomill.kb.query.documents import EntitySummary
from ontomill.kb.query.phrases import understand
from ontomill.kb.query.search import DocumentHit, Search
from ontomill.kb.sparql.rows import Rows
from ontomill.kb.sparql.sparql import run_query
from ontomill.kb.store.store import Store

if TYPE_CHECKING:
    import networkx
    import owlready2
    import rdflib

_log = logging.getLogger("ontomill")

FilePath = str | PathLike[str]


class KnowledgeBase:
    """Stated facts in named graphs, and all that follows from them under OWL 2 RL.

    With no folder it is in memory. With `read_only` it shows the latest checkpoint, and works beside a writer.
    """

    def __init__(self, folder: FilePath | None = None, *, read_only: bool = False) -> None:
        self._store = Store(None if folder is None else Path(folder), read_only)
        weakref.finalize(self, self._store.close)  # or readers would not see what a script loaded
        self._folder = None if folder is None else Path(folder).resolve()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    def close(self) -> None:
        """Publishes any changes to readers, and lets another writer in."""
        self._store.close()

    def load(self, path: FilePath, graph: str | None = None, *, imports: Mapping[str, FilePath] | None = None) -> None:
        """Replaces the named graph (by default the file's URI) with an RDF file and its imports, and infers."""
        mapped = {iri: Path(file) for iri, file in (imports or {}).items()}
        graphs = loading.load_files(self._store, [Path(path)], graph, mapped)
        for axiom in outside_profile(self._store, graphs):
            _log.warning("%s", axiom)

    def forget(self, document: FilePath) -> None:
        """Withdraws a graph, and what followed from it alone. Name it by IRI, or by its source's URL, id or path."""
        forgetting.forget(self._store, forgetting.named_graphs(self._store, [str(document)]))

    def query(self, sparql: str, *, stated: bool = False) -> Any:
        """A list of pyoxigraph solutions for SELECT, a bool for ASK, a list of triples for CONSTRUCT and DESCRIBE.

        The lists have a method `to_pandas`.
        """
        results = run_query(self._store, sparql, stated)
        return bool(results) if isinstance(results, ox.QueryBoolean) else Rows.of(results)

    def explain(self, subject: str, predicate: str, object: str) -> list[Proof]:
        """A proof for each fact that these labels, prefixed names or IRIs can mean. Empty if none holds."""
        return explanation.explain(self._store, subject, predicate, object)

    def facts(
        self,
        entity: str | Sequence[str] = (),
        *,
        entity_class: str | None = None,
        site: str | None = None,
        since: When = None,
        until: When = None,
        as_of: When = None,
        everything: bool = False,
        limit: int | None = None,
    ) -> Table:
        """A row for each source of each fact that holds, or that held on the day `as_of`."""
        return facts(
            self._store, Selection(_listed(entity), entity_class, site, since, until, as_of, everything, limit)
        )

    def events(
        self,
        entity: str | Sequence[str] = (),
        *,
        event_class: str | None = None,
        site: str | None = None,
        since: When = None,
        until: When = None,
        as_of: When = None,
        everything: bool = False,
        limit: int | None = None,
    ) -> Table:
        """A row for each source of each event, with a column for each general role."""
        return events(
            self._store, Selection(_listed(entity), event_class, site, since, until, as_of, everything, limit)
        )

    def statements(
        self,
        entity: str | Sequence[str] = (),
        *,
        entity_class: str | None = None,
        site: str | None = None,
        since: When = None,
        until: When = None,
        as_of: When = None,
        everything: bool = False,
        limit: int | None = None,
    ) -> Table:
        """A row for each source of each thing that someone said."""
        return statements(
            self._store, Selection(_listed(entity), entity_class, site, since, until, as_of, everything, limit)
        )

    def changes(self, watch: FilePath | Sequence[str] | None = None, *, since: When = None) -> Table:
        """What the last run added or ended. `watch` is a table of names, or a list of them."""
        names = read_names(self._store, Path(watch)) if isinstance(watch, str | PathLike) else watch
        return changes(self._store, None if names is None else watch_list(self._store, names), since).table()

    def decisions(self, name: str) -> list[Decision]:
        """Why the entities or events of this name or IRI were joined or split, and which of their facts ended."""
        return explanation.decisions(self._store, name)

    def check(self) -> list[Violation]:
        """Contradictions under OWL 2 RL, with their proofs. Empty when it is consistent."""
        return consistency.violations(self._store)

    def conflicts(self) -> list[Conflict]:
        """Sources that disagree on a single-valued property."""
        return consistency.conflicts(self._store)

    def search_entities(
        self,
        name: str = "",
        *,
        entity_class: str | None = None,
        relation: str | None = None,
        target: str | None = None,
        limit: int = 20,
    ) -> list[EntitySummary]:
        """By the beginnings of words in a name or alias. The most mentioned come first."""
        return search.search_entities(self._store, Search(name, (), entity_class, relation, target), limit)

    def search_documents(
        self,
        words: str = "",
        *,
        entities: Sequence[str] = (),
        entity_class: str | None = None,
        relation: str | None = None,
        target: str | None = None,
        since: str | None = None,
        until: str | None = None,
        site: str | None = None,
        limit: int = 20,
    ) -> list[DocumentHit]:
        """As `ontomill search` finds them."""
        names = (entities,) if isinstance(entities, str) else tuple(entities)
        asked = understand(self._store, Search(words, names, entity_class, relation, target, since, until, site))
        return list(search.search_documents(self._store, asked, limit).hits)

    def stats(self) -> Statistics:
        """Counts of documents, entities and facts."""
        return statistics(self._store)

    def export(self, path: FilePath, *, stated: bool = False) -> None:
        """Writes a file in the format that its extension names."""
        export(self._store, Path(path), stated)

    def export_tables(self, folder: FilePath, format: str = "csv") -> None:
        """Entities, facts, events and statements as "csv", "parquet" or "xlsx"; or the two files of "neo4j"."""
        export_tables(self._store, Path(folder), format)

    def backup(self, folder: FilePath) -> None:
        """Makes a consistent copy in a new folder."""
        self._store.backup(Path(folder))

    def to_networkx(self, *, stated: bool = True) -> "networkx.MultiDiGraph[str]":
        """The facts between entities. Nodes are IRIs, and edges are keyed by their property's IRI."""
        from ontomill.kb.analysis.network import to_networkx

        return to_networkx(self._store, stated)

    def to_owlready(self) -> "owlready2.World":
        """A copy of the ontologies and of all stated and inferred facts about individuals."""
        from ontomill.kb.checks.owl_dl import to_owlready

        return to_owlready(self._store)

    def to_rdflib(self) -> "rdflib.Graph":
        """A copy of the default graph."""
        import rdflib

        text = self._store.oxigraph.dump(format=ox.RdfFormat.N_TRIPLES, from_graph=ox.DefaultGraph())
        return rdflib.Graph().parse(data=text, format="nt")


def _listed(names: str | Sequence[str]) -> Sequence[str]:
    return (names,) if isinstance(names, str) else names


def store_of(kb: KnowledgeBase) -> Store:
    """For ontomill's own commands and pages, which need more than the public methods give."""
    return kb._store


def folder_of(kb: KnowledgeBase) -> Path:
    """Where runs keep their notes and archives. For a knowledge base in memory, a folder that goes when it does."""
    if kb._folder is None:
        kb._folder = Path(tempfile.mkdtemp(prefix="ontomill-"))
        weakref.finalize(kb, shutil.rmtree, kb._folder, ignore_errors=True)
    return kb._folder


@contextmanager
def opened_store(folder: FilePath, *, read_only: bool = False) -> Iterator[Store]:
    with KnowledgeBase(folder, read_only=read_only) as kb, damage_explained(folder):
        yield store_of(kb)
