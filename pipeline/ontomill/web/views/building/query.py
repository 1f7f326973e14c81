"""/query: the SPARQL editor."""

import time
from functools import partial
from http import HTTPStatus
from pathlib import Path

from fastapi import APIRouter, Request, Response
from fastapi.concurrency import run_in_threadpool

from ontomill.formats.text import read_text
from ontomill.kb.sparql.sparql import MAX_QUERY_BYTES
from ontomill.kb.store.prefixes import known_prefixes
from ontomill.model.errors import InputError
from ontomill.web.downloads import attachment
from ontomill.web.querying.answers import Query, Table, first_rows, negotiated, spreadsheet
from ontomill.web.refusals import Refusal
from ontomill.web.rendering import INTERNAL, page
from ontomill.web.workbench import Bench, Workbench

router = APIRouter()

_BUILT_IN_EXAMPLES = Path(__file__).parents[2] / "queries"
_PROJECT_EXAMPLES = "queries/*.rq"
_DOWNLOADS = {
    "json": "application/sparql-results+json",
    "xml": "application/sparql-results+xml",
    "ttl": "text/turtle",
    "nt": "application/n-triples",
    "jsonld": "application/ld+json",
}


@router.get("/query")
async def editor(request: Request, bench: Bench, query: str = "", stated: bool = False) -> Response:
    table, refusal, started = None, None, time.perf_counter()
    try:
        if query.strip():
            table = await bench.queries.answer(request, partial(first_rows, Query(query, stated)))
    except Refusal as error:
        refusal = error
    return await run_in_threadpool(_page, bench, Query(query, stated), table, refusal, time.perf_counter() - started)


def _page(bench: Workbench, query: Query, table: Table | None, refusal: Refusal | None, seconds: float) -> Response:
    examples, unreadable = _examples(bench)
    with bench.store() as store:
        return page(
            bench,
            "building/query",
            store,
            refusal.status if refusal else HTTPStatus.OK,
            query=query.text,
            stated=query.stated,
            table=table,
            problem=refusal,
            seconds=seconds,
            examples=examples,
            unreadable=unreadable,
            prefixes=known_prefixes(store),
            is_known=store.has_resource,
        )


@router.get(f"{INTERNAL}/download")
async def download(request: Request, bench: Bench, query: str, format: str, stated: bool = False) -> Response:
    """Any other `format` is CSV: with labels for "labels", and else with IRIs."""
    asked, ending = Query(query, stated), format if format in _DOWNLOADS else "csv"
    if ending in _DOWNLOADS:
        answer = await bench.queries.answer(request, partial(negotiated, asked, _DOWNLOADS[ending]))
    else:
        answer = await bench.queries.answer(request, partial(spreadsheet, asked, format == "labels"))
    return Response(answer.content, media_type=answer.media_type, headers=attachment(f"results.{ending}"))


def _examples(bench: Workbench) -> tuple[dict[str, list[tuple[str, str]]], list[str]]:
    """Titles and texts, under their headings; and why any file is left out."""
    folder = bench.project.folder
    own = [path for path in folder.glob(_PROJECT_EXAMPLES) if path.resolve().is_relative_to(folder)]
    listed = {"This project": own if bench.project.path.exists() else [], "Examples": _BUILT_IN_EXAMPLES.glob("*.rq")}
    examples: dict[str, list[tuple[str, str]]] = {heading: [] for heading in listed}
    unreadable = []
    for heading, paths in listed.items():
        for path in sorted(paths):
            try:
                examples[heading].append(_example(path))
            except (InputError, OSError) as error:
                unreadable.append(bench.project.shortened(error))
    return examples, unreadable


def _example(path: Path) -> tuple[str, str]:
    """A first line that is a comment is the title."""
    text = read_text(path, MAX_QUERY_BYTES).strip()
    return text.partition("\n")[0].lstrip("# ") if text.startswith("#") else path.stem, text
