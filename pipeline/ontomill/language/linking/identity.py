"""The last word on who is who: the project file's `merge` and `separate` corrections."""

from collections import defaultdict
from dataclasses import replace

from ontomill.language.corrections import applies, is_called
from ontomill.language.gazetteers.naming import KIND_CLASSES, PERSON, canonical_name, kind_of, tidy
from ontomill.language.gazetteers.words import word_key
from ontomill.language.linking.linker import Linker
from ontomill.language.mentions.worksheet import Name
from ontomill.model.project import EntityName, Project
from ontomill.model.records import Entity
from ontomill.model.schema import Schema


class Identity:
    def __init__(self, project: Project, schema: Schema, linker: Linker) -> None:
        self._schema = schema
        self._linker = linker
        self._language = project.languages[0]
        self._separations: dict[str, list[EntityName]] = defaultdict(list)
        self._merges: dict[str, list[tuple[EntityName, EntityName]]] = defaultdict(list)
        for named in project.corrections.separate:
            self._separations[word_key(named.name)].append(named)
        with linker.gazetteer.words.in_use():
            for group in project.corrections.merge:
                for named in group:
                    for key in {word_key(canonical_name(named.name, kind)) for kind in KIND_CLASSES}:
                        self._merges[key].append((named, group[0]))

    def settle(self, names: list[Name], document: str) -> None:
        """Corrects the names' entities, and gives each the document's other spellings as its aliases."""
        if self._separations:
            self._separate(names, document)
        groups: dict[Entity, list[Name]] = defaultdict(list)
        for name in names:
            if name.entity:
                groups[name.entity].append(name)
        for entity, group in groups.items():
            is_person = entity.kind == PERSON  # a bare surname is no other name of a person
            spellings = {name.text for name in group if name.form == "name" and (" " in name.text or not is_person)}
            settled = self.merged(_with_aliases(entity, spellings), document)
            for name in group:
                name.entity, name.kind = settled, settled.kind

    def _separate(self, names: list[Name], document: str) -> None:
        """A separated name takes along the short forms that follow it."""
        latest: dict[Entity | None, tuple[str, Entity]] = {}
        for name in names:
            if own := self.separated(name.text, name.kind, document):
                latest[name.entity] = name.key, own
                name.entity = own
            elif name.entity in latest and name.key in latest[name.entity][0]:
                name.entity = latest[name.entity][1]
            else:
                latest.pop(name.entity, None)

    def separated(self, name: str, kind: str, document: str) -> Entity | None:
        """The entity of a name that the project keeps apart. Its label is the name as the project writes it."""
        for named in self._separations.get(word_key(name), ()):
            if applies(named, kind, document, self._schema):
                label = tidy(named.name)
                scope = f"{label} {named.document or ''}"
                return replace(self._linker.recognised(label, kind, self._language, scope), label=label)
        return None

    def merged(self, entity: Entity, document: str) -> Entity:
        if not self._merges:
            return entity
        spellings = (entity.label, *entity.aliases)
        for key in dict.fromkeys(word_key(canonical_name(spelling, entity.kind)) for spelling in spellings):
            for named, main in self._merges.get(key, ()):
                if is_called(entity, named.name) and applies(named, entity.kind, document, self._schema):
                    return _with_aliases(self._main_entity(main, entity), set(spellings))
        return entity

    def _main_entity(self, main: EntityName, merged: Entity) -> Entity:
        classes = [self._schema.resolve_class(main.entity_class)] if main.entity_class else []
        kind = kind_of(classes, self._schema) if classes else merged.kind
        entity = self._linker.named(main.name, kind, self._language, document="")
        return (
            entity
            if kind in KIND_CLASSES or entity.trusted
            else replace(entity, classes=tuple(classes) or merged.classes)
        )


def _with_aliases(entity: Entity, spellings: set[str]) -> Entity:
    def is_other(text: str) -> bool:  # "Izmir" is, beside "İzmir": a query for it would otherwise find nothing
        return word_key(text) != word_key(entity.label) or (text.isascii() and not entity.label.isascii())

    aliases = tuple(sorted(filter(is_other, spellings)))
    return replace(entity, aliases=aliases) if aliases else entity
