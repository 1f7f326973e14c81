"""What runs in a worker process, on this machine or in a cluster."""

import faulthandler
import os
import pickle
import signal
import threading
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from ontomill.batch.shares import PlacedPage, with_content
from ontomill.fusion.drafts import Drafter
from ontomill.kb.store.preparing import prepared
from ontomill.kb.store.terms import from_lines, iri_term
from ontomill.model.errors import OntomillError
from ontomill.model.garbage import collector_paused
from ontomill.model.records import Page
from ontomill.stages.outcomes import ChunkResult, Job, MappedPage, Task

if TYPE_CHECKING:
    from ontomill.stages.page_stages import PageStages

_loaded: dict[tuple[str, Path | None], "PageStages"] = {}
_one_at_a_time = threading.Lock()  # A cluster's worker may have threads; the models and the deadline are per process.


def process_chunk(job: Job, drafter: Drafter | None, tasks: Sequence[Task], deadline: float) -> ChunkResult:
    """Past `deadline` seconds the process ends, which is the only way to stop a hang inside a C library.

    With no `drafter`, it is left to the writer to prepare the pages.
    """
    with _one_at_a_time, collector_paused(), open(os.devnull, "w") as nowhere:  # noqa: PTH123
        stages = _loaded_for(job)
        start_clock = partial(faulthandler.dump_traceback_later, deadline, exit=True, file=nowhere)
        stages.analyser.parsers.while_fetching = partial(_clock_stopped, start_clock)
        start_clock()
        try:
            return _process(stages, drafter, tasks)
        finally:
            faulthandler.cancel_dump_traceback_later()


def load_stages(job: Job) -> None:
    """Ahead of the first chunk, while the writer is still opening the store."""
    with _one_at_a_time, collector_paused():
        _loaded_for(job)


def _loaded_for(job: Job) -> "PageStages":
    if (key := (job.configuration, job.kept_work)) not in _loaded:
        _loaded.clear()
        _loaded[key] = _stages_for(job)
    return _loaded[key]


@contextmanager
def _clock_stopped(start_clock: Callable[[], None]) -> Iterator[None]:
    """A download, or the wait for another worker's, is no page's fault."""
    faulthandler.cancel_dump_traceback_later()
    try:
        yield
    finally:
        start_clock()


def _process(stages: "PageStages", drafter: Drafter | None, tasks: Sequence[Task]) -> ChunkResult:
    pages = [with_content(task.page) if isinstance(task.page, PlacedPage) else task.page for task in tasks]
    read = [replace(task, page=page) for task, page in zip(tasks, pages, strict=True) if isinstance(page, Page)]
    result = stages.process(read)
    outcomes = (for_writer(one, drafter) if drafter and isinstance(one, MappedPage) else one for one in result.outcomes)
    return ChunkResult([next(outcomes) if isinstance(page, Page) else page for page in pages], result.seconds)


def for_writer(mapped: MappedPage, drafter: Drafter) -> MappedPage:
    """It stays pickled until its batch is written: that halves its memory, and spares the cycle collector."""
    graph = prepared(iri_term(mapped.document), from_lines(mapped.ntriples), drafter)
    return replace(mapped, ntriples=b"", prepared=pickle.dumps(graph))


def _stages_for(job: Job) -> "PageStages":
    from ontomill.stages.page_stages import PageStages

    stages = PageStages(job.project, job.model)
    if stages.configuration.whole != job.configuration:
        raise OntomillError(
            "a worker has other project files, or another version of ontomill or its libraries, "
            "than this run started with. Give every machine the same, and run again."
        )
    if job.kept_work:
        stages.keep_work_in(job.kept_work)
    return stages


def start_local_worker(parent: int) -> None:
    """Ctrl-C is the parent's to handle, and a worker must not outlive a parent that was killed."""

    def follow_parent() -> None:
        while os.getppid() == parent:
            time.sleep(1)
        os._exit(1)

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=follow_parent, daemon=True).start()
