"""Pages from JSON Lines."""

import json
from collections.abc import Iterator
from io import BufferedReader
from pathlib import Path
from typing import Any

from ontomill.formats.dates import in_utc, read_date
from ontomill.model.errors import PageError
from ontomill.model.records import FieldWarning, Page, PageFormat, SkippedPage
from ontomill.sources.content import checked
from ontomill.sources.lines import read_lines

_REMEDY = 'Write one whole object, such as {"html": "…"}, on each line, with no list around them.'


def read_jsonl(stream: BufferedReader, path: Path) -> Iterator[Page | SkippedPage]:
    for number, line in read_lines(stream):
        origin = f"{path}, line {number}"
        if isinstance(line, PageError):
            yield SkippedPage(line.reason, line.detail, origin=origin)
        elif not line.isspace():
            yield _read_line(line, origin)


def _read_line(line: str, origin: str) -> Page | SkippedPage:
    try:
        record = json.loads(line, strict=False)
    except (ValueError, RecursionError) as error:
        cause = f"{error.msg} at character {error.pos + 1}" if isinstance(error, json.JSONDecodeError) else error
        return SkippedPage("invalid JSON", f"{cause}. {_REMEDY}", origin=origin)
    if not isinstance(record, dict):
        return SkippedPage("invalid JSON", f"this is not an object. {_REMEDY}", origin=origin)
    record = {key.strip().lower(): value for key, value in record.items()}
    page_id = record["id"] if isinstance(record.get("id"), int) else _text(record, "id")
    try:
        return _page(record, page_id, origin)
    except PageError as error:
        return SkippedPage(error.reason, error.detail, page_id, _text(record, "url"), origin)


def _page(record: dict[str, Any], page_id: str | int | None, origin: str) -> Page:
    page_format: PageFormat = "html" if record.get("html") or "text" not in record else "text"
    if not isinstance(content := record.get(page_format), str):
        raise PageError("no content", 'the line needs a string under "html" or "text"')
    times: dict[str, str] = {}
    warnings = []
    for key in ("published", "fetched"):
        try:
            if written := _text(record, key):
                time = read_date(written, language=_text(record, "lang"))
                times[key] = in_utc(time) if key == "fetched" else time
        except (ValueError, OverflowError) as error:
            warnings.append(FieldWarning(key, str(error)))
    return Page(
        checked(content),
        page_format,
        id=page_id,
        url=_text(record, "url"),
        origin=origin,
        lang=_text(record, "lang"),
        published=times.get("published"),
        fetched=times.get("fetched"),
        warnings=tuple(warnings),
    )


def _text(record: dict[str, Any], key: str) -> str | None:
    return None if record.get(key) in (None, "") else str(record[key])
