"""Settles where the names are, from the model, the gazetteers and token patterns.

Of two names that overlap, the longer wins; then the one from a gazetteer; then the earlier.
"""

from collections.abc import Iterator
from dataclasses import replace

from ontomill.language.gazetteers.entries import Use
from ontomill.language.gazetteers.gazetteer import Gazetteer
from ontomill.language.gazetteers.naming import (
    GENERATIONS,
    ORGANIZATION,
    PERSON,
    is_initial,
    without_legal_form,
)
from ontomill.language.gazetteers.words import name_key
from ontomill.language.linking.places import METROPOLIS, demonym_of, place_options
from ontomill.language.mentions.boundaries import MODEL_KINDS, STANDINGS, Boundaries
from ontomill.language.mentions.joining import NAME_PARTS, Joining
from ontomill.language.mentions.matching import MAX_NAME_TOKENS, find_listed, sought_candidates
from ontomill.language.mentions.patterns import bodies_with_fields, party_initials, state_codes
from ontomill.language.mentions.positions import compound_owner, is_title
from ontomill.language.mentions.worksheet import Name, Worksheet

_LONGEST_SYLLABLE = 5  # letters
_NO_SYLLABLES = frozenset({"elect", "era", "led", "run", "like", "style", "type", "owned", "based"})


