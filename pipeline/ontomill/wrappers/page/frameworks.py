"""Unpacks the forms in which two common frameworks put a page's data, which have no paths as they stand."""

import re
from collections.abc import Iterable
from contextlib import suppress
from typing import Any

from ontomill.wrappers.page.json_text import ALL_TEXT, MAX_JSON_DEPTH

NEXT_STREAM = "__next_f.push"
MAX_NUXT_VALUES = 500_000  # one entry may be used many times

_ROW = re.compile(r"(?<![0-9a-f\"])[0-9a-f]{1,6}:(?=[\[{])")


def next_rows(pushed: Iterable[Any]) -> list[Any]:
    """Next.js streams numbered rows of JSON as strings, which it cuts anywhere."""
    chunks = (data[1] for data in pushed if isinstance(data, list) and len(data) == 2 and isinstance(data[1], str))
    rows = []
    for line in "".join(chunks).split("\n"):
        if start := _ROW.search(line):
            with suppress(ValueError, RecursionError):
                rows.append(ALL_TEXT.raw_decode(line, start.end())[0])
    return rows


def nuxt_state(table: list[Any]) -> Any:
    """Nuxt lists each value once. Its objects and arrays hold positions in that list, the whole being the first."""
    budget = MAX_NUXT_VALUES

    def at(position: Any, above: tuple[str, ...]) -> Any:
        nonlocal budget
        budget -= 1
        is_valid = isinstance(position, str) and position.isdecimal() and len(position) < 10
        if (
            not is_valid
            or int(position) >= len(table)
            or position in above
            or len(above) > MAX_JSON_DEPTH
            or budget < 0
        ):
            return None
        entry, above = table[int(position)], (*above, position)
        if isinstance(entry, dict):
            return {key: at(inner, above) for key, inner in entry.items()}
        if not isinstance(entry, list):
            return entry
        if len(entry) == 2 and isinstance(entry[0], str) and entry[0].isalpha():  # a wrapped value, such as Reactive
            return entry[1] if entry[0] in ("Date", "BigInt") else at(entry[1], above)
        return [at(inner, above) for inner in entry]

    return at("0", ())
