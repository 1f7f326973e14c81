"""What a text calls its people, and which of them a phrase such as "the minister" or "the 34-year-old" may mean."""

import re
from collections import defaultdict
from dataclasses import dataclass

from ontomill.language.gazetteers.naming import PERSON
from ontomill.language.gazetteers.words import cached_by_word_lists, word_list
from ontomill.language.mentions.worksheet import Name, Worksheet
from ontomill.language.syntax import Token
from ontomill.model.records import Entity

_MAX_PHRASE_TOKENS = 10
_MIN_COMPOUND_HEAD = 4  # letters
_NUMBER = re.compile(r"\d{1,3}")
_APPOSITIONS = frozenset({"appos", "app", "nk", "flat"})
_PREDICATES = frozenset({"attr", "pd", "oprd"})
_TITLES = frozenset({"compound", "nmod", "nk", "pnc", "amod"})
_CLAUSES = frozenset({"relcl", "acl", "rc"})
_SUBJECTS = frozenset({"nsubj", "sb"})
_GENDERS = {"Gender=Masc": "male", "Gender=Fem": "female"}


def grammatical_gender(word: Token) -> str:
    found = (gender for feature, gender in _GENDERS.items() if feature in word.morph)
    return next(found, "") if "Number=Sing" in word.morph else ""


@dataclass(frozen=True, slots=True)
class Epithet:
    nouns: tuple[str, ...]  # its key and, for a compound, its head's; for an age, the number
    qualifiers: frozenset[str] = frozenset()  # what tells it from another of its kind: "chief", the IRI of "French"
    gender: str = ""
    is_holder: bool = True  # A former or deputy mayor is not "the mayor".

    @property
    def is_age(self) -> bool:
        return self.nouns[0].isdigit()

    def covers(self, other: "Epithet") -> bool:
        """Whoever is "die deutsche Innenministerin" is also "die Ministerin"."""
        is_kind = other.nouns[0] in self.nouns and self.is_holder == other.is_holder
        return is_kind and other.qualifiers <= self.qualifiers


@cached_by_word_lists
def _nouns_for_people(language: str) -> dict[str, str]:
    """Each with its gender, if the word tells."""
    callings = dict.fromkeys([*word_list("positions", language), *word_list("epithets", language)], "")
    return callings | word_list("person-nouns", language)


