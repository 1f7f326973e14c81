"""/search and /entities: documents and entities, by words, entity, class, relation and date."""

import re
from dataclasses import dataclass, replace
from http import HTTPStatus
from itertools import islice
from operator import attrgetter
from typing import Annotated

from fastapi import APIRouter, Query, Response

from ontomill.kb.analysis.statistics import statistics
from ontomill.kb.briefing.table import Table
from ontomill.kb.query.documents import summarise_entity
from ontomill.kb.query.effort import Effort
from ontomill.kb.query.groups import class_group
from ontomill.kb.query.mentions import ranked_members
from ontomill.kb.query.names import Item, item, label, meanings, resolve_among
from ontomill.kb.query.phrases import understand
from ontomill.kb.query.search import DocumentHits, Search, broadened, found_entities, search_documents, search_entities
from ontomill.kb.search.words import fold, tokens
from ontomill.kb.store.store import Store
from ontomill.kb.store.terms import DOCUMENT, Term, iri_term, text_of
from ontomill.model.errors import InputError
from ontomill.model.vocabulary import OM, SKOS
from ontomill.web.downloads import table_download, table_of
from ontomill.web.forms import ListForm, Paging
from ontomill.web.rendering import page
from ontomill.web.workbench import Bench

router = APIRouter()

_PAGE_SIZE = 20
_ENTITIES_BESIDE = 12
_ENTITY_PAGE_SIZE = 100
_MOST_RANKED = 1000  # documents or entities
_MOST_RANKED_BESIDE = 200
_MAX_DOWNLOADED = 100_000  # rows
_NOT_RELATIONS = (SKOS, *(OM + name for name in ("mentions", "title", "url", "published", "dayOf", "yieldsName")))


class SearchForm(ListForm):
    path = "/search"

    words: str = ""
    relation: str = ""
    target: str = ""

    def search(self) -> Search:
        parts = (self.entity_class, self.relation, self.target, self.since, self.until, self.site)
        return Search(self.words, (self.entity,) if self.entity else (), *(part or None for part in parts))


class EntityForm(SearchForm):
    path = "/entities"


@dataclass(frozen=True)
class Choices:
    classes: list[Item]
    relations: list[Item]


@router.get("/search")
def search(bench: Bench, form: Annotated[SearchForm, Query()]) -> Response:
    """What a phrase is taken to mean is shown beside the form, not in it, so that the next search starts afresh."""
    with bench.store() as store:
        asked = understand(store, form.search())
        read_as = None if asked == form.search() else _as_filters(store, form, asked)
        if asked.entity_class and meanings(store, asked.entity_class) == [DOCUMENT]:  # No document mentions one.
            asked = replace(asked, entity_class=None)
        shown = {
            "form": _as_filters(store, form, form.search()),
            "read_as": read_as,
            "choices": store.derived(_choices),
        }
        try:
            form.check_period()
            if form.download:
                return table_download("documents", _document_table(store, asked), form.download)
            documents, paging, is_cut = _page_of_documents(store, asked, form.page, form.effort(_MOST_RANKED))
            beside = form.effort(_MOST_RANKED_BESIDE)
            entities = search_entities(store, asked, _ENTITIES_BESIDE + 1, beside)
        except InputError as error:
            if form.download:
                raise
            return page(bench, "search", store, HTTPStatus.BAD_REQUEST, problem=str(error), **shown)
        widening = form.effort(_MOST_RANKED)
        found = {
            "is_cut": is_cut,
            "is_for_marks": bool(asked.words.strip()) and not tokens(fold(asked.words)),
            "are_entities_cut": beside.is_cut,
            "documents": documents,
            "snippets": [_marked(hit.snippet, asked, hit.entities) for hit in documents.hits],
            "paging": paging,
            "entities": entities[:_ENTITIES_BESIDE],
            "has_more_entities": len(entities) > _ENTITIES_BESIDE,
            "broader": None if documents.total else broadened(store, asked, widening),
            "is_broader_cut": widening.is_cut,
        }
        return page(bench, "search", store, HTTPStatus.OK, problem=None, **found, **shown)


def _page_of_documents(store: Store, asked: Search, number: int, effort: Effort) -> tuple[DocumentHits, Paging, bool]:
    """With whether there are more than were counted. For a page past those, all are."""
    documents = search_documents(store, asked, _PAGE_SIZE, (number - 1) * _PAGE_SIZE, effort)
    if effort.is_cut and asked == Search():
        documents, effort = replace(documents, total=store.derived(statistics).documents), Effort()
    if effort.is_cut and not documents.hits and number > 1:
        return _page_of_documents(store, asked, number, Effort())
    paging = Paging.within(number, _PAGE_SIZE, documents.total)
    if effort.is_cut:
        paging = Paging(number, _PAGE_SIZE, None, paging.has_more or not asked.words.strip())
    elif paging.page != number:
        documents = search_documents(store, asked, _PAGE_SIZE, paging.offset)
    return documents, paging, effort.is_cut


