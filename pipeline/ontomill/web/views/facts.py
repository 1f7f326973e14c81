"""/facts: what holds, or held on a day, with a row for each source."""

from dataclasses import replace
from http import HTTPStatus
from typing import Annotated

from fastapi import APIRouter, Query, Response

from ontomill.kb.briefing.facts import facts
from ontomill.model.errors import InputError
from ontomill.web.downloads import table_download
from ontomill.web.forms import Paging, TableForm
from ontomill.web.rendering import page
from ontomill.web.workbench import Bench

router = APIRouter()

_PAGE_SIZE = 40


class FactForm(TableForm):
    path = "/facts"


@router.get("/facts")
def fact_list(bench: Bench, form: Annotated[FactForm, Query()]) -> Response:
    with bench.store() as store:
        if form.download:
            return table_download("facts", facts(store, form.selection()), form.download)
        paging = Paging(form.page, _PAGE_SIZE)
        try:
            table = facts(store, replace(form.selection(), limit=_PAGE_SIZE, offset=paging.offset))
        except InputError as error:
            return page(bench, "facts", store, HTTPStatus.BAD_REQUEST, form=form, problem=str(error))
        paging = replace(paging, has_more=table.is_cut)
        return page(bench, "facts", store, form=form, problem=None, table=table, paging=paging)
