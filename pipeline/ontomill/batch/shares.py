"""Lets workers read WARC and JSON Lines files from shared storage, so that pages pass the writer by.

A worker surveys a stretch of a file, and tells the writer all about each page but its content. Whoever is then given
the page reads it from its place. Whatever is irregular about a file, the writer reads from there on by itself.
"""

import gzip
import re
import zlib
from collections.abc import Callable, Iterator
from concurrent.futures import Future
from dataclasses import dataclass, fields, replace
from functools import partial
from io import BufferedReader, BytesIO
from itertools import islice
from pathlib import Path
from typing import IO, Any, NamedTuple

from ontomill.model.errors import PageError
from ontomill.model.records import Page, SkippedPage
from ontomill.sources.files import read_file
from ontomill.sources.jsonl import read_jsonl
from ontomill.sources.lines import MAX_LINE_LENGTH
from ontomill.sources.reading import ReadFile
from ontomill.sources.records import Columns
from ontomill.stages.configuration import content_hash

RECORDS_PER_SURVEY = 256
LARGE_BYTES = 64 << 20
_SHARED = re.compile(r"\.(jsonl|ndjson|(warc|wet)(\.gz)?)$", re.IGNORECASE)  # in which one can seek


class Place(NamedTuple):
    path: Path  # absolute
    start: int
    end: int
    columns: Columns


@dataclass(frozen=True, slots=True, kw_only=True)
class PlacedPage(Page):
    """Its content is left in its file."""

    place: Place
    content_hash: str


class Survey(NamedTuple):
    pages: list[tuple[int, Page | SkippedPage]]  # each with the number of its record within the stretch
    records: int
    end: int


Ask = Callable[[Callable[[], Any]], Future[Any]]  # has a worker call it
Await = Callable[[Future[Any]], Any]  # the result, or None if its worker died


def read_shared(ask: Ask, answer: Await, path: Path, columns: Columns) -> Iterator[Page | SkippedPage]:
    """The pages that `read_file` gives."""
    given = records = 0
    if _SHARED.search(path.name) and path.is_file():
        size, unit = path.stat().st_size, "line" if _is_jsonl(path) else "record"
        rest = Place(path.absolute(), 0, size, columns)
        asked: Future[Survey | None] | None = ask(partial(survey, rest))
        while asked and (found := answer(asked)):
            asked = ask(partial(survey, rest._replace(start=found.end))) if found.end < size else None
            yield from (replace(page, origin=f"{path}, {unit} {records + number}") for number, page in found.pages)
            given, records = given + len(found.pages), records + found.records
        if given and not asked:
            return
    yield from islice(read_file(path, columns), given, None)


def read_shared_if_large(shared: ReadFile, path: Path, columns: Columns) -> Iterator[Page | SkippedPage]:
    """On one machine, starting workers to look at a small file would cost more than it saves."""
    is_large = path.is_file() and path.stat().st_size >= LARGE_BYTES
    return (shared if is_large else read_file)(path, columns)


def survey(rest: Place) -> Survey | None:
    """From the start of `rest`. None if this machine does not see the same file, or the stretch is irregular."""
    try:
        if rest.path.stat().st_size != rest.end:
            return None
        with rest.path.open("rb") as file:
            file.seek(rest.start)
            ends = list(islice((_line_ends if _is_jsonl(rest.path) else _record_ends)(file), RECORDS_PER_SURVEY))
        places = [rest._replace(start=start, end=end) for start, end in zip([rest.start, *ends], ends, strict=False)]
        pages = [(number, _placed(page, place)) for number, place in enumerate(places, 1) for page in _read(place)]
    except (OSError, PageError):
        return None
    return Survey(pages, len(ends), ends[-1]) if ends else None


def with_content(page: PlacedPage) -> Page | SkippedPage:
    try:
        found = [one for one in _read(page.place) if isinstance(one, Page) and content_hash(one) == page.content_hash]
    except (OSError, PageError):
        found = []
    if not found:
        cause = "its file has changed, or one worker cannot read it"
        return SkippedPage("unreadable", cause, page.id, page.url, page.origin, failed=True)
    return replace(found[0], origin=page.origin)


def _placed(page: Page | SkippedPage, place: Place) -> Page | SkippedPage:
    if isinstance(page, SkippedPage):
        return page
    known: dict[str, Any] = {field.name: getattr(page, field.name) for field in fields(Page)} | {"content": ""}
    return PlacedPage(**known, place=place, content_hash=content_hash(page))


def _is_jsonl(path: Path) -> bool:
    return path.suffix.lower() in (".jsonl", ".ndjson")


def _line_ends(file: IO[bytes]) -> Iterator[int]:
    while line := file.readline(MAX_LINE_LENGTH):
        if len(line) == MAX_LINE_LENGTH or b"\r" in line.removesuffix(b"\r\n") or b"\0" in line:
            raise PageError("irregular")  # too long, with other line ends, or UTF-16
        yield file.tell()


def _record_ends(file: IO[bytes]) -> Iterator[int]:
    from warcio.archiveiterator import WARCIterator
    from warcio.exceptions import ArchiveLoadFailed

    records = WARCIterator(file)
    try:
        for _ in records:
            records.read_to_end()
            yield records.offset
    except (ArchiveLoadFailed, AttributeError, EOFError, zlib.error):
        raise PageError("irregular") from None


def _read(place: Place) -> list[Page | SkippedPage]:
    from ontomill.sources.warc import read_warc

    if not 0 < place.end - place.start <= MAX_LINE_LENGTH:
        raise PageError("irregular")
    with place.path.open("rb") as file:
        file.seek(place.start)
        stream: Any = BytesIO(file.read(place.end - place.start))
    stream = gzip.open(stream) if place.path.suffix.lower() == ".gz" else BufferedReader(stream)  # noqa: SIM115
    try:
        with stream:
            is_jsonl = _is_jsonl(place.path)
            return list(read_jsonl(stream, place.path, place.columns) if is_jsonl else read_warc(stream, place.path))
    except PageError as error:
        if error.reason != "no pages":
            raise
        return []
