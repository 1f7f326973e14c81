"""Reads the syntaxes of OWL that are not RDF, and OBO, as the triples that stand for them."""

import re
from itertools import accumulate
from pathlib import Path
from typing import Literal

import pyoxigraph as ox

from ontomill.model.errors import InputError

Syntax = Literal["owx", "ofn", "omn", "obo"]

OWL_SUFFIXES = (".owx", ".ofn", ".omn", ".obo")
MAX_OWL_BYTES = 256 << 20
MAX_OWL_NESTING = 100
_NAMES = {"owx": "OWL/XML", "ofn": "OWL's functional syntax", "omn": "Manchester syntax", "obo": "OBO"}
_OPENINGS: dict[Syntax, str] = {
    "ofn": r"(Prefix|Ontology)\s*\(",
    "omn": r"(Prefix|Ontology):\s",
    "obo": r"format-version:|\[(Term|Typedef)\]",
}
_BRACKETS = re.compile(r'"(?:[^"\\]|\\.)*+"|<[^\s<>]*>|#.*|(\()|(\))')
_XREF_WITH_SPACES = re.compile(r'(?m)^(xref: *)([^"!{\n]*[^"!{\s])')
_OBO = "http://purl.obolibrary.org/obo/"


def owl_syntax(start: str, suffix: str) -> Syntax | None:
    """By the first words of a file that is not XML, or else by its ending."""
    first = re.sub(r"\A(?:\s|[#!].*)*+", "", start)
    opening = next((syntax for syntax, words in _OPENINGS.items() if re.match(words, first)), None)
    return opening or next((syntax for syntax in _OPENINGS if suffix == f".{syntax}"), None)


def parse_owl(text: str, syntax: Syntax, path: Path, prefixes: dict[str, str]) -> list[ox.Quad]:
    import pyhornedowl

    if len(text) > MAX_OWL_BYTES:
        raise InputError(f"is larger than {MAX_OWL_BYTES >> 20} MB, the limit for its syntax. Save it as Turtle.", path)
    if syntax == "obo":
        text = _XREF_WITH_SPACES.sub(_escaped, text) + "\n"
        prefixes.update({name: f"{_OBO}{name}_" for name in re.findall(r"(?m)^id: *([A-Z][A-Za-z]*):", text)})
    elif syntax != "owx":  # The parser would end the process.
        depths = accumulate(bool(opening) - bool(closing) for opening, closing in _BRACKETS.findall(text))
        if max(depths, default=0) > MAX_OWL_NESTING:
            raise InputError(f"is nested more than {MAX_OWL_NESTING} deep. Give the inner parts names.", path)
    try:
        ontology = pyhornedowl.open_ontology_from_string(text, syntax)
        rdf = ontology.save_to_string("rdf")
    except (KeyboardInterrupt, SystemExit):
        raise
    except BaseException as error:  # A panic in Rust is no `Exception`.
        place = re.search(r"line_col: \w+\(\((\d+), (\d+)", str(error))
        cause = f"at column {place[2]}" if place else f"({str(error).rpartition('ontology: ')[2][:200]})"
        message = f"is not valid {_NAMES[syntax]} {cause}. Correct it, or save it from Protégé as Turtle."
        raise InputError(message, path, int(place[1]) if place else None) from None
    prefixes.update({name: iri for name, iri in ontology.prefix_mapping if name != "xml"})
    # Its order and its blank nodes differ from one reading to the next.
    dataset = ox.Dataset(ox.parse(rdf, ox.RdfFormat.RDF_XML, base_iri=path.resolve().as_uri()))
    dataset.canonicalize(ox.CanonicalizationAlgorithm.UNSTABLE)
    return sorted(dataset, key=str)


def _escaped(xref: re.Match[str]) -> str:
    """OBO's grammar forbids a bare space in a cross-reference, but published ontologies have them."""
    return xref[1] + re.sub(r"(?<!\\) ", r"\\ ", xref[2])
