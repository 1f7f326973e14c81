"""Reads CSV, TSV and Excel tables as people and spreadsheets save them."""

import csv
import io
from collections.abc import Collection, Iterator
from dataclasses import dataclass
from itertools import islice
from pathlib import Path

from ontomill.formats.cells import column_key
from ontomill.formats.text import decode_text, read_bytes
from ontomill.formats.workbooks import WORKBOOK_ENDINGS, Lines, read_sheets
from ontomill.model.errors import InputError, PageError

MAX_TABLE_BYTES = 512 << 20
MAX_CELL_CHARACTERS = 20 << 20  # a cell may hold a whole page
MAX_ROWS_ABOVE_HEADER = 30
SEPARATORS = "\t,;|"


@dataclass(frozen=True, slots=True)
class Row:
    line: int
    cells: dict[str, str]  # by lower-case column name, trimmed; every column is present
    sheet: str = ""
    fault: str = ""  # why its cells cannot be trusted


class NoHeaderError(InputError):
    pass


def read_table(path: Path, key_columns: Collection[str]) -> Iterator[Row]:
    """The rows below the header, which is the first row that has one of `key_columns` in any letter case.

    Titles above the header, empty rows, repeated headers and columns with no name are passed over.
    """
    try:
        for row in table_rows(read_bytes(path, MAX_TABLE_BYTES), path, key_columns):
            if row.fault:
                raise InputError(row.fault, path, row.line)
            yield row
    except PageError as error:
        raise InputError(f"{error}.", path) from None


def table_rows(data: bytes, path: Path, key_columns: Collection[str]) -> Iterator[Row]:
    """As `read_table`, but it goes on after a faulty row. Of a workbook, every sheet that has such a header."""
    keys, has_header = set(map(column_key, key_columns)), False
    if path.name.lower().removesuffix(".gz").endswith(WORKBOOK_ENDINGS):
        for sheet, lines in read_sheets(data):
            top = islice(lines, MAX_ROWS_ABOVE_HEADER + 1)
            if header := next((line for line in top if _is_header(line[1], keys)), None):
                has_header = True
                yield from _below(header, lines, path, sheet=sheet)
    elif found := _find_header(text := decode_text(data, path), keys):
        separator, header = found
        has_header = True
        yield from _below(header, _lines(text, separator, path, header[0]), path, separator=separator)
    if not has_header:
        wanted = " or ".join(f"'{column}'" for column in sorted(key_columns))
        raise NoHeaderError(f"has no header row with a column named {wanted}. Add one.", path)


def _below(
    header: tuple[int, list[str]], lines: Lines, path: Path, sheet: str = "", separator: str = ""
) -> Iterator[Row]:
    columns = _lower(header[1])
    named = [column for column in columns if column]
    if len(set(named)) < len(named):
        repeated = next(column for column in named if named.count(column) > 1)
        raise InputError(f"the column '{repeated}' occurs twice. Rename or remove one.", path, header[0])
    for line, cells in lines:
        if not any(cells) or (cells[0].lower() == columns[0] and _lower(cells) == columns):
            continue
        fault = ""
        if separator and any(cells[len(columns) :]):
            cause = f"has {len(cells)} cells but the header has {len(columns)}"
            fault = f"{cause}. Put quotes around a cell that contains {separator!r}."
        padded = cells + [""] * (len(columns) - len(cells))
        if any((kept := {column: cell for column, cell in zip(columns, padded, strict=False) if column}).values()):
            yield Row(line, kept, sheet, fault)


def _is_header(cells: list[str], keys: set[str]) -> bool:
    return not keys.isdisjoint(map(column_key, cells))


def _find_header(text: str, keys: set[str]) -> tuple[str, tuple[int, list[str]]] | None:
    for line, content in enumerate(islice(io.StringIO(text[:65536]), MAX_ROWS_ABOVE_HEADER + 1), 1):
        readings = {each: next(csv.reader([content], delimiter=each, skipinitialspace=True), []) for each in SEPARATORS}
        if fitting := [separator for separator, cells in readings.items() if _is_header(cells, keys)]:
            return fitting[0], (line, readings[fitting[0]])
    return None


def _lines(text: str, separator: str, path: Path, header_line: int) -> Lines:
    csv.field_size_limit(max(csv.field_size_limit(), MAX_CELL_CHARACTERS))
    below = islice(io.StringIO(text), header_line, None)
    reader = csv.reader(below, delimiter=separator, skipinitialspace=True, strict=True)
    line = header_line + 1
    try:
        for cells in reader:
            yield line, [cell.strip() for cell in cells]
            line = header_line + reader.line_num + 1
    except csv.Error as error:
        raise InputError(f"cannot be read as a table ({error}). Look for a stray quote.", path, line) from None


def _lower(cells: list[str]) -> list[str]:
    return [cell.strip().lower() for cell in cells]
