"""The text of a Word file, as it reads with its tracked changes accepted."""

from typing import Any

import docx

from ontomill.formats.office import office_file
from ontomill.model.errors import PageError
from ontomill.model.records import Page

MAX_MARKUP_BYTES = 100 << 20
_W = "{http://schemas.openxmlformats.org/wordprocessingml/2006/main}"
_FALLBACK = "{http://schemas.openxmlformats.org/markup-compatibility/2006}Fallback"  # repeats a text box
_UNSEEN = (f"{_W}del", f"{_W}moveFrom", f"{_W}rt", _FALLBACK)
_SIGNS = {f"{_W}tab": " ", f"{_W}br": "\n", f"{_W}cr": "\n", f"{_W}noBreakHyphen": "-"}


def read_word(data: bytes) -> Page:
    """Paragraphs, table cells and text boxes, without headers, footers, notes and comments."""
    with office_file(data, "Word", MAX_MARKUP_BYTES) as file:
        document = docx.Document(file)
        body = document.element.body
        for unseen in list(body.iter(*_UNSEEN)):
            unseen.getparent().remove(unseen)
        paragraphs = [(paragraph, text) for paragraph in body.iter(f"{_W}p") if (text := _text(paragraph))]
        if not paragraphs and next(body.iter(f"{_W}drawing", f"{_W}pict"), None) is not None:
            raise PageError("scanned", "it holds only pictures; put it through OCR first")
        titles = {style.style_id for style in document.styles if style.name in ("Title", "Heading 1")}
        title = next((text for paragraph, text in paragraphs[:3] if paragraph.style in titles), None)
    return Page("\n\n".join(text for _, text in paragraphs), "text", title=title and " ".join(title.split()))


def _text(paragraph: Any) -> str:
    """python-docx's own `text` leaves out insertions, fields and content controls."""
    runs = (run for run in paragraph.iter(f"{_W}r") if next(run.iterancestors(f"{_W}p")) is paragraph)
    parts = (part for run in runs if not _is_hidden(run) for part in run)
    return "".join(part.text or "" if part.tag == f"{_W}t" else _SIGNS.get(part.tag, "") for part in parts).strip()


def _is_hidden(run: Any) -> bool:
    mark = run.find(f"{_W}rPr/{_W}vanish")
    return mark is not None and mark.get(f"{_W}val") not in ("0", "false", "off")
