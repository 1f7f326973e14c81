"""What the spellings of one name have in common."""

import re
import unicodedata
from functools import cache, lru_cache

from ontomill.formats.tables import read_table
from ontomill.model.resources import CORE_GAZETTEERS

_MARKS = re.compile("[\u0300-\u036f]")
_WORD = re.compile(r"[\w#+]+")
_PLAIN = str.maketrans({"&": " and ", "ø": "o", "ł": "l", "đ": "d", "ı": "i", "æ": "ae", "œ": "oe", ".": "", "/": ""})
_UMLAUTS = str.maketrans({"ä": "ae", "ö": "oe", "ü": "ue", "Ä": "Ae", "Ö": "Oe", "Ü": "Ue"})
_LONGEST_LEGAL_FORM = 4  # words


@lru_cache(maxsize=1 << 14)
def words_of(text: str) -> tuple[str, ...]:
    """Without case, accents or punctuation."""
    plain = text if text.isascii() else _MARKS.sub("", unicodedata.normalize("NFKD", text))
    return tuple(_WORD.findall(plain.casefold().translate(_PLAIN)))


@lru_cache(maxsize=1 << 14)
def name_key(name: str, is_person: bool = False) -> str:
    """The name's words, joined. Only a person's name keeps an article and what looks like a legal form."""
    words = list(words_of(name))
    while not is_person and (count := _legal_form_length(words)):
        del words[-count:]
    return "".join(words[1:] if words[1:] and words[0] == "the" and not is_person else words)


def name_keys(name: str, is_person: bool) -> set[str]:
    """ "Müller" is also written "Muller" and "Mueller"."""
    spellings = [name] if name.isascii() else [name, name.translate(_UMLAUTS)]
    return {name_key(spelling, is_person) for spelling in spellings} - {""}


def _legal_form_length(words: list[str]) -> int:
    counts = range(min(_LONGEST_LEGAL_FORM, len(words) - 1), 0, -1)
    return next((count for count in counts if "".join(words[-count:]) in listed("legal-forms")), 0)


def is_acronym_of(short: str, name: str) -> bool:
    letters = short.replace(".", "")
    initials = iter(word[0] for word in words_of(name))
    return len(letters) > 2 and letters.isupper() and all(letter in initials for letter in letters.casefold())


@cache
def listed(name: str) -> dict[str, str]:
    """A word list for any language, by key."""
    rows = [row.cells for row in read_table(CORE_GAZETTEERS / "words" / "any" / f"{name}.tsv", ["words"])]
    return {"".join(words_of(word)): row.get("value", "") for row in rows for word in row["words"].split("|")}
