"""Resolves "the minister" and "the 34-year-old" to a named person."""

from collections import deque

from ontomill.language.coreference.discourse import (
    ARGUMENTS,
    MAX_ANTECEDENTS,
    MAX_PHRASE_TOKENS,
    OBJECT,
    SUBJECT,
    Antecedent,
    Discourse,
    speaks,
)
from ontomill.language.coreference.epithets import Epithet
from ontomill.language.gazetteers.naming import PERSON
from ontomill.language.syntax import Token, TokenMention
from ontomill.model.records import Entity


class DescribedPeople:
    def __init__(self, discourse: Discourse) -> None:
        self._discourse = discourse
        self._sheet = discourse.sheet
        self._strangers: deque[tuple[Epithet, int]] = deque(maxlen=MAX_ANTECEDENTS)  # described, but not named

    def mention(self, noun: Token, epithet: Epithet) -> TokenMention | None:
        article = self._discourse.epithets.article_of(noun)
        entity = article and self._bearer(noun, epithet)
        if not article or not entity:
            if noun.dep in ARGUMENTS and noun.index not in self._discourse.described:
                self._discourse.note(noun, PERSON, None, epithet.gender)
            if "Number=Plur" not in noun.morph and noun.dep not in ("attr", "pd", "compound"):
                self._strangers += [(each, noun.index) for each in (epithet, *self._discourse.epithets.ages_of(noun))]
            return None
        self._discourse.note(noun, PERSON, entity)
        self._discourse.epithets.of[entity] += [] if epithet in self._discourse.epithets.of[entity] else [epithet]
        first = noun.index
        while first > article.index and not self._discourse.epithets.is_name(first - 1):
            first -= 1
        return self._sheet.mention(first, noun.index + 1, PERSON, "nominal", entity)

    def _bearer(self, noun: Token, epithet: Epithet) -> Entity | None:
        """The one person whom the text has called so. Failing that, an age or a calling is the protagonist's."""
        # In "Ruiz said that the minister lied", the minister is not Ruiz.
        others = {
            one.entity
            for one in self._discourse.recent
            if one.sentence == self._discourse.sentence and self._governs(one, noun)
        }
        known = [each for each in self._discourse.epithets.bearers(epithet) if each in self._discourse.introduced]
        stranger = max((index for other, index in self._strangers if other.covers(epithet)), default=-1)
        if known:
            is_clear = len(known) == 1 and known[0] not in others and self._discourse.introduced[known[0]] > stranger
            return known[0] if is_clear else None
        if stranger >= 0 or not self._discourse.epithets.fits_anybody(epithet) or self._sheet.is_quoted(noun.index):
            return None
        people = [one for one in self._discourse.within("nominal") if one.kind == PERSON]
        people = [one for one in people if one.sentence >= self._discourse.sentence - 1 or not one.entity]
        entity = people[0].entity if people else None
        if not entity or entity in others or any(one.entity != entity for one in people):
            return None
        is_prominent = any(one.salience >= OBJECT for one in people)
        has_gender = epithet.gender in ("", self._discourse.genders.get(entity.iri, epithet.gender))
        has_other_age = epithet.is_age and any(each.is_age for each in self._discourse.epithets.of[entity])
        return entity if is_prominent and has_gender and not has_other_age else None

    def _governs(self, antecedent: Antecedent, noun: Token) -> bool:
        """Whether it is the subject of a clause that holds the noun."""
        tokens, word = self._sheet.tokens, noun
        for _ in range(MAX_PHRASE_TOKENS if antecedent.salience == SUBJECT else 0):
            if (word := tokens[word.head]).index == antecedent.head.head:
                return not speaks(noun, self._sheet)
        return False
