"""How the CPU time of the workbench's views, and of searches, grows with the knowledge base.

Usage: python benchmarks/workbench.py SMALL LARGE [PART_OF_A_ROW'S_NAME]

LARGE must hold SMALL's documents, as when `writer.py` has grown a copy of it. Both are asked for the same addresses, by
turns, and each address once unless its view has no other. The application runs in a process for each, without a socket.
"Reopened" is the first page after a new checkpoint. The warm-up and the memory are those of a real `ontomill serve`.
"""

import resource
import signal
import subprocess
import sys
import time
from collections.abc import Callable, Iterator
from concurrent.futures import ProcessPoolExecutor
from contextlib import ExitStack
from functools import cache, partial
from itertools import islice
from multiprocessing import get_context
from pathlib import Path
from statistics import median

import httpx
import lxml.html
import psutil
from fastapi.testclient import TestClient

from ontomill import KnowledgeBase
from ontomill.kb.knowledge_base import store_of
from ontomill.kb.query.documents import read_document
from ontomill.kb.query.mentions import mention_count
from ontomill.kb.search.index import Selection
from ontomill.web.app import create_app
from ontomill.web.latest import LatestStore
from ontomill.web.rendering import link
from ontomill.web.settings import Settings

PAGES = 9  # for each row
SLOW_PAGES = 3
QUIET_SECONDS = 1.5
COMMON_WORDS = ["said", "people", "year", "government", "new", "told", "time", "first", "after"]
CLASSES = ["om:Person", "om:Organization", "om:Location", "om:Company", "om:City", "om:Country", "om:Entity"]
EVENT_CLASSES = ["om:Attack", "om:Death", "om:Arrest", "om:Appointment", "om:Meeting"]
REGIONS = ["Europe", "Asia", "North America", "United States", "United Kingdom"]
COMMAND = Path(sys.executable).with_name("ontomill")

Measure = Callable[[Path, str], float | None]  # seconds; None where it fails


@cache
def client_of(kb: Path) -> TestClient:
    return TestClient(create_app(Settings(kb, project_file=kb / "ontomill.yaml")), "http://127.0.0.1")


@cache
def opened(kb: Path) -> KnowledgeBase:
    return KnowledgeBase(kb, read_only=True)


def page(kb: Path, address: str) -> float | None:
    client, started = client_of(kb), time.process_time()
    is_answered = client.get(address).is_success
    return time.process_time() - started if is_answered else None


def reopened_page(kb: Path, address: str) -> float | None:
    bench = client_of(kb).app.state.bench  # type: ignore[attr-defined]
    bench._latest.close()
    started = time.process_time()
    bench._latest = LatestStore(kb)
    is_answered = page(kb, address)
    return time.process_time() - started if is_answered else None


def method(kb: Path, words: str) -> float:
    started = time.process_time()
    opened(kb).search_documents(words)
    return time.process_time() - started


def command(kb: Path, arguments: str) -> float | None:
    before = sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])
    done = subprocess.run([COMMAND, "search", "--kb", kb, arguments], capture_output=True, check=False)
    return None if done.returncode else sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2]) - before


def linked(kb: Path, addresses: list[str], view: str) -> list[str]:
    """The first link to that view on each page."""
    trees = (lxml.html.fromstring(client_of(kb).get(address).text) for address in addresses)
    return [str(found) for tree in trees for found in tree.xpath(f"(//a[starts-with(@href, '{view}?')]/@href)[1]")]


