"""The language that a text is really in."""

import re
from collections.abc import Iterable

import pycld2

from ontomill.formats.languages import language_code

_SAMPLE_LENGTH = 4000
_SHORTEST_TO_OVERRULE = 100  # bytes; in less, a few foreign names can mislead the detector
_CODE = re.compile(r"\s*([a-z]{2})(?![a-z])", re.IGNORECASE)
# Too alike for the detector to overrule a page that declares one of them.
_KIN = ({"id", "ms"}, {"bs", "hr", "sr"}, {"xh", "zu"}, {"es", "gl"})


def detect_language(text: str, declared: Iterable[str | None] = ()) -> str | None:
    """An ISO 639-1 code. The first valid one of `declared` stands unless the text is clearly in another language."""
    claim = next(filter(None, map(_code, declared)), None)
    sample = " ".join(text[:_SAMPLE_LENGTH].split())
    sample = sample if sample.isprintable() else "".join(filter(str.isprintable, sample))
    is_reliable, size, guesses = pycld2.detect(sample, isPlainText=True)
    guess = _code(guesses[0][1]) if is_reliable else None
    if claim and (size < _SHORTEST_TO_OVERRULE or any({claim, guess} <= kin for kin in _KIN)):
        return claim
    return guess or claim


def _code(tag: str | None) -> str | None:
    match = _CODE.match(tag or "")
    code = match[1].lower() if match else None
    return None if code is None or code in ("un", "xx") else language_code(code)
