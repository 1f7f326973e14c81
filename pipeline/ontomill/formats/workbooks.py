"""The cells of an Excel workbook, as text."""

import re
import warnings
from collections.abc import Iterator
from typing import Any

from ontomill.formats.cells import cell_text
from ontomill.formats.office import office_file

WORKBOOK_ENDINGS = (".xlsx", ".xlsm")
MAX_SHEET_BYTES = 512 << 20

Lines = Iterator[tuple[int, list[str]]]


def read_sheets(data: bytes) -> Iterator[tuple[str, Lines]]:
    """The visible sheets by name, with their numbered rows. A formula gives its stored result. Raises `PageError`."""
    import openpyxl

    with office_file(data, "Excel", MAX_SHEET_BYTES) as file, warnings.catch_warnings(action="ignore"):
        workbook = openpyxl.load_workbook(file, read_only=True, data_only=True)
    for sheet in workbook.worksheets:
        if sheet.sheet_state == "visible":
            yield sheet.title, _lines(sheet, data)


def _lines(sheet: Any, data: bytes) -> Lines:
    sheet.reset_dimensions()  # Some programs declare a size that is not the sheet's.
    with office_file(data, "Excel", MAX_SHEET_BYTES):
        for number, row in enumerate(sheet.iter_rows(), 1):
            yield number, ["" if cell.value is None else _text(cell) for cell in row]


def _text(cell: Any) -> str:
    from openpyxl.utils.escape import unescape

    if isinstance(cell.value, str):
        return str(unescape(cell.value)).replace("\r\n", "\n").strip()
    if type(cell.value) is int and re.fullmatch("0{2,}", cell.number_format or ""):  # a postal code's leading zeros
        return str(cell.value).zfill(len(cell.number_format))
    return cell_text(cell.value)
