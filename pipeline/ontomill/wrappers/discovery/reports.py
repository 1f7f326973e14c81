"""Runs discovery over a stream of pages: one report for each page, in order, and a wrapper on request."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from dataclasses import asdict
from itertools import chain
from typing import TYPE_CHECKING

from lxml.html import HtmlElement

from ontomill.model.errors import OntomillError, PageError
from ontomill.model.records import Page, SkippedPage
from ontomill.wrappers.discovery.regions import FoundRecord, Region, discover_regions
from ontomill.wrappers.discovery.template import MAX_TEMPLATE_PAGES, find_template
from ontomill.wrappers.extracting import read_or_skip
from ontomill.wrappers.page.document import Document

if TYPE_CHECKING:
    from ontomill.wrappers.learning.learner import Learned

Pages = Iterable[Page | SkippedPage]
Report = dict[str, object]


class ListDiscovery:
    """Finds each page's lists. Its wrapper is for the chosen region of the first page that has it."""

    def __init__(self, pages: Pages, method: str, region_number: int = 1) -> None:
        self._pages, self._method, self._region_number = pages, method, region_number
        self._chosen: tuple[Page, Region] | None = None

    def reports(self) -> Iterator[Report]:
        return (_report(page, "regions", self._regions, []) for page in self._pages)

    def _regions(self, page: Page) -> object:
        regions = discover_regions(Document.of(page).root, self._method)
        if self._chosen is None and len(regions) >= self._region_number:
            self._chosen = page, regions[self._region_number - 1]
        return [{"records": list(map(_record_report, region.records))} for region in regions]

    def learn(self) -> "Learned":
        """Call it after the reports have been read."""
        from ontomill.wrappers.discovery.saving import learn_region

        if self._chosen is None:
            raise OntomillError(f"no page has a region {self._region_number}, so no wrapper was saved.")
        return learn_region(*self._chosen)


class FieldDiscovery:
    """Finds the template of the first pages, and reads its fields on all."""

    def __init__(self, pages: Pages) -> None:
        rest, first = iter(pages), []
        self._samples: list[Page] = []
        roots: list[HtmlElement] = []
        for page in rest:
            first.append(page)
            if isinstance(page, Page):
                with suppress(PageError):
                    roots.append(Document.of(page).root)
                    self._samples.append(page)
            if len(roots) == MAX_TEMPLATE_PAGES:
                break
        self._pages = chain(first, rest)
        self._template = find_template(roots)

    def reports(self) -> Iterator[Report]:
        return (_report(page, "fields", self._fields, {}) for page in self._pages)

    def _fields(self, page: Page) -> object:
        found = self._template.read(Document.of(page).root)
        return {name: [value.text for value in values] for name, values in found.items()}

    def learn(self) -> "Learned":
        from ontomill.wrappers.discovery.saving import learn_template

        return learn_template(self._samples, self._template)


def _report(page: Page | SkippedPage, key: str, read: Callable[[Page], object], nothing: object) -> Report:
    found, warnings = read_or_skip(page, read, nothing)
    return {"id": page.id, "url": page.url, key: found, "warnings": list(map(asdict, warnings))}


def _record_report(record: FoundRecord) -> Report:
    return {"text": record.text, "cells": {name: value.text for name, value in record.cells.items()}}
