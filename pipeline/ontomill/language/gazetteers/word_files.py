"""Reads the files of word lists, and checks a project's own against the built-in ones of the same name."""

import re
from collections.abc import Iterable, Iterator
from functools import cache
from pathlib import Path

from ontomill.formats.languages import language_code
from ontomill.formats.tables import read_table
from ontomill.model.errors import InputError, did_you_mean
from ontomill.model.resources import CORE_GAZETTEERS

WORDS_FOLDER = CORE_GAZETTEERS / "words"
ANY_LANGUAGE = "any"
Word = tuple[str, str]  # as it is written, and its value
OwnWord = tuple[str, str, Word]  # after its list's name and language

_TABLES = (".tsv", ".csv")
_LANGUAGE = re.compile(rf"[a-z]{{2,3}}|{ANY_LANGUAGE}")
_FORMS = {  # where all the built-in values of a list have one of these forms, so must a project's
    "a whole number": re.compile(r"\d{1,18}"),
    "a distance in time, such as '-1 day'": re.compile(r"-?\d{1,4} (?:day|week|month|year)"),
    "a currency code, such as 'EUR'": re.compile(r"[A-Z]{3}"),
}
_OPEN_LISTS = frozenset(
    {"units", "nicknames", "party-initials", "country-cues", "national-bodies"}
)  # any value will do; other lists choose among their built-in ones


def built_in_words(name: str, language: str) -> list[Word]:
    path = WORDS_FOLDER / language / f"{name}.tsv"
    return [word for _, word in _read(path)] if path.exists() else []


def own_words(folders: Iterable[Path]) -> Iterator[OwnWord]:
    """From `<language>/<list>.tsv`, or from `<list>.tsv` for any language. Raises `InputError`."""
    names = {path.stem for path in WORDS_FOLDER.glob("*/*.tsv")}
    for folder in folders:
        if not folder.is_dir():
            raise InputError("is not a folder. Under `words`, name the folder that holds your word lists.", folder)
        for path in sorted(folder.rglob("*")):
            if path.suffix.lower() not in _TABLES or path.name.startswith((".", "~")):
                continue
            name, language = path.stem.lower(), "/".join(path.relative_to(folder).parts[:-1]).lower() or ANY_LANGUAGE
            if not _LANGUAGE.fullmatch(language):
                raise InputError(f"'{language}' is not a language. Call the folder 'en', 'de' or the like.", path)
            if name not in names:
                hint = did_you_mean(name, names) or f" Use {', '.join(sorted(names))}."
                raise InputError(f"'{name}' is not a word list.{hint}", path)
            for line, (word, value) in _read(path):
                try:
                    yield name, language_code(language), (word, _checked(value, name))
                except ValueError as error:
                    raise InputError(f"the value of '{word}' must be {error}.", path, line) from None


def _read(path: Path) -> Iterator[tuple[int, Word]]:
    for row in read_table(path, ["words"]):
        for word in filter(None, map(str.strip, row.cells["words"].split("|"))):
            yield row.line, (word, row.cells.get("value", ""))


def _checked(value: str, name: str) -> str:
    """The value as the list spells it. Raises `ValueError` with what it should be."""
    known = _built_in_values(name)
    for description, form in _FORMS.items():
        if all(map(form.fullmatch, known)):
            if not (spelt := next(filter(form.fullmatch, (value, value.lower(), value.upper())), "")):
                raise ValueError(description)
            return spelt
    if name in _OPEN_LISTS:
        if not value:
            raise ValueError("given, in a column `value`")
        return value
    spellings = {each.lower(): each for each in known}
    if (key := value.lower().removeprefix("om:")) not in spellings:
        raise ValueError(" or ".join(f"'{each}'" if each else "empty" for each in known))
    return spellings[key]


@cache
def _built_in_values(name: str) -> list[str]:
    return sorted({value for path in WORDS_FOLDER.glob(f"*/{name}.tsv") for _, (_, value) in _read(path)})
