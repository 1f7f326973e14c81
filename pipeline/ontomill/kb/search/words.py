"""Cuts texts and searches into tokens, in one way for both."""

import re
import unicodedata
from functools import cache
from itertools import filterfalse

import Stemmer

UNSPACED = "\u0e00-\u0eff\u3040-\u9fff"  # scripts without spaces, in which each character is a token
ASCII_SYMBOLS = "#$%+"
_SYMBOLS = f"{ASCII_SYMBOLS}£¥©\u20a0-\u20cf\u2600-\u27bf\U0001f000-\U0001faff"  # "C#" is not "C"
_TOKEN = re.compile(rf"[^\W{UNSPACED}]+|[{UNSPACED}{_SYMBOLS}]")
_MARKS = re.compile("[\u0300-\u036f]")
JOINER = "[.'&‐-]"
_JOINED = re.compile(rf"\b\w++(?:{JOINER}\w++)+")
_ACRONYM = re.compile(r"[A-Z][A-Z]+\b")


def fold(text: str) -> str:
    """Without case, accents or extra white space."""
    if not text.isascii():
        text = _MARKS.sub("", unicodedata.normalize("NFKD", text)).replace("’", "'")
    return " ".join(text.casefold().split())


def tokens(folded: str) -> list[str]:
    return _TOKEN.findall(folded)


def joined_words(folded: str) -> list[str]:
    """ "o'brien's" gives "obriens" and "obrien", and "u.s." gives "us"."""
    words = _JOINED.findall(" ".join(filterfalse(str.isalnum, folded.split())))
    return [re.sub(JOINER, "", form) for word in words for form in dict.fromkeys((word, word.removesuffix("'s")))]


def acronyms(text: str) -> list[str]:
    """So that "U.S." finds "US", and not "us"."""
    return [word.lower() for word in _ACRONYM.findall(text)]


def stems(words: list[str], language: str) -> list[str]:
    """By Snowball's stemmer. In a language that has none, a word is its own stem."""
    return Stemmer.Stemmer(language, 0).stemWords(words) if has_stemmer(language) else words


@cache
def has_stemmer(language: str) -> bool:
    try:
        Stemmer.Stemmer(language)
    except (KeyError, UnicodeError):
        return False
    return True
