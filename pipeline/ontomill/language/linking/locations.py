"""Links the place names and demonyms of a document."""

from collections import Counter
from dataclasses import replace
from itertools import pairwise

from ontomill.language.gazetteers.entries import Entry
from ontomill.language.gazetteers.naming import LOCATION
from ontomill.language.gazetteers.words import name_key, word_list
from ontomill.language.linking.linker import Linker
from ontomill.language.linking.places import (
    CITY,
    COUNTRY,
    METROPOLIS,
    PROVINCE,
    Option,
    abbreviated_region,
    choose_places,
    demonym_of,
    lies_in,
    place_options,
    place_within,
    regions_named,
)
from ontomill.language.mentions.shapes import place_class
from ontomill.language.mentions.worksheet import POSSESSIVES, Name, Worksheet
from ontomill.model.records import Entity
from ontomill.model.vocabulary import OM

_LOCATIVES = frozenset({"in", "near", "of", "from", "to", "across", "outside", "at", "nach", "aus", "en", "de", "v"})
_CITY_POPULATION = 100_000
_HINT = 1.2  # as much as naming the country


def link_locations(names: list[Name], sheet: Worksheet, linker: Linker) -> None:
    gazetteer, language = linker.gazetteer, sheet.language
    settled = _by_following_region(names, sheet, linker)
    settled |= {name: demonym_of(name, gazetteer, language) for name in names if name.form == "adjective"}
    settled |= {name: cued for name in names if name not in settled and (cued := _of_cued_class(name, sheet, linker))}
    abbreviated = {name: abbreviated_region(name, sheet, gazetteer) for name in names if name not in settled}
    settled |= {name: region for name, region in abbreviated.items() if region}
    by_key = {name.key: entry for name, entry in reversed(settled.items()) if entry}
    spellings = {name.key: name.text for name in names if name not in settled and name.key not in by_key}
    placed = {name.key for name in names if sheet.beside(name.first, -1) in _LOCATIVES}
    options = {key: place_options(text, gazetteer, language) for key, text in spellings.items()}
    options |= {key: _doubted(options[key]) for key in options.keys() - placed if gazetteer.name_parts(key)}
    counts = Counter(name.key for name in names if name.key in options)
    if hinted := list(hinted_countries(sheet, linker)):
        options |= {key: _hinted_first(its, hinted) for key, its in options.items()}
    by_key |= choose_places(options, counts, filter(None, settled.values()))
    for name in names:
        if entry := settled[name] if name in settled else by_key.get(name.key):
            name.entity = linker.trusted(entry)
        else:
            is_shared = name in settled or linker.is_shared(name.text, LOCATION, language)
            name.entity = linker.recognised(name.text, LOCATION, language, sheet.document if is_shared else "")
            name.entity = _within_its_whole(name.entity, linker, language)


def hinted_countries(sheet: Worksheet, linker: Linker) -> Counter[Entry]:
    """The countries that words other than places point to: "Republican", "Whitehall"."""
    cues = sheet.words("country-cues")
    codes = (cues[sheet.keys[index]] for index in sheet.indexes_of(cues.keys()))
    return Counter(filter(None, map(linker.gazetteer.region, codes)))


def _hinted_first(options: tuple[Option, ...], hinted: list[Entry]) -> tuple[Option, ...]:
    """Among Republicans and sheriffs, "Georgia" is the state."""
    if not options or COUNTRY not in options[0].entry.classes:
        return options
    raised = (one._replace(prior=one.prior + _HINT * any(lies_in(one.entry, c) for c in hinted)) for one in options)
    return tuple(sorted(raised, key=lambda option: -option.prior))


