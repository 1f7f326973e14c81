"""Joins neighbouring names that are one: "University" of "Leeds", "Marsh" and "Keller Ltd"."""

from collections import Counter
from collections.abc import Callable

from ontomill.language.gazetteers.entries import Use
from ontomill.language.gazetteers.gazetteer import Gazetteer
from ontomill.language.gazetteers.naming import LOCATION, PERSON, without_legal_form
from ontomill.language.linking.places import place_options, place_within
from ontomill.language.mentions.boundaries import MODEL_KINDS, PREFIXES
from ontomill.language.mentions.matching import MAX_NAME_TOKENS
from ontomill.language.mentions.worksheet import Name, Worksheet

NAME_PARTS = frozenset({"compound", "flat", "flat:name", "pnc"})
_INCOMPLETE = frozenset(
    {"agency", "institute", "department", "ministry", "school", "council", "society", "office", "center", "centre"}
)
_BODIES = frozenset({"university", "stateuniversity", "college", "partners"})  # after a place, one name with it
_PLACE_JOINERS = frozenset({"and", "-", "on", "upon", "de", "do", "da", "dos", "del", "la", "am", "sur"})
_INNER_WORDS = (["do"], ["da"], ["for", "a"])  # of one name: "Observatório do Clima"
_LINKS = ("and", "&", "-", "–")
_OF_TWO = frozenset({"between", "both", "are", "were", "have", "each", "respectively", ","})


class Joining:
    def __init__(self, sheet: Worksheet, gazetteer: Gazetteer, make_name: Callable[[int, int, str], Name]) -> None:
        self._sheet = sheet
        self._gazetteer = gazetteer
        self._make_name = make_name
        self._alone: Counter[str] = Counter()  # how often a name stands with nothing linked to it

    def joined(self, names: list[Name]) -> list[Name]:
        beside = self._sheet.beside
        unlinked = (
            name for name in names if beside(name.stop - 1, 1) not in _LINKS and beside(name.first, -1) not in _LINKS
        )
        self._alone = Counter(name.key for name in unlinked)
        joined: list[Name] = []
        for name in names:
            if joined and (label := self._joint_label(joined[-1], name)):
                name = self._make_name(joined.pop().first, name.stop, label)
            joined.append(name)
        return joined

    def _joint_label(self, left: Name, right: Name) -> str:
        """The label of the one name that two neighbours make, or nothing."""
        sheet = self._sheet
        if right.first not in sheet.sentence_of[left.first] or right.stop - left.first > MAX_NAME_TOKENS:
            return ""
        between = [token.text for token in sheet.tokens[left.stop : min(right.first, left.stop + 3)]]
        if not between and right.key in sheet.words("legal-forms") and left.label != "NORP":
            return "ORG"
        if between in (["and"], ["&"]) and self._is_partnership(left, right):
            return "ORG"
        if between in (["-"], ["–"]) and self._is_hyphenated(left, right):
            return "ORG"
        if between in ([","], ["at"], ["-"]) and self._is_campus(left, right):
            return "ORG"
        if self._is_one_place(left, right, between):
            return "GPE"
        if not between and right.key in _BODIES and MODEL_KINDS.get(left.label) == LOCATION:
            return "ORG"
        is_given_name = left.stop == left.first + 1 and left.key in sheet.words("given-names")
        are_people = left.label == right.label == "PERSON" and not right.listed
        are_parts = left.stop == left.first + 1 or right.stop == right.first + 1
        is_particle = all(sheet.words("name-joiners").get(word) == PERSON for word in between) and len(between) < 3
        if (
            is_particle
            and (is_given_name or (are_people and are_parts))
            and not right.listed
            and sheet.language != "ja"
        ):
            is_attached = sheet.tokens[left.stop - 1].dep in NAME_PARTS
            return "PERSON" if is_attached and right.stop - right.first <= 2 else ""
        if between in _INNER_WORDS and "ORG" in (left.label, right.label) and not (is_given_name or right.listed):
            return "ORG"
        is_linked = between in (["of"], ["for"], ["for", "a"])
        return "ORG" if is_linked and self._is_incomplete(left, right, between[0]) else ""

    def _is_one_place(self, left: Name, right: Name, between: list[str]) -> bool:
        """As in "Bosnia and Herzegovina" and "Stockton-on-Tees"."""
        if not between or right.first - left.stop > 3 or not _PLACE_JOINERS.issuperset(map(str.lower, between)):
            return False
        if between in (["-", "on", "-"], ["-", "upon", "-"]) and LOCATION in map(
            MODEL_KINDS.get, (left.label, right.label)
        ):
            return True
        whole = self._sheet.text_of(left.first, right.stop)
        return any(one.use == Use.NAME for one in place_options(whole, self._gazetteer, self._sheet.language))

    def _is_incomplete(self, left: Name, right: Name, preposition: str) -> bool:
        """Whether the left name needs the right one: "University" of "Leeds", "Agency" for "Rural Development"."""
        last = self._sheet.keys[left.stop - 1]
        if left.listed or not (last in _INCOMPLETE or last in self._sheet.words("organization-words")):
            return False
        is_of_place = MODEL_KINDS.get(right.label) == LOCATION and preposition == "of"
        return last in ("university", "bank", "college") if is_of_place else last in _INCOMPLETE and not right.listed

    def _is_partnership(self, left: Name, right: Name) -> bool:
        """Two bare surnames with one legal form, of which neither is known or named alone."""
        sheet, bare = self._sheet, without_legal_form(right.text)
        if (
            bare == right.text
            or " " in bare
            or " " in left.text
            or left.listed
            or right.listed
            or self._alone[left.key]
        ):
            return False
        is_place = MODEL_KINDS.get(left.label) == LOCATION or left.label == "NORP"
        beside = sheet.beside(left.first, -1).lower(), sheet.beside(right.stop - 1, 1).strip(",")
        return left.text.istitle() and not is_place and _OF_TWO.isdisjoint(beside)

    def _is_hyphenated(self, left: Name, right: Name) -> bool:
        """As in "Export-Import Bank", but not "the Apple-Samsung case", whose halves are known or named alone."""
        is_touching = self._sheet.touches_next(left.stop - 1) and self._sheet.touches_next(left.stop)
        labels = {left.label, right.label}
        is_own = any(name.listed or self._alone[name.key] for name in (left, right))
        is_own = is_own or left.key in PREFIXES
        return is_touching and "ORG" in labels and labels <= {"ORG", ""} and not is_own

    def _is_campus(self, left: Name, right: Name) -> bool:
        """As in "University of California, Irvine"."""
        if self._sheet.words("body-words").get(left.key) != "with campuses":
            return False
        words = left.text.removesuffix(" State University").rpartition(" of ")[2]
        return place_within(right.text, words, self._gazetteer, self._sheet.language) is not None
