"""Signs that capitalised words name no person, organization or place, whatever the model says."""

import re

from ontomill.language.gazetteers.gazetteer import Gazetteer
from ontomill.language.linking.places import place_options
from ontomill.language.mentions.kinds.features import is_ordinary_word
from ontomill.language.mentions.shapes import (
    generic_scope,
    is_acronym,
    organization_class,
    place_class,
    word_keys,
)
from ontomill.language.mentions.worksheet import Name, Worksheet
from ontomill.model.vocabulary import OM

_NOT_A_NAME = re.compile(r"[@=<>{}_\\]|://|www\.|^#|\d{5}|^[\W\d]*$|^\W?[A-Za-z]\.?$|^(?:Group|Series|Class) \w$")


def is_malformed(name: Name) -> bool:
    """An address, a handle, a code or a lone letter."""
    return not name.listed and (name.text.islower() or _NOT_A_NAME.search(name.text) is not None)


def is_never_a_name(name: Name, sheet: Worksheet) -> bool:
    """A listed word ("GDP", "iPhones", "iPhone 15"), or an acronym that stands for ordinary words."""
    never, keys = sheet.words("not-names"), word_keys(name.text)
    if name.key in never or (name.key[:-1] in never and name.text.endswith("s") and not name.text.istitle()):
        return True
    if name.key in sheet.words("name-fragments") or name.key in sheet.words("legal-forms"):
        return True
    if len(keys) > 1 and keys[0] in never and (keys[1].isdigit() or name.text[0].islower()):
        return True
    return is_acronym(name.text) and _stands_for_ordinary_words(name, sheet)


def _stands_for_ordinary_words(acronym: Name, sheet: Worksheet) -> bool:
    """As in "Robotic process automation (RPA)" and "FIRE (financial independence, retire early)"."""
    length = len(acronym.key)
    if sheet.beside(acronym.first, -1) == "(":
        phrase = sheet.tokens[max(0, acronym.first - 1 - length) : acronym.first - 1]
    elif sheet.beside(acronym.stop - 1, 1) == "(":
        phrase = [token for token in sheet.tokens[acronym.stop + 1 : acronym.stop + 2 * length] if token.text != ","]
    else:
        return False
    initials = "".join(token.text[0] for token in phrase[:length])
    return initials[:1].lower() + initials[1:] == acronym.key


def names_a_thing(name: Name, sheet: Worksheet, gazetteer: Gazetteer) -> bool:
    """Such as "Clean Water Act", "Apple Pencil", or two letters that nothing explains."""
    language, keys = sheet.language, word_keys(name.text)
    if not name.listed and len(name.key) <= 2:
        return language == "en" and not place_options(name.text, gazetteer, language)
    if len(keys) < 2 or organization_class(name.text, language) or place_class(name.text, language):
        return False
    if keys[0] in sheet.words("given-names") and (len(keys) == 2 or "surname" in gazetteer.name_parts(keys[-1])):
        return False
    if keys[-1] in sheet.words("thing-words") or keys[-1].removesuffix("s") in sheet.words("thing-words"):
        return True
    is_branded = any(OM + "Company" in found.entry.classes for found in gazetteer.find(keys[0], language))
    return is_branded and not place_options(name.text.split()[-1], gazetteer, language)


def has_other_cause_for_capitals(name: Name, sheet: Worksheet, gazetteer: Gazetteer) -> bool:
    """Ordinary words in a heading or at the start of a sentence, or a German noun."""
    keys, sentence = sheet.keys[name.first : name.stop], sheet.sentence_of[name.first]
    is_heading = sentence in sheet.headlines or len(sentence) == len(keys)
    if is_heading and len(sheet.parsed.sentences) > 1:
        return len(keys) > 1 or keys[0] in sheet.lower_case_keys
    has_proper_noun = any(token.pos == "PROPN" for token in sheet.tokens[name.first : name.stop])
    if sheet.language != "en":
        return not has_proper_noun and not organization_class(name.text, sheet.language)
    if len(keys) > 1:
        return False
    if is_acronym(name.text):
        return sheet.beside(name.first, -1) in ("a", "an") and sheet.tokens[name.first].dep != "compound"
    if keys[0] in sheet.words("place-words"):
        return True
    if not is_ordinary_word(keys[0], sheet, gazetteer) or generic_scope(name.text, sheet.language):
        return False
    is_also_name = bool(gazetteer.name_parts(keys[0]) - {"word"}) or bool(name.listed)
    return (
        sheet.opens_sentence(name.first)
        or not has_proper_noun
        or (keys[0] in sheet.lower_case_keys and not is_also_name)
    )
