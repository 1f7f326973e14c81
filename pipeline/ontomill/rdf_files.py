"""Reads RDF files."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from pathlib import Path

import pyoxigraph as ox

from ontomill.errors import InputError


@dataclass(frozen=True)
class Ontologies:
    triples: list[ox.Triple]  # blank nodes have the same names on every reading
    prefixes: dict[str, str]
    files: list[Path]  # imported ones included


def read_ontologies(paths: Iterable[Path], imports: Mapping[str, Path]) -> Ontologies:
    found = Ontologies([], {}, list(paths))
    for path in found.files:
        try:
            parser = ox.parse(path=path, base_iri=path.resolve().as_uri())
            found.triples.extend(quad.triple for quad in parser)
        except SyntaxError as error:
            raise InputError(error.msg, path, error.lineno) from None
        found.prefixes.update(parser.prefixes)
    return found
