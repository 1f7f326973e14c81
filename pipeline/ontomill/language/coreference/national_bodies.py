"""Tells apart the parties and bodies that many countries have: the Senate, Labour, the Ministry of Health."""

from collections import Counter
from functools import cached_property

from ontomill.language.gazetteers.naming import ORGANIZATION, canonical_name
from ontomill.language.linking.linker import Linker
from ontomill.language.linking.locations import hinted_countries
from ontomill.language.linking.places import COUNTRY, HOME_COUNTRIES
from ontomill.language.mentions.shapes import generic_scope
from ontomill.language.mentions.worksheet import POSSESSIVES, Name, Worksheet
from ontomill.model.records import Entity

_DOMINANT_SHARE = 0.8  # of a document's place mentions, for its country to be taken as the document's
_RIVAL_SHARE = 0.5  # of the mentions of the most named country, for another to be considered
_REGIONAL = ("state", "provincial", "regional")  # "the state Senate"


class NationalBodies:
    def __init__(self, sheet: Worksheet, linker: Linker, places: list[Name]) -> None:
        self._sheet = sheet
        self._linker = linker
        self._place_before = {name.stop: name.entity for name in places if name.entity}
        self._named = Counter(label for name in places if name.entity and (label := _country_of(name.entity)))

    @cached_property
    def _countries(self) -> Counter[str]:
        hinted = hinted_countries(self._sheet, self._linker)
        return self._named + Counter({entry.label: count for entry, count in hinted.items()})

    @cached_property
    def _dominant(self) -> str | None:
        top = self._named.most_common(1)
        return top[0][0] if top and top[0][1] >= _DOMINANT_SHARE * self._named.total() else None

    def of_named_country(self, name: Name) -> Entity | None:
        """As in "Iraq's Foreign Ministry" and "the Iraqi Foreign Ministry"."""
        place = self._place_before.get(name.first - (self._sheet.beside(name.first, -1) in POSSESSIVES))
        if not place:
            return None
        if name.key in self._sheet.words("party-words") and (country := _country_of(place)):
            return self._of_country(name, country) if country == place.label or self._is_listed(name, country) else None
        if home := self._home_of(name):
            return self._of_country(name, place.label) if _country_of(place) not in (home, None) else None
        return (
            self._of_country(name, place.label)
            if generic_scope(name.text, self._sheet.language) == "national"
            else None
        )

    def abroad(self, name: Name) -> Entity | None:
        """A listed body's name, in a text that is about another country and never names the body's own."""
        home, country = self._home_of(name), self._dominant
        if not home or not country or self._countries[home] or self._named[country] < 2:
            return None
        own = self._linker.recognised(name.text, ORGANIZATION, self._sheet.language, self._sheet.document)
        return self._of_country(name, country) if self._is_listed(name, country) else own

    def of_likely_country(self, name: Name) -> Entity | None:
        language = self._sheet.language
        if generic_scope(name.text, language) != "national" or self._sheet.beside(name.first, -1) in _REGIONAL:
            return None
        ranked = self._countries.most_common()
        homes = [one.label for code in HOME_COUNTRIES.get(language, ()) if (one := self._linker.gazetteer.region(code))]
        if is_party := name.key in self._sheet.words("party-words"):
            is_abroad = self._dominant is not None and self._named[self._dominant] > 1
            likely = [label for label, _ in ranked] + ([] if is_abroad else homes)
        elif self._dominant:
            likely = [self._dominant]
        else:
            likely = [label for label, count in ranked if count >= _RIVAL_SHARE * ranked[0][1]] or homes
        country = next(
            (label for label in likely if self._is_listed(name, label)), None if is_party else self._dominant
        )
        return self._of_country(name, country) if country else None

    def _home_of(self, name: Name) -> str | None:
        """The country of the built-in body of this name, where other countries have one too."""
        code = self._sheet.words("national-bodies").get(name.key)
        is_users = any(found.is_users for found in name.listed)
        return country.label if code and not is_users and (country := self._linker.gazetteer.region(code)) else None

    def _is_listed(self, name: Name, country: str) -> bool:
        return self._linker.listed(f"{name.text} ({country})", ORGANIZATION, self._sheet.language) is not None

    def _of_country(self, name: Name, country: str) -> Entity:
        qualified = f"{canonical_name(name.text, ORGANIZATION)} ({country})"
        return self._linker.named(qualified, ORGANIZATION, self._sheet.language, self._sheet.document)


def _country_of(place: Entity) -> str | None:
    while COUNTRY not in place.classes:
        if not place.links:
            return None
        place = place.links[0][1]
    return place.label
