"""/corrections: all that the project file corrects, and the requests that add to it and take back."""

from typing import Any

from fastapi import APIRouter, Response
from pydantic import BaseModel

from ontomill.kb.briefing.selection import Criteria, Selection
from ontomill.model.errors import OntomillError
from ontomill.web.editing.corrections import Correction, add, corrections_in, fuse_again, remove
from ontomill.web.rendering import INTERNAL, page
from ontomill.web.workbench import Workbench, WritableBench

router = APIRouter()


class Edit(BaseModel):
    add: list[Correction] = []
    remove: list[Correction] = []


@router.get("/corrections")
def corrections(bench: WritableBench) -> Response:
    return page(bench, "corrections", corrections=list(corrections_in(bench.project.load())))


@router.post(f"{INTERNAL}/correct")
def correct(bench: WritableBench, edit: Edit) -> Any:
    """Answers with the edit that undoes this one, and with why it is not in the knowledge base yet, if it is not."""
    with bench.store() as store:
        for typed in (one.entry for one in edit.add if one.kind == "merge" and isinstance(one.entry, list)):
            Criteria(store, Selection([name for name in typed if isinstance(name, str)]))  # A slip gets the nearest.
    added = [add(bench.project, correction) for correction in edit.add]
    for correction in edit.remove:
        remove(bench.project, correction)
    changed = [*added, *edit.remove]
    waiting = _apply(bench) if not all(one.needs_run for one in changed) else None
    if any(one.needs_run for one in changed):
        waiting = "The knowledge base follows at the next run."
    return {"undo": Edit(add=edit.remove, remove=added), "waiting": waiting}


def _apply(bench: Workbench) -> str | None:
    try:
        project = bench.project.load()
        with bench.store() as store:
            bench.check_own_project(store, project)
        fuse_again(bench.settings.kb, project)
    except OntomillError as error:
        return f"The knowledge base follows at the next run. {error}"
    return None
