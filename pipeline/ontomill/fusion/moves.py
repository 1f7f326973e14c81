"""Keeps each page's moves. They are read by page, or by the triple that they give, so one compressed list will do."""

import json
from collections.abc import Iterator
from typing import TYPE_CHECKING

from ontomill.formats.compression import compress, decompress
from ontomill.fusion.terms import Term, Triple, number_for

if TYPE_CHECKING:
    from ontomill.fusion.index import Index

Move = tuple[Triple | None, Triple | None]  # a stated triple and what takes its place; either may be missing

TABLES = """
CREATE {kind} moves (page INTEGER PRIMARY KEY, packed);
CREATE {kind} fused (triple, page, PRIMARY KEY (triple, page)) WITHOUT ROWID;  -- by the triple's number
"""


def moves_in(index: "Index", page: int) -> set[Move]:
    return _unpacked(index.one("SELECT packed FROM moves WHERE page = ?", page))


def all_moves(index: "Index") -> Iterator[Move]:
    return (move for [packed] in index.each("SELECT packed FROM moves") for move in _unpacked(packed))


def keep_moves(index: "Index", page: int, moves: set[Move], old: set[Move]) -> None:
    if old == moves:
        return
    if moves:
        index.insert("moves", [(page, compress(json.dumps(list(moves)).encode()))])
    else:
        index.rows("DELETE FROM moves WHERE page = ?", page)
    given, gave = ({after for _, after in some if after} for some in (moves, old))
    for triple in gave - given:
        index.rows("DELETE FROM fused WHERE triple = ? AND page = ?", _number(triple), page)
    index.insert("fused", ((_number(triple), page) for triple in given - gave))


def is_given(index: "Index", triple: Triple) -> bool:
    return bool(index.one("SELECT 1 FROM fused WHERE triple = ?", _number(triple)))


def moved_to(index: "Index", triple: Triple) -> Iterator[tuple[Term, Triple]]:
    """Each page with what it states in this triple's place; or with the triple itself, if fusion added it."""
    for graph, page in index.rows(
        "SELECT graph, id FROM fused JOIN page ON id = page WHERE triple = ?", _number(triple)
    ):
        if stated := [before or () for before, after in moves_in(index, page) if after == triple]:
            yield graph, max(stated) or triple


def convert_listed_moves(index: "Index") -> None:
    """From format 2, whose table `moved` has a row for each, with its triples as lines."""

    def triple(line: str) -> Triple | None:
        subject, _, rest = line.partition(" ")
        predicate, _, value = rest.partition(" ")
        return (subject, predicate, value) if line else None

    for page in index.column("SELECT DISTINCT page FROM moved"):
        rows = index.rows("SELECT triple, fused FROM moved WHERE page = ?", page)
        keep_moves(index, page, {(triple(before), triple(after)) for before, after in rows}, set())


def _number(triple: Triple) -> int:
    return number_for(" ".join(triple))


def _unpacked(packed: bytes | None) -> set[Move]:
    pairs = json.loads(decompress(packed)) if packed else ()
    return {(before and tuple(before), after and tuple(after)) for before, after in pairs}
