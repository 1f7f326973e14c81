"""Given names and surnames of many countries, and ordinary English words, from the tables of the Faker package."""

from collections.abc import Iterator
from importlib import import_module
from pkgutil import iter_modules

from faker.providers import person
from faker.providers.lorem.en_US import Provider as EnglishWords

from ontomill.language.gazetteers.entries import Alias, Entry, Record

_TABLES = {
    "male": ("first_names_male", "first_romanized_names_male"),
    "female": ("first_names_female", "first_romanized_names_female"),
    "surname": ("last_names", "last_names_male", "last_romanized_names"),
}


def read_name_parts() -> Iterator[Record]:
    """Four entries, "male", "female", "surname" and "word", whose aliases are the names."""
    words = {*EnglishWords.word_list, *(word for listed in EnglishWords.parts_of_speech.values() for word in listed)}
    yield Entry("word", "word", "word", ()), [Alias(word) for word in sorted(words) if word.islower()]
    for locale in iter_modules(person.__path__):
        provider = vars(import_module(f"{person.__name__}.{locale.name}").Provider)
        for part, tables in _TABLES.items():
            contents = (content for table in tables if isinstance(content := provider.get(table), tuple | list | dict))
            names = sorted({name for content in contents for name in content if " " not in name})
            yield Entry(part, part, part, ()), [Alias(name) for name in names]
