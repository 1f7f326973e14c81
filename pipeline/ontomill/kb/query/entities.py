"""An entity with its names, facts and documents, for reading."""

from dataclasses import dataclass
from itertools import islice

from ontomill.kb.query.documents import DocumentSummary, EntitySummary, first_text, summarise_document, summarise_entity
from ontomill.kb.query.names import Statement, fused_term, statement
from ontomill.kb.query.sparql import select
from ontomill.kb.store.store import Store
from ontomill.kb.store.terms import LABEL, MENTIONS, TYPE, Term, Triple, iri_term, named, text_of
from ontomill.model.vocabulary import SCHEMA

_ALIASES = (LABEL, named("skos:prefLabel"), named("skos:altLabel"))
_LISTED_APART = {TYPE, MENTIONS, named("ev:standing"), *_ALIASES}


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


def read_entity(store: Store, iri: str, limit: int = 50) -> EntityProfile | None:
    """None if nothing is known of it. At most `limit` documents, and facts for each property in each direction."""
    if not store.has_resource(iri):
        return None
    term = fused_term(store, iri_term(iri))
    summary = summarise_entity(store, term)
    aliases = {text_of(name) for predicate in _ALIASES for name in store.objects(term, predicate)} - {summary.label}
    triples = _facts(store, term, "?other", limit) | _facts(store, "?other", term, limit)
    facts = [EntityFact(statement(store, triple), is_stated) for triple, is_stated in sorted(triples.items())]
    documents = [text_of(document) for document in store.subjects(MENTIONS, term)]
    documents.sort(key=lambda document: (first_text(store, document, "om:published") or "", document), reverse=True)
    return EntityProfile(
        summary,
        tuple(sorted(aliases)),
        tuple(sorted(facts, key=lambda fact: not fact.is_stated)),
        tuple(summarise_document(store, document) for document in documents[:limit]),
    )


def _facts(store: Store, subject: Term, value: Term, limit: int) -> dict[Triple, bool]:
    """Each with whether it is stated. Those come first, so that inferred ones cannot crowd them out."""
    facts: dict[Triple, bool] = {}
    predicates = {str(row["p"]) for row in select(store, f"SELECT DISTINCT ?p {{ {subject} ?p {value} }}")}
    for predicate in predicates - _LISTED_APART:
        pattern = (None, predicate, value) if subject == "?other" else (subject, predicate, None)
        stated = list(islice(filter(store.is_stated, store.match(pattern)), limit))
        # An inferred schema.org fact only repeats the core ontology's.
        others = [] if predicate.startswith(f"<{SCHEMA}") else list(islice(store.match(pattern), limit))
        facts |= {triple: triple in stated for triple in list(dict.fromkeys(stated + others))[:limit]}
    return facts
