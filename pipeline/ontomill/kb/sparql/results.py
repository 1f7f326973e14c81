"""Writes query results in a W3C format, or as a table for people."""

import codecs
import csv
import re
from collections.abc import Iterable, Sequence
from typing import IO, cast

import pyoxigraph as ox
from rich.cells import cell_len

from ontomill.formats.escaping import WellFormedXml, spreadsheet_text
from ontomill.kb.sparql.sparql import Results
from ontomill.kb.store.terms import Node, to_term
from ontomill.model.errors import InputError
from ontomill.model.vocabulary import PREFIXES, abbreviate

_SOLUTION_FORMATS = {
    "json": ox.QueryResultsFormat.JSON,
    "csv": ox.QueryResultsFormat.CSV,
    "tsv": ox.QueryResultsFormat.TSV,
    "xml": ox.QueryResultsFormat.XML,
}
_GRAPH_FORMATS = {
    "table": ox.RdfFormat.TURTLE,
    "turtle": ox.RdfFormat.TURTLE,
    "ttl": ox.RdfFormat.TURTLE,
    "ntriples": ox.RdfFormat.N_TRIPLES,
    "nt": ox.RdfFormat.N_TRIPLES,
    "jsonld": ox.RdfFormat.JSON_LD,
    "json": ox.RdfFormat.JSON_LD,
    "rdfxml": ox.RdfFormat.RDF_XML,
    "xml": ox.RdfFormat.RDF_XML,
}
_MAX_PADDED_WIDTH = 70  # one long cell should not push a whole column aside
_CONTROL_CHARACTERS = re.compile(r"[\x00-\x1f\x7f-\x9f]")


def write_results(
    results: Results, format_name: str, output: IO[bytes], prefixes: dict[str, str] = PREFIXES, guarded: bool = False
) -> None:
    """With `guarded`, no cell of CSV can become a formula, at the price of an apostrophe that the W3C form lacks."""
    name = format_name.lower().replace("-", "")
    choices = _GRAPH_FORMATS if isinstance(results, ox.QueryTriples) else {"table": None, **_SOLUTION_FORMATS}
    if name not in choices:
        raise InputError(f"This kind of query has no format '{format_name}'. Use one of: {', '.join(choices)}.")
    if name.endswith("xml"):
        output = cast(IO[bytes], WellFormedXml(output))
    if isinstance(results, ox.QueryTriples):
        ox.serialize(results, output, _GRAPH_FORMATS[name], prefixes=prefixes)
    elif name == "csv" and isinstance(results, ox.QuerySolutions):
        _write_csv(results, output, guarded)
    elif name != "table":
        results.serialize(output, _SOLUTION_FORMATS[name])
    elif isinstance(results, ox.QueryBoolean):
        output.write(b"true\n" if results else b"false\n")
    else:
        header = [variable.value for variable in results.variables]
        output.write(format_table(header, ([_cell(node, prefixes) for node in row] for row in results)).encode())


def _write_csv(solutions: ox.QuerySolutions, output: IO[bytes], guarded: bool) -> None:
    """pyoxigraph's own writer quotes only literals, so a comma in an IRI shifts the columns."""
    writer = csv.writer(codecs.getwriter("utf-8")(output))
    writer.writerow(variable.value for variable in solutions.variables)
    for solution in solutions:
        cells = map(_csv_cell, solution)
        writer.writerow(map(spreadsheet_text, cells) if guarded else cells)


def _csv_cell(node: Node | None) -> str:
    if isinstance(node, ox.NamedNode | ox.Literal):
        return node.value
    return "" if node is None else to_term(node)


def format_table(header: Sequence[str], rows: Iterable[Sequence[object]]) -> str:
    lines = [list(header), *([one_line(str(cell)) for cell in row] for row in rows)]
    widths = [min(max(map(cell_len, column)), _MAX_PADDED_WIDTH) for column in zip(*lines, strict=True)]
    lines.insert(1, ["-" * width for width in widths])
    padded = (
        [cell + " " * (width - cell_len(cell)) for cell, width in zip(line, widths, strict=True)] for line in lines
    )
    return "".join("  ".join(line).rstrip() + "\n" for line in padded)


def one_line(text: str) -> str:
    """A page's text must not move the cursor or recolour the terminal."""
    return _CONTROL_CHARACTERS.sub(" ", text)


def _cell(node: Node | None, prefixes: dict[str, str]) -> str:
    if isinstance(node, ox.NamedNode):
        return abbreviate(node.value, prefixes)
    return node.value if isinstance(node, ox.Literal) else str(node or "")
