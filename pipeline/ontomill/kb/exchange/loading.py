"""Puts RDF files into named graphs, and finds the graph that a user asks to forget."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from itertools import product
from pathlib import Path

import pyoxigraph as ox

from ontomill.formats.rdf_files import RdfReader
from ontomill.formats.rdf_syntaxes import FORMATS, format_suffix
from ontomill.formats.urls import page_url, tidy_url
from ontomill.kb.query.sparql import select
from ontomill.kb.store.store import Store
from ontomill.kb.store.terms import named, text_of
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
    pattern = f"{{ <{ontology}> a owl:Ontology }} UNION {{ [] owl:versionIRI <{ontology}> }}"
    return any(row["g"].value not in replaced for row in select(store, f"SELECT ?g {{ GRAPH ?g {{ {pattern} }} }}"))


def find_graphs(store: Store, name: str) -> list[str]:
    """The graph with this IRI; else those read from this URL, id or path; else saved pages that declare this URL."""
    name = name.strip().removeprefix("<").removesuffix(">")
    spellings = (
        name,
        tidy_url(name) or name,
        page_url(name) or name,
        str(Path(name).resolve()),
        file_graph(Path(name)),
    )
    if graph := next(filter(store.has_graph, spellings), None):
        return [graph]
    for predicate, spelling in product(("ev:source", "om:url"), spellings):
        if graphs := set(store.graphs_with((None, named(predicate), str(ox.Literal(spelling))))):
            return sorted(map(text_of, graphs))
    return []


def forget(store: Store, names: Iterable[str]) -> list[str]:
    """Withdraws every named document or graph, or none. Returns their IRIs."""
    graphs = []
    for name in names:
        found = find_graphs(store, name)
        if not found:
            raise InputError(f"No document or graph is called '{name}'. `ontomill search` lists documents.")
        if len(found) > 1:
            raise InputError(f"'{name}' names several documents. Give one of: {', '.join(found)}.")
        graphs += found
    store.replace(dict.fromkeys(graphs, ()))
    return graphs
