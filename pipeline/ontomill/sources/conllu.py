"""Splits a CoNLL-U file into its documents."""

import re
from collections.abc import Iterator
from io import BufferedReader
from pathlib import Path

from ontomill.formats.html import MAX_PAGE_BYTES
from ontomill.model.errors import PageError
from ontomill.model.records import Page, SkippedPage
from ontomill.sources.content import checked
from ontomill.sources.lines import read_lines

_NEW_DOCUMENT = re.compile(r"#\s*newdoc\b(?:\s*id\s*=\s*(.*\S))?")
_LANGUAGE_COMMENT = re.compile(r"^#\s*(?:meta::)?lang(?:uage)?\s*=\s*(\S+)", re.MULTILINE | re.IGNORECASE)


def read_conllu_documents(stream: BufferedReader, path: Path) -> Iterator[Page | SkippedPage]:
    """One page per `# newdoc`. A `# lang = cs` comment holds for its document and those after it."""
    language = None
    for number, (first_line, page_id, content) in enumerate(_documents(stream), 1):
        origin = str(path) if first_line == 1 else f"{path}, from line {first_line}"
        language = stated[1] if (stated := _LANGUAGE_COMMENT.search(content)) else language
        uri = path.resolve().as_uri() + (f"#{number}" if number > 1 else "")
        try:
            yield Page(checked(content), "conllu", page_id or str(path), origin=origin, file_uri=uri, lang=language)
        except PageError as error:
            yield SkippedPage(error.reason, error.detail, page_id or str(path), origin=origin)


def _documents(stream: BufferedReader) -> Iterator[tuple[int, str | None, str]]:
    first_line, page_id, size, has_words = 1, None, 0, False
    lines: list[str] = []
    for number, line in read_lines(stream):
        if isinstance(line, PageError):
            raise PageError(line.reason, f"line {number}: {line.detail}")
        if start := _NEW_DOCUMENT.match(line):
            if has_words:
                yield first_line, page_id, "".join(lines)
                first_line, size, has_words, lines = number, 0, False, []
            page_id = start[1]
        if size <= MAX_PAGE_BYTES:  # Past it the document is refused, so its rest need not be kept.
            lines.append(line)
            size += len(line)
        has_words = has_words or line[0].isdigit()
    yield first_line, page_id, "".join(lines)
