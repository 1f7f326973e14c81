"""What a text says right beside a name: another name for it, or what it is."""

import re
from dataclasses import replace
from itertools import pairwise

from ontomill.language.gazetteers.naming import KIND_CLASSES, ORGANIZATION, PERSON
from ontomill.language.gazetteers.words import name_key
from ontomill.language.mentions.worksheet import Name, Worksheet
from ontomill.model.records import Entity
from ontomill.model.vocabulary import OM

_REACH = 10  # tokens
_EXCHANGE = re.compile(r"(?i)nyse\w*|nasdaq\w*|otc\w*|lse|tsxv?|asx|amex")
_UNAMBIGUOUS_NOUNS = frozenset(
    {"company", "firm", "corporation", "startup", "party", "university", "college", "school"}
)


def other_names(names: list[Name], sheet: Worksheet) -> list[tuple[Name, Name]]:
    """Pairs of a name and another one for the same thing: "A, also known as B", "A (formerly B)", "A (NYSE: B)"."""
    pairs = []
    for index, (name, other) in enumerate(pairwise(names)):
        if name.kind not in (PERSON, ORGANIZATION) or other.first - name.stop > _REACH or name.form != "name":
            continue
        opener, following = sheet.beside(name.stop - 1, 1), names[min(index + 2, len(names) - 1)]
        if opener == "(" and _EXCHANGE.fullmatch(other.text) and following.first == other.stop + 1:
            pairs.append((name, following))
        elif opener in (",", "(") and other.form == "name" and other.first in sheet.sentence_of[name.first]:
            cue = "".join(sheet.keys[name.stop : other.first]).removesuffix("the")
            is_birth = cue == name_key("born") and other.kind != PERSON
            if cue in sheet.words("other-name-cues") and not is_birth:
                pairs.append((name, other))
    return pairs


def unify(pairs: list[tuple[Name, Name]], names: list[Name]) -> None:
    """The other name's mentions go to the first name's entity, unless a gazetteer knows it as something else."""
    moved = {other.entity: name.entity for name, other in pairs if other.entity and not other.entity.trusted}
    for name in names if moved else ():
        name.entity = moved.get(name.entity, name.entity) if name.entity else None


def refine_classes(names: list[Name], sheet: Worksheet) -> None:
    """Gives all mentions of an organization the class that describes one: "Acme, a software company"."""
    refined: dict[Entity, Entity] = {}
    for name in names:
        entity = name.entity
        if (
            entity
            and entity.classes == (KIND_CLASSES[ORGANIZATION],)
            and (found := name.described_as or _described_class(name, sheet))
        ):
            refined.setdefault(entity, replace(entity, classes=(found,)))
    for name in names if refined else ():
        name.entity = refined.get(name.entity, name.entity) if name.entity else None


def _described_class(name: Name, sheet: Worksheet) -> str | None:
    head, sentence = sheet.head_of(name.first, name.stop), sheet.sentence_of[name.first]
    for token in sheet.tokens[max(sentence.start, name.first - 1) : min(sentence.stop, name.stop + _REACH)]:
        is_predicate = token.dep == "attr" and token.head == head.head and head.dep == "nsubj"
        is_beside = token.index == name.first - 1 or (token.dep == "appos" and token.head == head.index)
        if token.text in _UNAMBIGUOUS_NOUNS and (is_predicate or is_beside):
            return OM + sheet.words("nominals")[token.text] if sheet.language == "en" else None
    return None
