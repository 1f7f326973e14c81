"""How entities are covered: with whom, and when. Near-copies of one story count once."""

from collections import Counter, defaultdict
from dataclasses import dataclass
from itertools import combinations

from ontomill.kb.analysis.copies import stories
from ontomill.kb.query.documents import first_text
from ontomill.kb.query.mentions import documents_mentioning
from ontomill.kb.query.names import Item, item, members_of, resolve_among
from ontomill.kb.store.store import Store
from ontomill.kb.store.terms import DOCUMENT, EVENT, MENTIONS, TYPE, Term, iri_term, text_of
from ontomill.model.errors import InputError

PERIODS = {"day": len("2024-03-05"), "month": len("2024-03"), "year": len("2024")}
_MAX_PAIRED_ENTITIES = 300  # pairs are sought among the most mentioned


@dataclass(frozen=True)
class CoOccurrence:
    first: Item
    second: Item
    stories: int


@dataclass(frozen=True)
class Period:
    name: str  # such as "2024-03"; empty for documents with no date
    documents: int
    stories: int


def co_occurrences(
    store: Store, entity: str | None = None, entity_class: str | None = None, limit: int = 20
) -> list[CoOccurrence]:
    """What is mentioned most with `entity`; without one, the commonest pairs. Events count only if asked for."""
    mentioned = _entities_by_story(store, _documents(store, entity))
    if entity_class:
        members = members_of(store, entity_class)
        partners = [entities & members for entities in mentioned]
    else:
        events = set(store.subjects(TYPE, EVENT))
        partners = [entities - events for entities in mentioned]
    pairs: Counter[tuple[Term, Term]] = Counter()
    if entity:
        asked_for = set(resolve_among(store, entity, "entity"))
        for entities, others in zip(mentioned, partners, strict=True):
            pairs.update((first, second) for first in entities & asked_for for second in others - asked_for)
    else:
        counts = Counter(term for entities in partners for term in entities)
        frequent = set(sorted(counts, key=lambda term: (-counts[term], term))[:_MAX_PAIRED_ENTITIES])
        pairs.update(pair for entities in partners for pair in combinations(sorted(entities & frequent), 2))
    best = sorted(pairs, key=lambda pair: (-pairs[pair], pair))[:limit]
    return [CoOccurrence(item(store, first), item(store, second), pairs[first, second]) for first, second in best]


def timeline(store: Store, entity: str | None = None, period: str = "month") -> list[Period]:
    """Documents that mention `entity`, or all, by time of publication. A story counts where it first appeared."""
    if period not in PERIODS:
        raise InputError(f"'{period}' is not a period. Use one of: {', '.join(PERIODS)}.")
    story_of = stories(store, _documents(store, entity))
    period_of = {
        document: (first_text(store, document, "om:published") or "")[: PERIODS[period]] for document in story_of
    }
    first_period: dict[str, str] = {}
    for document in sorted(story_of, key=lambda document: (not period_of[document], period_of[document])):
        first_period.setdefault(story_of[document], period_of[document])
    new_stories = Counter(first_period.values())
    return [Period(name, count, new_stories[name]) for name, count in sorted(Counter(period_of.values()).items())]


def _documents(store: Store, entity: str | None) -> set[str]:
    if not entity:
        return set(map(text_of, store.subjects(TYPE, DOCUMENT)))
    return set(map(text_of, documents_mentioning(store, resolve_among(store, entity, "entity"))))


def _entities_by_story(store: Store, documents: set[str]) -> list[set[Term]]:
    by_story: dict[str, set[Term]] = defaultdict(set)
    for document, story in stories(store, documents).items():
        by_story[story].update(store.objects(iri_term(document), MENTIONS))
    return list(by_story.values())
