"""Reads CSV and TSV tables as people and spreadsheets save them."""

import csv
import io
from collections.abc import Collection, Iterator
from dataclasses import dataclass
from itertools import islice
from pathlib import Path

from ontomill.formats.text import read_text
from ontomill.model.errors import InputError

MAX_TABLE_BYTES = 512 << 20
MAX_ROWS_ABOVE_HEADER = 30
SEPARATORS = "\t,;|"


@dataclass(frozen=True, slots=True)
class Row:
    line: int
    cells: dict[str, str]  # by lower-case column name, trimmed; every column is present


def read_table(path: Path, key_columns: Collection[str]) -> Iterator[Row]:
    """The rows below the header, which is the first row that has one of `key_columns` in any letter case.

    Titles above the header, empty rows, repeated headers and columns with no name are passed over.
    """
    text = read_text(path, MAX_TABLE_BYTES)
    separator, header_line, columns = _find_header(text, key_columns, path)
    named = [column for column in columns if column]
    if repeated := next((column for column in named if named.count(column) > 1), None):
        raise InputError(f"the column '{repeated}' occurs twice. Rename or remove one.", path, header_line)
    for line, cells in _rows(text, separator, path):
        if line <= header_line or not any(cells) or (cells[0].lower() == columns[0] and _lower(cells) == columns):
            continue
        if any(cells[len(columns) :]):
            cause = f"has {len(cells)} cells but the header has {len(columns)}"
            raise InputError(f"{cause}. Put quotes around a cell that contains {separator!r}.", path, line)
        padded = cells + [""] * (len(columns) - len(cells))
        yield Row(line, {column: cell for column, cell in zip(columns, padded, strict=False) if column})


def _find_header(text: str, key_columns: Collection[str], path: Path) -> tuple[str, int, list[str]]:
    top = list(islice(io.StringIO(text[:65536]), MAX_ROWS_ABOVE_HEADER + 1))
    for line, content in enumerate(top, 1):
        for separator in SEPARATORS:
            columns = _lower(next(csv.reader([content], delimiter=separator, skipinitialspace=True), []))
            if any(column in key_columns for column in columns):
                return separator, line, columns
    wanted = " or ".join(f"'{column}'" for column in sorted(key_columns))
    raise InputError(f"has no header row with a column named {wanted}. Add one.", path)


def _rows(text: str, separator: str, path: Path) -> Iterator[tuple[int, list[str]]]:
    reader = csv.reader(io.StringIO(text), delimiter=separator, skipinitialspace=True, strict=True)
    line = 1
    try:
        for cells in reader:
            yield line, [cell.strip() for cell in cells]
            line = reader.line_num + 1
    except csv.Error as error:
        raise InputError(f"cannot be read as a table ({error}). Look for a stray quote.", path, line) from None


def _lower(cells: list[str]) -> list[str]:
    return [cell.strip().lower() for cell in cells]
