"""Decides what kind of thing each name is. All its mentions in a document give evidence, and share the verdict."""

import re
from collections import defaultdict
from collections.abc import Iterator

from ontomill.language.gazetteers.entries import Use
from ontomill.language.gazetteers.gazetteer import Gazetteer
from ontomill.language.gazetteers.naming import LOCATION, ORGANIZATION, PERSON, without_legal_form
from ontomill.language.linking.places import (
    CITY,
    COUNTRY,
    METROPOLIS,
    abbreviated_region,
    demonym_of,
    is_region_after,
    place_options,
)
from ontomill.language.mentions.boundaries import MODEL_KINDS
from ontomill.language.mentions.kinds.evidence import (
    CERTAIN,
    DECISIVE,
    HINT,
    NOTHING,
    STRONG,
    Evidence,
    best_kind,
    total,
    weighed,
)
from ontomill.language.mentions.kinds.features import context_features, is_ordinary_word, name_features
from ontomill.language.mentions.kinds.full_names import FullNames
from ontomill.language.mentions.kinds.junk import (
    has_other_cause_for_capitals,
    is_malformed,
    is_never_a_name,
    names_a_thing,
)
from ontomill.language.mentions.kinds.surroundings import (
    acts_as_person,
    has_players,
    has_seat,
    has_staff,
    is_device,
    is_field_of_work,
    is_governed,
    is_home_of_someone,
    is_said_to_be_a_firm,
    is_said_to_be_a_thing,
    is_traded,
    is_with_article,
    kind_by_description,
)
from ontomill.language.mentions.positions import title_before
from ontomill.language.mentions.shapes import (
    COMPANY,
    SPORTS_CLUB,
    is_acronym,
    is_given_name,
    organization_class,
    place_class,
    word_keys,
)
from ontomill.language.mentions.worksheet import POSSESSIVES, Name, Worksheet

MAX_MENTIONS_WEIGHED = 4  # of one name in one document
MAX_MENTIONS_SEARCHED = 12  # of the same, for a word beside it that settles its kind

_NOT_PERSONAL = re.compile(r"^(?:[A-Z]{3,} .*[a-z]|[a-z]+[A-Z]|[A-Z]{2,}[a-z]{2})")  # "BBC Sport", "xCloud", "ZDNet"
_AFTER_DATELINE = frozenset({"(", "-", "--", "—", "–", ":", ","})
_NAME_TYPES = {"Giv": PERSON, "Sur": PERSON, "Prs": PERSON, "Geo": LOCATION, "Com": ORGANIZATION}  # in CoNLL-U


