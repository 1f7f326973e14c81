"""The JSON file that holds a model of names."""

import json
from pathlib import Path
from typing import Any

import numpy as np

from ontomill.formats.text import read_text
from ontomill.language.own_names.model import OTHER, Layer, NameModel
from ontomill.model.errors import InputError
from ontomill.model.schema import Schema

MODEL_VERSION = 1
MAX_MODEL_BYTES = 100_000_000
_LAYERS = ("spans", "kinds")


def model_text(model: NameModel) -> str:
    """With a line for each feature, so that it can be read and compared."""
    head = {"version": MODEL_VERSION, "classes": model.classes, "vectors": model.vectors, "longest": model.longest}
    parts = [json.dumps(head, ensure_ascii=False)[1:-1]]
    for name in _LAYERS:
        layer: Layer = getattr(model, name)
        rows = (json.dumps({key: list(row)}, separators=(",", ":"))[1:-1] for key, row in sorted(layer.named.items()))
        dense = json.dumps(layer.dense.astype(float).round(3).tolist(), separators=(",", ":"))
        parts.append(f'"{name}": {{"dense": {dense}, "named": {{\n' + ",\n".join(rows) + "\n}}")
    return "{" + ",\n".join(parts) + "}\n"


def load_model(path: Path, schema: Schema) -> NameModel:
    try:
        content = json.loads(read_text(path, MAX_MODEL_BYTES))
        if content["version"] > MODEL_VERSION:
            raise InputError("was learned by a newer ontomill. Upgrade, or learn it again.", path)
        classes = tuple(map(str, content["classes"]))
        layers = _layer(content["spans"], 1), _layer(content["kinds"], len(classes))
        model = NameModel(classes, content["vectors"] and str(content["vectors"]), int(content["longest"]), *layers)
    except (ValueError, KeyError, TypeError, AttributeError):
        raise InputError("is not a model of names, or is damaged. Learn it again with `rules learn`.", path) from None
    if unknown := sorted(set(classes) - schema.classes - {OTHER}):
        raise InputError(f"<{unknown[0]}> is in none of the project's ontologies. Add its ontology.", path)
    return model


def _layer(content: dict[str, Any], width: int) -> Layer:
    np.array(list(content["named"].values()), np.float32).reshape(
        len(content["named"]), width
    )  # Raises if it is ragged.
    return Layer(content["named"], np.array(content["dense"], np.float32).reshape(len(content["dense"]), width))
