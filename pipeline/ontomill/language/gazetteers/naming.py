"""Canonical names, and the IRIs that derive from them. One IRI has one label, whichever document names it."""

import re
import unicodedata
from collections.abc import Iterable
from hashlib import sha256
from urllib.parse import quote

from ontomill.language.gazetteers.words import cached_by_word_lists, name_key, word_key, word_list
from ontomill.model.schema import Schema
from ontomill.model.vocabulary import OM, SCHEMA, local_name

PERSON, ORGANIZATION, LOCATION, SUBSTANCE = "person", "organization", "location", "substance"
KIND_CLASSES = {kind: OM + kind.title() for kind in (PERSON, ORGANIZATION, LOCATION, SUBSTANCE)}
FOAF = "http://xmlns.com/foaf/0.1/"
FOREIGN_CLASSES = {
    PERSON: (SCHEMA + "Person", FOAF + "Person"),
    ORGANIZATION: (SCHEMA + "Organization", FOAF + "Organization"),
    LOCATION: (SCHEMA + "Place",),
}
GENERATIONS = {"jr": "Jr.", "junior": "Jr.", "sr": "Sr.", "ii": "II", "iii": "III", "iv": "IV"}
_LONGEST_IN_IRI = 120  # characters of a name; a hash stands for the rest
_TYPOGRAPHY = str.maketrans("’‘`´‐‑–", "''''---", "\0\u00ad\u200b\u200e\u200f\ufeff®™")
_NICKNAME = re.compile(r' ["“(][^"”)]*["”)](?= )')
_INITIAL = re.compile(r"(?:[^\W\d_]\.)+|[A-Z]")
_PRONOUNCEABLE = re.compile(r"(?=.{4})[^AEIOUY]{0,3}(?:[AEIOUY]{1,2}[^AEIOUY]{1,3})*[AEIOUY]{0,2}(?<![^AEIOUY]{4})")
_SMALL_WORDS = frozenset({"of", "for", "and", "the", "de", "von", "van", "der", "del", "la", "y"})


def kind_of(classes: Iterable[str], schema: Schema) -> str:
    """A core kind, or else the name of the first class: a user's `ex:Car` is of kind "car"."""
    classes = list(classes)
    for kind, core_class in KIND_CLASSES.items():
        if any(schema.is_a(classes, wanted) for wanted in (core_class, *FOREIGN_CLASSES.get(kind, ()))):
            return kind
    return local_name(classes[0]).lower() or "entity"


def unlinked_namesakes(schema: Schema) -> list[tuple[str, str]]:
    """Each class of a user's ontology that is called like a core kind but has no tie to it, with the core's class."""
    return [
        (iri, core)
        for kind, core in KIND_CLASSES.items()
        for iri in sorted(schema.classes)
        if local_name(iri).lower().replace("isation", "ization") == kind
        and not (iri in FOREIGN_CLASSES.get(kind, ()) or schema.is_a([iri], core) or schema.is_a([core], iri))
    ]


def tidy(name: str) -> str:
    is_plain = name.isascii() and name.isprintable() and "`" not in name
    return " ".join((name if is_plain else unicodedata.normalize("NFC", name.translate(_TYPOGRAPHY))).split())


@cached_by_word_lists
def canonical_name(name: str, kind: str) -> str:
    """The spelling that stands for all ordinary variants of a name."""
    name = tidy(name)
    if kind == PERSON:
        return _person_name(name) or name
    if kind == ORGANIZATION:
        return _organization_name(name) or name
    return _calm(name) if kind == LOCATION and name.isupper() and _is_shouted(name) else name


def _person_name(name: str) -> str:
    """With no title, nickname or lone middle initial, and not in capitals."""
    words = _NICKNAME.sub("", name).replace(",", " ").split()
    while len(words) > 1 and word_key(words[0]) in word_list("titles"):
        del words[0]
    generation = [GENERATIONS[word_key(words.pop())]] if len(words) > 2 and word_key(words[-1]) in GENERATIONS else []
    if len(words) == 3 and not is_initial(words[0]) and is_initial(words[1]) and len(word_key(words[1])) == 1:
        del words[1]  # two initials are part of how someone is known; one comes and goes
    is_all_capitals = name.isupper()
    words = [word.title() if word.isupper() and (is_all_capitals or len(word) > 3) else word for word in words]
    return re.sub(r"(?<=\b\w\.)(?=\w)", " ", " ".join([*words, *generation]))


def _organization_name(name: str) -> str:
    """With no article or legal form. Capitals stay only where they may be an acronym."""
    bare = without_legal_form(re.sub(r"^(?:[Tt]he|THE) (?=.)", "", name))
    if len(bare) <= 2 and not bare.isupper() and bare.isascii():
        return name.removeprefix("The ")  # "We Company"
    is_shouted = bare.isupper() and (bare != name or " " in bare) and _is_shouted(bare)
    return _calm(bare) if is_shouted else bare


@cached_by_word_lists
def without_legal_form(name: str) -> str:
    forms, words = word_list("legal-forms"), name.split()
    while len(words) > 1:
        counts = [count for count in (4, 3, 2, 1) if count < len(words) and name_key("".join(words[-count:])) in forms]
        if not counts:
            break
        del words[-counts[0] :]
    return " ".join(words).rstrip(",& ").removeprefix("株式会社").removesuffix("株式会社") or name


def is_initial(word: str) -> bool:
    return word.isupper() and _INITIAL.fullmatch(word) is not None


def _is_shouted(name: str) -> bool:
    return any(_is_word(word) for word in name.split())


def _is_word(capitals: str) -> bool:
    return len(capitals) < 30 and capitals.isalpha() and _PRONOUNCEABLE.fullmatch(capitals) is not None


def _calm(capitals: str) -> str:
    words = [word.lower() if word.lower() in _SMALL_WORDS else word.title() for word in capitals.split()]
    return " ".join([words[0].title(), *words[1:]])


def entity_path(kind: str, name: str) -> str:
    """An entity's IRI below the project's base, such as `person/Maria_Keller`. Different names never share one."""
    if len(name) > _LONGEST_IN_IRI:
        return f"{entity_path(kind, name[:_LONGEST_IN_IRI])}~{short_hash(name)}"
    return f"{_segment(kind)}/{_segment(name)}"


def short_hash(text: str) -> str:
    return sha256(text.encode(errors="backslashreplace")).hexdigest()[:12]


def _segment(text: str) -> str:
    segment = "".join(map(_escape, text))
    return segment if segment.strip(".") else segment.replace(".", "%2E") or "%20"


def _escape(character: str) -> str:
    if character == " ":
        return "_"
    if character in "-." or (character.isalnum() and character < "\ud800"):
        return character
    return "%5F" if character == "_" else quote(character, safe="", errors="backslashreplace")
