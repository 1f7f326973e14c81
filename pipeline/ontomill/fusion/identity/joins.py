"""Joins entities that are spelt alike, renamed, known by an acronym, or the same in two gazetteers."""

import json
from collections import defaultdict
from collections.abc import Iterator
from functools import cache, partial
from typing import NamedTuple

from ontomill.fusion.batch import Batch
from ontomill.fusion.corrections import CALLED, Corrections
from ontomill.fusion.identity.names import (
    AS_ACRONYM,
    AS_ALIAS,
    AS_FORMER_NAME,
    AS_IDENTIFIER,
    AS_LABEL,
    AS_NEW_NAME,
)
from ontomill.fusion.index import Index, packed
from ontomill.fusion.spelling import name_key
from ontomill.fusion.terms import Term

SAME_ENTRY, SPELLING, RENAMING, ACRONYM = "gazetteers", "spelling", "renaming", "acronym"
_STRENGTH = (SAME_ENTRY, SPELLING, RENAMING, ACRONYM)
_SHORT_NAME = 4  # letters; up to here, capitals tell an acronym from a word
# Of these keys, the few that several entities share, or that a joined one has.
_CONTESTED = f"""
    SELECT tie.key FROM json_each(?) CROSS JOIN tie ON tie.key = value AND role > {AS_ALIAS} JOIN name ON name.id = name
    GROUP BY tie.key HAVING min(iri) < max(iri)
        OR max(iri IN (SELECT iri FROM joined) OR iri IN (SELECT entity FROM joined))
"""


class Name(NamedTuple):
    iri: Term
    label: str
    kind: str
    is_trusted: bool


class Link(NamedTuple):
    reason: str
    name: Name
    other: Name  # for a renaming, the new name


def update_joins(index: Index, corrections: Corrections, batch: Batch) -> None:
    """Brings into the batch every page that names an entity whose fate has changed."""
    keys: set[str] = set()
    seeds: set[Term] = set()
    for number in batch:
        rows = batch.draft(number).names
        appeared, vanished = index.share("name", number, rows)
        ties = [(key, role, row[0]) for row in appeared for key, role in json.loads(row[-1])]
        index.insert("tie", ties)
        keys.update(key for key, role, _ in ties if role != AS_ALIAS)
        for row in vanished:
            seeds.add(row[1])
            for key, role in json.loads(row[-1]):
                index.rows("DELETE FROM tie WHERE key = ? AND role = ? AND name = ?", key, role, row[0])
        for row in (*vanished, *(rows.values() if batch.is_forced else ())):
            keys.update(key for key, role in json.loads(row[-1]) if role != AS_ALIAS)
    tied = cache(partial(_tied, index))
    seeds.update(name.iri for key in index.column(_CONTESTED, packed(list(keys))) for _, name in tied(key))
    links: set[Link] = set()
    waiting, followed = list(seeds), set[str]()
    for iri in waiting:
        own = {key for ties in index.column("SELECT ties FROM name WHERE iri = ?", iri) for key, _ in json.loads(ties)}
        found = {link for key in own - followed for link in _links(key, tied(key))}
        reached = {name.iri for link in found for name in (link.name, link.other)} - seeds
        links, seeds, followed = links | found, seeds | reached, followed | own
        waiting += reached
    decided = dict(_decide(links, corrections))
    for iri in seeds:
        if index.replace("joined", "iri", iri, [(iri, *decided[iri])] if iri in decided else []):
            batch.include(index.column("SELECT page FROM name CROSS JOIN page_name ON name = +id WHERE iri = ?", iri))


def _tied(index: Index, key: str) -> list[tuple[int, Name]]:
    sql = "SELECT DISTINCT role, iri, label, kind, trusted FROM tie JOIN name ON id = name WHERE key = ? AND role > ?"
    return [(role, Name(*name)) for role, *name in index.rows(sql, key, AS_ALIAS)]


def _links(key: str, tied: list[tuple[int, Name]]) -> Iterator[Link]:
    """Among the entities that share one key."""
    groups: dict[tuple[str, int], list[Name]] = defaultdict(list)
    for role, name in sorted(tied):
        groups[name.kind, role].append(name)
    for kind in {kind for kind, _ in groups}:
        entries, labelled = groups[kind, AS_IDENTIFIER], groups[kind, AS_LABEL]
        # A user's entry that gives a built-in one's IRI takes its place.
        entries.sort(key=lambda name: (name.iri == key, "/location/geonames-" in name.iri))
        yield from (Link(SAME_ENTRY, name, entries[0]) for name in entries[1:])
        # A page that did not link a name to the gazetteer's entry of that name had its reasons.
        unlisted = [name for name in labelled if not name.is_trusted]
        for is_acronym in (True, False):
            alike = [name for name in unlisted if _is_short_acronym(name.label) == is_acronym]
            yield from (Link(SPELLING, name, alike[0]) for name in alike[1:])
        bearers = labelled if len({name.iri for name in labelled if name.is_trusted}) < 2 else unlisted
        if renamed := _only(groups[kind, AS_FORMER_NAME]):
            yield from (Link(RENAMING, name, renamed) for name in bearers)
        if renamed := _only(groups[kind, AS_NEW_NAME]):
            yield from (Link(RENAMING, renamed, name) for name in bearers)
        if spelt_out := _only(groups[kind, AS_ACRONYM]):
            yield from (Link(ACRONYM, name, spelt_out) for name in unlisted if name.label.isupper())


def _is_short_acronym(label: str) -> bool:
    return label.isupper() and len(name_key(label)) <= _SHORT_NAME


def _only(names: list[Name]) -> Name | None:
    """A name that may stand for several entities is joined to none."""
    return names[0] if len({name_key(name.label) for name in names}) == 1 else None


def _decide(links: set[Link], corrections: Corrections) -> Iterator[tuple[Term, tuple[Term, str, str]]]:
    """For each IRI that is merged away: the entity's IRI and label, and the reason."""
    groups = {name.iri: {name} for link in sorted(links) for name in (link.name, link.other)}
    reasons: dict[Term, str] = {}
    outdated = {link.name.iri for link in links if link.reason != SPELLING and link.name.iri != link.other.iri}
    for link in sorted(links, key=lambda link: (_STRENGTH.index(link.reason), link)):
        first, second = groups[link.name.iri], groups[link.other.iri]
        if first is second or any(_are_apart(one, other, link, corrections) for one in first for other in second):
            continue
        first |= second
        groups.update(dict.fromkeys((name.iri for name in second), first))
        reasons[link.name.iri] = link.reason
        reasons.setdefault(link.other.iri, link.reason)

    def rank(name: Name) -> tuple[object, ...]:
        is_chosen = any(one.name.startswith(name.label) for one in corrections.of_name(CALLED, name.label))
        accents = sum(not letter.isascii() for letter in name.label)
        looks = (name.label.isupper(), -accents, -len(name.label))
        return not is_chosen, not name.is_trusted, name.iri in outdated, *looks, name

    for iri, group in groups.items():
        if (main := min(group, key=rank)).iri != iri:
            yield iri, (main.iri, main.label, reasons[iri])


def _are_apart(one: Name, other: Name, link: Link, corrections: Corrections) -> bool:
    are_two_entries = one.is_trusted and other.is_trusted and link.reason != SAME_ENTRY
    return are_two_entries or corrections.keep_apart(one.label, other.label)
