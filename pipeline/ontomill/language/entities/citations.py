"""Source lines as press monitors write them: a city, then the outlet, as in "Lisbon PUBLICO in Portuguese"."""

from collections.abc import Iterator

from ontomill.language.entities.places import CITY, place_options, regions_named
from ontomill.language.entities.reading import Name, Reading
from ontomill.language.gazetteers.gazetteer import Gazetteer
from ontomill.language.gazetteers.naming import LOCATION, ORGANIZATION
from ontomill.vocabulary import OM

_MAX_CITY_TOKENS, _MAX_LINE_TOKENS = 3, 10
_MIN_POPULATION = 200_000
_MIN_OUTLET_LETTERS, _MAX_OUTLET_DIGITS = 3, 2


def cited_outlets(reading: Reading, gazetteer: Gazetteer) -> Iterator[Name]:
    """The city and the outlet of each such line, which a recogniser takes for one name. Their kinds are settled."""
    tokens = reading.tokens
    for index in reading.indexes_of(reading.vocabulary & reading.words("languages").keys()):
        if reading.beside(index, -1) == "in":
            yield from _split(_run_before(index - 1, reading), reading, gazetteer)
    for line in reading.parsed.sentences:
        if 1 < len(line) <= _MAX_LINE_TOKENS and tokens[line[-1]].text[0].isupper() and tokens[line[0]].text.istitle():
            names = _split(run, reading, gazetteer) if (run := _run_before(line.stop, reading)) == line else ()
            yield from names if names and names[0].first == line.start else ()


def _is_outlet_word(index: int, reading: Reading) -> bool:
    word = reading.words("organization-words").get(reading.keys[index])
    is_acronym = len(reading.keys[index]) >= _MIN_OUTLET_LETTERS and reading.tokens[index].text.isupper()
    return is_acronym or word == "NewsOrganization" or reading.keys[index] == "network"


def _run_before(stop: int, reading: Reading) -> range:
    first = stop
    while first > max(0, stop - _MAX_LINE_TOKENS) and first - 1 in reading.sentence_of[stop - 1]:
        word = reading.tokens[first - 1].text
        is_code = sum(map(str.isdigit, word)) > _MAX_OUTLET_DIGITS
        if is_code or not (word[0].isupper() or word == "-" or word in reading.words("name-joiners")):
            break
        first -= 1
    return range(first, stop)


def _split(run: range, reading: Reading, gazetteer: Gazetteer) -> tuple[Name, ...]:
    for first in run:
        for stop in range(min(first + _MAX_CITY_TOKENS, run.stop - 1), first, -1):
            if _is_city(reading.text_of(first, stop), reading, gazetteer) and _is_outlet(stop, run.stop, reading):
                city, outlet = reading.name(first, stop, "GPE"), reading.name(stop, run.stop, "ORG")
                city.kind, outlet.kind, outlet.described_as = LOCATION, ORGANIZATION, OM + "NewsOrganization"
                return () if regions_named(outlet.text, gazetteer, reading.language) else (city, outlet)
    return ()


def _is_city(words: str, reading: Reading, gazetteer: Gazetteer) -> bool:
    options = () if words.isupper() else place_options(words, gazetteer, reading.language)
    return any(CITY in one.entry.classes and one.entry.population >= _MIN_POPULATION for one in options[:2])


def _is_outlet(first: int, stop: int, reading: Reading) -> bool:
    """In capitals, or a name of its own: "Times" is not, in "Tehran Times"."""
    key = "".join(reading.keys[first:stop])
    if len(key) < _MIN_OUTLET_LETTERS or key in reading.words("not-names") or key in reading.words("legal-forms"):
        return False
    is_own_name = stop > first + 1 and any(_is_outlet_word(index, reading) for index in range(first, stop))
    is_masthead = reading.keys[stop - 1] in ("news", "times", "post", "herald", "journal", "press", "daily")
    return reading.text_of(first, stop).isupper() or (is_own_name and not is_masthead)
