"""The built-in word lists: titles, positions, legal forms, units and the like."""

import re
import unicodedata
from collections.abc import Sequence
from functools import cache, cached_property, lru_cache

from ontomill.formats.tables import read_table
from ontomill.model.resources import CORE_GAZETTEERS

WORDS_FOLDER = CORE_GAZETTEERS / "words"
ANY_LANGUAGE = "any"
_IGNORED = re.compile(r"[^\w#+%$£¥€₹₩₽°\u3099\u309a]|_")  # the two marks voice Japanese kana, so they are no accents
_IGNORED_BYTES = bytes(code for code in range(128) if _IGNORED.match(chr(code)))
_PLAIN_LETTERS = str.maketrans({"&": "and", "ø": "o", "ł": "l", "đ": "d", "ı": "i", "æ": "ae", "œ": "oe"})


def name_key(text: str) -> str:
    """What two spellings of a name share: no case, accents, spaces or punctuation.

    The key of a phrase is its tokens' keys joined, so a name matches however a parser splits it.
    """
    if text.isascii():
        return text.lower().replace("&", "and").encode().translate(None, _IGNORED_BYTES).decode()
    return _IGNORED.sub("", unicodedata.normalize("NFKD", text).casefold().translate(_PLAIN_LETTERS))


word_key = lru_cache(maxsize=1 << 16)(name_key)


class WordList(dict[str, str]):
    """Words and phrases by their keys, each with its list's `value` cell."""

    @cached_property
    def beginnings(self) -> frozenset[str]:
        return frozenset(key[:length] for key in self for length in range(1, len(key) + 1))

    def longest(self, keys: Sequence[str], first: int, limit: int) -> tuple[int, str] | None:
        """The stop and the value of the longest phrase that starts at token `first` and ends by `limit`."""
        found, phrase = None, ""
        for index in range(first, limit):
            phrase += keys[index]
            if phrase not in self.beginnings:
                break
            if keys[index] and phrase in self:
                found = index + 1, self[phrase]
        return found


@cache
def word_list(name: str, language: str = ANY_LANGUAGE) -> WordList:
    """The list for a language, on top of the one for any language. Empty if there is neither."""
    return WordList({name_key(word): value for word, value in listed_words(name, language)})


def listed_words(name: str, language: str) -> list[tuple[str, str]]:
    """The words as they are written, each with its value."""
    paths = [WORDS_FOLDER / folder / f"{name}.tsv" for folder in dict.fromkeys([ANY_LANGUAGE, language])]
    rows = [row.cells for path in paths if path.exists() for row in read_table(path, ["words"])]
    return [(word, row.get("value", "")) for row in rows for word in row["words"].split("|")]
