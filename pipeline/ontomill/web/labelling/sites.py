"""Which of the project's sites some saved pages are, and what it has so far: a wrapper, and labels."""

import re
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from hashlib import sha256
from http import HTTPStatus
from itertools import count
from urllib.parse import quote

from ontomill.formats.html import parse_html
from ontomill.formats.urls import matches_pattern
from ontomill.model.errors import InputError, PageError
from ontomill.model.project import Project, Site
from ontomill.model.records import Page
from ontomill.stages.sites import find_site
from ontomill.web.editing.project_files import ProjectFiles
from ontomill.web.labelling.label_files import LabelFile
from ontomill.web.labelling.saved_pages import SavedPage, SavedPages
from ontomill.web.refusals import Refusal
from ontomill.wrappers.article.extraction import canonical_url
from ontomill.wrappers.wrapper import Wrapper, load_wrapper

LABELS_FOLDER = "labels"


@dataclass(frozen=True)
class LabelledSite:
    pattern: str
    pages: list[SavedPage]
    site: Site  # a new one is not in the project
    wrapper: Wrapper | None
    problem: str | None  # why its wrapper cannot be read
    file: LabelFile

    @classmethod
    def of(cls, files: ProjectFiles, saved: SavedPages, pattern: str, name: str = "") -> "LabelledSite":
        """`name` asks for a site of the project, whether or not the pages are its own yet."""
        project, pages = files.load(), saved.matching(pattern)
        chosen = next((site for site in project.sites if site.name == name), None)
        if name and not chosen:
            raise Refusal(
                HTTPStatus.NOT_FOUND, f"The project has no site '{name}'. Choose the pages again under Label."
            )
        site = chosen or suggested_site(project, pattern, pages, saved)
        wrapper, problem = None, None
        try:
            wrapper = load_wrapper(site.wrapper) if site.wrapper else None
        except InputError as error:
            problem = files.shortened(error)
        key = f"{slug(pattern)[:60]}-{sha256(pattern.encode(errors='replace')).hexdigest()[:6]}"
        draft = LabelFile(files.inside(f"{LABELS_FOLDER}/draft-{key}.jsonl"), saved)
        is_draft = site not in project.sites or (draft.path.exists() and not chosen)
        return cls(pattern, pages, site, wrapper, problem, draft if is_draft else label_file(files, saved, site.name))


def label_file(files: ProjectFiles, saved: SavedPages, site_name: str) -> LabelFile:
    safe = re.sub(r"[^\w .-]", lambda sign: quote(sign[0], safe=""), site_name)
    return LabelFile(files.inside(f"{LABELS_FOLDER}/{safe}.jsonl"), saved)


def suggested_site(project: Project, pattern: str, pages: Sequence[SavedPage], saved: SavedPages) -> Site:
    """The site that these pages already are, or else a new one named after their folder.

    A site that takes a whole host's articles is not suggested: a wrapper would then be applied to them all.
    """
    owners = (site_of_page(project, page) for page in saved.read(pages[:1]).values())
    listed = (site for site in project.sites if pattern in site.pages or covers(site, pages))
    if found := next((site for site in owners if site and site.wrapper), None) or next(listed, None):
        return found
    steps = [step for step in pattern.removesuffix(".html").split("/") if re.search(r"\w", step)]
    stem, taken = (steps or ["site"])[-1].strip("*"), {site.name for site in project.sites}
    return Site(name=next(name for number in count(1) if (name := numbered(stem, number)) not in taken))


def site_of_page(project: Project, page: Page) -> Site | None:
    """As a run would tell: a saved page is also known by the address that it declares."""
    declared = None
    with suppress(PageError):
        declared = canonical_url(page, parse_html(page.content))
    return find_site(project, page, declared)


def covers(site: Site, pages: Sequence[SavedPage]) -> bool:
    return all(any(matches_pattern(page.address, pattern) for pattern in site.pages) for page in pages)


def numbered(stem: str, number: int) -> str:
    return stem if number == 1 else f"{stem}-{number}"


def slug(text: str) -> str:
    return re.sub(r"\W+", "-", text.lower()).strip("-") or "site"
