"""How long the workbench's pages take to answer, beside a static file from the same server.

Usage: python benchmarks/workbench.py KB [PAGES_PER_VIEW]

Follows links from the start page and the lists, breadth first, and asks for each page once.
`fusion.py` leaves a knowledge base of 10,000 documents to run it on.
"""

import signal
import subprocess
import sys
import time
from collections import defaultdict, deque
from pathlib import Path
from statistics import median

import httpx
import lxml.html
import psutil

QUIET_SECONDS = 3  # the server builds its indexes as it starts
COMMON_WORDS = ("the", "said", "government", "articles about organizations based in Europe")
LISTS = ("/events", "/statements", "/facts", "/entities")


def timed_pages(client: httpx.Client, server: psutil.Process, per_view: int) -> dict[str, list[tuple[float, float]]]:
    """For each page, milliseconds on the clock and of the server's CPU."""
    waiting = deque(
        ["/", *LISTS, "/_/static/styles/workbench.css", *(f"/search?words={words}" for words in COMMON_WORDS)]
    )
    seen, times = set(waiting), defaultdict(list)
    while waiting:
        address = waiting.popleft()
        view = address.partition("?")[0]
        if len(times[view]) >= per_view:
            continue
        started, used = time.perf_counter(), sum(server.cpu_times()[:2])
        response = client.get(address).raise_for_status()
        times[view].append((1000 * (time.perf_counter() - started), 1000 * (sum(server.cpu_times()[:2]) - used)))
        for link in lxml.html.fromstring(response.text).xpath("//a[not(@download)]/@href"):
            if link.startswith("/") and (link := link.partition("#")[0]) not in seen:
                seen.add(link)
                waiting.append(link)
    return times


def main(kb: str, per_view: str = "100") -> None:
    command = [Path(sys.executable).with_name("ontomill"), "serve", "--kb", kb, "--port", "0"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        try:
            url = server.stdout.readline().split()[-1]
            process = psutil.Process(server.pid)
            while process.cpu_percent(interval=QUIET_SECONDS) > 1:
                pass
            print(f"warming up took {sum(process.cpu_times()[:2]):.1f} s of CPU")
            with httpx.Client(base_url=url, follow_redirects=True, timeout=60) as client:
                times = timed_pages(client, process, int(per_view))
        finally:
            server.send_signal(signal.SIGINT)
    for view, taken in sorted(times.items()):
        clock, cpu = zip(*taken, strict=True)
        figures = f"median {median(clock):4.0f} ms; of CPU {median(cpu):4.0f} ms, and at most {max(cpu):4.0f} ms"
        print(f"{view:32} {len(taken):4} pages, {figures}")


if __name__ == "__main__":
    main(*sys.argv[1:])
