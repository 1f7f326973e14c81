"""Labelled sites for the wrapper benchmarks. The data folder has one gzipped JSONL file for each site:

fields/SITE.jsonl.gz   detail pages, such as SWDE's: {"html", "fields": {name: [text]}}
lists/SITE.jsonl.gz    list pages: {"html", "rows": [[text]], "exact_columns": [the columns to use]}
"""

import gzip
import json
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from ontomill.model.records import Page
from ontomill.wrappers.learning.examples import Example

MAX_EXAMPLES = 3  # pages at the start of a site that are never scored


@dataclass(frozen=True)
class Site:
    examples: list[Example]
    held_out: list[Example]


def _sites(folder: Path) -> Iterator[list[dict[str, Any]]]:
    for path in sorted(folder.glob("*.jsonl.gz")):
        with gzip.open(path, "rt", encoding="utf-8") as lines:
            yield [json.loads(line) for line in lines]


def detail_sites(data: Path, labelled: int) -> Iterator[Site]:
    for pages in _sites(data / "fields"):
        examples = [Example(Page(page["html"]), page["fields"]) for page in pages]
        yield Site(examples[:labelled], examples[MAX_EXAMPLES:])


def list_sites(data: Path) -> Iterator[Site]:
    for pages in _sites(data / "lists"):
        if pages[0]["exact_columns"]:
            examples = [Example(Page(page["html"]), records=_records(page)) for page in pages]
            yield Site(examples[:1], examples[1:])


def _records(page: dict[str, Any]) -> list[dict[str, str]]:
    rows = ({f"c{column}": row[column] for column in page["exact_columns"] if row[column]} for row in page["rows"])
    return [row for row in rows if row]
