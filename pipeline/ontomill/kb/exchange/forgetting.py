"""Finds the graphs that a user asks to forget, and withdraws them."""

import sys
from collections.abc import Iterable
from itertools import product
from pathlib import Path

import pyoxigraph as ox

from ontomill.formats.urls import page_url, tidy_url
from ontomill.kb.exchange.loading import file_graph
from ontomill.kb.query.documents import first_text
from ontomill.kb.query.search import read_day
from ontomill.kb.search.index import Selection
from ontomill.kb.sparql.sparql import select
from ontomill.kb.store.store import Store
from ontomill.kb.store.terms import named, text_of
from ontomill.model.errors import InputError, did_you_mean

GRAPHS_AT_ONCE = 500  # more would only take more memory


def find_graphs(store: Store, name: str) -> list[str]:
    """The graph with this IRI; else those read from this URL, id or path; else saved pages that declare this URL."""
    name = name.strip().removeprefix("<").removesuffix(">")
    spellings = (
        name,
        tidy_url(name) or name,
        page_url(name) or name,
        str(Path(name).resolve()),
        file_graph(Path(name)),
    )
    if graph := next(filter(store.has_graph, spellings), None):
        return [graph]
    for predicate, spelling in product(("ev:source", "om:url"), spellings):
        if graphs := set(store.graphs_with((None, named(predicate), str(ox.Literal(spelling))))):
            return sorted(map(text_of, graphs))
    return []


def named_graphs(store: Store, names: Iterable[str]) -> list[str]:
    graphs = []
    for name in names:
        found = find_graphs(store, name)
        if not found:
            raise InputError(f"No document or graph is called '{name}'. `ontomill search` lists documents.")
        if len(found) > 1:
            raise InputError(f"'{name}' names several documents. Give one of: {', '.join(found)}.")
        graphs += found
    return graphs


def documents_of(store: Store, site: str | None, before: str | None) -> list[str]:
    """Those of that site that were surely published before that date. One with no date was not."""
    day = read_day(before)
    if site is not None and not (site.strip() and store.search_index.documents(Selection(site=site), 0)[0]):
        sites = (row["site"].value for row in select(store, "SELECT DISTINCT ?site { [] om:site ?site }"))
        raise InputError(f"No document is from the site '{site}'.{did_you_mean(site, sites)}")
    if before is not None and not day:
        raise InputError("The date is empty. Write it as YYYY, YYYY-MM or YYYY-MM-DD.")

    def is_old(document: str) -> bool:
        published = first_text(store, document, "om:published") or ""
        return not day or published[: len(day)] < day[: len(published)]

    documents = store.search_index.documents(Selection(until=day, site=site or ""), sys.maxsize)[1]
    return sorted(document for document in documents if is_old(document) and store.has_graph(document))


def forget(store: Store, graphs: list[str]) -> None:
    """Each lot is withdrawn whole or not at all."""
    for start in range(0, len(graphs), GRAPHS_AT_ONCE):
        store.replace(dict.fromkeys(graphs[start : start + GRAPHS_AT_ONCE], ()))
