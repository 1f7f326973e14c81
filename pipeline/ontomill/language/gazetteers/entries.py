"""What every gazetteer format is read into."""

from collections.abc import Iterable
from enum import IntEnum
from typing import NamedTuple

from ontomill.language.gazetteers.naming import ORGANIZATION, PERSON, canonical_name

MAX_ALIAS_LENGTH = 300


class Use(IntEnum):
    """How an alias refers to its entry."""

    NAME = 0
    VARIANT = 1  # a rare, old or foreign name, which loses to another entry's own name
    ADJECTIVE = 2  # a demonym
    ABBREVIATION = 3  # counts only after a place that lies in it: "Austin, TX"
    CODE = 4  # never in a text: a GeoNames region code, by which entries name the place above them


class Alias(NamedTuple):
    text: str
    use: Use = Use.NAME
    language: str = ""  # empty: any


class Entry(NamedTuple):
    id: str  # an absolute IRI, or a path below the project's base
    label: str
    kind: str
    classes: tuple[str, ...]
    same_as: tuple[str, ...] = ()
    located_in: str = ""  # the place above, by region code, id or name
    region: str = ""  # the code of the smallest region that holds the place, or that it is: "US.TX.201"
    population: int = 0
    position: tuple[float, float] | None = None  # latitude and longitude

    @property
    def country(self) -> str:
        return self.region[:2]


Record = tuple[Entry, list[Alias]]


def with_short_forms(aliases: Iterable[Alias], kind: str) -> list[Alias]:
    """Adds each name's canonical form, so that an entry "Acme Inc." is found as "Acme" too."""
    aliases = list(aliases)
    if kind in (PERSON, ORGANIZATION):
        spellings = {alias.text for alias in aliases}
        short = [(canonical_name(alias.text, kind), alias.language) for alias in aliases if alias.use == Use.NAME]
        new = [
            (text, language) for text, language in short if text not in spellings and (kind != PERSON or " " in text)
        ]
        aliases += [Alias(text, Use.VARIANT, language) for text, language in new]
    return aliases
