"""Finds entities by name, and documents by words, entities, classes, relations and dates, as KIM does."""

import math
import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from itertools import chain, islice

from ontomill.formats.dates import read_date
from ontomill.kb.analysis.copies import stories
from ontomill.kb.proofs.sources import document_text, mention_spans
from ontomill.kb.query.documents import DocumentSummary, EntitySummary, first_text, summarise_document, summarise_entity
from ontomill.kb.query.mentions import documents_mentioning, most_mentioned_first
from ontomill.kb.query.names import Item, fold, item, members_of, name_index, resolve_among, roles
from ontomill.kb.store.store import Store, kept_until_change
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
_TITLE_WEIGHT = 3
_CACHED_TEXTS = 1000
_SENTENCE_BREAK = re.compile(r"(?<=[.!?])\s+|(?<=。)")
_UNSPACED_SCRIPT = re.compile("[\u0e00-\u0eff\u3040-\u9fff]")
_DAY_LENGTH = len("2024-03-05")


@dataclass(frozen=True)
class Search:
    """Every part that is given must hold. Names may be labels, aliases, prefixed names or IRIs."""

    words: str = ""  # all must occur; "in quotes" as a phrase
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
    exactness = _named_like(store, search.words) if search.words.strip() else dict.fromkeys(described or (), 0)
    if described is None:  # a statement's label is a sentence, not a name
        described = exactness.keys() - store.subjects(TYPE, named("om:Statement"))
    found = most_mentioned_first(store, exactness.keys() & described)
    events = set(store.subjects(TYPE, EVENT))  # their labels repeat their participants' names
    found.sort(key=lambda term: (-exactness[term], term in events))
    entities = (term for term in found if _is_entity(store, term))
    return [summarise_entity(store, term) for term in islice(entities, limit)]


def _is_entity(store: Store, term: Term) -> bool:
    return is_iri(term) and roles(store, term) == {"entity"} and not any(store.match((term, TYPE, DOCUMENT)))


def _named_like(store: Store, words: str) -> dict[Term, int]:
    """1 for what has just this name, 0 for a partial match."""
    wanted = fold(words.replace('"', " "))
    parts = wanted.split()
    starts = [_word_pattern(part, whole=False) for part in parts]
    names = store.derived(name_index)
    longest = max(parts, key=len, default="")
    matching = (name for name in names if longest in name and all(start.search(name) for start in starts))
    return {term: 0 for name in matching for term in names[name]} | dict.fromkeys(names.get(wanted, ()), 1)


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
    patterns = [
        _word_pattern(phrase or word) for phrase, word in re.findall(r'"([^"]+)"|([^\s"]+)', fold(search.words))
    ]
    dates = _dated(store, _mentioning(store, wanted), search)
    scores = {document: _score(store, document, patterns) for document in dates}
    found = sorted((document for document in dates if scores[document]), key=lambda d: (scores[d], dates[d], d))
    page = found[::-1][offset : offset + limit]
    story_of, asked_for = stories(store, page), set().union(*wanted)
    hits = (_hit(store, document, patterns, asked_for, story_of[document]) for document in page)
    return DocumentHits(len(found), tuple(hits))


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


def _mentioning(store: Store, wanted: list[set[Term]]) -> Iterable[str]:
    groups = [documents_mentioning(store, entities) for entities in wanted]
    documents = set.intersection(*groups) if groups else store.subjects(TYPE, DOCUMENT)
    return map(text_of, filter(is_iri, documents))


def _dated(store: Store, documents: Iterable[str], search: Search) -> dict[str, str]:
    """The publication time, or "", of each document within the search's period and site."""
    since, until = _day(search.since), _day(search.until)
    dates = {document: first_text(store, document, "om:published") or "" for document in documents}
    return {
        document: date
        for document, date in dates.items()
        if (not (since or until) or (date and date >= since and date[: len(until)] <= until))
        and (not search.site or _site_name(first_text(store, document, "om:site") or "") == _site_name(search.site))
    }


def _site_name(site: str) -> str:
    return fold(site).removeprefix("www.")


def _day(text: str | None) -> str:
    try:
        return read_date(text)[:_DAY_LENGTH] if text else ""
    except ValueError:
        raise InputError(f"'{text}' is not clearly one date. Write it as YYYY, YYYY-MM or YYYY-MM-DD.") from None


def _word_pattern(words: str, whole: bool = True) -> re.Pattern[str]:
    """The words come first, so that the scan for them is a plain one."""
    escaped = re.escape(words)
    if _UNSPACED_SCRIPT.search(words):
        return re.compile(escaped)
    return re.compile(rf"{escaped}(?<!\w{escaped})" + (r"(?!\w)" if whole else ""))


def _score(store: Store, document: str, patterns: list[re.Pattern[str]]) -> float:
    """0 if a word is missing."""
    if not patterns:
        return 1
    title, text = _folded_title_and_text(store, document)
    counts = [len(pattern.findall(text)) + _TITLE_WEIGHT * len(pattern.findall(title)) for pattern in patterns]
    return sum(map(math.log1p, counts)) if all(counts) else 0


@kept_until_change(_CACHED_TEXTS)
def _folded_title_and_text(store: Store, document: str) -> tuple[str, str]:
    return fold(first_text(store, document, "om:title") or ""), fold(document_text(store, document))


def read_texts_ahead(store: Store) -> None:
    """So that a server's first search is as quick as its later ones."""
    for document in islice(_mentioning(store, []), _CACHED_TEXTS):
        _folded_title_and_text(store, document)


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
