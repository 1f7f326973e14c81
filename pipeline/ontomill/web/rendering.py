"""Fills the templates. Everything that goes into them is escaped."""

from datetime import date
from functools import partial
from http import HTTPStatus
from pathlib import PurePosixPath
from typing import TYPE_CHECKING
from urllib.parse import unquote, urlencode

from fastapi.responses import HTMLResponse
from jinja2 import Environment, PackageLoader, StrictUndefined

from ontomill.formats.urls import host_of, tidy_url
from ontomill.kb.proofs.sources import Source
from ontomill.kb.query.documents import DocumentSummary
from ontomill.kb.query.names import Statement
from ontomill.kb.store.store import Store, kept_until_change
from ontomill.kb.store.terms import TYPE, Term, iri_term, named

if TYPE_CHECKING:
    from ontomill.web.workbench import Workbench

INTERNAL = "/_"  # what lies below serves the workbench's own scripts, and may change in any release

_HUES = {named(f"om:{name}"): name.lower() for name in ("Person", "Organization", "Location", "Event")}
_HUES[named("om:Entity")] = "other"
_CACHED_ENTITIES = 4096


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


def _headline(document: DocumentSummary | Source) -> str:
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
    html = fragment(template, settings=bench.settings, hue=store and partial(hue, store), **values)
    return HTMLResponse(html.encode(errors="replace"), status)
