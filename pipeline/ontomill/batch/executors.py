"""Where pages are processed: in local processes or on a Dask cluster, behind `concurrent.futures.Executor`."""

import logging
import os
import time
from collections.abc import Callable, Iterator
from concurrent.futures import BrokenExecutor, CancelledError, Executor
from contextlib import AbstractContextManager, contextmanager, suppress
from dataclasses import dataclass
from typing import Any

from ontomill.batch.worker import start_local_worker
from ontomill.model.errors import InputError, OntomillError

CLUSTER_PATIENCE = 15  # seconds
WORKERLESS_PATIENCE = 60  # for a lost worker to be started again

_WORKER_ENVIRONMENT = {
    **dict.fromkeys(("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS", "VECLIB_MAXIMUM_THREADS"), "1"),
    "LOKY_MAX_MEMORY_LEAK_SIZE": "3e9",  # loky's default would take a second language's model for a leak
    "PYTHONFAULTHANDLER": "",  # a crash is reported as a failed page, not as a dump
}


class WorkersLostError(OntomillError):
    def __init__(self, cause: str) -> None:
        super().__init__(f"{cause}. What was finished is kept: run the same command again to go on from there.")


@dataclass(frozen=True)
class Workers:
    executor: Executor
    count: int
    death: type[Exception]  # what a task raises when its worker died
    check: Callable[[], None] = lambda: None  # raises `WorkersLostError` if waiting is of no use


OpenWorkers = Callable[[], AbstractContextManager[Workers]]


@contextmanager
def local_workers(count: int | None) -> Iterator[Workers]:
    """loky, unlike the standard pool, neither forks the open store nor runs the caller's script again."""
    import loky

    count = count or loky.cpu_count()
    executor = loky.ProcessPoolExecutor(
        count, initializer=start_local_worker, initargs=(os.getpid(),), env=_WORKER_ENVIRONMENT
    )
    try:
        yield Workers(executor, count, BrokenExecutor)
    finally:
        executor.shutdown(kill_workers=True)


@contextmanager
def cluster_workers(address: str) -> Iterator[Workers]:
    try:
        from distributed import Client, KilledWorker
    except ImportError:
        raise InputError("--cluster needs Dask. Install ontomill with its 'cluster' extra.") from None
    try:
        client = Client(address, timeout=CLUSTER_PATIENCE, set_as_default=False)  # type: ignore[no-untyped-call]
    except (OSError, ValueError) as error:
        raise OntomillError(f"no Dask scheduler answers at {address} ({error}). Start one: dask scheduler") from None
    logging.getLogger("distributed").setLevel(logging.CRITICAL)  # It logs a traceback for each lost connection.
    watch = _ClusterWatch(client, address)
    try:
        if not watch.finds_workers(CLUSTER_PATIENCE):
            raise OntomillError(f"the scheduler has no workers. Start some: dask worker {address}")
        executor = client.get_executor(pure=False)  # type: ignore[no-untyped-call]
        yield Workers(executor, watch.count_workers(), KilledWorker, watch.check)
    finally:
        with suppress(OSError, TimeoutError):
            client.close(timeout=CLUSTER_PATIENCE)  # type: ignore[no-untyped-call]


class _ClusterWatch:
    """Dask itself waits without end for a worker, and for a scheduler whose machine has gone silent."""

    def __init__(self, client: Any, address: str) -> None:
        self._client = client
        self._address = address

    def check(self) -> None:
        if not self.finds_workers(WORKERLESS_PATIENCE):
            raise WorkersLostError(f"the cluster at {self._address} has lost all its workers")

    def finds_workers(self, patience: float) -> bool:
        deadline = time.monotonic() + patience
        while not (count := self.count_workers()) and time.monotonic() < deadline:
            time.sleep(0.2)
        return bool(count)

    def count_workers(self) -> int:
        client = self._client
        with suppress(OSError, TimeoutError, CancelledError):
            if client.status == "running" and (scheduler := client.scheduler):
                return len(client.sync(scheduler.ncores, callback_timeout=2 * CLUSTER_PATIENCE))
        raise WorkersLostError(f"the scheduler at {self._address} is lost")
