"""The real worker function, in which pages of certain contents go wrong."""

import os
import re
import signal
from unittest.mock import patch

from ontomill.batch.worker import process_chunk
from ontomill.stages.reading import PageReader

_read = PageReader.read


def _hazardous_read(reader, page):
    if page.content == "hang":
        re.fullmatch(r"(a+)+b", "a" * 100)
    if page.content == "crash":
        os.kill(os.getpid(), signal.SIGKILL)
    if page.content == "raise":
        raise KeyError("a bug")
    return _read(reader, page)


def process_with_hazards(job, tasks, deadline):
    with patch.object(PageReader, "read", _hazardous_read):
        return process_chunk(job, None, tasks, deadline)
