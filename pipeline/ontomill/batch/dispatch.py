"""Feeds pages to workers in chunks, and finds the page to blame when a worker hangs or dies."""

import time
from collections.abc import Callable, Collection, Iterator
from concurrent.futures import FIRST_COMPLETED, CancelledError, Future, wait
from contextlib import ExitStack
from functools import partial
from typing import Any, TypeVar
from weakref import WeakSet

from ontomill.batch.executors import OpenWorkers, Workers
from ontomill.model.errors import OntomillError
from ontomill.model.records import SkippedPage
from ontomill.stages.outcomes import ChunkResult, Task

PAGES_PER_CHUNK = 4
CHUNKS_PER_WORKER = 4  # queued, so that no worker waits while the store writes
_WRITTEN_PER_PROCESSED = 8  # the writer is about so many times as fast as one worker
MAX_PAGE_SECONDS = 300.0
SECONDS_BETWEEN_CHECKS = 2  # while nothing finishes

Result = TypeVar("Result")
Work = Callable[[list[Task], float], ChunkResult]
Finished = tuple[list[Task], ChunkResult]


class Dispatcher:
    """Workers start with the first page, so a run with nothing to do starts none."""

    def __init__(self, open_workers: OpenWorkers, deadline: float = MAX_PAGE_SECONDS) -> None:
        self._open_workers = open_workers
        self._work: Work | None = None
        self._deadline = deadline
        self._stack = ExitStack()
        self._workers: Workers | None = None
        self._asked: WeakSet[Future[Any]] = WeakSet()  # of the present workers
        self._chunk: list[Task] = []
        self._running: dict[Future[ChunkResult], list[Task]] = {}

    def assign(self, work: Work) -> None:
        """What workers are to do with pages. Before that, they can only be asked questions."""
        self._work = work

    def add(self, task: Task, batch: int = 0) -> Iterator[Finished]:
        """Yields what has finished meanwhile, and waits while enough is queued to outlast the writing of a batch."""
        self._chunk.append(task)
        if len(self._chunk) == PAGES_PER_CHUNK:
            self._submit_chunk()
            count = self._started().count
            meanwhile = min(batch, batch * count // _WRITTEN_PER_PROCESSED) // PAGES_PER_CHUNK
            yield from self._collect(max(count * CHUNKS_PER_WORKER, meanwhile))

    def drain(self) -> Iterator[Finished]:
        if self._chunk:
            self._submit_chunk()
        yield from self._collect(0)

    def ask(self, question: Callable[[], Result]) -> Future[Result]:
        workers = self._started()
        try:
            self._asked.add(future := workers.executor.submit(question))
            return future
        except workers.death as error:
            refused: Future[Result] = Future()
            refused.set_exception(error)
            return refused
        except Exception:
            workers.check()
            raise

    def answer(self, future: Future[Result]) -> Result | None:
        """None if its worker died, or was stopped when another did."""
        is_orphan = future not in self._asked and not future.done()
        return None if is_orphan or self._died(future) else future.result()

    def close(self) -> None:
        self._workers = None
        self._asked.clear()
        self._stack.close()

    def _started(self) -> Workers:
        if self._workers is None:
            self._workers = self._stack.enter_context(self._open_workers())
        return self._workers

    def _submit_chunk(self) -> None:
        self._running[self._submit(self._chunk)] = self._chunk
        self._chunk = []

    def _submit(self, tasks: list[Task]) -> Future[ChunkResult]:
        assert self._work
        return self.ask(partial(self._work, tasks, self._deadline))

    def _collect(self, leave: int) -> Iterator[Finished]:
        while self._running:
            done = self._some_done(self._running) if len(self._running) > leave else wait(self._running, 0).done
            if not done:
                return
            if any(self._died(future) for future in done):
                yield from self._recover()
            else:
                yield from ((self._running.pop(future), future.result()) for future in done)

    def _some_done(self, futures: Collection[Future[Any]]) -> set[Future[Any]]:
        while not (done := {future for future in futures if future.done()}):  # `wait` overlooks cancelled ones
            if not wait(futures, SECONDS_BETWEEN_CHECKS, FIRST_COMPLETED).done:
                self._started().check()
        return done

    def _died(self, future: Future[Any]) -> bool:
        """Waits for it."""
        self._some_done([future])
        if future.cancelled() or future.exception():
            self._started().check()
        return future.cancelled() or isinstance(future.exception(), (self._started().death, CancelledError))

    def _recover(self) -> Iterator[Finished]:
        """A death may take other chunks with it, so each page in doubt is tried again with nothing beside it."""
        suspects: list[Task] = []
        for future in list(self._running):
            tasks = self._running.pop(future)
            if self._died(future):
                suspects += tasks
            else:
                yield tasks, future.result()
        self._restart()
        for task in suspects:
            started = time.monotonic()
            if not self._died(future := self._submit([task])):
                yield [task], future.result()
                continue
            hung = time.monotonic() - started >= self._deadline
            reason, detail = ("timed out", f"the limit is {self._deadline:g} s") if hung else ("crashed its worker", "")
            page = task.page
            yield [task], ChunkResult([SkippedPage(reason, detail, page.id, page.url, page.origin, failed=True)])
            self._restart()

    def _restart(self) -> None:
        self.close()
        if self._died(self._submit([])):
            raise OntomillError("workers die before they are given a page. Check free memory, or lower --workers.")
