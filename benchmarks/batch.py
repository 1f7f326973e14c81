"""Memory and rates of `run` over a long batch, beside a script that only runs trafilatura and spaCy.

Usage: batch.py FOLDER [PAGES]

FOLDER holds English news pages. They are repeated to make up the batch, and in each round a fifth of their capitalised
words are respelled, so that names, caches and the knowledge base keep growing as they would on fresh news.
"""

import json
import re
import resource
import subprocess
import sys
import tempfile
import time
import zlib
from collections import Counter
from collections.abc import Iterator
from itertools import count, islice
from pathlib import Path

import psutil

from ontomill.batch.report import RunReport
from ontomill.batch.run import RunOptions, run_project
from ontomill.language.parsing.models import ensure_model
from ontomill.model.project import Project
from ontomill.model.records import Page
from ontomill.sources.reading import read_sources

PEER = """
import json, sys, spacy, trafilatura
texts = (trafilatura.extract(json.loads(line)["html"], include_comments=False) or "" for line in open(sys.argv[2]))
for doc in spacy.load(sys.argv[1]).pipe(texts, batch_size=8):
    doc.ents
"""
_PROSE_NAME = re.compile(r"(?<=[a-z] )([A-Z][a-z]{4,})(?=[ ,.])")


def respelled(pages: list[str]) -> Iterator[str]:
    pieces = [_PROSE_NAME.split(page) for page in pages]
    for turn in count():
        ending = "".join("aeilnorstu"[int(digit)] for digit in str(turn)) if turn else ""
        for number, parts in enumerate(pieces):
            html = "".join(
                part + ending if index % 2 and zlib.crc32(part.encode()) % 5 == turn % 5 else part
                for index, part in enumerate(parts)
            )
            yield json.dumps({"url": f"https://site{number}.example/{turn}", "html": html}) + "\n"


def measure_peer(source: Path, pages: int) -> tuple[float, float]:
    subprocess.run([sys.executable, "-c", PEER, ensure_model("en_core_web_md"), source], check=True)
    used = resource.getrusage(resource.RUSAGE_CHILDREN)
    return (used.ru_utime + used.ru_stime) / pages, used.ru_maxrss / 1024


def main(folder: str, total: int) -> None:
    pages = [page.content for page in read_sources([folder]) if isinstance(page, Page)]
    peaks: Counter[str] = Counter()
    marks = [total // 10, total]
    last = {"pages": 0.0, "worker": 0.0, "writer": 0.0, "wall": 0.0}

    def watch(report: RunReport) -> None:
        done = sum(site.read for site in report.sites.values())
        writer = psutil.Process()
        if done == peaks["done"]:
            return
        workers = writer.children()
        peaks["done"] = done
        peaks["worker"] = max(peaks["worker"], *(worker.memory_info().rss >> 20 for worker in workers))
        peaks["writer"] = max(peaks["writer"], writer.memory_info().rss >> 20)
        if marks and done >= marks[0]:
            marks.pop(0)
            worker_cpu = sum(sum(worker.cpu_times()[:2]) for worker in workers)
            now = {"pages": done, "worker": worker_cpu, "writer": time.process_time(), "wall": time.perf_counter()}
            each = {name: (now[name] - last[name]) / (done - last["pages"]) * 1000 for name in now}
            last.update(now)
            print(
                f"to page {done:,}: peak {peaks['worker']} MB a worker, {peaks['writer']} MB in the writer; a page "
                f"takes {each['worker']:.0f} ms of worker CPU, {each['writer']:.0f} ms of writer CPU, "
                f"{each['wall']:.0f} ms in all",
                flush=True,
            )

    with tempfile.TemporaryDirectory() as scratch:
        sample, batch, kb = Path(scratch, "sample.jsonl"), Path(scratch, "batch.jsonl"), Path(scratch, "kb")
        for path, size in ((sample, len(pages)), (batch, total)):
            with path.open("w") as file:
                file.writelines(islice(respelled(pages), size))
        seconds, megabytes = measure_peer(sample, len(pages))
        print(f"the script, on {len(pages)} pages: peak {megabytes:.0f} MB; {seconds * 1000:.0f} ms of CPU a page")
        last.update(writer=time.process_time(), wall=time.perf_counter())
        report = run_project([str(batch)], kb, Project(), RunOptions(), watch)
        files = {file.stat().st_ino: file.stat().st_size for file in kb.rglob("*") if file.is_file()}  # hard links
        print(
            f"{report.documents:,} documents, {report.stated + report.inferred:,} facts, "
            f"{sum(files.values()) >> 20:,} MB on disk, {report.seconds:.0f} s"
        )


if __name__ == "__main__":
    main(sys.argv[1], int(sys.argv[2]) if sys.argv[2:] else 10_000)
