"""Turns a gazetteer's entry, or a bare name, into an entity."""

from collections import Counter
from dataclasses import replace
from functools import lru_cache

from ontomill.language.gazetteers.entries import Entry, Use
from ontomill.language.gazetteers.gazetteer import Gazetteer
from ontomill.language.gazetteers.naming import (
    KIND_CLASSES,
    LOCATION,
    ORGANIZATION,
    PERSON,
    canonical_name,
    entity_path,
    short_hash,
    tidy,
)
from ontomill.language.gazetteers.words import name_key
from ontomill.language.linking.entries import built_in_twins, rival_entries
from ontomill.language.linking.places import COUNTRY, choose_places, place_options, place_within
from ontomill.language.mentions.matching import is_spelling_of
from ontomill.language.mentions.shapes import generic_scope, organization_class, place_class, word_keys
from ontomill.model.records import Entity
from ontomill.model.vocabulary import OM

MAX_HIERARCHY_DEPTH = 12
_PLACING = {LOCATION: OM + "subRegionOf", ORGANIZATION: OM + "basedIn"}


class Linker:
    def __init__(self, gazetteer: Gazetteer, base: str) -> None:
        self.gazetteer = gazetteer
        self._base = base if base.endswith(("/", "#", ":")) else f"{base}/"
        self.trusted = lru_cache(maxsize=1 << 12)(self._trusted)
        self.listed = lru_cache(maxsize=1 << 12)(self._listed)
        self._entry_at = lru_cache(maxsize=1 << 12)(gazetteer.entry)

    def _trusted(self, entry: Entry, below: tuple[str, ...] = ()) -> Entity:
        """The entry with the places above it. `below` guards against a gazetteer whose places form a loop."""
        entry = self._entry_at(entry.id) or entry
        same_as = (*entry.same_as, *map(self.iri_of, built_in_twins(entry, self.gazetteer)))
        entity = Entity(self.iri_of(entry), entry.label, entry.kind, entry.classes, trusted=True, same_as=same_as)
        path = (*below, entry.id)
        above = self._place_above(entry) if entry.located_in and len(path) < MAX_HIERARCHY_DEPTH else None
        if not above or above.id in path:
            return entity
        return replace(entity, links=((_PLACING.get(entry.kind, OM + "locatedIn"), self.trusted(above, path)),))

    def iri_of(self, entry: Entry) -> str:
        return entry.id if ":" in entry.id else self._base + entry.id

    def _place_above(self, entry: Entry) -> Entry | None:
        reference = entry.located_in
        if reference.startswith("="):
            return self.gazetteer.region(reference[1:])
        found = self._entry_at(reference)
        return found if found and found.id != entry.id else self.place(reference, "en", besides=entry.id)

    def place(self, name: str, language: str, besides: str = "") -> Entry | None:
        """The place meant by "Leeds" or "Leeds, Alabama", with no text around it."""
        town, *regions = (part.strip() for part in name.split(","))
        options = tuple(one for one in place_options(name, self.gazetteer, language) if one.entry.id != besides)
        if regions and not options:
            within = place_within(town, regions[0], self.gazetteer, language)
            return within[0] if within else None
        return choose_places({name: options}, Counter([name]), ()).get(name)

    def _listed(self, name: str, kind: str, language: str | None) -> Entry | None:
        """The entry of this kind and name, by the name as it is written or by its canonical form."""
        for spelling in dict.fromkeys([name, canonical_name(name, kind)]):
            found = [
                one
                for one in self.gazetteer.find(name_key(spelling), language)
                if one.entry.kind == kind and one.alias.use <= Use.VARIANT and is_spelling_of(spelling, one.alias.text)
            ]
            if rival_entries(spelling, kind, self.gazetteer, language):
                return None
            if found:
                best = min(found, key=lambda one: (not one.is_users, one.alias.use, one.alias.text != spelling))
                return best.entry if best.is_users else self._users_namesake(best.entry)
        return None

    def _users_namesake(self, entry: Entry) -> Entry:
        """A user's entry replaces the built-in one of the same name, and inherits its aliases."""
        found = self.gazetteer.find(name_key(canonical_name(entry.label, entry.kind)), None)
        return next((one.entry for one in found if one.is_users and one.entry.kind == entry.kind), entry)

    def named(self, name: str, kind: str, language: str, document: str) -> Entity:
        """The entity of a name by itself. A name that many bear, such as a bare surname, is the document's own."""
        name = tidy(name)
        if kind == ORGANIZATION:
            name = self.qualified(name, language)
        if entry := self.place(name, language) if kind == LOCATION else self.listed(name, kind, language):
            return self.trusted(entry)
        return self.recognised(name, kind, language, document if self.is_shared(name, kind, language) else "")

    def is_shared(self, name: str, kind: str, language: str) -> bool:
        label = canonical_name(name, kind)
        if kind != LOCATION and rival_entries(label, kind, self.gazetteer, language):
            return True
        if kind == PERSON:
            return len(word_keys(label)) == 1 and (language not in ("ja", "zh") or len(label) < 4)
        if kind == ORGANIZATION:
            is_mission = word_keys(label)[-1] in ("embassy", "consulate")  # a country has one in every capital
            return (
                is_mission
                or generic_scope(name, language) is not None
                or (len(name_key(label)) <= 2 and label.isascii())
            )
        is_street = word_keys(label)[-1] in ("street", "st", "road", "rd", "avenue", "ave")
        return kind == LOCATION and (is_street or bool(place_options(name, self.gazetteer, language)))

    def qualified(self, name: str, language: str) -> str:
        """Gives "Senate (United States)" for "US Senate" and "American Senate" alike."""
        words = name.split()
        for count in range(1, min(4, len(words))):
            rest = " ".join(words[count:])
            if generic_scope(rest, language) == "national" and not self.listed(name, ORGANIZATION, language):
                found = self.gazetteer.find(name_key("".join(words[:count]).removesuffix("'s")), language)
                if country := next((one.entry for one in found if one.entry.classes[0] == COUNTRY), None):
                    return f"{rest} ({country.label})"
        return name

    def recognised(self, name: str, kind: str, language: str, scope: str = "") -> Entity:
        """An entity that no gazetteer need know. With a `scope`, it differs from namesakes of any other scope."""
        label = canonical_name(name, kind)
        path = entity_path(kind, label)
        if scope:
            path += f"/{short_hash(scope)}"
        elif entry := self._entry_at(path):
            return self.trusted(entry)
        return Entity(self._base + path, label, kind, (_class_by_name(name, kind, language),))


def _class_by_name(name: str, kind: str, language: str) -> str:
    bare = name.partition(" (")[0]
    found = organization_class(bare, language) if kind == ORGANIZATION else None
    found = place_class(bare, language) if kind == LOCATION and " " in bare else found
    return found or KIND_CLASSES.get(kind, OM + "Entity")
