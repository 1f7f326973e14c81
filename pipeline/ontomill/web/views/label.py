"""/label: saved pages to choose from, and the editor in which a site's wrapper is learned."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import asdict
from typing import Any

from fastapi import APIRouter, Response
from fastapi.responses import HTMLResponse

from ontomill.formats.html import parse_html
from ontomill.mapping.plan import ARTICLE_FIELDS
from ontomill.model.errors import PageError
from ontomill.model.records import FieldWarning, Page
from ontomill.model.schema import load_schema
from ontomill.web.labelling import snapshot
from ontomill.web.labelling.choices import choices_of, meaning_of
from ontomill.web.labelling.labels import Marker, SiteLabels, learn, sample
from ontomill.web.labelling.new_terms import ONTOLOGY_FILE, VALUE_KINDS
from ontomill.web.labelling.saved_pages import by_folder
from ontomill.web.labelling.saving import SiteForm, save_site, suggested_site
from ontomill.web.rendering import INTERNAL, page
from ontomill.web.workbench import WritableBench
from ontomill.wrappers.learning.doubts import rank_by_doubt
from ontomill.wrappers.page.document import Document
from ontomill.wrappers.wrapper import Wrapper

router = APIRouter()

_REGIONS_PROPOSED = 3


class SiteToSave(SiteLabels):
    site: SiteForm


@router.get("/label")
def label(bench: WritableBench, pages: str = "") -> Response:
    listed, project, pattern = bench.saved_pages.scan(), bench.project.load(), pages.strip()
    if not pattern:
        groups = by_folder(listed, bench.project.folder)
        sites = {name: suggested_site(project, name, found) for name, found in groups.items()}
        return page(bench, "saved_pages", groups=groups, sites=sites, folder=bench.project.folder)
    found, schema = bench.saved_pages.matching(pattern), load_schema(project)
    site = suggested_site(project, pattern, found)
    meanings = {"fields": meaning_of(site.fields, schema), "records": meaning_of(site.records, schema)}
    setup = {
        "project": str(bench.project.path),
        "pattern": pattern,
        "pages": [saved.name for saved in sample(found)],
        "meanings": {part: meaning and meaning.model_dump() for part, meaning in meanings.items()},
        "choices": asdict(choices_of(schema)),
        "valueKinds": list(VALUE_KINDS),
        "articleFields": ARTICLE_FIELDS,
        "wrappedSites": [other.name for other in project.sites if other.wrapper],
    }
    return page(bench, "label", setup=setup, total=len(found), site=site, ontology_file=ONTOLOGY_FILE)


@router.get(f"{INTERNAL}/label/frame")
def frame(bench: WritableBench, page: str, styled: bool = True) -> Response:
    html = snapshot.snapshot(parse_html(bench.saved_pages.page(page).content), styled)
    return HTMLResponse(html.encode(errors="replace"), headers={"Content-Security-Policy": snapshot.POLICY})


@router.get(f"{INTERNAL}/label/lists")
def lists(bench: WritableBench, page: str) -> Any:
    """The lists of records that are found with no examples."""
    from ontomill.wrappers.discovery.regions import discover_regions

    root = parse_html(bench.saved_pages.page(page).content)
    marker = Marker(root)
    return [
        {
            "columns": [column.name for column in region.columns],
            "records": [marker.marks({name: [cell] for name, cell in one.cells.items()}) for one in region.records],
        }
        for region in discover_regions(root)[:_REGIONS_PROPOSED]
    ]


@router.post(f"{INTERNAL}/label/find")
def find(bench: WritableBench, labels: SiteLabels, page: str) -> Any:
    """What the wrapper that these labels give finds on one page."""
    learned, document = learn(labels, bench.saved_pages), Document.of(bench.saved_pages.page(page))
    found, marker = learned.wrapper.find(document), Marker(document.root)
    return {
        "fields": marker.marks(found.fields),
        "records": list(map(marker.marks, found.records)),
        "warnings": list(map(_worded, (*learned.warnings, *found.warnings))),
    }


@router.post(f"{INTERNAL}/label/survey")
def survey(bench: WritableBench, labels: SiteLabels) -> Any:
    """What it finds on each of the pages tried, the most doubtful first."""
    wrapper = learn(labels, bench.saved_pages).wrapper
    return list(_surveyed(wrapper, bench.saved_pages.read(sample(bench.saved_pages.matching(labels.pattern)))))


@router.post(f"{INTERNAL}/label/save")
def save(bench: WritableBench, asked: SiteToSave) -> Any:
    wrapper = learn(asked, bench.saved_pages).wrapper
    path = save_site(bench.project, bench.saved_pages, asked.pattern, asked.site, wrapper)
    return {"wrapper": bench.project.relative(path), "project": bench.project.path.name}


def _surveyed(wrapper: Wrapper, pages: dict[str, Page]) -> Iterator[dict[str, object]]:
    names = {page: name for name, page in pages.items()}
    for doubt in rank_by_doubt(wrapper, pages.values()):
        with suppress(PageError):
            found = wrapper.extract(doubt.page)
            yield {
                "page": names[doubt.page],
                "fields": found.fields,
                "records": len(found.records),
                "doubts": doubt.reasons,
            }


def _worded(warning: FieldWarning) -> str:
    return f"{warning.field}: {warning.message}" if warning.field else warning.message
