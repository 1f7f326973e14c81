"""Which documents mention which entities."""

from collections import defaultdict
from collections.abc import Collection

from ontomill.kb.store.store import Store
from ontomill.kb.store.terms import MENTIONS, Term

_MOST_LOOKED_UP = 500  # for more entities, all mentions are read once and kept


def documents_by_entity(store: Store, entities: Collection[Term]) -> dict[Term, list[Term]]:
    if len(entities) <= _MOST_LOOKED_UP:
        return {entity: store.subjects(MENTIONS, entity) for entity in entities}
    index = store.derived(_all_mentions)
    return {entity: index.get(entity, []) for entity in entities}


def documents_mentioning(store: Store, entities: Collection[Term]) -> set[Term]:
    """Any of them."""
    return set().union(*documents_by_entity(store, entities).values())


def most_mentioned_first(store: Store, entities: Collection[Term]) -> list[Term]:
    documents = documents_by_entity(store, entities)
    return sorted(documents, key=lambda entity: (-len(documents[entity]), entity))


def _all_mentions(store: Store) -> dict[Term, list[Term]]:
    index = defaultdict(list)
    for document, _, entity in store.match((None, MENTIONS, None)):
        index[entity].append(document)
    return index
