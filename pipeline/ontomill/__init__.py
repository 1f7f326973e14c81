"""Web pages in, a knowledge base with evidence out. `__all__` is the whole public API."""

from importlib import import_module
from typing import TYPE_CHECKING

from ontomill.model.errors import InputError, OntomillError

if TYPE_CHECKING:
    from ontomill.batch.run import run
    from ontomill.kb.knowledge_base import KnowledgeBase

__all__ = ["InputError", "KnowledgeBase", "OntomillError", "run"]

# Imported on first use, so that the command line starts at once.
_MODULES = {"KnowledgeBase": "ontomill.kb.knowledge_base", "run": "ontomill.batch.run"}


def __getattr__(name: str) -> object:
    if name not in _MODULES:
        raise AttributeError(f"module 'ontomill' has no attribute '{name}'")
    return getattr(import_module(_MODULES[name]), name)
