"""Keeps a page's text from meaning something else to the program that opens our output."""

import codecs
import re
from typing import IO

_FORMULA = re.compile(r"\s*[=+@-]|[\t\r]")
_NUMBER = re.compile(r"[+-]?\d*\.?\d+([eE][+-]?\d+)?")
_NOT_IN_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")
_CONTROL = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\x7f-\x9f]")


def without_controls(text: str) -> str:
    """A terminal would obey ESC and its kin. Tabs and line ends stay."""
    return _CONTROL.sub("\ufffd", text)


def escaped_controls(json_text: str) -> str:
    """JSON's own escaping leaves out DEL and the C1 controls, which a terminal obeys too."""
    return _CONTROL.sub(lambda control: f"\\u{ord(control[0]):04x}", json_text)


def spreadsheet_text(cell: str) -> str:
    """A spreadsheet would run a cell that starts like a formula; after an apostrophe it is text."""
    return f"'{cell}" if _FORMULA.match(cell) and not _NUMBER.fullmatch(cell) else cell


class WellFormedXml:
    """Mends XML on its way to `output`. A reader would turn a bare CR into LF, and stop at what XML cannot hold."""

    def __init__(self, output: IO[bytes]) -> None:
        self._output = output
        self._decoder = codecs.getincrementaldecoder("utf-8")()

    def write(self, data: bytes) -> int:
        self._output.write(_NOT_IN_XML.sub("\ufffd", self._decoder.decode(data)).replace("\r", "&#13;").encode())
        return len(data)

    def flush(self) -> None:
        self._output.flush()
