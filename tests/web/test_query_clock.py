"""The time limit is for a query, not for the unpacking of its pages."""

import threading
import time
from contextlib import closing
from functools import partial

import pytest

from ontomill.kb.sparql import unpacking
from ontomill.kb.store.store import Store
from ontomill.web.querying.pool import QueryPool
from ontomill.web.refusals import Refusal

pytestmark = pytest.mark.slow


def slow_work(unpacking_seconds, query_seconds, store):
    with unpacking.while_unpacking():
        time.sleep(unpacking_seconds)
    time.sleep(query_seconds)
    return "done"


def test_the_clock_stops_while_pages_are_unpacked_and_then_goes_on(tmp_path):
    Store(tmp_path).close()
    with closing(QueryPool(tmp_path, timeout=3)) as pool:
        assert pool._run(partial(slow_work, 3.5, 0), threading.Event()) == "done"
        with pytest.raises(Refusal, match="stopped after 3 s"):
            pool._run(partial(slow_work, 0, 60), threading.Event())
