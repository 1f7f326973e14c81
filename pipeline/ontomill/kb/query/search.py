"""Finds entities by name, and documents by words, entities, classes, relations and dates, as KIM does."""

import re
import sys
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from functools import partial
from itertools import chain, islice

from ontomill.formats.dates import read_date
from ontomill.kb.analysis.copies import stories
from ontomill.kb.proofs.sources import document_text, mention_spans
from ontomill.kb.query.documents import DocumentSummary, EntitySummary, first_text, summarise_document, summarise_entity
from ontomill.kb.query.mentions import documents_mentioning, most_mentioned_first
from ontomill.kb.query.names import Item, called, fold, item, members_of, names_of, resolve_among, roles
from ontomill.kb.search.expression import read_expression
from ontomill.kb.search.index import Selection
from ontomill.kb.search.words import joined_words, tokens
from ontomill.kb.store.store import Store
from ontomill.kb.store.terms import (
    DOCUMENT,
    EVENT,
    MENTIONS,
    SUBCLASS_OF,
    TYPE,
    Term,
    iri_term,
    is_iri,
    is_literal,
    named,
    text_of,
)
from ontomill.model.errors import InputError
from ontomill.model.vocabulary import OWL, SCHEMA

_SNIPPET_CHARACTERS = 200
_STATEMENT = named("om:Statement")
_SENTENCE_BREAK = re.compile(r"(?<=[.!?])\s+|(?<=。)")
_DAY_LENGTH = len("2024-03-05")


@dataclass(frozen=True)
class Search:
    """Every part that is given must hold. Names may be labels, aliases, prefixed names or IRIs."""

    words: str = ""  # all must occur; "in quotes" as a phrase; with OR and NOT
    entities: tuple[str, ...] = ()  # each is mentioned
    entity_class: str | None = None  # some entity of this class is mentioned,
    relation: str | None = None  # which has this property,
    target: str | None = None  # with this value
    since: str | None = None  # a year, month or day, included
    until: str | None = None
    site: str | None = None


@dataclass(frozen=True)
class DocumentHit:
    document: DocumentSummary
    snippet: str
    entities: tuple[Item, ...]  # those in it that were asked for
    copy_of: str | None  # another hit on this page, of which it is a near-copy


@dataclass(frozen=True)
class DocumentHits:
    total: int
    hits: tuple[DocumentHit, ...]


def search_entities(store: Store, search: Search, limit: int = 20) -> list[EntitySummary]:
    """Those whose name or alias has words that start with `search.words`, and that fit its class and relation."""
    described = _described_entities(store, search)
    if search.words.strip():
        exact = called(store, search.words.replace('"', " "))
        candidates = store.search_index.perhaps_named_like(search.words) | exact
    else:
        exact, candidates = set(), described or set()
    if described is None:  # a statement's label is a sentence, not a name
        described = {term for term in candidates if not _is_a(store, term, _STATEMENT)}
    found = most_mentioned_first(store, candidates & described)
    others = (term for term in found if term not in exact and _is_named_like(store, term, search.words))
    ranked = chain(*(_events_last(store, terms) for terms in ([term for term in found if term in exact], others)))
    return [summarise_entity(store, term) for term in islice(filter(partial(_is_entity, store), ranked), limit)]


def _events_last(store: Store, terms: Iterable[Term]) -> Iterator[Term]:
    """Their labels repeat their participants' names."""
    events = []
    for term in terms:
        if _is_a(store, term, EVENT):
            events.append(term)
        else:
            yield term
    yield from events


def _is_a(store: Store, term: Term, kind: Term) -> bool:
    return any(store.match((term, TYPE, kind)))


def _is_entity(store: Store, term: Term) -> bool:
    return is_iri(term) and roles(store, term) == {"entity"} and not _is_a(store, term, DOCUMENT)


def _is_named_like(store: Store, term: Term, words: str) -> bool:
    """Whether each word starts a word of one of its names, with or without the punctuation inside either."""
    parts = [part for part in map(tokens, fold(words).split()) if part]

    def fits(name: str) -> bool:
        starts = " " + " ".join([*tokens(name), "|", *joined_words(name)])
        return all(f" {' '.join(part)}" in starts or f" {''.join(part)}" in starts for part in parts)

    return not parts or any(map(fits, names_of(store, term)))


def _described_entities(store: Store, search: Search) -> set[Term] | None:
    """None if the search describes no entity."""
    conditions = []
    if search.entity_class:
        conditions.append(members_of(store, search.entity_class))
    if search.relation or search.target:
        conditions.append(set(_related(store, search.relation, search.target)))
    return set.intersection(*conditions) if conditions else None


