"""Parses one RDF file, in whichever syntax it is."""

import gzip
import io
import re
import zlib
from collections.abc import Iterator
from itertools import accumulate
from pathlib import Path
from typing import IO, cast

import pyoxigraph as ox
from lxml import etree

from ontomill.formats.rdf.owl_syntaxes import MAX_OWL_BYTES, Syntax, owl_syntax, parse_owl
from ontomill.model.errors import InputError
from ontomill.model.vocabulary import OWL, RDF

FORMATS = {
    ".ttl": ox.RdfFormat.TURTLE,
    ".nt": ox.RdfFormat.N_TRIPLES,
    ".nq": ox.RdfFormat.N_QUADS,
    ".trig": ox.RdfFormat.TRIG,
    ".n3": ox.RdfFormat.N3,
    ".rdf": ox.RdfFormat.RDF_XML,
    ".owl": ox.RdfFormat.RDF_XML,
    ".xml": ox.RdfFormat.RDF_XML,
    ".jsonld": ox.RdfFormat.JSON_LD,
    ".json": ox.RdfFormat.JSON_LD,
}
MAX_NESTING = 256  # libxml2's own limit, kept to in the other syntaxes
_SNIFFED_BYTES = 4096
_XML_START = re.compile(r"\s*<([?!]|[\w:.-]+\s)")
_SCANNED_CHARACTERS = 1 << 20
_STRING = r'"(?:[^"\\\n]|\\.)*+"'
_JSON_BRACKETS = re.compile(rf"{_STRING}|([\[{{])|([\]}}])")
_TRIPLE_TERM_BRACKETS = re.compile(rf"{_STRING}|(<<\()|(\)>>)")


def format_suffix(path: Path) -> str:
    return Path(path.name.lower().removesuffix(".gz")).suffix


def parse_file(path: Path, prefixes: dict[str, str]) -> Iterator[ox.Quad]:
    try:
        with gzip.open(path) if path.suffix.lower() == ".gz" else path.open("rb") as opened:
            file = cast(IO[bytes], opened)
            start = file.read(_SNIFFED_BYTES)
            file.seek(0)
            encoding = "utf-16" if start.startswith((b"\xff\xfe", b"\xfe\xff")) else "utf-8-sig"
            rdf_format = _format_of(path, start.decode(encoding, "replace"))
            if isinstance(rdf_format, str):
                content = io.TextIOWrapper(file, encoding).read(MAX_OWL_BYTES + 1)
                yield from parse_owl(content, rdf_format, path, prefixes)
            elif rdf_format == ox.RdfFormat.RDF_XML:
                yield from _parse_xml(file, path, prefixes)
            else:
                text = io.TextIOWrapper(file, encoding)
                _refuse_deep_nesting(text, rdf_format, path)
                text.seek(0)
                parser = ox.parse(text, rdf_format, base_iri=path.resolve().as_uri())
                yield from parser
                prefixes.update(parser.prefixes)
    except SyntaxError as error:
        remote = "LoadDocumentCallback" in error.msg or "remote context" in error.msg
        cause = "its @context is on the web, and is not downloaded. Paste it into the file." if remote else error.msg
        raise InputError(cause, path, error.lineno) from None
    except MemoryError as error:
        if "buffer maximal size" not in str(error):
            raise
        raise InputError("has a value of more than 16 MB, or a quote that is never closed. Check it.", path) from None
    except UnicodeError:
        raise InputError("is not UTF-8 text. Save it as UTF-8.", path) from None
    except (OSError, EOFError, zlib.error) as error:
        raise InputError(f"cannot be read ({getattr(error, 'strerror', None) or error}). Check it.", path) from None


def _refuse_deep_nesting(text: IO[str], rdf_format: ox.RdfFormat, path: Path) -> None:
    """pyoxigraph would end the process. Turtle's own brackets are safe at any depth."""
    is_json = rdf_format == ox.RdfFormat.JSON_LD
    depth = 0
    while lines := text.read(_SCANNED_CHARACTERS) + text.readline():
        if is_json or depth or "<<(" in lines:
            found = (_JSON_BRACKETS if is_json else _TRIPLE_TERM_BRACKETS).findall(lines)
            depths = list(accumulate((bool(opening) - bool(closing) for opening, closing in found), initial=depth))
            if max(depths) > MAX_NESTING:
                raise InputError(f"is nested more than {MAX_NESTING} deep. Give the inner parts names.", path)
            depth = depths[-1]


def _format_of(path: Path, start: str) -> ox.RdfFormat | Syntax:
    """Protégé saves every syntax as `.owl`, so that extension, like an unknown one, says nothing."""
    suffix = format_suffix(path)
    if re.match(r"\s*<(!doctype )?html[\s>]", start, re.IGNORECASE):
        raise InputError("is a web page, not RDF. Download the raw file, or read pages with `ontomill run`.", path)
    if _XML_START.match(start):
        return ox.RdfFormat.RDF_XML
    if suffix in FORMATS and FORMATS[suffix] != ox.RdfFormat.RDF_XML:
        return FORMATS[suffix]
    if syntax := owl_syntax(start, suffix):
        return syntax
    return ox.RdfFormat.JSON_LD if re.match(r"\s*(\[\s*)?\{", start) else ox.RdfFormat.TURTLE


def _parse_xml(file: IO[bytes], path: Path, prefixes: dict[str, str]) -> Iterator[ox.Quad]:
    """lxml first resolves the encoding and the entity declarations, not all of which pyoxigraph can read."""
    root = etree.parse(file, xml_parser()).getroot()
    if root.tag == f"{{{OWL}}}Ontology" and root.get(f"{{{RDF}}}about") is None:
        return iter(parse_owl(etree.tostring(root, encoding="unicode"), "owx", path, prefixes))
    prefixes.update({prefix or "": namespace for prefix, namespace in root.nsmap.items()})
    return ox.parse(etree.tostring(root, encoding="utf-8"), ox.RdfFormat.RDF_XML, base_iri=path.resolve().as_uri())


def xml_parser() -> etree.XMLParser:
    return etree.XMLParser(resolve_entities="internal", no_network=True)
