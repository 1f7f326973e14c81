"""A document or an entity, with all that is known of it, for reading."""

from dataclasses import dataclass
from itertools import islice

from ontomill.kb.copies import near_copies
from ontomill.kb.names import Item, Statement, item, statement
from ontomill.kb.sources import (
    REIFICATION,
    Source,
    document_source,
    document_text,
    mention_spans,
    read_evidence,
)
from ontomill.kb.store import Store
from ontomill.kb.terms import LABEL, MENTIONS, SUBCLASS_OF, TYPE, Term, Triple, iri_term, is_iri, named, text_of
from ontomill.vocabulary import EV, SCHEMA

_ALIASES = (LABEL, named("skos:prefLabel"), named("skos:altLabel"))
_NOT_FACTS = {TYPE, MENTIONS, *_ALIASES}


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


@dataclass(frozen=True)
class Document:
    summary: DocumentSummary
    text: str
    mentions: tuple[DocumentMention, ...]
    claims: tuple[Claim, ...]
    copies: tuple[DocumentSummary, ...]


@dataclass(frozen=True)
class EntityFact:
    statement: Statement
    is_stated: bool


@dataclass(frozen=True)
class EntityProfile:
    summary: EntitySummary
    aliases: tuple[str, ...]
    facts: tuple[EntityFact, ...]  # it is the subject or the object; stated ones first
    documents: tuple[DocumentSummary, ...]  # the newest first


def read_document(store: Store, iri: str) -> Document | None:
    """None if there is no such document."""
    if not store.has_graph(iri):
        return None
    spans = mention_spans(store, iri)
    entities = {term: (item(store, term), specific_classes(store, term)) for term in {iri_term(s[-1]) for s in spans}}
    mentions = (DocumentMention(*span[:4], *entities[iri_term(span[-1])]) for span in spans)
    records = store.match((None, TYPE, named("ev:Evidence")), iri_term(iri))
    claims = (read_claim(store, record, iri_term(iri)) for record, _, _ in sorted(records))
    return Document(
        summarise_document(store, iri),
        document_text(store, iri),
        tuple(mentions),
        tuple(sorted(claims, key=lambda claim: -1 if claim.source.start is None else claim.source.start)),
        tuple(summarise_document(store, other) for other in near_copies(store, iri)),
    )


def read_claim(store: Store, record: Term, graph: Term) -> Claim:
    subject, predicate, value = (next(iter(store.match((record, role, None), graph)))[2] for role in REIFICATION)
    return Claim(statement(store, (subject, predicate, value)), read_evidence(store, record, graph))


def summarise_document(store: Store, iri: str) -> DocumentSummary:
    source = document_source(store, iri)
    site, published, language = (first_text(store, iri, f"om:{name}") for name in ("site", "published", "language"))
    return DocumentSummary(iri, source.url, first_text(store, iri, "om:title"), site, published, language)


def first_text(store: Store, iri: str, prefixed_property: str) -> str | None:
    return min(map(text_of, store.objects(iri_term(iri), named(prefixed_property))), default=None)


def read_entity(store: Store, iri: str, limit: int = 200) -> EntityProfile | None:
    """None if nothing is known of it. At most `limit` facts in each direction, and `limit` documents."""
    if not store.has_resource(iri):
        return None
    term = iri_term(iri)
    summary = summarise_entity(store, term)
    aliases = {text_of(name) for predicate in _ALIASES for name in store.objects(term, predicate)} - {summary.label}
    directions = (store.match((term, None, None)), store.match((None, None, term)))
    triples = {triple for found in directions for triple in islice(filter(_is_fact, found), limit)}
    facts = [EntityFact(statement(store, triple), store.is_stated(triple)) for triple in sorted(triples)]
    documents = [text_of(document) for document in store.subjects(MENTIONS, term)]
    documents.sort(key=lambda document: (first_text(store, document, "om:published") or "", document), reverse=True)
    return EntityProfile(
        summary,
        tuple(sorted(aliases)),
        tuple(sorted(facts, key=lambda fact: not fact.is_stated)),
        tuple(summarise_document(store, document) for document in documents[:limit]),
    )


def summarise_entity(store: Store, term: Term) -> EntitySummary:
    documents = len(store.subjects(MENTIONS, term))
    return EntitySummary(text_of(term), item(store, term).label, specific_classes(store, term), documents)


def specific_classes(store: Store, term: Term) -> tuple[Item, ...]:
    classes = {kind for kind in store.objects(term, TYPE) if is_iri(kind)}
    above = {kind: classes.intersection(store.objects(kind, SUBCLASS_OF)) for kind in classes}
    lowest = [kind for kind in classes if all(other in above[kind] for other in classes if kind in above[other])]
    return tuple(item(store, kind) for kind in sorted(lowest))


def _is_fact(triple: Triple) -> bool:
    """Classes, names and mentions are listed apart, and the schema.org twin of a fact says nothing new."""
    return triple[1] not in _NOT_FACTS and not (triple[1].startswith((f"<{SCHEMA}", f"<{EV}")))
