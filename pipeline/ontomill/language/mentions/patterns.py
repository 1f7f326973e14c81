"""English names that a model cuts short or passes over, and that their shape gives away."""

from collections.abc import Iterator

from ontomill.language.gazetteers.gazetteer import Gazetteer
from ontomill.language.gazetteers.words import name_key
from ontomill.language.linking.places import is_region_after, place_options
from ontomill.language.mentions.matching import MAX_NAME_TOKENS
from ontomill.language.mentions.positions import is_field_word
from ontomill.language.mentions.worksheet import Name, Worksheet
from ontomill.language.syntax import NameSpan

_LIST_MARKS = ([","], ["and"], ["&"], [",", "and"], ["and", "the"])


def bodies_with_fields(sheet: Worksheet, gazetteer: Gazetteer) -> Iterator[NameSpan]:
    """Such as "Department of Culture, Media and Sport" and "Halden Institute for the Study of Ageing"."""
    for head in sheet.indexes_of(sheet.words("body-words").keys()):
        if not sheet.tokens[head].text.istitle() or sheet.beside(head, 1) not in ("of", "for", "on"):
            continue
        if sheet.sentence_of[head] not in sheet.headlines and (stop := _fields_stop(sheet, gazetteer, head + 2)):
            spans = (span for span in sheet.parsed.names if span.first <= head < span.stop and span.label == "ORG")
            first = next((span.first + (sheet.keys[span.first] == "the") for span in spans), head)
            while first < head and not all(token.text[0].isupper() for token in sheet.tokens[first:head]):
                first += 1
            yield NameSpan(first, stop, "ORG")


def _fields_stop(sheet: Worksheet, gazetteer: Gazetteer, first: int) -> int | None:
    """The end of a list of fields, or None for a single one. After a comma, a list counts once its "and" has come."""
    limit = min(sheet.sentence_of[first - 1].stop, first + MAX_NAME_TOKENS)
    first += sheet.beside(first - 1, 1) == "the"
    at, stop = _run_stop(sheet, first, limit), None
    if at == first or place_options(sheet.text_of(first, at), gazetteer, sheet.language):
        return None
    while True:
        following = [token.text for token in sheet.tokens[at : min(at + 2, limit)]]
        marks = next((marks for marks in (following, following[:1]) if marks in (*_LIST_MARKS, ["of"])), [])
        start = at + len(marks)
        at = _run_stop(sheet, start, limit)
        is_field = all(is_field_word(sheet, index) for index in range(start, at))
        if not marks or at == start or not (is_field or (marks == ["of"] and sheet.keys[start - 2] == "study")):
            return stop
        stop = stop if marks == [","] else at


def _run_stop(sheet: Worksheet, first: int, limit: int) -> int:
    """Of the capitalised words from here on, up to a position or a person."""
    stop = first
    while stop < limit and sheet.tokens[stop].text.istitle() and sheet.keys[stop] != "the":
        is_person = sheet.labels.get(stop) == "PERSON" or sheet.keys[stop] in sheet.words("positions")
        if is_person and not is_field_word(sheet, stop):
            break
        stop += 1
    return stop


def state_codes(sheet: Worksheet, gazetteer: Gazetteer) -> Iterator[NameSpan]:
    """A code that is also a word, after a town that lies there: "Salem, OR"."""
    for index in sheet.indexes_of({"in", "or", "me", "hi", "ok", "oh", "on", "id", "co", "la", "ma", "pa", "de", "al"}):
        is_code = sheet.tokens[index].text.isupper() and not sheet.beside(index, 1).isupper()
        if is_code and sheet.beside(index, -1) == "," and is_region_after(sheet, index - 1, gazetteer):
            yield NameSpan(index, index + 1, "GPE")


def party_initials(sheet: Worksheet) -> Iterator[Name]:
    """The "D" of "Helen Marsh, D-Ohio" and "Helen Marsh (D-Ohio)". A bare "(R)" may be the right of a picture."""
    initials = sheet.words("party-initials")
    for index in sheet.indexes_of(initials.keys()):
        marks = sheet.beside(index, -1), sheet.beside(index, 1)
        is_label = marks in ((",", "-"), ("(", "-")) and sheet.tokens[index].text.isupper()
        if is_label and sheet.labels.get(index - 2) == "PERSON":
            party = initials[sheet.keys[index]]
            yield Name(index, index + 1, party, name_key(party), "NORP")
