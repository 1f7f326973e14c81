"""Reads RDF files with the local files that their `owl:imports` name."""

import hashlib
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass
from itertools import chain
from pathlib import Path
from typing import Any
from urllib.parse import unquote, urlsplit

import pyoxigraph as ox

from ontomill.formats.rdf.catalogs import CATALOG, catalogued, local_file
from ontomill.formats.rdf.owl_syntaxes import OWL_SUFFIXES
from ontomill.formats.rdf.syntaxes import FORMATS, parse_file
from ontomill.model.errors import InputError
from ontomill.model.resources import CORE_ONTOLOGY
from ontomill.model.vocabulary import OM, OWL, RDF, RDFS, XSD

_BUILT_IN = {namespace.rstrip("#") for namespace in (OWL, RDF, RDFS, XSD)}
_IMPORTS, _VERSION, _ONTOLOGY = (ox.NamedNode(OWL + name) for name in ("imports", "versionIRI", "Ontology"))
_TYPE = ox.NamedNode(RDF + "type")


@dataclass(frozen=True)
class Ontologies:
    triples: list[ox.Triple]  # blank nodes have the same names on every reading
    prefixes: dict[str, str]
    files: list[Path]  # imported ones included


def read_ontologies(paths: Iterable[Path], imports: Mapping[str, Path]) -> Ontologies:
    reader = RdfReader(imports, scope="ontologies")
    return Ontologies([quad.triple for quad in reader.read(paths)], reader.prefixes, reader.files)


class RdfReader:
    """Blank nodes are numbered within `scope`. `is_loaded` tells which ontologies need no importing."""

    def __init__(
        self, imports: Mapping[str, Path], scope: str, is_loaded: Callable[[str], bool] = lambda iri: False
    ) -> None:
        self.files: list[Path] = []
        self.prefixes: dict[str, str] = {}
        self._mapped = {_plain(iri): Path(path) for iri, path in {OM: CORE_ONTOLOGY, **imports}.items()}
        self._is_loaded = is_loaded
        self._blank_prefix = "b" + hashlib.sha256(scope.encode()).hexdigest()[:16]
        self._blanks: dict[tuple[int, str], ox.BlankNode] = {}
        self._present = set(_BUILT_IN)
        self._wanted: list[tuple[str, tuple[Path, ...]]] = []

    def read(self, paths: Iterable[Path]) -> Iterator[ox.Quad]:
        """The files' statements as they are parsed, then those of their imports. Nothing is downloaded."""
        for path in paths:
            yield from self._read_file(path)
        for iri, importers in self._wanted:  # grows as imports are read
            if _plain(iri) not in self._present and not self._is_loaded(iri):
                self._present.add(_plain(iri))
                yield from self._read_file(self._mapped.get(_plain(iri)) or _find_import(iri, importers), importers)

    def _read_file(self, path: Path, importers: tuple[Path, ...] = ()) -> Iterator[ox.Quad]:
        if any(path.resolve() == known.resolve() for known in self.files):
            return
        self.files.append(path)
        for quad in parse_file(path, self.prefixes):
            subject, predicate, value = quad.subject, quad.predicate, quad.object
            if isinstance(value, ox.NamedNode):
                if predicate == _IMPORTS:
                    self._wanted.append((value.value, (path, *importers)))
                elif predicate == _VERSION:
                    self._present.add(_plain(value.value))
                elif value == _ONTOLOGY and predicate == _TYPE and isinstance(subject, ox.NamedNode):
                    self._present.add(_plain(subject.value))
            if isinstance(subject, ox.BlankNode) or isinstance(value, ox.BlankNode | ox.Triple):
                quad = ox.Quad(self._renamed(subject), predicate, self._renamed(value), quad.graph_name)
            yield quad

    def _renamed(self, node: Any) -> Any:
        if isinstance(node, ox.Triple):
            return ox.Triple(*map(self._renamed, node))
        if not isinstance(node, ox.BlankNode):
            return node
        key = len(self.files), node.value
        if key not in self._blanks:
            self._blanks[key] = ox.BlankNode(f"{self._blank_prefix}n{len(self._blanks)}")
        return self._blanks[key]


def _plain(iri: str) -> str:
    return iri.rstrip("#/")


def _find_import(iri: str, importers: tuple[Path, ...]) -> Path:
    """By a catalog, as a `file:` IRI, or as a file of that name. `importers` led to it, the nearest first."""
    name = unquote(_plain(urlsplit(iri).path).rpartition("/")[2])
    folders = list(dict.fromkeys(importer.parent for importer in importers))
    listed = (path for folder in folders for path in catalogued(iri, folder / CATALOG))
    endings = ("", *FORMATS, *OWL_SUFFIXES)
    beside = (folder / (Path(name).name + suffix) for folder in folders for suffix in endings)
    for candidate in chain(listed, [local_file(iri)], beside):
        if candidate and candidate.is_file() and candidate.resolve() != importers[0].resolve():
            return candidate
    raise InputError(
        f"imports <{iri}>, which is not at hand and is never downloaded. Save it beside this file as "
        f"'{name or 'NAME'}.ttl' or '.owl', or map it to a file: in {CATALOG}, with `load --import`, or under "
        "`imports` in the project file.",
        importers[0],
    )
