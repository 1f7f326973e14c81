"""What the one writer and the disk cost as a knowledge base grows, in CPU time.

Usage: writer.py PAGES KB [SIZE...]

PAGES is a source of news pages. They pass through a worker once, and its output is kept in KB.recorded. The real writer
is then fed that output, varied by `replay.py`, until KB has each SIZE of documents. A KB that exists is grown further.
`workbench.py` times searches and views on what this leaves.
"""

import json
import resource
import sys
import time
from collections import deque
from contextlib import closing
from functools import partial
from pathlib import Path

from replay import record, recorded, replayed

from ontomill.batch.dispatch import PAGES_PER_CHUNK
from ontomill.batch.executors import local_workers
from ontomill.batch.ledger import Ledger
from ontomill.batch.report import RunReport
from ontomill.batch.writer import Writer
from ontomill.kb.store.store import Store
from ontomill.kb.store.terms import DOCUMENT
from ontomill.model.project import Project
from ontomill.model.vocabulary import ONTOLOGY_GRAPH
from ontomill.stages.page_stages import PageStages


def grow(kb: Path, stages: PageStages, size: int) -> float:
    """Seconds for a page, RocksDB's threads included."""
    with Store(kb) as store, closing(Ledger(kb)) as ledger, local_workers(1) as workers:
        store.replace({ONTOLOGY_GRAPH: stages.schema.ontologies.triples})
        writer = Writer(store, ledger, stages.project, stages.configuration, RunReport())
        held, started, waiting = store.tally.classes[DOCUMENT], time.process_time(), deque()
        work = partial(replayed, kb.with_suffix(".recorded"), store.fusing.fusion.drafter)
        for start in range(held, size, PAGES_PER_CHUNK):
            waiting.append(workers.executor.submit(work, range(start, min(start + PAGES_PER_CHUNK, size))))
            while len(waiting) > max(4, writer.last_batch // PAGES_PER_CHUNK):
                writer.accept(*waiting.popleft().result())
        while waiting:
            writer.accept(*waiting.popleft().result())
        writer.commit()
    return (time.process_time() - started) / (size - held)


def main(source: str, kb: Path, sizes: list[int]) -> None:
    stages, kept = PageStages(Project()), kb.with_suffix(".recorded")
    if not kept.exists():
        kept.write_text(json.dumps(record(source, stages)))
    worker = recorded(kept)["seconds"]
    print(f"a worker takes {worker * 1000:.0f} ms for a page")
    for size in sizes:
        seconds = grow(kb, stages, size)
        files = {file.stat().st_ino: file.stat().st_size for file in kb.rglob("*") if file.is_file()}  # hard links
        print(
            f"to {size:,} documents: {seconds * 1000:.1f} ms a page, as much as {worker / seconds:.1f} "
            f"workers give; {sum(files.values()) / size / 1000:.0f} KB a page; "
            f"peak {resource.getrusage(resource.RUSAGE_SELF).ru_maxrss >> 10} MB",
            flush=True,
        )


if __name__ == "__main__":
    main(sys.argv[1], Path(sys.argv[2]), [int(size) for size in sys.argv[3:]] or [10_000, 100_000])
