"""Every learning method's accuracy and speed, as a Markdown table, beside autoscraper if that is installed.

Usage: python -m benchmarks.wrappers_methods DATA [METHOD...]
autoscraper needs beautifulsoup4 4.12, so install both in a folder of their own and put it on PYTHONPATH.
"""

import argparse
import time
import unicodedata
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from importlib.util import find_spec
from pathlib import Path
from statistics import mean, median
from typing import Any

from benchmarks.wrappers_data import Site, detail_sites, list_sites
from benchmarks.wrappers_speed import bare_parse, cpu_seconds
from ontomill.model.errors import OntomillError
from ontomill.model.records import Extraction, Page
from ontomill.wrappers.learning.examples import Example
from ontomill.wrappers.learning.learner import learn_wrapper
from ontomill.wrappers.methods.registry import AUTO, METHODS

PEER = "autoscraper"
MAX_PAGES = 27  # scored on one site

Extractor = Callable[[Page], Extraction]


@dataclass
class Tally:
    scores: list[float] = field(default_factory=list)
    learning: list[float] = field(default_factory=list)
    applying: float = 0
    parsing: float = 0


def learn(method: str, examples: list[Example]) -> Extractor | None:
    if method == PEER:
        return learn_peer(examples)
    try:
        # Without verification, so that no backup rule stands in for the method's own.
        wrapper = learn_wrapper(examples, method).wrapper
        return (wrapper if method == AUTO else wrapper.model_copy(update={"verification": None})).extract
    except OntomillError:
        return None


def learn_peer(examples: list[Example]) -> Extractor:
    from autoscraper import AutoScraper

    scraper = AutoScraper()
    for example in examples:
        if wanted := {name: texts for name, texts in example.fields.items() if texts}:
            scraper.build(html=example.page.content, wanted_dict=wanted, update=True)

    def extract(page: Page) -> Extraction:
        return Extraction(scraper.get_result_exact(html=page.content, group_by_alias=True, unique=True))

    return extract


def plain(text: Any) -> str:
    return " ".join(unicodedata.normalize("NFKC", text).split())


def f1(hits: int, found: int, gold: int) -> float:
    return 2 * hits / (found + gold) if found + gold else 1


def field_scores(pages: Sequence[Example], results: Sequence[Extraction]) -> Iterator[float]:
    def values(items: Sequence[Any], name: str) -> set[tuple[int, str]]:
        return {(at, plain(text)) for at, item in enumerate(items) for text in item.fields.get(name, ())}

    for name in pages[0].fields:
        if gold := values(pages, name):
            found = values(results, name)
            yield f1(len(gold & found), len(found), len(gold))


def cells(record: Mapping[str, Any]) -> set[tuple[str, str]]:
    return {(name, plain(text)) for name, text in record.items()}


def record_scores(pages: Sequence[Example], results: Sequence[Extraction]) -> Iterator[float]:
    """A cell counts only in its own record."""
    hits = found = gold = 0
    for page, result in zip(pages, results, strict=True):
        free = list(map(cells, result.records))
        found += sum(map(len, free))
        for record in map(cells, page.records or ()):
            gold += len(record)
            if free and record & (best := max(free, key=lambda other: len(record & other))):
                hits += len(record & best)
                free.remove(best)
    yield f1(hits, found, gold)


def run(method: str, sites: Iterator[Site], score: Callable[..., Iterator[float]]) -> Tally:
    tally = Tally()
    for site in sites:
        held_out = site.held_out[:MAX_PAGES]
        pages = [example.page for example in held_out]
        start = time.process_time()
        extract = learn(method, site.examples)
        learned = time.process_time()
        results = [extract(page) if extract else Extraction() for page in pages]
        tally.learning.append(learned - start)
        if extract:
            tally.applying += time.process_time() - learned
            tally.parsing += cpu_seconds(bare_parse, pages)
        tally.scores += score(held_out, results)
    return tally


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="a folder laid out as benchmarks/wrappers_data.py describes")
    parser.add_argument("methods", nargs="*", default=[AUTO, *METHODS, *([PEER] if find_spec(PEER) else [])])
    arguments = parser.parse_args()
    print("| Method | Fields, 3 pages | Fields, 1 page | Records | Learning (s) | Applying (parses) |")
    print("| --- " * 6 + "|")
    for method in arguments.methods:
        three, one = (run(method, detail_sites(arguments.data, count), field_scores) for count in (3, 1))
        records = "" if method == PEER else f"{mean(run(method, list_sites(arguments.data), record_scores).scores):.3f}"
        speed = f"{median(three.learning):.1f} | {three.applying / three.parsing:.1f}"
        print(f"| {method} | {mean(three.scores):.3f} | {mean(one.scores):.3f} | {records} | {speed} |", flush=True)


if __name__ == "__main__":
    main()
