"""What SPARQL over evidence costs on packed pages, beside the same knowledge base unpacked, in CPU time.

Usage: evidence.py KB

KB is one that `writer.py` leaves. It is copied, not changed. Each query is asked twice in a store that was just opened.
"""

import shutil
import sys
import tempfile
import time
from pathlib import Path

from ontomill.kb.exchange.packing import unpack_pages
from ontomill.kb.sparql.sparql import run_query, select
from ontomill.kb.store.store import Store

EVIDENCE = "[] rdf:subject {subject} ; rdf:predicate ?p ; rdf:object ?o ; oa:exact ?sentence"


def queries(kb: Path) -> dict[str, str]:
    with Store(kb, read_only=True) as store:
        person, page = next(select(store, "SELECT ?x ?page { ?x om:worksFor [] . ?page om:mentions ?x }"))
    return {
        "one page": f"SELECT * {{ GRAPH {page} {{ {EVIDENCE.format(subject='?s')} }} }}",
        "one person": f"SELECT * {{ GRAPH ?g {{ {EVIDENCE.format(subject=person)} }} }}",
        "all pages": f"SELECT * {{ GRAPH ?g {{ {EVIDENCE.format(subject='?s')} }} }}",
    }


def measure(kb: Path, asked: dict[str, str]) -> None:
    files = {file.stat().st_ino: file.stat().st_size for file in kb.rglob("*") if file.is_file()}
    print(f"  {sum(files.values()) / 1e6:,.0f} MB")
    for name, query in asked.items():
        with Store(kb, read_only=True) as store:
            times = []
            for _ in range(2):
                started = time.process_time()
                rows = sum(1 for _ in run_query(store, query))
                times.append(time.process_time() - started)
        print(f"  {name}: {rows:,} rows in {times[0]:.2f} s, and again in {times[1]:.2f} s")


def main(kb: Path) -> None:
    asked = queries(kb)
    print("packed")
    measure(kb, asked)
    with tempfile.TemporaryDirectory() as folder:
        copy, started = shutil.copytree(kb, Path(folder, "kb")), time.process_time()
        with Store(copy) as store:
            pages = unpack_pages(store)
        print(f"unpacked, which took {time.process_time() - started:.0f} s for {pages:,} pages")
        measure(copy, asked)


if __name__ == "__main__":
    main(Path(sys.argv[1]))
