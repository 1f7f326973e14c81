"""Reads a YAML file into a validated model, with errors that give the line."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any, TypeVar

import yaml
from pydantic import BaseModel, ConfigDict, ValidationError, model_validator

from ontomill.formats.text import read_text
from ontomill.model.errors import InputError, did_you_mean

MAX_YAML_BYTES = 16 << 20
MAX_YAML_DEPTH = 100
MAX_YAML_VALUES = 2_000_000  # counted after aliases are expanded
_REMEDY = (
    "Indent with plain spaces, not tabs or no-break spaces, and put single quotes around a value with "
    ": # * { or a backslash."
)

Location = Sequence[str | int]
Model = TypeVar("Model", bound=BaseModel)
# The base loader leaves every scalar a string, so `no` stays Norwegian and the model decides what is a number.
_Loader: type[yaml.BaseLoader] = getattr(yaml, "CBaseLoader", yaml.BaseLoader)


class Section(BaseModel):
    """A mapping in a user's file: keys in any letter case, none unknown, and an empty value is a missing one."""

    model_config = ConfigDict(frozen=True, extra="forbid", defer_build=True, str_strip_whitespace=True)

    @model_validator(mode="before")
    @classmethod
    def _tidy_keys(cls, data: Any) -> Any:
        if not isinstance(data, dict):
            return data
        return {key.lower().replace("-", "_"): value for key, value in data.items() if value not in ("", None)}


@dataclass(frozen=True)
class YamlFile:
    path: Path
    text: str

    @classmethod
    def read(cls, path: Path) -> "YamlFile":
        return cls(path, read_text(path, MAX_YAML_BYTES))

    def parse(self, model: type[Model], version: int) -> Model:
        """`version` is the newest format that the caller reads. Validators get the file's folder as context."""
        root = self._compose()
        data = {} if root is None else self._plain(root, iter(range(MAX_YAML_VALUES)), 0)
        written = data.get("version", "") if isinstance(data, dict) else ""
        if isinstance(written, str) and written.isdecimal() and int(written[:9]) > version:
            raise self.error(["version"], f"format version {written} is newer than {version}. Upgrade ontomill.")
        try:
            return model.model_validate(data, context={"folder": self.path.parent})
        except ValidationError as invalid:
            problem = min(invalid.errors(), key=lambda error: error["type"] != "extra_forbidden")
            location, key = problem["loc"], str((problem["loc"] or ("the file",))[-1])
            if problem["type"] == "extra_forbidden":
                raise self.error(location, f"'{key}' is not a setting here.{did_you_mean(key, _keys(model))}") from None
            if problem["type"] == "missing":
                raise self.error(location, f"'{key}' is missing. Add it.") from None
            cause = "expected settings, as 'key: value'" if problem["type"] == "model_type" else problem["msg"]
            name = next((part for part in reversed(location) if isinstance(part, str)), key)
            raise self.error(location, f"{name}: {cause.removeprefix('Value error, ')}") from None

    def error(self, location: Location, message: str) -> InputError:
        """An error at the value that `location` leads to, or as near to it as the file goes."""
        node, line = self._compose(), 1
        for step in location:
            if isinstance(node, yaml.MappingNode):
                for key, value in node.value:
                    if str(key.value).lower().replace("-", "_") == str(step).lower().replace("-", "_"):
                        node, line = value, key.start_mark.line + 1
            elif isinstance(node, yaml.SequenceNode) and isinstance(step, int) and step < len(node.value):
                node = node.value[step]
                line = node.start_mark.line + 1
        return InputError(message, self.path, line)

    def _compose(self) -> yaml.Node | None:
        try:
            root: yaml.Node | None = yaml.compose(self.text, _Loader)
        except (yaml.YAMLError, RecursionError) as error:
            mark, cause = getattr(error, "problem_mark", None), getattr(error, "problem", None) or error
            raise InputError(f"is not valid YAML: {cause}. {_REMEDY}", self.path, mark and mark.line + 1) from None
        return root

    def _plain(self, node: yaml.Node, allowance: Iterator[int], depth: int) -> Any:
        if next(allowance, None) is None or depth > MAX_YAML_DEPTH:
            raise InputError(
                f"is nested more than {MAX_YAML_DEPTH} deep, or its aliases expand too far. Simplify it.", self.path
            )
        if isinstance(node, yaml.SequenceNode):
            return [self._plain(item, allowance, depth + 1) for item in node.value]
        if not isinstance(node, yaml.MappingNode):
            return node.value
        mapping = {}
        for key, value in node.value:
            if not isinstance(key.value, str) or key.value in mapping:
                raise InputError("this key is repeated or is not a name. Keep one.", self.path, key.start_mark.line + 1)
            mapping[key.value] = self._plain(value, allowance, depth + 1)
        return mapping


def _keys(model: type[BaseModel]) -> set[str]:
    schema = model.model_json_schema()
    return {key for part in (schema, *schema.get("$defs", {}).values()) for key in part.get("properties", ())}
