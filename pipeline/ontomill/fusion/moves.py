"""Keeps each page's moves. They are read by page, or by the triple that they give, so one compressed list will do."""

from collections.abc import Iterator
from hashlib import blake2b
from typing import TYPE_CHECKING

from ontomill.formats.compression import compress, decompress
from ontomill.fusion.terms import Term, Triple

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


def keep_moves(index: "Index", page: int, moves: set[Move], old: set[Move]) -> tuple[set[Triple], set[Triple]]:
    """In place of `old`, from which they differ. Returns the triples that the page comes to give, and ceases to."""
    if moves:
        index.insert("moves", [(page, _packed(moves))])
    else:
        index.rows("DELETE FROM moves WHERE page = ?", page)
    gives, gave = ({after for _, after in some if after} for some in (moves, old))
    come, gone = gives - gave, gave - gives
    sql = "DELETE FROM fused WHERE triple = ? AND page = ?"
    index.database.executemany(sql, [(_number(triple), page) for triple in gone])
    index.insert("fused", [(_number(triple), page) for triple in come])
    return come, gone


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
    for page in index.column("SELECT DISTINCT page FROM moved"):
        rows = index.rows("SELECT triple, fused FROM moved WHERE page = ?", page)
        keep_moves(index, page, {(_triple(before), _triple(after)) for before, after in rows}, set())


def _number(triple: Triple) -> int:
    return int.from_bytes(blake2b(" ".join(triple).encode(), digest_size=8).digest(), signed=True)


def _packed(moves: set[Move]) -> bytes:
    """Two lines for each."""
    return compress("\n".join([" ".join(triple or ()) for move in moves for triple in move]).encode())


def _unpacked(packed: bytes | None) -> set[Move]:
    triples = map(_triple, decompress(packed).decode().split("\n") if packed else ())
    return set(zip(triples, triples, strict=True))


def _triple(line: str) -> Triple | None:
    if not line:
        return None
    subject, predicate, value = line.split(" ", 2)
    return subject, predicate, value
