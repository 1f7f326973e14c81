"""Pages from JSON Lines."""

import json
from collections.abc import Iterator
from io import BufferedReader
from pathlib import Path

from ontomill.model.errors import PageError
from ontomill.model.records import Page, SkippedPage
from ontomill.sources.lines import read_lines
from ontomill.sources.records import Columns, read_record

_REMEDY = 'Write one whole object, such as {"html": "…"}, on each line, with no list around them.'


def read_jsonl(stream: BufferedReader, path: Path, columns: Columns) -> Iterator[Page | SkippedPage]:
    uri = path.resolve().as_uri()
    for number, line in read_lines(stream):
        origin = f"{path}, line {number}"
        if isinstance(line, PageError):
            yield SkippedPage(line.reason, line.detail, origin=origin)
        elif not line.isspace():
            yield _read_line(line, origin, columns, uri)


def _read_line(line: str, origin: str, columns: Columns, uri: str) -> Page | SkippedPage:
    try:
        record = json.loads(line, strict=False)
    except (ValueError, RecursionError) as error:
        cause = f"{error.msg} at character {error.pos + 1}" if isinstance(error, json.JSONDecodeError) else error
        return SkippedPage("invalid JSON", f"{cause}. {_REMEDY}", origin=origin)
    if not isinstance(record, dict):
        return SkippedPage("invalid JSON", f"this is not an object. {_REMEDY}", origin=origin)
    return read_record(record, origin, columns, uri)
