"""Puts the item that an `@id` refers to in the place of the reference."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from ontomill.wrappers.embedded.things import MAX_DEPTH, Declared, Thing, all_within

MAX_COPIED_VALUES = 50_000  # for references on one page, since items that all name each other multiply


def resolved(items: Sequence[Declared]) -> list[Declared]:
    """Copies. A reference back to an item that holds it stays a reference."""
    resolver = _Resolver(items)
    return [replace(item, thing=resolver.copy(item.thing, ())) for item in items]


class _Resolver:
    def __init__(self, items: Sequence[Declared]) -> None:
        self._budget = MAX_COPIED_VALUES
        self._known: dict[str, Thing] = {}
        for thing in (inner for item in items for inner in all_within(item.thing) if "@id" in inner):
            known = self._known.setdefault(thing["@id"], {})
            # Templates give unlike things the page's address as their id.
            if known.get("@type") in (None, thing.get("@type", known.get("@type"))):
                known |= {name: value for name, value in thing.items() if name not in known}

    def copy(self, value: Any, above: tuple[str | None, ...], is_copy: bool = False) -> Any:
        self._budget -= is_copy
        if isinstance(value, list):
            return [self.copy(entry, above, is_copy) for entry in value]
        if not isinstance(value, dict):
            return value
        identifier = value.get("@id")
        if (known := self._known.get(identifier or "")) and identifier not in above and self._fits(value, known):
            may_grow = self._budget > 0 and len(above) < MAX_DEPTH
            if may_grow and known.keys() - value.keys():
                value, is_copy = known | value, True
        return {name: self.copy(entry, (*above, identifier), is_copy) for name, entry in value.items()}

    @staticmethod
    def _fits(thing: Thing, known: Thing) -> bool:
        return all(thing.get(name) in (None, known.get(name, thing.get(name))) for name in ("@type", "name"))
