"""Resolves pronouns and phrases such as "the company" and "the minister" to the most salient name that fits."""

from collections import deque
from collections.abc import Iterator
from dataclasses import dataclass, replace

from ontomill.language.coreference.epithets import Epithet, Epithets, grammatical_gender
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
_ARGUMENTS = _SUBJECTS | {"dobj", "obj", "oa", "da"}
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
        self._epithets = Epithets(sheet, names)
        for entity, epithets in self._epithets.of.items():
            if gender := next((epithet.gender for epithet in epithets if epithet.gender), ""):
                self._genders.setdefault(entity.iri, gender)
        self._introduced: dict[Entity, int] = {}  # each person so far, with the token of their latest mention
        self._strangers: deque[tuple[Epithet, int]] = deque(maxlen=MAX_ANTECEDENTS)  # described, but not named
        self._recent: deque[_Antecedent] = deque(maxlen=MAX_ANTECEDENTS)
        self._sentence = 0

    def mentions(self) -> Iterator[TokenMention]:
        """A person's description takes the place of the position or the value that its words were."""
        for number, sentence in enumerate(self._sheet.parsed.sentences):
            self._sentence = number
            tokens = self._sheet.tokens[sentence.start : sentence.stop]
            yield from filter(None, map(self._mention, tokens))
            yield from self._first_persons(tokens)

    def _mention(self, token: Token) -> TokenMention | None:
        sheet, key = self._sheet, self._sheet.keys[token.index]
        if name := self._names.get(token.index):
            self._note(token, name.kind, name.entity, grammatical_gender(token) if name.kind != PERSON else "")
        elif token.pos in ("PRON", "DET"):
            if (kind := sheet.words("pronouns").get(key)) and token.index not in self._taken:
                return self._any_pronoun(token, kind)
        elif token.pos == "NOUN" or (token.pos in ("PROPN", "ADJ") and token.dep in _ARGUMENTS):
            if token.pos == "NOUN" and key in sheet.words("nominals"):
                if mention := self._nominal(token, sheet.words("nominals")[key]):
                    return mention
            elif token.index not in self._epithets.attached and (epithet := self._epithets.read(token)):
                return self._described_person(token, epithet)
            if token.pos == "NOUN" and token.dep in _ARGUMENTS:
                self._note_thing(token)
        return None

    def _note(self, head: Token, kind: str, entity: Entity | None, gender: str = "") -> None:
        role = self._sheet.tokens[head.head] if head.dep == "appos" else head
        salience = _SUBJECT if role.dep in _SUBJECTS else _OBJECT if role.dep in _OBJECTS else _OTHER
        if role.dep in _MODIFYING:
            salience = _MODIFIER
        elif role.dep == "poss" and self._sheet.tokens[role.head].dep in _SUBJECTS:
            salience = _OBJECT
        self._recent.append(_Antecedent(head, self._sentence, kind, entity, salience, gender))
        if kind == PERSON and entity:
            self._introduced[entity] = head.index

    def _note_thing(self, token: Token) -> None:
        """An unnamed thing, which may be what a pronoun means."""
        gender = grammatical_gender(token)
        is_named = token.index in self._described or token.index in self._epithets.attached
        if (gender or token.dep in _SUBJECTS) and not is_named and token.index not in self._taken:
            self._note(token, _THING, None, gender)

    def _described_person(self, noun: Token, epithet: Epithet) -> TokenMention | None:
        article = self._epithets.article_of(noun)
        entity = article and self._bearer(noun, epithet)
        if not article or not entity:
            if noun.dep in _ARGUMENTS and noun.index not in self._described:
                self._note(noun, PERSON, None, epithet.gender)
            if "Number=Plur" not in noun.morph and noun.dep not in ("attr", "pd", "compound"):
                self._strangers += [(each, noun.index) for each in (epithet, *self._epithets.ages_of(noun))]
            return None
        self._note(noun, PERSON, entity)
        self._epithets.of[entity] += [] if epithet in self._epithets.of[entity] else [epithet]
        first = noun.index
        while first > article.index and not self._epithets.is_name(first - 1):
            first -= 1
        return self._sheet.mention(first, noun.index + 1, PERSON, "nominal", entity)

    def _bearer(self, noun: Token, epithet: Epithet) -> Entity | None:
        """The one person whom the text has called so. Failing that, an age or a calling is the protagonist's."""
        # In "Ruiz said that the minister lied", the minister is not Ruiz.
        others = {one.entity for one in self._recent if one.sentence == self._sentence and self._governs(one, noun)}
        known = [each for each in self._epithets.bearers(epithet) if each in self._introduced]
        stranger = max((index for other, index in self._strangers if other.covers(epithet)), default=-1)
        if known:
            is_clear = len(known) == 1 and known[0] not in others and self._introduced[known[0]] > stranger
            return known[0] if is_clear else None
        if stranger >= 0 or not self._epithets.fits_anybody(epithet) or self._sheet.is_quoted(noun.index):
            return None
        people = [one for one in self._within("nominal") if one.kind == PERSON]
        people = [one for one in people if one.sentence >= self._sentence - 1 or not one.entity]
        entity = people[0].entity if people else None
        if not entity or entity in others or any(one.entity != entity for one in people):
            return None
        is_prominent = any(one.salience >= _OBJECT for one in people)
        has_gender = epithet.gender in ("", self._genders.get(entity.iri, epithet.gender))
        has_other_age = epithet.is_age and any(each.is_age for each in self._epithets.of[entity])
        return entity if is_prominent and has_gender and not has_other_age else None

    def _governs(self, antecedent: _Antecedent, noun: Token) -> bool:
        """Whether it is the subject of a clause that holds the noun."""
        tokens, word = self._sheet.tokens, noun
        for _ in range(_MAX_PHRASE_TOKENS if antecedent.salience == _SUBJECT else 0):
            if (word := tokens[word.head]).index == antecedent.head.head:
                return not _speaks(noun, self._sheet)
        return False

    def _first_persons(self, tokens: list[Token]) -> Iterator[TokenMention]:
        """In a quotation, "I" is the one person whom its sentence lets speak."""
        sheet, pronouns = self._sheet, self._sheet.words("pronouns")
        own = [t.index for t in tokens if pronouns.get(sheet.keys[t.index]) == "speaker" and t.pos in ("PRON", "DET")]
        speakers = [one for one in self._recent if one.sentence == self._sentence and _speaks(one.head, sheet)]
        if len(speakers) == 1 and (speaker := speakers[0]).kind == PERSON and not sheet.is_quoted(speaker.head.index):
            for index in filter(sheet.is_quoted, own if speaker.entity else ()):
                if index not in self._taken:
                    yield sheet.mention(index, index + 1, PERSON, "pronoun", speaker.entity)

    def _any_pronoun(self, token: Token, kind: str) -> TokenMention | None:
        if kind.endswith(" owner"):
            return self._owner(token, kind.split()[0]) if token.pos == "DET" else None
        if kind == "singular female":  # The same word is "they", and with a capital "you".
            is_polite = token.text.istitle() and not self._sheet.opens_sentence(token.index)
            verb = self._sheet.tokens[token.head]
            is_she = token.dep in _SUBJECTS and "Number=Sing" in verb.morph and not is_polite
            return self._pronoun(token, "female") if is_she else None
        return self._pronoun(token, kind) if token.pos == "PRON" and kind != "speaker" else None

    def _owner(self, token: Token, gender: str) -> TokenMention | None:
        """Such a word may also be "its" or "their", so it is resolved only to the subject of its own clause."""
        subjects = [one for one in self._recent if one.sentence == self._sentence and one.salience == _SUBJECT]
        one = subjects[-1] if subjects else None
        if not (one and one.kind == PERSON and one.entity) or self._genders.get(one.entity.iri, gender) != gender:
            return None
        between = self._sheet.tokens[one.head.index + 1 : token.index]
        is_plural = gender == "female" and any("Number=Plur" in word.morph for word in between)
        if is_plural or self._sheet.is_quoted(token.index) != self._sheet.is_quoted(one.head.index):
            return None
        return self._sheet.mention(token.index, token.index + 1, PERSON, "pronoun", one.entity)

    def _pronoun(self, token: Token, gender: str) -> TokenMention | None:
        if gender in ("male", "female"):
            kind = PERSON
            people = [one for one in self._within("pronoun") if self._is_person(one, token, gender)]
            is_speaker = _speaks(token, self._sheet) and not self._sheet.is_quoted(token.index)
            things = [one for one in self._within("pronoun") if one.kind != PERSON and one.gender == gender]
            # Where things have genders, one that was just named competes with the people.
            people += [one for one in things if one.sentence >= self._sentence - 1 and not is_speaker]
            chosen = self._speaker(people) if is_speaker else self._partner(token, people) or self._most_salient(people)
            if chosen and chosen.kind != PERSON:
                self._note(token, chosen.kind, chosen.entity, gender)
                entity = chosen.entity if chosen.kind == ORGANIZATION and chosen.salience == _SUBJECT else None
                return (
                    self._sheet.mention(token.index, token.index + 1, chosen.kind, "pronoun", entity)
                    if entity
                    else None
                )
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
        self._note(noun, kind, entity, grammatical_gender(noun))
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
