"""What runs in a worker process, on this machine or in a cluster."""

import faulthandler
import os
import signal
import threading
import time
from collections.abc import Sequence
from typing import TYPE_CHECKING

from ontomill.model.errors import OntomillError
from ontomill.model.garbage import collector_paused
from ontomill.stages.outcomes import ChunkResult, Job, Task

if TYPE_CHECKING:
    from ontomill.stages.page_stages import PageStages

_loaded: dict[str, "PageStages"] = {}
_one_at_a_time = threading.Lock()  # A cluster's worker may have threads; the models and the deadline are per process.


def process_chunk(job: Job, tasks: Sequence[Task], deadline: float) -> ChunkResult:
    """Past `deadline` seconds the process ends, which is the only way to stop a hang inside a C library."""
    with _one_at_a_time, collector_paused(), open(os.devnull, "w") as nowhere:  # noqa: PTH123
        if job.configuration not in _loaded:
            _loaded.clear()
            _loaded[job.configuration] = _stages_for(job)
        faulthandler.dump_traceback_later(deadline, exit=True, file=nowhere)
        try:
            return _loaded[job.configuration].process(tasks)
        finally:
            faulthandler.cancel_dump_traceback_later()


def _stages_for(job: Job) -> "PageStages":
    from ontomill.stages.page_stages import PageStages

    stages = PageStages(job.project, job.model)
    if stages.configuration.whole != job.configuration:
        raise OntomillError(
            "a worker has other project files, or another version of ontomill or its libraries, "
            "than this run started with. Give every machine the same, and run again."
        )
    return stages


def start_local_worker(parent: int) -> None:
    """Ctrl-C is the parent's to handle, and a worker must not outlive a parent that was killed."""

    def follow_parent() -> None:
        while os.getppid() == parent:
            time.sleep(1)
        os._exit(1)

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=follow_parent, daemon=True).start()
