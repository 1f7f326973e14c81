"""Changes to the watch-list."""

from http import HTTPStatus
from pathlib import Path, PurePath
from tempfile import TemporaryDirectory

from fastapi import APIRouter, Request
from fastapi.concurrency import run_in_threadpool
from pydantic import BaseModel

from ontomill.kb.briefing.watchlist import read_names
from ontomill.model.errors import InputError
from ontomill.web.rendering import INTERNAL
from ontomill.web.workbench import Workbench, WritableBench

router = APIRouter()


class WatchEdit(BaseModel):
    add: list[str] = []
    remove: list[str] = []


@router.post(f"{INTERNAL}/watch", status_code=HTTPStatus.NO_CONTENT)
def edit_watch_list(bench: WritableBench, edit: WatchEdit) -> None:
    with bench.store() as store:
        bench.watch_file.change(store, edit.add, edit.remove)


@router.post(f"{INTERNAL}/watch/table", status_code=HTTPStatus.NO_CONTENT)
async def watch_a_table(request: Request, bench: WritableBench, name: str) -> None:
    await run_in_threadpool(_add_table, bench, name, await request.body())


def _add_table(bench: Workbench, name: str, content: bytes) -> None:
    ending = PurePath(name).suffix
    with TemporaryDirectory() as folder, bench.store() as store:
        path = Path(folder, f"table{ending if ending[1:].isalnum() else ''}")
        path.write_bytes(content)
        try:
            names = read_names(store, path)
        except InputError as error:
            raise InputError(str(error).replace(str(path), name)) from None
        bench.watch_file.change(store, names, ())
