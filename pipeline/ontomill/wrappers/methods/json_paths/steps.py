"""The ways to write one step of a path so that it also holds on other pages, each with its risk.

Risks are on the scale of `auto`'s patterns, on which trusting one plain position is about 1.
"""

import json
import re
from collections.abc import Collection, Iterator, Mapping
from functools import cached_property
from itertools import accumulate, islice
from operator import getitem
from typing import Any

from ontomill.wrappers.methods.auto.patterns.clues import name_bonus
from ontomill.wrappers.page.document import match_key
from ontomill.wrappers.page.json_index import leaves_of

MAX_KEYS = 20  # of one object, tried in filters
MAX_CONSTANT_LENGTH = 40
MAX_REFERENCES = 3
OWN_KEY_RISK = 3.0  # for a key that is this page's own, such as an id
POSITION_RISK = 2.5

Step = tuple[float, str]

_NAME = re.compile(r"[A-Za-z][A-Za-z0-9_]*|__[A-Za-z]+")
_KEYWORDS = frozenset(
    {"and", "or", "not", "in", "contains", "true", "false", "null", "nil", "none", "undefined", "missing"}
)
_SERIAL = re.compile(r"\d\d|^\d|\d[A-Za-z]|[-:_./(].*\d|\(")
_STEM = re.compile(r"[^\d(:]{3,}[(:]|[^\d(:]{2,}[-_./]")
_KIND_KEYS = frozenset({"@type", "__typename", "type", "kind", "event", "role"})
_IDENTIFYING = re.compile(r"(?i)(id|sku|slug|handle|code|key|url|path)$")


def quoted(text: str) -> str:
    return "'" + json.dumps(text, ensure_ascii=False)[1:-1].replace('\\"', '"').replace("'", "\\'") + "'"


def key_step(key: str) -> str:
    return f".{key}" if _NAME.fullmatch(key) and key.lower() not in _KEYWORDS else f"[{quoted(key)}]"


def _stem_step(key: str) -> str | None:
    return f"[?startswith(#, {quoted(stem[0])})]" if (stem := _STEM.match(key)) else None


class Steps:
    """For paths into one example's JSON."""

    def __init__(self, root: Any, facts: Mapping[str, str], data: Collection[str], field: str) -> None:
        """`data` has the keys of the page's labelled values, which no other page will have."""
        self._root, self._facts, self._data, self._field = root, facts, data, field

    def into(self, holder: Any, step: str | int) -> list[Step]:
        """The safest first."""
        options = [(0.6 if isinstance(holder, list) else 1.2, "[*]")]
        options += ((risk, f"[?{test}]") for risk, test in self.tests(holder[step], holder))
        if isinstance(step, int):
            options += [(POSITION_RISK + 0.5 * bool(step), f"[{step}]")]
            return sorted(options + [(POSITION_RISK + 0.7, "[-1]")] * (step == len(holder) - 1))
        is_own = self.is_own(step)
        options.append((OWN_KEY_RISK * is_own, key_step(step)))
        for path, is_singular in self._naming(step, holder[step]):
            options.append((0.1, f"[{path}]") if is_singular else (0.2, f"[?# == value({path})]"))
        options += ((0.3, f"[?# == _.{name}]") for name, text in self._facts.items() if text == step)
        return sorted(options + ([(0.8, stem)] if is_own and (stem := _stem_step(step)) else []))

    def is_own(self, key: str) -> bool:
        is_slug = bool(re.search(r"[- /]", key)) and (key in self._references or key in self._facts.values())
        return bool(_SERIAL.search(key)) or is_slug or match_key(key) in self._data

    def tests(self, entry: Any, holder: Any = ()) -> Iterator[Step]:
        """Filters that hold for the entry."""
        if not isinstance(entry, dict):
            return
        scalars = ((key, value) for key, value in entry.items() if isinstance(value, str | bool))
        for key, value in islice(scalars, MAX_KEYS):
            yield from self._comparisons(entry, key, value)
        others = islice(holder.values() if isinstance(holder, dict) else holder, MAX_KEYS)
        siblings = [other.keys() for other in others if isinstance(other, dict) and other is not entry]
        rare = (key for key in entry if any(key not in other for other in siblings))
        yield from ((1.4, f"@{key_step(key)}") for key in islice(rare, MAX_KEYS))
        lacking = dict.fromkeys(key for other in siblings for key in other if key not in entry)
        yield from ((1.6, f"!@{key_step(key)}") for key in islice(lacking, MAX_KEYS))

    def _comparisons(self, entry: Any, key: str, value: str | bool) -> Iterator[Step]:
        member = f"@{key_step(key)}"
        if isinstance(value, bool):
            yield 0.8 + 0.2 * (not value), f"{member} == {str(value).lower()}"
            return
        facts = [name for name, text in self._facts.items() if text == value]
        yield from ((0.4, f"{member} == _.{name}") for name in facts)
        if len(value) > 3 and value in self._facts.get("title", "") and not facts:
            yield 1.0, f"_.title contains {member}"
        if _IDENTIFYING.search(key):
            for path, is_singular in self._naming(value, entry):
                yield 0.3, f"{member} == {path if is_singular else f'value({path})'}"
        if len(value) <= MAX_CONSTANT_LENGTH and not facts and match_key(value) not in self._data:
            risk = 0.1 if key in _KIND_KEYS else 1.2 - name_bonus(self._field, value) + 0.3 * value.count(" ")
            yield risk + 3 * any(map(str.isdigit, value)), f"{member} == {quoted(value)}"

    def _naming(self, text: str, entry: Any) -> Iterator[tuple[str, bool]]:
        """Paths to this text from outside the entry, and whether each is of fixed keys alone."""
        for keys in self._references.get(text, ())[:MAX_REFERENCES]:
            if not any(holder is entry for holder in accumulate(keys, getitem, initial=self._root)):
                steps = ((_stem_step(key) or "[*]") if _SERIAL.search(key) else key_step(key) for key in keys)
                yield "$" + "".join(steps), not any(map(_SERIAL.search, keys))

    @cached_property
    def _references(self) -> dict[str, list[list[str]]]:
        """For each text, the ways to it that pass through no list, the shortest first."""
        found: dict[str, list[list[str]]] = {}
        for pointer, text in sorted(leaves_of(self._root), key=lambda leaf: len(leaf[0])):
            keys = [step for step in pointer if isinstance(step, str)]
            if len(keys) == len(pointer) and text not in keys:
                found.setdefault(text, []).append(keys)
        return found
