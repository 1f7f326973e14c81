"""Web pages in, a knowledge base with evidence out. `__all__` is the whole public API."""

from importlib import import_module
from typing import TYPE_CHECKING

from ontomill.model.errors import InputError, OntomillError

if TYPE_CHECKING:
    from ontomill.batch.run import run
    from ontomill.kb.knowledge_base import KnowledgeBase
    from ontomill.stages.api.document import Document
    from ontomill.stages.api.pipeline import Pipeline
    from ontomill.stages.api.records import Event, Fact, Mention
    from ontomill.stages.api.wrapping import Wrapper, learn

__all__ = [
    "Document",
    "Event",
    "Fact",
    "InputError",
    "KnowledgeBase",
    "Mention",
    "OntomillError",
    "Pipeline",
    "Wrapper",
    "learn",
    "run",
]

# Imported on first use, so that the command line starts at once.
_MODULES = {
    "Document": "ontomill.stages.api.document",
    **dict.fromkeys(("Event", "Fact", "Mention"), "ontomill.stages.api.records"),
    "KnowledgeBase": "ontomill.kb.knowledge_base",
    "Pipeline": "ontomill.stages.api.pipeline",
    **dict.fromkeys(("Wrapper", "learn"), "ontomill.stages.api.wrapping"),
    "run": "ontomill.batch.run",
}


def __getattr__(name: str) -> object:
    if name not in _MODULES:
        raise AttributeError(f"module 'ontomill' has no attribute '{name}'")
    return getattr(import_module(_MODULES[name]), name)


def __dir__() -> list[str]:
    return sorted({*globals(), *__all__})
