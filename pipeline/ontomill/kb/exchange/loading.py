"""Puts RDF files into named graphs."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path

import pyoxigraph as ox

from ontomill.formats.rdf.files import RdfReader
from ontomill.formats.rdf.syntaxes import FORMATS, format_suffix
from ontomill.kb.store.store import Store
from ontomill.kb.store.terms import TYPE, iri_term, named, text_of
from ontomill.model.errors import InputError
from ontomill.model.vocabulary import ONTOLOGY_GRAPH


def load_files(store: Store, paths: Sequence[Path], graph: str | None, imports: Mapping[str, Path]) -> list[str]:
    """Loads all files, or none. Returns the graphs that were replaced.

    With no `graph`, each file is a graph named by its own URI, and a dataset's named graphs keep their names.
    """
    graphs: dict[str, Iterable[ox.Triple]] = {}
    groups = {graph: paths} if graph else {file_graph(path): [path] for path in paths}
    for name, files in groups.items():
        for file in files if store.has_graph(name) else ():
            if file.is_file() and not file.stat().st_size:
                raise InputError("is empty. To withdraw what it held, use `ontomill forget`.", file)
        reader = RdfReader(imports, name, lambda iri: _is_declared_elsewhere(store, iri, set(groups)))
        quads = reader.read(files)
        if graph or not FORMATS.get(format_suffix(files[0]), ox.RdfFormat.TURTLE).supports_datasets:
            graphs[name] = (quad.triple for quad in quads)
        else:
            graphs |= {name: [], **_split(quads, name)}
    store.replace(graphs)
    return list(graphs)


def file_graph(path: Path) -> str:
    return path.resolve().as_uri()


def _split(quads: Iterable[ox.Quad], unnamed: str) -> dict[str, list[ox.Triple]]:
    graphs = defaultdict(list)
    for quad in quads:
        graphs[quad.graph_name.value if isinstance(quad.graph_name, ox.NamedNode) else unnamed].append(quad.triple)
    if ONTOLOGY_GRAPH in graphs:  # our own export, whose default graph only holds what follows from the others
        graphs.pop(unnamed, None)
    return graphs


def _is_declared_elsewhere(store: Store, ontology: str, replaced: set[str]) -> bool:
    term = iri_term(ontology)
    patterns = (term, TYPE, named("owl:Ontology")), (None, named("owl:versionIRI"), term)
    return any(text_of(graph) not in replaced for pattern in patterns for graph in store.graphs_with(pattern))
