"""Reads examples from JSON Lines, or from a table with a page column and a column for each field."""

import json
import re
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

from ontomill.formats.tables import Row, read_table
from ontomill.formats.text import read_text
from ontomill.model.errors import InputError, did_you_mean
from ontomill.model.records import Page
from ontomill.wrappers.learning.examples import Example, Label

MAX_EXAMPLES_BYTES = 512 << 20
TABLE_ENDINGS = (".csv", ".tsv", ".txt")
PACKED_ENDINGS = (".gz", ".zip", ".xls", ".xlsx", ".ods")
PAGE_COLUMNS = ("page", "path", "file")

PageReader = Callable[[Path], Page]
_SPACE = re.compile(r"\s*")


def read_examples(path: Path, read_page: PageReader, rows_are_records: bool | None = None) -> list[Example]:
    """A page's path is relative to the examples file. Raises `InputError` with the line."""
    if path.suffix.lower() in PACKED_ENDINGS:
        raise InputError("is not a text file. Unpack it, or save it as 'CSV UTF-8'.", path)
    if path.suffix.lower() in TABLE_ENDINGS:
        examples = _from_table(path, read_page, rows_are_records)
    else:
        examples = [_Line(path, line).example(entry, read_page) for line, entry in _entries(path)]
    if not examples:
        raise InputError("has no examples. Add a page with the values that you want from it.", path)
    return examples


def given_examples(entries: Iterable[Any], read_page: PageReader) -> list[Example]:
    """From a program's dicts. Numbers become text, as in a file, and paths start from the working folder."""
    listed = json.dumps([entries] if isinstance(entries, Mapping) else list(entries), default=str)
    numbered = enumerate(json.loads(listed, parse_float=str, parse_int=str), 1)
    return [_Line(Path("examples"), number).example(entry, read_page) for number, entry in numbered]


def _entries(path: Path) -> Iterator[tuple[int, Any]]:
    """JSON values one after another, so an indented object or one list of them all is read as well."""
    text, decoder = read_text(path, MAX_EXAMPLES_BYTES), json.JSONDecoder(strict=False, parse_float=str, parse_int=str)
    line, counted, end = 1, 0, 0
    while (gap := _SPACE.match(text, end)) and (start := gap.end()) < len(text):
        line, counted = line + text.count("\n", counted, start), start
        try:
            entry, end = decoder.raw_decode(text, start)
        except (json.JSONDecodeError, RecursionError) as error:
            cause = getattr(error, "msg", "nested too deeply")
            remedy = "Write one whole object on each line, or name a table .csv."
            raise InputError(f"is not valid JSON ({cause}). {remedy}", path, line) from None
        yield from ((line, item) for item in (entry if isinstance(entry, list) else [entry]))


def _flattened(record: Mapping[str, Any]) -> dict[str, list[Any]]:
    """A record may be nested as N-LR gives it: a value is then an object that has its column's name as a key."""
    cells: dict[str, list[Any]] = {}
    for name, given in record.items():
        cells.setdefault(name, [])
        for value in given if isinstance(given, list) else [given]:
            is_tree = isinstance(value, dict) and name in value and not value.keys() <= {"text", "xpath"}
            for column, values in (_flattened(value) if is_tree else {name: [value]}).items():
                cells.setdefault(column, []).extend(values)
    return cells


