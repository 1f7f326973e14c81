"""Words beside a name that all but settle its kind. They are too rare in the training text to earn a weight."""

from ontomill.language.gazetteers.naming import ORGANIZATION, PERSON
from ontomill.language.gazetteers.words import word_key
from ontomill.language.mentions.worksheet import POSSESSIVES, Name, Worksheet

_MAX_FIELD_WORDS = 6


def kind_by_description(name: Name, sheet: Worksheet) -> str | None:
    """As in "the energy company Burisma" and "Vice President Pence"."""
    before = name.first - 1
    if before not in sheet.sentence_of[name.first] or sheet.tokens[before].pos == "VERB":
        return None
    word = sheet.tokens[before].text
    if word.islower() and sheet.words("kind-cues").get(word) == "names an organization":
        return ORGANIZATION if sheet.head_of(name.first, name.stop).dep not in ("compound", "poss") else None
    is_office = word.istitle() and sheet.keys[before] in sheet.words("positions")
    return PERSON if is_office and name.stop == name.first + 1 and name.text.istitle() else None


def has_staff(name: Name, sheet: Worksheet) -> bool:
    """As in "a Healy employee" and "Burlington spokesman Gus Melonas"."""
    following = name.stop + (sheet.beside(name.stop - 1, 1) in POSSESSIVES)
    if following not in sheet.sentence_of[name.first]:
        return False
    return sheet.words("kind-cues").get(sheet.keys[following]) == "works for an organization"


def has_seat(name: Name, sheet: Worksheet) -> bool:
    """As in "Pepperell, based in Georgia"."""
    offset = 2 if sheet.beside(name.stop - 1, 1) in (",", "is") else 1
    is_before_verb = sheet.beside(name.stop - 1, offset) in ("based", "headquartered")
    is_attached = sheet.head_of(name.first, name.stop).dep != "pobj"  # not "a firm from Ohio, based in Dayton"
    return is_before_verb and is_attached and sheet.beside(name.stop - 1, offset + 1) == "in"


def is_home_of_someone(name: Name, sheet: Worksheet) -> bool:
    """As in "a Fargo native"."""
    return sheet.words("kind-cues").get(sheet.beside(name.stop - 1, 1)) == "belongs to a place"


def is_governed(name: Name, sheet: Worksheet) -> bool:
    """As in "the mayor of Bristol" and "Bristol's mayor"."""
    before = sheet.beside(name.first, -2) if sheet.beside(name.first, -1) in ("of", "for") else ""
    after = sheet.beside(name.stop - 1, 1 + (sheet.beside(name.stop - 1, 1) in POSSESSIVES))
    return "governs a place" in (sheet.words("kind-cues").get(word_key(word)) for word in (before, after))


def is_with_article(name: Name, sheet: Worksheet) -> bool:
    """As in "the Amazon", but not "the Amazon warehouse"."""
    return sheet.beside(name.first, -1).lower() == "the" and sheet.tokens[name.first - 1].head == name.stop - 1


def acts_as_person(name: Name, sheet: Worksheet) -> bool:
    """As in "Booth shot Lincoln" and "Kennedy's assassination"."""
    head = sheet.head_of(name.first, name.stop)
    governor = sheet.tokens[head.head]
    if head.dep == "pobj" and governor.text == "of":
        governor = sheet.tokens[governor.head]
    elif head.dep not in ("nsubj", "nsubjpass", "dobj", "poss"):
        return False
    return sheet.words("kind-cues").get(sheet.lemma_key(governor.index)) == "befalls a person"


def is_field_of_work(name: Name, sheet: Worksheet) -> bool:
    """As "Research" is in "Head of Research at Halden Bank"."""
    if sheet.beside(name.first, -1) not in ("of", "for") or name.stop - name.first > _MAX_FIELD_WORDS:
        return False
    is_after_position = name.first > 1 and sheet.keys[name.first - 2] in sheet.words("positions")
    return is_after_position and sheet.beside(name.stop - 1, 1) == "at"


def is_device(name: Name, sheet: Worksheet) -> bool:
    """As in "a MagSafe connector" and "Thunderbolt 3 ports"."""
    offset = 2 if sheet.beside(name.stop - 1, 1).isdigit() else 1
    following = sheet.beside(name.stop - 1, offset).lower().removesuffix("s")
    return sheet.words("thing-words").get(following) == "device"
