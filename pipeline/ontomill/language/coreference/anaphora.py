"""Resolves pronouns and phrases such as "the company" to the most salient name that fits."""

from collections import deque
from collections.abc import Iterator
from dataclasses import dataclass, replace

from ontomill.language.gazetteers.naming import KIND_CLASSES, LOCATION, ORGANIZATION, PERSON
from ontomill.language.mentions.shapes import is_acronym
from ontomill.language.mentions.worksheet import Name, Worksheet
from ontomill.language.syntax import Token, TokenMention
from ontomill.model.records import Entity
from ontomill.model.vocabulary import OM

MAX_ANTECEDENTS = 40  # the latest mentions, among which one is chosen
_REACH = {"pronoun": 4, "nominal": 6}  # in sentences
_SUBJECTS = frozenset({"nsubj", "nsubjpass", "nsubj:pass", "sb"})
_OBJECTS = frozenset({"dobj", "obj", "dative", "attr", "oa", "da"})
_ARGUMENTS = _SUBJECTS | {"dobj", "obj"}
_SUBJECT, _OBJECT, _OTHER, _MODIFIER = 3.0, 1.5, 1.0, 0.3  # salience by role
_MAX_PHRASE_TOKENS = 10
_FADING = 0.45  # what is left of it one sentence later
_DETERMINERS = frozenset({"the", "this", "das", "der", "die", "dem", "des", "den", "la", "el"})
_MODIFYING = frozenset({"compound", "nmod", "amod", "npadvmod"})
_EMBEDDED = frozenset({"ccomp", "advcl", "pcomp", "relcl"})
_GENERAL_CLASS = KIND_CLASSES[ORGANIZATION]
_NO_GROUPS = frozenset({OM + "GovernmentBody", OM + "NewsOrganization"})
_THING = "thing"  # the kind of a subject that is neither named nor a person


@dataclass(slots=True)
class _Antecedent:
    head: Token
    sentence: int
    kind: str
    entity: Entity | None
    salience: float
    gender: str = ""


def _speaks(subject: Token, sheet: Worksheet) -> bool:
    return subject.dep in _SUBJECTS and sheet.lemma_key(subject.head) in sheet.words("speech-verbs")


