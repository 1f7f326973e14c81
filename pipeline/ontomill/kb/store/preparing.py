"""A graph as the store takes it. This needs no store, so workers do it for the writer."""

from collections.abc import Iterable
from dataclasses import dataclass

from ontomill.formats.compression import decompress
from ontomill.fusion.drafts import Draft, Drafter
from ontomill.kb.pages.packing import Packed, pack
from ontomill.kb.search.wording import Wording, page_wording
from ontomill.kb.store.signatures import TEXT, signature_triples
from ontomill.kb.store.terms import TYPE, Term, Triple, as_stored, from_lines, is_bookkeeping, named

READING = named("ev:Reading")


@dataclass(frozen=True)
class PreparedPage:
    packed: Packed
    draft: Draft
    wording: Wording

    def triples(self) -> set[Triple]:
        return from_lines(decompress(self.packed.content))


Prepared = PreparedPage | set[Triple]


def prepared(graph: Term, triples: set[Triple], drafter: Drafter) -> Prepared:
    """It uses the triples up."""
    stored = as_stored(triples)
    notes = [triple for triple in stored if triple[1] == TEXT or triple[2] == READING]  # in one pass: files are large
    stored |= signature_triples(notes)
    if not is_page(notes):
        return stored
    return PreparedPage(pack(stored), drafter.read(graph, stored), page_wording(graph, stored))


def is_page(triples: Iterable[Triple]) -> bool:
    return any(triple[2] == READING and triple[1] == TYPE and is_bookkeeping(triple) for triple in triples)
