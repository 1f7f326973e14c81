"""The lines of a PDF file, with their places."""

import math
import re
from collections.abc import Iterator
from contextlib import closing
from typing import Any

import pypdfium2 as pdfium
from pypdfium2 import raw

from ontomill.formats.html import MAX_PAGE_BYTES
from ontomill.model.errors import PageError
from ontomill.model.records import FieldWarning, Page
from ontomill.sources.content import too_large
from ontomill.sources.documents.layout import Line, flow, headline, without_running_heads

MAX_PDF_PAGES = 5000
_FEWEST_CHARACTERS = 40  # on a page with a picture; fewer are a stamp on a scan
_LINE = re.compile(r"[^\s\x02](?:[^\r\n\x02]*(?:\x02|[^\s\x02]))?")  # PDFium puts \x02 for a hyphen and its line's end
_LIGATURES = str.maketrans({"ﬀ": "ff", "ﬁ": "fi", "ﬂ": "fl", "ﬃ": "ffi", "ﬄ": "ffl", "ﬅ": "st", "ﬆ": "st", "\x02": "-"})
_GENERATED_TITLE = re.compile(r"(?i)untitled.*|microsoft .* - .*|.*\.\w{2,4}|powerpoint presentation|\W*|\(.*\)")


def read_pdf(data: bytes) -> Page:
    try:
        with closing(pdfium.PdfDocument(data)) as document:
            pages, unread = _read_pages(document)
            title = " ".join(document.get_metadata_value("Title").split())
    except pdfium.PdfiumError as error:
        if error.err_code in (raw.FPDF_ERR_PASSWORD, raw.FPDF_ERR_SECURITY):
            raise PageError("encrypted", "save it without its password") from None
        raise PageError("damaged", "it is not a whole PDF file; get it again") from None
    except UnicodeError:  # only the title can raise it
        title = ""
    if not any(pages) and unread:
        reason = next(iter(unread))
        raise PageError(reason, "it has no text to read; put it through OCR first" if reason == "scanned" else "")
    pages = without_running_heads(pages)
    text, starts = flow(pages)
    if sum(map(str.isprintable, text[:2000].replace("\n", " "))) < 0.8 * len(text[:2000]):
        raise PageError("scanned", "its fonts do not say which letters they draw; put it through OCR first")
    warnings = tuple(
        FieldWarning(None, f"{reason}, and so not read: page {', '.join(map(str, numbers[:50]))}")
        for reason, numbers in unread.items()
    )
    named = None if _GENERATED_TITLE.fullmatch(title) else title
    return Page(text, "text", title=named or headline(pages), page_starts=starts, warnings=warnings)


def _read_pages(document: Any) -> tuple[list[list[Line]], dict[str, list[int]]]:
    """With the numbers of the pages that cannot be read, by reason."""
    if len(document) > MAX_PDF_PAGES:
        raise PageError("too large", f"the limit is {MAX_PDF_PAGES:,} pages; split it")
    pages: list[list[Line]] = []
    unread: dict[str, list[int]] = {}
    size = 0
    for number in range(1, len(document) + 1):
        lines: list[Line] = []
        try:
            with closing(document[number - 1]) as page, closing(page.get_textpage()) as text:
                if (size := size + text.count_chars()) > MAX_PAGE_BYTES:
                    raise too_large()
                if text.count_chars() < _FEWEST_CHARACTERS and any(page.get_objects([raw.FPDF_PAGEOBJ_IMAGE])):
                    unread.setdefault("scanned", []).append(number)
                else:
                    lines = list(_lines(text, page.get_bbox()))
        except pdfium.PdfiumError:
            unread.setdefault("damaged", []).append(number)
        pages.append(lines)
    return pages, unread


def _lines(text: Any, box: tuple[float, float, float, float]) -> Iterator[Line]:
    """Read by index: PDFium's own text may leave characters out, and then their places are lost."""
    codes = (raw.FPDFText_GetUnicode(text.raw, index) for index in range(text.count_chars()))
    characters = "".join(chr(code) if 0 < code < 0x110000 else " " for code in codes).replace("\ufffe", "\x02")
    for found in _LINE.finditer(characters):
        middle = found.start() + len(found[0][: len(found[0]) // 2 + 1].rstrip()) - 1  # the ends may be note marks
        left, right = text.get_charbox(found.start(), loose=True)[0], text.get_charbox(found.end() - 1, loose=True)[2]
        _, bottom, _, top = text.get_charbox(middle, loose=True)
        words = found[0].encode("utf-16", "surrogatepass").decode("utf-16", "replace").translate(_LIGATURES)
        depth, height = box[3] - bottom, box[3] - box[1]
        yield Line(" ".join(words.split()), left, right, depth, _size(text, middle) or top - bottom, height - depth)


def _size(text: Any, index: int) -> float:
    matrix = raw.FS_MATRIX()
    raw.FPDFText_GetMatrix(text.raw, index, matrix)
    return float(abs(raw.FPDFText_GetFontSize(text.raw, index)) * math.hypot(matrix.c, matrix.d))
