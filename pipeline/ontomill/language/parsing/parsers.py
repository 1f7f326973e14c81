"""A process's parsers: each loaded when its language first comes, and only a few at once."""

import gc
from collections.abc import Callable
from contextlib import AbstractContextManager, nullcontext
from typing import TYPE_CHECKING

from ontomill.language.parsing.models import ensure_model, has_model, missing_extra, model_for
from ontomill.model.errors import OntomillError, PageError
from ontomill.model.project import Project

if TYPE_CHECKING:
    from ontomill.language.parsing.parser import Parser

MAX_LOADED = 3
UNAVAILABLE = "no model at hand"  # opens a reason that may be gone by the next run


class Parsers:
    def __init__(self, project: Project, model: str | None) -> None:
        self._project = project
        self._model = model
        self._loaded: dict[str, Parser] = {}  # the one used last at the end
        self._obstacles: dict[str, str | None] = {}
        self.given: dict[str, Parser] = {}  # the user's own, which could not be loaded again
        self.while_fetching: Callable[[], AbstractContextManager[object]] = nullcontext

    def of(self, language: str) -> "Parser":
        from ontomill.language.parsing.parser import Parser

        if language in self.given:
            return self.given[language]
        if (parser := self._loaded.pop(language, None)) is None:
            if not has_model(language, self._project, self._model):
                raise PageError("no model", f"name one for '{language}' in the project file, or give CoNLL-U")
            with self.while_fetching():
                folder = ensure_model(model_for(language, self._project, self._model))
            if len(self._loaded) == MAX_LOADED:
                del self._loaded[next(iter(self._loaded))]
                gc.collect()
            parser = Parser(folder, language)
        self._loaded[language] = parser
        return parser

    def obstacle(self, language: str) -> str | None:
        """Why texts in this language are not analysed. A model that nobody asked for is tried once, and may fail."""
        if language in self._project.languages:
            return None
        if not self._project.takes_any_language:
            return f"language {language} is not in the project"
        if not has_model(language, self._project, self._model):
            return f"language {language} has no model"
        if language not in self._obstacles:
            cause = missing_extra(language) or self._failure(language)
            self._obstacles[language] = cause and f"{UNAVAILABLE} for {language}: {cause}"
        return self._obstacles[language]

    def _failure(self, language: str) -> str | None:
        try:
            self.of(language)
        except (OntomillError, OSError) as error:
            return str(error)
        return None
