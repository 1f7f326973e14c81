"""Python's cycle collector, held off where it only wastes time."""

import gc
from collections.abc import Iterator
from contextlib import contextmanager


@contextmanager
def collector_paused() -> Iterator[None]:
    """For work that makes many objects and no cycles, where searching for cycles can double the time."""
    thresholds = gc.get_threshold()
    gc.set_threshold(0)  # `gc.disable` would not last: srsly enables the collector after each file that it reads
    try:
        yield
    finally:
        if thresholds[0]:  # or else it was paused already, perhaps by another thread that has resumed it since
            gc.set_threshold(*thresholds)
