"""The longer names of a document, which lend their kind to their short forms."""

from collections import defaultdict

from ontomill.language.gazetteers.naming import LOCATION, ORGANIZATION, PERSON, without_legal_form
from ontomill.language.gazetteers.words import name_key
from ontomill.language.mentions.boundaries import MODEL_KINDS
from ontomill.language.mentions.kinds.evidence import DECISIVE, HINT, NOTHING, STRONG, Evidence
from ontomill.language.mentions.shapes import (
    COMPANY,
    MAX_FULL_NAMES,
    is_acronym,
    is_acronym_of,
    is_given_name,
    organization_class,
    word_keys,
)
from ontomill.language.mentions.worksheet import Name


class FullNames:
    def __init__(self, names: list[tuple[Name, str]], language: str) -> None:
        self._parts: dict[str, Evidence] = defaultdict(dict)
        self._organizations = [name.text for name, kind in names if kind == ORGANIZATION and " " in name.text]
        for name, kind in names:
            keys = word_keys(without_legal_form(name.text))
            if kind == PERSON and len(keys) > 1 and (name.label in ("PERSON", "PER") or is_given_name(keys[0])):
                self._lend(name, PERSON, STRONG, [keys[0]])
                self._lend(name, PERSON, DECISIVE + HINT, [keys[-1], "".join(keys[-2:]), "".join(keys[1:])])
            elif kind == ORGANIZATION:
                self._lend(name, ORGANIZATION, DECISIVE, ["".join(keys)])
                is_company = organization_class(name.text, language) == COMPANY
                self._lend(name, ORGANIZATION, DECISIVE if is_company else STRONG, [keys[0], "".join(keys[:2])])
                self._lend(name, ORGANIZATION, HINT * 2, [keys[-1], name_key(name.text.partition("-")[0])])
            elif kind == NOTHING and keys[-1].isdigit():  # a product's version
                self._lend(name, NOTHING, DECISIVE, ["".join(keys[:-1])])

    def _lend(self, name: Name, kind: str, weight: float, parts: list[str]) -> None:
        for part in parts:
            if part != name.key:
                self._parts[part][kind] = max(weight, self._parts[part].get(kind, 0))

    def evidence_for(self, name: Name) -> Evidence:
        organizations = self._organizations[:MAX_FULL_NAMES]
        if is_acronym(name.text) and any(is_acronym_of(name.text, full) for full in organizations):
            return {ORGANIZATION: DECISIVE}
        found, keys = self._parts.get(name.key, {}), word_keys(name.text)
        if not found and len(keys) == 2 and self._parts.get(keys[1], {}).get(PERSON, 0) > STRONG:
            return {PERSON: HINT * 2}  # a relative, or a nickname
        is_place = MODEL_KINDS.get(name.label) == LOCATION  # "Leeds" beside "Leeds Bank plc" is still the city
        return {kind: weight for kind, weight in found.items() if not is_place or (kind == PERSON and weight > STRONG)}
