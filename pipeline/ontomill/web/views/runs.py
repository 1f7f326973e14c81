"""/runs: the latest report with each site's health, and runs over the saved pages."""

from collections import Counter
from dataclasses import dataclass
from datetime import datetime
from http import HTTPStatus

from fastapi import APIRouter, Response
from pydantic import BaseModel

from ontomill.batch.report import SiteReport, latest_report
from ontomill.kb.store.store import Store
from ontomill.kb.store.terms import TYPE, iri_term, named, text_of
from ontomill.model.project import Project
from ontomill.model.schema import load_schema
from ontomill.model.vocabulary import ONTOLOGY_GRAPH
from ontomill.web.refusals import Refusal
from ontomill.web.rendering import INTERNAL, page
from ontomill.web.runner import RunState
from ontomill.web.workbench import Bench, WritableBench

router = APIRouter()

MAX_SITES_SHOWN = 500
_TERM_KINDS = tuple(map(named, ("owl:Class", "owl:ObjectProperty", "owl:DatatypeProperty")))


@dataclass(frozen=True, order=True)
class Health:
    rank: int  # the worst first
    tone: str
    verdict: str


class RunRequest(BaseModel):
    pattern: str | None = None  # by default, the saved pages that the knowledge base holds


@router.get("/runs")
def runs(bench: Bench) -> Response:
    state, report = bench.runner.state, latest_report(bench.settings.kb)
    sites = [(_health(site), name, site) for name, site in report.sites.items()] if report else []
    sites.sort(key=lambda listed: (listed[0], -listed[2].read, listed[1]))
    started = report and datetime.fromisoformat(report.started).astimezone()
    return page(
        bench,
        "runs",
        report=report,
        state=state,
        started=started,
        sites=sites[:MAX_SITES_SHOWN],
        site_count=len(sites),
        not_analysed=sum((site.not_analysed for _, _, site in sites), Counter[str]()),
    )


def _health(site: SiteReport) -> Health:
    processed = site.new + site.updated
    if site.failed:
        return Health(0, "bad", "Pages failed")
    if site.warnings and 2 * max(site.warnings.values()) > processed:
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
    project, pages = bench.project.load(), bench.saved_pages.scan()
    with bench.store() as store:
        _check_same_project(store, project)
        if asked.pattern:
            pages = bench.saved_pages.matching(asked.pattern)
        else:  # An archived page may be stored under its canonical URL.
            pages = [saved for saved in pages if saved.name == saved.address or store.has_graph(saved.address)]
    if not pages:
        cause = "None of the knowledge base's pages is saved in the project's folder or in its own archive."
        raise Refusal(HTTPStatus.CONFLICT, f"{cause} Use `ontomill run` with their paths.")
    bench.runner.start(list(dict.fromkeys(saved.file for saved in pages)), len(pages), project)


def _check_same_project(store: Store, project: Project) -> None:
    """A server started in the wrong folder must not replace the knowledge base's ontologies at one click."""
    schema = load_schema(project)
    declared = (
        triple[0] for kind in _TERM_KINDS for triple in store.match((None, TYPE, kind), iri_term(ONTOLOGY_GRAPH))
    )
    foreign = {text_of(term) for term in declared if term.startswith("<")} - schema.classes - schema.properties
    if foreign:
        cause = f"The knowledge base was built with an ontology that this project lacks (it has {min(foreign)})."
        raise Refusal(HTTPStatus.CONFLICT, f"{cause} Start the server with that --project, or use `ontomill run`.")
