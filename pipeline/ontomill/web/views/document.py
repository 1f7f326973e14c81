"""/document: an article with its entities and facts, and the rejection of a wrong fact."""

from http import HTTPStatus

from fastapi import APIRouter, Response
from pydantic import BaseModel

from ontomill.kb.query.documents import read_document
from ontomill.kb.store.prefixes import known_prefixes
from ontomill.model.errors import InputError
from ontomill.web.editing.rejections import NamedFact, Verdicts, reject, take_back
from ontomill.web.reading import field_notes, paragraphs_of
from ontomill.web.refusals import Refusal
from ontomill.web.rendering import INTERNAL, page
from ontomill.web.workbench import Bench, WritableBench

router = APIRouter()


class Judgement(BaseModel):
    fact: NamedFact
    document: str
    everywhere: bool = False


@router.get("/document")
def document(bench: Bench, iri: str, start: int = 0, end: int = 0) -> Response:
    project, project_problem = None, None
    try:
        project = bench.project.load() if bench.settings.can_write else None
    except InputError as error:
        project_problem = str(error)
    with bench.store() as store:
        if (found := read_document(store, iri)) is None:
            raise Refusal(HTTPStatus.NOT_FOUND, f"There is no document {iri}. It may have been forgotten.")
        return page(
            bench,
            "document",
            store,
            document=found,
            paragraphs=paragraphs_of(found, (start, end)),
            cited_start=start if end else None,
            items=field_notes(found),
            verdicts=project and Verdicts(found, project, known_prefixes(store)),
            project_problem=project_problem,
            is_saved=bench.saved_pages.may_hold(iri),
            is_known=store.has_resource,
        )


@router.post(f"{INTERNAL}/reject", status_code=HTTPStatus.NO_CONTENT)
def reject_fact(bench: WritableBench, judgement: Judgement) -> None:
    reject(bench.project, judgement.fact, None if judgement.everywhere else judgement.document)


@router.post(f"{INTERNAL}/take-back", status_code=HTTPStatus.NO_CONTENT)
def take_back_rejection(bench: WritableBench, judgement: Judgement) -> None:
    take_back(bench.project, judgement.fact, judgement.document)
