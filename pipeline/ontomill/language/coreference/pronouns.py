"""Resolves pronouns to the most salient name that fits."""

from collections.abc import Iterator
from dataclasses import replace

from ontomill.language.coreference.discourse import (
    OBJECT,
    OBJECTS,
    OTHER,
    SUBJECT,
    SUBJECTS,
    Antecedent,
    Discourse,
    speaks,
)
from ontomill.language.gazetteers.naming import KIND_CLASSES, LOCATION, ORGANIZATION, PERSON
from ontomill.language.syntax import Token, TokenMention

_EMBEDDED = frozenset({"ccomp", "advcl", "pcomp", "relcl"})


class Pronouns:
    def __init__(self, discourse: Discourse) -> None:
        self._discourse = discourse
        self._sheet = discourse.sheet

    def mention(self, token: Token, kind: str) -> TokenMention | None:
        if kind.endswith(" owner"):
            return self._owner(token, kind.split()[0]) if token.pos == "DET" else None
        if kind == "singular female":  # The same word is "they", and with a capital "you".
            is_polite = token.text.istitle() and not self._sheet.opens_sentence(token.index)
            verb = self._sheet.tokens[token.head]
            is_she = token.dep in SUBJECTS and "Number=Sing" in verb.morph and not is_polite
            return self._pronoun(token, "female") if is_she else None
        return self._pronoun(token, kind) if token.pos == "PRON" and kind != "speaker" else None

    def first_persons(self, tokens: list[Token]) -> Iterator[TokenMention]:
        """In a quotation, "I" is the one person whom its sentence lets speak."""
        sheet, pronouns = self._sheet, self._sheet.words("pronouns")
        own = [t.index for t in tokens if t.pos in ("PRON", "DET") and pronouns.get(sheet.keys[t.index]) == "speaker"]
        if not own:
            return
        speakers = [
            one
            for one in self._discourse.recent
            if one.sentence == self._discourse.sentence and speaks(one.head, sheet)
        ]
        if len(speakers) == 1 and (speaker := speakers[0]).kind == PERSON and not sheet.is_quoted(speaker.head.index):
            for index in filter(sheet.is_quoted, own if speaker.entity else ()):
                if index not in self._discourse.taken:
                    yield sheet.mention(index, index + 1, PERSON, "pronoun", speaker.entity)

    def _owner(self, token: Token, gender: str) -> TokenMention | None:
        """Such a word may also be "its" or "their", so it is resolved only to the subject of its own clause."""
        subjects = [
            one
            for one in self._discourse.recent
            if one.sentence == self._discourse.sentence and one.salience == SUBJECT
        ]
        one = subjects[-1] if subjects else None
        if (
            not (one and one.kind == PERSON and one.entity)
            or self._discourse.genders.get(one.entity.iri, gender) != gender
        ):
            return None
        between = self._sheet.tokens[one.head.index + 1 : token.index]
        is_plural = gender == "female" and any("Number=Plur" in word.morph for word in between)
        if is_plural or self._sheet.is_quoted(token.index) != self._sheet.is_quoted(one.head.index):
            return None
        return self._sheet.mention(token.index, token.index + 1, PERSON, "pronoun", one.entity)

    def _pronoun(self, token: Token, gender: str) -> TokenMention | None:
        if gender in ("male", "female"):
            kind = PERSON
            people = [one for one in self._discourse.within("pronoun") if self._is_person(one, token, gender)]
            is_speaker = speaks(token, self._sheet) and not self._sheet.is_quoted(token.index)
            things = [one for one in self._discourse.within("pronoun") if one.kind != PERSON and one.gender == gender]
            # Where things have genders, one that was just named competes with the people.
            people += [one for one in things if one.sentence >= self._discourse.sentence - 1 and not is_speaker]
            chosen = (
                self._speaker(people)
                if is_speaker
                else self._partner(token, people) or self._discourse.most_salient(people)
            )
            if chosen and chosen.kind != PERSON:
                self._discourse.note(token, chosen.kind, chosen.entity, gender)
                entity = chosen.entity if chosen.kind == ORGANIZATION and chosen.salience == SUBJECT else None
                return (
                    self._sheet.mention(token.index, token.index + 1, chosen.kind, "pronoun", entity)
                    if entity
                    else None
                )
            if chosen and chosen.entity:
                self._discourse.genders.setdefault(chosen.entity.iri, gender)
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
        self._discourse.note(token, kind, entity, gender if kind == PERSON else "")
        return self._sheet.mention(token.index, token.index + 1, kind, "pronoun", entity, classes=(KIND_CLASSES[kind],))

    def _partner(self, pronoun: Token, people: list[Antecedent]) -> Antecedent | None:
        """In "Moore met Lassiter and his wife", she is Lassiter's."""
        beside = self._sheet.beside
        if pronoun.dep != "poss" or beside(pronoun.index, -1) != "and":
            return None
        before = pronoun.index - (3 if beside(pronoun.index, -2) == "," else 2)
        return next((one for one in people if one.entity and one.head.index == before), None)

    def _speaker(self, people: list[Antecedent]) -> Antecedent | None:
        """In "she added", she is nobody whom a quotation names, and nobody who was only named in passing."""
        tokens, weighed = self._sheet.tokens, []
        for one in people:
            if not self._sheet.is_quoted(one.head.index):
                is_embedded = tokens[one.head.head].dep in _EMBEDDED and not speaks(one.head, self._sheet)
                weighed.append(replace(one, salience=one.salience / 2) if is_embedded else one)
        chosen = self._discourse.most_salient(weighed)
        is_prominent = chosen and any(one.entity == chosen.entity and one.salience > OTHER for one in weighed)
        return chosen if is_prominent else None

    def _is_collective(self, antecedent: Antecedent, pronoun: Token) -> bool:
        """An organization is "they" only in its sentence, with no plural noun that it might be instead."""
        if (
            antecedent.kind != ORGANIZATION
            or antecedent.sentence != self._discourse.sentence
            or antecedent.salience < SUBJECT
        ):
            return False
        between = self._sheet.tokens[antecedent.head.index + 1 : pronoun.index]
        return not any(token.pos == "NOUN" and "Number=Plur" in token.morph for token in between)

    def _is_person(self, antecedent: Antecedent, pronoun: Token, gender: str) -> bool:
        known = self._discourse.genders.get(antecedent.entity.iri, "") if antecedent.entity else antecedent.gender
        return antecedent.kind == PERSON and known in ("", gender) and not self._is_excluded(antecedent.head, pronoun)

    def _is_excluded(self, head: Token, pronoun: Token) -> bool:
        """In "Ann met her", "her" is not Ann."""
        is_object = pronoun.dep in OBJECTS and "Reflex=Yes" not in pronoun.morph
        verb = self._sheet.tokens[pronoun.head]
        verbs = (verb.index, verb.head) if verb.dep == "conj" else (verb.index,)
        return is_object and head.head in verbs and head.dep in SUBJECTS

    def _is_about_something(self, pronoun: Token) -> bool:
        """Not the empty "it" of "it is clear that", nor an object, which is rarely an organization."""
        if pronoun.dep == "poss":
            return True
        verb = self._sheet.tokens[pronoun.head]
        if pronoun.dep not in SUBJECTS or verb.lemma in ("seem", "appear", "take", "happen", "turn", "mean", "look"):
            return False
        rest = self._sheet.tokens[verb.index : min(verb.index + 8, self._sheet.sentence_of[verb.index].stop)]
        return verb.lemma != "be" or not any(
            token.head == verb.index and token.dep in ("acomp", "xcomp", "ccomp") for token in rest
        )

    def _subject_before(self, pronoun: Token) -> Antecedent | None:
        """What "it" means: the latest subject that is no person, in this sentence or the one before."""
        for one in reversed(self._discourse.recent):
            if one.sentence < self._discourse.sentence - 1:
                break
            is_possessor = pronoun.dep == "poss" and one.sentence == self._discourse.sentence and one.salience >= OBJECT
            if one.kind != PERSON and (one.salience == SUBJECT or (is_possessor and one.kind == ORGANIZATION)):
                return one
        return None
