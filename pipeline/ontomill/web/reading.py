"""Lays a document out for reading: its paragraphs, with their mentions and events, beside what they state."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from itertools import pairwise
from typing import TypeVar

from ontomill.fusion.events.clusters import Placement
from ontomill.fusion.events.keeping import placements_in
from ontomill.kb.query.documents import Claim, Document, DocumentMention
from ontomill.kb.store.store import Store
from ontomill.kb.store.terms import TYPE, Term, iri_term, text_of
from ontomill.web.rendering import role_order

Span = tuple[int, int]
Marked = TypeVar("Marked")

_NOT_IN_TEXT = ("date", "content")  # as a participant


@dataclass(frozen=True)
class Note:
    """A fact; or an event, as the claim of its class and those of its roles."""

    claim: Claim
    roles: tuple[Claim, ...] = ()
    role_names: tuple[str, ...] = ()  # for each, its general role or else its own label
    placement: Placement | None = None  # what fusion made of the event
    has_ended: bool = False  # by what a later page says

    @property
    def is_event(self) -> bool:
        return self.claim.statement.predicate.term == TYPE and self.claim.source.start is not None

    @property
    def is_statement(self) -> bool:
        return "content" in self.role_names

    @property
    def status(self) -> str:
        return "rejected" if self.placement and self.placement.is_rejected else self.claim.source.status

    @property
    def event(self) -> str:
        return text_of(self.placement.event if self.placement else self.claim.statement.subject.term)


@dataclass(frozen=True)
class Piece:
    """Text within which no mention, no part of an event and no cited sentence begins or ends."""

    start: int
    text: str
    mention: DocumentMention | None
    is_cited: bool
    trigger_of: Note | None
    role: str | None  # of a participant that has no name
    is_said: bool


@dataclass(frozen=True)
class Paragraph:
    pieces: list[Piece]
    notes: list[Note]


def find_quote(text: str, words: str) -> Span:
    """Whatever its white space. An empty span if it is not there."""
    found = re.search(r"\s+".join(map(re.escape, words.split())), text)
    return found.span() if found else (0, 0)


def paragraphs_of(store: Store, document: Document, cited: Span) -> list[Paragraph]:
    notes = _sentence_notes(store, document)
    shown = [note for note in notes if note.is_event and note.status not in ("rejected", "doubtful")]
    triggers = {note.claim.trigger: note for note in shown if note.claim.trigger and not note.is_statement}
    parts = {span: role for note in shown for span, role in _parts_in_text(note, document.text)}
    said = [span for span, role in parts.items() if role == "content"]
    roles = {span: role for span, role in parts.items() if role not in _NOT_IN_TEXT}
    mentions = {(mention.start, mention.end): mention for mention in document.mentions}
    cuts = sorted({offset for span in (cited, *mentions, *triggers, *parts, *map(_span, notes)) for offset in span})
    mention_at, trigger_at, role_at = _by_cut(mentions, cuts), _by_cut(triggers, cuts), _by_cut(roles, cuts)
    said_at = _by_cut(dict.fromkeys(said, True), cuts)

    def piece(start: int, end: int) -> Piece:
        cut = bisect_right(cuts, start) - 1
        is_cited, text = cited[0] <= start < cited[1], document.text[start:end]
        return Piece(start, text, mention_at.get(cut), is_cited, trigger_at.get(cut), role_at.get(cut), cut in said_at)

    lines = [line.span() for line in re.finditer(r"\S.*", document.text)]
    paragraphs = []
    for start, end in lines:
        inner = cuts[bisect_right(cuts, start) : bisect_left(cuts, end)]
        paragraphs.append(Paragraph([piece(*span) for span in pairwise([start, *inner, end])], []))
    line_starts = [start for start, _ in lines]
    for note in notes if paragraphs else ():
        paragraphs[max(bisect_right(line_starts, _span(note)[0]) - 1, 0)].notes.append(note)
    return paragraphs


def _by_cut(spans: Mapping[Span, Marked], cuts: list[int]) -> dict[int, Marked]:
    """What covers the text after each cut."""
    return {
        cut: marked
        for (start, end), marked in spans.items()
        for cut in range(bisect_left(cuts, start), bisect_left(cuts, end))
    }


def _parts_in_text(note: Note, text: str) -> Iterator[tuple[Span, str]]:
    """Evidence has a role's sentence and its words, and so its place. What was said may go on past the sentence."""
    for role, name in zip(note.roles, note.role_names, strict=True):
        first, last, words = role.source.start or 0, role.source.end or 0, role.statement.object.label
        reach = len(words) if name == "content" else 0
        first = max(first - reach, 0)
        start, end = find_quote(text[first : last + reach], words)
        if end > start:
            yield (first + start, first + end), name


def field_notes(document: Document) -> list[list[Note]]:
    """What the wrappers found, for each item that the page describes, and last for the page itself."""
    by_subject: dict[str, list[Note]] = {}
    for claim in sorted(document.claims, key=lambda claim: (claim.statement.subject.label, claim.source.field or "")):
        if claim.source.start is None:
            by_subject.setdefault(claim.statement.subject.term, []).append(Note(claim))
    return sorted(by_subject.values(), key=lambda notes: notes[0].claim.statement.subject.iri == document.summary.iri)


def _sentence_notes(store: Store, document: Document) -> list[Note]:
    index, fusion = store.fusing.filled_index(), store.fusing.fusion
    placements = placements_in(index, iri_term(document.summary.iri))
    by_subject: dict[Term, list[Claim]] = {}
    for claim in document.claims:
        if claim.source.start is not None:
            by_subject.setdefault(claim.statement.subject.term, []).append(claim)

    def name_of(role: Claim) -> str:
        return fusion.settings.roles.get(role.statement.predicate.term, role.statement.predicate.label)

    notes: list[Note] = []
    for subject, claims in by_subject.items():
        facts = [claim for claim in claims if claim.statement.predicate.term != TYPE]
        events = [claim for claim in claims if claim.statement.predicate.term == TYPE]
        order = role_order(set(map(name_of, facts)))
        for event in events:
            own = [role for role in facts if len(events) == 1 or role.source.start == event.source.start]
            distinct = {(name_of(role), role.statement.object.term): role for role in own}
            roles = sorted(distinct.values(), key=lambda role: order.index(name_of(role)))
            notes.append(Note(event, tuple(roles), tuple(map(name_of, roles)), placements.get(subject)))
        for fact in () if events else facts:
            triple = (subject, fact.statement.predicate.term, fact.statement.object.term)
            notes.append(Note(fact, has_ended=fact.source.status == "asserted" and fusion.has_ended(triple)))
    return sorted(notes, key=lambda note: (_span(note), note.claim.source.status != "asserted"))


def _span(note: Note) -> Span:
    return note.claim.source.start or 0, note.claim.source.end or 0
