"""Finds entities by name, and documents by words, entities, classes, relations and dates, as KIM does."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from functools import partial
from itertools import chain, islice, product

from ontomill.formats.dates import read_date
from ontomill.kb.analysis.copies import stories
from ontomill.kb.proofs.sources import document_text, mention_spans
from ontomill.kb.query.documents import DocumentSummary, EntitySummary, first_text, summarise_document, summarise_entity
from ontomill.kb.query.effort import Effort
from ontomill.kb.query.groups import Group, class_group, listed_group, subjects_with
from ontomill.kb.query.mentions import mention_count, most_mentioned_first, narrowed, newest_mentioning, ranked_members
from ontomill.kb.query.names import Item, fold, item, names_of, resolve_among, roles
from ontomill.kb.search.expression import read_expression
from ontomill.kb.search.index import EVENT_NAMES, PLAIN_NAMES, SENTENCES, Selection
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
_FOUND_BY_TESTING = 100  # matches for words that a bounded search goes on for, where each must be tested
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


def search_entities(store: Store, search: Search, limit: int = 20, effort: Effort | None = None) -> list[EntitySummary]:
    return [summarise_entity(store, term) for term in islice(found_entities(store, search, effort), limit)]


def found_entities(store: Store, search: Search, effort: Effort | None = None) -> Iterator[Term]:
    """Those whose name or alias has words that start with `search.words`, and that fit its class and relation."""
    described, effort = _described_entities(store, search), effort or Effort()
    if search.words.strip():
        ranked = _named(store, search.words, described)
    else:
        ranked = _events_last(store, effort.take(ranked_members(store, described, effort)) if described else ())
    return filter(partial(_is_entity, store), ranked)


def _named(store: Store, words: str, described: Group | None) -> Iterator[Term]:
    index, name = store.search_index, words.replace('"', " ")

    def fitting(terms: set[Term]) -> Iterator[Term]:
        """Unless they are asked for, statements do not: their label is a sentence, not a name."""
        is_wanted = described.has if described else lambda term: not _is_a(store, term, _STATEMENT)
        return filter(is_wanted, most_mentioned_first(store, terms))

    given = set()
    exact = (term for term in fitting(index.perhaps_named(name)) if fold(name) in names_of(store, term))
    for term in _events_last(store, exact):
        given.add(term)
        yield term
    events = set()
    for term in fitting((index.perhaps_named_like(words, [PLAIN_NAMES]) | index.perhaps_named(words)) - given):
        if _is_a(store, term, EVENT):
            events.add(term)
        elif _is_named_like(store, term, words):
            given.add(term)
            yield term
    events |= index.perhaps_named_like(words, [EVENT_NAMES, SENTENCES] if described else [EVENT_NAMES])
    yield from (term for term in fitting(events - given) if _is_named_like(store, term, words))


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


def _described_entities(store: Store, search: Search) -> Group | None:
    """None if the search describes no entity."""
    members = class_group(store, resolve_among(store, search.entity_class, "class")) if search.entity_class else None
    if not (search.relation or search.target):
        return members
    related = _related(store, search.relation, search.target)
    return related & members if members else related


def _related(store: Store, relation: str | None, target: str | None) -> Group:
    predicates = resolve_among(store, relation, "property") if relation else []
    if not target:
        return subjects_with(store, [(predicate, None) for predicate in predicates])
    samples = [triple for predicate in predicates for triple in islice(store.match((None, predicate, None)), 1)]
    linking = [triple[1] for triple in samples if not is_literal(triple[2])] if relation else [None]
    linked = subjects_with(store, list(product(linking, resolve_among(store, target, "entity") if linking else ())))
    worded = [triple[1] for triple in samples if is_literal(triple[2])]

    def with_text(subject: Term | None) -> Iterator[Term]:
        triples = (triple for predicate in worded for triple in store.match((subject, predicate, None)))
        return (triple[0] for triple in triples if fold(text_of(triple[2])) == fold(target))

    return Group(
        lambda: chain(linked.members(), with_text(None)), lambda term: linked.has(term) or any(with_text(term))
    )


def search_documents(
    store: Store, search: Search, limit: int = 20, offset: int = 0, effort: Effort | None = None
) -> DocumentHits:
    """The best match for the words first; without words, the newest.

    Where the effort is cut, there are more than `total`; with words, those are the last read, and roughly ranked.
    """
    groups = [listed_group(resolve_among(store, name, "entity")) for name in search.entities]
    if described := _described_entities(store, search):
        groups.append(described)
    expression, effort = read_expression(search.words, store.search_index.forms), effort or Effort()
    selection = Selection(expression.in_fts(), None, read_day(search.since), read_day(search.until), search.site or "")
    if not expression.wanted and (marks := fold(search.words.replace('"', " ")).split()):
        among = _with_marks(store, narrowed(store, selection, groups)[0], marks, effort)
        total, page = len(among), among[offset : offset + limit]
    else:
        total, page = _matches(store, selection, groups, limit, offset, effort)
    story_of, patterns = stories(store, page), expression.patterns()
    return DocumentHits(total, tuple(_hit(store, one, patterns, groups, story_of[one]) for one in page))


def _matches(
    store: Store, selection: Selection, groups: list[Group], limit: int, offset: int, effort: Effort
) -> tuple[int, list[str]]:
    index = store.search_index
    if selection == Selection() and len(groups) == 1 and len(groups[0].listed or ()) == 1:
        [entity] = groups[0].members()
        return mention_count(store, entity), newest_mentioning(store, entity, offset + limit)[offset:]
    if effort.most is None:
        return index.documents(narrowed(store, selection, groups)[0], limit, offset)
    enough = _FOUND_BY_TESTING if selection.words else offset + max(limit, 1)
    selection, effort.is_cut = narrowed(store, selection, groups, enough, effort.most)
    total = index.count(selection, None if groups else effort.most + 1)
    if not groups and total > effort.most:
        total, effort.is_cut = max(effort.most, 0 if selection.words else offset), True
    if not (effort.is_cut and selection.words):
        return total, index.ranked(selection, limit, offset)
    last_read = selection.among or list(islice(index.each_document(selection), total))
    return total, index.roughly_ranked(selection.words, last_read)[offset : offset + limit]


def _with_marks(store: Store, selection: Selection, marks: list[str], effort: Effort) -> list[str]:
    """The index has no punctuation, so a search for nothing else reads the texts."""
    documents = list(effort.take(store.search_index.each_document(selection)))
    texts = (fold(f"{first_text(store, one, 'om:title') or ''} {document_text(store, one)}") for one in documents)
    return [one for one, text in zip(documents, texts, strict=True) if all(mark in text for mark in marks)]


def broadened(store: Store, search: Search, effort: Effort | None = None) -> tuple[Item, int] | None:
    """The class above the search's, if that finds documents, and their number.

    A text often shows that something is an organization, but not that it is a company.
    """
    kinds = resolve_among(store, search.entity_class, "class") if search.entity_class else []
    above = {higher for kind in kinds for higher in store.objects(kind, SUBCLASS_OF) if is_iri(higher)}
    listed = (kind for kind in above if not text_of(kind).startswith((OWL, SCHEMA)))
    nearest = max(listed, key=lambda kind: (len(store.objects(kind, SUBCLASS_OF)), kind), default=None)
    if nearest and (total := search_documents(store, replace(search, entity_class=nearest), 0, 0, effort).total):
        return item(store, nearest), total
    return None


def read_day(text: str | None) -> str:
    try:
        return read_date(text)[:_DAY_LENGTH] if text else ""
    except ValueError:
        raise InputError(f"'{text}' is not clearly one date. Write it as YYYY, YYYY-MM or YYYY-MM-DD.") from None


def _hit(store: Store, document: str, patterns: list[re.Pattern[str]], groups: list[Group], story: str) -> DocumentHit:
    text = document_text(store, document)
    mentioned = store.objects(iri_term(document), MENTIONS) if groups else []
    entities = {term for term in mentioned if any(group.has(term) for group in groups)}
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