def rows(kb: Path) -> Iterator[tuple[str, Measure, list[str]]]:
    store = store_of(opened(kb))
    index = store.search_index
    everything = sorted(index.each_document(Selection()))
    spread = (read_document(store, iri) for iri in everything[:: max(len(everything) // (2 * PAGES), 1)])
    documents = list(islice((one for one in spread if one and len(one.mentions) > 5), PAGES))
    ranked = [
        sorted({one.entity for one in document.mentions}, key=lambda one: (mention_count(store, one.term), one.term))
        for document in documents
    ]
    rare, usual = [items[0] for items in ranked], [items[len(items) // 2] for items in ranked]
    hubs = [term[1:-1] for term in islice(index.most_mentioned(), PAGES)]
    entities = {"rare": [str(one.iri) for one in rare], "usual": [str(one.iri) for one in usual], "hub": hubs}
    searches = {
        "rare name": [one.label for one in rare],
        "common word": COMMON_WORDS,
        "phrase": [f'"{" ".join(document.text.split()[20:23])}"' for document in documents],
        "class in a region": [f"articles about organizations based in {region}" for region in REGIONS],
    }

    def at(view: str, name: str, values: list[str]) -> list[str]:
        return [link(view, **{name: value}) for value in values]

    for view in ("/", "/events", "/statements", "/facts", "/search", "/entities", "/classes", "/query", "/runs"):
        yield view, page, [view] * PAGES
    for view in ("/", "/events", "/search", "/classes"):
        yield f"{view}, reopened", reopened_page, [view] * SLOW_PAGES
    yield "/ since a day", page, at("/", "since", [f"2000-01-{day + 1:02}" for day in range(SLOW_PAGES)])
    yield "/entities of a class", page, at("/entities", "entity_class", CLASSES)
    yield "/events of a class", page, at("/events", "entity_class", EVENT_CLASSES)
    yield "/document", page, at("/document", "iri", [document.summary.iri for document in documents])
    yield "/event", page, linked(kb, at("/events", "entity", entities["usual"] + hubs), "/event")
    for kind, iris in entities.items():
        yield f"/entity, {kind}", page, at("/entity", "iri", iris)
        yield f"/why, {kind} entity", page, linked(kb, at("/entity", "iri", iris), "/why")
        for view in ("/events", "/facts", "/search"):
            yield f"{view}, {kind} entity", page, at(view, "entity", iris)
    yield "/search, site", page, at("/search", "site", [document.summary.site or "" for document in documents])
    for kind, words in searches.items():
        yield f"/search, {kind}", page, at("/search", "words", words)
    for kind, words in searches.items():
        yield f"search_documents, {kind}", method, words
    for kind, words in (searches | {"hub entity": [f"--entity={iri}" for iri in hubs]}).items():
        yield f"ontomill search, {kind}", command, words[:SLOW_PAGES]


def serving(kb: Path) -> tuple[float, float]:
    """Milliseconds of CPU until it has shown its first page and is quiet; and its megabytes then."""
    arguments = [COMMAND, "serve", "--kb", kb, "--port", "0"]
    with subprocess.Popen(arguments, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True) as server:
        try:
            assert server.stdout
            httpx.get(server.stdout.readline().split()[-1], timeout=None).raise_for_status()
            process = psutil.Process(server.pid)
            while process.cpu_percent(interval=QUIET_SECONDS) > 2:
                pass
            return 1000 * sum(process.cpu_times()[:2]), process.memory_info().rss / 1e6
        finally:
            server.send_signal(signal.SIGINT)


def report(name: str, small: float, large: float, note: str = "") -> None:
    print(f"{name:38} {small:9.1f} {large:9.1f} {large / small:6.2f}  {note}", flush=True)


def main(small: Path, large: Path, only: str = "") -> None:
    sizes = "".join(f"{opened(kb).stats().documents:10,}" for kb in (small, large))
    print(f"{'Median ms of CPU, with documents':38}{sizes}  ratio")
    if not only:
        for name, *figures in zip(
            ("start and warm-up", "server's memory, MB"), serving(small), serving(large), strict=True
        ):
            report(name, *figures)
    with ExitStack() as stack:
        pools = [(kb, stack.enter_context(ProcessPoolExecutor(1, get_context("spawn")))) for kb in (small, large)]

        def both(measure: Measure, asked: str) -> list[float | None]:
            return [pool.submit(measure, kb, asked).result() for kb, pool in pools]

        for view in ("/", "/search", "/events", "/facts"):
            both(page, view)
        for name, measure, asked in (row for row in rows(small) if only in row[0]):
            pairs = [(one, other) for one, other in map(partial(both, measure), asked) if one and other]
            if pairs:
                first, second = ([1000 * seconds for seconds in column] for column in zip(*pairs, strict=True))
                note = f"{len(pairs)} of {len(asked)} answered, in {max(second):.0f} at most"
                report(name, median(first), median(second), note)
            else:
                print(f"{name:38} none answered")


if __name__ == "__main__":
    main(Path(sys.argv[1]), Path(sys.argv[2]), *sys.argv[3:4])
