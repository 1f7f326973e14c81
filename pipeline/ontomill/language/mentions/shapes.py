"""What the words of a name say about the thing that it names."""

import re
from functools import lru_cache

from ontomill.language.gazetteers.naming import without_legal_form
from ontomill.language.gazetteers.words import cached_by_word_lists, word_key, word_list
from ontomill.model.vocabulary import OM

COMPANY, PARTY, SPORTS_CLUB = OM + "Company", OM + "PoliticalParty", OM + "SportsOrganization"
MAX_FULL_NAMES = 200  # of a document, against which an acronym is tried
_MAX_ACRONYM_LETTERS = 6
_PREPOSITIONS = frozenset({"of", "for", "on", "at", "against", "fur"})
_HEAD_FIRST_LANGUAGES = frozenset({"es", "de"})
_LEADING_PLACE_WORDS = frozenset(
    {"lake", "river", "loch", "mount", "mt", "mauna", "cape", "fort", "port", "interstate", "route"}
)


@lru_cache(maxsize=1 << 13)
def word_keys(name: str) -> tuple[str, ...]:
    return tuple(key for word in re.split(r"[\s・]+", name) if (key := word_key(word))) or ("",)


def is_given_name(key: str) -> bool:
    return key in word_list("given-names")


def is_acronym(name: str) -> bool:
    return name.isupper() and " " not in name and 1 < len(word_key(name)) <= _MAX_ACRONYM_LETTERS


def is_acronym_of(acronym: str, name: str) -> bool:
    """By the initials of its capitalised words, or of all its words."""
    return word_key(acronym) in _initials(name)


@cached_by_word_lists
def _initials(name: str) -> frozenset[str]:
    found = set()
    for form in (name, without_legal_form(name), name.removeprefix("U.S. ").removeprefix("US ")):
        words = [word for word in re.split(r"[\s-]+", form) if word[:1].isalpha()]
        found |= {"".join(word[0] for word in words), "".join(word[0] for word in words if word[0].isupper())}
    return frozenset(word_key(letters) for letters in found if len(letters) > 1)


def _head_keys(name: str) -> list[str]:
    """The word before "of" or "for", if there is one, and the last."""
    keys = word_keys(name)
    before = [keys[index - 1] for index in range(1, len(keys) - 1) if keys[index] in _PREPOSITIONS]
    return before[:1] or [keys[-1]]


@cached_by_word_lists
def organization_class(name: str, language: str) -> str | None:
    words = word_list("organization-words", language)
    keys = _head_keys(without_legal_form(name)) + ([word_keys(name)[0]] if language in _HEAD_FIRST_LANGUAGES else [])
    found = next((OM + words[key] for key in keys if key in words), None)
    found = OM + "EducationalOrganization" if "Institute of Technology" in name else found
    found = PARTY if word_key(name) in word_list("party-words", language) else found
    has_legal_form = without_legal_form(name) != name
    return COMPANY if has_legal_form and found != OM + "NewsOrganization" else found


@cached_by_word_lists
def place_class(name: str, language: str) -> str | None:
    words, first = word_list("place-words", language), word_keys(name)[0]
    keys = _head_keys(name) + ([first] if first in _LEADING_PLACE_WORDS else [])
    return next((OM + words[key] for key in keys if key in words), None)


@cached_by_word_lists
def generic_scope(name: str, language: str) -> str | None:
    """Gives "national" for a name that each country has ("Supreme Court"), "local" for one that each town has."""
    words = word_list("generic-words", language)
    keys = word_keys(name)
    if not all(key in words for key in keys):
        return None
    scopes = {words[key] for key in keys}
    return "national" if "local" not in scopes and ("national" in scopes or len(keys) > 1) else "local"
