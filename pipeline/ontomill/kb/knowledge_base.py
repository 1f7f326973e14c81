"""The public face of a knowledge base."""

from collections.abc import Mapping
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING, Any, Self

import pyoxigraph as ox

from ontomill.kb import loading
from ontomill.kb.export import export
from ontomill.kb.sparql import run_query
from ontomill.kb.statistics import Statistics, statistics
from ontomill.kb.store import Store

if TYPE_CHECKING:
    import rdflib

FilePath = str | PathLike[str]


class KnowledgeBase:
    """Stated facts in named graphs, and all that follows from them under OWL 2 RL.

    With no folder it is in memory. With `read_only` it shows the latest checkpoint, and works beside a writer.
    """

    def __init__(self, folder: FilePath | None = None, *, read_only: bool = False) -> None:
        self._store = Store(None if folder is None else Path(folder), read_only)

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
        loading.load_files(self._store, [Path(path)], graph, mapped)

    def forget(self, document: FilePath) -> None:
        """Withdraws a graph, and what followed from it alone. Name it by IRI, or by its source's URL, id or path."""
        loading.forget(self._store, [str(document)])

    def query(self, sparql: str, *, stated: bool = False) -> Any:
        """A list of pyoxigraph solutions for SELECT, a bool for ASK, a list of triples for CONSTRUCT and DESCRIBE."""
        results = run_query(self._store, sparql, stated)
        return bool(results) if isinstance(results, ox.QueryBoolean) else list(results)

    def statistics(self) -> Statistics:
        return statistics(self._store)

    def export(self, path: FilePath, *, stated: bool = False) -> None:
        """Writes a file in the format that its extension names."""
        export(self._store, Path(path), stated)

    def to_rdflib(self) -> "rdflib.Graph":
        """A copy of the default graph."""
        import rdflib

        text = self._store.oxigraph.dump(format=ox.RdfFormat.N_TRIPLES, from_graph=ox.DefaultGraph())
        return rdflib.Graph().parse(data=text, format="nt")
