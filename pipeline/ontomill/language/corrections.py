"""The corrections in a project file, which name entities by their names and never by their IRIs."""

from ontomill.project import EntityName, Project
from ontomill.records import Entity
from ontomill.schema import Schema


def is_rejected(
    project: Project, schema: Schema, subject: Entity, property: str, object: Entity | str, document: str
) -> bool:
    """Whether the project file rejects this fact. `object` is an entity, or the text of a literal."""
    return any(
        rejection.document in (None, document)
        and schema.resolve_property(rejection.property) in schema.superproperties(property)
        and _names(rejection.subject, subject)
        and _names(rejection.object, object)
        for rejection in project.corrections.reject
    )


def _names(named: EntityName, target: Entity | str) -> bool:
    spellings = [target] if isinstance(target, str) else [target.label, *target.aliases]
    return named.name.casefold() in map(str.casefold, spellings)
