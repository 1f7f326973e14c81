"""What the server holds between requests."""

import threading
import traceback
from collections.abc import Iterator
from contextlib import contextmanager
from http import HTTPStatus
from pathlib import Path
from typing import Annotated

from fastapi import Depends, Request

from ontomill.batch.origins import read_origins, what_is_lacking
from ontomill.kb.store.store import Store
from ontomill.model.project import Project
from ontomill.web.editing.project_files import ProjectFiles
from ontomill.web.editing.rule_trials import RuleTrials
from ontomill.web.editing.watching import WatchFile
from ontomill.web.labelling.saved_pages import SavedPages
from ontomill.web.latest import LatestStore
from ontomill.web.querying.pool import QueryPool
from ontomill.web.refusals import Refusal
from ontomill.web.running.runner import Runner
from ontomill.web.settings import Settings


class Workbench:
    def __init__(self, settings: Settings) -> None:
        self.settings = settings
        self._latest = LatestStore(settings.kb)
        self._reading = threading.Lock()
        self.queries = QueryPool(settings.kb, settings.query_timeout)
        self.project = ProjectFiles(settings.project_file)
        self.saved_pages = SavedPages(self.project.folder, settings.kb)
        self.watch_file = WatchFile(self.project)
        self.rule_trials = RuleTrials(self.project)
        self.runner = Runner(settings.kb)

    @contextmanager
    def store(self) -> Iterator[Store]:
        """The latest checkpoint, for one page at a time."""
        with self._reading:
            try:
                yield self._latest.get()
            except Exception as error:
                # pyoxigraph's iterators must be dropped in their own thread, and the error is about to leave it.
                traceback.clear_frames(error.__traceback__)
                raise

    def check_own_project(self, store: Store, project: Project) -> None:
        """A server that was started in the wrong folder must not change the knowledge base at one click."""
        origins = read_origins(self.settings.kb)
        is_own = origins and origins.project and Path(origins.project).resolve() == self.project.path
        if not is_own and (lacking := what_is_lacking(store, project)):
            cause = f"The knowledge base was built with a project that has {lacking}."
            raise Refusal(HTTPStatus.CONFLICT, f"{cause} Start the server with that --project, or use `ontomill run`.")

    def close(self) -> None:
        self.queries.close()
        self.runner.close()
        with self._reading:
            self._latest.close()


async def _workbench(request: Request) -> Workbench:
    bench: Workbench = request.app.state.bench
    return bench


async def _writable_workbench(request: Request) -> Workbench:
    bench = await _workbench(request)
    if not bench.settings.can_write:
        cause = "This server can be reached from other machines, so it changes nothing and shows no saved pages."
        raise Refusal(HTTPStatus.FORBIDDEN, f"{cause} For this, start one without --host and --allow-host.")
    return bench


Bench = Annotated[Workbench, Depends(_workbench)]
WritableBench = Annotated[Workbench, Depends(_writable_workbench)]
