"""Keeps a reader's corrections in the project file, by names rather than IRIs, and takes them back."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import reduce
from pathlib import Path
from typing import Any, Literal, get_args
from urllib.parse import unquote

import pyoxigraph as ox
from pydantic import BaseModel, ValidationError
from ruamel.yaml.comments import CommentedMap, CommentedSeq

from ontomill.kb.knowledge_base import opened_store
from ontomill.kb.store.fusing import correction_triples
from ontomill.language.corrections import check_corrections
from ontomill.model.errors import InputError
from ontomill.model.project import Corrections, Project
from ontomill.model.vocabulary import EV, ONTOLOGY_GRAPH
from ontomill.web.editing.project_files import ProjectFiles, list_in, section_in

Kind = Literal["reject", "merge", "separate", "apart", "events.reject", "events.merge", "events.separate"]

_MAX_WORDS = 200  # characters of a sentence, by which a report is named


class Correction(BaseModel):
    """One entry of one of the lists under `corrections`, as the project file has it."""

    kind: Kind
    entry: Any

    @property
    def needs_run(self) -> bool:
        """The others concern fusion alone, so that no page must be read again."""
        is_one_name = self.kind == "merge" and all(one == self.entry[0] for one in self.entry)
        return self.kind in ("reject", "merge", "separate") and not is_one_name

    def parsed(self) -> object:
        section, _, name = self.kind.rpartition(".")
        listed = {section: {name: [self.entry]}} if section else {name: [self.entry]}
        try:
            return _entries(Corrections.model_validate(listed), self.kind)[0]
        except ValidationError as error:
            raise InputError(f"This is not a correction ({error.errors()[0]['msg']}).") from None


@dataclass(frozen=True)
class Report:
    """One sentence's report of an event."""

    event_class: str  # a prefixed name, or an IRI
    document: str
    sentence: str

    @property
    def entry(self) -> dict[str, str]:
        words = " ".join(self.sentence.split())
        words = words if len(words) <= _MAX_WORDS else words[:_MAX_WORDS].rpartition(" ")[0]
        return {"class": self.event_class, "document": self.document, "words": words}


def corrections_in(project: Project) -> Iterator[Correction]:
    for kind in get_args(Kind):
        yield from (Correction(kind=kind, entry=written(one)) for one in _entries(project.corrections, kind))


def written(entry: Any) -> Any:
    if isinstance(entry, BaseModel):
        return entry.model_dump(by_alias=True, exclude_defaults=True)
    return list(map(written, entry))


def add(files: ProjectFiles, asked: Correction) -> Correction:
    """Returns it as it was written."""
    correction = Correction(kind=asked.kind, entry=_portable(asked.entry, files.folder))

    def edit(content: CommentedMap) -> None:
        if correction.parsed() not in _entries(files.load().corrections, correction.kind):
            entry = (CommentedMap if isinstance(correction.entry, dict) else CommentedSeq)(correction.entry)
            entry.fa.set_flow_style()
            _list_for(correction.kind, content).append(entry)

    files.change(edit, check_corrections)
    return correction


def remove(files: ProjectFiles, correction: Correction) -> None:
    def edit(content: CommentedMap) -> None:
        listed = _entries(files.load().corrections, correction.kind)
        places = [place for place, one in enumerate(listed) if one == correction.parsed()]
        if not places:
            raise InputError("no longer has this correction. Reload the page.", files.path)
        for place in reversed(places):
            del _list_for(correction.kind, content)[place]

    files.change(edit, check_corrections)


def fuse_again(kb: Path, project: Project) -> None:
    """Gives the knowledge base the project's corrections to fusion, and changes nothing else."""
    with opened_store(kb) as store:
        held = store.oxigraph.quads_for_pattern(None, None, None, ox.NamedNode(ONTOLOGY_GRAPH))
        kept = [quad.triple for quad in held if quad.predicate.value != EV + "corrections"]
        store.replace({ONTOLOGY_GRAPH: [*kept, *correction_triples(project)]})


def _entries(corrections: Corrections, kind: str) -> tuple[object, ...]:
    section, _, name = kind.rpartition(".")
    found: tuple[object, ...] = getattr(corrections.events if section else corrections, name)
    return found


def _list_for(kind: str, content: CommentedMap) -> CommentedSeq:
    *sections, name = "corrections", *kind.split(".")
    return list_in(reduce(section_in, sections, content), name)


def _portable(entry: Any, folder: Path) -> Any:
    """A saved page is named by its path within the project, which can then be moved."""
    if isinstance(entry, list):
        return [_portable(one, folder) for one in entry]
    inside = f"{folder.as_uri()}/"
    entry = {key: value for key, value in entry.items() if value is not None} if isinstance(entry, dict) else entry
    if isinstance(entry, dict) and str(entry.get("document")).startswith(inside):
        return entry | {"document": unquote(entry["document"].removeprefix(inside))}
    return entry
