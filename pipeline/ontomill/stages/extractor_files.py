"""Finds the Python functions that a project names under `extractors`."""

import sys
from importlib import import_module
from importlib.util import find_spec, module_from_spec, spec_from_file_location
from pathlib import Path
from types import ModuleType
from typing import Any

from ontomill.mapping.terms import digest
from ontomill.model.errors import did_you_mean
from ontomill.model.project import Project


def extractor_files(project: Project) -> list[Path]:
    """The file that defines each, so that a change to it is noticed."""
    return [_file(project, index) for index in range(len(project.extractors))]


def load_extractors(project: Project) -> list[Any]:
    modules: dict[Path, ModuleType] = {}
    functions = []
    for index, (reference, path) in enumerate(zip(project.extractors, extractor_files(project), strict=True)):
        source, _, name = reference.rpartition(":")
        try:
            if path not in modules:
                modules[path] = _run_file(path) if source.endswith(".py") else import_module(source)
        except Exception as error:
            raise project.error(["extractors", index], f"'{source}' cannot be imported: {error!r}") from error
        if not callable(function := getattr(modules[path], name, None)):
            hint = did_you_mean(name, vars(modules[path]))
            raise project.error(["extractors", index], f"'{source}' has no function '{name}'.{hint}")
        functions.append(function)
    return functions


def _file(project: Project, index: int) -> Path:
    source, _, name = project.extractors[index].rpartition(":")
    if not source or not name.isidentifier():
        raise project.error(["extractors", index], "name a function, as file.py:function or package.module:function.")
    if source.endswith(".py"):
        path = project.folder / source.replace("\\", "/")
    else:
        try:
            spec = find_spec(source)
        except (ImportError, ValueError):
            spec = None
        path = Path(spec.origin if spec and spec.origin else "")
    if not path.is_file():
        remedy = "A file ends in .py and starts from the project file's folder; a module must be installed."
        raise project.error(["extractors", index], f"'{source}' does not exist. {remedy}")
    return path


def _run_file(path: Path) -> ModuleType:
    """From its source, since Python's cache of it would miss an edit made within the same second."""
    spec = spec_from_file_location(f"ontomill_extractors_{digest(path)}", path)
    assert spec
    module = sys.modules[spec.name] = module_from_spec(spec)
    exec(compile(path.read_bytes(), path, "exec"), vars(module))
    return module
