"""Hashes that say whether a page, or anything that its reading depends on, has changed."""

from collections.abc import Iterable, Iterator
from hashlib import file_digest, sha256
from pathlib import Path

from ontomill.language.gazetteers.formats import files_of
from ontomill.mapping.terms import digest
from ontomill.project import Project, Site
from ontomill.records import Page
from ontomill.resources import CORE_GAZETTEERS, CORE_RULES
from ontomill.schema import Schema

_STAGES = ("batch", "language", "mapping", "wrappers")


def content_hash(page: Page) -> str:
    return sha256(page.content.encode("utf-8", "surrogatepass")).hexdigest()


def page_fingerprint(page: Page, hashed_content: str) -> str:
    """Not of the fetch time: the same page fetched again is the same page."""
    return digest(hashed_content, page.format, page.id, page.url, page.file_uri, page.lang, page.published)


class Configuration:
    """A wrapper affects its own site alone, and rules affect only pages with a text."""

    def __init__(self, project: Project, schema: Schema, model: str | None) -> None:
        code = [path for stage in _STAGES for path in sorted((Path(__file__).parents[1] / stage).rglob("*.py"))]
        self._common = digest(
            _hash_files([*code, *schema.ontologies.files, CORE_GAZETTEERS]),
            [(_hash_files(files_of(source.path)), source.entity_class) for source in project.gazetteers],
            project.model_dump(mode="json", include={"base", "languages", "prefixes", "builtin", "corrections"}),
        )
        models = [model, *project.models.values()]
        model_files = [path for name in models if name for path in sorted(Path(name).glob("meta.json"))]
        self._language = digest(_hash_files([CORE_RULES, *project.rules, *model_files]), project.threshold, models)
        self._sites = {site.name: _hash_site(site) for site in project.sites}
        self.whole = digest(self._common, self._language, self._sites)

    def of(self, site: Site | None, analysed: bool) -> str:
        return digest(self._common, site and self._sites[site.name], analysed and self._language)


def _hash_site(site: Site) -> str:
    settings = site.model_dump(mode="json", include={"name", "language", "locale", "fields", "records"})
    return digest(settings, _hash_files([site.wrapper] if site.wrapper else []))


def _hash_files(paths: Iterable[Path]) -> list[tuple[str, str]]:
    hashes = []
    for path in _files_in(paths):
        with path.open("rb") as file:
            hashes.append((path.name, file_digest(file, "sha256").hexdigest()))
    return hashes


def _files_in(paths: Iterable[Path]) -> Iterator[Path]:
    for path in paths:
        if not path.is_dir():
            yield path
        else:
            yield from _files_in(sorted(child for child in path.iterdir() if not child.name.startswith((".", "__"))))
