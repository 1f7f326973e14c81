"""/label: saved pages to choose from, and the editor in which a site's wrapper is learned."""

import threading
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import asdict
from typing import Any

from fastapi import APIRouter, Response
from fastapi.responses import HTMLResponse

from ontomill.formats.html import parse_html
from ontomill.mapping.plan import ARTICLE_FIELDS
from ontomill.model.errors import InputError, PageError
from ontomill.model.project import Project
from ontomill.model.records import Page
from ontomill.model.schema import load_schema
from ontomill.web.editing.new_terms import ONTOLOGY_FILE, VALUE_KINDS
from ontomill.web.labelling import snapshot
from ontomill.web.labelling.choices import choices_of, meaning_of
from ontomill.web.labelling.labels import Labels, Marker, merged
from ontomill.web.labelling.learning import Learned, learn, sample
from ontomill.web.labelling.saved_pages import by_folder
from ontomill.web.labelling.saving import SiteForm, save_site
from ontomill.web.labelling.sites import LabelledSite, suggested_site
from ontomill.web.rendering import INTERNAL, page
from ontomill.web.workbench import Workbench, WritableBench
from ontomill.wrappers.findings import warning_text
from ontomill.wrappers.learning.doubts import rank_by_doubt
from ontomill.wrappers.page.document import Document
from ontomill.wrappers.wrapper import Wrapper

router = APIRouter()

MAX_PAGES_OFFERED = 2000
_REGIONS_PROPOSED = 3
_keeping = threading.Lock()


class SiteLabels(Labels):
    pattern: str
    mended: str = ""  # the name of the site, where the pages alone do not tell it

    def site_in(self, bench: Workbench) -> LabelledSite:
        return LabelledSite.of(bench.project, bench.saved_pages, self.pattern, self.mended)

    def learned(self, site: LabelledSite, bench: Workbench) -> Learned:
        return learn(site, Labels(pages=self.pages, dropped=self.dropped), bench.saved_pages)


class ChangedLabels(SiteLabels):
    before: Labels  # as this tab last had them from the file


class SiteToSave(SiteLabels):
    site: SiteForm


@router.get("/label")
def label(bench: WritableBench, pages: str = "", site: str = "") -> Response:
    listed, pattern = bench.saved_pages.scan(), pages.strip()
    if not pattern:
        groups, project, problem = by_folder(listed, bench.project.folder), Project(), None
        try:
            project = bench.project.load()
        except InputError as error:
            problem = bench.project.shortened(error)
        sites = {name: suggested_site(project, name, found, bench.saved_pages) for name, found in groups.items()}
        folder = bench.project.folder
        return page(
            bench, "building/saved_pages", groups=groups, sites=sites, mended=site, problem=problem, folder=folder
        )
    labelled = LabelledSite.of(bench.project, bench.saved_pages, pattern, site)
    setup = _setup(bench, labelled) | {"mended": site}
    tried = len(sample(labelled.pages))
    return page(bench, "building/label", setup=setup, labelled=labelled, tried=tried, ontology_file=ONTOLOGY_FILE)


def _setup(bench: Workbench, labelled: LabelledSite) -> dict[str, object]:
    """What the editor's script starts from, and has again after saving."""
    project, site, wrapper, labels = bench.project.load(), labelled.site, labelled.wrapper, labelled.file.read()
    schema = load_schema(project)
    meanings = {"fields": meaning_of(site.fields, schema), "records": meaning_of(site.records, schema)}
    offered = [saved.name for saved in sample(labelled.pages, MAX_PAGES_OFFERED)]
    return {
        "project": str(bench.project.path),
        "pattern": labelled.pattern,
        "pages": list(dict.fromkeys([*offered, *labels.pages])),
        "labels": labels.model_dump(),
        "file": bench.project.relative(labelled.file.path),
        "wrapper": {
            "fields": wrapper.field_names if wrapper else [],
            "columns": wrapper.record_field_names if wrapper else [],
        },
        "meanings": {part: meaning and meaning.model_dump() for part, meaning in meanings.items()},
        "choices": asdict(choices_of(schema)),
        "valueKinds": list(VALUE_KINDS),
        "articleFields": ARTICLE_FIELDS,
        "wrappedSites": [other.name for other in project.sites if other.wrapper],
    }


@router.post(f"{INTERNAL}/label/keep")
def keep(bench: WritableBench, asked: ChangedLabels) -> Any:
    """Writes this tab's changes to the file, and gives it those that were made elsewhere."""
    with _keeping:
        file = asked.site_in(bench).file
        stored = file.read()
        labels, replaced = merged(asked.before, asked, stored)
        if labels != stored:
            file.write(labels)
        return {"labels": labels.model_dump(), "replaced": replaced}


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
    learned, saved = labels.learned(labels.site_in(bench), bench), bench.saved_pages.page(page)
    document = Document.of(saved)
    found, marker, own = learned.wrapper.find(document), Marker(document.root), learned.labels.pages.get(page)
    guessed = (reason for doubt in rank_by_doubt(learned.wrapper, [saved]) for reason in doubt.reasons)
    doubts = map(warning_text, found.warnings) if own else guessed
    return {
        "fields": marker.marks(found.fields),
        "records": list(map(marker.marks, found.records)),
        "filled": own and own.records,
        "warnings": [*learned.warnings, *doubts],
    }


@router.post(f"{INTERNAL}/label/survey")
def survey(bench: WritableBench, labels: SiteLabels) -> Any:
    """What it finds on each of the pages tried, the most doubtful first."""
    site = labels.site_in(bench)
    tried = dict.fromkeys([*sample(site.pages), *map(bench.saved_pages.named, labels.pages)])
    return list(_surveyed(labels.learned(site, bench).wrapper, bench.saved_pages.read(list(tried))))


@router.post(f"{INTERNAL}/label/save")
def save(bench: WritableBench, asked: SiteToSave) -> Any:
    with _keeping:
        site = asked.site_in(bench)
        path = save_site(bench.project, bench.saved_pages, site, asked.site, asked.learned(site, bench))
        setup = _setup(bench, LabelledSite.of(bench.project, bench.saved_pages, asked.pattern, asked.site.name))
    setup["mended"] = asked.site.name
    return {"wrapper": bench.project.relative(path), "project": bench.project.path.name, "setup": setup}


def _surveyed(wrapper: Wrapper, pages: dict[str, Page]) -> Iterator[dict[str, object]]:
    names = {page: name for name, page in pages.items()}
    for doubt in rank_by_doubt(wrapper, pages.values()):
        with suppress(PageError):
            found = wrapper.extract(doubt.page)
            yield {"page": names[doubt.page], "fields": found.fields, "records": found.records, "doubts": doubt.reasons}
