"""Where pages are processed: in local processes or on a Dask cluster, behind `concurrent.futures.Executor`."""

import os
from collections.abc import Callable, Iterator
from concurrent.futures import BrokenExecutor, Executor
from contextlib import AbstractContextManager, contextmanager
from dataclasses import dataclass

from ontomill.batch.worker import start_local_worker
from ontomill.model.errors import InputError, OntomillError

CLUSTER_PATIENCE = 15  # seconds

_WORKER_ENVIRONMENT = {
    **dict.fromkeys(("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS", "VECLIB_MAXIMUM_THREADS"), "1"),
    "LOKY_MAX_MEMORY_LEAK_SIZE": "3e9",  # loky's default would take a second language's model for a leak
    "PYTHONFAULTHANDLER": "",  # a crash is reported as a failed page, not as a dump
}


@dataclass(frozen=True)
class Workers:
    executor: Executor
    count: int
    death: type[Exception]  # what a task raises when its worker died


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
    with client:
        try:
            client.wait_for_workers(1, timeout=CLUSTER_PATIENCE)
        except TimeoutError:
            raise OntomillError(f"the scheduler has no workers. Start some: dask worker {address}") from None
        executor = client.get_executor(pure=False)  # type: ignore[no-untyped-call]
        yield Workers(executor, len(client.nthreads()), KilledWorker)  # type: ignore[no-untyped-call]
