"""Chooses among places of one name: by the other places in the document, then by size."""

import math
import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping
from functools import lru_cache
from typing import NamedTuple

from ontomill.language.gazetteers.entries import Entry, Use
from ontomill.language.gazetteers.gazetteer import Candidate, Gazetteer
from ontomill.language.gazetteers.naming import LOCATION
from ontomill.language.gazetteers.words import cached_by_word_lists, name_key, word_list
from ontomill.language.mentions.matching import is_spelling_of
from ontomill.language.mentions.worksheet import Name, Worksheet
from ontomill.model.vocabulary import OM

MAX_CONTEXT_PLACES = 30  # the most often named places of a document, which speak for or against the others
METROPOLIS = 500_000  # inhabitants of a place that readers know without being told where it lies
COUNTRY, PROVINCE, COUNTY, CITY = (OM + name for name in ("Country", "Province", "County", "City"))
HOME_COUNTRIES = {"en": ("US", "GB", "CA", "AU", "IE", "NZ"), "de": ("DE", "AT", "CH"), "es": ("ES",), "ja": ("JP",)}

# Scores are powers of ten: a point is worth a tenfold population.
_CLASS_BONUS = {OM + "Continent": 3.0, COUNTRY: 1.5, COUNTY: -1.0}
_USERS_BONUS, _LISTED_BONUS, _HOME_BONUS, _VARIANT_PENALTY = 20.0, 6.0, 0.5, 1.5
_INSIDE = (1.2, 2.5, 3.0)  # a named country, province or county
_BESIDE = (0.6, 1.6, 2.6)  # a place in the same country, province or county
_NEAR_KM, _NEAR = 100, 2.2
_FURTHER_SUPPORT, _MAX_SUPPORT = 0.35, 4.5
_CONVINCING, _MIN_LEAD = 4.3, 0.15  # below these a name is left unresolved
_CERTAIN = 5.5  # below this, a place whose name is an ordinary word needs support
_ROUNDS = 2
_KNOWN_TOWN = 5000  # inhabitants
_GERMAN_ENDING = re.compile(r"(?<=sch)e[mnrs]?$")


class Option(NamedTuple):
    entry: Entry
    use: Use
    prior: float


@cached_by_word_lists
def place_options(name: str, gazetteer: Gazetteer, language: str) -> tuple[Option, ...]:
    """The places of this name, the likeliest first."""
    best: dict[str, Option] = {}
    proper, _, last = name.rpartition(" ")
    if proper and last in word_list("place-words", language):  # "Logar province"
        name = f"{proper} {last.title()}"
    for found in gazetteer.find(name_key(name), language):
        if found.entry.kind == LOCATION and found.alias.use <= Use.VARIANT and is_spelling_of(name, found.alias.text):
            best.setdefault(found.entry.id, Option(found.entry, found.alias.use, _prior(found, language)))
    options = [_behind_its_city(option, best.values()) for option in best.values()]
    return tuple(sorted(options, key=lambda option: -option.prior))


def _prior(found: Candidate, language: str) -> float:
    entry = found.entry
    prior = math.log10(entry.population + 300) + _CLASS_BONUS.get(entry.classes[0], 0)
    if entry.classes[0] == COUNTY and (entry.country == "GB" or found.alias.text.endswith(("County", "Parish"))):
        prior -= _CLASS_BONUS[COUNTY]
    if found.alias.use == Use.VARIANT:
        is_translation = language != "en" or entry.classes[0] == PROVINCE
        prior -= _VARIANT_PENALTY / 3 if is_translation else _VARIANT_PENALTY
    key = name_key(found.alias.text)
    if key in word_list("directions", language) or (key in word_list("common-words", language) and prior < _CERTAIN):
        prior = min(prior, _CONVINCING) - 1
    if found.is_sought:
        prior += _USERS_BONUS if found.is_users else _LISTED_BONUS
    return prior + (_HOME_BONUS if entry.country in HOME_COUNTRIES.get(language, ()) else 0)


