"""What a text has mentioned so far, and how salient each thing still is."""

from collections import deque
from dataclasses import dataclass

from ontomill.language.coreference.epithets import Epithets
from ontomill.language.gazetteers.naming import PERSON
from ontomill.language.mentions.worksheet import Name, Worksheet
from ontomill.language.syntax import Token
from ontomill.model.records import Entity

MAX_ANTECEDENTS = 40  # the latest mentions, among which one is chosen
_REACH = {"pronoun": 4, "nominal": 6}  # in sentences
SUBJECTS = frozenset({"nsubj", "nsubjpass", "nsubj:pass", "sb"})
OBJECTS = frozenset({"dobj", "obj", "dative", "attr", "oa", "da"})
ARGUMENTS = SUBJECTS | {"dobj", "obj", "oa", "da"}
SUBJECT, OBJECT, OTHER, MODIFIER = 3.0, 1.5, 1.0, 0.3  # salience by role
MAX_PHRASE_TOKENS = 10
_FADING = 0.45  # what is left of it one sentence later
_MODIFYING = frozenset({"compound", "nmod", "amod", "npadvmod"})


@dataclass(slots=True)
class Antecedent:
    head: Token
    sentence: int
    kind: str
    entity: Entity | None
    salience: float
    gender: str = ""


def speaks(subject: Token, sheet: Worksheet) -> bool:
    return subject.dep in SUBJECTS and sheet.lemma_key(subject.head) in sheet.words("speech-verbs")


class Discourse:
    def __init__(self, sheet: Worksheet, names: list[Name], taken: set[int]) -> None:
        self.sheet = sheet
        self.taken = taken
        self.names = {sheet.head_of(name.first, name.stop).index: name for name in names if name.form == "name"}
        self.described = {sheet.tokens[head].head for head in self.names if sheet.tokens[head].dep == "appos"}
        self.genders = {name.entity.iri: name.gender for name in names if name.entity and name.gender}
        self.epithets = Epithets(sheet, names)
        for entity, epithets in self.epithets.of.items():
            if gender := next((epithet.gender for epithet in epithets if epithet.gender), ""):
                self.genders.setdefault(entity.iri, gender)
        self.introduced: dict[Entity, int] = {}  # each person so far, with the token of their latest mention
        self.recent: deque[Antecedent] = deque(maxlen=MAX_ANTECEDENTS)
        self.sentence = 0

    def note(self, head: Token, kind: str, entity: Entity | None, gender: str = "") -> None:
        role = self.sheet.tokens[head.head] if head.dep == "appos" else head
        salience = SUBJECT if role.dep in SUBJECTS else OBJECT if role.dep in OBJECTS else OTHER
        if role.dep in _MODIFYING:
            salience = MODIFIER
        elif role.dep == "poss" and self.sheet.tokens[role.head].dep in SUBJECTS:
            salience = OBJECT
        self.recent.append(Antecedent(head, self.sentence, kind, entity, salience, gender))
        if kind == PERSON and entity:
            self.introduced[entity] = head.index

    def within(self, form: str) -> list[Antecedent]:
        return [one for one in self.recent if self.sentence - one.sentence <= _REACH[form]]

    def most_salient(self, candidates: list[Antecedent]) -> Antecedent | None:
        """An entity's salience is that of its best mention, and a part of the others'."""
        best: dict[str | int, tuple[float, Antecedent]] = {}
        for one in candidates:
            key = one.entity.iri if one.entity else one.head.index
            own, before = one.salience * _FADING ** (self.sentence - one.sentence), best.get(key, (0, one))[0]
            best[key] = max(own, before) + min(own, before) / 4, one
        return max(best.values(), key=lambda pair: (pair[0], -pair[1].head.index))[1] if best else None