def _related(store: Store, relation: str | None, target: str | None) -> Iterator[Term]:
    for predicate in resolve_among(store, relation, "property") if relation else [None]:
        sample = next(iter(store.match((None, predicate, None))), None) if predicate else None
        if not target or (sample and is_literal(sample[2])):
            triples = store.match((None, predicate, None))
            yield from (subject for subject, _, value in triples if not target or fold(text_of(value)) == fold(target))
        elif sample or not predicate:
            for value in resolve_among(store, target, "entity"):
                yield from (triple[0] for triple in store.match((None, predicate, value)))


def search_documents(store: Store, search: Search, limit: int = 20, offset: int = 0) -> DocumentHits:
    """The best match for the words first; without words, the newest."""
    wanted = [set(resolve_among(store, name, "entity")) for name in search.entities]
    if (described := _described_entities(store, search)) is not None:
        wanted.append(described)
    expression = read_expression(search.words, store.search_index.forms)
    among = (
        set(map(text_of, set.intersection(*(documents_mentioning(store, one) for one in wanted)))) if wanted else None
    )
    selection = Selection(expression.in_fts(), among, read_day(search.since), read_day(search.until), search.site or "")
    if not expression.wanted and (marks := fold(search.words.replace('"', " ")).split()):
        selection = replace(selection, among=_with_marks(store, selection, marks))
    total, page = store.search_index.documents(selection, limit, offset)
    story_of, asked_for, patterns = stories(store, page), set().union(*wanted), expression.patterns()
    return DocumentHits(total, tuple(_hit(store, one, patterns, asked_for, story_of[one]) for one in page))


def _with_marks(store: Store, selection: Selection, marks: list[str]) -> list[str]:
    """The index has no punctuation, so a search for nothing else reads the texts."""
    documents = store.search_index.documents(selection, sys.maxsize)[1]
    texts = (fold(f"{first_text(store, one, 'om:title') or ''} {document_text(store, one)}") for one in documents)
    return [one for one, text in zip(documents, texts, strict=True) if all(mark in text for mark in marks)]


def broadened(store: Store, search: Search) -> tuple[Item, int] | None:
    """The class above the search's, if that finds documents, and their number.

    A text often shows that something is an organization, but not that it is a company.
    """
    kinds = resolve_among(store, search.entity_class, "class") if search.entity_class else []
    above = {higher for kind in kinds for higher in store.objects(kind, SUBCLASS_OF) if is_iri(higher)}
    listed = (kind for kind in above if not text_of(kind).startswith((OWL, SCHEMA)))
    nearest = max(listed, key=lambda kind: (len(store.objects(kind, SUBCLASS_OF)), kind), default=None)
    if nearest and (total := search_documents(store, replace(search, entity_class=nearest), limit=0).total):
        return item(store, nearest), total
    return None


def read_day(text: str | None) -> str:
    try:
        return read_date(text)[:_DAY_LENGTH] if text else ""
    except ValueError:
        raise InputError(f"'{text}' is not clearly one date. Write it as YYYY, YYYY-MM or YYYY-MM-DD.") from None


def _hit(store: Store, document: str, patterns: list[re.Pattern[str]], asked_for: set[Term], story: str) -> DocumentHit:
    text = document_text(store, document)
    entities = asked_for.intersection(store.objects(iri_term(document), MENTIONS))
    spans = mention_spans(store, document) if entities else []
    passages = [(text[start:end], at - start) for at, _, start, end, iri in spans if iri_term(iri) in entities]
    sentences = ((sentence, 0) for line in text.split("\n") for sentence in _SENTENCE_BREAK.split(line) if sentence)

    def places(passage: str) -> list[int]:
        return [found.start() for pattern in patterns if (found := pattern.search(fold(passage)))]

    best, mention, most = "", 0, -1
    for passage, at in chain(passages, sentences):
        if (count := len(places(passage))) > most:
            best, mention, most = passage, at, count
        if most == len(patterns):
            break
    return DocumentHit(
        summarise_document(store, document),
        _snippet(" ".join(best.split()), min(places(best), default=mention)),
        tuple(item(store, entity) for entity in sorted(entities)),
        None if story == document else story,
    )


def _snippet(passage: str, focus: int) -> str:
    """As much as fits around the character at `focus`."""
    start = max(min(focus - _SNIPPET_CHARACTERS // 2, len(passage) - _SNIPPET_CHARACTERS), 0)
    end = start + _SNIPPET_CHARACTERS
    return ("…" if start else "") + passage[start:end] + ("…" if end < len(passage) else "")