def _behind_its_city(option: Option, others: Iterable[Option]) -> Option:
    """A region that shares its name with a city of its own, or with its country's metropolis, is rarely meant."""
    region = option.entry
    if region.classes[0] not in (PROVINCE, COUNTY):
        return option
    cities = [
        other.prior
        for other in others
        if other.entry.classes[0] == CITY
        and (
            (lies_in(other.entry, region) and other.entry.population > region.population / 40)
            or (other.entry.country == region.country and other.entry.population > METROPOLIS and not other.use)
        )
    ]
    if not cities:
        return option
    if region.country in ("CA", "PS") and region.classes[0] == PROVINCE:  # Quebec and Gaza are the regions
        return option._replace(prior=max(option.prior, max(cities) + 1.5))
    return option._replace(prior=min(option.prior, max(cities) - 1.5))


def lies_in(place: Entry, region: Entry) -> bool:
    is_region = region.classes[0] in (COUNTRY, PROVINCE, COUNTY) and bool(region.region)
    return is_region and place.id != region.id and f"{place.region}.".startswith(f"{region.region}.")


@lru_cache(maxsize=1 << 12)
def regions_named(name: str, gazetteer: Gazetteer, language: str) -> list[Entry]:
    """The countries, provinces and counties that these words name or abbreviate."""
    return [
        found.entry
        for found in gazetteer.find(name_key(name), language)
        if found.entry.classes[0] in (COUNTRY, PROVINCE, COUNTY)
        and found.alias.use != Use.ADJECTIVE
        and is_spelling_of(name, found.alias.text)
    ]


def place_within(name: str, region_name: str, gazetteer: Gazetteer, language: str) -> tuple[Entry, Entry] | None:
    """The place and the region meant by "Paris, Texas"."""
    regions = regions_named(region_name, gazetteer, language)
    options = place_options(name, gazetteer, language) if regions else ()
    return next(((one.entry, region) for one in options for region in regions if lies_in(one.entry, region)), None)


def is_region_after(sheet: Worksheet, comma: int, gazetteer: Gazetteer, town: str | None = None) -> bool:
    """Whether a comma stands here between a town and a region that it lies in."""
    if comma >= len(sheet.tokens) or sheet.tokens[comma].text != ",":
        return False
    sentence = sheet.sentence_of[comma]
    if not sheet.beside(comma, 1)[:1].isupper():
        return False
    firsts = [first for first in (comma - 1, comma - 2, comma - 3) if first in sentence]
    towns = [town] if town else [sheet.text_of(first, comma) for first in firsts]
    regions = [sheet.text_of(comma + 1, stop) for stop in (comma + 2, comma + 3) if stop <= sentence.stop]
    return any(place_within(name, region, gazetteer, sheet.language) for region in regions for name in towns)


def abbreviated_region(name: Name, sheet: Worksheet, gazetteer: Gazetteer) -> Entry | None:
    """The province of the "Md." in "Tarrow Airfield, Md.", whether or not the place before it is known."""
    if not name.text.endswith(".") or sheet.beside(name.first, -1) != "," or not sheet.beside(name.first, -2).istitle():
        return None
    regions = regions_named(name.text, gazetteer, sheet.language)
    is_after_place = sheet.labels.get(name.first - 2) != "PERSON" or sheet.labels.get(name.first) == "GPE"
    return next((region for region in regions if PROVINCE in region.classes and is_after_place), None)


def demonym_of(name: Name, gazetteer: Gazetteer, language: str) -> Entry | None:
    """The place of a demonym, in the singular or the plural."""
    is_plural = name.key.endswith("ans") or (name.key.endswith("s") and not gazetteer.find(name.key, language))
    keys = [name.key, name.key[:-1]] if is_plural else [name.key]
    if language == "de" and name.text[0].islower():  # the lemmatizer leaves rare adjectives inflected
        keys.append(_GERMAN_ENDING.sub("", name.key))
    found = (one for key in keys for one in gazetteer.find(key, language) if one.alias.use == Use.ADJECTIVE)
    entry = next((one.entry for one in found), None)
    return entry or (_german_town(name.text, gazetteer) if language == "de" and name.label == "NORP" else None)


def _german_town(adjective: str, gazetteer: Gazetteer) -> Entry | None:
    """Of "Kasseler", "Bremer" and "Münchner"."""
    if not (adjective.endswith("er") and adjective.istitle()):
        return None
    stem = adjective[:-2]
    for town in (stem, f"{stem}en", f"{stem}e", f"{stem[:-1]}e{stem[-1:]}"):
        for option in place_options(town, gazetteer, "de")[:1]:
            if option.entry.country in HOME_COUNTRIES["de"] and option.entry.population >= _KNOWN_TOWN:
                return option.entry
    return None


