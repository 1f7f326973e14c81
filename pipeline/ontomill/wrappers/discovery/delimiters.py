"""The text that several values share around and between their varying parts."""

import re
from collections.abc import Sequence
from itertools import groupby

from ontomill.wrappers.discovery.alignment import align

MAX_SAMPLES = 40

_LONGEST_CUT_TEXT = 200  # in longer texts, shared words are chance
_TOKEN = re.compile(r"[$€£¥]?\d(?:[\d.,:/-]*\d)?|[A-Za-zÀ-ɏЀ-ӿ'’]+|.")
_SEPARATING = re.compile(r"[;:|()\[\]（）【】：·•]| [-–—] ")


def shared_delimiters(texts: Sequence[str]) -> tuple[str, ...]:
    """One more delimiter than there are varying parts; the first and the last may be empty."""
    samples = list(dict.fromkeys(texts))[:MAX_SAMPLES]
    if len(samples) < 2 or max(map(len, samples)) > _LONGEST_CUT_TEXT:
        return "", ""
    slots = align([tuple(_TOKEN.findall(text)) for text in samples])
    stretches = [
        "".join(str(slot.symbol) for slot in group) if is_shared else None
        for is_shared, group in groupby(
            slots, lambda slot: len(slot.items) == len(samples) and not _is_number(str(slot.symbol))
        )
    ]
    if None not in stretches:
        return "", ""
    first, last = stretches[0] or "", stretches[-1] or ""
    between = [text for text in stretches[1:-1] if text and _SEPARATING.search(text)]
    choices = [(first, *between, last), (first, last)]
    return next((choice for choice in choices if all(all(cut(text, choice) or [""]) for text in samples)), ("", ""))


def _is_number(token: str) -> bool:
    """The same year on every page is still a value."""
    return token[-1].isdigit()


def cut(text: str, delimiters: Sequence[str]) -> list[str] | None:
    """The parts between the delimiters; None if the text lacks one."""
    first, *between, last = delimiters
    if not text.startswith(first) or not text[len(first) :].endswith(last):
        return None
    rest = text[len(first) : len(text) - len(last)]
    parts = []
    for delimiter in between:
        part, found, rest = rest.partition(delimiter)
        if not found:
            return None
        parts.append(part.strip())
    return [*parts, rest.strip()]