class Anaphora:
    def __init__(self, sheet: Worksheet, names: list[Name], taken: set[int]) -> None:
        self._sheet = sheet
        self._taken = taken
        self._names = {sheet.head_of(name.first, name.stop).index: name for name in names if name.form == "name"}
        self._described = {sheet.tokens[head].head for head in self._names if sheet.tokens[head].dep == "appos"}
        self._genders = {name.entity.iri: name.gender for name in names if name.entity and name.gender}
        self._recent: deque[_Antecedent] = deque(maxlen=MAX_ANTECEDENTS)
        self._sentence = 0

    def mentions(self) -> Iterator[TokenMention]:
        sheet = self._sheet
        pronouns, nominals = sheet.words("pronouns"), sheet.words("nominals")
        for self._sentence, sentence in enumerate(sheet.parsed.sentences):
            for token in sheet.tokens[sentence.start : sentence.stop]:
                if token.pos not in ("PRON", "NOUN") and token.index not in self._names:
                    continue
                index, key = token.index, sheet.keys[token.index]
                if name := self._names.get(index):
                    self._note(token, name.kind, name.entity)
                elif token.pos == "PRON" and key in pronouns and index not in self._taken:
                    if mention := self._pronoun(token, pronouns[key]):
                        yield mention
                elif token.pos == "NOUN":
                    if key in nominals and (mention := self._nominal(token, nominals[key])):
                        yield mention
                    elif token.dep in _ARGUMENTS:
                        self._note_noun(token, key)

    def _note(self, head: Token, kind: str, entity: Entity | None, gender: str = "") -> None:
        role = self._sheet.tokens[head.head] if head.dep == "appos" else head
        salience = _SUBJECT if role.dep in _SUBJECTS else _OBJECT if role.dep in _OBJECTS else _OTHER
        if role.dep in _MODIFYING:
            salience = _MODIFIER
        elif role.dep == "poss" and self._sheet.tokens[role.head].dep in _SUBJECTS:
            salience = _OBJECT
        self._recent.append(_Antecedent(head, self._sentence, kind, entity, salience, gender))

    def _note_noun(self, token: Token, key: str) -> None:
        """An unnamed person or thing, which may be what a pronoun means."""
        sheet = self._sheet
        if token.index in self._described:
            return
        people = sheet.words("person-nouns")
        if key in people or key in sheet.words("positions"):
            self._note(token, PERSON, None, people.get(key, ""))
        elif token.dep in _SUBJECTS and token.index not in self._taken:
            self._note(token, _THING, None)

    def _pronoun(self, token: Token, gender: str) -> TokenMention | None:
        if gender in ("male", "female"):
            kind = PERSON
            people = [one for one in self._within("pronoun") if self._is_person(one, token, gender)]
            is_speaker = _speaks(token, self._sheet) and not self._sheet.is_quoted(token.index)
            chosen = self._speaker(people) if is_speaker else self._partner(token, people) or self._most_salient(people)
            if chosen and chosen.entity:
                self._genders.setdefault(chosen.entity.iri, gender)
        elif self._is_about_something(token):
            kind, chosen = ORGANIZATION, self._subject_before(token)
            if (chosen and chosen.kind not in (ORGANIZATION, LOCATION)) or (gender == "plural" and not chosen):
                return None
            if gender == "plural" and chosen and not self._is_collective(chosen, token):
                return None
            kind = chosen.kind if chosen else kind
        else:
            return None
        entity = chosen.entity if chosen else None
        self._note(token, kind, entity, gender if kind == PERSON else "")
        return self._sheet.mention(token.index, token.index + 1, kind, "pronoun", entity, classes=(KIND_CLASSES[kind],))

    def _partner(self, pronoun: Token, people: list[_Antecedent]) -> _Antecedent | None:
        """In "Moore met Lassiter and his wife", she is Lassiter's."""
        beside = self._sheet.beside
        if pronoun.dep != "poss" or beside(pronoun.index, -1) != "and":
            return None
        before = pronoun.index - (3 if beside(pronoun.index, -2) == "," else 2)
        return next((one for one in people if one.entity and one.head.index == before), None)

    def _speaker(self, people: list[_Antecedent]) -> _Antecedent | None:
        """In "she added", she is nobody whom a quotation names, and nobody who was only named in passing."""
        tokens, weighed = self._sheet.tokens, []
        for one in people:
            if not self._sheet.is_quoted(one.head.index):
                is_embedded = tokens[one.head.head].dep in _EMBEDDED and not _speaks(one.head, self._sheet)
                weighed.append(replace(one, salience=one.salience / 2) if is_embedded else one)
        chosen = self._most_salient(weighed)
        is_prominent = chosen and any(one.entity == chosen.entity and one.salience > _OTHER for one in weighed)
        return chosen if is_prominent else None

    def _is_collective(self, antecedent: _Antecedent, pronoun: Token) -> bool:
        """An organization is "they" only in its sentence, with no plural noun that it might be instead."""
        if antecedent.kind != ORGANIZATION or antecedent.sentence != self._sentence or antecedent.salience < _SUBJECT:
            return False
        between = self._sheet.tokens[antecedent.head.index + 1 : pronoun.index]
        return not any(token.pos == "NOUN" and "Number=Plur" in token.morph for token in between)

    def _is_person(self, antecedent: _Antecedent, pronoun: Token, gender: str) -> bool:
        known = self._genders.get(antecedent.entity.iri, "") if antecedent.entity else antecedent.gender
        return antecedent.kind == PERSON and known in ("", gender) and not self._is_excluded(antecedent.head, pronoun)

    def _is_excluded(self, head: Token, pronoun: Token) -> bool:
        """In "Ann met her", "her" is not Ann."""
        is_object = pronoun.dep in _OBJECTS and "Reflex=Yes" not in pronoun.morph
        verb = self._sheet.tokens[pronoun.head]
        verbs = (verb.index, verb.head) if verb.dep == "conj" else (verb.index,)
        return is_object and head.head in verbs and head.dep in _SUBJECTS

    def _is_about_something(self, pronoun: Token) -> bool:
        """Not the empty "it" of "it is clear that", nor an object, which is rarely an organization."""
        if pronoun.dep == "poss":
            return True
        verb = self._sheet.tokens[pronoun.head]
        if pronoun.dep not in _SUBJECTS or verb.lemma in ("seem", "appear", "take", "happen", "turn", "mean", "look"):
            return False
        rest = self._sheet.tokens[verb.index : min(verb.index + 8, self._sheet.sentence_of[verb.index].stop)]
        return verb.lemma != "be" or not any(
            token.head == verb.index and token.dep in ("acomp", "xcomp", "ccomp") for token in rest
        )

    def _subject_before(self, pronoun: Token) -> _Antecedent | None:
        """What "it" means: the latest subject that is no person, in this sentence or the one before."""
        for one in reversed(self._recent):
            if one.sentence < self._sentence - 1:
                break
            is_possessor = pronoun.dep == "poss" and one.sentence == self._sentence and one.salience >= _OBJECT
            if one.kind != PERSON and (one.salience == _SUBJECT or (is_possessor and one.kind == ORGANIZATION)):
                return one
        return None

    def _nominal(self, noun: Token, class_name: str) -> TokenMention | None:
        sheet = self._sheet
        first = noun.index - (sheet.beside(noun.index, -1).lower() in _DETERMINERS)
        if noun.index in self._taken or (first == noun.index and not self._follows_its_seat(noun)):
            return None
        following = sheet.beside(noun.index, 1)
        is_specified = following in ("of", "that", "which", "where") or noun.index + 1 in self._taken
        if noun.dep in ("compound", "appos", "attr") or noun.index in self._described:
            return None
        if is_specified and sheet.keys[noun.index + 1] not in sheet.words("positions"):
            return None
        kind = LOCATION if class_name == "City" else ORGANIZATION
        fitting = [one for one in self._within("nominal") if one.entity and self._fits(one.entity, noun, class_name)]
        # In "'We can launch with Orrin,' the company's chief said", the company is not Orrin.
        fitting = [one for one in fitting if not self._is_quoted_before(one, noun)]
        sure = [one for one in fitting if one.entity and one.entity.classes[0] != _GENERAL_CLASS]
        since = sure[-1].sentence if sure else -1  # a name of no known class competes only if it came later
        chosen = self._most_salient(
            sure + [one for one in fitting if one.salience > _MODIFIER and one.sentence > since]
        )
        if not chosen and kind == LOCATION:
            return None
        entity = chosen.entity if chosen else None
        self._note(noun, kind, entity)
        return sheet.mention(first, noun.index + 1, kind, "nominal", entity, classes=(OM + class_name,))

    def _follows_its_seat(self, noun: Token) -> bool:
        """As in "the Turin-based software company"."""
        tokens = self._sheet.tokens
        first = max(self._sheet.sentence_of[noun.index].start, noun.index - _MAX_PHRASE_TOKENS)
        own = [token.text.lower() for token in tokens[first : noun.index] if token.head == noun.index]
        return "the" in own and not {"based", "headquartered"}.isdisjoint(own) and noun.dep in _SUBJECTS

    def _is_quoted_before(self, antecedent: _Antecedent, noun: Token) -> bool:
        is_quoted = self._sheet.is_quoted
        return antecedent.sentence == self._sentence and is_quoted(antecedent.head.index) != is_quoted(noun.index)

    def _fits(self, entity: Entity, noun: Token, class_name: str) -> bool:
        if entity.kind != ORGANIZATION or class_name == "City":
            return OM + class_name in entity.classes
        if noun.text.lower() in entity.label.lower().split():
            return True
        if class_name == "Organization":
            is_any_body = noun.lemma in ("group", "organization", "organisation")
            return entity.classes[0] == _GENERAL_CLASS or (is_any_body and _NO_GROUPS.isdisjoint(entity.classes))
        is_unclassed = entity.classes[0] == _GENERAL_CLASS or not entity.classes[0].startswith(OM)
        may_be_company = is_unclassed and class_name == "Company" and not is_acronym(entity.label)
        return OM + class_name in entity.classes or may_be_company or (is_unclassed and noun.lemma == "club")

    def _within(self, form: str) -> list[_Antecedent]:
        return [one for one in self._recent if self._sentence - one.sentence <= _REACH[form]]

    def _most_salient(self, candidates: list[_Antecedent]) -> _Antecedent | None:
        """An entity's salience is that of its best mention, and a part of the others'."""
        best: dict[str | int, tuple[float, _Antecedent]] = {}
        for one in candidates:
            key = one.entity.iri if one.entity else one.head.index
            own, before = one.salience * _FADING ** (self._sentence - one.sentence), best.get(key, (0, one))[0]
            best[key] = max(own, before) + min(own, before) / 4, one
        return max(best.values(), key=lambda pair: (pair[0], -pair[1].head.index))[1] if best else None
