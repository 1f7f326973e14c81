"""A graph as the store takes it. This needs no store, so workers do it for the writer."""

from dataclasses import dataclass

from ontomill.formats.compression import decompress
from ontomill.fusion.drafts import Draft, Drafter
from ontomill.kb.pages.packing import Packed, pack
from ontomill.kb.search.wording import Wording, page_wording
from ontomill.kb.store.signatures import signature_triples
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
    stored |= signature_triples(stored)
    if not is_page(stored):
        return stored
    return PreparedPage(pack(stored), drafter.read(graph, stored), page_wording(graph, stored))


def is_page(triples: set[Triple]) -> bool:
    return any(triple[2] == READING and triple[1] == TYPE and is_bookkeeping(triple) for triple in triples)
