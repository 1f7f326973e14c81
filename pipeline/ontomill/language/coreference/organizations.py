"""Gathers the names of each organization in a document: its full name, short forms and acronym."""

import re
from collections import Counter, defaultdict

from ontomill.language.gazetteers.naming import ORGANIZATION, canonical_name, without_legal_form
from ontomill.language.linking.linker import Linker
from ontomill.language.linking.places import COUNTRY, HOME_COUNTRIES, place_options
from ontomill.language.mentions.shapes import (
    MAX_FULL_NAMES,
    generic_scope,
    is_acronym,
    is_acronym_of,
    organization_class,
    word_keys,
)
from ontomill.language.mentions.worksheet import POSSESSIVES, Name, Worksheet
from ontomill.model.records import Entity
from ontomill.model.vocabulary import OM

_DOMINANT_SHARE = 0.8  # of a document's place mentions, for its country to be taken as the document's


class Organizations:
    def __init__(self, sheet: Worksheet, linker: Linker, places: list[Name]) -> None:
        self._sheet = sheet
        self._linker = linker
        self._place_before = {name.stop: name.entity for name in places if name.entity}
        self._countries = Counter(label for name in places if name.entity and (label := _country_of(name.entity)))
        self._by_keys: dict[tuple[str, ...], Entity] = {}
        self._longer: dict[tuple[str, ...], list[Name]] = defaultdict(list)
        self._full_names: list[Name] = []
        self._name_before: dict[int, Name] = {}

    def link(self, names: list[Name]) -> None:
        self._name_before = {name.stop: name for name in names}
        for name in sorted(names, key=lambda name: (is_acronym(name.text), -len(_keys(name)), name.first)):
            keys = _keys(name)
            if owned := self._of_named_country(name):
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
        unqualified = re.sub(r"^(?:U\.?S\.?|U\.?K\.?) (?=.+ )", "", name.text)
        listed = (self._linker.listed(text, ORGANIZATION, sheet.language) for text in (name.text, unqualified))
        if entry := next(filter(None, listed), None):
            return self._linker.trusted(entry)
        return (
            self._in_full(name)
            or self._of_likely_country(name)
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

    def _of_named_country(self, name: Name) -> Entity | None:
        """As in "Iraq's Foreign Ministry" and "the Iraqi Foreign Ministry"."""
        before = name.first - (self._sheet.beside(name.first, -1) in POSSESSIVES)
        place = self._place_before.get(before)
        if not place or generic_scope(name.text, self._sheet.language) != "national":
            return None
        return self._of_country(name, place.label)

    def _of_likely_country(self, name: Name) -> Entity | None:
        language = self._sheet.language
        if generic_scope(name.text, language) != "national":
            return None
        ranked = [label for label, _ in self._countries.most_common()]
        is_dominant = bool(ranked) and self._countries[ranked[0]] >= _DOMINANT_SHARE * self._countries.total()
        is_party = name.key in self._sheet.words("party-words")
        homes = [
            entry.label for code in HOME_COUNTRIES.get(language, ()) if (entry := self._linker.gazetteer.region(code))
        ]
        for country in [*ranked, *homes] if is_party else ranked[:1] if is_dominant else ranked[:3] or homes:
            if self._linker.listed(f"{name.text} ({country})", ORGANIZATION, language):
                return self._of_country(name, country)
        return self._of_country(name, ranked[0]) if is_dominant and not is_party else None

    def _of_country(self, name: Name, country: str) -> Entity:
        qualified = f"{canonical_name(name.text, ORGANIZATION)} ({country})"
        return self._linker.named(qualified, ORGANIZATION, self._sheet.language, self._sheet.document)


def _keys(name: Name) -> tuple[str, ...]:
    return word_keys(canonical_name(name.text, ORGANIZATION))


def _country_of(place: Entity) -> str | None:
    while COUNTRY not in place.classes:
        if not place.links:
            return None
        place = place.links[0][1]
    return place.label
