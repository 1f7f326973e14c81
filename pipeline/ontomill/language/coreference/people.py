"""Gathers the names of each person in a document: "Helen M. Marsh", "Helen Marsh", "Ms Marsh", "Helen"."""

from collections import Counter, defaultdict
from dataclasses import dataclass, field

from ontomill.language.gazetteers.naming import GENERATIONS, PERSON, canonical_name, is_initial
from ontomill.language.gazetteers.words import name_key, word_list
from ontomill.language.linking.linker import Linker
from ontomill.language.mentions.positions import title_before
from ontomill.language.mentions.shapes import word_keys
from ontomill.language.mentions.worksheet import Name, Worksheet

MAX_NAMESAKES = 20  # people of one surname in a document whom a short name is compared with
_SHORT_NAME = 4  # letters: shorter given names are a man's in one country and a woman's in another


@dataclass(eq=False)
class _Person:
    keys: tuple[str, ...]  # of the longest name
    initials: frozenset[str]
    gender: str
    names: list[Name] = field(default_factory=list)


def link_people(names: list[Name], sheet: Worksheet, linker: Linker) -> None:
    by_word: dict[str, list[_Person]] = defaultdict(list)
    people = []
    for name in sorted(names, key=lambda name: (-len(_keys(name)), -len(name.key))):
        name.gender, keys = _gender(name, sheet, linker), _keys(name)
        namesakes = [person for person in by_word[keys[-1]][:MAX_NAMESAKES] if _may_be(name, person)]
        person = _likeliest(name, namesakes, linker, sheet.language)
        if person is None:
            people.append(person := _Person(keys, _initials(name), name.gender))
            for key in dict.fromkeys([*keys, *_parts_of_word(name, sheet.language)]):
                by_word[key].append(person)
        person.names.append(name)
        person.gender = person.gender or name.gender
    for person in people:
        entity = linker.named(_best_name(person, linker, sheet.language), PERSON, sheet.language, sheet.document)
        by_listed_name = word_list("given-names").get(word_keys(entity.label)[0], "") if entity.trusted else ""
        for name in person.names:
            name.entity, name.gender = entity, person.gender or by_listed_name


def _keys(name: Name) -> tuple[str, ...]:
    keys = word_keys(canonical_name(name.text, PERSON))
    return keys[:-1] if len(keys) > 1 and keys[-1] in GENERATIONS else keys


def _initials(name: Name) -> frozenset[str]:
    """The middle initials and the generation, which tell a father from his son."""
    words = name.text.split()[1:]
    return frozenset(name_key(word) for word in words if is_initial(word) or name_key(word) in GENERATIONS)


def _parts_of_word(name: Name, language: str) -> list[str]:
    """The "Assad" of "al-Assad", and the family name that opens a Japanese name."""
    if language == "ja":
        return [name.key[:length] for length in (1, 2, 3) if length < len(name.key)]
    return [name_key(name.text.rpartition("-")[2])] if "-" in name.text.split()[-1] else []


def _gender(name: Name, sheet: Worksheet, linker: Linker) -> str:
    """By the title, or else by the given name. Empty where neither tells."""
    title, keys = title_before(sheet, name.first), _keys(name)
    if title is not None and (by_title := sheet.words("titles")[sheet.keys[title]]):
        return by_title
    if len(keys) == 1 or keys[0] in word_list("given-names"):
        return word_list("given-names")[keys[0]] if len(keys) > 1 else ""
    parts = linker.gazetteer.name_parts(keys[0])
    return next(iter(parts)) if parts in ({"male"}, {"female"}) and len(keys[0]) > _SHORT_NAME else ""


def _may_be(name: Name, person: _Person) -> bool:
    if name.gender and person.gender and name.gender != person.gender:
        return False
    keys = _keys(name)
    if len(keys) == 1:
        return True
    initials = _initials(name)
    if initials and person.initials and not initials <= person.initials:
        return False
    if initials.intersection(GENERATIONS) - person.initials:
        return False
    rest = iter(person.keys)
    return any(_is_same_given_name(keys[0], key) for key in rest) and all(key in rest for key in keys[1:])


def _is_same_given_name(first: str, second: str) -> bool:
    short, long = sorted((first, second), key=len)
    is_clipped = long.startswith(short) and (len(short) == 1 or len(long) - 1 > len(short) > 2)
    return short == long or is_clipped or word_list("nicknames").get(short) == long.title()


def _likeliest(name: Name, namesakes: list[_Person], linker: Linker, language: str) -> _Person | None:
    """A bare surname belongs to the namesake who is named most, and of equals to the first."""
    if not namesakes:
        return None
    if len(_keys(name)) == 1 and (famous := linker.listed(name.text, PERSON, language)):
        for person in namesakes:
            if linker.listed(person.names[0].text, PERSON, language) == famous:
                return person
        if all(name.first < person.names[0].first for person in namesakes):
            return None
    introduced = [person for person in namesakes if person.names[0].first < name.first] or namesakes
    return max(introduced, key=lambda person: (len(person.names), -person.names[0].first))


def _best_name(person: _Person, linker: Linker, language: str) -> str:
    """The name that other documents are likeliest to use: a listed one, else the usual full one."""
    longest = person.names[0].text
    full = Counter(name.text for name in person.names if len(keys := _keys(name)) > 1 and _opens(keys, person))
    listed = (name for name in [longest, *full] if linker.listed(name, PERSON, language))
    return next(listed, None) or max(full, key=lambda name: (full[name], -len(name.split())), default=longest)


def _opens(keys: tuple[str, ...], person: _Person) -> bool:
    return len(keys[0]) > 1 and _is_same_given_name(keys[0], person.keys[0])
