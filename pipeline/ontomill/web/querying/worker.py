"""The process in which queries run."""

import faulthandler
import os
import signal
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager, suppress
from enum import Enum, auto
from functools import partial
from multiprocessing.connection import Connection
from pathlib import Path

from ontomill.kb.sparql import unpacking
from ontomill.kb.store.store import Store
from ontomill.model.errors import OntomillError
from ontomill.web.latest import LatestStore
from ontomill.web.refusals import Refusal, status_of

_GRACE_SECONDS = 5  # after the time limit, for the server to stop the query first


class Clock(Enum):
    """What may be sent ahead of a result."""

    STOP = auto()
    START = auto()


def answer_queries(connection: Connection, folder: Path, timeout: float) -> None:
    """Calls each function that it receives with the latest store, and sends back the result or a `Refusal`."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is for the server
    with closing(LatestStore(folder)) as latest, Path(os.devnull).open("w") as nowhere, suppress(EOFError, OSError):
        # This watchdog needs no GIL, so an endless query cannot outlive a server that was killed.
        start_clock = partial(faulthandler.dump_traceback_later, timeout + _GRACE_SECONDS, exit=True, file=nowhere)
        unpacking.while_unpacking = partial(_clock_stopped, connection, start_clock)
        connection.send(None)  # ready
        while True:
            work = connection.recv()
            start_clock()
            outcome = _outcome(work, latest)
            faulthandler.cancel_dump_traceback_later()
            connection.send(outcome)


@contextmanager
def _clock_stopped(connection: Connection, start_clock: Callable[[], None]) -> Iterator[None]:
    """Unpacking ends by itself, and later queries gain by it."""
    faulthandler.cancel_dump_traceback_later()
    connection.send(Clock.STOP)
    try:
        yield
    finally:
        connection.send(Clock.START)
        start_clock()


def _outcome(work: Callable[[Store], object], latest: LatestStore) -> object:
    try:
        return work(latest.get())
    except (OntomillError, OSError, RuntimeError) as error:
        return Refusal(status_of(error), str(error))
