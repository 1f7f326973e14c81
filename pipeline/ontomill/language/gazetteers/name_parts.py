"""Given names and surnames of many countries, from the name tables of the Faker package."""

from collections.abc import Iterator
from importlib import import_module
from pkgutil import iter_modules

from faker.providers import person

from ontomill.language.gazetteers.entries import Alias, Entry, Record

_TABLES = {
    "male": ("first_names_male", "first_romanized_names_male"),
    "female": ("first_names_female", "first_romanized_names_female"),
    "surname": ("last_names", "last_names_male", "last_romanized_names"),
}


def read_name_parts() -> Iterator[Record]:
    """Three entries, "male", "female" and "surname", whose aliases are the names."""
    for locale in iter_modules(person.__path__):
        provider = vars(import_module(f"{person.__name__}.{locale.name}").Provider)
        for part, tables in _TABLES.items():
            contents = (content for table in tables if isinstance(content := provider.get(table), tuple | list | dict))
            names = sorted({name for content in contents for name in content if " " not in name})
            yield Entry(part, part, part, ()), [Alias(name) for name in names]
