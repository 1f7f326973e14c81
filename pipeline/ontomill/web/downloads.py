"""Tables as files to download."""

import codecs
import csv
from collections.abc import Iterable, Sequence
from typing import IO

from ontomill.formats.escaping import spreadsheet_text


def write_csv(columns: Sequence[str], rows: Iterable[Iterable[str]], output: IO[bytes]) -> None:
    """CSV that Excel reads as UTF-8, and in which a page's text cannot become a formula."""
    writer = csv.writer(codecs.getwriter("utf-8-sig")(output))
    writer.writerow(columns)
    writer.writerows(map(spreadsheet_text, row) for row in rows)


def attachment(file_name: str) -> dict[str, str]:
    return {"Content-Disposition": f'attachment; filename="{file_name}"'}
