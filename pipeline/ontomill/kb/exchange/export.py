"""Writes the knowledge base to an RDF or network file."""

import gzip
import re
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO, cast

import pyoxigraph as ox

from ontomill.formats.atomic import replacing
from ontomill.formats.rdf.syntaxes import FORMATS, format_suffix
from ontomill.kb.exchange.declarations import with_declarations
from ontomill.kb.sparql.sparql import stated_copy
from ontomill.kb.store.prefixes import known_prefixes
from ontomill.kb.store.store import Store
from ontomill.model.errors import InputError
from ontomill.model.vocabulary import ONTOLOGY_GRAPH, OWL

_IMPORTS = ox.NamedNode(OWL + "imports")  # They are included, and an OWL tool would try to download them.
_NETWORK_FORMATS = (".graphml", ".gexf")
_NOT_IN_XML = re.compile(rb"[\x00-\x08\x0b\x0c\x0e-\x1f]")


def export(store: Store, path: Path, stated: bool = False) -> None:
    """A triple format gets the default graph; a dataset format gets the named graphs, with their evidence, too."""
    suffix = format_suffix(path)
    if suffix not in (known := (*FORMATS, *_NETWORK_FORMATS)):
        raise InputError(f"has no known extension. End it in one of: {', '.join(known)}.", path)
    with _output(path) as output:
        if suffix in _NETWORK_FORMATS:
            from ontomill.kb.analysis.network import write_network

            write_network(store, output, suffix)
        else:
            statements = _statements(store, FORMATS[suffix], stated)
            if store.has_graph(ONTOLOGY_GRAPH):  # What a user only loaded comes back as it was.
                statements = with_declarations(quad for quad in statements if quad.predicate != _IMPORTS)
            if FORMATS[suffix] == ox.RdfFormat.RDF_XML:
                output = cast(IO[bytes], _XmlText(output))
            ox.serialize(statements, output, FORMATS[suffix], prefixes=known_prefixes(store))


def _statements(store: Store, rdf_format: ox.RdfFormat, stated: bool) -> Iterator[ox.Quad]:
    if not rdf_format.supports_datasets:
        source = stated_copy(store) if stated else store.oxigraph
        yield from source.quads_for_pattern(None, None, None, ox.DefaultGraph())
        return
    if not stated:
        yield from store.oxigraph.quads_for_pattern(None, None, None, ox.DefaultGraph())
    for graph in store.oxigraph.named_graphs():
        yield from store.oxigraph.quads_for_pattern(None, None, None, graph)
    for term in store.shelf.graphs():
        if page := store.shelf.page(term):
            yield from ox.parse(page.nquads(term), ox.RdfFormat.N_QUADS, lenient=True)


class _XmlText:
    """pyoxigraph writes control characters as they are. An XML reader turns one into a line feed, or stops at it."""

    def __init__(self, output: IO[bytes]) -> None:
        self._output = output

    def write(self, data: bytes) -> int:
        if _NOT_IN_XML.search(data):
            raise InputError("RDF/XML cannot hold the control characters in some literals. Export as .ttl instead.")
        self._output.write(data.replace(b"\r", b"&#13;"))
        return len(data)

    def flush(self) -> None:
        self._output.flush()


@contextmanager
def _output(path: Path) -> Iterator[IO[bytes]]:
    if not path.parent.is_dir():
        raise InputError("its folder does not exist. Create it first.", path)
    with (
        replacing(path) as draft,
        draft.open("wb") as file,
        gzip.GzipFile(path, "wb", fileobj=file) if path.suffix.lower() == ".gz" else file as output,
    ):
        yield cast(IO[bytes], output)
