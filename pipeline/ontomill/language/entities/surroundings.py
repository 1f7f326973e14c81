"""Words beside a name that all but settle its kind. They are too rare in the training text to earn a weight."""

from ontomill.language.entities.reading import POSSESSIVES, Name, Reading
from ontomill.language.gazetteers.naming import ORGANIZATION, PERSON

_MAX_FIELD_WORDS = 6


def kind_by_description(name: Name, reading: Reading) -> str | None:
    """As in "the energy company Burisma" and "Vice President Pence"."""
    before = name.first - 1
    if before not in reading.sentence_of[name.first] or reading.tokens[before].pos == "VERB":
        return None
    word = reading.tokens[before].text
    if word.islower() and reading.words("kind-cues").get(word) == "names an organization":
        return ORGANIZATION if reading.head_of(name.first, name.stop).dep not in ("compound", "poss") else None
    is_office = word.istitle() and reading.keys[before] in reading.words("positions")
    return PERSON if is_office and name.stop == name.first + 1 and name.text.istitle() else None


def has_staff(name: Name, reading: Reading) -> bool:
    """As in "a Healy employee" and "Burlington spokesman Gus Melonas"."""
    following = name.stop + (reading.beside(name.stop - 1, 1) in POSSESSIVES)
    if following not in reading.sentence_of[name.first]:
        return False
    return reading.words("kind-cues").get(reading.keys[following]) == "works for an organization"


def has_seat(name: Name, reading: Reading) -> bool:
    """As in "Pepperell, based in Georgia"."""
    offset = 2 if reading.beside(name.stop - 1, 1) in (",", "is") else 1
    is_before_verb = reading.beside(name.stop - 1, offset) in ("based", "headquartered")
    is_attached = reading.head_of(name.first, name.stop).dep != "pobj"  # not "a firm from Ohio, based in Dayton"
    return is_before_verb and is_attached and reading.beside(name.stop - 1, offset + 1) == "in"


def is_home_of_someone(name: Name, reading: Reading) -> bool:
    """As in "a Fargo native"."""
    return reading.words("kind-cues").get(reading.beside(name.stop - 1, 1)) == "belongs to a place"


def is_with_article(name: Name, reading: Reading) -> bool:
    """As in "the Amazon", but not "the Amazon warehouse"."""
    return reading.beside(name.first, -1).lower() == "the" and reading.tokens[name.first - 1].head == name.stop - 1


def acts_as_person(name: Name, reading: Reading) -> bool:
    """As in "Booth shot Lincoln" and "Kennedy's assassination"."""
    head = reading.head_of(name.first, name.stop)
    governor = reading.tokens[head.head]
    if head.dep == "pobj" and governor.text == "of":
        governor = reading.tokens[governor.head]
    elif head.dep not in ("nsubj", "nsubjpass", "dobj", "poss"):
        return False
    return reading.words("kind-cues").get(reading.lemma_key(governor.index)) == "befalls a person"


def is_field_of_work(name: Name, reading: Reading) -> bool:
    """As "Research" is in "Head of Research at Halden Bank"."""
    if reading.beside(name.first, -1) not in ("of", "for") or name.stop - name.first > _MAX_FIELD_WORDS:
        return False
    is_after_position = name.first > 1 and reading.keys[name.first - 2] in reading.words("positions")
    return is_after_position and reading.beside(name.stop - 1, 1) == "at"


def is_device(name: Name, reading: Reading) -> bool:
    """As in "a MagSafe connector" and "Thunderbolt 3 ports"."""
    offset = 2 if reading.beside(name.stop - 1, 1).isdigit() else 1
    following = reading.beside(name.stop - 1, offset).lower().removesuffix("s")
    return reading.words("thing-words").get(following) == "device"
