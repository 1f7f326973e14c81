"""The cost of applying a learned wrapper, verification included, beside a bare lxml parse of the same pages.

Usage: python -m benchmarks.wrappers_speed DATA
"""

import argparse
import time
from collections.abc import Callable, Sequence
from pathlib import Path
from statistics import median

import lxml.html

from benchmarks.wrappers_data import Site, detail_sites, list_sites
from ontomill.model.records import Page
from ontomill.wrappers.learning.learner import learn_wrapper

ROUNDS = 5
MAX_PAGES = 10  # of one site


def cpu_seconds(action: Callable[[Page], object], pages: Sequence[Page]) -> float:
    start = time.process_time()
    for page in pages:
        action(page)
    return time.process_time() - start


def bare_parse(page: Page) -> object:
    return lxml.html.document_fromstring(page.content.encode(), parser=lxml.html.HTMLParser(encoding="utf-8"))


def measure(site: Site) -> tuple[float, float, int]:
    """The two alternate, and each gets its best round, so that other load on the machine cancels out."""
    wrapper = learn_wrapper(site.examples).wrapper
    pages = [example.page for example in site.held_out[:MAX_PAGES]]
    rounds = [(cpu_seconds(bare_parse, pages), cpu_seconds(wrapper.extract, pages)) for _ in range(ROUNDS)]
    return min(parse for parse, _ in rounds), min(extract for _, extract in rounds), len(pages)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="a folder laid out as benchmarks/wrappers_data.py describes")
    folder = parser.parse_args().data
    for name, sites in (("detail pages", detail_sites(folder, 3)), ("list pages", list_sites(folder))):
        results = [measure(site) for site in sites]
        parse, extract, pages = (sum(column) for column in zip(*results, strict=True))
        ratios = [extract / parse for parse, extract, _ in results]
        print(
            f"{name}: parse {1000 * parse / pages:.2f} ms, parse and extract {1000 * extract / pages:.2f} ms, "
            f"ratio {extract / parse:.2f} (median site {median(ratios):.2f}, worst {max(ratios):.2f})"
        )


if __name__ == "__main__":
    main()
