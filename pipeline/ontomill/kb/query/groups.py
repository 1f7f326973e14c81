"""Sets of entities that may be too large to list: each can be read bit by bit, or be asked about one entity."""

from collections.abc import Callable, Collection, Iterable, Iterator
from dataclasses import dataclass
from functools import cache

from ontomill.kb.store.store import Store
from ontomill.kb.store.terms import TYPE, Term


@dataclass(frozen=True)
class Group:
    members: Callable[[], Iterator[Term]]  # may repeat one
    has: Callable[[Term], bool]
    listed: Collection[Term] | None = None  # all of them, where they are known beforehand

    def __and__(self, other: "Group") -> "Group":
        """The one that is likely to be the smaller comes first."""
        return Group(lambda: filter(other.has, self.members()), lambda term: self.has(term) and other.has(term))


def listed_group(terms: Iterable[Term]) -> Group:
    members = set(terms)
    return Group(lambda: iter(sorted(members)), members.__contains__, members)


def subjects_with(store: Store, pairs: Collection[tuple[Term | None, Term | None]]) -> Group:
    """Whatever has one of these properties with its value. None stands for any."""
    return Group(
        lambda: (triple[0] for pair in pairs for triple in store.match((None, *pair))),
        cache(lambda term: any(any(store.match((term, *pair))) for pair in pairs)),
    )


def class_group(store: Store, classes: Iterable[Term]) -> Group:
    return subjects_with(store, [(TYPE, kind) for kind in classes])
