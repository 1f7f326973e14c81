"""Decides what kind of thing each name is. All its mentions in a document give evidence, and share the verdict."""

import re
from collections import Counter, defaultdict

from ontomill.language.entities.boundaries import MODEL_KINDS
from ontomill.language.entities.places import demonym_of, is_region_after, place_options
from ontomill.language.entities.positions import title_before
from ontomill.language.entities.reading import Name, Reading
from ontomill.language.entities.shapes import is_acronym, is_acronym_of, organization_class, place_class, word_keys
from ontomill.language.gazetteers.entries import Use
from ontomill.language.gazetteers.gazetteer import Gazetteer
from ontomill.language.gazetteers.naming import LOCATION, ORGANIZATION, PERSON, is_initial, without_legal_form
from ontomill.vocabulary import OM

Evidence = dict[str, float]
NOTHING = ""  # a product, a work, an event, or no name at all

# The weight of evidence. The model's label is the yardstick.
HINT, MODEL, STRONG, DECISIVE, CERTAIN = 1.0, 2.0, 3.0, 5.0, 100.0
ENOUGH = 1.75

_NAME_TYPES = {"Giv": PERSON, "Sur": PERSON, "Prs": PERSON, "Geo": LOCATION, "Com": ORGANIZATION}  # in CoNLL-U
_SPEECH = frozenset({"say", "tell", "add", "explain", "write", "ask", "recall", "think", "believe", "die", "bear"})
_PLACE_PREPOSITIONS = frozenset({"in", "near", "across", "outside", "throughout", "nach", "en", "v", "ve", "do"})
_NOT_A_NAME = re.compile(r"[@=<>{}_\\]|://|www\.|^#|^[\W\d]*$|^\w\.?$(?<![^\x00-\x7f])")
_TOWN, _CITY = 10_000, 100_000  # people


