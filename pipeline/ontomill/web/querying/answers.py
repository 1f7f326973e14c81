"""What a query's process is asked for: results in a standard format, for a spreadsheet, or for the query page."""

import codecs
import csv
import io
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from http import HTTPStatus
from itertools import islice
from typing import Any

import pyoxigraph as ox

from ontomill.formats.escaping import spreadsheet_text
from ontomill.kb.query.names import Item, item, label
from ontomill.kb.sparql.misspellings import misspellings
from ontomill.kb.sparql.results import write_results
from ontomill.kb.sparql.sparql import Results, run_query
from ontomill.kb.store.store import Store
from ontomill.kb.store.terms import Node, to_term
from ontomill.web.querying.negotiation import negotiate
from ontomill.web.refusals import Refusal

MAX_RESULT_BYTES = 512 << 20
MAX_ROWS_SHOWN = 200

# Media types, the default first, with the names that `write_results` has for them.
_SOLUTION_TYPES = {
    "application/sparql-results+json": "json",
    "application/sparql-results+xml": "xml",
    "text/csv": "csv",
    "text/tab-separated-values": "tsv",
}
_GRAPH_TYPES = {
    "text/turtle": "turtle",
    "application/n-triples": "ntriples",
    "application/rdf+xml": "rdfxml",
    "application/ld+json": "jsonld",
}


@dataclass(frozen=True)
class Query:
    text: str
    stated: bool = False
    default_graphs: Sequence[str] = ()
    named_graphs: Sequence[str] = ()
    base: str | None = None

    def run(self, store: Store) -> Results:
        return run_query(
            store,
            self.text,
            self.stated,
            default_graphs=self.default_graphs,
            named_graphs=self.named_graphs,
            base=self.base,
        )


@dataclass(frozen=True)
class Answer:
    media_type: str
    content: bytes


@dataclass(frozen=True)
class Table:
    columns: list[str]
    rows: list[list[Item | None]]
    has_more: bool
    is_graph: bool
    misspellings: list[str]


class _BoundedBuffer(io.BytesIO):
    def write(self, data: Any, /) -> int:
        if self.tell() > MAX_RESULT_BYTES:
            cause = f"The result is larger than {MAX_RESULT_BYTES >> 20} MB. Add a LIMIT, or use `ontomill query`."
            raise Refusal(HTTPStatus.BAD_REQUEST, cause)
        return super().write(data)


def negotiated(query: Query, accept: str, store: Store) -> Answer:
    results = query.run(store)
    offered = _GRAPH_TYPES if isinstance(results, ox.QueryTriples) else _SOLUTION_TYPES
    media_type = negotiate(accept, offered)
    if media_type is None:
        raise Refusal(HTTPStatus.NOT_ACCEPTABLE, f"This kind of query is answered as {', '.join(offered)}.")
    buffer = _BoundedBuffer()
    write_results(results, offered[media_type], buffer)
    return Answer(media_type, buffer.getvalue())


def spreadsheet(query: Query, with_labels: bool, store: Store) -> Answer:
    """CSV that Excel reads as UTF-8, and in which a page's text cannot become a formula."""

    def cell(node: Node | None) -> str:
        if with_labels and isinstance(node, ox.NamedNode) and store.holds_term(str(node)):
            return label(store, str(node))
        return node.value if isinstance(node, ox.NamedNode | ox.Literal) else str(node or "")

    columns, rows = _tabulated(query.run(store))
    buffer = _BoundedBuffer()
    writer = csv.writer(codecs.getwriter("utf-8-sig")(buffer))
    writer.writerow(columns)
    writer.writerows([spreadsheet_text(cell(node)) for node in row] for row in rows)
    return Answer("text/csv", buffer.getvalue())


def first_rows(query: Query, store: Store) -> Table:
    results = query.run(store)
    columns, rows = _tabulated(results)
    shown = [[item(store, to_term(node)) if node else None for node in row] for row in islice(rows, MAX_ROWS_SHOWN)]
    is_graph = isinstance(results, ox.QueryTriples)
    return Table(columns, shown, next(rows, None) is not None, is_graph, misspellings(store, query.text))


def _tabulated(results: Results) -> tuple[list[str], Iterator[list[Node | None]]]:
    if isinstance(results, ox.QueryBoolean):
        return ["answer"], iter([[ox.Literal(bool(results))]])
    if isinstance(results, ox.QueryTriples):
        return ["subject", "predicate", "object"], (list(triple) for triple in results)
    return [variable.value for variable in results.variables], (list(solution) for solution in results)
