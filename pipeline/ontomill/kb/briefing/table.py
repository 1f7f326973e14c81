"""A table for people, and the formats in which it is written."""

import csv
import io
import json
import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING, Any

from ontomill.formats.atomic import write_whole
from ontomill.formats.escaping import spreadsheet_text
from ontomill.kb.sparql.results import format_table
from ontomill.model.errors import InputError, OntomillError

if TYPE_CHECKING:
    import pandas

FORMATS = ("table", "csv", "json", "xlsx", "parquet")
MAX_EXCEL_ROWS = 1_048_575
_MAX_EXCEL_CHARACTERS = 32_767
_WIDEST_COLUMN = 60
_NOT_IN_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")
_ESCAPE_IN_EXCEL = re.compile("_(?=x[0-9A-Fa-f]{4}_)")


@dataclass
class Table:
    """Its rows are dicts of text, by column. A row may have more keys than are shown, such as IRIs."""

    columns: Sequence[str]
    rows: list[dict[str, str]] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)  # what the user should know, such as names that were never seen
    is_cut: bool = False  # there are more rows than the limit

    def __iter__(self) -> Iterator[dict[str, str]]:
        return iter(self.rows)

    def __len__(self) -> int:
        return len(self.rows)

    def __str__(self) -> str:
        filled = [column for column in self.columns if any(row[column] for row in self.rows)] or self.columns
        return format_table(filled, ([row[column] for column in filled] for row in self.rows))

    def to_pandas(self) -> "pandas.DataFrame":
        try:
            import pandas
        except ImportError:
            raise OntomillError("This needs pandas. Install it with: pip install 'ontomill[pandas]'") from None
        return pandas.DataFrame(self.rows, columns=list(self.columns))

    def save(self, path: str | PathLike[str]) -> None:
        """As .csv, .json, .xlsx or .parquet."""
        write_file(Path(path), table_bytes(self, format_of(Path(path), FORMATS[1:])))


def format_of(path: Path, choices: Sequence[str]) -> str:
    if (name := path.suffix.lower().removeprefix(".")) not in choices:
        raise InputError(f"has no known extension. End it in one of: .{', .'.join(choices)}.", path)
    return name


def write_file(path: Path, content: bytes) -> None:
    if not path.parent.is_dir():
        raise InputError("its folder does not exist. Create it first.", path)
    write_whole(path, content)


def table_bytes(table: Table, format_name: str) -> bytes:
    if format_name == "table":
        return str(table).encode()
    if format_name == "json":
        return (json.dumps(table.rows, ensure_ascii=False) + "\n").encode()
    cells = ([row[column] for column in table.columns] for row in table.rows)
    if format_name == "csv":  # With the mark by which Excel knows UTF-8.
        return csv_text(table.columns, (map(spreadsheet_text, row) for row in cells)).encode("utf-8-sig")
    return _workbook(table) if format_name == "xlsx" else _parquet(table.columns, table.rows)


def csv_text(header: Iterable[str], rows: Iterable[Iterable[str]]) -> str:
    text = io.StringIO()
    writer = csv.writer(text)
    writer.writerow(header)
    writer.writerows(rows)
    return text.getvalue()


def _workbook(table: Table) -> bytes:
    from openpyxl import Workbook
    from openpyxl.cell import WriteOnlyCell
    from openpyxl.utils import get_column_letter

    if len(table) > MAX_EXCEL_ROWS:
        raise InputError(f"Excel holds {MAX_EXCEL_ROWS:,} rows, and this has {len(table):,}. Narrow it, or use CSV.")
    workbook = Workbook(write_only=True)
    sheet = workbook.create_sheet("ontomill")
    for number, column in enumerate(table.columns, 1):
        width = max([len(column), *(len(row[column]) for row in table.rows[:200])])
        sheet.column_dimensions[get_column_letter(number)].width = min(width, _WIDEST_COLUMN) + 3
    sheet.freeze_panes = "A2"
    sheet.auto_filter.ref = f"A1:{get_column_letter(len(table.columns))}{len(table) + 1}"

    def cell(column: str, text: str) -> Any:
        if not text or (column in ("count", "sources", "documents") and re.fullmatch("[1-9][0-9]{0,14}", text)):
            return int(text) if text else None
        made = WriteOnlyCell(sheet, _ESCAPE_IN_EXCEL.sub("_x005F_", _NOT_IN_XML.sub(" ", text))[:_MAX_EXCEL_CHARACTERS])
        made.data_type = "s"  # whatever it starts with
        return made

    sheet.append(list(table.columns))
    for row in table.rows:
        sheet.append([cell(column, row[column]) for column in table.columns])
    workbook.save(output := io.BytesIO())
    return output.getvalue()


def _parquet(columns: Sequence[str], rows: Sequence[Mapping[str, str]]) -> bytes:
    try:
        import pyarrow
        import pyarrow.parquet
    except ImportError:
        raise OntomillError("Parquet needs pyarrow. Install it with: pip install 'ontomill[parquet]'") from None
    arrays = {column: pyarrow.array([row[column] or None for row in rows], pyarrow.string()) for column in columns}
    pyarrow.parquet.write_table(pyarrow.table(arrays), output := io.BytesIO())
    return output.getvalue()
