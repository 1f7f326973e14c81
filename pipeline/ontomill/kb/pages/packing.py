"""One page's graph as compressed N-Triples, and the keys by which it is found. Both are part of the stored format."""

from bisect import bisect_left
from collections.abc import Collection, Iterable, Iterator
from functools import cached_property
from hashlib import blake2b
from itertools import chain, takewhile
from typing import NamedTuple

from ontomill.formats.compression import compress
from ontomill.kb.reasoner.graphs import Pattern
from ontomill.kb.store.terms import Term, Triple, from_lines, is_bookkeeping, to_lines


class Packed(NamedTuple):
    content: bytes
    keys: str


def pack(triples: Collection[Triple]) -> Packed:
    return Packed(compress(to_lines(triples)), keys_of(triples))


def keys_of(triples: Collection[Triple]) -> str:
    """One for each fact, and one for each term."""
    facts = (" ".join(triple) for triple in triples if not is_bookkeeping(triple))
    return " ".join(map(key_for, chain(facts, filter(_has_key, set(chain.from_iterable(triples))))))


def keys_for_terms(terms: Iterable[Term | None]) -> list[str]:
    """Those that a page with all these terms has."""
    return [key_for(term) for term in terms if term and _has_key(term)]


def key_for(text: str) -> str:
    return blake2b(text.encode(errors="replace"), digest_size=8).hexdigest()


def _has_key(term: Term) -> bool:
    """Numbers and dates have several spellings, and tell few pages apart."""
    return term[0] == "<" or term[-1] == '"'


class PageGraph:
    """Answers patterns from the sorted lines. Parsing them all would cost more than most readers need."""

    def __init__(self, ntriples: bytes) -> None:
        self.ntriples = ntriples

    @cached_property
    def _lines(self) -> list[bytes]:
        return self.ntriples.split(b"\n")[:-1]

    def triples(self) -> set[Triple]:
        return from_lines(self.ntriples)

    def facts(self) -> set[Triple]:
        return {triple for triple in map(_triple, self._lines) if not is_bookkeeping(triple)}

    def match(self, pattern: Pattern) -> Iterator[Triple]:
        subject, predicate, value = pattern
        lines: Iterable[bytes]
        if subject:
            lines = self._starting(f"{subject} {predicate or ''}".encode())
        elif predicate or value:
            lines = self._holding(" ".join(filter(None, pattern)).encode())
        else:
            lines = self._lines
        return (one for one in map(_triple, lines) if predicate in (None, one[1]) and value in (None, one[2]))

    def nquads(self, graph: Term, predicates: Collection[Term] | None = None) -> bytes:
        """With these predicates alone, if any are given."""
        ending, lines = f"{graph} .\n".encode(), self._lines
        if predicates is not None:
            wanted = {predicate.encode() for predicate in predicates}
            lines = [line for line in lines if line.split(b" ", 2)[1] in wanted]
        return b"".join(line[:-1] + ending for line in lines)

    def _starting(self, start: bytes) -> Iterator[bytes]:
        following = map(self._lines.__getitem__, range(bisect_left(self._lines, start), len(self._lines)))
        return takewhile(lambda line: line.startswith(start), following)

    def _holding(self, part: bytes) -> Iterator[bytes]:
        text, end = self.ntriples, 0
        while (found := text.find(part, end)) >= 0:
            end = text.index(b"\n", found)
            yield text[text.rfind(b"\n", 0, found) + 1 : end]


def _triple(line: bytes) -> Triple:
    subject, predicate, value = line[:-2].decode().split(" ", 2)
    return subject, predicate, value
