"""Which of a project's corrections can bear on a page, so that a new one leaves the other pages alone.

A page is remembered by hashes of the names and values in it. The test errs towards processing a page again.
"""

import zlib
from array import array
from collections import defaultdict
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from ontomill.language.corrections import is_document
from ontomill.language.gazetteers.naming import KIND_CLASSES, canonical_name
from ontomill.language.gazetteers.words import BUILT_IN, WordLists, word_key
from ontomill.model.project import EntityName, Project
from ontomill.model.records import Annotation, Entity


class _Concern(NamedTuple):
    correction: str  # all that its effect depends on
    document: str | None
    second_name: frozenset[int]  # empty: none is needed


class Concerns:
    """`apart` and the corrections of events are fusion's, and concern no page."""

    def __init__(self, project: Project) -> None:
        self._lists = {BUILT_IN, WordLists.of(project)}
        self._by_key: dict[int, list[_Concern]] = defaultdict(list)
        corrections = project.corrections
        heads: dict[str, list[str]] = defaultdict(list)  # a rejection also holds for what its names are merged into
        for named in corrections.separate:
            self._add(self._keys([named.name]), _Concern(f"separate {named!r}", named.document, frozenset()))
        for group in corrections.merge:
            for named in group:
                heads[named.name].append(group[0].name)
                self._add(self._keys([named.name]), _Concern(f"{named!r} is {group[0]!r}", named.document, frozenset()))
        for rejection in corrections.reject:
            first, second = ([one.name, *heads[one.name]] for one in (rejection.subject, rejection.object))
            keys = frozenset() if _may_be_respelt(rejection.object) else self._keys(second)
            self._add(self._keys(first), _Concern(f"{rejection!r} {first} {second}", rejection.document, keys))

    def names_in(self, annotation: Annotation | None, others: Iterable[Entity | str]) -> bytes:
        """What is remembered of a page. `others` are the entities and values of its fields and claims."""
        named = {*others, *_mentioned(annotation)} if annotation else set(others)
        keys = {_key(one) for one in named if isinstance(one, str)}
        for entity in (one for one in named if isinstance(one, Entity)):
            keys |= self._keys([entity.label, *entity.aliases], [entity.kind])
        return array("I", sorted(keys)).tobytes()

    def of(self, names: bytes, document: str) -> list[str]:
        """In the project's order for each name, since the first correction that applies wins."""
        keys = set(array("I", names)) if self._by_key else set()
        return [
            concern.correction
            for key in sorted(keys & self._by_key.keys())
            for concern in self._by_key[key]
            if (not concern.second_name or concern.second_name & keys) and is_document(concern.document, document)
        ]

    def _add(self, keys: Iterable[int], concern: _Concern) -> None:
        for key in keys:
            self._by_key[key].append(concern)

    def _keys(self, names: list[str], kinds: Iterable[str] = KIND_CLASSES) -> frozenset[int]:
        spellings = set(names)
        for lists in self._lists:
            with lists.in_use():
                spellings.update(canonical_name(name, kind) for name in names for kind in kinds)
        return frozenset(map(_key, spellings))


def _mentioned(annotation: Annotation) -> Iterator[Entity | str]:
    for mention in annotation.mentions:
        yield annotation.text[mention.start : mention.end]
        yield mention.entity or str(mention.value)


def _may_be_respelt(value: EntityName) -> bool:
    """A number or a time has many spellings."""
    return any(map(str.isdigit, value.name))


def _key(name: str) -> int:
    return zlib.crc32(word_key(name).encode(errors="replace"))
