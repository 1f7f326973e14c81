"""Walks a text, and resolves its pronouns and phrases such as "the company" and "the minister"."""

from collections.abc import Iterator

from ontomill.language.coreference.described_people import DescribedPeople
from ontomill.language.coreference.discourse import (
    ARGUMENTS,
    MAX_PHRASE_TOKENS,
    MODIFIER,
    SUBJECTS,
    Antecedent,
    Discourse,
)
from ontomill.language.coreference.epithets import grammatical_gender
from ontomill.language.coreference.pronouns import Pronouns
from ontomill.language.gazetteers.naming import KIND_CLASSES, LOCATION, ORGANIZATION, PERSON
from ontomill.language.mentions.shapes import is_acronym
from ontomill.language.mentions.worksheet import Name, Worksheet
from ontomill.language.syntax import Token, TokenMention
from ontomill.model.records import Entity
from ontomill.model.vocabulary import OM

_DETERMINERS = frozenset({"the", "this", "das", "der", "die", "dem", "des", "den", "la", "el"})
_GENERAL_CLASS = KIND_CLASSES[ORGANIZATION]
_NO_GROUPS = frozenset({OM + "GovernmentBody", OM + "NewsOrganization"})
_THING = "thing"  # the kind of a subject that is neither named nor a person


class Anaphora:
    def __init__(self, sheet: Worksheet, names: list[Name], taken: set[int]) -> None:
        self._sheet = sheet
        self._discourse = Discourse(sheet, names, taken)
        self._pronouns = Pronouns(self._discourse)
        self._people = DescribedPeople(self._discourse)

    def mentions(self) -> Iterator[TokenMention]:
        """A person's description takes the place of the position or the value that its words were."""
        for number, sentence in enumerate(self._sheet.parsed.sentences):
            self._discourse.sentence = number
            tokens = self._sheet.tokens[sentence.start : sentence.stop]
            yield from filter(None, map(self._mention, tokens))
            yield from self._pronouns.first_persons(tokens)

    def _mention(self, token: Token) -> TokenMention | None:
        sheet, key = self._sheet, self._sheet.keys[token.index]
        if name := self._discourse.names.get(token.index):
            self._discourse.note(
                token, name.kind, name.entity, grammatical_gender(token) if name.kind != PERSON else ""
            )
        elif token.pos in ("PRON", "DET"):
            if (kind := sheet.words("pronouns").get(key)) and token.index not in self._discourse.taken:
                return self._pronouns.mention(token, kind)
        elif token.pos == "NOUN" or (token.pos in ("PROPN", "ADJ") and token.dep in ARGUMENTS):
            if token.pos == "NOUN" and key in sheet.words("nominals"):
                if mention := self._nominal(token, sheet.words("nominals")[key]):
                    return mention
            elif token.index not in self._discourse.epithets.attached and (
                epithet := self._discourse.epithets.read(token)
            ):
                return self._people.mention(token, epithet)
            if token.pos == "NOUN" and token.dep in ARGUMENTS:
                self._note_thing(token)
        return None

    def _note_thing(self, token: Token) -> None:
        """An unnamed thing, which may be what a pronoun means."""
        gender = grammatical_gender(token)
        is_named = token.index in self._discourse.described or token.index in self._discourse.epithets.attached
        if (gender or token.dep in SUBJECTS) and not is_named and token.index not in self._discourse.taken:
            self._discourse.note(token, _THING, None, gender)

    def _nominal(self, noun: Token, class_name: str) -> TokenMention | None:
        sheet = self._sheet
        first = noun.index - (sheet.beside(noun.index, -1).lower() in _DETERMINERS)
        if noun.index in self._discourse.taken or (first == noun.index and not self._follows_its_seat(noun)):
            return None
        following = sheet.beside(noun.index, 1)
        is_specified = following in ("of", "that", "which", "where") or noun.index + 1 in self._discourse.taken
        if noun.dep in ("compound", "appos", "attr") or noun.index in self._discourse.described:
            return None
        if is_specified and sheet.keys[noun.index + 1] not in sheet.words("positions"):
            return None
        kind = LOCATION if class_name == "City" else ORGANIZATION
        fitting = [
            one for one in self._discourse.within("nominal") if one.entity and self._fits(one.entity, noun, class_name)
        ]
        # In "'We can launch with Orrin,' the company's chief said", the company is not Orrin.
        fitting = [one for one in fitting if not self._is_quoted_before(one, noun)]
        sure = [one for one in fitting if one.entity and one.entity.classes[0] != _GENERAL_CLASS]
        since = sure[-1].sentence if sure else -1  # a name of no known class competes only if it came later
        chosen = self._discourse.most_salient(
            sure + [one for one in fitting if one.salience > MODIFIER and one.sentence > since]
        )
        if not chosen and kind == LOCATION:
            return None
        entity = chosen.entity if chosen else None
        self._discourse.note(noun, kind, entity, grammatical_gender(noun))
        return sheet.mention(first, noun.index + 1, kind, "nominal", entity, classes=(OM + class_name,))

    def _follows_its_seat(self, noun: Token) -> bool:
        """As in "the Turin-based software company"."""
        tokens = self._sheet.tokens
        first = max(self._sheet.sentence_of[noun.index].start, noun.index - MAX_PHRASE_TOKENS)
        own = [token.text.lower() for token in tokens[first : noun.index] if token.head == noun.index]
        return "the" in own and not {"based", "headquartered"}.isdisjoint(own) and noun.dep in SUBJECTS

    def _is_quoted_before(self, antecedent: Antecedent, noun: Token) -> bool:
        is_quoted = self._sheet.is_quoted
        return antecedent.sentence == self._discourse.sentence and is_quoted(antecedent.head.index) != is_quoted(
            noun.index
        )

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
