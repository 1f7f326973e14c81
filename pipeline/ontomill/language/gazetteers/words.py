"""The word lists: titles, positions, legal forms, units and the like."""

import re
import unicodedata
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from contextvars import ContextVar
from functools import cache, cached_property, lru_cache, update_wrapper
from typing import TypeVar, TypeVarTuple

from ontomill.language.gazetteers.word_files import ANY_LANGUAGE, OwnWord, Word, built_in_words, own_words
from ontomill.model.project import Project

Arguments = TypeVarTuple("Arguments")
Result = TypeVar("Result")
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


class WordLists:
    """The built-in lists with one project's additions. Code reads those of the project whose text it is working on."""

    def __init__(self, own: tuple[OwnWord, ...] = ()) -> None:
        self._own = own
        self.get = cache(self._keyed)

    @staticmethod
    def of(project: Project) -> "WordLists":
        """Reads and checks the project's files. Projects with the same additions share one object, and its caches."""
        return _shared(own) if (own := tuple(own_words(project.words))) else BUILT_IN

    @contextmanager
    def in_use(self) -> Iterator[None]:
        """Makes `word_list` and `listed_words` read these lists, in this thread alone."""
        token = _in_use.set(self)
        try:
            yield
        finally:
            _in_use.reset(token)

    def added(self, name: str, language: str) -> list[Word]:
        return [word for own, its, word in self._own if own == name and its in (ANY_LANGUAGE, language)]

    def listed(self, name: str, language: str) -> list[Word]:
        """The project's come last, so that its value for a word wins."""
        built_in = (word for each in dict.fromkeys([ANY_LANGUAGE, language]) for word in built_in_words(name, each))
        return [*built_in, *self.added(name, language)]

    def _keyed(self, name: str, language: str) -> WordList:
        return WordList({key: value for word, value in self.listed(name, language) if (key := name_key(word))})


BUILT_IN = WordLists()
_shared = lru_cache(maxsize=16)(WordLists)
_in_use = ContextVar("word lists", default=BUILT_IN)
lists_in_use = _in_use.get


def word_list(name: str, language: str = ANY_LANGUAGE) -> WordList:
    """The list for a language, on top of the one for any language. Empty if there is neither."""
    return lists_in_use().get(name, language)


def listed_words(name: str, language: str) -> list[Word]:
    """The words as they are written, each with its value."""
    return lists_in_use().listed(name, language)


def cached_by_word_lists(function: Callable[[*Arguments], Result]) -> Callable[[*Arguments], Result]:
    """For a function that reads word lists: a plain cache would hand one project's answers to the next."""

    @lru_cache(maxsize=1 << 12)
    def remembered(_lists: WordLists, arguments: tuple[*Arguments]) -> Result:
        return function(*arguments)

    def call(*arguments: *Arguments) -> Result:
        return remembered(lists_in_use(), arguments)

    update_wrapper(call, function)
    return call
