"""A bound on what is read for one answer, so that a page takes no longer as the knowledge base grows."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import TypeVar

Taken = TypeVar("Taken")


@dataclass
class Effort:
    """For one answer. Whoever sets a bound must look at `is_cut` afterwards, and tell the user."""

    most: int | None = None
    is_cut: bool = False  # the answer rests on a part of what there is

    def take(self, items: Iterable[Taken]) -> Iterator[Taken]:
        for number, item in enumerate(items):
            if number == self.most:
                self.is_cut = True
                return
            yield item


def distinct(items: Iterable[Taken]) -> Iterator[Taken]:
    """Reads no further than it is asked to."""
    seen = set()
    for item in items:
        if item not in seen:
            seen.add(item)
            yield item
