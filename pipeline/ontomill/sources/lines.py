"""Streams the lines of a text file of any size."""

from collections.abc import Iterator
from io import BufferedReader, TextIOWrapper

from w3lib.encoding import read_bom

from ontomill.formats.html import MAX_PAGE_BYTES
from ontomill.model.errors import PageError
from ontomill.sources.content import too_large

MAX_LINE_LENGTH = 3 * MAX_PAGE_BYTES  # JSON's escapes make a line longer than its page


def read_lines(stream: BufferedReader) -> Iterator[tuple[int, str | PageError]]:
    """Numbered lines; a line that cannot be read comes as its error, so that the next one still is."""
    encoding, mark = read_bom(stream.peek(4)[:4])
    stream.read(len(mark or b""))
    text = TextIOWrapper(stream, encoding or "utf-8", errors="replace" if mark else "surrogateescape")
    for number, line in enumerate(iter(lambda: text.readline(MAX_LINE_LENGTH), ""), 1):
        if len(line) == MAX_LINE_LENGTH:
            while line and not line.endswith("\n"):
                line = text.readline(MAX_LINE_LENGTH)
            yield number, too_large()
        elif _was_decoded(line):
            yield number, line
        else:
            yield number, PageError("not UTF-8", "save the file as UTF-8")


def _was_decoded(line: str) -> bool:
    try:
        line.encode()
    except UnicodeEncodeError:
        return False
    return True