class Kinds:
    def __init__(self, reading: Reading, gazetteer: Gazetteer, positions: list[range]) -> None:
        self._reading = reading
        self._gazetteer = gazetteer
        self._after_position = {span.stop for span in positions}

    def decide(self, names: list[Name]) -> list[Name]:
        """The names that are names of something, each with its kind."""
        groups: dict[tuple[str, bool], list[Name]] = defaultdict(list)
        for name in names:
            if self._is_party_word(name):
                name.kind, name.form = ORGANIZATION, "adjective"
            elif not self._is_demonym(name):
                groups[name.key, is_acronym(name.text)].append(name)
        evidence = {key: self._evidence(group) for key, group in groups.items()}
        full_names = _FullNames([(group[0], _best(evidence[key])) for key, group in groups.items()])
        for key, group in groups.items():
            shared = _total([evidence[key], full_names.evidence_for(group[0])])
            for name in group:
                name.kind = self._own_kind(name, shared) or _best(shared)
        return [name for name in names if name.kind]

    def _is_party_word(self, name: Name) -> bool:
        """ "Democrats", "a Tory", "the Republican senator"."""
        return name.key in self._reading.words("party-words") and not name.text.islower()

    def _is_demonym(self, name: Name) -> bool:
        if name.listed and name.listed[0].alias.use != Use.ADJECTIVE:
            return False
        if not demonym_of(name, self._gazetteer, self._reading.language) or title_before(self._reading, name.first):
            return False
        if name.label != "PERSON":
            name.kind, name.form = LOCATION, "adjective"
        return name.label != "PERSON"

    def _own_kind(self, name: Name, shared: Evidence) -> str:
        """One mention may differ from the rest: "Ms Washington flew to Washington"."""
        if name.listed:
            return ""
        if title_before(self._reading, name.first) is not None and name.label in ("PERSON", "PER", "GPE", ""):
            return "" if shared.get(NOTHING, 0) >= CERTAIN or place_class(name.text, self._reading.language) else PERSON
        is_placed = self._reading.beside(name.first, -1) in _PLACE_PREPOSITIONS and name.label == "GPE"
        is_place = is_placed and _best(shared) == PERSON and self._as_place(name).get(LOCATION, 0) >= MODEL
        return LOCATION if is_place else ""

    def _evidence(self, group: list[Name]) -> Evidence:
        labels = Counter(MODEL_KINDS.get(name.label, NOTHING) for name in group if name.label)
        from_model = {kind: MODEL * count / labels.total() for kind, count in labels.items()}
        contexts = [self._from_context(name) for name in group]
        from_contexts = {kind: max(context.get(kind, 0) for context in contexts) for one in contexts for kind in one}
        name = next((name for name in group if name.listed), group[0])
        found = [from_model, from_contexts, self._from_lists(name), self._from_shape(name), self._as_place(name)]
        if all(self._is_unreliable(name) for name in group):
            found.append({NOTHING: STRONG})
        return _total(found)

    def _is_unreliable(self, name: Name) -> bool:
        """An ordinary word whose capital has another cause."""
        reading = self._reading
        keys = reading.keys[name.first : name.stop]
        if reading.sentence_of[name.first] in reading.headlines and len(reading.parsed.sentences) > 1:
            return len(keys) > 1 or keys[0] in reading.lower_case_keys
        if len(keys) > 1 or is_acronym(name.text):
            return False
        is_ordinary = keys[0] in reading.lower_case_keys or keys[0] in reading.words("common-words")
        return is_ordinary and (reading.opens_sentence(name.first) or reading.tokens[name.first].pos != "PROPN")

    def _from_lists(self, name: Name) -> Evidence:
        if name.listed:
            best = name.listed[0]
            if best.is_users or best.alias.text.islower() or best.entry.kind not in MODEL_KINDS.values():
                return {best.entry.kind: CERTAIN}
            is_ordinary = name.key in self._reading.words("common-words")
            return {best.entry.kind: STRONG if is_ordinary else DECISIVE + HINT}
        is_never_a_name = name.key in self._reading.words("not-names") and not self._is_abbreviated_region(name)
        return {NOTHING: CERTAIN} if is_never_a_name or _NOT_A_NAME.search(name.text) or name.text.islower() else {}

    def _is_abbreviated_region(self, name: Name) -> bool:
        return is_region_after(self._reading, name.first - 1, self._gazetteer) if name.first else False

    def _from_shape(self, name: Name) -> Evidence:
        reading, words = self._reading, name.text.split()
        found: list[Evidence] = []
        if without_legal_form(name.text) != name.text:
            found.append({ORGANIZATION: DECISIVE + HINT})
        elif len(words) > 1 and organization_class(name.text, reading.language):
            found.append({ORGANIZATION: STRONG + HINT / 2})
        elif len(words) > 1 and place_class(name.text, reading.language):
            found.append({LOCATION: STRONG})
        elif word_keys(name.text)[0] in reading.words("given-names") and len(words) <= 4:
            found.append({PERSON: STRONG if len(words) > 1 else HINT})
        elif len(words) > 1 and any(is_initial(word) and len(word) == 2 for word in words[:-1]):
            found.append({PERSON: MODEL})
        if is_acronym(name.text) or any(character.isdigit() or character == "&" for character in name.text):
            found.append({PERSON: -STRONG})
        elif len(words) > 5 or any(word in ("of", "the", "and", "for") for word in words):
            found.append({PERSON: -HINT})
        name_type = re.search(r"NameType=(\w+)", reading.head_of(name.first, name.stop).morph)
        return _total([*found, {_NAME_TYPES.get(name_type[1], NOTHING): MODEL} if name_type else {}])

    def _as_place(self, name: Name) -> Evidence:
        options = place_options(name.text, self._gazetteer, self._reading.language)
        if not options:
            return {}
        entry, use = options[0].entry, options[0].use
        if entry.classes[0] in (OM + "Country", OM + "Continent"):
            return {LOCATION: STRONG + HINT}
        weight = MODEL + HINT / 2 if entry.population >= _CITY else HINT if entry.population >= _TOWN else HINT / 4
        is_plain = use == Use.NAME and name.key not in self._reading.words("common-words")
        return {LOCATION: (weight if is_plain else weight / 2) + (HINT if " " in name.text else 0)}

    def _from_context(self, name: Name) -> Evidence:
        reading, last = self._reading, name.stop - 1
        before, after, next_after = (reading.beside(*place) for place in ((name.first, -1), (last, 1), (last, 2)))
        head = reading.head_of(name.first, name.stop)
        found: list[Evidence] = [self._from_description(name)]
        if title_before(reading, name.first) is not None or (reading.language == "ja" and after in ("氏", "さん")):
            found.append({PERSON: STRONG})
        elif name.first in self._after_position and head.dep != "compound":
            found.append({PERSON: MODEL})
        if after == "," and (next_after == "who" or (next_after.isdigit() and len(next_after) == 2)):
            found.append({PERSON: MODEL})
        if head.dep.startswith("nsubj") and reading.tokens[head.head].lemma in _SPEECH:
            found.append({PERSON: HINT, ORGANIZATION: HINT / 2})
        if name.stop in reading.sentence_of[last] and reading.keys[name.stop] in reading.words("positions"):
            found.append({ORGANIZATION: HINT, LOCATION: HINT, PERSON: -HINT})
        if before in ("the", "The") and head.dep not in ("compound", "nmod", "amod"):
            found.append({PERSON: -HINT * 1.5, ORGANIZATION: HINT / 2})
        if before in _PLACE_PREPOSITIONS and head.dep not in ("poss", "compound"):
            found.append({LOCATION: HINT, PERSON: -HINT / 2})
        if (after, next_after) == ("-", "based") or is_region_after(reading, name.stop, self._gazetteer, name.text):
            found.append({LOCATION: STRONG})
        if before == "," and self._is_abbreviated_region(name):
            found.append({LOCATION: DECISIVE})
        return _total(found)

    def _from_description(self, name: Name) -> Evidence:
        """ "Acme, a software company", "the band Acme", "Acme is a company"."""
        reading = self._reading
        head = reading.head_of(name.first, name.stop)
        nouns = [head.head] if head.dep == "appos" and head.head < name.first else []
        for token in reading.tokens[name.stop : min(name.stop + 12, reading.sentence_of[name.first].stop)]:
            is_predicate = token.dep == "attr" and token.head == head.head and head.dep == "nsubj"
            if is_predicate or (token.dep == "appos" and token.head == head.index):
                nouns.append(token.index)
        for key in (reading.keys[index] for index in nouns if reading.tokens[index].text.islower()):
            if described := reading.words("nominals").get(key):
                return {LOCATION if described == "City" else ORGANIZATION: STRONG}
            if key in reading.words("positions") or key in reading.words("person-nouns"):
                return {PERSON: MODEL}
        return {}


