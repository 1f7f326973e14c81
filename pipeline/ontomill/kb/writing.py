"""Applies a change to pyoxigraph: as one transaction, or faster but without one."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import islice

import pyoxigraph as ox

from ontomill.kb.terms import Node, Term, Triple, to_node

DEFAULT_GRAPH = ""
_LINES_PER_CHUNK = 50_000
_TERM_FROM_TEXT = ox.NamedNode("urn:ontomill:function:term")


@dataclass
class Change:
    """Triples by the term of their graph."""

    inserted: dict[Term, set[Triple]] = field(default_factory=dict)
    deleted: dict[Term, set[Triple]] = field(default_factory=dict)
    dropped: list[Term] = field(default_factory=list)  # graphs that end up empty

    def __len__(self) -> int:
        return sum(map(len, (*self.inserted.values(), *self.deleted.values())))


def write_atomically(store: ox.Store, change: Change) -> None:
    if not any(change.deleted.values()):
        store.extend(_quads(change.inserted))
        return
    operations = [
        *(text for graph, triples in change.deleted.items() for text in _operations("DELETE", graph, triples)),
        *(text for graph, triples in change.inserted.items() for text in _operations("INSERT", graph, triples)),
        *(f"DROP SILENT GRAPH {graph}" for graph in change.dropped),
    ]
    store.update(" ;\n".join(operations), custom_functions={_TERM_FROM_TEXT: _term_from_text})


def write_in_bulk(store: ox.Store, change: Change) -> None:
    for graph, triples in change.deleted.items():
        remaining = iter(triples)
        while chunk := set(islice(remaining, _LINES_PER_CHUNK)):
            write_atomically(store, Change(deleted={graph: chunk}))
    for graph in change.dropped:
        store.remove_graph(ox.NamedNode(graph[1:-1]))
    store.bulk_extend(_quads(change.inserted))


def _quads(graphs: dict[Term, set[Triple]]) -> Iterator[ox.Quad]:
    lines = (f"{s} {p} {o} {graph} .\n" for graph, triples in graphs.items() for s, p, o in triples)
    while chunk := "".join(islice(lines, _LINES_PER_CHUNK)):
        yield from ox.parse(chunk, ox.RdfFormat.N_QUADS, lenient=True)


def _operations(verb: str, graph: Term, triples: set[Triple]) -> Iterator[str]:
    """SPARQL has no way to name a stored blank node, so triples that may hold one pass through a function."""
    opening = f"GRAPH {graph} {{" if graph else ""
    closing = "}" if graph else ""
    awkward = {triple for triple in triples if triple[0][0] == "_" or triple[2].startswith(("_", "<<"))}
    if plain := "".join(f"{s} {p} {o} .\n" for s, p, o in triples - awkward):
        yield f"{verb} DATA {{ {opening} {plain} {closing} }}"
    if rows := "".join(f"({ox.Literal(s)} {p} {ox.Literal(o)})\n" for s, p, o in awkward):
        yield (
            f"{verb} {{ {opening} ?s ?p ?o {closing} }} WHERE {{ VALUES (?s_text ?p ?o_text) {{ {rows} }} "
            f"BIND({_TERM_FROM_TEXT}(?s_text) AS ?s) BIND({_TERM_FROM_TEXT}(?o_text) AS ?o) }}"
        )


def _term_from_text(text: Node) -> Node | None:
    return to_node(text.value) if isinstance(text, ox.Literal) else None
