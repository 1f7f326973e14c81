"""What a knowledge base was built from: its project, and the files and folders that its runs have read."""

import json
import logging
import os
from collections.abc import Iterable
from dataclasses import asdict, dataclass
from pathlib import Path

from pydantic import TypeAdapter

from ontomill.formats.atomic import write_whole
from ontomill.kb.folder.manifest import MANIFEST
from ontomill.kb.knowledge_base import opened_store
from ontomill.kb.store.store import Store
from ontomill.kb.store.terms import TYPE, iri_term, is_iri, named, text_of
from ontomill.model.errors import InputError
from ontomill.model.project import Project, load_project
from ontomill.model.schema import load_schema
from ontomill.model.vocabulary import OM, ONTOLOGY_GRAPH
from ontomill.sources.reading import is_url

ORIGINS_FILE = "origins.json"
ORIGINS_VERSION = 1
_TERM_KINDS = tuple(map(named, ("owl:Class", "owl:ObjectProperty", "owl:DatatypeProperty")))


@dataclass(frozen=True)
class Origins:
    version: int = ORIGINS_VERSION
    folder: str = ""  # where the knowledge base then was
    project: str | None = None
    sources: tuple[str, ...] = ()
    model: str | None = None


def read_origins(kb: Path) -> Origins | None:
    """None if it does not say. If the knowledge base was moved or copied together with these files, they follow it."""
    try:
        kept = TypeAdapter(Origins).validate_python(json.loads((kb / ORIGINS_FILE).read_bytes()))
    except (OSError, ValueError):
        return None
    if kept.version > ORIGINS_VERSION:
        raise InputError("is from a newer version of ontomill. Upgrade ontomill.", kb / ORIGINS_FILE)
    here = kb.resolve()

    def now_at(path: str) -> str:
        beside = path if kept.folder == str(here) else os.path.normpath(here / os.path.relpath(path, kept.folder))
        return beside if Path(beside).exists() else path

    return Origins(
        kept.version, str(here), kept.project and now_at(kept.project), tuple(map(now_at, kept.sources)), kept.model
    )


def remember_origins(kb: Path, project: Project, sources: Iterable[object], model: str | None) -> None:
    """Of `sources`, only files and folders are kept. What was crawled is in the knowledge base's own archive."""
    before, here = read_origins(kb) or Origins(), kb.resolve()
    local = (Path(source).resolve() for source in sources if isinstance(source, str) and not is_url(source))
    paths = {*map(Path, before.sources), *local}
    outermost = sorted(str(path) for path in paths if paths.isdisjoint(path.parents) and here not in path.parents)
    project_file = str(project.path.absolute()) if project.path else None
    now = Origins(ORIGINS_VERSION, str(here), project_file and os.path.normpath(project_file), tuple(outermost), model)
    write_whole(kb / ORIGINS_FILE, json.dumps(asdict(now), indent=1) + "\n")


def project_file_of(kb: Path) -> Path | None:
    """Raises `InputError` if the knowledge base has a project, and that is gone."""
    origins = read_origins(kb)
    if not origins or not origins.project:
        return None
    if not Path(origins.project).is_file():
        cause = f"was built with the project {origins.project}, which is no longer there."
        raise InputError(f"{cause} Say where it is now with --project.", kb)
    return Path(origins.project)


def project_for(kb: Path, given: Path | str | None, nearby: Path | None = None) -> Project:
    """The project that was asked for; else the one that built the knowledge base; else the file `nearby`, if any."""
    if given is not None:
        return load_project(given)
    nearby = nearby if nearby and nearby.exists() else None
    if own := project_file_of(kb):
        if not (nearby and nearby.samefile(own)):
            logging.getLogger("ontomill").warning("Using %s, the project that %s was built with.", own, kb)
        return load_project(own)
    project = load_project(nearby)
    if (kb / MANIFEST).exists() and read_origins(kb) is None:  # a backup, or an earlier release's
        with opened_store(kb, read_only=True) as store:
            lacking = what_is_lacking(store, project)
        if lacking:
            raise InputError(f"was built with a project that has {lacking}. Name that one with --project.", kb)
    return project


def what_is_lacking(store: Store, project: Project) -> str | None:
    """Something that shows that the knowledge base was built with another project."""
    if not store.has_graph(ONTOLOGY_GRAPH):  # It has had no run.
        return None
    schema = load_schema(project)
    declared = (one[0] for kind in _TERM_KINDS for one in store.match((None, TYPE, kind), iri_term(ONTOLOGY_GRAPH)))
    foreign = {text_of(term) for term in declared if is_iri(term)} - schema.classes - schema.properties
    if own := [iri for iri in foreign if not iri.startswith(OM)]:
        return f"an ontology with {min(own)}"
    sample = next(iter(store.match((None, named("ev:standing"), '"recognised"'))), None)
    if sample and not text_of(sample[0]).startswith(project.base):
        return f"another base IRI, as in {text_of(sample[0])}"
    return None
