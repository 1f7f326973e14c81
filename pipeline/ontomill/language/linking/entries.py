"""How a user's entries stand to each other, and to the built-in ones."""

from ontomill.language.gazetteers.entries import Entry, Use
from ontomill.language.gazetteers.gazetteer import Gazetteer
from ontomill.language.gazetteers.naming import KIND_CLASSES, LOCATION, canonical_name
from ontomill.language.gazetteers.words import name_key
from ontomill.language.linking.places import COUNTRY, METROPOLIS
from ontomill.language.mentions.matching import is_spelling_of


def rival_entries(name: str, kind: str, gazetteer: Gazetteer, language: str | None) -> list[Entry]:
    """The user's entries of which this is only an alias, if there are several and it is no entry's own name."""
    found = (one for one in gazetteer.find(name_key(name), language) if one.is_users and one.entry.kind == kind)
    entries = [one.entry for one in found if is_spelling_of(name, one.alias.text)]
    labels = {name_key(canonical_name(entry.label, kind)) for entry in entries}
    return entries if len(labels) > 1 and name_key(canonical_name(name, kind)) not in labels else []


def built_in_twins(entry: Entry, gazetteer: Gazetteer) -> list[Entry]:
    """The one built-in entry that a user's entry stands for, by its name and class; or none."""
    found = gazetteer.find(name_key(entry.label), None)
    if entry.same_as or entry.region or not any(one.is_users and one.entry.id == entry.id for one in found):
        return []
    twins = {
        one.entry
        for one in found
        if not one.is_users
        and one.alias.use == Use.NAME
        and one.entry.kind == entry.kind
        and is_spelling_of(entry.label, one.alias.text)
        and entry.classes[0] in (*one.entry.classes, KIND_CLASSES.get(entry.kind))
        and (entry.kind != LOCATION or (not entry.located_in and _is_well_known(one.entry)))
    }
    return list(twins) if len(twins) == 1 else []


def _is_well_known(place: Entry) -> bool:
    return COUNTRY in place.classes or place.population >= METROPOLIS
