"""Pages from tables with one text a row: CSV, Excel and Parquet."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from hashlib import sha256
from io import BufferedReader
from pathlib import Path
from urllib.parse import quote

from ontomill.formats.cells import is_placeholder, plain_id
from ontomill.formats.tables import MAX_TABLE_BYTES, NoHeaderError, table_rows
from ontomill.model.errors import InputError, PageError
from ontomill.model.records import Page, SkippedPage
from ontomill.sources.content import read_whole
from ontomill.sources.records import Columns, read_record

MAX_ROW_GROUP_BYTES = 2 << 30
_ROWS_AT_ONCE = 64
_NO_TEXT = "no text column", "call one column 'text' in the header row, or name it with --column text=NAME"


def read_table_pages(stream: BufferedReader, path: Path, columns: Columns) -> Iterator[Page | SkippedPage]:
    uri = path.resolve().as_uri()
    try:
        for row in table_rows(read_whole(stream, MAX_TABLE_BYTES), path, columns.content_names):
            origin = f"{path}, sheet {row.sheet}, row {row.line}" if row.sheet else f"{path}, line {row.line}"
            if row.fault:
                yield SkippedPage("malformed row", row.fault, origin=origin)
            else:
                yield _row_page(row.cells, origin, columns, uri, row.sheet)
    except NoHeaderError:
        raise PageError(*_NO_TEXT) from None
    except InputError as error:
        raise PageError("malformed table", str(error).removeprefix(str(path)).lstrip(",: ")) from None


def read_parquet(stream: BufferedReader, path: Path, columns: Columns) -> Iterator[Page | SkippedPage]:
    try:
        import pyarrow
        from pyarrow.parquet import ParquetFile
    except ImportError:
        raise PageError("unsupported file type", "Parquet needs: pip install 'ontomill[parquet]'") from None
    uri = path.resolve().as_uri()
    try:
        file = ParquetFile(stream)
        if not columns.roles(file.schema_arrow.names).keys() & {"text", "html"}:
            raise PageError(*_NO_TEXT)
        if any(file.metadata.row_group(n).total_byte_size > MAX_ROW_GROUP_BYTES for n in range(file.num_row_groups)):
            raise PageError("too large", f"unpacked, the limit is {MAX_ROW_GROUP_BYTES >> 30} GB a row group")
        rows = (row for batch in file.iter_batches(_ROWS_AT_ONCE, use_threads=False) for row in batch.to_pylist())
        for number, row in enumerate(rows, 1):
            yield _row_page(row, f"{path}, row {number}", columns, uri)
    except (pyarrow.ArrowException, OSError, ValueError, OverflowError) as error:
        cause = str(error).partition("\n")[0][:200]
        is_encrypted = "crypt" in cause.lower()
        raise PageError("encrypted" if is_encrypted else "damaged", f"{cause} Export it again.") from None


def _row_page(
    cells: Mapping[str, object], origin: str, columns: Columns, uri: str, sheet: str = ""
) -> Page | SkippedPage:
    """Every table has a row 1, so an id counts within its sheet. With none, a row is known by what it says."""
    page = read_record(cells, origin, columns, uri)
    if isinstance(page, SkippedPage):
        return page
    if is_placeholder(page.content):
        return SkippedPage("empty", "", page.id, page.url, origin)
    if page.id is None or is_placeholder(str(page.id)):
        said = ascii((page.content, page.title, page.published or page.unread_date))
        return replace(page, id=None, file_uri=f"{uri}#{sha256(said.encode()).hexdigest()[:12]}")
    name = "/".join(quote(part, safe="", errors="replace") for part in (sheet, plain_id(str(page.id))) if part)
    return replace(page, file_uri=f"{uri}#{name}")