class Epithets:
    def __init__(self, sheet: Worksheet, names: list[Name]) -> None:
        self._sheet = sheet
        self._name_at = {index: name for name in names for index in range(name.first, name.stop)}
        self._nouns = _nouns_for_people(sheet.language)
        self._children: dict[int, list[Token]] = defaultdict(list)
        for token in sheet.tokens:
            if token.head != token.index:
                self._children[token.head].append(token)
        self.of: dict[Entity, list[Epithet]] = defaultdict(list)
        self.attached: set[int] = set()  # the nouns that stand beside a person's name
        for name in names:
            if name.kind == PERSON and name.entity:
                self._collect(name, name.entity)

    def read(self, noun: Token) -> Epithet | None:
        """None for a word that is no person's description."""
        if age := self._age_ending_at(noun.index):
            return Epithet((age,), gender=grammatical_gender(noun))
        if not (heads := self._listed_heads(noun)):
            return None
        key, qualifiers = self._sheet.keys[noun.index], self._qualifiers(noun)
        others = self._sheet.words("other-holders")
        is_other = not qualifiers.isdisjoint(others) or key.removesuffix(heads[-1]).startswith(tuple(others))
        nouns = (key, *heads)
        return Epithet(nouns, qualifiers, self._nouns[heads[0]] or grammatical_gender(noun), not is_other)

    def ages_of(self, noun: Token) -> list[Epithet]:
        """As in "a 34-year-old nurse"."""
        ages = (self._age_ending_at(word.index) for word in self._children[noun.index])
        return [Epithet((age,)) for age in ages if age]

    def bearers(self, epithet: Epithet) -> list[Entity]:
        return [entity for entity, own in self.of.items() if any(each.covers(epithet) for each in own)]

    def fits_anybody(self, epithet: Epithet) -> bool:
        """Reporters call a person "the singer" unannounced, but "the judge" is somebody new."""
        return epithet.is_age or not self._sheet.words("epithets").keys().isdisjoint(epithet.nouns)

    def is_name(self, index: int) -> bool:
        return index in self._name_at

    def _listed_heads(self, noun: Token) -> list[str]:
        """The listed word that it is or, in a language of genders and compounds, those that it ends in."""
        key = self._sheet.keys[noun.index]
        cuts = range(2, len(key) - _MIN_COMPOUND_HEAD + 1) if "Gender=" in noun.morph else ()
        return [key[cut:] for cut in (0, *cuts) if key[cut:] in self._nouns]

    def article_of(self, noun: Token) -> Token | None:
        """The definite article of a singular noun that refers to somebody, rather than saying what they are."""
        if noun.index in self.attached or noun.index in self._name_at or "Number=Plur" in noun.morph:
            return None
        if noun.dep in _PREDICATES or noun.dep in ("compound", "amod", "nmod", "appos", "app"):
            return None
        if noun.dep == "nk" and self._sheet.tokens[noun.head].pos != "ADP":
            return None
        if any(child.dep in _CLAUSES and self._is_defining(child, noun) for child in self._children[noun.index]):
            return None
        siblings = self._children[noun.head] if noun.dep == "nk" else []  # TIGER hangs it on the preposition
        words = (word for word in (*self._children[noun.index], *siblings) if word.index < noun.index)
        return next((word for word in words if "Definite=Def" in word.morph), None)

    def _is_defining(self, clause: Token, noun: Token) -> bool:
        return clause.dep == "rc" or self._sheet.beside(noun.index, 1) != ","

    def _collect(self, name: Name, entity: Entity) -> None:
        sheet = self._sheet
        head, tokens = sheet.head_of(name.first, name.stop), sheet.tokens
        below = [child for index in range(name.first, name.stop) for child in self._children[index]]
        nouns = [word for word in below if word.dep in (_TITLES if word.index < name.first else _APPOSITIONS)]
        if head.dep in _APPOSITIONS and head.head < name.first:
            nouns.append(tokens[head.head])
        if sheet.beside(name.first, -1):
            nouns.append(tokens[name.first - 1])
        if head.dep in _SUBJECTS and tokens[head.head].pos == "AUX":
            nouns += [word for word in self._children[head.head] if word.dep in _PREDICATES]
        nouns += [word for noun in nouns for word in self._children[noun.index] if word.dep in ("conj", "appos")]
        for noun in {noun.index: noun for noun in nouns if noun.index not in self._name_at}.values():
            self.attached.add(noun.index)
            if (epithet := self.read(noun)) and epithet not in self.of[entity]:
                self.of[entity].append(epithet)
        opener, number, closer = (sheet.beside(name.stop - 1, offset) for offset in (1, 2, 3))
        if opener in (",", "(") and _NUMBER.fullmatch(number) and closer in (",", ")", "."):
            self.of[entity].append(Epithet((number,)))
        self.of[entity] += [age for noun in (head, *nouns) for age in self.ages_of(noun)]

    def _age_ending_at(self, index: int) -> str:
        """The "34" of "34-year-old" or "34-Jährige", however they are split."""
        words, keys = self._sheet.words("age-words"), self._sheet.keys
        if len(keys[index]) < 3 or not any(word.endswith(keys[index][-3:]) for word in words):
            return ""
        for first in range(index, max(index - 5, -1), -1):
            if (number := _NUMBER.match(phrase := "".join(keys[first : index + 1]))) and phrase[
                number.end() :
            ] in words:
                return number[0]
        return ""

    def _qualifiers(self, noun: Token) -> frozenset[str]:
        found, words = set(), list(self._children[noun.index])
        if noun.dep == "nk" and self._sheet.tokens[noun.head].pos == "ADP":
            words += [word for word in self._children[noun.head] if word.index < noun.index]
        if noun.dep in _TITLES and noun.head in self._name_at:  # the words of a title all hang on the name
            words += [word for word in self._children[noun.head] if word.index < noun.index]
        for word in words:
            if abs(word.index - noun.index) > _MAX_PHRASE_TOKENS or word.dep in ("appos", "app", "conj", "cd", "cc"):
                continue
            if name := self._name_at.get(word.index):
                if name.kind != PERSON or word.dep in ("poss", "ag", "pobj"):
                    found.add(name.entity.iri if name.entity else name.key)
            elif word.pos == "ADP":
                words += self._children[word.index]
            elif word.pos in ("ADJ", "NOUN", "PROPN") and not self._age_ending_at(word.index):
                found.add(self._sheet.lemma_key(word.index))
                words += self._children[word.index]
        return frozenset(found)
