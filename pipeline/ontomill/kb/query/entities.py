"""An entity with its names, facts and documents, for reading."""

from collections.abc import Callable
from dataclasses import dataclass
from itertools import filterfalse, islice

from ontomill.kb.analysis.statistics import statistics
from ontomill.kb.query.documents import DocumentSummary, EntitySummary, summarise_document, summarise_entity
from ontomill.kb.query.mentions import newest_mentioning
from ontomill.kb.query.names import Statement, fused_term, statement
from ontomill.kb.store.store import Store
from ontomill.kb.store.terms import LABEL, MENTIONS, SAME_AS, TYPE, Term, Triple, iri_term, named, text_of
from ontomill.model.vocabulary import ONTOLOGY_GRAPH, SCHEMA

_ALIASES = (LABEL, named("skos:prefLabel"), named("skos:altLabel"))
_LISTED_APART = {TYPE, MENTIONS, named("ev:standing"), *_ALIASES}
_READ_AT_ONCE = 100  # triples; past these, each property is looked up
_TESTED = 100  # triples with one property, in the search for stated ones
_DOCUMENTS = 20


@dataclass(frozen=True)
class EntityFact:
    statement: Statement
    is_stated: bool


@dataclass(frozen=True)
class EntityProfile:
    summary: EntitySummary
    aliases: tuple[str, ...]
    facts: tuple[EntityFact, ...]  # it is the subject or the object; stated ones first
    documents: tuple[DocumentSummary, ...]  # the newest few


def read_entity(
    store: Store, iri: str, limit: int = 50, is_hidden: Callable[[Triple], bool] = lambda _: False
) -> EntityProfile | None:
    """None if nothing is known of it. At most `limit` facts for each property in each direction.

    Where the first `limit` triples with a property that point to it are all hidden, no others are sought.
    """
    if not store.has_resource(iri):
        return None
    term = fused_term(store, iri_term(iri))
    summary = summarise_entity(store, term)
    aliases = {text_of(name) for predicate in _ALIASES for name in store.objects(term, predicate)} - {summary.label}
    triples = _facts(store, term, None, limit, lambda _: False) | _facts(store, None, term, limit, is_hidden)
    facts = [EntityFact(statement(store, triple), is_stated) for triple, is_stated in sorted(triples.items())]
    return EntityProfile(
        summary,
        tuple(sorted(aliases)),
        tuple(sorted(facts, key=lambda fact: not fact.is_stated)),
        tuple(summarise_document(store, document) for document in newest_mentioning(store, term, _DOCUMENTS)),
    )


def _facts(
    store: Store, subject: Term | None, value: Term | None, limit: int, is_hidden: Callable[[Triple], bool]
) -> dict[Triple, bool]:
    """Each with whether it is stated. Those come first, so that inferred ones do not easily crowd them out."""
    first = list(islice(store.match((subject, None, value)), _READ_AT_ONCE))
    predicates = {triple[1] for triple in first} | (store.derived(_properties) if first[_READ_AT_ONCE - 1 :] else set())
    facts: dict[Triple, bool] = {}
    for predicate in predicates - _LISTED_APART:
        # An inferred schema.org fact only repeats the core ontology's.
        is_borrowed = predicate.startswith(f"<{SCHEMA}")
        if not is_borrowed or text_of(predicate) in store.derived(statistics).properties:
            matches = store.match((subject, predicate, value))
            if not (triples := list(filterfalse(is_hidden, islice(matches, limit)))):
                continue
            triples += filterfalse(is_hidden, islice(matches, max(_TESTED - limit, 0)))
            stated = dict.fromkeys(islice(filter(store.is_stated, triples), limit), True)
            inferred = [] if is_borrowed else [triple for triple in triples if triple not in stated]
            facts |= stated | dict.fromkeys(inferred[: limit - len(stated)], False)
    return facts


def _properties(store: Store) -> set[Term]:
    axioms = store.match((None, None, None), iri_term(ONTOLOGY_GRAPH))
    return {SAME_AS, *(axiom[1] for axiom in axioms), *map(iri_term, store.derived(statistics).properties)}
