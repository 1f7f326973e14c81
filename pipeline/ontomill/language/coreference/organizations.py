"""Gathers the names of each organization in a document: its full name, short forms and acronym."""

import re
from collections import defaultdict

from ontomill.language.coreference.national_bodies import NationalBodies
from ontomill.language.gazetteers.naming import ORGANIZATION, canonical_name, without_legal_form
from ontomill.language.linking.entries import rival_entries
from ontomill.language.linking.linker import Linker
from ontomill.language.linking.places import place_options
from ontomill.language.mentions.shapes import (
    MAX_FULL_NAMES,
    SPORTS_CLUB,
    generic_scope,
    is_acronym,
    is_acronym_of,
    organization_class,
    word_keys,
)
from ontomill.language.mentions.worksheet import Name, Worksheet
from ontomill.model.records import Entity
from ontomill.model.vocabulary import OM


class Organizations:
    def __init__(self, sheet: Worksheet, linker: Linker, places: list[Name]) -> None:
        self._sheet = sheet
        self._linker = linker
        self._national = NationalBodies(sheet, linker, places)
        self._by_keys: dict[tuple[str, ...], Entity] = {}
        self._longer: dict[tuple[str, ...], list[Name]] = defaultdict(list)
        self._full_names: list[Name] = []
        self._name_before: dict[int, Name] = {}

    def link(self, names: list[Name]) -> None:
        self._name_before = {name.stop: name for name in names}
        for name in sorted(
            names, key=lambda name: (bool(name.described_as), is_acronym(name.text), -len(_keys(name)), name.first)
        ):
            keys = _keys(name)
            if owned := self._national.of_named_country(name):
                name.entity = owned
            elif keys in self._by_keys:
                name.entity = self._by_keys[keys]
            else:
                name.entity = self._by_keys[keys] = self._entity(name)
            if len(keys) > 1:
                self._remember(name, keys)

    def _remember(self, name: Name, keys: tuple[str, ...]) -> None:
        if len(self._full_names) < MAX_FULL_NAMES:
            self._full_names.append(name)
        for part in {part for length in range(1, len(keys)) for part in (keys[:length], keys[length:])}:
            if len(self._longer[part]) < MAX_FULL_NAMES:
                self._longer[part].append(name)

    def _entity(self, name: Name) -> Entity:
        sheet = self._sheet
        if is_acronym(name.text) and (full := self._spelt_out(name)):
            return full
        if name.described_as == SPORTS_CLUB:
            return self._club_of(name)
        if namesake := self._national.abroad(name):
            return namesake
        if rivals := rival_entries(name.text, ORGANIZATION, self._linker.gazetteer, sheet.language):
            iris = set(map(self._linker.iri_of, rivals))
            if len(named := {one for one in self._by_keys.values() if one.iri in iris}) == 1:
                return named.pop()
        unqualified = re.sub(r"^(?:U\.?S\.?|U\.?K\.?) (?=.+ )", "", name.text)
        listed = (self._linker.listed(text, ORGANIZATION, sheet.language) for text in (name.text, unqualified))
        if entry := next(filter(None, listed), None):
            return self._linker.trusted(entry)
        return (
            self._in_full(name)
            or self._national.of_likely_country(name)
            or self._linker.named(name.text, ORGANIZATION, sheet.language, sheet.document)
        )

    def _spelt_out(self, acronym: Name) -> Entity | None:
        """By the name before its brackets, or by the initials of a name in the document."""
        sheet = self._sheet
        is_bracketed = sheet.beside(acronym.first, -1) == "(" and sheet.beside(acronym.stop - 1, 1) == ")"
        defined = self._name_before.get(acronym.first - 1) if is_bracketed else None
        is_listed = self._linker.listed(acronym.text, ORGANIZATION, sheet.language) is not None
        if (
            defined
            and defined.entity
            and (is_acronym_of(acronym.text, defined.text) or (not is_listed and acronym.key[0] in defined.key))
        ):
            return defined.entity
        matches = (name.entity for name in self._full_names if is_acronym_of(acronym.text, name.text))
        return None if is_listed else next(matches, None)

    def _in_full(self, short: Name) -> Entity | None:
        """The entity of a longer name: "Norvane" is "Norvane Systems", and "the Commission" the last one named."""
        if without_legal_form(short.text) != short.text:
            return None
        keys, language = _keys(short), self._sheet.language
        longer = [name for name in self._longer.get(keys, []) if self._is_short_for(short, name)]
        earlier = [name for name in longer if name.first < short.first]
        if generic_scope(short.text, language):
            return max(earlier, key=lambda name: name.first).entity if earlier else None
        is_unique = len({name.entity.iri for name in longer if name.entity}) == 1
        return longer[0].entity if is_unique else None

    def _is_short_for(self, short: Name, full: Name) -> bool:
        keys, full_keys = _keys(short), _keys(full)
        language = self._sheet.language
        if full_keys[: len(keys)] != keys:
            lead = " ".join(full.text.split()[: -len(keys)])
            is_of_a_place = bool(place_options(lead, self._linker.gazetteer, language)) or len(keys) > 1
            is_tail = is_of_a_place or keys[0].endswith("s") or bool(generic_scope(short.text, language))
            return is_tail and full_keys[-len(keys) - 1] not in ("of", "for", "and", "at", "on")
        dropped = " ".join(canonical_name(full.text, ORGANIZATION).split()[len(keys) :])
        if generic_scope(short.text, language):
            return dropped.startswith(("of ", "for "))
        entity_class = organization_class(full.text, language)
        is_kind_of_body = entity_class in (OM + "Company", OM + "EducationalOrganization", OM + "PoliticalParty")
        return is_kind_of_body or dropped in ("Group", "International")

    def _club_of(self, town: Name) -> Entity:
        """The club that the text names after this town. A town may have several, so any other is the text's own."""
        named = (entity for entity in self._by_keys.values() if town.text in entity.label)
        club = next((entity for entity in named if SPORTS_CLUB in entity.classes), None)
        return club or self._linker.recognised(town.text, ORGANIZATION, self._sheet.language, self._sheet.document)


def _keys(name: Name) -> tuple[str, ...]:
    return word_keys(canonical_name(name.text, ORGANIZATION))
