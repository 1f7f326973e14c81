"""Saves a learned wrapper and its mapping into the project, as a site."""

import re
from collections.abc import Sequence
from contextlib import suppress
from itertools import count
from pathlib import Path
from typing import Annotated, Any

from pydantic import BaseModel, StringConstraints
from ruamel.yaml.comments import CommentedMap

from ontomill.formats.text import read_text
from ontomill.formats.urls import matches_pattern
from ontomill.formats.yaml import MAX_YAML_BYTES
from ontomill.model.errors import InputError
from ontomill.model.project import Project, Site
from ontomill.model.schema import Schema, load_schema
from ontomill.stages.sites import find_site, plan_sites
from ontomill.web.editing.project_files import ProjectFiles, key_of, list_in
from ontomill.web.labelling.new_terms import ONTOLOGY_FILE, NewTerms
from ontomill.web.labelling.saved_pages import SavedPage, SavedPages
from ontomill.wrappers.wrapper import Wrapper, load_wrapper
from ontomill.wrappers.wrapper_files import wrapper_json

NEW = "new:"  # before a new class's name, or before what a new property holds
_DESCRIPTION = "Learned in the workbench."


class Meaning(BaseModel):
    """What a page's fields, or its records, describe."""

    item_class: str = ""  # empty: the page itself
    name: list[str] = []
    properties: dict[str, str] = {}


class SiteForm(BaseModel):
    name: Annotated[str, StringConstraints(strip_whitespace=True, min_length=1, max_length=100)]
    locale: str = ""
    fields: Meaning | None = None
    records: Meaning | None = None


def suggested_site(project: Project, pattern: str, pages: Sequence[SavedPage]) -> Site:
    """The site that these pages already are, or else a new one named after their folder."""
    if found := next((site for site in project.sites if pattern in site.pages or _covers(site, pages)), None):
        return found
    steps = [step for step in pattern.removesuffix(".html").split("/") if re.search(r"\w", step)]
    stem, taken = (steps or ["site"])[-1].strip("*"), {site.name for site in project.sites}
    return Site(name=next(name for number in count(1) if (name := _numbered(stem, number)) not in taken))


def save_site(files: ProjectFiles, saved: SavedPages, pattern: str, form: SiteForm, wrapper: Wrapper) -> Path:
    """Returns the wrapper's file. Nothing is written unless a run would accept the result."""
    project, pages = files.load(), saved.matching(pattern)
    existing = next((site for site in project.sites if site.name == form.name), None)
    terms, path = NewTerms(project.base, load_schema(project)), _wrapper_path(files, form.name, existing)
    settings = {
        "locale": form.locale.strip() or None,
        "wrapper": files.relative(path),
        "fields": _mapping(form.fields, terms),
        "records": _mapping(form.records, terms),
    }
    written = {path: wrapper_json(wrapper.model_copy(update={"description": _DESCRIPTION}))}
    ontology = files.inside(ONTOLOGY_FILE)
    if terms:
        written[ontology] = terms.appended_to(read_text(ontology, MAX_YAML_BYTES) if ontology.exists() else "")

    def edit(content: CommentedMap) -> None:
        if terms and ontology not in project.ontologies:
            list_in(content, "ontologies").append(ONTOLOGY_FILE)
        sites = list_in(content, "sites")
        if existing is None:  # first, because a page belongs to the first site that fits
            sites.insert(0, CommentedMap(name=form.name, pages=pattern))
        elif existing.pages and not _covers(existing, pages):
            list_in(sites[project.sites.index(existing)], "pages").append(pattern)
        _update(sites[project.sites.index(existing) if existing else 0], settings)

    def check(changed: Project, schema: Schema) -> None:
        plan_sites(changed, schema)
        for name, page in saved.read(pages[:1]).items():
            if (site := find_site(changed, page)) is None or site.name != form.name:
                raise InputError(f"{name} would not belong to the site '{form.name}'. Give the site a new name.")

    files.change(edit, check, written)
    return path


def _covers(site: Site, pages: Sequence[SavedPage]) -> bool:
    return all(any(matches_pattern(page.address, pattern) for pattern in site.pages) for page in pages)


def _numbered(stem: str, number: int) -> str:
    return stem if number == 1 else f"{stem}-{number}"


def _wrapper_path(files: ProjectFiles, site_name: str, existing: Site | None) -> Path:
    """No file is overwritten but the one that the workbench itself learned for this site."""
    with suppress(InputError):
        if existing and existing.wrapper and load_wrapper(files.inside(existing.wrapper)).description == _DESCRIPTION:
            return existing.wrapper
    stem = re.sub(r"\W+", "-", site_name.lower()).strip("-") or "site"
    paths = (files.inside(f"wrappers/{_numbered(stem, number)}.json") for number in count(1))
    return next(path for path in paths if not path.exists())


def _mapping(meaning: Meaning | None, terms: NewTerms) -> dict[str, Any] | None:
    if meaning is None:
        return None
    chosen = meaning.item_class
    item_class = terms.add_class(chosen.removeprefix(NEW).strip()) if chosen.startswith(NEW) else chosen
    properties = {
        name: terms.add_property(name, target.removeprefix(NEW)) if target.startswith(NEW) else target
        for name, target in meaning.properties.items()
        if target
    }
    names = meaning.name[0] if len(meaning.name) == 1 else meaning.name
    mapping = {"class": item_class, "name": item_class and names, "properties": properties}
    return {key: value for key, value in mapping.items() if value} or None


def _update(site: CommentedMap, settings: dict[str, Any]) -> None:
    for name, value in settings.items():
        if value is None:
            site.pop(key_of(site, name), None)
        elif site.get(key_of(site, name)) != value:
            site[key_of(site, name)] = value
