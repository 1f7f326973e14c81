"""Repairs the spans that a model's recogniser found."""

from collections.abc import Iterator

from ontomill.language.gazetteers.entries import Use
from ontomill.language.gazetteers.gazetteer import Gazetteer
from ontomill.language.gazetteers.naming import LOCATION, ORGANIZATION, PERSON
from ontomill.language.mentions.matching import MAX_NAME_TOKENS
from ontomill.language.mentions.positions import is_title
from ontomill.language.mentions.worksheet import POSSESSIVES, Worksheet
from ontomill.language.syntax import NameSpan

MODEL_KINDS = {"PERSON": PERSON, "PER": PERSON, "ORG": ORGANIZATION, "GPE": LOCATION, "LOC": LOCATION, "FAC": LOCATION}
VALUE_LABELS = frozenset({"DATE", "TIME", "MONEY", "QUANTITY", "PERCENT", "CARDINAL", "ORDINAL"})
_SEPARATORS = frozenset(
    {"(", ")", "[", "]", "|", ";", ":", "—", "--", "•", "·", "…", "...", "?", "d.", "v.", "vs.", "vs"}
)
_FUNCTION_WORDS = frozenset({"ADP", "AUX", "CCONJ", "DET", "PART", "PRON", "SCONJ", "PUNCT", "SYM"})
_ARTICLES = frozenset({"the", "a", "an", "der", "die", "das"})
PREFIXES = frozenset({"ex", "then", "anti", "pro", "non"})
STANDINGS = frozenset({"former", "interim", "acting"})  # of the holder of a position, whose employer follows
_WELL_KNOWN_POPULATION = 50_000


