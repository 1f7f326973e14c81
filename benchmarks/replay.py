"""A worker's output for some news pages, recorded once and then varied without end.

Each article comes on three days running, as syndicated news does. Five weeks later it is another story, in which a
fifth of the names are new: a name's spelling lasts for 2, 4 or 16 such rounds, or for good. Gazetteers' places stay.
"""

import json
import re
import time
import zlib
from datetime import date, timedelta
from functools import cache
from pathlib import Path
from typing import Any

from ontomill.batch.worker import for_writer
from ontomill.fusion.drafts import Drafter
from ontomill.kb.store.store import Store
from ontomill.mapping.terms import digest
from ontomill.model.records import Page
from ontomill.model.vocabulary import DEFAULT_BASE
from ontomill.sources.reading import read_sources
from ontomill.stages.configuration import content_hash, page_fingerprint
from ontomill.stages.outcomes import ChunkResult, MappedPage, Task
from ontomill.stages.page_stages import PageStages

_COPIES, _DAYS_BETWEEN_ROUNDS = 3, 35
_ROUNDS_OF_A_NAME = 2, 4, 16, 1 << 30
_OWN_NAME = re.compile(rf"<{DEFAULT_BASE}(?:person|organization|location)/[^>]*> <[^>]*#label> \"([^\"]*)")
_OWN_TERMS = re.compile(rf'<{DEFAULT_BASE}[^>]*>|"(?:[^"\\]|\\.)*"')
_HASH = re.compile(r"(?<=[/:])(?:[0-9a-f]{20}|[0-9a-f]{12})\b")
_DAY = re.compile(r'(?<=")\d{4}-\d\d-\d\d')


def record(source: str, stages: PageStages) -> dict[str, object]:
    pages = [page for page in read_sources([source]) if isinstance(page, Page)]
    tasks = [Task(page, hashed := content_hash(page), page_fingerprint(page, hashed)) for page in pages]
    stages.process(tasks[:1])  # loads the models
    drafter, started = Store(None).fusing.fusion.drafter, time.process_time()
    mapped = [one for task in tasks for one in stages.process([task]).outcomes if isinstance(one, MappedPage)]
    for one in mapped:
        for_writer(one, drafter)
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
    round_, copy = divmod(turn, _COPIES)
    if kind == "n":
        chance = zlib.crc32(text.lower().encode())
        rounds = _ROUNDS_OF_A_NAME[chance % len(_ROUNDS_OF_A_NAME)]
        spelling = (round_ + (chance >> 8) % min(rounds, 16)) // rounds
        return text[:-2] + "".join("aeilnorstu"[int(digit)] for digit in f"{spelling:03}") if spelling else text
    if kind == "h":
        return digest(text, turn)[: len(text)]
    if kind == "d":
        return str(date.fromisoformat(text) + timedelta(round_ * _DAYS_BETWEEN_ROUNDS + copy))
    return url if kind == "=" else text


@cache
def recorded(path: Path) -> dict[str, Any]:
    return json.loads(path.read_text())


def replayed(path: Path, drafter: Drafter, positions: range) -> tuple[list[Task], ChunkResult]:
    """In a worker's place, and like it in a process of its own."""
    graphs, tasks, pages = recorded(path)["graphs"], [], []
    for position in positions:
        turn, number = divmod(position, len(graphs))
        url, pieces = f"https://site{number}.example/{turn}/", list(template(*graphs[number]))
        spellings = {piece: varied(piece, url, turn) for piece in set(pieces[1::2])}
        pieces[1::2] = [spellings[piece] for piece in pieces[1::2]]
        tasks.append(Task(Page("", url=url), url, url))
        pages.append(for_writer(MappedPage(url, "".join(pieces).encode(), None, True, None, (), {}), drafter))
    return tasks, ChunkResult(pages)
