"""/runs: the latest report with each site's health, and runs over the saved pages."""

from collections import Counter
from dataclasses import dataclass
from datetime import datetime
from http import HTTPStatus
from typing import Any

from fastapi import APIRouter, Request, Response
from fastapi.concurrency import run_in_threadpool
from pydantic import BaseModel

from ontomill.batch.origins import read_origins
from ontomill.batch.report import SiteReport, latest_report
from ontomill.kb.store.store import Store
from ontomill.kb.store.terms import DOCUMENT, TYPE
from ontomill.model.errors import InputError
from ontomill.model.project import Project
from ontomill.web.downloads import TableFormat, table_download, table_of
from ontomill.web.editing.additions import add_file, add_site, fetch_file
from ontomill.web.labelling.saved_pages import by_folder
from ontomill.web.refusals import Refusal
from ontomill.web.rendering import INTERNAL, page
from ontomill.web.running.rerun import plan_rerun
from ontomill.web.running.runner import RunState
from ontomill.web.workbench import Bench, Workbench, WritableBench

router = APIRouter()

MAX_SITES_SHOWN = 500


@dataclass(frozen=True, order=True)
class Health:
    rank: int  # the worst first
    tone: str
    verdict: str


class RunRequest(BaseModel):
    """By default, all that earlier runs read."""

    pattern: str | None = None  # only these saved pages
    folders: list[str] = []  # only these, within the project
    addresses: list[str] = []  # sites to add to the project, and to crawl
    crawl: bool = False  # the project's sites


class Address(BaseModel):
    address: str


@router.get("/runs")
def runs(bench: Bench, download: TableFormat | None = None) -> Response:
    state, report, rerun, project, problems = bench.runner.state, None, None, Project(), []
    try:
        report = latest_report(bench.settings.kb)
    except InputError as error:
        problems.append(str(error))
    try:
        if bench.settings.can_write:
            project = bench.project.load()
            with bench.store() as store:
                rerun = plan_rerun(store, bench.settings.kb, project, bench.saved_pages)
    except InputError as error:
        problems.append(bench.project.shortened(error))
    sites = [(_health(site), name, site) for name, site in report.sites.items()] if report else []
    sites.sort(key=lambda listed: (listed[0], -listed[2].read, listed[1]))
    if download:
        rows = (
            (name, health.verdict, one.read, one.new, one.updated, one.skipped.total(), one.failed.total())
            for health, name, one in sites
        )
        columns = ("site", "health", "read", "new", "updated", "skipped", "failed")
        return table_download("sites", table_of(columns, rows), download)
    return page(
        bench,
        "building/runs",
        report=report,
        state=state,
        problems=problems,
        started=report and datetime.fromisoformat(report.started).astimezone(),
        sites=sites[:MAX_SITES_SHOWN],
        site_count=len(sites),
        not_analysed=sum((site.not_analysed for _, _, site in sites), Counter[str]()),
        rerun=rerun,
        unread=by_folder(rerun.unread, bench.project.folder) if rerun else {},
        can_crawl=any(site.start or site.search for site in project.sites),
        wrapped={site.name for site in project.sites if site.wrapper},
    )


def _health(site: SiteReport) -> Health:
    processed = site.new + site.updated
    if site.failed:
        return Health(0, "bad", "Pages failed")
    if site.flags or 2 * max(site.warnings.values(), default=0) > processed + site.unchanged:
        return Health(1, "bad", "May have changed")
    if site.warnings:
        return Health(2, "warn", "Some warnings")
    if not processed:
        return Health(4, "quiet", "Nothing new") if site.unchanged else Health(2, "warn", "Nothing read")
    return Health(3, "good", "Healthy")


@router.get(f"{INTERNAL}/run")
def run_state(bench: Bench) -> RunState:
    return bench.runner.state


@router.post(f"{INTERNAL}/run", status_code=HTTPStatus.NO_CONTENT)
def start_run(bench: WritableBench, asked: RunRequest) -> None:
    project, origins = bench.project.load(), read_origins(bench.settings.kb)
    with bench.store() as store:
        bench.check_own_project(store, project)
        sources, pages = _sources(bench, store, project, asked)
    bench.runner.start(sources, pages, bench.project.load(), origins.model if origins else None)


def _sources(bench: Workbench, store: Store, project: Project, asked: RunRequest) -> tuple[list[str], int]:
    """With about how many pages they hold."""
    if asked.addresses:
        return [add_site(bench.project, address) for address in asked.addresses], 1
    if asked.crawl or asked.folders:
        return [str(bench.project.inside(folder)) for folder in asked.folders], 1
    if asked.pattern:
        bench.saved_pages.scan()
        pages = bench.saved_pages.matching(asked.pattern)
        return list(dict.fromkeys(str(saved.file) for saved in pages)), len(pages)
    rerun = plan_rerun(store, bench.settings.kb, project, bench.saved_pages)
    files = rerun.sources or [saved.file for saved in rerun.unread]
    if not files:
        cause = f"{rerun.missing[0]} is gone" if rerun.missing else "No file that was read is known"
        raise Refusal(HTTPStatus.CONFLICT, f"{cause}, so there is nothing to read. Add pages under Runs.")
    return list(map(str, files)), len(store.subjects(TYPE, DOCUMENT))


@router.post(f"{INTERNAL}/pages/add")
async def add_page(request: Request, bench: WritableBench, name: str, folder: str = "") -> Any:
    path = await run_in_threadpool(add_file, bench.project, folder, name, await request.body())
    return {"folder": bench.project.relative(path.parent)}


@router.post(f"{INTERNAL}/pages/fetch")
def fetch_page(bench: WritableBench, asked: Address) -> Any:
    return {"folder": bench.project.relative(fetch_file(bench.project, asked.address).parent)}
