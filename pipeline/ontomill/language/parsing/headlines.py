"""Gives a model a headline in the letter case of running text. In capitals or Title Case it finds one long name."""

import re

from ontomill.language.gazetteers.words import WordList, word_list

_MIN_WORDS = 4
_LONGEST_SMALL_WORD = 4  # Title Case leaves "with" and "for" small
_LONGEST_ACRONYM = 3
_WORD = re.compile(r"(?<![\w'’])[A-Za-z]+")  # other letters may change their number with their case
_VERB_ENDINGS = ("", "s", "es", "d", "ed", "ing")


def in_sentence_case(passage: str, language: str) -> str:
    """Of the same length. Only a passage that is a headline with a verb changes."""
    listed, words = word_list("headline-words", language), []
    for match in _WORD.finditer(passage) if listed else ():
        if match[0].islower() and (len(match[0]) > _LONGEST_SMALL_WORD or listed.get(match[0]) != ""):
            return passage
        words.append(match[0].lower())
    if len(words) < _MIN_WORDS or not any(_is_verb(word, listed) for word in words[1:]):
        return passage
    is_shouted = passage.isupper()

    def recased(match: re.Match[str]) -> str:
        word = match[0].lower()
        if word in listed or _is_verb(word, listed):
            return word if match.start() else word.title()
        return word.title() if is_shouted and len(word) > _LONGEST_ACRONYM else match[0]

    return _WORD.sub(recased, passage)


def _is_verb(word: str, listed: WordList) -> bool:
    return any(listed.get(word.removesuffix(ending)) == "verb" for ending in _VERB_ENDINGS)
