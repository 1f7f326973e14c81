"""Saves a learned wrapper and its mapping into the project, as a site."""

from contextlib import suppress
from itertools import count
from pathlib import Path
from typing import Annotated, Any

from pydantic import BaseModel, StringConstraints
from ruamel.yaml.comments import CommentedMap

from ontomill.model.errors import InputError
from ontomill.model.project import Project, Site
from ontomill.model.schema import Schema, load_schema
from ontomill.stages.sites import plan_sites
from ontomill.web.editing.new_terms import NewTerms
from ontomill.web.editing.project_files import ProjectFiles, key_of, list_in
from ontomill.web.labelling.labels import Labels
from ontomill.web.labelling.learning import Learned
from ontomill.web.labelling.saved_pages import SavedPages
from ontomill.web.labelling.sites import LabelledSite, covers, label_file, numbered, site_of_page, slug
from ontomill.wrappers.wrapper import load_wrapper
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


def save_site(files: ProjectFiles, saved: SavedPages, labelled: LabelledSite, form: SiteForm, learned: Learned) -> Path:
    """Returns the wrapper's file. Nothing is written unless a run would accept the result."""
    project, pattern, pages, wrapper = files.load(), labelled.pattern, labelled.pages, learned.wrapper
    existing = next((site for site in project.sites if site.name == form.name), None)
    is_mended = existing == labelled.site and bool(labelled.site.wrapper)
    if existing and existing.wrapper and not is_mended:
        cause = f"The site '{form.name}' has a wrapper for other pages, which would be lost."
        raise InputError(f"{cause} Give a new name, or close this and choose that site above the page.")
    terms, path = NewTerms(project.base, load_schema(project)), _wrapper_path(files, form.name, existing)
    settings = {
        "locale": form.locale.strip() or None,
        "wrapper": files.relative(path),
        "fields": _mapping(form.fields, terms),
        "records": _mapping(form.records, terms),
    }
    written = {path: wrapper_json(wrapper.model_copy(update={"description": _DESCRIPTION}))}
    written |= terms.files(files)

    def edit(content: CommentedMap) -> None:
        terms.list_file(files, content)
        sites = list_in(content, "sites")
        if existing is None:  # first, because a page belongs to the first site that fits
            sites.insert(0, CommentedMap(name=form.name, pages=pattern))
        elif existing.pages and not covers(existing, pages):
            list_in(sites[project.sites.index(existing)], "pages").append(pattern)
        _update(sites[project.sites.index(existing) if existing else 0], settings)

    def check(changed: Project, schema: Schema) -> None:
        plan_sites(changed, schema)
        for name, page in saved.read(pages[:1]).items():
            if not is_mended and ((site := site_of_page(changed, page)) is None or site.name != form.name):
                raise InputError(f"{name} would not belong to the site '{form.name}'. Give the site a new name.")

    files.change(edit, check, written)
    kept, is_draft = label_file(files, saved, form.name), labelled.file.path.name.startswith("draft-")
    finished = {name: own.model_copy(update={"unfinished": []}) for name, own in learned.labels.pages.items()}
    earlier = {} if kept.path == labelled.file.path else kept.read().pages
    kept.write(Labels(pages=earlier | finished), instead_of=labelled.file)
    if is_draft and kept.path != labelled.file.path:
        labelled.file.path.unlink(missing_ok=True)
    return path


def _wrapper_path(files: ProjectFiles, site_name: str, existing: Site | None) -> Path:
    """No file is overwritten but the one that the workbench itself learned for this site."""
    with suppress(InputError):
        if existing and existing.wrapper and load_wrapper(files.inside(existing.wrapper)).description == _DESCRIPTION:
            return existing.wrapper
    paths = (files.inside(f"wrappers/{numbered(slug(site_name), number)}.json") for number in count(1))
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
