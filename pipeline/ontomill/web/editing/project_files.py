"""Reads the project as it now stands on disk, and changes its files without losing what the user wrote."""

import io
import os
import threading
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from ruamel.yaml import YAML
from ruamel.yaml.comments import CommentedMap, CommentedSeq
from ruamel.yaml.error import YAMLError
from ruamel.yaml.util import load_yaml_guess_indent

from ontomill.formats.atomic import write_whole
from ontomill.formats.yaml import YamlFile
from ontomill.model.errors import InputError
from ontomill.model.project import PROJECT_VERSION, Project, load_project
from ontomill.model.schema import Schema, load_schema

_UNFOLDED_WIDTH = 10_000  # a long line stays as the user wrote it
_INDENT = 2

Check = Callable[[Project, Schema], object]


class ProjectFiles:
    def __init__(self, path: Path) -> None:
        self.folder = path.parent.resolve()
        self.path = self.folder / path.name
        self._lock = threading.RLock()
        self._schema: tuple[object, Schema] | None = None

    def load(self) -> Project:
        with self._lock:
            return load_project(self.path if self.path.exists() else None)

    def load_with_schema(self) -> tuple[Project, Schema]:
        """The schema is kept until one of its files changes."""
        with self._lock:
            project = self.load()
            times = [path.stat().st_mtime_ns for path in (*project.ontologies, *project.imports.values())]
            stamp = project.ontologies, project.imports, project.prefixes, times
            if self._schema is None or self._schema[0] != stamp:
                self._schema = stamp, load_schema(project)
            return project, self._schema[1]

    def inside(self, path: Path | str) -> Path:
        """The full path, with links followed. Raises `InputError` if it leaves the project's folder."""
        if "\0" in str(path) or not (found := (self.folder / path).resolve()).is_relative_to(self.folder):
            raise InputError("is outside the project's folder, where the workbench does not reach.", path)
        return found

    def relative(self, path: Path) -> str:
        return path.relative_to(self.folder).as_posix()

    def shortened(self, error: Exception) -> str:
        """Its message, with paths that start from the project's folder."""
        return str(error).replace(f"{self.folder}{os.sep}", "")

    def change(self, edit: Callable[[CommentedMap], None], check: Check, files: Mapping[Path, str] = {}) -> None:
        """Edits the project file and writes `files`. If `check` then raises, all are as they were."""
        with self._lock, _restored_on_error(list(map(self.inside, files))):
            for path, text in files.items():
                _save(self.inside(path), text.encode())
            before = YamlFile.read(self.path).text if self.path.exists() else ""
            after = edited_yaml(before, edit, self.path, PROJECT_VERSION)
            self._check(after, check)
            if after != before:
                _save(self.inside(self.path), after.encode())

    def _check(self, text: str, check: Check) -> None:
        draft = self.path.with_name(f".{self.path.name}.draft")
        draft.write_text(text, encoding="utf-8")
        try:
            project = load_project(draft)
            check(project, load_schema(project))
        except InputError as error:
            raise InputError(f"Not saved. {str(error).replace(str(draft), self.path.name)}") from None
        finally:
            draft.unlink()


def edited_yaml(text: str, edit: Callable[[CommentedMap], None], path: Path, version: int) -> str:
    """With its comments, quotes and indentation. A file with no settings yet gets its format's `version`."""
    yaml = YAML()
    yaml.preserve_quotes, yaml.width = True, _UNFOLDED_WIDTH
    try:
        content = yaml.load(text)
        if content is None:
            content = yaml.load(text := f"{text}\nversion: {version}\n".lstrip())
        _, indent, dash_offset = load_yaml_guess_indent(text)
    except YAMLError as error:
        raise InputError(f"cannot be edited: {error}", path) from None
    if not isinstance(content, CommentedMap):
        raise InputError("cannot be edited: expected settings, as 'key: value'.", path)
    if dash_offset is None:
        indent, dash_offset = 2 * _INDENT, _INDENT
    yaml.indent(mapping=_INDENT, sequence=indent, offset=dash_offset)
    edit(content)
    output = io.StringIO()
    yaml.dump(content, output)
    return output.getvalue()


def key_of(section: Mapping[str, Any], name: str) -> str:
    """A setting's key as the user spelt it."""
    return next((key for key in section if str(key).lower().replace("-", "_") == name), name)


def section_in(section: CommentedMap, name: str) -> CommentedMap:
    key = key_of(section, name)
    if not section.get(key):
        section[key] = CommentedMap()
    found: CommentedMap = section[key]
    return found


def list_in(section: CommentedMap, name: str) -> CommentedSeq:
    """Made if it is missing, or if one item stands in its place."""
    key = key_of(section, name)
    if not isinstance(value := section.get(key), CommentedSeq) or not value:
        section[key] = CommentedSeq([value] if value else [])
    found: CommentedSeq = section[key]
    return found


def _save(path: Path, content: bytes) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    write_whole(path, content)


@contextmanager
def _restored_on_error(paths: list[Path]) -> Iterator[None]:
    before = {path: path.read_bytes() if path.exists() else None for path in paths}
    try:
        yield
    except BaseException:
        for path, content in before.items():
            if content is None:
                path.unlink(missing_ok=True)
            else:
                _save(path, content)
        raise
