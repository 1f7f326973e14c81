"""A document with its mentions and claims, for reading; and the summaries by which things are listed."""

from dataclasses import dataclass, replace

from ontomill.kb.analysis.copies import near_copies
from ontomill.kb.proofs.sources import (
    REIFICATION,
    Source,
    document_source,
    document_text,
    mention_spans,
    read_evidence,
)
from ontomill.kb.query.effort import Effort
from ontomill.kb.query.mentions import mention_count
from ontomill.kb.query.names import Item, Statement, fused_term, item, statement
from ontomill.kb.store.store import Store, kept_until_change
from ontomill.kb.store.terms import (
    SUBCLASS_OF,
    TYPE,
    Term,
    iri_term,
    is_iri,
    named,
    text_of,
)


@dataclass(frozen=True)
class DocumentSummary:
    iri: str
    url: str | None  # or else its id or path
    title: str | None
    site: str | None
    published: str | None
    language: str | None


@dataclass(frozen=True)
class EntitySummary:
    iri: str
    label: str
    classes: tuple[Item, ...]  # the most specific ones
    documents: int  # how many mention it


@dataclass(frozen=True)
class DocumentMention:
    start: int
    end: int
    sentence_start: int
    sentence_end: int
    entity: Item
    classes: tuple[Item, ...]


@dataclass(frozen=True)
class Claim:
    """What a document says, whether or not it is asserted: see `source.status`."""

    statement: Statement
    source: Source
    trigger: tuple[int, int] | None = None  # of an event, in the document's text


@dataclass(frozen=True)
class Document:
    summary: DocumentSummary
    text: str
    mentions: tuple[DocumentMention, ...]
    claims: tuple[Claim, ...]
    copies: tuple[DocumentSummary, ...]


def read_document(store: Store, iri: str, effort: Effort | None = None) -> Document | None:
    """None if there is no such document. The effort is for its near-copies."""
    if not store.has_graph(iri):
        return None
    spans = mention_spans(store, iri)
    entities = {
        term: (item(store, term), specific_classes(store, fused_term(store, term)))
        for term in {iri_term(s[-1]) for s in spans}
    }
    mentions = (DocumentMention(*span[:4], *entities[iri_term(span[-1])]) for span in spans)
    records = store.match((None, TYPE, named("ev:Evidence")), iri_term(iri))
    claims = (read_claim(store, record, iri_term(iri)) for record, _, _ in sorted(records))
    return Document(
        summarise_document(store, iri),
        document_text(store, iri),
        tuple(mentions),
        tuple(sorted(claims, key=lambda claim: -1 if claim.source.start is None else claim.source.start)),
        tuple(summarise_document(store, other) for other in near_copies(store, iri, effort)),
    )


def read_claim(store: Store, record: Term, graph: Term) -> Claim:
    subject, predicate, value = (next(iter(store.match((record, role, None), graph)))[2] for role in REIFICATION)
    notes = {key: text_of(note) for _, key, note in store.match((record, None, None), graph)}
    said = statement(store, (subject, predicate, value))
    for end in ("subject", "object"):
        if name := notes.get(named(f"ev:{end}Name")):
            said = replace(said, **{end: replace(getattr(said, end), label=name)})
    start, word = notes.get(named("ev:triggerStart")), notes.get(named("ev:trigger"), "")
    return Claim(said, read_evidence(store, record, graph), (int(start), int(start) + len(word)) if start else None)


def summarise_document(store: Store, iri: str) -> DocumentSummary:
    source = document_source(store, iri)
    site, published, language = (first_text(store, iri, f"om:{name}") for name in ("site", "published", "language"))
    return DocumentSummary(iri, source.url, first_text(store, iri, "om:title"), site, published, language)


def first_text(store: Store, iri: str, prefixed_property: str) -> str | None:
    return min(map(text_of, store.objects(iri_term(iri), named(prefixed_property))), default=None)


def summarise_entity(store: Store, term: Term) -> EntitySummary:
    documents = mention_count(store, term)
    return EntitySummary(text_of(term), item(store, term).label, specific_classes(store, term), documents)


def specific_classes(store: Store, term: Term) -> tuple[Item, ...]:
    return _lowest_classes(store, frozenset(filter(is_iri, store.objects(term, TYPE))))


@kept_until_change(None)  # many entities have the same classes
def _lowest_classes(store: Store, classes: frozenset[Term]) -> tuple[Item, ...]:
    above = {kind: classes.intersection(store.objects(kind, SUBCLASS_OF)) for kind in classes}
    lowest = [kind for kind in classes if all(other in above[kind] for other in classes if kind in above[other])]
    return tuple(item(store, kind) for kind in sorted(lowest))
