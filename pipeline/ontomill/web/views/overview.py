"""/: what the knowledge base holds."""

from collections import Counter

from fastapi import APIRouter, Response

from ontomill.kb.documents import EntitySummary, summarise_entity
from ontomill.kb.search import DocumentHits, Search, search_documents
from ontomill.kb.sources import MENTIONS
from ontomill.kb.statistics import statistics
from ontomill.kb.store import Store
from ontomill.kb.terms import TYPE, named
from ontomill.web.rendering import page
from ontomill.web.workbench import Bench

router = APIRouter()

_GROUPS = {"People": "om:Person", "Organizations": "om:Organization", "Places": "om:Location"}
_ENTITIES_SHOWN = 6
_DOCUMENTS_SHOWN = 8


@router.get("/")
def overview(bench: Bench) -> Response:
    with bench.store() as store:
        totals, groups, latest = store.derived(statistics), store.derived(_most_mentioned), store.derived(_latest)
        return page(bench, "overview", store, totals=totals, groups=groups, latest=latest.hits)


def _most_mentioned(store: Store) -> list[tuple[str, str, list[EntitySummary]]]:
    """Each group's heading, its class, and its best known members."""
    mentions = Counter(entity for _, _, entity in store.match((None, MENTIONS, None)))
    groups = []
    for heading, name in _GROUPS.items():
        members = sorted(store.subjects(TYPE, named(name)), key=lambda term: (-mentions[term], term))
        groups.append((heading, name, [summarise_entity(store, term) for term in members[:_ENTITIES_SHOWN]]))
    return groups


def _latest(store: Store) -> DocumentHits:
    return search_documents(store, Search(), _DOCUMENTS_SHOWN)
