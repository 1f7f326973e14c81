"""Source lines as press monitors write them: a city, then the outlet, as in "Lisbon PUBLICO in Portuguese"."""

from collections.abc import Iterator

from ontomill.language.entities.places import CITY, place_options, regions_named
from ontomill.language.entities.reading import Reading
from ontomill.language.gazetteers.gazetteer import Gazetteer
from ontomill.language.syntax import NameSpan

_MAX_CITY_TOKENS, _MAX_LINE_TOKENS = 3, 10
_MIN_POPULATION = 200_000


def cited_outlets(reading: Reading, gazetteer: Gazetteer) -> Iterator[NameSpan]:
    """The city and the outlet of each such line, which a recogniser takes for one name."""
    tokens = reading.tokens
    for index in reading.indexes_of(reading.vocabulary & reading.words("languages").keys()):
        if reading.beside(index, -1) == "in":
            yield from _split(_run_before(index - 1, reading), reading, gazetteer)
    for line in reading.parsed.sentences:
        if 1 < len(line) <= _MAX_LINE_TOKENS and _ends_as_outlet(line[-1], reading) and tokens[line[0]].text.istitle():
            run = _run_before(line.stop, reading)
            yield from _split(run, reading, gazetteer) if run.start == line.start else ()


def _ends_as_outlet(index: int, reading: Reading) -> bool:
    word = reading.words("organization-words").get(reading.keys[index])
    return reading.tokens[index].text.isupper() or word == "NewsOrganization" or reading.keys[index] == "network"


def _run_before(stop: int, reading: Reading) -> range:
    first = stop
    while first > max(0, stop - _MAX_LINE_TOKENS) and first - 1 in reading.sentence_of[stop - 1]:
        word = reading.tokens[first - 1].text
        if not (word[0].isupper() or word == "-" or word in reading.words("name-joiners")):
            break
        first -= 1
    return range(first, stop)


def _split(run: range, reading: Reading, gazetteer: Gazetteer) -> tuple[NameSpan, ...]:
    for first in run:
        for stop in range(min(first + _MAX_CITY_TOKENS, run.stop - 1), first, -1):
            if _is_city(reading.text_of(first, stop), reading, gazetteer) and _is_outlet(stop, run.stop, reading):
                is_address = regions_named(reading.text_of(stop, run.stop), gazetteer, reading.language)
                return () if is_address else (NameSpan(first, stop, "GPE"), NameSpan(stop, run.stop, "ORG"))
    return ()


def _is_city(words: str, reading: Reading, gazetteer: Gazetteer) -> bool:
    options = () if words.isupper() else place_options(words, gazetteer, reading.language)
    return any(CITY in one.entry.classes and one.entry.population >= _MIN_POPULATION for one in options[:2])


def _is_outlet(first: int, stop: int, reading: Reading) -> bool:
    """In capitals, or a name of its own: "Times" is not, in "Tehran Times"."""
    is_own_name = stop > first + 1 and any(_ends_as_outlet(index, reading) for index in range(first, stop))
    is_masthead = reading.keys[stop - 1] in ("news", "times", "post", "herald", "journal", "press", "daily")
    return reading.text_of(first, stop).isupper() or (is_own_name and not is_masthead)