class _Line:
    def __init__(self, path: Path, line: int) -> None:
        self.path, self.line = path, line

    def error(self, message: str) -> InputError:
        return InputError(message, self.path, self.line)

    def example(self, entry: Any, read_page: PageReader) -> Example:
        entry = {key.strip().lower(): value for key, value in self._object(entry, "an example").items()}
        if "fields" not in entry and "records" not in entry:
            hint = did_you_mean(next(iter(entry.keys() - {"id", "url", "html", "path"}), ""), ["fields", "records"])
            raise self.error(f'the example has neither "fields" nor "records". Add the values that you want.{hint}')
        records = entry.get("records")
        if records is not None and not isinstance(records, list):
            raise self.error('"records" must be a list, such as [{"title": "…"}].')
        return Example(
            self.page(entry, read_page),
            self._labels(entry.get("fields") or {}, '"fields"'),
            None
            if records is None
            else [self._labels(_flattened(self._object(record, "a record")), "a record") for record in records],
        )

    def page(self, entry: Mapping[str, Any], read_page: PageReader) -> Page:
        name = next((entry[key] for key in PAGE_COLUMNS if entry.get(key)), None)
        if isinstance(entry.get("html"), str):
            page = Page(entry["html"].encode("utf-8", "replace").decode())
        elif not isinstance(name, str):
            raise self.error('the example has no page. Give its "html", or the "path" of the saved file.')
        elif "://" in name:
            raise self.error(f"'{name}' is a URL. Save the page, and give the file's path.")
        else:
            try:
                page = read_page(self.path.parent / name.replace("\\", "/"))
            except InputError as error:
                raise self.error(str(error)) from None
        url = str(entry["url"]) if entry.get("url") else None
        page_id = str(entry.get("id") or name or url or f"on line {self.line}")
        return replace(page, id=page_id, url=url, origin=f"{self.path}, line {self.line}")

    def _object(self, value: Any, what: str) -> dict[str, Any]:
        if not isinstance(value, dict):
            raise self.error(f"{what} must be an object, in curly brackets.")
        return value

    def _labels(self, cells: Any, what: str) -> dict[str, list[Label]]:
        return {
            name: [self._label(name, item) for item in (value if isinstance(value, list) else [value]) if item]
            for name, value in self._object(cells, what).items()
        }

    def _label(self, name: str, item: Any) -> Label:
        if isinstance(item, str):
            return Label(item)
        is_label = isinstance(item, dict) and item.keys() <= {"text", "xpath"}
        if is_label and all(isinstance(part, str | None) for part in item.values()):
            return Label(item.get("text") or "", item.get("xpath"))
        raise self.error(f"""a value of '{name}' must be a text, or {{"text": "…", "xpath": "…"}}.""")


def _from_table(path: Path, read_page: PageReader, rows_are_records: bool | None) -> list[Example]:
    pages: dict[str, list[Row]] = {}
    name = page_column = ""
    for row in read_table(path, PAGE_COLUMNS):
        page_column = next(column for column in PAGE_COLUMNS if column in row.cells)
        if not (name := row.cells[page_column] or name):  # An empty cell continues the page above.
            raise InputError("the row has no page. Give the path of the saved file.", path, row.line)
        pages.setdefault(name, []).append(row)
    columns = [column for rows in list(pages.values())[:1] for column in rows[0].cells]
    columns = [column for column in columns if column not in (page_column, "page url")]
    if rows_are_records is None:
        rows_are_records = any(_looks_like_records(rows, columns) for rows in pages.values())
    examples = []
    for name, rows in pages.items():
        page = _Line(path, rows[0].line).page({"path": name, "url": rows[0].cells.get("page url")}, read_page)
        if rows_are_records:
            examples.append(Example(page, records=[{key: row.cells[key] for key in columns} for row in rows]))
        else:
            examples.append(Example(page, {key: _distinct(rows, key) for key in columns}))
    return examples


def _distinct(rows: Sequence[Row], column: str) -> list[str]:
    return list(dict.fromkeys(row.cells[column] for row in rows if row.cells[column]))


def _looks_like_records(rows: Sequence[Row], columns: Sequence[str]) -> bool:
    """Further rows that only add an author or two leave the first column empty, or mostly say the same again."""
    varying = sum(len(_distinct(rows, column)) > 1 for column in columns)
    if varying < 2 or (rows[0].cells[columns[0]] and not any(row.cells[columns[0]] for row in rows[1:])):
        return False
    return 2 * varying >= len(columns)