class Kinds:
    def __init__(self, sheet: Worksheet, gazetteer: Gazetteer) -> None:
        self._sheet = sheet
        self._gazetteer = gazetteer

    def decide(self, names: list[Name]) -> list[Name]:
        """The names that are names of something, each with its kind."""
        groups: dict[tuple[str, bool], list[Name]] = defaultdict(list)
        for name in self.without_adjectives(names):
            if not is_malformed(name):
                groups[name.key, is_acronym(name.text)].append(name)
        people = (group for group in groups.values() if self._is_plainly_person(group[0]) and not self._is_firm(group))
        surnames = {word_keys(group[0].text)[-1] for group in people}
        for group in groups.values():
            if self._is_someones_surname(group, surnames, names):
                for name in group:
                    name.listed = ()
        evidence = {key: self._evidence(group, surnames) for key, group in groups.items()}
        verdicts = [(group[0], best_kind(evidence[key])) for key, group in groups.items()]
        full_names = FullNames(verdicts, self._sheet.language)
        for key, group in groups.items():
            shared = total([evidence[key], full_names.evidence_for(group[0])])
            for name in group:
                name.kind = self._own_kind(name, shared, surnames) or best_kind(shared)
        return [name for name in names if name.kind in MODEL_KINDS.values() or (name.kind and name.listed)]

    def _is_someones_surname(self, group: list[Name], surnames: set[str], names: list[Name]) -> bool:
        """A gazetteer's alias "Ford" is no firm in a text about Ms Ford, unless the text names that firm in full."""
        name = group[0]
        if not name.listed or not name.listed[0].is_users or name.stop > name.first + 1:
            return False
        entry = name.listed[0].entry
        is_personal = name.key in surnames or any(title_before(self._sheet, one.first) is not None for one in group)
        if not is_personal or entry.kind == PERSON:
            return False
        return not any(one.key != name.key and one.listed and one.listed[0].entry == entry for one in names)

    def without_adjectives(self, names: list[Name]) -> list[Name]:
        """Settles demonyms and words such as "Republican", and returns the other names."""
        for name in names:
            if name.key in self._sheet.words("party-words") and not name.text.islower():
                is_noun = name.key.endswith("s") or (name.label == "ORG" and name.key == "labour")
                name.kind, name.form = ORGANIZATION, "name" if is_noun else "adjective"
            elif self._is_demonym(name):
                name.kind, name.form = LOCATION, "adjective"
        return [name for name in names if not name.kind]

    def _is_demonym(self, name: Name) -> bool:
        if name.listed and name.listed[0].alias.use != Use.ADJECTIVE:
            return False
        if not demonym_of(name, self._gazetteer, self._sheet.language):
            return False
        is_surname = name.label == "PERSON" and "surname" in self._gazetteer.name_parts(name.key)
        return not is_surname and title_before(self._sheet, name.first) is None

    def _own_kind(self, name: Name, shared: Evidence, surnames: set[str]) -> str:
        """One mention may differ from the rest: "Ms Washington lives in Washington"."""
        sheet = self._sheet
        if shared.get(NOTHING, 0) >= CERTAIN / 2 or (name.listed and name.stop > name.first + 1):
            return ""
        if title_before(sheet, name.first) is not None and self._may_be_person(name) and not name.text.islower():
            return PERSON
        if not name.listed and best_kind(shared) == LOCATION and has_players(name, sheet) and self._is_town(name):
            name.described_as = SPORTS_CLUB
            return ORGANIZATION
        if name.listed and is_with_article(name, sheet) and self._is_also_region(name):
            return LOCATION
        if name.listed:  # a founder's surname is often the firm's name too
            return PERSON if name.key in surnames and name.label == "PERSON" else ""
        is_placed = sheet.beside(name.first, -1) in ("in", "near", "across") and name.label == "GPE"
        is_place = is_placed and sheet.beside(name.stop - 1, 1) not in POSSESSIVES and best_kind(shared) == PERSON
        return LOCATION if is_place and place_options(name.text, self._gazetteer, sheet.language) else ""

    def _is_town(self, name: Name) -> bool:
        return any(
            CITY in one.entry.classes for one in place_options(name.text, self._gazetteer, self._sheet.language)[:1]
        )

    def _is_also_region(self, name: Name) -> bool:
        """As "Amazon" is: a firm when bare, and a region after "the"."""
        return {ORGANIZATION, LOCATION} <= {found.entry.kind for found in name.listed}

    def _may_be_person(self, name: Name) -> bool:
        language = self._sheet.language
        return " " not in name.text or not (place_class(name.text, language) or organization_class(name.text, language))

    def _evidence(self, group: list[Name], surnames: set[str]) -> Evidence:
        sheet, sample = self._sheet, group[:MAX_MENTIONS_WEIGHED]
        name = next((name for name in group if name.listed), group[0])
        if certain := self._certain(name, sample):
            return certain
        may_be_firm = name.label == "PERSON" or (" " in name.text and is_given_name(sheet.keys[name.first]))
        if may_be_firm and not name.listed and self._may_be_person(name) and self._is_firm(group):
            return {ORGANIZATION: DECISIVE}
        if plain := self._plain(name, surnames):
            return plain
        own = ["bias", *name_features(name, sheet, self._gazetteer)]
        contexts = (feature for one in sample for feature in context_features(one, sheet))
        found = [weighed(own), weighed(contexts, 1 / len(sample)), self._by_rule(name)]
        found += self._by_surroundings(name, group) if sheet.language == "en" else ()
        if any(self._is_beside_its_region(one) or self._is_dateline(one) for one in sample):
            found.append({LOCATION: DECISIVE})
        if any(title_before(sheet, one.first) is not None for one in sample) and self._may_be_person(name):
            found.append({PERSON: STRONG})
        if all(has_other_cause_for_capitals(one, sheet, self._gazetteer) for one in sample):
            found.append({NOTHING: STRONG})
        is_always_organization = (
            len(group) > 1 and name.key not in surnames and all(one.label == "ORG" for one in group)
        )
        if is_always_organization or _NOT_PERSONAL.match(name.text):
            found.append({PERSON: -STRONG})
        return total(found)

    def _is_firm(self, group: list[Name]) -> bool:
        sheet, sample = self._sheet, group[:MAX_MENTIONS_SEARCHED]
        is_titled = (title_before(sheet, one.first) is not None for one in sample)
        return sheet.language == "en" and any(is_said_to_be_a_firm(one, sheet) for one in sample) and not any(is_titled)

    def _certain(self, name: Name, sample: list[Name]) -> Evidence:
        if name.listed:
            best = name.listed[0]
            is_ordinary = name.key in self._sheet.words("common-words") or best.entry.kind == PERSON
            is_open = _is_only_short_form(name) or (is_ordinary and not best.is_users)
            return {} if is_open else {best.entry.kind: CERTAIN}
        is_junk = any(is_never_a_name(one, self._sheet) for one in sample) and not self._is_beside_its_region(name)
        is_junk = is_junk or all(is_said_to_be_a_thing(one, self._sheet) for one in sample)
        return {NOTHING: CERTAIN} if is_junk else {}

    def _plain(self, name: Name, surnames: set[str]) -> Evidence:
        """Ordinary personal names and countries are so clear that weighing them would only cost time."""
        if self._is_plainly_person(name) or (name.label in ("PERSON", "PER") and name.key in surnames):
            return {PERSON: DECISIVE}
        options = place_options(name.text, self._gazetteer, self._sheet.language) if name.label != "PERSON" else ()
        is_country = bool(options) and COUNTRY in options[0].entry.classes and not name.listed
        return {LOCATION: DECISIVE} if is_country and not is_given_name(name.key) else {}

    def _is_plainly_person(self, name: Name) -> bool:
        if name.label not in ("PERSON", "PER") or name.stop - name.first != 2:
            return False
        is_named_so = is_given_name(self._sheet.keys[name.first]) and self._may_be_person(name)
        return is_named_so and without_legal_form(name.text) == name.text

    def _by_rule(self, name: Name) -> Evidence:
        sheet = self._sheet
        if name.listed and not _is_only_short_form(name):
            return {name.listed[0].entry.kind: DECISIVE}
        if name.listed and not is_ordinary_word(name.key, sheet, self._gazetteer):
            return {name.listed[0].entry.kind: STRONG}
        if without_legal_form(name.text) != name.text:
            return {ORGANIZATION: DECISIVE}
        may_be_firm = name.label == "ORG" or (name.label == "PERSON" and not self._has_given_name(name))
        if may_be_firm and " " in name.text and organization_class(name.text, sheet.language) == COMPANY:
            return {ORGANIZATION: STRONG}
        if name_type := re.search(r"NameType=(\w+)", sheet.head_of(name.first, name.stop).morph):
            return {_NAME_TYPES.get(name_type[1], NOTHING): DECISIVE}
        if self._is_famous_place(name):
            return {LOCATION: HINT * 2 if name.label == "PERSON" else STRONG}
        if sheet.language != "en" and name.label in MODEL_KINDS:  # the weights know little of other languages
            return {MODEL_KINDS[name.label]: STRONG}
        return {NOTHING: STRONG} if names_a_thing(name, sheet, self._gazetteer) else {}

    def _by_surroundings(self, name: Name, group: list[Name]) -> Iterator[Evidence]:
        sheet, sample = self._sheet, group[:MAX_MENTIONS_SEARCHED]
        options = place_options(name.text, self._gazetteer, sheet.language)
        if options and any(is_home_of_someone(one, sheet) or is_governed(one, sheet) for one in sample):
            yield {LOCATION: DECISIVE}
        if self._is_famous_place(name):
            return
        if name.label in ("PERSON", "ORG") and name.key.endswith("s") and is_with_article(name, sheet):
            yield {LOCATION: -STRONG}  # "the Sabres"
        if any(has_seat(one, sheet) for one in sample):
            yield {LOCATION: -DECISIVE, NOTHING: -STRONG, PERSON: 0 if name.label == "PERSON" else -STRONG}
        yield {kind: DECISIVE for one in sample if (kind := kind_by_description(one, sheet))}
        may_be_town = bool(options) and MODEL_KINDS.get(name.label) == LOCATION  # "Dayton spokesman"
        if name.stop == name.first + 1 and not may_be_town and any(has_staff(one, sheet) for one in sample):
            yield {ORGANIZATION: DECISIVE}
        if name.text.istitle() and self._may_be_person(name) and any(acts_as_person(one, sheet) for one in sample):
            yield {PERSON: DECISIVE if "surname" in self._gazetteer.name_parts(name.key) else STRONG}
        if any(is_traded(one, sheet) for one in sample) and not self._has_given_name(name):
            yield {ORGANIZATION: STRONG}
        if not name.listed and any(is_device(one, sheet) for one in sample):
            yield {NOTHING: DECISIVE}
        if all(is_field_of_work(one, sheet) for one in sample):
            yield {NOTHING: CERTAIN}

    def _has_given_name(self, name: Name) -> bool:
        return not self._gazetteer.name_parts(word_keys(name.text)[0]).isdisjoint(("male", "female"))

    def _is_famous_place(self, name: Name) -> bool:
        """A surname that the model read as one is not, though some large town bears it: "Kennedy", "Lincoln"."""
        options = place_options(name.text, self._gazetteer, self._sheet.language)
        if not options or options[0].entry.population < METROPOLIS:
            return False
        is_surname = name.label == "PERSON" and "surname" in self._gazetteer.name_parts(name.key)
        return not is_surname or CITY not in options[0].entry.classes

    def _is_dateline(self, name: Name) -> bool:
        """A place in capitals that opens a report: "LISBON (AP) —"."""
        is_set_off = name.text.isupper() and self._sheet.beside(name.stop - 1, 1) in _AFTER_DATELINE
        options = place_options(name.text, self._gazetteer, self._sheet.language) if is_set_off else ()
        return bool(options) and len(name.key) > 3

    def _is_beside_its_region(self, name: Name) -> bool:
        """Either half of "Paris, Texas"."""
        sheet, gazetteer = self._sheet, self._gazetteer
        if abbreviated_region(name, sheet, gazetteer):
            return True
        return is_region_after(sheet, name.stop, gazetteer, name.text) or (
            sheet.beside(name.first, -1) == "," and is_region_after(sheet, name.first - 1, gazetteer)
        )


def _is_only_short_form(name: Name) -> bool:
    """Whether a word is listed only with a legal form, as "Northern" is by "Northern Co"."""
    return name.stop == name.first + 1 and all(found.alias.use == Use.VARIANT for found in name.listed)
