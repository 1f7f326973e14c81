"""Tables as files to download."""

from collections.abc import Iterable, Sequence
from typing import Literal

from fastapi import Response

from ontomill.kb.briefing.table import Table, table_bytes

TableFormat = Literal["csv", "xlsx"]
_MEDIA_TYPES = {"csv": "text/csv", "xlsx": "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"}


def table_download(name: str, table: Table, format_name: TableFormat) -> Response:
    content = table_bytes(table, format_name)
    return Response(content, media_type=_MEDIA_TYPES[format_name], headers=attachment(f"{name}.{format_name}"))


def table_of(columns: Sequence[str], rows: Iterable[Iterable[object]]) -> Table:
    cells = (("" if cell is None else str(cell) for cell in row) for row in rows)
    return Table(columns, [dict(zip(columns, row, strict=True)) for row in cells])


def attachment(file_name: str) -> dict[str, str]:
    return {"Content-Disposition": f'attachment; filename="{file_name}"'}
