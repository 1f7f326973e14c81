"""Fills the templates. Everything that goes into them is escaped."""

import re
from collections.abc import Iterable
from datetime import date
from functools import partial
from http import HTTPStatus
from pathlib import PurePosixPath
from typing import TYPE_CHECKING
from urllib.parse import unquote, urlencode

from fastapi.responses import HTMLResponse
from jinja2 import Environment, PackageLoader, StrictUndefined
from pydantic import BaseModel

from ontomill.formats.urls import host_of, tidy_url
from ontomill.kb.briefing.catalogue import Citation
from ontomill.kb.proofs.sources import Source
from ontomill.kb.query.documents import DocumentSummary
from ontomill.kb.query.names import Statement, label
from ontomill.kb.store.store import Store, kept_until_change
from ontomill.kb.store.terms import TYPE, Term, iri_term, named
from ontomill.model.vocabulary import OM, ONTOLOGY_GRAPH

if TYPE_CHECKING:
    from ontomill.web.workbench import Workbench

INTERNAL = "/_"  # what lies below serves the workbench's own scripts, and may change in any release

_HUES = {named(f"om:{name}"): name.lower() for name in ("Person", "Organization", "Location", "Event")}
_HUES[named("om:Entity")] = "other"
_CACHED_ENTITIES = 4096
_QUOTED_IN_LINK = 400  # characters
_UNDERGONE = {"Departure": "from", "Appointment": "at"}  # with the caption of the actor
_UNDERGONE |= dict.fromkeys(("Death", "Injury", "Accident", "Bankruptcy", "Conviction", "Acquittal"), "by")
ROLE_CAPTIONS = {
    "speaker": "who",
    "actor": "who",
    "party": "parties",
    "affected": "to whom",
    "matter": "what",
    "content": "said",
    "sum": "sum",
    "count": "how many",
    "place": "where",
    "date": "when",
}


def link(path: str, **parameters: object) -> str:
    """`entity_class` is written as `class`. Empty parameters are left out."""
    given = {name.removeprefix("entity_"): value for name, value in parameters.items() if value not in (None, "")}
    query = urlencode(given, doseq=True, safe=":/", errors="replace")
    return f"{path}?{query}" if query else path


def why_link(statement: Statement) -> str:
    return link("/why", **{place: item.term for place, item in vars(statement).items()})


def source_link(source: Source) -> str:
    """To the sentence within its document."""
    if source.start is None:
        return link("/document", iri=source.graph)
    return link("/document", iri=source.graph, start=source.start, end=source.end) + "#cited"


def quote_link(document: str, sentence: str) -> str:
    """To a sentence whose place in its document is not at hand."""
    return link("/document", iri=document, quote=sentence[:_QUOTED_IN_LINK]) + ("#cited" if sentence else "")


def role_order(roles: Iterable[str]) -> list[str]:
    return sorted(roles, key=lambda role: ((*ROLE_CAPTIONS, role).index(role), role))


def role_caption(role: str, event_class: str | None) -> str:
    """Nobody resigns or dies "to" someone."""
    name = (event_class or "").removeprefix(OM)
    if name in _UNDERGONE and role in ("actor", "affected"):
        return "who" if role == "affected" else _UNDERGONE[name]
    return ROLE_CAPTIONS.get(role, role)


def _around(sentence: str, word: str) -> tuple[str, str, str]:
    """What stands before the word, the word, and what follows it."""
    found = re.search(rf"(?i)(?<!\w){re.escape(word)}(?!\w)", sentence) if word else None
    return (sentence[: found.start()], found[0], sentence[found.end() :]) if found else (sentence, "", "")


def _name(store: Store, name: str) -> str:
    """An IRI's label. Anything else is a name already."""
    return label(store, iri_term(name)) if store.has_resource(name) else name


def hue(store: Store, iri: str | None) -> str:
    """The broad class by which an entity is coloured; "term" for a class, a property, a document and the like."""
    classes = _classes(store, iri) if iri else []
    return next((name for term, name in _HUES.items() if term in classes), "term")


@kept_until_change(_CACHED_ENTITIES)  # an article colours the same entity many times
def _classes(store: Store, iri: str) -> list[Term]:
    return store.objects(iri_term(iri), TYPE)


def _counted(number: int, singular: str, plural: str = "") -> str:
    return f"{number:,} {_noun(number, singular, plural)}"


def _noun(number: int, singular: str, plural: str = "") -> str:
    return singular if number == 1 else plural or singular + "s"


def _day(timestamp: str) -> str:
    try:
        day = date.fromisoformat(timestamp.partition("T")[0])
    except ValueError:  # a year or a month
        return timestamp
    return f"{day.day} {day:%b %Y}"


def _place(address: str) -> str:
    """A short name for where a document came from: its host, or its file's name."""
    return host_of(address) if tidy_url(address) else unquote(PurePosixPath(address).name) or address


def _headline(document: DocumentSummary | Source | Citation) -> str:
    return document.title or _place(document.url or "") or "Untitled"


_templates = Environment(
    loader=PackageLoader("ontomill.web"),
    autoescape=True,
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
    auto_reload=False,
)
_templates.globals.update(link=link, why_link=why_link, source_link=source_link, INTERNAL=INTERNAL)
_templates.globals.update(quote_link=quote_link, ONTOLOGY_GRAPH=ONTOLOGY_GRAPH, role_caption=role_caption)
_templates.filters.update(role_order=role_order, around=_around, dumped=BaseModel.model_dump)
_templates.filters.update(
    counted=_counted, noun=_noun, day=_day, place=_place, headline=_headline, web_address=tidy_url, number="{:,}".format
)


def compile_templates() -> None:
    for name in _templates.list_templates():
        _templates.get_template(name)


def fragment(template: str, **values: object) -> str:
    return _templates.get_template(f"{template}.html").render(values)


def page(
    bench: "Workbench", template: str, store: Store | None = None, status: int = HTTPStatus.OK, **values: object
) -> HTMLResponse:
    """A template that shows entities needs the `store`, to colour them."""
    lookups = {"hue": partial(hue, store), "name_of": partial(_name, store)} if store else {}
    html = fragment(template, settings=bench.settings, **lookups, **values)
    return HTMLResponse(html.encode(errors="replace"), status)
