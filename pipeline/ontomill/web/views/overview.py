"""/: what the knowledge base holds."""

from fastapi import APIRouter, Response

from ontomill.kb.analysis.statistics import statistics
from ontomill.kb.query.documents import EntitySummary, summarise_entity
from ontomill.kb.query.mentions import most_mentioned_first
from ontomill.kb.query.names import label
from ontomill.kb.query.search import DocumentHits, Search, search_documents
from ontomill.kb.store.store import Store
from ontomill.kb.store.terms import TYPE, iri_term, is_iri
from ontomill.model.vocabulary import OM
from ontomill.web.rendering import page
from ontomill.web.workbench import Bench

router = APIRouter()

_GROUPS = {OM + "Person": "People", OM + "Organization": "Organizations", OM + "Location": "Places"}
_OWN_GROUPS = 3  # the largest classes of the user's own ontologies
_ENTITIES_SHOWN = 6
_DOCUMENTS_SHOWN = 8


@router.get("/")
def overview(bench: Bench) -> Response:
    with bench.store() as store:
        totals, groups, latest = store.derived(statistics), store.derived(_most_mentioned), store.derived(_latest)
        return page(bench, "overview", store, totals=totals, groups=groups, latest=latest.hits)


def prepare(store: Store) -> None:
    """Builds what the first pages would otherwise wait for."""
    for build in (statistics, _most_mentioned, _latest):
        store.derived(build)


def _most_mentioned(store: Store) -> list[tuple[str, str, list[EntitySummary]]]:
    """Each group's heading, its class, and its best known members."""
    largest = store.derived(statistics).classes
    own = [iri for iri in largest if not iri.startswith(OM)][:_OWN_GROUPS]
    headings = _GROUPS | {iri: label(store, iri_term(iri)).capitalize() for iri in own}
    groups = []
    for iri, heading in headings.items():
        members = list(filter(is_iri, store.subjects(TYPE, iri_term(iri))))
        best = most_mentioned_first(store, members)[:_ENTITIES_SHOWN]
        groups.append((heading, iri, [summarise_entity(store, term) for term in best]))
    return groups


def _latest(store: Store) -> DocumentHits:
    return search_documents(store, Search(), _DOCUMENTS_SHOWN)
