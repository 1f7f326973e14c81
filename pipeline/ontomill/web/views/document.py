"""/document: an article with its entities, events and facts."""

from collections import Counter
from http import HTTPStatus
from typing import Annotated

from fastapi import APIRouter, Query, Response

from ontomill.kb.briefing.table import Table
from ontomill.kb.query.documents import read_document
from ontomill.kb.query.effort import Effort
from ontomill.model.errors import InputError
from ontomill.web.downloads import TableFormat, table_download, table_of
from ontomill.web.editing.verdicts import Verdicts
from ontomill.web.forms import MAX_FILTER_CHARACTERS
from ontomill.web.reading import Note, field_notes, find_quote, paragraphs_of
from ontomill.web.refusals import Refusal
from ontomill.web.rendering import page
from ontomill.web.workbench import Bench

router = APIRouter()

_COPIES_SOUGHT = 20


@router.get("/document")
def document(
    bench: Bench,
    iri: str,
    start: int = 0,
    end: int = 0,
    quote: Annotated[str, Query(max_length=MAX_FILTER_CHARACTERS)] = "",
    download: TableFormat | None = None,
) -> Response:
    judging, project_problem = None, None
    try:
        judging = bench.project.load_with_schema() if bench.settings.can_write else None
    except InputError as error:
        project_problem = bench.project.shortened(error)
    with bench.store() as store:
        if (found := read_document(store, iri, effort := Effort(_COPIES_SOUGHT))) is None:
            raise Refusal(HTTPStatus.NOT_FOUND, f"There is no document {iri}. It may have been forgotten.")
        start, end = find_quote(found.text, quote) if quote else (start, end)
        paragraphs, items = paragraphs_of(store, found, (start, end)), field_notes(found)
        if download:
            notes = [note for listed in (*items, *(one.notes for one in paragraphs)) for note in listed]
            return table_download("document", _table(notes), download)
        return page(
            bench,
            "document",
            store,
            document=found,
            may_have_more_copies=effort.is_cut,
            paragraphs=paragraphs,
            entities=[entity for entity, _ in Counter(one.entity for one in found.mentions).most_common()],
            cited_start=start if end else None,
            items=items,
            verdicts=judging and Verdicts(store, found, *judging),
            project_problem=project_problem,
            is_known=store.has_resource,
        )


def _table(notes: list[Note]) -> Table:
    rows = (
        (
            note.claim.statement.object.label if note.is_event else claim.statement.subject.label,
            claim.statement.predicate.label,
            claim.statement.object.label,
            note.status,
            claim.source.text,
        )
        for note in notes
        for claim in note.roles or [note.claim]
    )
    return table_of(("subject", "property", "object", "status", "text"), rows)