class Spans:
    def __init__(self, sheet: Worksheet, gazetteer: Gazetteer, positions: list[range], values: list[range]) -> None:
        self._sheet = sheet
        self._gazetteer = gazetteer
        self._positions = positions
        self._in_position = {index for span in positions for index in span}
        self._in_value = {index for span in values for index in span}
        self._taken: set[int] = set()

    def find(self) -> list[Name]:
        """Names that do not overlap, in the text's order."""
        names = []
        for name in sorted(self._proposals(), key=lambda name: (name.first - name.stop, not name.listed, name.first)):
            if self._taken.isdisjoint(span := range(name.first, name.stop)):
                self._taken.update(span)
                names.append(name)
        names = [self._grown(name) for name in sorted(names, key=lambda name: name.first)]
        names = sorted([*names, *self._unclaimed_runs()], key=lambda name: name.first)
        names = Joining(self._sheet, self._gazetteer, self._name).joined(names)
        names += self._in_compounds() if self._sheet.language == "de" else self._repetitions(names)
        return sorted(names, key=lambda name: name.first)

    def _repetitions(self, names: list[Name]) -> Iterator[Name]:
        """A word that the model found as a name, where it took it for a common noun."""
        sheet = self._sheet
        inside = self._taken.union(*(range(name.first, name.stop) for name in names), self._in_position, self._in_value)
        known = {name.key: name for name in names if name.label in MODEL_KINDS and name.stop == name.first + 1}
        for index in sheet.indexes_of(known.keys() - sheet.lower_case_keys):
            name, token = known[sheet.keys[index]], sheet.tokens[index]
            if index not in inside and token.text == name.text and token.pos == "NOUN":
                yield replace(name, first=index, stop=index + 1)

    def _in_compounds(self) -> Iterator[Name]:
        """The name in "Siemens-Chef" or "US-Präsident", if it is a country, listed, or elsewhere in the text."""
        sheet = self._sheet
        named = {sheet.keys[span.first] for span in sheet.parsed.names if span.label == "ORG"}
        for index in sorted(self._in_position - self._taken):
            if owner := compound_owner(sheet, index):
                found = sought_candidates(self._gazetteer, owner, key := name_key(owner), sheet.language)
                start = sheet.tokens[index].start + sheet.tokens[index].text.rindex(f"{owner}-")
                name = Name(index, index + 1, owner, key, "ORG", offsets=(start, start + len(owner)))
                if (listed := tuple(one for one in found if one.entry.kind == ORGANIZATION)) or key in named:
                    yield replace(name, listed=listed)
                elif owner.isupper():
                    is_place = any(
                        one.entry.population > METROPOLIS for one in place_options(owner, self._gazetteer, "de")
                    )
                    yield replace(name, label="LOC" if is_place else "ORG")

    def _proposals(self) -> Iterator[Name]:
        sheet = self._sheet
        listed = {(name.first, name.stop): name for name in find_listed(sheet, self._gazetteer)}
        for span in Boundaries(sheet, self._gazetteer, self._positions).repaired():
            tokens = range(span.first, span.stop)
            if sheet.language == "de" and len(tokens) == 1 and (adjective := self._german_adjective(span.first)):
                yield adjective
                continue
            if (span.first, span.stop) in listed:
                listed[span.first, span.stop].label = span.label
            elif not all(index in self._in_position or index in self._in_value for index in tokens):
                yield self._name(span.first, span.stop, span.label)
        if sheet.language == "en":
            for span in (*bodies_with_fields(sheet, self._gazetteer), *state_codes(sheet, self._gazetteer)):
                if (span.first, span.stop) not in listed:
                    yield self._name(span.first, span.stop, span.label)
            yield from party_initials(sheet)
        yield from (name for name in listed.values() if not self._in_value.issuperset(range(name.first, name.stop)))

    def _name(self, first: int, stop: int, label: str) -> Name:
        name = self._sheet.name(first, stop, label)
        if (bare := without_legal_form(name.text)) != name.text or stop > first + 1:
            found = sought_candidates(self._gazetteer, bare, name_key(bare), self._sheet.language)
            name.listed = tuple(one for one in found if bare == name.text or one.entry.kind == ORGANIZATION)
        return name

    def _grown(self, name: Name) -> Name:
        """With the legal form that follows it, and the parts of the name that the model left out."""
        first, stop = name.first, name.stop
        if self._may_grow(name):
            while first > stop - MAX_NAME_TOKENS and self._continues(first - 1, first, stop, name):
                first -= 1
            while stop < first + MAX_NAME_TOKENS and self._continues(stop, first, stop, name):
                stop += 1
        stop = stop + 2 if self._has_second_syllable(name, stop) else self._after_suffix(stop)
        if (first, stop) == (name.first, name.stop):
            return name
        self._taken.update(range(first, stop))
        return self._name(first, stop, name.label)

    def _has_second_syllable(self, name: Name, stop: int) -> bool:
        """As a Korean or Chinese given name has, after the family name: "Han Ji-soo"."""
        sheet, syllable = self._sheet, self._sheet.beside(stop - 1, 2)
        if name.label != "PERSON" or sheet.beside(stop - 1, 1) != "-" or not sheet.touches_next(stop):
            return False
        are_short = all(len(word) <= _LONGEST_SYLLABLE for word in (*name.text.split(), syllable))
        is_free = stop + 1 not in self._taken and sheet.keys[name.first] not in sheet.words("given-names")
        return are_short and is_free and " " in name.text and syllable.islower() and syllable not in _NO_SYLLABLES

    def _may_grow(self, name: Name) -> bool:
        is_users = any(found.is_users and found.alias.use == Use.NAME for found in name.listed)
        is_lower_case = bool(name.listed) and not name.text[0].isupper()
        is_headline = self._sheet.sentence_of[name.first] in self._sheet.headlines
        return name.label != "NORP" and not (is_users or is_lower_case or is_headline) and self._sheet.language == "en"

    def _continues(self, index: int, first: int, stop: int, name: Name) -> bool:
        sheet = self._sheet
        if index not in sheet.sentence_of[first] or not self._is_free_name_word(index):
            return False
        token = sheet.tokens[index]
        if index >= stop:
            last = sheet.tokens[stop - 1]
            return last.dep in NAME_PARTS and last.head >= index
        is_given_name = sheet.keys[index] in sheet.words("given-names") or is_initial(token.text)
        if MODEL_KINDS.get(name.label) == PERSON:
            return is_given_name or (stop == first + 1 and token.dep in NAME_PARTS and not name.listed)
        is_ordinary = sheet.opens_sentence(index) and sheet.keys[index] in sheet.lower_case_keys
        return token.dep in NAME_PARTS and first <= token.head < stop and not is_ordinary and not name.listed

    def _is_free_name_word(self, index: int) -> bool:
        sheet, token = self._sheet, self._sheet.tokens[index]
        return (
            token.pos == "PROPN"
            and not token.text.islower()
            and bool(sheet.keys[index])
            and not (index in self._taken or index in self._in_position or index in self._in_value)
            and not is_title(sheet, index)
            and sheet.keys[index] not in sheet.words("not-names")
            and sheet.keys[index] not in STANDINGS
        )

    def _after_suffix(self, stop: int) -> int:
        """Past a following "Inc.", ", Ltd" or "Jr."."""
        sheet = self._sheet
        start = stop + 1 if sheet.beside(stop - 1, 1) == "," else stop
        limit = sheet.sentence_of[stop - 1].stop
        if start >= limit or not sheet.keys[start]:
            return stop
        word = sheet.tokens[start].text
        if sheet.keys[start] in GENERATIONS and word[0].isupper() and len(word) <= 3 and start not in self._taken:
            return start + 1
        if word == "party" and start == stop and sheet.keys[stop - 1] in sheet.words("generic-words"):
            return start + 1
        match = sheet.words("legal-forms").longest(sheet.keys, start, limit)
        if sheet.tokens[start].pos in ("ADP", "SCONJ"):  # a headline's "As" is no "A/S"
            return stop
        if not match or not self._taken.isdisjoint(range(start, match[0])) or (word.islower() and word != "plc"):
            return stop
        is_state_or_word = start > stop and sheet.keys[start] not in ("inc", "ltd", "llc", "llp", "lp")
        return stop if is_state_or_word else match[0]

    def _unclaimed_runs(self) -> Iterator[Name]:
        """Runs of proper nouns, and demonyms, that nothing else found. The evidence decides if they are names."""
        sheet, stop = self._sheet, 0
        tags = () if sheet.language == "en" else ("ADJ",)  # other languages write demonyms in lower case
        for token in [token for token in sheet.tokens if not token.text.islower() or token.pos in tags]:
            if (first := token.index) < stop or first in self._taken or token.pos == "PUNCT":
                continue
            is_epithet = sheet.opens_sentence(first) and sheet.keys[first] in sheet.words("person-nouns")
            if self._is_free_name_word(first) and not is_epithet:
                stop = self._after_suffix(self._run_stop(first))
                yield self._name(first, stop, "")
            elif token.pos in ("ADJ", "NOUN") and (demonym := self._demonym(first)):
                yield demonym

    def _run_stop(self, first: int) -> int:
        sheet, stop = self._sheet, first + 1
        limit = min(sheet.sentence_of[first].stop, first + MAX_NAME_TOKENS)
        while stop < limit:
            joiner = sheet.tokens[stop].text
            is_joined = joiner == "&" or (joiner == "-" and sheet.touches_next(stop))
            is_joined |= joiner in ("of", "for") and sheet.keys[stop - 1] in sheet.words("organization-words")
            is_joined |= sheet.words("name-joiners").get(joiner) == PERSON
            following = stop + is_joined
            if following >= limit or not self._is_free_name_word(following):
                break
            stop = following + 1
        return stop

    def _german_adjective(self, index: int) -> Name | None:
        """The model takes "georgische" and the "Kasseler" before a position for names."""
        is_adjective = self._sheet.tokens[index].pos == "ADJ" or index + 1 in self._in_position
        return self._demonym(index) if is_adjective else None

    def _demonym(self, index: int) -> Name | None:
        sheet = self._sheet
        if sheet.language == "en" and (sheet.tokens[index].text.islower() or sheet.opens_sentence(index)):
            return None
        name = Name(index, index + 1, sheet.tokens[index].lemma, sheet.lemma_key(index), "NORP")
        if any(found.alias.use == Use.ADJECTIVE for found in self._gazetteer.find(name.key, sheet.language)):
            return name
        if sheet.language != "de" or not (index + 1 in self._in_position or "isch" in name.key):
            return None
        name = sheet.name(index, index + 1, "NORP")
        return name if demonym_of(name, self._gazetteer, "de") else None