def _of_cued_class(name: Name, sheet: Worksheet, linker: Linker) -> Entry | None:
    """As in "the state of Washington", "New York's governor" and "the mayor of New York"."""
    cues, sentence = sheet.words("place-cues"), sheet.sentence_of[name.first]
    before = cues.get("".join(sheet.keys[max(sentence.start, name.first - 2) : name.first]), "")
    after = cues.longest(sheet.keys, name.stop + (sheet.beside(name.stop - 1, 1) in POSSESSIVES), sentence.stop)
    cue = before if before.startswith("before") else after[1] if after and after[1].startswith("after") else ""
    options = place_options(name.text, linker.gazetteer, sheet.language) if cue else ()
    wanted = PROVINCE if cue.endswith("province") else CITY
    found = next((one.entry for one in options if wanted in one.entry.classes and not one.use), None)
    return found if found and found.population >= METROPOLIS else None


def _doubted(options: tuple[Option, ...]) -> tuple[Option, ...]:
    """A small town whose name is also a surname or a word needs more support, unless the text says "in" it."""
    lowered = (one._replace(prior=one.prior - (one.entry.population < _CITY_POPULATION)) for one in options)
    return tuple(sorted(lowered, key=lambda option: -option.prior))


def _within_its_whole(place: Entity, linker: Linker, language: str) -> Entity:
    """Places a part such as "Northern Italy" in its whole."""
    part, _, rest = place.label.partition(" ")
    whole = linker.place(rest, language) if name_key(part) in word_list("directions", language) and rest else None
    if place.trusted or not whole or whole.population < METROPOLIS:
        return place
    return replace(place, links=((OM + "subRegionOf", linker.trusted(whole)),))


def _by_following_region(names: list[Name], sheet: Worksheet, linker: Linker) -> dict[Name, Entry | None]:
    """Both places of "Paris, Texas". None for a town that the gazetteers lack in the province named after it."""
    settled: dict[Name, Entry | None] = {}
    for index, (town, region) in enumerate(pairwise(names)):
        if (
            region.first != town.stop + 1
            or sheet.beside(town.stop - 1, 1) != ","
            or "adjective" in (town.form, region.form)
        ):
            continue
        listed = names[max(0, index - 1) : index + 2]
        if index and listed[0].stop + 1 == town.first and all(_is_province(name, sheet, linker) for name in listed):
            continue  # "Ohio, Mississippi, Missouri"
        if pair := place_within(town.text, region.text, linker.gazetteer, sheet.language):
            settled.setdefault(town, pair[0])
            settled[region] = pair[1]
        elif not _is_list(names[index : index + 3], sheet) and _is_unknown_town(town, region, sheet, linker):
            settled.setdefault(town, None)
        elif province := _province_around_its_namesake(town, region, sheet, linker):
            settled[region] = province
    return settled


def _province_around_its_namesake(town: Name, region: Name, sheet: Worksheet, linker: Linker) -> Entry | None:
    """After an unknown town, "New York" is the state. That is true even where the city was meant."""
    gazetteer, language = linker.gazetteer, sheet.language
    if place_options(town.text, gazetteer, language) or place_class(town.text, language):
        return None
    likeliest = [option.entry for option in place_options(region.text, gazetteer, language)[:1]]
    provinces = [entry for entry in regions_named(region.text, gazetteer, language) if PROVINCE in entry.classes]
    return next((province for province in provinces for city in likeliest if lies_in(city, province)), None)


def _is_province(name: Name, sheet: Worksheet, linker: Linker) -> bool:
    return any(PROVINCE in one.entry.classes for one in place_options(name.text, linker.gazetteer, sheet.language)[:1])


def _is_list(names: list[Name], sheet: Worksheet) -> bool:
    return (len(names) == 3 and names[2].first - names[1].stop <= 2) or sheet.beside(names[0].first, -1) == ","


def _is_unknown_town(town: Name, region: Name, sheet: Worksheet, linker: Linker) -> bool:
    regions = regions_named(region.text, linker.gazetteer, sheet.language)
    options = place_options(town.text, linker.gazetteer, sheet.language)
    is_small = bool(options) and options[0].entry.classes[0] not in (COUNTRY, PROVINCE) and options[0].prior < 6
    return is_small and bool(regions) and regions[0].classes[0] in (COUNTRY, PROVINCE)
