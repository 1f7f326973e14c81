"""/search: documents and entities, by words, entity, class, relation and date."""

import re
from dataclasses import dataclass, replace
from http import HTTPStatus
from typing import Annotated

from fastapi import APIRouter, Query, Response
from pydantic import BaseModel, ConfigDict, Field

from ontomill.kb.analysis.statistics import statistics
from ontomill.kb.query.names import Item, item, label, meanings
from ontomill.kb.query.phrases import understand
from ontomill.kb.query.search import Search, broadened, search_documents, search_entities
from ontomill.kb.store.store import Store
from ontomill.kb.store.terms import iri_term, text_of
from ontomill.model.errors import InputError
from ontomill.model.vocabulary import OM, SKOS
from ontomill.web.rendering import link, page
from ontomill.web.workbench import Bench

router = APIRouter()

MAX_SEARCH_CHARACTERS = 2000
MAX_ENTITIES_SHOWN = 500
_PAGE_SIZE = 20
_MORE_ENTITIES = 5  # times as many, each time that more are asked for
_FIRST_ENTITIES = 12
_NOT_RELATIONS = (SKOS, *(OM + name for name in ("mentions", "title", "url", "published")))


class SearchForm(BaseModel):
    model_config = ConfigDict(str_strip_whitespace=True, str_max_length=MAX_SEARCH_CHARACTERS)

    words: str = ""
    entity: str = ""
    entity_class: str = Field(default="", alias="class")
    relation: str = ""
    target: str = ""
    since: str = ""
    until: str = ""
    site: str = ""
    page: int = Field(default=1, ge=1)
    max_entities: int = Field(default=_FIRST_ENTITIES, ge=1, le=MAX_ENTITIES_SHOWN)

    def search(self) -> Search:
        parts = (self.entity_class, self.relation, self.target, self.since, self.until, self.site)
        return Search(self.words, (self.entity,) if self.entity else (), *(part or None for part in parts))

    def link_to(self, **changes: int | str) -> str:
        return link("/search", **self.model_dump(exclude_defaults=True) | changes)

    def link_to_more_entities(self) -> str | None:
        more = min(self.max_entities * _MORE_ENTITIES, MAX_ENTITIES_SHOWN)
        return self.link_to(max_entities=more) if more > self.max_entities else None


@dataclass(frozen=True)
class Choices:
    classes: list[Item]
    relations: list[Item]


@router.get("/search")
def search(bench: Bench, form: Annotated[SearchForm, Query()]) -> Response:
    with bench.store() as store:
        asked = understand(store, form.search())
        shown = {"form": _as_understood(store, form, asked), "choices": store.derived(_choices)}
        try:
            documents = search_documents(store, asked, _PAGE_SIZE, (form.page - 1) * _PAGE_SIZE)
            describes_entities = asked.entity_class or asked.relation or asked.target
            named = replace(asked, words="") if describes_entities else asked
            entities = search_entities(store, named, form.max_entities)
        except InputError as error:
            return page(bench, "search", store, HTTPStatus.BAD_REQUEST, problem=str(error), **shown)
        snippets = [_marked(hit.snippet, asked, hit.entities) for hit in documents.hits]
        found = {"documents": documents, "snippets": snippets, "entities": entities, "page_size": _PAGE_SIZE}
        broader = None if documents.total else broadened(store, asked)
        return page(bench, "search", store, HTTPStatus.OK, problem=None, broader=broader, **found, **shown)


def _as_understood(store: Store, form: SearchForm, asked: Search) -> SearchForm:
    """The form shows what a phrase was taken to mean, and its menus want IRIs."""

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
