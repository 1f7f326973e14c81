"""Lays a document out for reading: its paragraphs, with their mentions, beside what they state."""

import re
from bisect import bisect_left, bisect_right
from dataclasses import dataclass
from itertools import pairwise

from ontomill.kb.query.documents import Claim, Document, DocumentMention
from ontomill.kb.store.terms import TYPE

Span = tuple[int, int]


@dataclass(frozen=True)
class Note:
    """A fact; or an event, as the claim of its class and those of its roles."""

    claim: Claim
    roles: tuple[Claim, ...] = ()


@dataclass(frozen=True)
class Piece:
    """Text within which no mention and no cited sentence begins or ends."""

    start: int
    text: str
    mention: DocumentMention | None
    is_cited: bool


@dataclass(frozen=True)
class Paragraph:
    pieces: list[Piece]
    notes: list[Note]


def paragraphs_of(document: Document, cited: Span) -> list[Paragraph]:
    notes = _sentence_notes(document)
    spans = [cited, *((mention.start, mention.end) for mention in document.mentions), *map(_span, notes)]
    cuts = sorted({offset for span in spans for offset in span})
    mention_starts = [mention.start for mention in document.mentions]

    def piece(start: int, end: int) -> Piece:
        following = bisect_right(mention_starts, start)
        before = document.mentions[max(following - 1, 0) : following]
        mention = next((mention for mention in before if mention.start <= start < mention.end), None)
        return Piece(start, document.text[start:end], mention, cited[0] <= start < cited[1])

    lines = [line.span() for line in re.finditer(r"\S.*", document.text)]
    paragraphs = []
    for start, end in lines:
        inner = cuts[bisect_right(cuts, start) : bisect_left(cuts, end)]
        paragraphs.append(Paragraph([piece(*span) for span in pairwise([start, *inner, end])], []))
    line_starts = [start for start, _ in lines]
    for note in notes if paragraphs else ():
        paragraphs[max(bisect_right(line_starts, _span(note)[0]) - 1, 0)].notes.append(note)
    return paragraphs


def field_notes(document: Document) -> list[list[Note]]:
    """What the wrappers found, for each item that the page describes, and last for the page itself."""
    by_subject: dict[str, list[Note]] = {}
    for claim in sorted(document.claims, key=lambda claim: (claim.statement.subject.label, claim.source.field or "")):
        if claim.source.start is None:
            by_subject.setdefault(claim.statement.subject.term, []).append(Note(claim))
    return sorted(by_subject.values(), key=lambda notes: notes[0].claim.statement.subject.iri == document.summary.iri)


def _sentence_notes(document: Document) -> list[Note]:
    by_match: dict[object, list[Claim]] = {}
    for claim in document.claims:
        if claim.source.start is not None:
            by_match.setdefault((claim.statement.subject.term, claim.source.start, claim.source.rule), []).append(claim)
    notes: list[Note] = []
    for claims in by_match.values():
        facts = [claim for claim in claims if claim.statement.predicate.term != TYPE]
        events = [claim for claim in claims if claim.statement.predicate.term == TYPE]
        roles = tuple(sorted(facts, key=lambda role: (not role.statement.object.iri, role.statement.predicate.label)))
        notes += [Note(event, roles) for event in events] or map(Note, facts)
    return sorted(notes, key=lambda note: (_span(note), note.claim.source.status != "asserted"))


def _span(note: Note) -> Span:
    return note.claim.source.start or 0, note.claim.source.end or 0
