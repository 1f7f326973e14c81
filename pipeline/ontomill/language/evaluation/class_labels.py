"""Gives the entities and events of an example their classes."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from ontomill.language.evaluation.events import checked_span, read_event
from ontomill.language.evaluation.exports import LINE
from ontomill.language.learning.events.labelled import LabelledEvent, Span
from ontomill.model.errors import InputError
from ontomill.model.records import Objection
from ontomill.model.schema import Schema
from ontomill.model.vocabulary import OM, local_name

_USUAL = {"per": "Person", "org": "Organization", "loc": "Location", "gpe": "Location"}

Item = dict[str, Any]


class ClassLabels:
    def __init__(self, schema: Schema, classes: Mapping[str, str | None]) -> None:
        self._schema = schema
        self._classes = classes
        self.unknown: InputError | None = None  # about the first entity whose type is no class

    def entities(self, items: list[Item], content: str, file: Path, line: int) -> list[tuple[Span, str]]:
        """Without what is not scored: a pronoun, a value, or a type that is no class of the ontology."""
        found = []
        for item in (each for each in items if each.get("form", "name") == "name"):
            written = str(item.get("type") or item.get("label") or item.get("kind") or item.get("class") or "")
            try:
                with _at(item, file, line):
                    iri = self._class(written)
            except InputError as error:
                if ":" in written:
                    raise
                self.unknown = self.unknown or error
                continue
            if iri and local_name(iri) not in ("Quantity", "Money"):
                with _at(item, file, line):
                    found.append((checked_span(item, content, "an entity"), iri))
        return found

    def events(self, items: list[Item], content: str, file: Path, line: int) -> list[LabelledEvent]:
        found = []
        for item in (each for each in items if each.get("status") not in list(Objection)):
            with _at(item, file, line):
                if iri := self._class(str(item.get("class") or item.get("type") or "")):
                    found.append(read_event(item, iri, content, self._schema))
        return found

    def _class(self, label: str) -> str | None:
        if label in self._classes:
            return self._classes[label]
        try:
            return self._schema.resolve_class(OM + _USUAL[label.lower()] if label.lower() in _USUAL else label)
        except ValueError as error:
            advice = (
                "" if ":" in label else " To translate or skip a label, list it under `labels` in the project file."
            )
            raise ValueError(f"{error}{advice}") from None


@contextmanager
def _at(item: Item, file: Path, line: int) -> Iterator[None]:
    try:
        yield
    except ValueError as error:
        raise InputError(str(error), file, own if isinstance(own := item.get(LINE), int) else line) from None
