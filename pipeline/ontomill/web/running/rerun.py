"""What a run that is started in the workbench reads."""

from dataclasses import dataclass
from pathlib import Path
from urllib.parse import urlsplit
from urllib.request import url2pathname

from ontomill.batch.gathering import ARCHIVE_FOLDER
from ontomill.batch.origins import read_origins
from ontomill.formats.urls import matches_pattern
from ontomill.kb.store.store import Store
from ontomill.model.project import Project
from ontomill.web.labelling.saved_pages import SavedPage, SavedPages


@dataclass(frozen=True)
class Rerun:
    sources: list[Path]
    missing: list[Path]  # read before, and now gone
    unread: list[SavedPage]  # under the project's folder, but in no site and beside no page that was read


def plan_rerun(store: Store, kb: Path, project: Project, saved: SavedPages) -> Rerun:
    """All that earlier runs read, wherever it lies, with the pages that have been put beside it since."""
    origins = read_origins(kb)
    held = {Path(url2pathname(urlsplit(iri).path)) for iri in store.search_index.starting_with("file:")}
    known = {*map(Path, origins.sources if origins else ()), *held}
    outermost = {path for path in known if known.isdisjoint(path.parents)}
    sources = {path for path in outermost if path.exists()}
    missing = sorted(outermost - sources)
    sources |= {kb / ARCHIVE_FOLDER} if any((kb / ARCHIVE_FOLDER).glob("*.warc*")) else set()
    folders, patterns = {path.parent for path in held}, [one for site in project.sites for one in site.pages]
    unread = []
    for page in saved.scan():
        if page.is_archived or not sources.isdisjoint((page.file, *page.file.parents)):
            continue
        if page.file.parent in folders or any(matches_pattern(page.address, pattern) for pattern in patterns):
            sources.add(page.file)
        else:
            unread.append(page)
    return Rerun(sorted(path for path in sources if sources.isdisjoint(path.parents)), missing, unread)
