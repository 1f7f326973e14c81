"""Words beside a name that all but settle its kind. They are too rare in the training text to earn a weight."""

from ontomill.language.gazetteers.naming import ORGANIZATION, PERSON
from ontomill.language.gazetteers.words import word_key
from ontomill.language.mentions.worksheet import POSSESSIVES, Name, Worksheet

_MAX_FIELD_WORDS, _MAX_DESCRIPTION = 6, 10
_OF_A_FIRM = frozenset(
    {("shares", "in"), ("stake", "in"), ("ceo", "of"), ("executive", "of"), ("subsidiary", "of"), ("chairman", "of")}
)


def kind_by_description(name: Name, sheet: Worksheet) -> str | None:
    """As in "the energy company Orrin" and "Vice President Marsh"."""
    before = name.first - 1 - (sheet.beside(name.first, -1) in ("called", "named"))
    if before not in sheet.sentence_of[name.first] or sheet.tokens[before].pos == "VERB":
        return None
    word = sheet.tokens[before].text
    if word.islower() and sheet.words("kind-cues").get(word) == "names an organization":
        return ORGANIZATION if sheet.head_of(name.first, name.stop).dep not in ("compound", "poss") else None
    is_office = word.istitle() and sheet.keys[before] in sheet.words("positions")
    return PERSON if is_office and name.stop == name.first + 1 and name.text.istitle() else None


def is_said_to_be_a_firm(name: Name, sheet: Worksheet) -> bool:
    """As in "Morgan Keller, an investment bank," and "the chairman of Morgan Keller", which outweigh its sound."""
    head = sheet.head_of(name.first, name.stop)
    if head.dep in ("compound", "poss", "nmod"):
        return False
    noun, preposition = sheet.beside(name.first, -2).lower(), sheet.beside(name.first, -1)
    if (preposition == "at" and noun in sheet.words("positions")) or (noun, preposition) in _OF_A_FIRM:
        return True
    if sheet.beside(name.stop - 1, 1) != "," or sheet.beside(name.stop - 1, 2) not in ("a", "an", "the"):
        return False
    following = sheet.tokens[name.stop + 2 : min(sheet.sentence_of[name.first].stop, name.stop + _MAX_DESCRIPTION)]
    described = (token.text for token in following if token.dep == "appos" and token.head == head.index)
    return any(sheet.words("nominals").get(noun) == "Company" for noun in described)


def has_players(name: Name, sheet: Worksheet) -> bool:
    """As in "Leeds striker Owen Pratt" and "Leeds's new coach"."""
    following = name.stop + (sheet.beside(name.stop - 1, 1) in POSSESSIVES)
    following += sheet.beside(following - 1, 1) in ("new", "former", "head", "assistant", "star", "veteran")
    return sheet.words("kind-cues").get(sheet.beside(following - 1, 1).lower()) == "plays for a club"


def is_said_to_be_a_thing(name: Name, sheet: Worksheet) -> bool:
    """As in "the ferry Helen Marsh" and "MV Helen Marsh"."""
    words = sheet.beside(name.first, -1), name.text.partition(" ")[0] if name.text[:2].isupper() else ""
    return " " in name.text and "names a thing" in (sheet.words("kind-cues").get(word_key(word)) for word in words)


def has_staff(name: Name, sheet: Worksheet) -> bool:
    """As in "a Corley employee" and "Tarrow spokesman Owen Pratt"."""
    following = name.stop + (sheet.beside(name.stop - 1, 1) in POSSESSIVES)
    if following not in sheet.sentence_of[name.first]:
        return False
    return sheet.words("kind-cues").get(sheet.keys[following]) == "works for an organization"


def has_seat(name: Name, sheet: Worksheet) -> bool:
    """As in "Brandwell, based in Ohio"."""
    offset = 2 if sheet.beside(name.stop - 1, 1) in (",", "is") else 1
    is_before_verb = sheet.beside(name.stop - 1, offset) in ("based", "headquartered")
    is_attached = sheet.head_of(name.first, name.stop).dep != "pobj"  # not "a firm from Ohio, based in Dayton"
    return is_before_verb and is_attached and sheet.beside(name.stop - 1, offset + 1) == "in"


def is_home_of_someone(name: Name, sheet: Worksheet) -> bool:
    """As in "a Tacoma native"."""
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
    """As in "Voss shot Preston" and "Preston's funeral"."""
    head = sheet.head_of(name.first, name.stop)
    governor = sheet.tokens[head.head]
    if head.dep == "pobj" and governor.text == "of":
        governor = sheet.tokens[governor.head]
    elif head.dep not in ("nsubj", "nsubjpass", "dobj", "poss"):
        return False
    return sheet.words("kind-cues").get(sheet.lemma_key(governor.index)) == "befalls a person"


def is_traded(name: Name, sheet: Worksheet) -> bool:
    """As either is in "Tarrow buys Orrin"."""
    head = sheet.head_of(name.first, name.stop)
    is_deal = sheet.words("kind-cues").get(sheet.lemma_key(head.head)) == "befalls a firm"
    ends = (token for token in sheet.tokens[max(0, head.head - 8) : head.head + 8] if token.head == head.head)
    return is_deal and head.dep in ("nsubj", "dobj") and any(one.dep == "dobj" and one.pos == "PROPN" for one in ends)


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
