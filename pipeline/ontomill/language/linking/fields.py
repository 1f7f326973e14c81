"""Links a wrapper's value to the entity that the same name has in a sentence."""

import re
from dataclasses import replace

from ontomill.language.gazetteers.entries import Use
from ontomill.language.gazetteers.naming import KIND_CLASSES, LOCATION, ORGANIZATION, PERSON, kind_of, tidy
from ontomill.language.gazetteers.words import name_key, word_key, word_list
from ontomill.language.linking.identity import Identity
from ontomill.language.linking.linker import Linker
from ontomill.language.mentions.shapes import is_acronym, organization_class, word_keys
from ontomill.model.records import Annotation, Entity
from ontomill.model.schema import Schema
from ontomill.model.vocabulary import OM

_ANY_KIND = {OM + "Agent": (PERSON, ORGANIZATION), OM + "Entity": (PERSON, ORGANIZATION, LOCATION)}
_NEWSROOM = re.compile(
    r"(?i)\b(staff|desk|newsroom|editors|editorial|online|redaktion|redacción|agencias?)\b|\.[a-z]{2,3}$"
)


class FieldLinker:
    def __init__(self, linker: Linker, identity: Identity, schema: Schema, language: str) -> None:
        self._linker = linker
        self._identity = identity
        self._schema = schema
        self._language = language

    def link(self, name: str, entity_class: str, document: str, annotation: Annotation | None) -> Entity:
        name = tidy(name)
        kinds = _ANY_KIND.get(entity_class) or (kind_of([entity_class], self._schema),)
        with self._linker.gazetteer.words.in_use():
            entity = _mentioned(name, kinds, annotation) or self._by_name(name, entity_class, kinds, document)
        if self._schema.is_a(entity.classes, entity_class) or self._contradicts(entity, entity_class):
            return entity
        return replace(entity, classes=(entity_class, *(own for own in entity.classes if own != OM + "Entity")))

    def _contradicts(self, entity: Entity, entity_class: str) -> bool:
        return any(self._schema.are_disjoint(own, entity_class) for own in entity.classes)

    def _by_name(self, name: str, entity_class: str, kinds: tuple[str, ...], document: str) -> Entity:
        listed = self._listed(name, entity_class)
        kind = listed.kind if listed else self._likely_kind(name, kinds) if len(kinds) > 1 else kinds[0]
        entity = self._identity.separated(name, kind, document) or listed
        entity = entity or self._linker.named(name, kind, self._language, document)
        if name_key(name) != name_key(entity.label):
            entity = replace(entity, aliases=(name,))
        return self._identity.merged(entity, document)

    def _listed(self, name: str, entity_class: str) -> Entity | None:
        """An entry of the user's own kind of thing, in any letter case: the field's class vouches for it."""
        for found in self._linker.gazetteer.find(name_key(name), None):
            is_own_kind = found.entry.kind not in (PERSON, ORGANIZATION, LOCATION) and found.alias.use == Use.NAME
            is_wanted = entity_class == OM + "Entity" or self._schema.is_a(found.entry.classes, entity_class)
            if is_wanted and (is_own_kind or (found.is_users and found.entry.kind != LOCATION)):
                return self._linker.trusted(found.entry)
        return None

    def _likely_kind(self, name: str, kinds: tuple[str, ...]) -> str:
        language = self._language
        if listed := next((kind for kind in kinds if self._linker.listed(name, kind, None)), None):
            return listed
        keys = word_keys(name)
        if len(keys) in (2, 3) and keys[0] in word_list("given-names"):
            return PERSON
        if len(keys) > 1 and organization_class(name, language):
            return ORGANIZATION
        if LOCATION in kinds:
            return LOCATION if self._linker.place(name, language) else "entity"
        is_brand = len(keys) == 1 and name.isascii() and (is_acronym(name) or not name.istitle())
        return ORGANIZATION if is_brand or keys[0] == "the" or _NEWSROOM.search(name) else PERSON


def _mentioned(name: str, kinds: tuple[str, ...], annotation: Annotation | None) -> Entity | None:
    """The entity of this name in the page's own text, which had more to go by than the name."""
    if annotation is None or not KIND_CLASSES.keys() & kinds:
        return None
    key = name_key(name)
    named = (mention for mention in annotation.mentions if mention.form == "name" and mention.kind in kinds)
    return next((one.entity for one in named if word_key(annotation.text[one.start : one.end]) == key), None)