def choose_places(
    options: Mapping[str, tuple[Option, ...]], counts: Counter[str], settled: Iterable[Entry]
) -> dict[str, Entry]:
    """A place for each name that has a convincing one. `settled` are the places known by other means."""
    voters = [name for name, _ in counts.most_common() if options[name]][:MAX_CONTEXT_PLACES]
    certain = [[(entry, 1.0)] for entry in list(dict.fromkeys(settled))[:MAX_CONTEXT_PLACES]]
    scores = {name: [option.prior for option in its] for name, its in options.items() if its}
    for _ in range(_ROUNDS):
        beliefs = {name: _beliefs(options[name], scores[name]) for name in voters}
        for name in scores:
            context = [*certain, *(belief for other, belief in beliefs.items() if other != name)]
            scores[name] = _supported(options[name], context)
    chosen = {name: _winner(options[name], its) for name, its in scores.items()}
    return {name: entry for name, entry in chosen.items() if entry}


def _supported(options: tuple[Option, ...], context: list[list[tuple[Entry, float]]]) -> list[float]:
    """Each option's prior with its support. Options that cannot win, or cannot lose, need none worked out."""
    floor = options[0].prior - _MAX_SUPPORT
    if options[0].prior >= _CONVINCING and all(option.prior < floor for option in options[1:]):
        return [option.prior for option in options]
    by_country: dict[str, list[list[tuple[Entry, float]]]] = defaultdict(list)
    for belief in context:
        for country in {entry.country for entry, _ in belief}:
            by_country[country].append(belief)
    return [
        option.prior + (_support(option.entry, by_country[option.entry.country]) if option.prior >= floor else 0)
        for option in options
    ]


def _beliefs(options: tuple[Option, ...], scores: list[float]) -> list[tuple[Entry, float]]:
    """The leading options, with their probabilities. Small places count less: they may be something else."""
    odds = [10 ** (score - max(scores)) for score in scores]
    total = sum(odds) + 10 ** (3 - max(scores))
    return [(option.entry, odd / total) for option, odd in zip(options, odds, strict=True) if odd / total > 0.1]


def _support(entry: Entry, context: list[list[tuple[Entry, float]]]) -> float:
    ties = [tie for belief in context if (tie := sum(share * _tie(entry, other) for other, share in belief))]
    return min(_MAX_SUPPORT, max(ties) + _FURTHER_SUPPORT * (sum(ties) - max(ties))) if ties else 0


def _tie(entry: Entry, other: Entry) -> float:
    if entry.region[:2] != other.region[:2] or not entry.region:
        return 0
    if entry.id == other.id:
        return _INSIDE[-1]
    if lies_in(entry, other):
        return _INSIDE[other.region.count(".")]
    if lies_in(other, entry):
        return _INSIDE[entry.region.count(".")] / 2
    shared = 0
    for own, others in zip(entry.region.split(".")[1:], other.region.split(".")[1:], strict=False):
        if own != others:
            break
        shared += 1
    if entry.classes[0] == other.classes[0] == PROVINCE:
        return _BESIDE[1]
    is_near = PROVINCE not in (entry.classes[0], other.classes[0]) and _kilometres(entry, other) < _NEAR_KM
    return max(_BESIDE[shared], _NEAR if is_near else 0)


def _kilometres(first: Entry, second: Entry) -> float:
    """As on a flat map, which is near enough over short distances."""
    if not first.position or not second.position:
        return math.inf
    east = (first.position[1] - second.position[1]) * math.cos(math.radians(first.position[0]))
    return 111 * math.hypot(first.position[0] - second.position[0], east)


def _winner(options: tuple[Option, ...], scores: list[float]) -> Entry | None:
    (best, index), *rest = sorted(((score, -index) for index, score in enumerate(scores)), reverse=True)
    entry = options[-index].entry
    rivals = [score for score, other in rest if options[-other].entry.region[:5] != entry.region[:5]]
    is_clear = not rivals or best - rivals[0] >= _MIN_LEAD or entry.population >= METROPOLIS
    return entry if best >= _CONVINCING and is_clear else None
