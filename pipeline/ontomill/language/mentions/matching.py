"""Finds the entries of gazetteers in running text."""

import re
from collections.abc import Iterator

from ontomill.language.gazetteers.entries import Use
from ontomill.language.gazetteers.gazetteer import Candidate, Gazetteer
from ontomill.language.gazetteers.words import word_key
from ontomill.language.mentions.worksheet import Name, Worksheet

MAX_NAME_TOKENS = 25
_BREAKS = re.compile(r"[,;:()\[\]\"“”/|—!?]")
_COMMA_BEFORE_SUFFIX = re.compile(r",(?= [\w.]{2,4}$)")  # "Acme, Inc."
_NEVER_NAMES = frozenset({"ADP", "AUX", "CCONJ", "DET", "PART", "PRON", "SCONJ"})
_MAX_ACRONYM_LENGTH = 4


def find_listed(sheet: Worksheet, gazetteer: Gazetteer) -> Iterator[Name]:
    """The longest entry that starts at each token. These may overlap."""
    keys, begins = [*sheet.keys, ""], gazetteer.begins_sought_name
    openers = {key: is_whole for key in sheet.vocabulary if (is_whole := begins(key)) is not None}
    firsts = [
        first
        for first in sheet.indexes_of(openers.keys())
        if openers[keys[first]] or begins(keys[first] + keys[first + 1]) is not None
    ]
    names = {first: name for first in firsts if (name := _longest(sheet, gazetteer, first))}
    yield from names.values()
    inflected = [token for token in sheet.tokens if token.pos in ("NOUN", "PROPN") and token.lemma != token.text]
    for token in inflected:
        is_candidate = begins(word_key(token.lemma)) and token.index not in names
        if is_candidate and (name := _by_lemma(sheet, gazetteer, token.index)):
            yield name


def _longest(sheet: Worksheet, gazetteer: Gazetteer, first: int) -> Name | None:
    phrase, matches = "", []
    for index in range(first, min(sheet.sentence_of[first].stop, first + MAX_NAME_TOKENS)):
        phrase += sheet.keys[index]
        if (is_whole := gazetteer.begins_sought_name(phrase)) is None:
            break
        if is_whole and sheet.keys[index]:
            matches.append((index + 1, phrase))
    for stop, key in reversed(matches):
        written = sheet.text_of(first, stop)
        if name := _accepted(sheet, first, stop, sought_candidates(gazetteer, written, key, sheet.language)):
            return name
    return None


def _by_lemma(sheet: Worksheet, gazetteer: Gazetteer, index: int) -> Name | None:
    """By the lemma: "nafty" is "nafta". English names do not inflect, and their lemmas are guesses."""
    token = sheet.tokens[index]
    if sheet.language == "en" and not token.text.islower():
        return None
    key = sheet.lemma_key(index)
    return _accepted(sheet, index, index + 1, sought_candidates(gazetteer, token.lemma, key, sheet.language))


def sought_candidates(gazetteer: Gazetteer, written: str, key: str, language: str) -> tuple[Candidate, ...]:
    candidates = gazetteer.find(key, language)
    return tuple(found for found in candidates if found.is_sought and is_spelling_of(written, found.alias.text))


def is_spelling_of(written: str, alias: str) -> bool:
    """Given equal keys: "Who" is not "WHO", "apple" is not "Apple", and "General, Motors" is no name."""
    if written == alias:
        return True
    if not set(_BREAKS.findall(_COMMA_BEFORE_SUFFIX.sub("", written))) <= set(_BREAKS.findall(alias)):
        return False
    if " " not in alias and not alias.islower() and _is_another_word(written, alias):
        return False
    letters = "".join(filter(str.isalpha, alias))
    if letters.isupper() and len(letters) <= _MAX_ACRONYM_LENGTH:
        return written.isupper()
    if written.isupper() and len(written) < _MAX_ACRONYM_LENGTH:
        return False
    return not any(map(str.isupper, alias)) or _capitals(written) >= min(2, _capitals(alias))


def _is_another_word(written: str, alias: str) -> bool:
    """Equal keys can mislead: "U.S. aid" is not "USAID", nor is "Über" "Uber"."""
    is_phrase = " " in written and alias.isalpha() and (alias.istitle() or any(map(str.islower, written.split())))
    return is_phrase or (alias.isascii() and not written[0].isascii())


def _capitals(text: str) -> int:
    return sum(not word.islower() and word.lower() != "the" for word in text.split())


def _accepted(sheet: Worksheet, first: int, stop: int, candidates: tuple[Candidate, ...]) -> Name | None:
    candidates = tuple(found for found in candidates if found.alias.use <= Use.ADJECTIVE)
    if not candidates or not any(map(str.isalpha, sheet.text_of(first, stop))):
        return None
    if stop == first + 1 and not _is_used_as_name(sheet, first, candidates[0]):
        return None
    if sheet.tokens[first].text == "the" and stop > first + 1:
        first += 1
    name = sheet.name(first, stop)
    name.listed = candidates
    return name


def _is_used_as_name(sheet: Worksheet, index: int, candidate: Candidate) -> bool:
    """A lone word may be an ordinary one: "Reading is fun", "Target the rich"."""
    token = sheet.tokens[index]
    if "." in token.text[1:-1] and token.text == candidate.alias.text:  # a model takes "orrin.ai" for anything
        return True
    if token.text.isupper() and len(token.text) > 1:
        return sheet.sentence_of[index] not in sheet.headlines or token.pos == "PROPN"
    if token.pos in _NEVER_NAMES:
        return False
    if token.text.islower() or candidate.alias.text.islower():
        is_in_a_name = token.pos == "PROPN" and token.text.istitle() and sheet.language == "en"  # "Gulf Oil"
        return token.pos != "VERB" and (candidate.is_users or not is_in_a_name or sheet.opens_sentence(index))
    if not (sheet.opens_sentence(index) or sheet.sentence_of[index] in sheet.headlines):
        return True
    is_ordinary = sheet.keys[index] in sheet.words("common-words") or sheet.keys[index] in sheet.lower_case_keys
    is_subject = token.dep.startswith("nsubj") and token.pos != "VERB"
    return index in sheet.labels or (token.pos == "PROPN" if is_ordinary else token.pos == "PROPN" or is_subject)
