"""An event model, and the JSON file that holds it."""

import json
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from ontomill.formats.atomic import write_whole
from ontomill.formats.text import read_text
from ontomill.language.extractors.events.lexicon import Lexicon
from ontomill.language.extractors.events.linear import Linear
from ontomill.language.extractors.scorer import DEFAULT_THRESHOLD
from ontomill.model.errors import InputError
from ontomill.model.schema import Schema

MODEL_VERSION = 1
MAX_MODEL_BYTES = 100_000_000
CLUSTERS = "clusters-1"  # the word list whose numbers the features of version 1 name, and which never changes
_PARTS = ("trigger_screen", "triggers", "role_screen", "roles", "moods", "sameness")


@dataclass(frozen=True)
class EventModel:
    terms: Mapping[str, str]  # the IRI of each class and role, by its name in the features
    lexicon: Lexicon
    trigger_screen: Linear  # is the word worth a closer look?
    triggers: Linear  # does the word evoke an event of the class?
    role_screen: Linear
    roles: Linear  # which role does a word fill?
    moods: Linear | None  # is it said to be true? None: as the cues of the rules say
    sameness: Linear | None  # are two mentions one event? None: each is an event of its own
    threshold: float | None = None  # from cross-validation, in place of the default; a project's own goes first

    @property
    def leniency(self) -> float:
        """The factor for every least probability, which are set for the default threshold."""
        return (self.threshold or DEFAULT_THRESHOLD) / DEFAULT_THRESHOLD

    def save(self, path: Path) -> None:
        """With a line for each word and feature, so that it can be read and compared."""
        lexicon = self.lexicon
        tables: dict[str, Mapping[str, object]] = {
            "terms": self.terms,
            "words": {word: [lexicon.seen[word], classes] for word, classes in lexicon.evoked.items()},
            "labels": {name: part.labels for name in _PARTS if (part := getattr(self, name))},
            **{name: part.weights for name in _PARTS if (part := getattr(self, name))},
        }
        head = f'"version": {MODEL_VERSION}, "compounds": {json.dumps(lexicon.has_compounds)}'
        head += ', "topic": true' * lexicon.weighs_topic + f', "threshold": {self.threshold}' * bool(self.threshold)
        write_whole(path, "{" + ",\n".join([head, *(_table(name, rows) for name, rows in tables.items())]) + "}\n")


def _table(name: str, rows: Mapping[str, object]) -> str:
    lines = (json.dumps({key: rows[key]}, ensure_ascii=False, separators=(",", ":"))[1:-1] for key in sorted(rows))
    return f'"{name}": {{\n' + ",\n".join(lines) + "\n}"


def load_model(path: Path, schema: Schema) -> EventModel:
    try:
        content = json.loads(read_text(path, MAX_MODEL_BYTES))
        if content["version"] > MODEL_VERSION:
            raise InputError("was learned by a newer ontomill. Upgrade, or learn it again.", path)
        model = _from_json(content)
    except (ValueError, KeyError, TypeError, AttributeError):
        raise InputError("is not an event model, or is damaged. Learn it again with `rules learn`.", path) from None
    if unknown := sorted(set(model.terms.values()) - schema.classes - schema.properties):
        raise InputError(f"<{unknown[0]}> is in none of the project's ontologies. Add its ontology.", path)
    return model


def _from_json(content: Mapping[str, Any]) -> EventModel:
    words = content["words"]
    evoked, seen = {word: row[1] for word, row in words.items()}, {word: row[0] for word, row in words.items()}
    parts = {name: Linear(tuple(labels), content[name]) for name, labels in content["labels"].items()}
    lexicon = Lexicon(evoked, seen, content["compounds"], bool(content.get("topic")))
    needed = parts["trigger_screen"], parts["triggers"], parts["role_screen"], parts["roles"]
    threshold = float(content["threshold"]) if "threshold" in content else None
    return EventModel(content["terms"], lexicon, *needed, parts.get("moods"), parts.get("sameness"), threshold)
