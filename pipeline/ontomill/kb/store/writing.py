"""Applies a change to pyoxigraph: as one transaction, or faster but without one."""

from collections.abc import Iterable, Iterator, Mapping
from io import BufferedReader, BytesIO, RawIOBase
from itertools import chain, islice
from typing import Any

import pyoxigraph as ox

from ontomill.kb.store.changes import Change
from ontomill.kb.store.terms import Node, Term, Triple, in_memory_order, to_node

_LINES_PER_CHUNK = 50_000
_TERM_FROM_TEXT = ox.NamedNode("urn:ontomill:function:term")


def write_atomically(store: ox.Store, change: Change) -> None:
    if not any(change.deleted.values()):
        store.extend(chain.from_iterable(map(_quads, _chunks(change.inserted))))
        return
    deleted = change.deleted_one_by_one()
    operations = [
        *(text for graph, triples in deleted.items() for text in _operations("DELETE", graph, triples)),
        *(text for graph, triples in change.inserted.items() for text in _operations("INSERT", graph, set(triples))),
        *(f"DROP SILENT GRAPH {graph}" for graph in change.dropped),
    ]
    store.update(" ;\n".join(operations), custom_functions={_TERM_FROM_TEXT: _term_from_text})


def write_in_bulk(store: ox.Store, change: Change) -> None:
    for graph, triples in change.deleted_one_by_one().items():
        remaining = iter(triples)
        while chunk := set(islice(remaining, _LINES_PER_CHUNK)):
            write_atomically(store, Change(deleted={graph: chunk}))
    for graph in change.dropped:
        store.remove_graph(ox.NamedNode(graph[1:-1]))
    load_in_bulk(store, map(str.encode, _chunks(change.inserted)))


def load_in_bulk(store: ox.Store, nquads: Iterable[bytes]) -> None:
    with_blanks: list[bytes] = []
    # The quickest way in, but it renames blank nodes. RocksDB would merge the files of several loads meanwhile.
    store.bulk_load(
        BufferedReader(_Stream(_without_blanks(chunk, with_blanks) for chunk in nquads)),
        ox.RdfFormat.N_QUADS,
        lenient=True,
    )
    if with_blanks:
        store.bulk_extend(_quads(b"\n".join(with_blanks)))


class _Stream(RawIOBase):
    def __init__(self, chunks: Iterator[bytes]) -> None:
        self._chunks, self._chunk = filter(None, chunks), BytesIO()

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any, /) -> int:
        if not (size := self._chunk.readinto(buffer)):
            self._chunk = BytesIO(next(self._chunks, b""))
            size = self._chunk.readinto(buffer)
        return size


def _without_blanks(chunk: bytes, left_out: list[bytes]) -> bytes:
    if b"_:" not in chunk:
        return chunk
    lines = chunk.split(b"\n")
    left_out += [line for line in lines if b"_:" in line]
    return b"\n".join(line for line in lines if b"_:" not in line)


def _chunks(graphs: Mapping[Term, set[Triple] | list[Triple]]) -> Iterator[str]:
    """N-Quads text."""
    for graph, triples in graphs.items():
        lines, ending = (
            map(" ".join, triples if isinstance(triples, list) else in_memory_order(triples)),
            f" {graph} .\n",
        )
        while chunk := ending.join(islice(lines, _LINES_PER_CHUNK)):
            yield chunk + ending


def _quads(text: str | bytes) -> Iterator[ox.Quad]:
    return ox.parse(text, ox.RdfFormat.N_QUADS, lenient=True)


def _may_hold_blank(triple: Triple) -> bool:
    return triple[0][0] == "_" or triple[2].startswith(("_", "<<"))


def _operations(verb: str, graph: Term, triples: set[Triple]) -> Iterator[str]:
    """SPARQL has no way to name a stored blank node, so triples that may hold one pass through a function."""
    opening = f"GRAPH {graph} {{" if graph else ""
    closing = "}" if graph else ""
    awkward = set(filter(_may_hold_blank, triples))
    if plain := "".join(f"{s} {p} {o} .\n" for s, p, o in triples - awkward):
        yield f"{verb} DATA {{ {opening} {plain} {closing} }}"
    if rows := "".join(f"({ox.Literal(s)} {p} {ox.Literal(o)})\n" for s, p, o in awkward):
        yield (
            f"{verb} {{ {opening} ?s ?p ?o {closing} }} WHERE {{ VALUES (?s_text ?p ?o_text) {{ {rows} }} "
            f"BIND({_TERM_FROM_TEXT}(?s_text) AS ?s) BIND({_TERM_FROM_TEXT}(?o_text) AS ?o) }}"
        )


def _term_from_text(text: Node) -> Node | None:
    return to_node(text.value) if isinstance(text, ox.Literal) else None
