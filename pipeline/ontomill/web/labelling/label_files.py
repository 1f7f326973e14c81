"""Keeps labels in the project, as the examples file that `ontomill learn` reads."""

import json
import os
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import Annotated, Any

from pydantic import BaseModel, BeforeValidator, ConfigDict, ValidationError

from ontomill.formats.atomic import write_whole
from ontomill.formats.html import parse_html
from ontomill.formats.text import read_text
from ontomill.model.errors import InputError, PageError
from ontomill.web.labelling.labels import Labels, Mark, Marker, Marks, PageLabels
from ontomill.web.labelling.saved_pages import SavedPages
from ontomill.web.refusals import Refusal
from ontomill.wrappers.learning.example_files import MAX_EXAMPLES_BYTES
from ontomill.wrappers.learning.examples import Label


def _as_labels(value: Any) -> list[Any]:
    listed = value if isinstance(value, list) else [value]
    return [item if isinstance(item, dict) else {"text": str(item)} for item in listed if item]


_Cells = dict[str, Annotated[list[Label], BeforeValidator(_as_labels)]]


class _Entry(BaseModel):
    """One line. `learn` passes over the last three keys."""

    model_config = ConfigDict(extra="allow")

    path: str | None = None
    url: str | None = None
    fields: _Cells = {}
    records: list[_Cells] | None = None
    begun: bool = False
    unfinished: list[str] = []
    dropped: list[str] = []


class LabelFile:
    """A line whose page is not at hand is left as it is."""

    def __init__(self, path: Path, saved: SavedPages) -> None:
        self.path = path
        self._saved = saved

    def read(self) -> Labels:
        labels = Labels()
        for _, entry, name in self._lines():
            labels.dropped = sorted({*labels.dropped, *entry.dropped})
            if name:
                labels.pages[name] = _page_labels(entry, Marker(parse_html(self._saved.page(name).content)))
        return labels

    def write(self, labels: Labels, instead_of: "LabelFile | None" = None) -> None:
        lines = [json.dumps(self._entry(name, labels), ensure_ascii=False) for name in labels.pages]
        lines += [line for file in filter(None, (self, instead_of)) for line, _, name in file._lines() if not name]
        if lines:
            self.path.parent.mkdir(parents=True, exist_ok=True)
            write_whole(self.path, "".join(f"{line}\n" for line in dict.fromkeys(lines)).encode(errors="replace"))
        else:
            self.path.unlink(missing_ok=True)

    def _lines(self) -> Iterator[tuple[str, _Entry, str | None]]:
        text = read_text(self.path, MAX_EXAMPLES_BYTES) if self.path.exists() else ""
        for number, line in enumerate(text.split("\n"), 1):
            if line.strip():
                try:
                    entry = _Entry.model_validate_json(line)
                except ValidationError as error:
                    cause = f"is not an example ({error.errors()[0]['msg']}). Mend or remove that line."
                    raise InputError(cause, self.path, number) from None
                yield line, entry, self._name_of(entry)

    def _name_of(self, entry: _Entry) -> str | None:
        file = entry.path and os.path.relpath(self.path.parent / entry.path, self._saved.folder)
        name = Path(file).as_posix() if file else entry.url or ""
        with suppress(Refusal, PageError):
            parse_html(self._saved.page(name).content)
            return name
        return None

    def _entry(self, name: str, labels: Labels) -> dict[str, object]:
        saved, own = self._saved.named(name), labels.pages[name]
        entry: dict[str, object] = {"fields": _cells(own.fields)}
        if own.records is not None:
            entry["records"] = list(map(_cells, own.records))
        notes = {"begun": own.begun, "unfinished": own.unfinished, "dropped": labels.dropped}
        entry |= {key: note for key, note in notes.items() if note}
        if saved.is_archived:
            return {"url": name, **entry, "html": self._saved.page(name).content}
        return {"path": Path(os.path.relpath(saved.file, self.path.parent)).as_posix(), **entry}


def _cells(marks: Marks) -> dict[str, list[dict[str, str]]]:
    def written(mark: Mark) -> dict[str, str]:
        label = mark.label()
        return {key: text for key, text in (("text", label.text), ("xpath", label.xpath)) if text}

    return {name: list(map(written, listed)) for name, listed in marks.items()}


def _page_labels(entry: _Entry, marker: Marker) -> PageLabels:
    def marks(cells: dict[str, list[Label]]) -> Marks:
        return {name: [mark for mark in map(marker.mark_for, listed) if mark.text] for name, listed in cells.items()}

    records = None if entry.records is None else list(map(marks, entry.records))
    return PageLabels(fields=marks(entry.fields), records=records, begun=entry.begun, unfinished=entry.unfinished)
