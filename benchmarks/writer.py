"""What the one writer, the disk and a search cost as a knowledge base grows, in CPU time.

Usage: writer.py PAGES KB [SIZE...]

PAGES is a source of news pages. They pass through a worker once, and its output is kept in KB.recorded. The real writer
is then fed that output round after round until KB has each SIZE of documents. In each round the pages have other
addresses and are a week later, and a fifth of their names are respelled. A KB that exists is grown further.
"""

import json
import re
import resource
import statistics
import sys
import time
import zlib
from collections.abc import Callable, Iterator
from contextlib import closing
from datetime import date, timedelta
from functools import cache, partial
from itertools import count, islice
from pathlib import Path

from ontomill.batch.ledger import Ledger
from ontomill.batch.report import RunReport
from ontomill.batch.worker import for_writer
from ontomill.batch.writer import Writer
from ontomill.kb.query.documents import read_document
from ontomill.kb.query.entities import read_entity
from ontomill.kb.query.search import Search, search_documents, search_entities
from ontomill.kb.store.store import Store
from ontomill.kb.store.terms import MENTIONS
from ontomill.mapping.terms import digest
from ontomill.model.project import Project
from ontomill.model.records import Page
from ontomill.model.vocabulary import DEFAULT_BASE, ONTOLOGY_GRAPH
from ontomill.sources.reading import read_sources
from ontomill.stages.configuration import content_hash, page_fingerprint
from ontomill.stages.outcomes import ChunkResult, MappedPage, Task
from ontomill.stages.page_stages import PageStages

_OWN_NAME = re.compile(rf"<{DEFAULT_BASE}(?:person|organization|location)/[^>]*> <[^>]*#label> \"([^\"]*)")
_OWN_TERMS = re.compile(rf'<{DEFAULT_BASE}[^>]*>|"(?:[^"\\]|\\.)*"')
_HASH = re.compile(r"(?<=[/:])(?:[0-9a-f]{20}|[0-9a-f]{12})\b")
_DAY = re.compile(r'(?<=")\d{4}-\d\d-\d\d')


def record(source: str, stages: PageStages) -> dict[str, object]:
    pages = [page for page in read_sources([source]) if isinstance(page, Page)]
    tasks = [Task(page, hashed := content_hash(page), page_fingerprint(page, hashed)) for page in pages]
    stages.process(tasks[:1])  # loads the models
    started = time.process_time()
    mapped = [
        for_writer(one) for task in tasks for one in stages.process([task]).outcomes if isinstance(one, MappedPage)
    ]
    seconds = (time.process_time() - started) / len(tasks)
    return {"seconds": seconds, "graphs": [(one.document, one.ntriples.decode()) for one in mapped]}


@cache
def template(document: str, graph: str) -> list[str]:
    """Every second piece is what varies: a letter for its kind, and its text."""
    words = {word for name in _OWN_NAME.findall(graph) for word in re.findall(r"[A-Z][a-z]{4,}", name)}
    names = re.compile(rf"\b(?:{'|'.join(sorted(words)) or '(?!)'})\b", re.IGNORECASE)
    graph = _OWN_TERMS.sub(lambda term: names.sub("\0n\\g<0>\0", term[0]), graph.replace(document, "\0=\0"))
    return _DAY.sub("\0d\\g<0>\0", _HASH.sub("\0h\\g<0>\0", graph)).split("\0")


def varied(piece: str, url: str, turn: int) -> str:
    kind, text = piece[0], piece[1:]
    if kind == "n" and zlib.crc32(text.lower().encode()) % 5 == turn % 5:
        return text[:-3] + "".join("aeilnorstu"[int(digit)] for digit in f"{turn:03}")
    if kind == "h":
        return digest(text, turn)[: len(text)]
    if kind == "d":
        return str(date.fromisoformat(text) + timedelta(weeks=turn))
    return url if kind == "=" else text


def replayed(graphs: list[tuple[str, str]], start: int) -> Iterator[tuple[Task, MappedPage]]:
    for position in count(start):
        turn, number = divmod(position, len(graphs))
        url, pieces = f"https://site{number}.example/{turn}/", list(template(*graphs[number]))
        spellings = {piece: varied(piece, url, turn) for piece in set(pieces[1::2])}
        pieces[1::2] = [spellings[piece] for piece in pieces[1::2]]
        yield Task(Page("", url=url), url, url), MappedPage(url, "".join(pieces).encode(), None, True, None, (), {})


def grow(kb: Path, stages: PageStages, graphs: list[tuple[str, str]], size: int) -> float:
    """Seconds for a page, RocksDB's threads included and the making of the input left out."""
    with Store(kb) as store, closing(Ledger(kb)) as ledger:
        store.replace({ONTOLOGY_GRAPH: stages.schema.ontologies.triples})
        writer = Writer(store, ledger, stages.project, stages.configuration, RunReport())
        held = search_documents(store, Search(), 0).total
        started, making = time.process_time(), 0.0
        pages = islice(replayed(graphs, held), size - held)
        while (before := time.thread_time()) and (page := next(pages, None)):
            making += time.thread_time() - before
            writer.accept([page[0]], ChunkResult([page[1]]))
        writer.commit()
    return (time.process_time() - started - making) / (size - held)


def milliseconds(action: Callable[[], object], times: int = 5) -> str:
    def once() -> float:
        started = time.thread_time()
        action()
        return time.thread_time() - started

    return f"{statistics.median(once() for _ in range(times)) * 1000:.0f} ms"


def measure_reading(kb: Path) -> None:
    with Store(kb, read_only=True) as store:
        early = (read_document(store, f"https://site{number}.example/1/") for number in range(20))
        document = next(one for one in early if one and one.mentions)
        entity = min(
            document.mentions, key=lambda mention: len(store.subjects_in_graphs(MENTIONS, mention.entity.term))
        )
        actions = {
            "a rare name in texts": partial(search_documents, store, Search(entity.entity.label), 1),
            "that name among entities": partial(search_entities, store, Search(entity.entity.label), 1),
            "20 hits for a common word": partial(search_documents, store, Search("said")),
            "the newest 20": partial(search_documents, store, Search()),
            "a document": partial(read_document, store, document.summary.iri),
            "an entity": partial(read_entity, store, entity.entity.iri),
        }
        print("  " + "; ".join(f"{name} {milliseconds(action)}" for name, action in actions.items()))


def main(source: str, kb: Path, sizes: list[int]) -> None:
    stages, kept = PageStages(Project()), kb.with_suffix(".recorded")
    if not kept.exists():
        kept.write_text(json.dumps(record(source, stages)))
    recorded = json.loads(kept.read_text())
    print(f"a worker takes {recorded['seconds'] * 1000:.0f} ms for a page")
    for size in sizes:
        seconds = grow(kb, stages, recorded["graphs"], size)
        files = {file.stat().st_ino: file.stat().st_size for file in kb.rglob("*") if file.is_file()}  # hard links
        print(
            f"to {size:,} documents: {seconds * 1000:.1f} ms a page, as much as {recorded['seconds'] / seconds:.1f} "
            f"workers give; {sum(files.values()) / size / 1000:.0f} KB a page; "
            f"peak {resource.getrusage(resource.RUSAGE_SELF).ru_maxrss >> 10} MB",
            flush=True,
        )
        measure_reading(kb)


if __name__ == "__main__":
    main(sys.argv[1], Path(sys.argv[2]), [int(size) for size in sys.argv[3:]] or [10_000, 100_000])
