"""pyoxigraph has no time limit and ignores signals, so each query runs in a process that can be killed."""

import asyncio
import math
import multiprocessing
import threading
import time
from collections.abc import Callable
from contextlib import suppress
from http import HTTPStatus
from pathlib import Path
from typing import TypeVar, cast

import psutil
from fastapi import Request
from fastapi.concurrency import run_in_threadpool

from ontomill.kb.store.store import Store
from ontomill.web.querying.worker import Clock, answer_queries
from ontomill.web.refusals import Refusal

MAX_PARALLEL_QUERIES = 4
MAX_QUERY_MEMORY_BYTES = 4 << 30
_POLL_SECONDS = 0.1

Result = TypeVar("Result")


class QueryPool:
    def __init__(self, folder: Path, timeout: float) -> None:
        self._folder = folder
        self._timeout = timeout
        self._places = threading.Semaphore(MAX_PARALLEL_QUERIES)
        self._lock = threading.Lock()
        self._idle: list[_Worker] = []
        self._busy: set[_Worker] = set()

    def warm(self) -> None:
        """Starts a process ahead of the next query."""
        with self._lock:
            if not self._idle:
                self._idle.append(_Worker(self._folder, self._timeout))

    async def answer(self, request: Request, work: Callable[[Store], Result]) -> Result:
        """`work` and its result must pickle. It is stopped if the client goes. Raises `Refusal`."""
        has_gone = threading.Event()

        async def watch() -> None:
            while (await request.receive())["type"] != "http.disconnect":
                pass
            has_gone.set()

        watching = asyncio.create_task(watch())
        try:
            return await run_in_threadpool(self._run, work, has_gone)
        finally:
            watching.cancel()

    def _run(self, work: Callable[[Store], Result], has_gone: threading.Event) -> Result:
        deadline = time.monotonic() + self._timeout
        while not self._places.acquire(timeout=_POLL_SECONDS):
            if has_gone.is_set() or time.monotonic() > deadline:
                cause = f"The server is busy with {MAX_PARALLEL_QUERIES} other queries. Try again shortly."
                raise Refusal(HTTPStatus.SERVICE_UNAVAILABLE, cause)
        try:
            outcome = self._run_in(self._take(), work, has_gone)
        finally:
            self._places.release()
        if isinstance(outcome, Refusal):
            raise outcome
        return cast(Result, outcome)

    def _take(self) -> "_Worker":
        with self._lock:
            self._idle = [worker for worker in self._idle if worker.is_alive()]
            worker = self._idle.pop() if self._idle else _Worker(self._folder, self._timeout)
            self._busy.add(worker)
        return worker

    def _run_in(self, worker: "_Worker", work: Callable[[Store], object], has_gone: threading.Event) -> object:
        try:
            return worker.call(work, has_gone)
        except BaseException:
            worker.kill()
            raise
        finally:
            with self._lock:
                self._busy.discard(worker)
                self._idle += [worker] if worker.is_alive() else []

    def close(self) -> None:
        with self._lock:
            for worker in (*self._idle, *self._busy):
                worker.kill()


class _Worker:
    def __init__(self, folder: Path, timeout: float) -> None:
        context = multiprocessing.get_context("spawn")  # a fork would inherit the open store's locks
        self._timeout = timeout
        self._is_ready = False
        self._connection, theirs = context.Pipe()
        self._process = context.Process(target=answer_queries, args=(theirs, folder, timeout), daemon=True)
        self._process.start()
        theirs.close()

    def call(self, work: Callable[[Store], object], has_gone: threading.Event) -> object:
        try:
            if not self._is_ready:  # starting up does not count against the time limit
                self._connection.recv()
                self._is_ready = True
            self._connection.send(work)
            message: object = Clock.START
            while isinstance(message, Clock):
                self._wait(has_gone, self._timeout if message is Clock.START else math.inf)
                message = self._connection.recv()
            return message
        except (EOFError, OSError):
            cause = "The query's process ended unexpectedly. If the query is deeply nested, simplify it."
            raise Refusal(HTTPStatus.INTERNAL_SERVER_ERROR, cause) from None

    def _wait(self, has_gone: threading.Event, seconds: float) -> None:
        deadline = time.monotonic() + seconds
        while not self._connection.poll(_POLL_SECONDS):
            if has_gone.is_set():
                raise Refusal(HTTPStatus.SERVICE_UNAVAILABLE, "The query was stopped, since its client has gone.")
            if time.monotonic() > deadline:
                remedy = "Narrow it, or start the server with a longer --query-timeout."
                raise Refusal(
                    HTTPStatus.SERVICE_UNAVAILABLE, f"The query was stopped after {self._timeout:g} s. {remedy}"
                )
            if self._memory() > MAX_QUERY_MEMORY_BYTES:
                cause = f"The query was stopped at {MAX_QUERY_MEMORY_BYTES >> 30} GB of memory. Narrow it."
                raise Refusal(HTTPStatus.SERVICE_UNAVAILABLE, cause)

    def _memory(self) -> int:
        with suppress(psutil.Error):
            return int(psutil.Process(self._process.pid).memory_info().rss)
        return 0

    def is_alive(self) -> bool:
        return self._process.is_alive()

    def kill(self) -> None:
        self._process.kill()
        self._process.join()
