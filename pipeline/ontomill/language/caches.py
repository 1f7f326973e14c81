"""What the linguistic stage fetches or compiles on first use. Imports little, since a run waits for it."""

from ontomill.language.gazetteers.gazetteer import Gazetteer
from ontomill.language.parsing.models import ensure_model, has_model, model_for
from ontomill.model.project import Project
from ontomill.model.schema import Schema


def fill_caches(project: Project, schema: Schema, model: str | None) -> None:
    """Fetches the models of the project's languages and compiles its gazetteers, so that no worker has to."""
    for language in project.languages:
        if has_model(language, project, model):
            ensure_model(model_for(language, project, model))
    Gazetteer(project, schema)