class _FullNames:
    """The longer names of a document, which lend their kind to their short forms."""

    def __init__(self, names: list[tuple[Name, str]]) -> None:
        self._parts: dict[str, Evidence] = defaultdict(dict)
        self._organizations = []
        for name, kind in names:
            keys = word_keys(without_legal_form(name.text))
            if kind == PERSON and len(keys) > 1:
                self._parts[keys[0]].setdefault(PERSON, STRONG)
                for key in (keys[-1], "".join(keys[-2:]), "".join(keys[1:])):
                    self._parts[key][PERSON] = DECISIVE if key != name.key else 0
            elif kind == ORGANIZATION and " " in name.text:
                self._organizations.append(name.text)
                self._parts["".join(keys)][ORGANIZATION] = DECISIVE if "".join(keys) != name.key else 0
                for key in {keys[0], "".join(keys[:2]), keys[-1]} - {"".join(keys)}:
                    self._parts[key].setdefault(ORGANIZATION, HINT * 1.5)

    def evidence_for(self, name: Name) -> Evidence:
        if is_acronym(name.text) and any(is_acronym_of(name.text, full) for full in self._organizations[:200]):
            return {ORGANIZATION: STRONG}
        found = self._parts.get(name.key, {})
        return {
            kind: weight for kind, weight in found.items() if kind == PERSON or name.label != "GPE" or weight > MODEL
        }


def _total(parts: list[Evidence]) -> Evidence:
    total: Evidence = {}
    for part in parts:
        for kind, weight in part.items():
            total[kind] = total.get(kind, 0) + weight
    return total


def _best(evidence: Evidence) -> str:
    kind = max(sorted(evidence), key=evidence.__getitem__, default=NOTHING)
    return kind if kind and evidence[kind] >= ENOUGH else NOTHING
