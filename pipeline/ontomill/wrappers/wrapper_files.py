"""The JSON file that holds a wrapper."""

import json
from pathlib import Path
from typing import Any, TypeVar

from pydantic import BaseModel, ValidationError

from ontomill.formats.text import read_text
from ontomill.model.errors import InputError, did_you_mean
from ontomill.wrappers.rules.base import WrapperRule

FORMAT_VERSION = 1
MAX_WRAPPER_BYTES = 32 << 20
MAX_LIST_LINE = 400

Model = TypeVar("Model", bound=BaseModel)
_COMMON_KEYS = """type xpath left right each columns fields records rules repeated required siblings split version path
variable"""


def read_wrapper_file(path: Path, model: type[Model]) -> Model:
    try:
        data = json.loads(read_text(path, MAX_WRAPPER_BYTES), object_pairs_hook=_without_repeats)
        _check_version(data, path)
        return model.model_validate({key: value for key, value in data.items() if key != "version"})
    except json.JSONDecodeError as error:
        cause = f"is not valid JSON ({error.msg}, column {error.colno})"
        raise InputError(f"{cause}. Check the commas and double quotes.", path, error.lineno) from None
    except ValidationError as invalid:
        raise InputError(_explain(invalid), path) from None
    except ValueError as error:
        raise InputError(str(error), path) from None
    except RecursionError:
        raise InputError("is nested too deeply. Flatten its rules.", path) from None


def _without_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    mapping: dict[str, Any] = {}
    for key, value in pairs:
        if key in mapping:
            raise ValueError(f"'{key}' occurs twice in one object. Keep one.")
        mapping[key] = value
    return mapping


def _check_version(data: Any, path: Path) -> None:
    version = data.get("version") if isinstance(data, dict) else None
    if not isinstance(version, int) or version < 1:
        raise InputError(f'is not a wrapper: it must be an object with "version": {FORMAT_VERSION}.', path)
    if version > FORMAT_VERSION:
        raise InputError(f"format version {version} is newer than {FORMAT_VERSION}. Upgrade ontomill.", path)


def _explain(invalid: ValidationError) -> str:
    problem = min(invalid.errors(), key=lambda error: error["type"] != "extra_forbidden")
    steps = [str(step) for step in problem["loc"]]
    if problem["type"] == "extra_forbidden":
        key = steps.pop()
        remedy = did_you_mean(key, set(_COMMON_KEYS.split()) - {key}) or " Remove it."
        cause = f"'{key}' is not a setting here.{remedy}"
    elif problem["type"] == "missing":
        cause = f"'{steps.pop()}' is missing. Add it."
    else:
        cause = problem["msg"].removeprefix("Value error, ")
    return f"at {'.'.join(steps)}: {cause}" if steps else cause


def wrapper_json(wrapper: BaseModel) -> str:
    return _layout({"version": FORMAT_VERSION, **_plain(wrapper)}, "") + "\n"


def _plain(part: Any) -> Any:
    """Leaves out defaults, all but a rule's type."""
    if isinstance(part, BaseModel):
        settings = {
            name: _plain(getattr(part, name))
            for name, field in type(part).model_fields.items()
            if getattr(part, name) != field.get_default(call_default_factory=True)
        }
        return {"type": part.type, **settings} if isinstance(part, WrapperRule) else settings
    if isinstance(part, dict):
        return {key: _plain(value) for key, value in part.items()}
    return [_plain(item) for item in part] if isinstance(part, list | tuple) else part


def _layout(data: Any, indent: str) -> str:
    """Indented, but what holds only plain values stays on one line, so that a rule is a line in a diff."""
    items = data.values() if isinstance(data, dict) else data if isinstance(data, list) else ()
    is_long_list = isinstance(data, list) and len(str(data)) > MAX_LIST_LINE
    if not is_long_list and not any(isinstance(item, dict | list) for item in items):
        return json.dumps(data, ensure_ascii=False).replace("\xa0", "\\u00a0")
    inner = indent + "  "
    if isinstance(data, list):
        return "[\n" + ",\n".join(inner + _layout(item, inner) for item in data) + f"\n{indent}]"
    lines = (f"{inner}{_layout(key, inner)}: {_layout(value, inner)}" for key, value in data.items())
    return "{\n" + ",\n".join(lines) + f"\n{indent}}}"
