"""/query: the SPARQL editor."""

import time
from functools import partial
from http import HTTPStatus
from pathlib import Path

from fastapi import APIRouter, Response

from ontomill.formats.text import read_text
from ontomill.kb.query.sparql import MAX_QUERY_BYTES
from ontomill.kb.store.prefixes import known_prefixes
from ontomill.web.querying.answers import Query, first_rows, negotiated, spreadsheet
from ontomill.web.refusals import Refusal
from ontomill.web.rendering import INTERNAL, page
from ontomill.web.workbench import Bench, Workbench

router = APIRouter()

_BUILT_IN_EXAMPLES = Path(__file__).parents[1] / "queries"
_PROJECT_EXAMPLES = "queries/*.rq"
_DOWNLOADS = {
    "json": "application/sparql-results+json",
    "xml": "application/sparql-results+xml",
    "ttl": "text/turtle",
    "nt": "application/n-triples",
    "jsonld": "application/ld+json",
}


@router.get("/query")
def editor(bench: Bench, query: str = "", stated: bool = False) -> Response:
    table, problem, status, started = None, None, HTTPStatus.OK, time.perf_counter()
    try:
        table = bench.queries.run(partial(first_rows, Query(query, stated))) if query.strip() else None
    except Refusal as refusal:
        problem, status = str(refusal), refusal.status
    seconds, examples = time.perf_counter() - started, _examples(bench)
    with bench.store() as store:
        return page(
            bench,
            "query",
            store,
            status,
            query=query,
            stated=stated,
            table=table,
            problem=problem,
            seconds=seconds,
            examples=examples,
            prefixes=known_prefixes(store),
            is_known=store.has_resource,
        )


@router.get(f"{INTERNAL}/download")
def download(bench: Bench, query: str, format: str, stated: bool = False) -> Response:
    asked, ending = Query(query, stated), format if format in _DOWNLOADS else "csv"
    work = partial(negotiated, asked, _DOWNLOADS[ending]) if ending in _DOWNLOADS else partial(spreadsheet, asked)
    answer = bench.queries.run(work)
    attachment = {"Content-Disposition": f'attachment; filename="results.{ending}"'}
    return Response(answer.content, media_type=answer.media_type, headers=attachment)


def _examples(bench: Workbench) -> dict[str, list[tuple[str, str]]]:
    """Titles and texts, under their headings."""
    folder = bench.project.folder
    own = [path for path in folder.glob(_PROJECT_EXAMPLES) if path.resolve().is_relative_to(folder)]
    listed = {"This project": own if bench.project.path.exists() else [], "Examples": _BUILT_IN_EXAMPLES.glob("*.rq")}
    return {heading: list(map(_example, sorted(paths))) for heading, paths in listed.items()}


def _example(path: Path) -> tuple[str, str]:
    """A first line that is a comment is the title."""
    text = read_text(path, MAX_QUERY_BYTES).strip()
    return text.partition("\n")[0].lstrip("# ") if text.startswith("#") else path.stem, text