class Boundaries:
    def __init__(self, sheet: Worksheet, gazetteer: Gazetteer, positions: list[range]) -> None:
        self._sheet = sheet
        self._gazetteer = gazetteer
        self._model_keys = {"".join(sheet.keys[span.first : span.stop]) for span in sheet.parsed.names}
        self._position_at = {index: span for span in positions for index in span}

    def repaired(self) -> Iterator[NameSpan]:
        """The model's names, cut where they hold two, and rid of what does not belong to them."""
        for span in self._sheet.parsed.names:
            stop = min(span.stop, self._sheet.sentence_of[span.first].stop)
            if span.label not in VALUE_LABELS and stop - span.first <= MAX_NAME_TOKENS:
                yield from self._pieces(span.first, stop, span.label)

    def _pieces(self, first: int, stop: int, label: str) -> Iterator[NameSpan]:
        first, stop = self._trimmed(first, stop, label)
        if first >= stop:
            return
        if cut := self._cut(first, stop, label):
            left_stop, left_label, right_first, right_label = cut
            yield from self._pieces(first, left_stop, left_label)
            yield from self._pieces(right_first, stop, right_label)
        else:
            yield NameSpan(first, stop, label)

    def _trimmed(self, first: int, stop: int, label: str) -> tuple[int, int]:
        while first < stop and self._is_loose_start(first, stop, label):
            first += 1
        while first < stop and self._is_loose_end(first, stop, label):
            stop -= 1
        return first, stop

    def _is_loose_start(self, first: int, stop: int, label: str) -> bool:
        sheet, token = self._sheet, self._sheet.tokens[first]
        key = sheet.keys[first]
        if not key or token.text in POSSESSIVES or (key in _ARTICLES and not self._is_known(first, stop, exactly=True)):
            return not (token.text == "A" and token.pos != "DET")
        if sheet.beside(first, 1) == "-" and (key in PREFIXES or token.text in ("D", "R")):
            return True
        if key in STANDINGS and stop > first + 1 and not self._is_known(first, stop):
            return True
        if token.text.islower():
            is_particle = sheet.words("name-joiners").get(key) == PERSON or sheet.beside(first, 1) == "-"
            return not (is_particle and stop > first + 1)
        if stop > first + 1 and sheet.language != "en" and self._is_no_part(first, stop, label):
            return True
        if (
            stop > first + 1
            and token.tag == "VBG"
            and sheet.opens_sentence(first)
            and self._is_known(first + 1, first + 2)
        ):
            return True  # "Fixing Venezuela"
        if stop > first + 2 and self._is_epithet(first):
            return True
        is_titled = is_title(sheet, first) and sheet.beside(first, 1)[:1].isupper()
        return is_titled and (
            MODEL_KINDS.get(label) == PERSON
            or (stop == first + 2 and not self._is_known(first, stop) and not self._names_a_body(first, stop))
        )

    def _is_no_part(self, first: int, stop: int, label: str) -> bool:
        """A function word ("Según Ruiz"), or a German noun ("Ökonomin Maria Keller"), before the name itself."""
        sheet = self._sheet
        token, following = sheet.tokens[first : first + 2]
        if self._is_known(first, stop) or sheet.keys[first] in sheet.words("given-names"):
            return False
        if token.pos in _FUNCTION_WORDS:
            return token.pos != "DET" or label != "LOC" or following.text.islower()
        is_description = token.pos == "NOUN" and following.pos == "PROPN" and sheet.language == "de"
        is_kind_of_firm = any(sheet.lemma_key(first).endswith(word) for word in sheet.words("kind-cues"))
        is_acronym = following.text.isupper() and not self._names_a_body(first, stop)
        return is_description and (label == "PER" or is_kind_of_firm or is_acronym)

    def _is_epithet(self, index: int) -> bool:
        """A word such as "Novelist" or "Scotsman" before a given name."""
        sheet, key = self._sheet, self._sheet.keys[index]
        if key in sheet.words("given-names") or sheet.keys[index + 1] in sheet.words("organization-words"):
            return False
        is_demonym = any(found.alias.use == Use.ADJECTIVE for found in self._gazetteer.find(key, sheet.language))
        is_given_name = sheet.keys[index + 1] in sheet.words("given-names")
        is_person = sheet.labels.get(index + 1) == "PERSON"
        return (is_demonym and is_given_name) or (key in sheet.words("person-nouns") and (is_person or is_given_name))

    def _is_loose_end(self, first: int, stop: int, label: str) -> bool:
        sheet, token = self._sheet, self._sheet.tokens[stop - 1]
        if token.text in POSSESSIVES:
            return not self._is_known(first, stop, exactly=True)
        if token.text == ".":
            return stop == sheet.sentence_of[first].stop or len(sheet.keys[stop - 2]) > 4
        if not sheet.keys[stop - 1] or token.text == "&":
            return True
        if sheet.keys[stop - 1] in sheet.words("titles") and sheet.language == "ja":
            return True
        if token.text.isdigit():
            return MODEL_KINDS.get(label) == PERSON
        if not token.text.islower() or sheet.keys[stop - 1] in sheet.words("legal-forms"):
            return False
        is_suffix = sheet.beside(stop - 1, -1) == "-" and MODEL_KINDS.get(label) == PERSON and token.pos != "VERB"
        is_party = sheet.keys[stop - 1] == "party"
        return not (is_suffix or is_party) and sheet.keys[stop - 1] not in sheet.words("place-words")

    def _cut(self, first: int, stop: int, label: str) -> tuple[int, str, int, str] | None:
        """Where the left part stops and the right one starts, with their labels."""
        if stop == first + 1 or self._is_known(first, stop):
            return None
        sheet = self._sheet
        for index in range(first, stop):
            text = sheet.tokens[index].text
            if position := self._dividing_position(index, first, stop, label):
                is_person = position.stop < stop and not sheet.tokens[position.stop].text.islower()
                left_label = label if MODEL_KINDS.get(label) != PERSON or not is_person else "ORG"
                return max(first, position.start), left_label, position.stop, "PERSON" if is_person else ""
            if index == first:
                continue
            if MODEL_KINDS.get(label) == PERSON and self._starts_person(index, first, stop):
                return index - (index > first + 1), "ORG", index, label
            is_spaced_dash = text in ("-", "–") and not sheet.touches_next(index)
            if text in _SEPARATORS or is_spaced_dash:
                if not (MODEL_KINDS.get(label) == PERSON and text in "()" and self._closes_inside(index, stop)):
                    return index, label, index + 1, "" if text in "()" else label
            elif text in POSSESSIVES and self._is_owner(first, index, stop) and self._is_name(index + 1, stop):
                return index, "", index + 1, label
            elif text in (",", "/", "-", "–", "and") and self._are_two(first, index, stop, label):
                return index, label, index + 1, label
        return None

    def _starts_person(self, index: int, first: int, stop: int) -> bool:
        """After an acronym, as in "Lions QB Tom Marsh"."""
        before = self._sheet.tokens[index - 1].text
        is_full_name = stop - index >= 2 and not self._sheet.tokens[index].text.isupper()
        return is_full_name and index > first + 1 and before.isupper() and before.isalpha() and len(before) > 1

    def _closes_inside(self, index: int, stop: int) -> bool:
        return any(token.text == ")" for token in self._sheet.tokens[index : stop - 1])

    def _dividing_position(self, index: int, first: int, stop: int, label: str) -> range | None:
        """A position between an organization and a person, as in "Acme CEO Jane Doe", or at either end."""
        position = self._position_at.get(index)
        if not position or label not in (*MODEL_KINDS, "MISC"):
            return None
        is_firm = self._sheet.words("organization-words").get(self._sheet.keys[stop - 1]) == "Company"  # "Advisers"
        if label == "ORG" and position.start > first and position.stop == stop and is_firm:
            return None
        is_held_at = position.start <= first and self._sheet.beside(position.stop - 1, 1) in ("of", "at")
        if not is_held_at and self._names_a_body(position.stop, stop):
            return None
        is_surname = position.start > first and len(position) == 1 and position.stop == stop
        if is_surname and label == "PERSON" and self._sheet.tokens[index].text.istitle():
            return None
        is_inner = position.stop < stop and self._sheet.tokens[position.stop].pos in _FUNCTION_WORDS
        return None if is_inner and position.start > first else position

    def _names_a_body(self, first: int, stop: int) -> bool:
        words = self._sheet.words("organization-words"), self._sheet.words("place-words")
        return any(key in listed for key in self._sheet.keys[first:stop] for listed in words)

    def _is_owner(self, first: int, possessive: int, stop: int) -> bool:
        """Whether the words before a possessive are a name apart from those after it."""
        is_known = self._is_known(first, possessive) or self._is_known(possessive + 1, stop)
        return is_known or (self._is_named_alone(first, possessive) and self._sheet.tokens[first].pos == "PROPN")

    def _is_named_alone(self, first: int, stop: int) -> bool:
        return "".join(self._sheet.keys[first:stop]) in self._model_keys

    def _is_name(self, first: int, stop: int) -> bool:
        """Whether what follows a possessive stands alone: "Foreign Ministry" does, "University" does not."""
        return stop - first > 1 or (first < stop and self._sheet.keys[first] not in self._sheet.words("generic-words"))

    def _are_two(self, first: int, index: int, stop: int, label: str) -> bool:
        separator, kind = self._sheet.tokens[index].text, MODEL_KINDS.get(label)
        if index + 1 >= stop or self._sheet.keys[index + 1] in self._sheet.words("legal-forms"):
            return False
        if separator == "and" and all(self._is_person(*span) for span in ((first, index), (index + 1, stop))):
            return True
        if separator != "-" and kind in (PERSON, LOCATION):
            return self._sheet.keys[index + 1] not in ("jr", "sr", "ii", "iii")
        if stop == index + 2 and self._sheet.keys[index + 1] in self._sheet.words("name-fragments"):
            return False
        halves = (first, index), (index + 1, stop)
        return kind != PERSON and all(self._is_known(*half) or self._is_named_alone(*half) for half in halves)

    def _is_person(self, first: int, stop: int) -> bool:
        is_given = self._sheet.keys[first] in self._sheet.words("given-names")
        return is_given and stop - first <= 3 and not self._names_a_body(first, stop)

    def _is_known(self, first: int, stop: int, exactly: bool = False) -> bool:
        """Whether the words are a listed name or a well-known place."""
        sheet = self._sheet
        return any(
            found.alias.use <= Use.VARIANT
            and (found.is_sought or found.entry.population >= _WELL_KNOWN_POPULATION)
            and (not exactly or found.alias.text == sheet.text_of(first, stop).replace("’", "'"))
            for found in self._gazetteer.find("".join(sheet.keys[first:stop]), sheet.language)
        )