def _document_table(store: Store, asked: Search) -> Table:
    found = search_documents(store, asked, _MAX_DOWNLOADED)
    _check_size(found.total)
    rows = ((*attrgetter("title", "site", "published", "url")(hit.document), hit.snippet) for hit in found.hits)
    return table_of(("title", "site", "published", "url", "passage"), rows)


def _check_size(rows: int) -> None:
    if rows > _MAX_DOWNLOADED:
        raise InputError(f"A download holds {_MAX_DOWNLOADED:,} rows. Narrow the search, or use `ontomill export`.")


@router.get("/entities")
def entities(bench: Bench, form: Annotated[EntityForm, Query()]) -> Response:
    """With a class alone, all its members: as many as the class tree counts."""
    asked = Search(form.words, (), *(part or None for part in (form.entity_class, form.relation, form.target)))
    size, number = (_MAX_DOWNLOADED + 1, 1) if form.download else (_ENTITY_PAGE_SIZE, form.page)
    with bench.store() as store:
        for effort in (Effort() if form.download else form.effort(_MOST_RANKED), Effort()):
            found, total = _best_entities(store, asked, number * size + 1, effort)
            if not effort.is_cut or len(found) > (number - 1) * size:
                break
        paging = Paging.within(number, size, len(found))
        paging = replace(paging, total=total) if paging.has_more or effort.is_cut else paging
        listed = [summarise_entity(store, term) for term in found[paging.offset :][:size]]
        if not form.download:
            return page(bench, "entities", store, form=form, entities=listed, paging=paging, is_cut=effort.is_cut)
    _check_size(len(listed))
    rows = ((one.label, "; ".join(kind.label for kind in one.classes), one.documents, one.iri) for one in listed)
    return table_download("entities", table_of(("entity", "class", "documents", "iri"), rows), form.download)


def _best_entities(store: Store, asked: Search, limit: int, effort: Effort) -> tuple[list[Term], int | None]:
    """With the number of all, if it is known."""
    if asked.words or asked.relation or asked.target:
        return list(islice(found_entities(store, asked, effort), limit)), None
    classes = resolve_among(store, asked.entity_class or "om:Entity", "class")
    total = None if classes[1:] else store.derived(statistics).classes.get(text_of(classes[0]))
    return list(islice(ranked_members(store, class_group(store, classes), effort), limit)), total


def _as_filters(store: Store, form: SearchForm, asked: Search) -> SearchForm:
    """The form's menus want IRIs, and its boxes names."""

    def iri(name: str | None, choices: list[Item]) -> str:
        terms = meanings(store, name) if name else []
        return next((text_of(choice.term) for choice in choices if choice.term in terms), name or "")

    def readable(name: str | None) -> str:
        """An entity's label, unless that would name others too."""
        terms = meanings(store, name) if name else []
        labels = (label(store, term) for term in terms)
        return next((text for text in labels if meanings(store, text) == terms), name or "")

    choices = store.derived(_choices)
    understood = {
        "words": asked.words,
        "entity": readable(next(iter(asked.entities), None)),
        "entity_class": iri(asked.entity_class, choices.classes),
        "relation": iri(asked.relation, choices.relations),
        "target": readable(asked.target),
    }
    return form.model_copy(update=understood)


def _choices(store: Store) -> Choices:
    def by_label(iris: list[str]) -> list[Item]:
        return sorted((item(store, iri_term(iri)) for iri in iris), key=lambda choice: choice.label.casefold())

    totals = store.derived(statistics)
    return Choices(
        by_label([iri for iri in totals.classes if iri != OM + "Document"]),
        by_label([iri for iri in totals.properties if not iri.startswith(_NOT_RELATIONS)]),
    )


def _marked(snippet: str, asked: Search, entities: tuple[Item, ...]) -> list[str]:
    """The snippet in pieces, of which every second is something that was asked for."""
    wanted = [*asked.words.replace('"', " ").split(), *(entity.label for entity in entities)]
    pattern = "|".join(map(re.escape, sorted(filter(None, wanted), key=len, reverse=True)))
    return re.split(rf"(?i)(?<!\w)({pattern})(?!\w)", snippet) if pattern else [snippet]
