"""Syndicated near-copies of one story, which are not independent sources."""

from collections import defaultdict
from collections.abc import Iterable

from ontomill.kb.query.effort import Effort, distinct
from ontomill.kb.store.signatures import SIGNATURE, STORY_KEY, resemble, story_keys
from ontomill.kb.store.store import Store
from ontomill.kb.store.terms import iri_term, text_of

MAX_ORIGINALS = 8  # compared for each key: thousands of pages from one template share keys without being copies


def near_copies(store: Store, document: str, effort: Effort | None = None) -> list[str]:
    """The other documents with much the same text."""
    signature = _signature(store, document)
    if not signature:
        return []
    graphs = (graph for key in story_keys(signature) for graph in store.graphs_with((None, STORY_KEY, f'"{key}"')))
    candidates = (effort or Effort()).take(other for other in distinct(map(text_of, graphs)) if other != document)
    return sorted(other for other in candidates if resemble(signature, _signature(store, other)))


def stories(store: Store, documents: Iterable[str]) -> dict[str, str]:
    """For each of these documents, the one that stands for its story: the first by IRI that it is a copy of."""
    original_of: dict[str, str] = {}
    originals: dict[str, list[tuple[str, str]]] = defaultdict(list)  # with their signatures, by story key
    for document in sorted(set(documents)):
        signature = _signature(store, document)
        keys = story_keys(signature) if signature else []
        candidates = sorted({original for key in keys for original in originals.get(key, [])[:MAX_ORIGINALS]})
        original_of[document] = next((other for other, known in candidates if resemble(signature, known)), document)
        for key in keys if original_of[document] == document else ():
            originals[key].append((document, signature))
    return original_of


def _signature(store: Store, document: str) -> str:
    return next((text_of(triple[2]) for triple in store.match((None, SIGNATURE, None), iri_term(document))), "")
