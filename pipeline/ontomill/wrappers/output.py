"""Writes extractions as CSV, as XML, or as a page that holds nothing else."""

import csv
import io
import re
from collections.abc import Iterable, Iterator, Sequence
from html import escape

from lxml import etree

from ontomill.model.records import Extraction, Page, SkippedPage
from ontomill.wrappers.findings import CELL_SEPARATOR, warning_text

Results = Iterable[tuple[Page | SkippedPage, Extraction]]

_FORMULA = re.compile(r"\s*[=+\-@＝＋－＠]|[\t\r]")
_PLAIN_NUMBER = re.compile(r"-\d+(?:[.,]\d+)?")
_NOT_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")
_WEB_LINK = re.compile(r"https?://\S+")
_PAGE_HEAD = """<!doctype html>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<title>Extracted content</title>
<style>
body { font: 1rem/1.5 system-ui, sans-serif; max-width: 40rem; margin: auto; padding: 1rem; overflow-wrap: anywhere }
dt { font-size: .8rem; color: #555 } dd { margin: 0 0 .5rem; white-space: pre-line } .warning { color: #a30 }
</style>
"""


def as_csv(results: Results, fields: Sequence[str], columns: Sequence[str]) -> Iterator[str]:
    """A row for each record, or for each page that has none. A page's fields are repeated on its rows."""
    header = ["id", "url", *fields, *columns, "warnings"]
    own = len(fields) + 2
    # The wrapper's names come first: ours and the records' give way if they clash.
    clashes = {0: "page id", 1: "page url", len(header) - 1: "page warnings"}
    names = [
        (clashes.get(at) or (f"record {name}" if at >= own and name in fields else name))
        if header.count(name) > 1
        else name
        for at, name in enumerate(header)
    ]
    yield "\ufeff" + _row(names)  # Without the mark, Excel takes UTF-8 for a legacy encoding.
    for page, extraction in results:
        start = [_id(page), page.url or "", *(CELL_SEPARATOR.join(extraction.fields.get(name, ())) for name in fields)]
        warnings = CELL_SEPARATOR.join(map(warning_text, extraction.warnings))
        for record in extraction.records or ({},):
            yield _row([*start, *(record.get(name, "") for name in columns), warnings])


def _row(cells: Sequence[str]) -> str:
    line = io.StringIO()
    csv.writer(line).writerow(map(_as_text, cells))
    return line.getvalue()


def _as_text(cell: str) -> str:
    """A spreadsheet would run a cell that starts like a formula; after an apostrophe it is text."""
    return f"'{cell}" if _FORMULA.match(cell) and not _PLAIN_NUMBER.fullmatch(cell) else cell


def _id(page: Page | SkippedPage) -> str:
    return "" if page.id is None else str(page.id)


def as_xml(results: Results) -> Iterator[str]:
    yield '<?xml version="1.0" encoding="UTF-8"?>\n<pages>\n'
    for page, extraction in results:
        element = _element(None, "page", id=_id(page), url=page.url)
        for name, texts in extraction.fields.items():
            for text in texts:
                _element(element, "field", text, name=name)
        for record in extraction.records:
            holder = _element(element, "record")
            for name, text in record.items():
                _element(holder, "field", text, name=name)
        for warning in extraction.warnings:
            _element(element, "warning", warning.message, field=warning.field)
        yield etree.tostring(element, encoding="unicode", pretty_print=True)
    yield "</pages>\n"


def _element(parent: etree._Element | None, tag: str, text: str = "", **attributes: str | None) -> etree._Element:
    element = etree.Element(tag, {name: _NOT_XML.sub("\ufffd", value) for name, value in attributes.items() if value})
    element.text = _NOT_XML.sub("\ufffd", text) or None
    if parent is not None:
        parent.append(element)
    return element


def as_html(results: Results) -> Iterator[str]:
    yield _PAGE_HEAD
    for page, extraction in results:
        heading = next(iter(extraction.fields.get("title", ())), "") or page.url or _id(page)
        source = f"<p>{_linked(page.url)}</p>\n" if page.url and heading != page.url else ""
        yield f"<article>\n<h1>{escape(heading)}</h1>\n{source}"
        yield from (f'<p class="warning">{escape(warning_text(item))}</p>\n' for item in extraction.warnings)
        yield _definitions((name, texts) for name, texts in extraction.fields.items() if texts != (heading,))
        if extraction.records:
            items = (_definitions((name, [text]) for name, text in record.items()) for record in extraction.records)
            yield "<ol>\n" + "".join(f"<li>{item}</li>\n" for item in items) + "</ol>\n"
        yield "</article>\n"


def _definitions(entries: Iterable[tuple[str, Sequence[str]]]) -> str:
    terms = "".join(
        f"<dt>{escape(name)}</dt>" + "".join(f"<dd>{_linked(text)}</dd>" for text in texts) + "\n"
        for name, texts in entries
        if texts
    )
    return f"<dl>\n{terms}</dl>\n" if terms else ""


def _linked(text: str) -> str:
    return f'<a href="{escape(text)}">{escape(text)}</a>' if _WEB_LINK.fullmatch(text) else escape(text)
