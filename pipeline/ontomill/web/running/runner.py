"""Starts a run from the workbench, in a process of its own so that pages and queries stay quick."""

import multiprocessing
import os
import signal
import threading
from contextlib import suppress
from dataclasses import dataclass
from http import HTTPStatus
from multiprocessing.connection import Connection
from multiprocessing.process import BaseProcess
from pathlib import Path

from ontomill.batch.report import RunReport
from ontomill.model.errors import OntomillError
from ontomill.model.project import Project
from ontomill.web.refusals import Refusal

_PAGES_PER_WORKER = 50  # fewer do not repay the loading of another model


@dataclass(frozen=True)
class RunState:
    is_running: bool = False
    pages: int = 0  # read so far
    error: str | None = None


class Runner:
    def __init__(self, kb: Path) -> None:
        self.state = RunState()
        self._kb = kb
        self._lock = threading.Lock()
        self._process: BaseProcess | None = None

    def start(self, sources: list[str], pages: int, project: Project, model: str | None) -> None:
        """`pages` is about how many the sources hold."""
        workers = min(1 + pages // _PAGES_PER_WORKER, os.cpu_count() or 1)
        with self._lock:
            if self.state.is_running:
                raise Refusal(HTTPStatus.CONFLICT, "A run is under way. Start the next when it has finished.")
            context = multiprocessing.get_context("spawn")
            ours, theirs = context.Pipe(duplex=False)
            arguments = theirs, sources, self._kb, project.path, workers, model
            self._process = context.Process(target=_run, args=arguments)
            self._process.start()
            theirs.close()
            self.state = RunState(is_running=True)
            threading.Thread(target=self._follow, args=(ours, self._process), daemon=True).start()

    def _follow(self, connection: Connection, process: BaseProcess) -> None:
        latest = self.state
        with connection, suppress(EOFError):
            while latest.is_running:
                self.state, latest = latest, connection.recv()
        process.join()
        self.state = RunState(error="The run's process ended unexpectedly.") if latest.is_running else latest

    def close(self) -> None:
        """Interrupts a run as Ctrl-C would: what is finished is kept."""
        if self._process and self.state.is_running:
            self._process.terminate()
            self._process.join()


def _run(
    connection: Connection, sources: list[str], kb: Path, project_file: Path | None, workers: int, model: str | None
) -> None:
    from ontomill.batch.run import RunOptions, run_project
    from ontomill.model.project import load_project

    signal.signal(signal.SIGINT, signal.SIG_IGN)  # the server passes Ctrl-C on, once
    signal.signal(signal.SIGTERM, signal.default_int_handler)

    def show(report: RunReport) -> None:
        connection.send(RunState(is_running=True, pages=sum(site.read for site in report.sites.values())))

    with suppress(KeyboardInterrupt, BrokenPipeError):
        try:
            run_project(sources, kb, load_project(project_file), RunOptions(workers, model=model), show)
        except (OntomillError, OSError) as error:
            connection.send(RunState(error=str(error)))
        else:
            connection.send(RunState())
